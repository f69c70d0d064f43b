"""What to play: how many games, and what to compare."""

import secrets
from collections.abc import Callable
from functools import partial

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.rulebook import Setting, Value, shown
from sim.errors import BadInput
from sim.playtest.matchup import FIRST, Matchup
from sim.playtest.plan import Plan, make_plan, sweep_values, told
from sim.window.column import Column
from sim.window.ui import Field
from sim.window.widgets import field, segments, split

SIZES = ("50", "200", "1000")
DIGITS = "0123456789"
SPREAD = 2  # steps each way, in the sweep that is first offered


def step_of(setting: Setting) -> float:
    return 1 if isinstance(setting.default, int) else 0.5


class Setup:
    def __init__(self, matchup: Matchup) -> None:
        self.matchup, self.first_turn = matchup, False
        self.games, self.seed = Field(SIZES[1], DIGITS, 6), Field(allowed=DIGITS, longest=9)
        self.versus: dict[str, Value] = {}
        self.swept, self.values = "", Field()

    def set(self, setting: Setting, value: object) -> None:
        self.versus[setting.name] = setting.read(value)
        self.swept = "" if self.swept == setting.name else self.swept
        if self.versus[setting.name] == setting.default:
            del self.versus[setting.name]

    def sweep(self, setting: Setting) -> None:
        """Or stop sweeping it."""
        self.versus.pop(setting.name, None)
        self.swept, self.values.text = (
            "" if self.swept == setting.name else setting.name,
            ",".join(setting.choices),
        )
        if not setting.choices:
            now, step = float(setting.default), step_of(setting)
            low, high = max(setting.low, now - SPREAD * step), min(setting.high, now + SPREAD * step)
            self.values.text = f"{low:g}..{high:g}" + (f":{step:g}" if step != 1 else "")

    def ask(self, name: str, value: str) -> None:
        """Set up one of the game's own questions."""
        self.versus, self.swept = {}, ""
        if ".." in value:
            self.swept, self.values.text = name, value
        else:
            self.set(self.matchup.settings[name], value)

    def arms(self) -> int:
        """Raises BadInput if the sweep's values cannot be read."""
        if not self.swept:
            return 1 + bool(self.versus) + self.first_turn
        values = sweep_values(setting := self.matchup.settings[self.swept], self.values.text)
        return 1 + len(values) - (setting.default in values and not self.versus) + self.first_turn

    def planner(self) -> Callable[[], Plan]:
        seed = int(self.seed.text) if self.seed.text else secrets.randbelow(10**6)
        sweep = (self.swept, self.values.text) if self.swept else None
        games = int(self.games.text or 0)
        return partial(make_plan, self.matchup, games, seed, dict(self.versus), sweep, self.first_turn)

    def fill(self, column: Column, browse: Callable[[], object]) -> None:
        column.title(self.matchup.name)
        column.text(" against ".join(self.matchup.sides))
        if self.matchup.changes:
            column.text(told(self.matchup.changes), theme.MUTED, 12)
        column.heading("Games", "in each arm")
        sizes, typed = split(column.take(30), [2, 1])
        choose = partial(setattr, self.games, "text")
        segments(column.ui, sizes, "Games", {each: each for each in SIZES}, self.games.text, choose)
        field(column.ui, typed, "Number of games", self.games)
        field(column.ui, column.take(30), "Seed", self.seed, "First seed: random")
        flip = partial(setattr, self, "first_turn", not self.first_turn)
        tip = "Plays every seed again, with the other side going first."
        if FIRST in self.matchup.settings:
            column.toggle("Measure the first turn", "Swap who goes first", self.first_turn, flip, tip=tip)
        self._fill_changes(column, browse)
        column.heading("Or ask")
        for question, name, value in self.matchup.questions:
            asked = self.swept == name or name in self.versus
            at, _ = column.item(
                question, f"{name} = {value}", partial(self.ask, name, value), selected=asked, inset=38
            )
            draw_icon(column.pen, "help", at, 16, theme.ACCENT)

    def _fill_changes(self, column: Column, browse: Callable[[], object]) -> None:
        column.heading("Compare with", "on the same seeds")
        for name, value in self.versus.items():
            was = self.matchup.settings[name].default
            self._chosen(column, name, f"{shown(was)} → {shown(value)}", partial(self.versus.pop, name))
        if self.swept:
            self._chosen(column, self.swept, "Each of these values:", partial(setattr, self, "swept", ""))
            field(column.ui, column.take(30), "Values", self.values, "5..10, 0..3:0.5 or a,b,c")
            try:
                self.arms()
            except BadInput as fault:
                column.text(str(fault), theme.HIT, 12)
        at, _ = column.item("Choose a change", "A rule, a number or a stunt policy", browse, inset=38)
        draw_icon(column.pen, "right", at, 14, theme.MUTED)

    def _chosen(self, column: Column, name: str, detail: str, drop: Callable[[], object]) -> None:
        tip = f"{self.matchup.settings[name].about}\nClick to drop this change."
        at, _ = column.item(name, detail, drop, selected=True, tip=tip, inset=38)
        draw_icon(column.pen, "close", at, 12, theme.SOFT)
