"""The move that the mouse means: which order, by what way, and the words for it."""

from typing import NamedTuple

from sim.errors import Refused
from sim.games.skirmish.rules.effects import modifiers_to, multipliers_of
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.advancing import Way
from sim.games.skirmish.rules.movement.falling import fall_hit
from sim.games.skirmish.rules.movement.jumping import Jump, is_harmless
from sim.games.skirmish.rules.movement.movement import Charge, Move, too_near_to_run
from sim.games.skirmish.rules.movement.pace import left_to_move
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.describe import arms
from sim.table.terrain import Spot
from sim.words import inches

Order = Move | Jump | Charge


class Plan(NamedTuple):
    command: Order
    way: Way | None
    refusal: str = ""


class Draft(NamedTuple):
    """What has been chosen of a move that is not yet made. It lapses with the state or the selection."""

    state: Skirmish
    fighter: str
    via: tuple[Spot, ...] = ()
    jumping: bool = False


def best_way(state: Skirmish, fighter: Fighter, spots: tuple[Spot, ...], draft: Draft) -> Plan | None:
    """A walk or a run, or a harmless jump if that is shorter. A jump that hurts must be asked for."""
    jumps: list[Order] = [Jump(fighter.name, spot, draft.via) for spot in spots]
    if draft.jumping:
        return first_legal(state, jumps)
    on_foot = first_legal(state, [Move(fighter.name, spot, via=draft.via) for spot in spots])
    walked = on_foot.way if on_foot else None
    if walked:
        jumps = [Jump(fighter.name, walked.route.spots[-1], draft.via)]
    jump = first_legal(state, jumps)
    if jump is None or jump.way is None or (walked and walked.route.length <= jump.way.route.length):
        return on_foot
    if is_harmless(state.rules, fighter, height_of(jump.way)):
        return jump
    if on_foot and not walked:
        return on_foot._replace(refusal="Only a jump gets there, and it would hurt. Press J to jump anyway.")
    return on_foot


def first_legal(state: Skirmish, orders: list[Order]) -> Plan | None:
    refused = None
    for order in orders:
        try:
            return Plan(order, order.way(state))
        except Refused as why:
            refused = refused or Plan(order, None, str(why))
    return refused


def harm_of(rules: Rules, fighter: Fighter, way: Way) -> str:
    """What a way's jump would do to a fighter."""
    if is_harmless(rules, fighter, height_of(way)):
        return "unhurt"
    blow = fall_hit(rules, fighter, height_of(way))
    return f"a Strength {blow.strength} hit" if blow else "fatal"


def height_of(way: Way) -> float:
    """How far down a way jumps."""
    return way.jump[0][2] - way.jump[1][2] if way.jump else 0


def pace_of(state: Skirmish, fighter: Fighter) -> str:
    """How far a fighter may still go."""
    walk, run = left_to_move(state, fighter)
    more = " more" if fighter.action else ""
    if fighter.down:
        return f"Crawls {inches(walk)}{more}"
    skills = [each.name for each in multipliers_of(fighter.traits, "run")]
    if fighter.leap:
        skills += [f"{each.name} +{fighter.leap}" for each in modifiers_to(fighter.traits, "move-dice")[:1]]
    helped = f" ({', '.join(skills)})" if skills else ""
    if near := too_near_to_run(state, fighter):
        charges = "" if fighter.action else f", charges {inches(run)}"
        return f"Walks {inches(walk)}{more}{charges}{helped}. Too near {near.name} to run."
    if not walk:
        return f"Runs {inches(run)}{more}{helped} · {arms(fighter)}"
    return f"Walks {inches(walk)}{more}, runs {inches(run)}{helped} · {arms(fighter)}"
