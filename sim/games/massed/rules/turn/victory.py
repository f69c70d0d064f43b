"""Points, and the end of the battle."""

from dataclasses import dataclass, replace

import numpy as np

from sim.engine.battle import Fate, Tally, finish
from sim.engine.events import Tone
from sim.games.massed.rules.events import Scored
from sim.games.massed.rules.scenario import Objective
from sim.games.massed.rules.state import Massed, Play, Step, change
from sim.games.massed.rules.units import Unit
from sim.saved import saved
from sim.table.shapes import TOUCH
from sim.words import count, listed

RULE = "massed.victory"


def stands_near(state: Massed, unit: Unit, objective: Objective) -> int:
    """Those that count toward holding it."""
    within = state.rules.massed.objective_range + TOUCH
    return 0 if unit.falling_back else int((np.hypot(*(unit.points - objective.at).T) <= within).sum())


def claims(state: Massed, objective: Objective) -> list[int]:
    return [sum(stands_near(state, unit, objective) for unit in state.deployed(side)) for side in (0, 1)]


def holder(state: Massed, objective: Objective) -> int | None:
    first, second = claims(state, objective)
    return None if first == second else int(second > first)


def _award(play: Play, side: int, points: int, title: str, why: str, target: str = "") -> None:
    sides = list(play.state.sides)
    sides[side] = army = replace(sides[side], points=sides[side].points + points)
    play.set(sides=tuple(sides))
    text = f"{why}. {army.name} have {count(army.points, 'point')}"
    verdict = f"+{count(points, 'point')}"
    play.emit(Scored(RULE, title, verdict, text, "good", side=side, target=target, points=points))


def score_unit(play: Play, name: str) -> None:
    if not play.state.units[name].scored:
        unit = change(play, name, scored=True)
        why = "Broken" if unit.models else "Wiped out"
        _award(play, 1 - unit.side, play.state.rules.massed.unit_points, name, why, name)
    _end_if_cleared(play)


def _end_if_cleared(play: Play) -> None:
    state = play.state
    left = [side for side in (0, 1) if state.deployed(side)]
    if len(left) == 1:
        finish(play, left[0], f"{state.sides[1 - left[0]].name} have no unit left on the table", RULE)
    elif not left:
        finish(play, None, "Neither side has a unit left on the table", RULE)


@saved("massed.score")
@dataclass(frozen=True)
class Score(Step):
    def run(self, play: Play) -> None:
        for objective in play.state.scenario.objectives:
            if (side := holder(play.state, objective)) is not None:
                most, least = sorted(claims(play.state, objective), reverse=True)
                _award(
                    play, side, objective.points, objective.name, f"Held by {count(most, 'stand')} to {least}"
                )
        _end_if_cleared(play)
        state = play.state
        if state.result is None and state.turn >= state.rules.massed.turns:
            first, second = (side.points for side in state.sides)
            winner = None if first == second else int(second > first)
            finish(
                play,
                winner,
                f"Time ran out, with the points {max(first, second)} to {min(first, second)}",
                RULE,
            )


def aim_of(state: Massed) -> str:
    held = listed(each.name for each in state.scenario.objectives)
    deeds = f"Hold {held}, and break enemy units" if held else "Break enemy units"
    return f"{deeds}. The side with more points after turn {state.rules.massed.turns} wins."


def tally(state: Massed, side: int) -> Tally:
    army = state.army(side)
    stands = sum(len(each.stands) for each in army)
    roster = [
        Fate(each.name, each.kind.name, f"{each.models} of {count(len(each.stands), 'stand')}", *fate(each))
        for each in army
    ]
    losses = "Stands lost", f"{stands - sum(each.models for each in army)} of {stands}"
    return Tally(count(state.sides[side].points, "point"), losses, roster)


def fate(unit: Unit) -> tuple[str, Tone]:
    if not unit.models:
        return "Routed" if unit.routed else "Wiped out", "harm"
    if unit.falling_back:
        return "Broken" if unit.broken else "Falling back", "warning"
    return ("Suppressed", "warning") if unit.counters else ("Rallied" if unit.scored else "Steady", "plain")
