"""Every combination of stunts at one LZ, and each stunt for every pilot."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from sim.errors import Refused
from sim.games.skirmish.lab.fire import pot_shot_odds
from sim.games.skirmish.lab.goals import Judge
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.odds.scatter import LandingOdds, landing_odds
from sim.games.skirmish.rules.kit import Stunt
from sim.games.skirmish.rules.landing.piloting import STUNTS, Flight, check_odds
from sim.games.skirmish.rules.models import Craft
from sim.table.terrain import Spot

COMBINATIONS = [each for size in range(len(STUNTS) + 1) for each in combinations(STUNTS, size)]
LEADERSHIPS = range(5, 11)


class Ranked(NamedTuple):
    stunts: tuple[Stunt, ...]
    odds: LandingOdds | None = None  # None if the LZ is illegal with these
    score: float = 0
    hull_lost: float = 0  # to pot shots, on average


def rank_stunts(plan: Plan, ship: Craft, lz: Spot) -> list[Ranked]:
    """Best first; of equals, the safer, and then the simpler."""
    judge = Judge(plan)
    rows = []
    lost = dict[object, float]()
    for stunts in COMBINATIONS:
        try:
            odds = landing_odds(plan.state, ship, lz, stunts)
        except Refused:
            rows.append(Ranked(stunts))
        else:
            # Many combinations draw the same fire, which can be slow to work out.
            alike = ("hot-and-heavy" in stunts, odds.distances)
            if alike not in lost:
                lost[alike] = pot_shot_odds(replace(plan, stunts=stunts), ship, lz).hull_lost
            rows.append(Ranked(stunts, odds, judge.score(odds), odds.sloppy * lost[alike]))
    places = 2 if plan.approximate else 9  # a lead too small to show is no reason to run a risk
    return sorted(
        rows, key=lambda row: (-round(row.score, places), row.odds.crash if row.odds else 2, row.hull_lost)
    )


class Skill(NamedTuple):
    on_target: float
    mean_miss: float
    mishap: float


def by_leadership(plan: Plan, ship: Craft) -> dict[Stunt | None, list[Skill]]:
    """Exact, for no stunt and for each alone, at each of `LEADERSHIPS`."""

    def skill(stunt: Stunt | None, ld: int) -> Skill:
        odds = check_odds(plan.state.rules, Flight.of(replace(ship, ld=ld), (stunt,) if stunt else ()))
        mean = sum(distance * chance for distance, chance in odds.distances.items())
        return Skill(float(odds.distances.get(0, 0)), float(mean), float(odds.sloppy + odds.crash))

    return {stunt: [skill(stunt, ld) for ld in LEADERSHIPS] for stunt in (None, *STUNTS)}
