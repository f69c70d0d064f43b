"""Points, and the end of the battle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sim.engine.battle import Fate, Tally, finish
from sim.engine.events import Tone
from sim.frozen import replace
from sim.games.massed.rules.events import Scored
from sim.games.massed.rules.scenario import Objective
from sim.games.massed.rules.state import Massed, Play, Step, put
from sim.games.massed.rules.units import Unit
from sim.saved import saved
from sim.table.shapes import TOUCH
from sim.words import count, listed

RULE = "massed.victory"


def stands_near(state: Massed, unit: Unit, objective: Objective) -> int:
    """How many of a unit's stands count toward holding an objective."""
    within = state.rules.massed.objective_range + TOUCH
    if unit.falling_back or not unit.models or not unit.within(within, (*objective.at, *objective.at)):
        return 0
    return int((np.hypot(*(unit.points - objective.at).T) <= within).sum())


def claims(state: Massed, objective: Objective) -> list[int]:
    return [sum(stands_near(state, unit, objective) for unit in state.deployed(side)) for side in (0, 1)]


def leader(scores: Sequence[int]) -> int | None:
    """The side with the higher of two scores, or None for a tie."""
    return None if scores[0] == scores[1] else scores.index(max(scores))


def holder(state: Massed, objective: Objective) -> int | None:
    return leader(claims(state, objective))


def _award(play: Play, scored: Scored) -> None:
    sides = list(play.state.sides)
    side = sides[scored.side]
    sides[scored.side] = replace(side, points=side.points + scored.points)
    play.state = replace(play.state, sides=tuple(sides))
    play.emit(scored)


def score_unit(play: Play, name: str) -> None:
    """Give the enemy the points for a unit that is broken or wiped out, unless they have had them."""
    unit = play.state.units[name]
    if not unit.scored:
        put(play, replace(unit, scored=True))
        scored = Scored(
            RULE,
            side=1 - unit.side,
            target=name,
            points=play.state.rules.massed.unit_points,
            reason="broken" if unit.models else "wiped out",
        )
        _award(play, scored)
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
            stands = claims(play.state, objective)
            side = leader(stands)
            if side is not None:
                scored = Scored(
                    RULE,
                    side=side,
                    points=objective.points,
                    objective=objective.name,
                    stands=stands[side],
                    enemy_stands=stands[1 - side],
                )
                _award(play, scored)
        _end_if_cleared(play)
        state = play.state
        if state.result:
            return
        points = [each.points for each in state.sides]
        ahead = leader(points)
        score = f"with the points {max(points)} to {min(points)}"
        if state.turn >= state.rules.massed.turns:
            finish(play, ahead, f"Time ran out, {score}", RULE)
        elif ahead is not None and _concedes(state, 1 - ahead):
            finish(play, ahead, f"{state.sides[1 - ahead].name} cannot catch up, {score}", "massed.hopeless")


def _concedes(state: Massed, side: int) -> bool:
    """Whether a side would still be behind with every point that is left to be scored."""
    rules = state.rules
    if rules.hopeless_battle == "plays-on":
        return False
    held = sum(each.points for each in state.scenario.objectives) * (rules.massed.turns - state.turn)
    broken = sum(rules.massed.unit_points for each in state.deployed(1 - side) if not each.scored)
    return state.sides[side].points + held + broken < state.sides[1 - side].points


def aim_of(state: Massed) -> str:
    held = listed(each.name for each in state.scenario.objectives)
    deeds = f"Hold {held}, and break enemy units" if held else "Break enemy units"
    return f"{deeds}. The side with more points after turn {state.rules.massed.turns} wins."


def tally(state: Massed, side: int) -> Tally:
    army = state.army(side)
    stands = sum(len(each.stands) for each in army)
    roster = []
    for unit in army:
        left = f"{unit.models} of {count(len(unit.stands), 'stand')}"
        verdict, tone = fate(unit)
        roster.append(Fate(unit.name, unit.kind.name, left, verdict, tone))
    losses = "Stands lost", f"{stands - sum(each.models for each in army)} of {stands}"
    return Tally(count(state.sides[side].points, "point"), losses, roster)


def fate(unit: Unit) -> tuple[str, Tone]:
    if not unit.models:
        return "Routed" if unit.routed else "Wiped out", "harm"
    if unit.falling_back:
        return "Broken" if unit.broken else "Falling back", "warning"
    if unit.counters:
        return "Suppressed", "warning"
    return "Rallied" if unit.scored else "Steady", "plain"
