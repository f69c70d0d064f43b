"""Another outcome of a command, beside the real one. It is worked out apart from the game."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import FRect

from sim.catalogue import box_of
from sim.dice.sources import Ask, Rolled, faces_of
from sim.draw import theme
from sim.draw.dice import dice_height, draw_bearing, draw_dice
from sim.draw.theme import TONES
from sim.engine.events import Event, Line
from sim.engine.game import Beat
from sim.engine.history import Entry
from sim.errors import Refused
from sim.window.column import Column, scrolling
from sim.window.log import is_told
from sim.window.play.faces import draw_faces
from sim.window.play.match import Match
from sim.window.play.supposing import LARGE, PLAIN, Version
from sim.window.shell import Dialog, Shell
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button, card, split, stepper
from sim.words import count, degrees

COMPASS = 8  # bearings on offer, besides the one rolled
DICE_IN_A_ROW = 7
MARGINS = 40, 150  # points of the window that the dialog's contents leave free, across and down
DIE, GUTTER = 34, 92


class WhatIf(Dialog):
    """Ask it of any beat of an entry. The game changes only with `may_keep`, and then by "Make it real"."""

    title = "What if?"

    def __init__(
        self, shell: Shell, match: Match[Any], entry: int, beat: int, may_keep: bool = False
    ) -> None:
        self.shell = shell
        self.match = match
        self.index = entry
        self.beat = beat
        self.may_keep = may_keep
        self.real = match.history.entries[entry]
        self.was = _version(self.real)
        self.width = shell.ui.pen.area.width - MARGINS[0]
        self.start_again()

    def start_again(self) -> None:
        before = self.match.history.before(self.index)
        screens = box_of(before.scenario).screens()
        self.supposing = screens.view.supposing(screens.stage(before), self.real, self.beat, self._work_out)
        self.chosen: dict[str, Rolled] = {}
        so_far = [beat.rolls[0][0] for beat in self.real.beats[: self.beat + 1] if beat.rolls]
        self.roll = so_far[-1].key if so_far else ""  # the one whose dice are being set
        self.die = 0
        self._work_out()

    def _work_out(self) -> None:
        self.imagined: tuple[Entry[Any], ...] = ()
        try:
            self.imagined = self.match.history.imagine(self.index, self.supposing.commands(), self.chosen)
            self.might = _version(self.imagined[-1])
        except Refused as refused:
            self.might = Version(self.supposing.before, (), str(refused))
        self._looks = object()
        self._follow = True

    @property
    def beats(self) -> tuple[Beat[Any], ...]:
        """The imagined ones."""
        return self.imagined[-1].beats if self.imagined else ()

    @property
    def differs(self) -> bool:
        return self.supposing.commands() != [self.real.command] or self.might.events != self.was.events

    def fill(self, column: Column) -> None:
        ui = column.ui
        self.width = ui.pen.area.width - MARGINS[0]
        choices, left, right = split(column.take(ui.pen.area.height - MARGINS[1], 0), [0.8, 1, 1], 26)
        self._offer(ui, choices)
        self._show(ui, left, "As it was", self.was, self.might)
        table = self._show(ui, right, "What if", self.might, self.was)
        self.supposing.take_clicks(ui, table)
        self._follow &= not self.height  # the dialog is first laid out unseen, to be measured

    def _offer(self, ui: Ui, rect: FRect) -> None:
        rows = self._buttons()
        rect.height -= 46 * len(rows)
        with scrolling(ui, "choices", rect) as column:
            self._offer_dice(column)
            self.supposing.fill(column)
        foot = Column(ui, rect.move_to(top=rect.bottom + 6))
        for row in rows:
            foot.buttons(*row, height=40)

    def _buttons(self) -> list[list[Button]]:
        same = None if self.differs else "Nothing has been changed yet."
        row = [Button("Start again", self.start_again, "Backspace", same)]
        if self.may_keep:
            later = len(self.match.history.entries) - self.index - 1
            dropped = f" The {count(later, 'command')} after it will be dropped." if later else ""
            tip = f"The referee's call: the game goes on from this outcome.{dropped} Undo takes it back."
            why_not = self.match.why_not_change() or self.might.refusal or same
            row.append(Button("Make it real", self._make_real, why_not=why_not, icon="flag", tip=tip))
        return [row, [Button("Back to the real game", partial(self.shell.ask, None), "Enter", primary=True)]]

    def _make_real(self) -> None:
        self.shell.ask(None)
        self.match.make_real(self.index, self.imagined)
        self.shell.notify("The game goes on from the changed outcome. Undo takes it back.")

    def _choose(self, roll: str, die: int = 0) -> None:
        self.roll = roll
        self.die = die
        self._follow = True

    def _offer_dice(self, column: Column) -> None:
        rolls = [(beat.event, *roll) for beat in self.beats for roll in beat.rolls]
        if not rolls:
            column.text("No dice are rolled.", theme.MUTED, PLAIN)
            return
        keys = [ask.key for _, ask, _ in rolls]
        if self.roll not in keys:
            self._choose(keys[0])
        place = keys.index(self.roll)
        event, ask, rolled = rolls[place]
        earlier = Button("Earlier roll", partial(self._choose, keys[place - 1]), "Page Up")
        later = Button("Later roll", partial(self._choose, keys[(place + 1) % len(keys)]), "Page Down")
        title = event.line.title or self.was.state.rules.rules[event.rule].title
        stepper(
            column.ui, column.take(40), title if ask.dice else "Direction", earlier, later, wide=7, size=PLAIN
        )
        if isinstance(rolled, tuple):
            self._offer_faces(column, ask, rolled)
        else:
            self._offer_bearings(column, rolled)
        column.y += 8

    def _offer_faces(self, column: Column, ask: Ask, faces: tuple[int, ...]) -> None:
        self.die = min(self.die, len(faces) - 1)
        for first in range(0, len(faces), DICE_IN_A_ROW):
            rects = split(column.take(56, 4), [1] * DICE_IN_A_ROW, 2)
            for die, rect in zip(range(first, len(faces)), rects, strict=False):
                spot = Hotspot(f"Die {die + 1}", rect, partial(self._choose, self.roll, die))
                card(column.ui, spot, die == self.die, theme.PANEL)
                size = min(44, rect.width - 8)
                at = rect.centerx - size / 2, rect.centery - size / 2
                draw_dice(column.pen, [faces[die]], at, size, room=size, sides=ask.sides)
        column.text(f"Turn die {self.die + 1} to:" if len(faces) > 1 else "Turn it to:", theme.SOFT, 16)
        draw_faces(column, "Turn to", ask.sides, partial(self._set_face, faces), faces[self.die])
        for face in faces_of(ask.sides)[:9]:
            column.ui.key(str(face), partial(self._set_face, faces, face))

    def _set_face(self, faces: tuple[int, ...], face: int) -> None:
        self._set((*faces[: self.die], face, *faces[self.die + 1 :]))
        self.die = (self.die + 1) % len(faces)

    def _offer_bearings(self, column: Column, bearing: float) -> None:
        column.text(f"It points to {degrees(bearing)}. Turn it to:", theme.SOFT, 16)
        for index, rect in enumerate(split(column.take(48), [1] * COMPASS, 3)):
            way = index * 360 / COMPASS
            card(column.ui, Hotspot(f"Bearing {degrees(way)}", rect, partial(self._set, way)), way == bearing)
            draw_bearing(column.pen, rect.center, 17, way)

    def _set(self, rolled: Rolled) -> None:
        self.chosen[self.roll] = rolled
        self._work_out()

    def _show(self, ui: Ui, rect: FRect, name: str, shown: Version[Any], other: Version[Any]) -> FRect:
        """One version: its name, its table, its caption and its events. Gives the table's place."""
        column = Column(ui, rect)
        imagined = shown is self.might
        ink = theme.OVERSHOOT if imagined else theme.TEXT
        ui.pen.text(name, column.take(40).midleft, LARGE, ink, bold=True)
        table = column.take(rect.height * 0.5, 10)
        ui.still(
            name, table, self._looks, partial(self.supposing.draw, ui, table, shown, other), hovers=False
        )
        ui.pen.box(table.inflate(4, 4), None, 4, ink if imagined else theme.DIVIDER, 2)
        if shown.refusal:
            column.text("The rules forbid it", theme.HIT, LARGE, True)
            column.text(shown.refusal, theme.TEXT, PLAIN)
        elif imagined and not self.differs:
            column.text("Change something on the left, and see what would have happened.", theme.SOFT, PLAIN)
        else:
            ours, theirs = ([*map(self.match.as_seen, each.events)] for each in (shown, other))
            line = self.supposing.caption(ours, theirs)
            column.text(_heading(line), TONES[line.tone], LARGE, True)
            self._tell(ui, column.rest(), name, self.beats if imagined else self.real.beats, other.events)
        return table

    def _tell(
        self, ui: Ui, rect: FRect, name: str, beats: Sequence[Beat[Any]], others: Sequence[Event]
    ) -> None:
        """What is the same in both versions is dimmed. The roll that is being set is kept in view."""
        alike = [each.line for each in others] if self.differs else []
        depth = 0.0
        with scrolling(ui, name, rect.inflate(-10, 0).move(-5, 0)) as column:
            for beat in (each for each in beats if is_told(each.event)):
                if any(ask.key == self.roll for ask, _ in beat.rolls):
                    depth = column.y - column.rect.top
                _tell_event(column, self.match.as_seen(beat.event), beat.event.line in alike)
        if self._follow:
            ui.scrolled[name] = max(0, min(depth, column.y - 6 - column.rect.top - rect.height))
            self.shell.stale = True


def _version(entry: Entry[Any]) -> Version[Any]:
    return Version(entry.state, [beat.event for beat in entry.beats])


def _heading(line: Line) -> str:
    return " · ".join(filter(None, (line.title, line.verdict)))


def _tell_event(column: Column, event: Event, dimmed: bool) -> None:
    pen = column.pen
    line = event.line
    top = column.y
    words = Column(column.ui, FRect(column.rect.left + GUTTER, top, column.rect.width - GUTTER, 0))
    words.text(_heading(line), theme.MUTED if dimmed else TONES[line.tone], PLAIN, True)
    words.y -= 8
    words.text(line.text, theme.MUTED if dimmed else theme.TEXT, 17)
    tall = 0.0
    if roll := event.roll:
        at = column.rect.left, top + 4
        draw_dice(pen, roll.faces, at, DIE, room=GUTTER - 12, dimmed=dimmed, sides=roll.sides)
        tall = dice_height(len(roll.faces), DIE, GUTTER - 12) + 10
    column.take(max(words.y - top, tall), 0)
