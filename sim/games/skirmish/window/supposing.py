"""What else can be supposed of a skirmish's command: other stunts, another Leadership, another aim."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.marks import draw_aim
from sim.draw.pen import Pen
from sim.engine.events import Event, Line, Tested
from sim.engine.game import Command
from sim.engine.history import Entry
from sim.games.skirmish.draw.traces import fates
from sim.games.skirmish.rules.calling.calls import CallStrike, Teleport
from sim.games.skirmish.rules.events.support import CameDown, Crashed, Struck
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.piloting import Flight, stunt_modifier
from sim.games.skirmish.rules.landing.stunts import declared, goes_under_cover, stunts_of
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.referee import Change, adjustable
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.strikes import Aim
from sim.games.skirmish.window.postgame.sheet import Sheet
from sim.games.skirmish.window.results import headline
from sim.orbit.events import Scattered
from sim.table.standing import floors
from sim.table.terrain import Point, Spot, apart, toward
from sim.window.column import Column
from sim.window.play.supposing import ENLARGED, PLAIN, Supposing, Version
from sim.window.stage import Stage, Subject, camera_for
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button, card, split, stepper, switch
from sim.words import count, inches, signed

MARGIN = 4  # inches round the aim that are kept in view, to click on
NUDGES = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class SkirmishSupposing(Supposing[Skirmish]):
    def __init__(
        self, stage: Stage[Skirmish], real: Entry[Skirmish], beat: int, changed: Callable[[], object]
    ) -> None:
        super().__init__(stage, real, beat, changed)
        command = real.command
        self.aim = _aim_of(command)
        self.stunts = command.stunts if isinstance(command, Land) else ()
        self.tested = self._tested()
        self.ld = self._real_ld()
        self.camera: Camera | None = None

    def _tested(self) -> Fighter | Craft | None:
        """Whose Leadership the roll was against."""
        if isinstance(self.real.command, Land):
            return self.real.command.plan(self.before).ship
        asked = self.real.beats[self.beat].event
        if isinstance(asked, Tested) and asked.rule in ("nerve", "bottle"):
            return self.before.fighters.get(asked.actor)
        return None

    def _real_ld(self) -> int:
        return int(adjustable(self.tested)["ld"][0]) if self.tested else 0

    def commands(self) -> list[Command[Skirmish]]:
        command = self.real.command
        if isinstance(command, Land):
            command = self._landing(command)
        elif isinstance(command, Aim) and self.aim:
            command = replace(command, at=self.aim[:2])
        elif isinstance(command, CallStrike | Teleport) and self.aim:
            command = replace(command, aim=self.aim[:2])
        if self.tested and self.ld != self._real_ld():
            return [Change(self.tested.name, "ld", self.ld), command]
        return [command]

    def _landing(self, real: Land) -> Land:
        """With a stunt that goes under cover, a new LZ under a roof is meant before the roof itself."""
        assert self.aim
        landing = replace(real, lz=self.aim, stunts=self.stunts)
        if len(self.aim) == 2 and self.aim != real.lz and goes_under_cover(self.before.rules, self.stunts):
            for height in sorted(floor.height for floor in floors(self.before.table, self.aim)):
                below = replace(landing, lz=(*self.aim, height))
                if not below.refusal(self.before):
                    return below
        return landing

    def _choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.changed()

    def fill(self, column: Column) -> None:
        if isinstance(self.tested, Craft):
            self._offer_stunts(column, self.tested)
        if self.tested:
            self._offer_leadership(column, self.tested)
        if self.aim:
            self._offer_aim(column, self.aim)

    def _offer_stunts(self, column: Column, ship: Craft) -> None:
        rules = self.before.rules
        pen = column.pen
        known = stunts_of(rules)
        flown = {each.name for each in declared(rules, self.stunts)}
        for stunt in known.values():
            flipped = tuple(each for each in known if each in flown ^ {stunt.name})
            rect = column.take(38, 4)
            flip = partial(self._choose, "stunts", flipped)
            card(column.ui, Hotspot(stunt.title, rect, flip, rules.explain(stunt.name)), stunt.name in flown)
            switch(pen, (rect.left + 28, rect.centery), stunt.name in flown)
            added = signed(stunt_modifier(rules, Flight.of(ship), stunt))
            pen.text(added, (rect.right - 10, rect.centery), PLAIN, theme.SOFT, anchor="midright")
            pen.text(stunt.title, (rect.left + 56, rect.centery), PLAIN, room=rect.width - 100)
        column.y += 6

    def _offer_leadership(self, column: Column, model: Fighter | Craft) -> None:
        _, least, most = adjustable(model)["ld"]
        limits = f"Leadership runs from {least} to {most}."
        lower = partial(self._choose, "ld", self.ld - 1)
        higher = partial(self._choose, "ld", self.ld + 1)
        less = Button("Less Leadership", lower, "-", limits if self.ld <= least else None)
        more = Button("More Leadership", higher, "+", limits if self.ld >= most else None)
        column.ui.key("=", more.press)  # the same key as +, on many keyboards
        was = "" if self.ld == self._real_ld() else f", not {self._real_ld()}"
        stepper(column.ui, column.take(40, 10), f"Leadership {self.ld}{was}", less, more, wide=7, size=PLAIN)

    def _offer_aim(self, column: Column, aim: Point | Spot) -> None:
        moved = apart(aim, _aim_of(self.real.command) or aim)
        words, rest = split(column.take(34, 2), [2, 1])
        column.pen.text(
            f"Aim moved {inches(moved)}" if moved else "The same aim", words.midleft, PLAIN, bold=True
        )
        flip = partial(self._choose, "whole_table", not self.whole_table)
        Column(column.ui, rest).buttons(Button("Whole table", flip, "Home", on=self.whole_table))
        column.text("Click the right-hand table, or use the arrow keys.", theme.SOFT, 16)
        for key, (east, north) in NUDGES.items():
            column.ui.key(key, partial(self._choose, "aim", (aim[0] + east, aim[1] + north)))

    def take_clicks(self, ui: Ui, rect: FRect) -> None:
        def aim_there() -> None:
            assert self.camera
            x, y = self.camera.to_table(
                ((ui.mouse[0] - rect.left) / ENLARGED, (ui.mouse[1] - rect.top) / ENLARGED)
            )
            self._choose("aim", (round(x, 1), round(y, 1)))

        if self.aim:
            ui.add(Hotspot("imagined table", rect, aim_there))

    def caption(self, events: Sequence[Event], others: Sequence[Event]) -> Line:
        fall = _how_it_fell(events) if self.aim else None
        if fall and (events == others or fall != _how_it_fell(others)):
            return fall
        return super().caption(events, others)

    def watched(self, events: Sequence[Event]) -> list[Subject]:
        """What falls from orbit, and not all who fire at it."""
        if not self.aim:
            return super().watched(events)
        falling = (each for each in events if isinstance(each, Scattered | CameDown | Struck))
        around_aim = [toward(self.aim, bearing, MARGIN) for bearing in (0, 90, 180, 270)]
        return [*around_aim, *(subject for each in falling for subject in self.stage.subjects(each, events))]

    def draw(self, ui: Ui, rect: FRect, shown: Version[Skirmish], other: Version[Skirmish]) -> Pen:
        if shown.state.post_game:
            asked = self.real.beats[self.beat].event
            ui.pen.box(rect, theme.BACKDROP)
            sheet = Sheet(ui, shown.state, shown.events, asked.actor, foes=())
            sheet.draw_actor(rect.inflate(-20, -20), asked.side)
            return ui.pen
        pen = super().draw(ui, rect, shown, other)
        self.camera = camera_for(self.before.table, pen.area, self.shot)
        if shown.refusal and self.aim:
            draw_aim(pen, self.camera.to_screen(self.aim), 11, theme.HIT)
        return pen


def _aim_of(command: Command[Skirmish]) -> Point | Spot | None:
    if isinstance(command, Land):
        return command.lz
    if isinstance(command, Aim):
        return command.at
    return command.aim if isinstance(command, CallStrike | Teleport) else None


def _how_it_fell(events: Sequence[Event]) -> Line | None:
    fallen = headline(events)
    if fallen is None:
        return None
    if isinstance(fallen, Struck):
        hits = sum(words[0] == "hit" for words in fates(events).values())
        return Line(f"{count(hits, 'model')} hit", tone="harm") if hits else Line("No one is hit")
    if any(isinstance(each, Crashed) for each in events):
        return Line("It crashes", tone="harm")
    off = apart(fallen.aim, fallen.at)
    missed = off and fallen.outcome != "overshoot"
    return Line(f"Lands {inches(off)} from the aim" if missed else fallen.line.verdict, tone=fallen.line.tone)
