"""From the end of one leg to the start of the next. Nothing here rolls a die or changes a value."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from sim.campaign.consequences import Facts, changes_of, final_result
from sim.campaign.joining import Campaigning
from sim.campaign.staging import (
    after_forces,
    before_forces,
    filed_scenario,
    is_of_a_model,
    name_in,
    orders_for,
)
from sim.catalogue import GAMES
from sim.engine.battle import Battle, Scenario
from sim.engine.campaign import SIDES, Branch, Force, Fought, Party, Plan, PlannedBattle, Standing
from sim.files.swaps import FileRule

T = TypeVar("T")


class Next(NamedTuple):
    standing: Standing
    start: Battle | None  # of the leg, ready for `Begin`; None at the campaign's end


def joining(game: str) -> Campaigning[Any, Any]:
    return GAMES[game].campaigning()


def seated(pair: Sequence[T], seats: Sequence[int]) -> tuple[T, T]:
    """From the campaign's order of sides to the battle's, or back."""
    return pair[seats[0]], pair[seats[1]]


def first_leg(plan: Plan, code: Sequence[FileRule]) -> Next:
    return _reach(plan, Standing(battle=plan.battles[0].name), code)


def openings(plan: Plan, code: Sequence[FileRule]) -> dict[str, Next]:
    """Each battle as it would begin if no other had cost or changed anything."""
    found = {}
    standing = Standing(battle=plan.battles[0].name)
    for battle in plan.battles:
        reached = _reach(plan, replace(standing, battle=battle.name), code)
        if not reached.standing.fought:  # it was not given up
            found[battle.name] = reached
            standing = reached.standing
    return found


def next_leg(plan: Plan, standing: Standing, ended: Battle, code: Sequence[FileRule]) -> Next:
    """What follows the leg that began at `standing`, and has ended so."""
    assert ended.result
    battle = plan.battle(standing.battle)
    game = joining(battle.game)
    seats = standing.seats
    before = standing.forces[battle.game]
    if not standing.interlude:
        winner = None if ended.result.winner is None else seats[ended.result.winner]
        facts = [game.facts_of(ended, seat) for seat in seats]
        standing = _with_result(plan, standing, Fought(battle.name, winner, ended.result.reason), facts)
        goes_on = _is_followed(plan, battle, [battle.branch(winner)])
        wanted = game.last_interlude or goes_on
        if wanted and (start := game.interlude(ended, seated(before, seats), battle.ends_round, goes_on)):
            return Next(replace(standing, interlude=True), start)
    first, second = (game.force_after(ended, seats[side], before[side]) for side in SIDES)
    lost = game.lost(first) - game.lost(before[0]), game.lost(second) - game.lost(before[1])
    fought = *standing.fought[:-1], replace(standing.fought[-1], lost=lost)
    forces = {**standing.forces, battle.game: (first, second)}
    return _go_on(plan, replace(standing, fought=fought, forces=forces), code)


def _is_followed(plan: Plan, battle: PlannedBattle, branches: Sequence[Branch]) -> bool:
    """Whether any of those branches could lead to another battle of its game."""
    onward = (name for branch in branches for name in plan.onward(branch.battle))
    return any(plan.battle(name).game == battle.game for name in onward)


def checked_against(plan: Plan, battle: PlannedBattle, name: str) -> tuple[Scenario, tuple[str, str]]:
    """The scenario in which a battle's setting is to be found, and that scenario's names for the sides.

    A model's number is sought among the forces that the campaign starts with, which replace the scenario's.
    """
    filed = filed_scenario(plan, battle)
    if is_of_a_model(filed, name_in(filed, name, battle.seats)):
        return _at_full_strength(plan, battle)
    return filed, battle.seats


@lru_cache(64)
def _at_full_strength(plan: Plan, battle: PlannedBattle) -> tuple[Scenario, tuple[str, str]]:
    game = joining(battle.game)
    earlier = [each for each in plan.battles if battle.name in plan.onward(each.name)]
    forces = []
    for side in SIDES:
        first = battle if side in battle.fresh else next(each for each in earlier if each.game == battle.game)
        filed = filed_scenario(plan, first)
        forces.append(mustered(plan.sides[side], filed, _seats(first, filed)[side]))
    scenario = filed_scenario(plan, battle)
    seats = _seats(battle, scenario)
    if not any(game.why_too_weak(forces[side], scenario, seats[side]) for side in SIDES):
        scenario = game.battle(scenario, seated(forces, seats)).scenario
    return scenario, seated([each.name for each in scenario.sides], seats)


def _seats(battle: PlannedBattle, scenario: Scenario) -> tuple[int, int]:
    return (0, 1) if scenario.sides[0].name == battle.seats[0] else (1, 0)


def _with_result(plan: Plan, standing: Standing, fought: Fought, facts: Sequence[Facts]) -> Standing:
    changes = changes_of(plan, plan.battle(fought.battle), fought.winner, facts)
    return replace(standing, fought=(*standing.fought, fought), changes=(*standing.changes, *changes))


def _go_on(plan: Plan, standing: Standing, code: Sequence[FileRule]) -> Next:
    last = standing.fought[-1]
    following = plan.battle(last.battle).branch(last.winner).battle
    if following is None:
        return Next(replace(standing, result=final_result(plan, standing.fought)), None)
    return _reach(plan, replace(standing, battle=following, interlude=False), code)


def _reach(plan: Plan, standing: Standing, code: Sequence[FileRule]) -> Next:
    """Set up the standing's battle. If a side is too weak, it loses that, and the campaign goes on."""
    battle = plan.battle(standing.battle)
    game = joining(battle.game)
    changes = standing.changes_in(battle.name)
    orders = orders_for(plan, battle, [each.effect for each in changes])
    filed = filed_scenario(plan, battle, code)
    scenario = before_forces(filed, orders, battle.seats)
    scenario = replace(scenario, name=battle.name, briefing=battle.briefing or scenario.briefing)
    seats = _seats(battle, scenario)
    forces = [_force(plan, standing, battle, scenario, side, seats[side]) for side in SIDES]
    for change in changes:
        # A loss lasts, so it is taken only in the first battle that feels it.
        if not any(each.battle in change.battles for each in standing.fought):
            for side, loss in change.effect.loses:
                forces[side] = game.without(forces[side], loss)
    standing = replace(standing, seats=seats, forces={**standing.forces, battle.game: (forces[0], forces[1])})
    reasons = [game.why_too_weak(forces[side], scenario, seats[side]) for side in SIDES]
    if any(reasons):
        winner = next((side for side in SIDES if not reasons[side]), None)
        reason = " ".join(dict.fromkeys(filter(None, reasons)))
        forfeit = Fought(battle.name, winner, reason, forfeit=True)
        return _go_on(plan, _with_result(plan, standing, forfeit, ({}, {})), code)
    if _is_followed(plan, battle, battle.leads):
        scenario = game.followed(scenario)
    start = game.battle(scenario, seated(forces, seats))
    return Next(standing, after_forces(start, filed, orders, battle.seats, seats))


def _force(
    plan: Plan, standing: Standing, battle: PlannedBattle, scenario: Scenario, side: int, seat: int
) -> Force:
    if battle.game in standing.forces and side not in battle.fresh:
        return standing.forces[battle.game][side]
    return mustered(plan.sides[side], scenario, seat)


def mustered(party: Party, scenario: Scenario, seat: int) -> Force:
    """A side's force as it starts: its gang, or else the scenario's own."""
    game = joining(scenario.game)
    enlisted = game.enlist(party.gang, party.name, scenario) if party.gang else None
    force: Force = enlisted or game.muster(scenario, seat)
    return force
