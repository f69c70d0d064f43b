"""A skirmish between two bots."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Self, cast

from sim.engine.history import History
from sim.engine.rulebook import Setting, Value
from sim.errors import BadInput
from sim.files.save import MOST_ENTRIES, Save
from sim.files.scenario import parse_scenario
from sim.playtest.contest import FIRST, Backdrop, Measure, Row, Unit
from sim.playtest.skirmish.paths import paths
from sim.skirmish import measures as tally
from sim.skirmish.bot import TEMPERAMENTS, Bot
from sim.skirmish.game import SKIRMISH, set_up
from sim.skirmish.piloting import STUNTS
from sim.skirmish.scenario import Scenario
from sim.skirmish.state import Skirmish

GROUP = "bots"
POLICIES = ("bot", "always", "never")


class Skirmishes:
    measures: tuple[Measure, ...] = (
        Measure("timeouts", "Game", "Games that timed out", "share"),
        *(
            Measure(name, group, label, cast(Unit, unit), side, per)
            for name, (group, label, unit, per) in tally.MEASURES.items()
            for side in (0, 1)
        ),
    )
    maps: tuple[str, ...] = tally.PLACES

    def __init__(self, scenario: Scenario, changes: Mapping[str, Value] | None = None) -> None:
        """With no `changes`, they are the rules that have been set over those of the scenario's file."""
        set_up(scenario)
        self._given, self.name, self.table = scenario, scenario.name, scenario.table
        self.sides, self.briefing = tuple(side.name for side in scenario.sides), scenario.briefing
        if changes is None:
            filed = parse_scenario(scenario.source).rules.values
            changes = {name: value for name, value in scenario.rules.values.items() if value != filed[name]}
        self.changes = changes
        scenario = _with_rules(scenario, changes)
        for name, path in paths(scenario).items():
            if name in changes and name not in scenario.rules.values:
                scenario = path.set(scenario, changes[name])
        self.rules = rules = scenario.rules
        self.counted = tuple(name for name in rules.rules if name not in tally.UNCOUNTED)
        known = [*self._orders(scenario), *(path.setting for path in paths(scenario).values())]
        known += [replace(each, default=rules.values[each.name]) for each in rules.settings.values()]
        self.settings: Mapping[str, Setting] = {each.name: each for each in known}
        self.questions = tuple(self._questions(scenario))
        self._first = self.sides.index(str(self.settings[FIRST].default))
        self._scenario = _turned_round(scenario) if self._first else scenario

    def _orders(self, scenario: Scenario) -> Iterator[Setting]:
        def order(name: str, about: str, choices: tuple[str, ...], usual: Value) -> Setting:
            return Setting(name, GROUP, about, self.changes.get(name, usual), choices)

        yield order(FIRST, "The side that goes first", self.sides, self.sides[0])
        for side in self.sides:
            yield order(f"{side}.bot", f"{side}: temperament", tuple(TEMPERAMENTS), Bot().temperament)
            yield (every := order(f"{side}.stunts", f"{side}: all stunts", POLICIES, "bot"))
            for stunt in STUNTS:
                title = scenario.rules.rules[stunt].title
                yield order(f"{side}.{stunt}", f"{side}: {title}", POLICIES, every.default)

    def _questions(self, scenario: Scenario) -> Iterator[tuple[str, str, str]]:
        ships = sorted(
            (each for each in scenario.craft if each.kind == "ship"), key=lambda each: each.stage == "docked"
        )
        for ship in ships[:1]:
            yield "Does the pilot matter?", f"{ship.name}.ld", "5..10"
            yield "Do stunts pay?", f"{self.sides[ship.side]}.stunts", "never"
        if scenario.rules.switch("obstructed_landing") != "crash":
            yield "What if obstructions kill?", "obstructed_landing", "crash"
        yield "How near should orbit be?", "travel.time", "9..18:3"
        yield "Do gangs bottle too soon?", "bottle.percent", "25..75:25"

    def changed(self, changes: Mapping[str, Value]) -> Self:
        # A policy for all of a side's stunts replaces earlier ones for each.
        stale = {f"{side}.{stunt}" for side in self.sides if f"{side}.stunts" in changes for stunt in STUNTS}
        kept = {name: value for name, value in self.changes.items() if name not in stale}
        return type(self)(self._given, {**kept, **changes})

    def _bot(self, side: str) -> Bot:
        policies = {stunt: self.settings[f"{side}.{stunt}"].default for stunt in STUNTS}
        fixed: dict[str, bool] = {stunt: how == "always" for stunt, how in policies.items() if how != "bot"}
        return Bot(str(self.settings[f"{side}.bot"].default), stunts=fixed)

    def play(self, seed: int) -> Save:
        bots = [self._bot(side.name) for side in self._scenario.sides]
        history = History(SKIRMISH, set_up(self._scenario), seed)
        while not (state := history.state).result:
            if len(history.entries) >= MOST_ENTRIES:
                raise BadInput(f"The game had not ended after {MOST_ENTRIES} commands.")
            choice = bots[state.side].decide(state)
            history.play(choice.command, human=False, reason=choice.reason)
        return Save(history, tuple(bot.temperament for bot in bots))

    def row(self, seed: int) -> Row:
        history = self.play(seed).history
        state, fired, flip = history.state, tally.fired(history), self._first
        assert state.result
        totals: dict[tuple[str, int | None], float] = defaultdict(int)
        totals["timeouts", None] = int(tally.timed_out(state))
        for side, name, amount in tally.scores(history):
            totals[name, side ^ flip] += amount
        return Row(
            seed,
            None if state.result.winner is None else state.result.winner ^ flip,
            state.result.reason,
            state.turn,
            tuple(totals[each.name, each.side] for each in self.measures),
            tuple(fired[name] for name in self.counted),
            tuple((name, side ^ flip, int(x), int(y)) for side, name, (x, y, _) in tally.places(history)),
        )

    def backdrop(self) -> Backdrop:
        from sim.draw.skirmish.picture import MARGIN, POINTS, RULER, jpeg, picture

        drawn = picture(replace(Skirmish.of(self._given), fighters={}, craft={}), POINTS)
        inch = (POINTS - RULER - MARGIN) / max(self.table.width, self.table.depth)
        return Backdrop(jpeg(drawn), (-RULER / inch, -RULER / inch, drawn.width / inch, drawn.height / inch))


def _with_rules(scenario: Scenario, changes: Mapping[str, Value]) -> Scenario:
    rules = scenario.rules.changed({name: changes[name] for name in changes if name in scenario.rules.values})
    if rules is scenario.rules:
        return scenario
    # Stock craft follow the numbers, so the file is read again. The old table has the warm caches.
    fresh = parse_scenario(scenario.source, scenario.name, rules.values)
    return replace(fresh, name=scenario.name, table=scenario.table, rules=rules)


def _turned_round(scenario: Scenario) -> Scenario:
    """The same forces in the same places, with the second side going first."""
    return replace(
        scenario,
        sides=scenario.sides[::-1],
        fighters=tuple(replace(each, side=1 - each.side) for each in scenario.fighters),
        craft=tuple(replace(each, side=1 - each.side) for each in scenario.craft),
        objective=replace(scenario.objective, side=1 - scenario.objective.side),
        deployment={1 - side: zone for side, zone in scenario.deployment.items()},
    )
