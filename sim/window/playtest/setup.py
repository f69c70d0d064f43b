"""What to play: how many games, and what to compare."""

import secrets
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.battle import Scenario
from sim.engine.rulebook import Setting, Value, shown
from sim.errors import BadInput
from sim.files.house import with_house
from sim.files.scenario import with_rules
from sim.playtest.matchup import FIRST, Matchup
from sim.playtest.plan import (
    MOST_VALUES,
    Arm,
    Plan,
    make_plan,
    matchup_of,
    measures_by_name,
    sweep_values,
    told,
)
from sim.playtest.versus import arm_from
from sim.window.column import Column
from sim.window.ruled import Ruled
from sim.window.settings import step_of
from sim.window.ui import Field
from sim.window.widgets import field, segments, split

SIZES = ("50", "200", "1000")
DIGITS = "0123456789"
SPREAD = 2  # steps each way, in the sweep that is first offered


@lru_cache(1)
def _changed(scenario: Scenario, changes: tuple[tuple[str, Value], ...]) -> Scenario:
    return with_rules(scenario, dict(changes))


class Setup(Ruled):
    """Its `scenario` is the one to compare with: `housed`, with the rules' settings in `versus` on top."""

    own_title = "As in the baseline"

    def __init__(self, scenario: Scenario) -> None:
        self.base = scenario
        self.matchup = matchup_of(scenario)
        self.other = scenario  # or another file's, to compare with
        self.other_file = ""
        self.other_matchup: Matchup = self.matchup
        self.housed = scenario  # `other`, under the house-rule files to compare with
        self.measure = ""
        self.browsing = "rules"  # the kind of thing that is listed to choose from
        self.first_turn = False
        self.games, self.seed = Field(SIZES[1], DIGITS, 6), Field(allowed=DIGITS, longest=9)
        self.versus: dict[str, Value] = {}
        self.swept, self.values = "", Field()

    @property
    def scenario(self) -> Scenario:
        settings = self.housed.rules.settings
        return _changed(self.housed, tuple(pair for pair in self.versus.items() if pair[0] in settings))

    @property
    def is_own(self) -> bool:
        return self.scenario is self.other

    def use_rules(self, scenario: Scenario) -> None:
        others = {name: value for name, value in self.versus.items() if name not in self.housed.rules.values}
        same = scenario.house == self.other.house
        self.housed = self.other if same else with_house(self.other, scenario.house)
        usual = self.housed.rules.values
        if self.swept not in usual and self.swept not in self.other_matchup.settings:
            self.swept = ""  # it went with its file
        self.versus = others | {
            name: value for name, value in scenario.rules.values.items() if value != usual[name]
        }

    def restore(self) -> None:
        self.use_rules(self.other)

    def compare_with(self, path: Path | None) -> None:
        """Another scenario, or with None the baseline's own. The other changes are dropped."""
        matchup = arm_from(self.matchup, [path]).matchup if path else self.matchup
        self.other = matchup.scenario if path else self.base
        self.other_file = path.name if path else ""
        self.other_matchup = matchup
        self.own_title = f"As in {path.name}" if path else Setup.own_title
        self.housed = self.other
        self.versus = {}
        self.swept = ""

    def _usual(self, name: str) -> Value:
        """A setting's value in the arm to compare with, unless `versus` changes it."""
        values = self.housed.rules.values
        return values[name] if name in values else self.other_matchup.settings[name].default

    def _setting(self, name: str) -> Setting:
        return self.housed.rules.settings.get(name) or self.other_matchup.settings[name]

    def set(self, name: str, value: object) -> None:
        self.versus[name] = self._setting(name).read(value)
        self.swept = "" if self.swept == name else self.swept
        if self.versus[name] == self._usual(name):
            del self.versus[name]

    def sweep(self, setting: Setting) -> None:
        """Or stop sweeping it."""
        self.versus.pop(setting.name, None)
        self.swept, self.values.text = (
            "" if self.swept == setting.name else setting.name,
            ",".join(setting.choices[:MOST_VALUES]),
        )
        if not setting.choices:
            now, step = float(setting.default), step_of(setting)
            low, high = max(setting.low, now - SPREAD * step), min(setting.high, now + SPREAD * step)
            self.values.text = f"{low:.10g}..{high:.10g}" + (f":{step:g}" if step != 1 else "")

    def ask(self, name: str, value: str) -> None:
        """Set up one of the game's own questions."""
        self.compare_with(None)
        if ".." in value:
            self.swept, self.values.text = name, value
        else:
            self.set(name, value)

    def arms(self) -> int:
        """Raises BadInput if the sweep's values cannot be read."""
        if not self.swept:
            return 1 + bool(self.versus or self.housed is not self.base) + self.first_turn
        setting = self._setting(self.swept)
        values = sweep_values(setting, self.values.text)
        if self.housed is self.base and not self.versus:  # the baseline plays its own value
            values = [each for each in values if each != self._usual(self.swept)]
        return 1 + len(values) + self.first_turn

    def planner(self) -> Callable[[], Plan]:
        seed = int(self.seed.text) if self.seed.text else secrets.randbelow(10**6)
        sweep = (self.swept, self.values.text) if self.swept else None
        games = int(self.games.text or 0)
        versus: dict[str, Value] | Arm = dict(self.versus)
        if self.housed is not self.base:
            files = self._files() if self.housed is not self.other else ""
            label = ", ".join(filter(None, (self.other_file, files, told(self.versus))))
            versus = Arm(label, matchup_of(self.housed).changed(self.versus), source=self.other_file)
        return partial(
            make_plan, self.matchup, games, seed, versus, sweep, self.first_turn, self.measure or None
        )

    def _files(self) -> str:
        """The house-rule files to compare with, by name."""
        return " + ".join(self.housed.house_names) or "No house-rule file"

    def fill(self, column: Column, browse: Callable[[], object]) -> None:
        column.title(self.matchup.name)
        column.text(" against ".join(self.matchup.sides))
        if baseline := [*self.base.house_names, *filter(None, [told(self.matchup.changes)])]:
            column.text(f"House rules: {', '.join(baseline)}", theme.OBSTRUCTED, 12)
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
        column.text(
            "To playtest a whole campaign, run hotlz playtest CAMPAIGN in a terminal.", theme.MUTED, 12
        )

    def _fill_changes(self, column: Column, browse: Callable[[], object]) -> None:
        column.heading("Compare with", "on the same seeds")
        tip = "Click to drop this change."
        if self.other_file:
            drop = partial(self.compare_with, None)
            at, _ = column.item(self.other_file, "Another scenario", drop, selected=True, tip=tip, inset=38)
            draw_icon(column.pen, "close", at, 12, theme.SOFT)
        if self.housed is not self.other:
            at, _ = column.item(self._files(), "House rules", self.restore, selected=True, tip=tip, inset=38)
            draw_icon(column.pen, "close", at, 12, theme.SOFT)
        for name, value in self.versus.items():
            was = self._usual(name)
            self._chosen(column, name, f"{shown(was)} → {shown(value)}", partial(self.versus.pop, name))
        if self.swept:
            self._chosen(column, self.swept, "Each of these values:", partial(setattr, self, "swept", ""))
            field(column.ui, column.take(30), "Values", self.values, "5..10, 0..3:0.5 or a,b,c")
            try:
                self.arms()
            except BadInput as fault:
                column.text(str(fault), theme.HIT, 12)

        def show(kind: str) -> None:
            self.browsing = kind
            browse()

        kinds = "Rules, a model, a bot or a file"
        at, _ = column.item("Choose a change", kinds, partial(show, "rules"), inset=38)
        draw_icon(column.pen, "right", at, 14, theme.MUTED)
        judged = "Every measure together"
        if self.measure:
            first, *others = measures_by_name(self.matchup)[self.measure]
            judged = first.label
            if first.side is not None and not others:
                judged += f" ({self.matchup.sides[first.side]})"
        at, _ = column.item(
            "Judge by", judged, partial(show, "measure"), selected=bool(self.measure), inset=38
        )
        draw_icon(column.pen, "right", at, 14, theme.MUTED)

    def _chosen(self, column: Column, name: str, detail: str, drop: Callable[[], object]) -> None:
        tip = f"{self._setting(name).about}\nClick to drop this change."
        at, _ = column.item(name, detail, drop, selected=True, tip=tip, inset=38)
        draw_icon(column.pen, "close", at, 12, theme.SOFT)
