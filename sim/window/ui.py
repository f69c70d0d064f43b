"""Input. Each frame, whatever is drawn says where it can be clicked and which keys it takes."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

import pygame
from pygame import FRect, Surface
from pygame.event import Event

from sim.draw.pen import Pen
from sim.table.terrain import Point

Action = Callable[[], object]
DRAG = 5  # points that the mouse must move before a press is a drag
AWAY = (-1.0, -1.0)
KEY_NAMES = {"return": "Enter", "enter": "Enter", "escape": "Esc"}


class Hotspot(NamedTuple):
    name: str
    rect: FRect
    click: Action | None = None
    tip: str = ""
    right_click: Action | None = None
    drag: Callable[[Point], object] | None = None  # given how far the mouse moved
    wheel: Callable[[Point], object] | None = None
    drop: Action | None = None  # when a drag ends


@dataclass(eq=False)
class Field:
    """A line of text being typed. The first key replaces what it began with."""

    text: str = ""
    allowed: str = ""  # any character, if empty
    longest: int = 60
    fresh: bool = True

    def type(self, text: str) -> None:
        kept = "".join(
            char for char in text if char in self.allowed or (not self.allowed and char.isprintable())
        )
        if kept:
            self.text, self.fresh = (("" if self.fresh else self.text) + kept)[: self.longest], False

    def press(self, key: str) -> bool:
        """Say whether the key was for the field."""
        if key == "Backspace":
            self.text, self.fresh = "" if self.fresh else self.text[:-1], False
        return key not in ("Enter", "Esc", "Up", "Down")

    def leave(self) -> None:
        """Called when a click or a key takes the focus away."""


class _Still(NamedTuple):
    looks: object
    picture: Surface
    spots: list[Hotspot]
    keys: dict[str, Action]


class Ui:
    def __init__(self) -> None:
        self.pen = Pen(Surface((1, 1)))
        self.mouse: Point = AWAY
        self.shift = False
        self.spots: list[Hotspot] = []
        self.keys: dict[str, Action] = {}
        self.hints: dict[str, str] = {}
        self.lent: set[str] = set()  # keys that something else has for now, so that no button shows them
        self.scrolled: dict[str, float] = {}
        self.focus: Field | None = None
        self.hovered: Hotspot | None = None
        self.dragging = False
        self.pressed_at, self.button = AWAY, pygame.BUTTON_LEFT  # of the last press
        self._stills: dict[str, _Still] = {}
        self._pressed: Hotspot | None = None

    def begin(self, pen: Pen) -> None:
        self.pen, self.hovered = pen, self.under_mouse()
        self.shut_out()

    def shut_out(self) -> None:
        """Nothing drawn so far takes input."""
        self.spots, self.keys, self.hints = [], {}, {}

    def blur(self) -> None:
        typing, self.focus = self.focus, None
        if typing:
            typing.leave()

    def under_mouse(self) -> Hotspot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(self.mouse)), None)

    def add(self, spot: Hotspot) -> bool:
        """Say whether the mouse is over it. Only the part in view takes input."""
        seen = FRect([side / self.pen.scale for side in self.pen.surface.get_clip()])
        self.spots.append(spot._replace(rect=spot.rect.clip(seen)))
        return (
            self.hovered is not None and self.hovered.name == spot.name and spot.rect.collidepoint(self.mouse)
        )

    def key(self, key: str, action: Action | None, hint: str = "") -> None:
        """The first to ask for a key has it. With no action, it is only a hint."""
        if key not in self.keys and key not in self.hints:
            self.keys |= {key: action} if action else {}
            self.hints |= {key: hint} if hint else {}

    def still(self, name: str, rect: FRect, looks: object, draw: Action, hovers: bool = True) -> None:
        """Draw something opaque, or put back its last picture if all that it `looks` like is the same."""
        surface = self.pen.surface
        place, old = self.pen.pixels(rect).clip(surface.get_rect()), self._stills.get(name)
        looks = place, self.pen.scale, looks
        if hovers and (self.dragging or rect.collidepoint(self.mouse)):
            self._stills.pop(name, None)
            draw()
        elif old and old.looks == looks:
            surface.blit(old.picture, place)
            self.spots += old.spots
            self.keys = old.keys | self.keys
        else:
            spots, keys, hints, self.keys, self.hints = len(self.spots), self.keys, self.hints, {}, {}
            draw()
            self._stills[name] = _Still(
                looks, surface.subsurface(place).copy(), self.spots[spots:], self.keys
            )
            self.keys, self.hints = self.keys | keys, hints

    def handle(self, event: Event) -> None:
        if hasattr(event, "pos"):
            before, self.mouse = self.mouse, (event.pos[0] / self.pen.scale, event.pos[1] / self.pen.scale)
        match event.type:
            case pygame.MOUSEMOTION if self._pressed and self._pressed.drag:
                self.dragging |= dist(self.pressed_at, self.mouse) > DRAG
                if self.dragging:
                    self._pressed.drag((self.mouse[0] - before[0], self.mouse[1] - before[1]))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._pressed, self.dragging = self.under_mouse(), False
                self.pressed_at, self.button = self.mouse, event.button
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._release(event.button)
            case pygame.MOUSEWHEEL:
                under = (spot.wheel for spot in reversed(self.spots) if spot.rect.collidepoint(self.mouse))
                if wheel := next(filter(None, under), None):
                    wheel((getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)))
            case pygame.WINDOWLEAVE:
                self.mouse = AWAY
            case pygame.TEXTINPUT if self.focus:
                self.focus.type(event.text)
            case pygame.KEYDOWN | pygame.KEYUP:
                self.shift = bool(event.mod & pygame.KMOD_SHIFT)
                if event.type == pygame.KEYDOWN:
                    self._press(event)

    def _release(self, button: int) -> None:
        pressed, dragged, spot = self._pressed, self.dragging, self.under_mouse()
        self._pressed, self.dragging = None, False
        if pressed and pressed.drop and dragged:
            pressed.drop()
        elif pressed and spot and spot.name == pressed.name and not dragged:
            self.blur()
            if action := {pygame.BUTTON_LEFT: spot.click, pygame.BUTTON_RIGHT: spot.right_click}.get(button):
                action()

    def _press(self, event: Event) -> None:
        name = pygame.key.name(event.key)
        name = KEY_NAMES.get(name, (name.strip("[]") or name).title())  # the keypad's keys are in brackets
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            name = f"Ctrl {'Shift ' * self.shift}{name}"
        elif self.focus and self.focus.press(name):
            return
        if action := self.keys.get(getattr(event, "unicode", "")) or self.keys.get(name):
            self.blur()
            action()
