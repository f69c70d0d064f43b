"""Combinations of stunts, each at one LZ and at its own best; and each stunt for every pilot."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import NamedTuple

from sim.errors import Refused
from sim.games.skirmish.lab.best import Candidate, survey
from sim.games.skirmish.lab.fire import pot_shot_odds
from sim.games.skirmish.lab.goals import Judge
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.odds.scatter import LandingOdds, landing_odds
from sim.games.skirmish.rules.landing.piloting import Flight, check_odds, ways_to_fly
from sim.games.skirmish.rules.landing.stunts import declared, goes_under_cover, stunts_of
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.settings import Rules
from sim.table.terrain import Spot

MOST_COMBINATIONS = 256
LEADERSHIPS = range(5, 11)
Combination = tuple[str, ...]


class Ranked(NamedTuple):
    stunts: Combination
    odds: LandingOdds | None = None  # None if the LZ is illegal with these
    score: float = 0
    hull_lost: float = 0  # to pot shots, on average
    best: Candidate | None = None  # the best LZ for these; None if no LZ has a real chance of the goal
    crash: float = 0  # by a mishap, which is the same at any LZ


def most_at_once(rules: Rules) -> int:
    """How many stunts a ranked combination may have, since the combinations double with each stunt."""
    known = len(stunts_of(rules))
    total = 0
    for size in range(known + 1):
        total += comb(known, size)
        if total > MOST_COMBINATIONS:
            return size - 1
    return known


def combinations_of(plan: Plan) -> list[Combination]:
    """Those that are ranked, simplest first. The plan's own is among them, however large."""
    rules = plan.state.rules
    sizes = range(most_at_once(rules) + 1)
    found = [each for size in sizes for each in combinations(stunts_of(rules), size)]
    own = tuple(each.name for each in declared(rules, plan.stunts))
    return found if own in found else [*found, own]


def coverage(plan: Plan) -> str:
    """Which combinations are ranked, in words."""
    rules = plan.state.rules
    most = most_at_once(rules)
    if most == len(stunts_of(rules)):
        return f"All {2**most} combinations of stunts"
    return f"Combinations of up to {most} of the {len(stunts_of(rules))} stunts"


def rank_stunts(plan: Plan, ship: Craft, lz: Spot) -> list[Ranked]:
    """Best at this LZ first; of equals, the safer, and then the simpler."""
    rules = plan.state.rules
    judge = Judge(plan)
    rows = []
    # Many combinations scatter alike or draw the same fire, and both are slow to work out.
    surveyed = dict[object, Spot | None]()
    lost = dict[object, float]()
    for stunts in combinations_of(plan):
        flown = replace(plan, stunts=stunts)
        flight = Flight.of(ship, stunts)
        scatter = (flown.spread.distances, goes_under_cover(rules, stunts))
        if scatter not in surveyed:
            surveyed[scatter] = next((each.at for each in survey(flown, marked=1).best), None)
        places = []
        if at := surveyed[scatter]:
            there = flown.odds(at)
            places.append(Candidate(judge.score(there), there))
        row = Ranked(stunts, crash=float(check_odds(rules, flight).crash))
        with suppress(Refused):
            odds = landing_odds(plan.state, ship, lz, stunts)
            fire = _fire_drawn(rules, flight)
            if fire not in lost:
                lost[fire] = pot_shot_odds(flown, ship, lz).hull_lost
            row = row._replace(odds=odds, score=judge.score(odds), hull_lost=odds.sloppy * lost[fire])
            if places:  # this LZ may lie between the grid's nodes, and beat them all
                places.append(Candidate(row.score, odds))
        rows.append(row._replace(best=max(places, key=lambda each: each.score, default=None)))
    return sorted(
        rows, key=lambda row: (-_rounded(plan, row.score), row.crash if row.odds else 2, row.hull_lost)
    )


def _fire_drawn(rules: Rules, flight: Flight) -> object:
    """All that decides what pot shots do after a sloppy approach to a given LZ."""
    to_hit = sum(each.to_hit for each in declared(rules, flight.stunts))
    if rules.pot_shots_at == "lz":
        return to_hit
    return to_hit, frozenset(ways_to_fly(rules, flight).items())


def by_best_lz(plan: Plan, ranking: Iterable[Ranked]) -> list[Ranked]:
    """In order of what each can do at its own best LZ; of equals, the safer, and then the simpler."""

    def order(row: Ranked) -> tuple[float, float, int]:
        return -_rounded(plan, row.best.score if row.best else 0), row.crash, len(row.stunts)

    return sorted(ranking, key=order)


def _rounded(plan: Plan, score: float) -> float:
    """A lead too small to show is no reason to run a risk."""
    return round(score, 2 if plan.approximate else 9)


class Skill(NamedTuple):
    on_target: float
    mean_miss: float
    mishap: float


def by_leadership(plan: Plan, ship: Craft) -> dict[str | None, list[Skill]]:
    """Exact, for no stunt and for each alone, at each of `LEADERSHIPS`."""

    def skill(stunt: str | None, ld: int) -> Skill:
        odds = check_odds(plan.state.rules, Flight.of(replace(ship, ld=ld), (stunt,) if stunt else ()))
        mean = sum(distance * chance for distance, chance in odds.distances.items())
        return Skill(float(odds.distances.get(0, 0)), float(mean), float(odds.sloppy + odds.crash))

    return {stunt: [skill(stunt, ld) for ld in LEADERSHIPS] for stunt in (None, *stunts_of(plan.state.rules))}
