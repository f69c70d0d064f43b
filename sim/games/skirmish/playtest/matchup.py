"""A skirmish between two bots."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from sim.engine.history import History
from sim.engine.rulebook import Setting, Value
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.playtest import measures as tally
from sim.games.skirmish.rules.landing.stunts import stunts_of
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish
from sim.playtest.bots import TIMEOUTS, Bots, Placed, Score

POLICIES = ("bot", "always", "never")


class Games(Bots):
    scenario: Scenario
    measures = (TIMEOUTS, *tally.MEASURES)
    maps = tally.PLACES
    uncounted = tally.UNCOUNTED

    @property
    def _stunts(self) -> Iterable[str]:
        return stunts_of(self.scenario.rules)

    def own_settings(self) -> Iterator[Setting]:
        yield from super().own_settings()
        for side in self.sides:
            every = self.order(f"{side}.stunts", f"{side}: all stunts", POLICIES, "bot")
            yield every
            for stunt in self._stunts:
                title = self.rules.rules[stunt].title
                yield self.order(f"{side}.{stunt}", f"{side}: {title}", POLICIES, every.default)
        self.questions = tuple(self._questions(self.scenario))

    def _questions(self, scenario: Scenario) -> Iterator[tuple[str, str, str]]:
        ships = [each for each in scenario.craft if each.kind == "ship"]
        if ships:
            ship = next((each for each in ships if each.stage != "docked"), ships[0])
            yield "Does the pilot matter?", f"{ship.name}.ld", "5..10"
            yield "Do stunts pay?", f"{scenario.sides[ship.side].name}.stunts", "never"
        if scenario.rules.obstructed_landing != "crash":
            yield "What if obstructions kill?", "obstructed_landing", "crash"
        yield "How near should orbit be?", "travel.time", "9..18:3"
        yield "Do gangs bottle too soon?", "bottle.percent", "25..75:25"

    def changed(self, changes: Mapping[str, Value]) -> Self:
        # A policy for all of a side's stunts replaces earlier ones for each.
        stale = {
            f"{side}.{stunt}" for side in self.sides if f"{side}.stunts" in changes for stunt in self._stunts
        }
        kept = {name: value for name, value in self.changes.items() if name not in stale}
        return type(self)(self._given, {**kept, **changes})

    def bot(self, side: str) -> Bot:
        policies = {stunt: self.settings[f"{side}.{stunt}"].default for stunt in self._stunts}
        fixed: dict[str, bool] = {stunt: how == "always" for stunt, how in policies.items() if how != "bot"}
        return Bot(self.temperament(side), stunts=fixed)

    def scores(self, history: History[Skirmish]) -> Iterable[Score]:
        yield None, TIMEOUTS.name, int(history.state.timed_out)
        yield from tally.scores(history)

    def places(self, history: History[Skirmish]) -> Iterable[Placed]:
        return tally.places(history)

    def fired(self, history: History[Skirmish]) -> Counter[str]:
        return tally.fired(history)
