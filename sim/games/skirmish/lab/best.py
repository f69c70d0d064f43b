"""The best places to aim: found on the grid, then checked and ranked by the rules themselves."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.errors import Refused
from sim.games.skirmish.lab.goals import DOUBT, Judge
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.table.shapes import Floats
from sim.table.table import Table
from sim.table.terrain import Point, Spot
from sim.words import inches

MARKED = 5
MOST_TRIED = 60  # nodes checked for each place
HOPELESS = 0.002  # a score that the grid cannot tell from nothing


class Candidate(NamedTuple):
    """An aim point, with its exact odds and its score."""

    score: float
    odds: Odds

    @property
    def at(self) -> Spot:
        return self.odds.aim


@dataclass(frozen=True, eq=False)
class Survey:
    plan: Plan
    scores: Floats  # at each node of the grid; NaN where the aim is illegal
    best: tuple[Candidate, ...]

    @property
    def why_none(self) -> str:
        if np.isnan(self.scores).all():
            return f"No point on the table is clear for a hull {inches(2 * self.plan.load.radius)} across."
        if self.plan.is_strike:
            verb = "takes out" if self.plan.strike_goal == "out" else "hits"
            return f"No aim point {verb} more enemies than friends."
        return f"No {self.plan.place} has a real chance of this goal."


def survey(plan: Plan, marked: int = MARKED) -> Survey:
    judge = Judge(plan)
    scores = judge.map()
    x, y = judge.grid.nodes
    table = plan.state.table
    # Of equals, the most central is the most forgiving of a slip of the tape.
    central = scores - 1e-10 * ((x - table.width / 2) ** 2 + (y - table.depth / 2) ** 2)
    left = np.where(np.isnan(scores), -np.inf, central)
    best = list[Candidate]()
    # Nearer than this, two marks are the same place.
    gap = max(3.0, 2 * plan.load.radius) if plan.is_strike else max(6.0, 3 * plan.load.radius)
    for _ in range(2 * marked):
        if len(best) == marked:
            break
        if place := _best_of(judge, left):
            best.append(place)
            left[(x - place.at[0]) ** 2 + (y - place.at[1]) ** 2 < gap**2] = -np.inf
    return Survey(plan, scores, tuple(sorted(best, key=lambda place: -round(place.score, 9))))


def _best_of(judge: Judge, left: Floats) -> Candidate | None:
    """Check the likeliest nodes, until the grid promises no better. Each keeps the score that it earns."""
    plan = judge.plan
    grid = judge.grid
    best: Candidate | None = None
    for _ in range(MOST_TRIED):
        node = int(left.argmax())
        if left.flat[node] <= HOPELESS + (best.score if best else 0):
            break
        across, up = divmod(node, grid.shape[1])
        left.flat[node] = -np.inf
        for spot in reversed(plan.spots((across * grid.step, up * grid.step))):
            with suppress(Refused):
                odds = plan.odds(spot)
                place = Candidate(judge.score(odds), odds)
                left.flat[node] = max(left.flat[node], place.score)
                if place.score > (best.score + 1e-9 if best else DOUBT):
                    best = place
    return best


class Tape(NamedTuple):
    edge: str
    start: Point
    length: float

    def __str__(self) -> str:
        return f"{inches(self.length, 2)} from {self.edge}"


def tapes(table: Table, at: Point | Spot) -> tuple[Tape, Tape]:
    """From the two nearest edges that meet."""
    x = at[0]
    y = at[1]
    east = table.width - at[0]
    north = table.depth - at[1]
    return (
        Tape("west", (0, y), x) if x <= east else Tape("east", (table.width, y), east),
        Tape("south", (x, 0), y) if y <= north else Tape("north", (x, table.depth), north),
    )
