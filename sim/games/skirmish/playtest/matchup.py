"""A skirmish between two bots."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Self

from sim.engine.history import History
from sim.engine.rulebook import Setting, Value
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.playtest import measures as tally
from sim.games.skirmish.playtest.paths import paths
from sim.games.skirmish.rules.landing.piloting import STUNTS
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish
from sim.playtest.bots import TIMEOUTS, Bots, Placed, Score
from sim.playtest.matchup import FIRST

POLICIES = ("bot", "always", "never")


class Games(Bots):
    scenario: Scenario
    measures = (TIMEOUTS, *tally.MEASURES)
    maps = tally.PLACES
    uncounted = tally.UNCOUNTED

    def own_settings(self) -> Iterator[Setting]:
        for name, path in paths(self.scenario).items():
            if name in self.changes and name not in self.rules.values:
                self.scenario = path.edit(self.scenario, path.key, self.changes[name])
        first = self.order(FIRST, "The side that goes first", self.sides, self.sides[0])
        yield first
        yield from super().own_settings()
        for side in self.sides:
            every = self.order(f"{side}.stunts", f"{side}: all stunts", POLICIES, "bot")
            yield every
            for stunt in STUNTS:
                title = self.rules.rules[stunt].title
                yield self.order(f"{side}.{stunt}", f"{side}: {title}", POLICIES, every.default)
        yield from (path.setting for path in paths(self.scenario).values())
        self.questions = tuple(self._questions(self.scenario))
        self.turned = first.default != self.sides[0]
        if self.turned:
            self.scenario = _turned_round(self.scenario)

    def _questions(self, scenario: Scenario) -> Iterator[tuple[str, str, str]]:
        ships = [each for each in scenario.craft if each.kind == "ship"]
        if ships:
            ship = next((each for each in ships if each.stage != "docked"), ships[0])
            yield "Does the pilot matter?", f"{ship.name}.ld", "5..10"
            yield "Do stunts pay?", f"{self.sides[ship.side]}.stunts", "never"
        if scenario.rules.obstructed_landing != "crash":
            yield "What if obstructions kill?", "obstructed_landing", "crash"
        yield "How near should orbit be?", "travel.time", "9..18:3"
        yield "Do gangs bottle too soon?", "bottle.percent", "25..75:25"

    def changed(self, changes: Mapping[str, Value]) -> Self:
        # A policy for all of a side's stunts replaces earlier ones for each.
        stale = {f"{side}.{stunt}" for side in self.sides if f"{side}.stunts" in changes for stunt in STUNTS}
        kept = {name: value for name, value in self.changes.items() if name not in stale}
        return type(self)(self._given, {**kept, **changes})

    def bot(self, side: str) -> Bot:
        policies = {stunt: self.settings[f"{side}.{stunt}"].default for stunt in STUNTS}
        fixed: dict[str, bool] = {stunt: how == "always" for stunt, how in policies.items() if how != "bot"}
        return Bot(self.temperament(side), stunts=fixed)

    def scores(self, history: History[Skirmish]) -> Iterable[Score]:
        yield None, TIMEOUTS.name, int(history.state.timed_out)
        yield from tally.scores(history)

    def places(self, history: History[Skirmish]) -> Iterable[Placed]:
        return tally.places(history)

    def fired(self, history: History[Skirmish]) -> Counter[str]:
        return tally.fired(history)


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
