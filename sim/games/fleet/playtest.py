"""A fleet action between two bots."""

from collections.abc import Iterator

from sim.engine.events import Event
from sim.engine.history import History
from sim.engine.rulebook import Setting
from sim.games.fleet.rules.events import Boarded, Closed, Critical, Cut, Fired, Taken
from sim.games.fleet.rules.scenario import Scenario
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.tally import ships_lost
from sim.games.fleet.rules.victory import decided
from sim.playtest.bots import TIMEOUTS, Bots, Score
from sim.playtest.matchup import Measure, Unit

SURFACE = "The surface"
# Each side has one of each: its group, its label, its unit, and the measure that counts its occasions.
MEASURES: dict[str, tuple[str, str, Unit, str]] = {
    "ships_lost": ("Game", "Ships lost or adrift", "count", ""),
    "shots": ("Gunnery", "Shots a game", "count", ""),
    "hits": ("Gunnery", "Shots that hit", "share", "shots"),
    "criticals": ("Gunnery", "Critical rolls suffered", "count", ""),
    "rams": ("Ramming and boarding", "Rams a game", "count", ""),
    "collisions": ("Ramming and boarding", "Rams that connect", "share", "rams"),
    "boardings": ("Ramming and boarding", "Boardings begun", "count", ""),
    "prizes": ("Ramming and boarding", "Ships taken", "count", ""),
    "bombardments": (SURFACE, "Bombardments a game", "count", ""),
    "people": (SURFACE, "People in its cities", "count", ""),
    "saved": (SURFACE, "People who reach safety", "share", "people"),
    "dead": (SURFACE, "People killed", "share", "people"),
}


class Games(Bots):
    scenario: Scenario
    # These shape a game, or belong to its players, but leave no event of their own in one between bots.
    uncounted = ("fleet.check", "critical.crew", "board.defence", "grapple.held", "referee")

    def own_settings(self) -> Iterator[Setting]:
        yield from super().own_settings()
        scenario = self.scenario
        cities = any(each.kind == "city" for each in scenario.sites)
        self.measures = (
            TIMEOUTS,
            *(
                Measure(name, group, label, unit, side, per, given=name == "people")
                for name, (group, label, unit, per) in MEASURES.items()
                if cities or group != SURFACE
                for side in (0, 1)
            ),
        )
        other = "1-2" if self.scenario.rules.ram_larger_ignores == "7-8" else "7-8"
        questions = [
            ("Is ramming too deadly?", "ram_larger_ignores", other),
            ("Do longer guns matter?", "gunnery.range", "2..6:2"),
        ]
        if cities:
            questions.append(("How fast must cities empty?", "evacuation.percent", "6..12:2"))
        if scenario.objective.kind == "prize":
            questions.append(("Is landing too hard?", "board.modifier", "-4..0:2"))
        if scenario.battles > 1:
            questions.append(("Does the refit matter?", "repair.weeks", "0..6:3"))
        self.questions = tuple(questions)

    def scores(self, history: History[Fleet]) -> Iterator[Score]:
        state = history.state
        yield None, TIMEOUTS.name, state.turn >= state.last_round and decided(state) is None
        for side in 0, 1:
            yield side, "ships_lost", ships_lost(state, side)
            for city in state.cities(side):
                yield side, "people", city.full
                yield side, "saved", city.saved
                yield side, "dead", city.dead
        for event in history.events:
            yield from _scores_of(event)


def _scores_of(event: Event) -> Iterator[Score]:
    match event:
        case Fired():
            yield event.side, "shots", 1
            yield event.side, "hits", event.hit
            yield event.side, "bombardments", event.rule == "surface.bombardment"
        case Closed(rule="ram.attempt"):
            yield event.side, "rams", 1
            yield event.side, "collisions", event.hit
        case Critical():
            yield event.side, "criticals", 1
        case Taken():
            yield event.side, "prizes", 1
        case Boarded() | Cut(progress="begun"):
            yield event.side, "boardings", 1
