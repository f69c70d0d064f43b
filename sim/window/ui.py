"""Input. Each frame, whatever is drawn says where it can be clicked and which keys it takes."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface
from pygame.event import Event

from sim.draw.pen import Pen
from sim.table.terrain import Point
from sim.window.field import Field as Field
from sim.window.keys import EDITING, REPEATING, Key, read_key
from sim.window.writing import NotingPen, Written

Action = Callable[[], object]
DRAG = 5  # points that the mouse must move before a press is a drag
AWAY = (-1.0, -1.0)
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.05  # seconds for which a key is held


class Hotspot(NamedTuple):
    name: str
    rect: FRect
    click: Action | None = None
    tip: str = ""
    right_click: Action | None = None
    drag: Callable[[Point], object] | None = None  # given how far the mouse moved
    wheel: Callable[[Point], object] | None = None
    drop: Action | None = None  # when a drag ends
    press: Action | None = None  # as soon as the left button goes down
    field: Field | None = None  # the one that it is the box of
    card: Action | None = None  # draws what is shown in place of a tip


class _Still(NamedTuple):
    looks: object
    picture: Surface
    spots: list[Hotspot]
    keys: dict[str, Action]
    page: list[Written | Rect]


class Ui:
    def __init__(self) -> None:
        self.pen = Pen(Surface((1, 1)))
        self.page: list[Written | Rect] = []  # the lines and boxes that the pen has drawn in this frame
        self.mouse: Point = AWAY
        self.shift = False
        self.spots: list[Hotspot] = []
        self.keys: dict[str, Action] = {}
        self.hints: dict[str, str] = {}
        self.lent: set[str] = set()  # keys that something else has for now, so that no button shows them
        self.scrolled: dict[str, float] = {}
        self.focus: Field | None = None
        self.caret = FRect()  # where the focus last drew it
        self.density = 1.0  # pixels to each of the units in which the system gives the mouse
        self.hovered: Hotspot | None = None
        self.dragging = False
        self.pressed_at, self.button = AWAY, pygame.BUTTON_LEFT  # of the last press
        self.clicks = 1  # 2 if the last press was the second of a double click
        self._stills: dict[str, _Still] = {}
        self._pressed: Hotspot | None = None
        self._aimed: tuple[Field | None, FRect] = None, FRect()  # as the input method was last told
        self._held: Key | None = None  # the last key to go down, until it comes up
        self._repeat_in: float | None = None  # seconds until it acts again, if it does
        self._spent = ""  # the character of a held key that was a shortcut, and so types nothing

    def begin(self, pen: Pen) -> None:
        self.page = []
        self.pen = NotingPen(pen.surface, pen.scale, self.page)
        self.hovered = self.under_mouse()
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
            self.page += old.page
            self.keys = old.keys | self.keys
        else:
            spots, keys, hints, self.keys, self.hints = len(self.spots), self.keys, self.hints, {}, {}
            drawn = len(self.page)
            draw()
            self._stills[name] = _Still(
                looks, surface.subsurface(place).copy(), self.spots[spots:], self.keys, self.page[drawn:]
            )
            self.keys, self.hints = self.keys | keys, hints

    def handle(self, event: Event) -> None:
        if hasattr(event, "pos"):
            before = self.mouse
            units = self.pen.scale / self.density
            self.mouse = event.pos[0] / units, event.pos[1] / units
        match event.type:
            case pygame.MOUSEMOTION if self._pressed and self._pressed.drag:
                self.dragging |= dist(self.pressed_at, self.mouse) > DRAG
                if self.dragging:
                    self._pressed.drag((self.mouse[0] - before[0], self.mouse[1] - before[1]))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._pressed, self.dragging = self.under_mouse(), False
                self.pressed_at, self.button = self.mouse, event.button
                self.clicks = getattr(event, "clicks", 1)
                if self._pressed and self._pressed.press and event.button == pygame.BUTTON_LEFT:
                    self._pressed.press()
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._release(event.button)
            case pygame.MOUSEWHEEL:
                under = (spot.wheel for spot in reversed(self.spots) if spot.rect.collidepoint(self.mouse))
                if wheel := next(filter(None, under), None):
                    wheel((getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)))
            case pygame.WINDOWLEAVE:
                self.mouse = AWAY
            case pygame.TEXTINPUT if self.focus and event.text != self._spent:
                self.focus.type(event.text)
            case pygame.TEXTEDITING if self.focus:
                self.focus.composing = event.text
            case pygame.TEXTEDITING if any(map(str.isalpha, event.text)):
                pygame.key.stop_text_input()  # an input method is swallowing the shortcuts
            case pygame.KEYDOWN:
                self._held = read_key(event)
                self._spent = ""
                self.shift = self._held.shift
                self._press(self._held, REPEAT_AFTER)
            case pygame.KEYUP:
                self._let_go(read_key(event))

    @property
    def repeating(self) -> bool:
        return self._repeat_in is not None

    def repeat_due(self, seconds: float) -> bool:
        """Let time pass for a held key, and say whether to `repeat` it now."""
        if self._repeat_in is None:
            return False
        self._repeat_in -= seconds
        return self._repeat_in <= 0

    def repeat(self) -> None:
        if self._held:
            self._press(self._held, REPEAT_EVERY)

    def stop_repeating(self) -> None:
        self._repeat_in = None

    def aim_input_method(self) -> None:
        """Have the system offer its candidates by the caret."""
        focus, caret = self._aimed
        if self.focus and self.focus is not focus:  # no more often, as on Windows this drops a dead key
            pygame.key.start_text_input()
        if self.focus and self.caret != caret:
            units = self.pen.scale / self.density
            pygame.key.set_text_input_rect([round(side * units) for side in self.caret])
        self._aimed = self.focus, self.caret

    def _release(self, button: int) -> None:
        pressed, dragged, spot = self._pressed, self.dragging, self.under_mouse()
        self._pressed, self.dragging = None, False
        if pressed and pressed.drop and dragged:
            pressed.drop()
        elif pressed and spot and spot.name == pressed.name and not dragged and not spot.field:
            self.blur()
            if action := {pygame.BUTTON_LEFT: spot.click, pygame.BUTTON_RIGHT: spot.right_click}.get(button):
                action()

    def _let_go(self, key: Key) -> None:
        self.shift = key.shift
        if self._held and (key.place == self._held.place or key.ctrl != self._held.ctrl):
            self._held = None
            self._spent = ""
            self.stop_repeating()

    def _press(self, key: Key, repeat_in: float) -> None:
        self.stop_repeating()
        typing = self.focus
        repeats = False
        if typing and typing.press(key):
            repeats = self.focus is typing and key.name in EDITING
        elif typing and key.name == "Tab":
            self._next_field(typing)
        elif shortcut := next((each for each in key.shortcuts() if each in self.keys), None):
            action = self.keys[shortcut]
            self._spent = key.typed
            self.blur()
            action()
            repeats = shortcut in REPEATING
        if repeats and key.place:  # one that is in no place on the keyboard would never come up
            self._repeat_in = repeat_in

    def _next_field(self, typing: Field) -> None:
        typing.leave()  # which may refuse, and then the typing goes on
        fields = [spot.field for spot in self.spots if spot.field and spot.rect]
        self.focus = None
        if typing in fields:
            self.focus = fields[(fields.index(typing) + (-1 if self.shift else 1)) % len(fields)]
            self.focus.select_all()
