"""The movement phase: each fighter in turn charges, moves, turns, or goes on overwatch."""

from collections.abc import Iterator
from math import dist, inf

from sim.engine.players import Choice
from sim.errors import Refused
from sim.games.skirmish.bot.destinations import Destination, destinations
from sim.games.skirmish.bot.objective import needs_ammo, supply_pods
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.positions import Position, Prospects, prospects
from sim.games.skirmish.bot.worth import beating
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.movement import (
    Charge,
    Face,
    Move,
    after_charge,
    allowance,
    can_move,
    plan_charge,
)
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.state import TOUCHING, Skirmish
from sim.games.skirmish.rules.turn.seeing import in_arc
from sim.games.skirmish.rules.wounds.fights import corners_if
from sim.games.skirmish.rules.wounds.melee import round_odds
from sim.table.terrain import apart, bearing_to, toward
from sim.words import percent

CROWDING = 0.03  # each friend near enough to share a blast, or to lose its nerve
ROUND_A_POD = (0, 45, -45, 90, -90)  # the degrees off the direct line at which it tries to touch one
DETOUR = 1  # the inches by which the chart may overrate the walk of a charge
UNDER_FIRE = 0.05  # the danger from which cover is worth a mention


def moves(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    waiting = [each for each in state.deployed(state.side) if not each.action and can_move(state, each)]
    given = destinations(state, outlook) if waiting else {}
    for fighter in waiting:
        yield from _orders(state, outlook, fighter, given.get(fighter.name))


def _orders(
    state: Skirmish, outlook: Outlook, fighter: Fighter, destination: Destination | None
) -> Iterator[Choice]:
    """Everything that is better than standing still, best first, and then what to do standing still."""
    ahead = prospects(outlook, fighter, destination)
    stay = ahead.positions[0]
    friends = [each.at for each in state.deployed(state.side) if each is not fighter]
    base_width = 2 * outlook.chart.body.radius
    crowd = base_width + state.rules.nerve.friend

    def worth_among_friends(position: Position) -> float:
        distances = [dist(at, position.spot) for at in friends]
        if position is not stay and min(distances, default=inf) < base_width:
            return -inf
        return position.worth - CROWDING * sum(each < crowd for each in distances)

    if needs_ammo(fighter) and not fighter.down:
        yield from _reloads(state, fighter)
    options: list[tuple[float, Position | Choice]] = [
        (worth_among_friends(each), each) for each in ahead.positions
    ]
    options += _charges(state, outlook, fighter, destination)
    for _, option in sorted(options, key=lambda each: -each[0]):
        if option is stay:
            break
        if isinstance(option, Position):
            facing = _facing(outlook, option, ahead)
            yield Choice(Move(fighter.name, option.spot, facing), _why(state, fighter, option, destination))
        else:
            yield option
    if fighter.down:
        return
    facing = _facing(outlook, stay, ahead)
    if stay.target:
        if not in_arc(state, fighter, stay.target.at):
            yield Choice(Face(fighter.name, facing), f"Stands still, and turns to aim at {stay.target.name}")
    elif fighter.guns:
        doing = f"Guards {destination.name}" if destination and stay.arrived else "Has no shot yet, so waits"
        yield Choice(Overwatch(fighter.name, facing), f"{doing} on overwatch")


def _reloads(state: Skirmish, fighter: Fighter) -> Iterator[Choice]:
    """Moves that end touching a supply pod."""
    _, run = allowance(state, fighter)
    for pod in supply_pods(state):
        touching = pod.radius + state.body(fighter).radius + TOUCHING / 2
        if apart(pod.at, fighter.at) - touching > run:
            continue
        for turn in ROUND_A_POD:
            x, y = toward(pod.at, bearing_to(pod.at, fighter.at) + turn, touching)
            yield Choice(Move(fighter.name, (x, y, pod.at[2])), f"Fetches ammo for the {fighter.empty[0]}")


def _charges(
    state: Skirmish, outlook: Outlook, fighter: Fighter, destination: Destination | None
) -> list[tuple[float, Choice]]:
    """The charges that promise more than they risk, each with its worth."""
    if fighter.down:
        return []
    chart = outlook.chart
    _, run = allowance(state, fighter)
    reach = run + 2 * chart.body.radius
    found = []
    for enemy in outlook.foes:
        if apart(fighter.at, enemy.at) > reach:
            continue
        waypoint = chart.nearest(enemy.at)
        if chart.costs(fighter.at)[waypoint] > reach + DETOUR:
            continue
        odds = charge_odds(state, fighter, enemy)
        if odds is None:
            continue
        win, lose = odds
        gain = win * beating(state, fighter, enemy)
        loss = lose * beating(state, enemy, fighter)
        worth = outlook.temperament.fury * gain - loss
        if worth > 0:
            # The winner is left standing there, with one enemy fewer to shoot at it.
            progress = prospects(outlook, fighter, destination).progress[waypoint]
            worth += progress - outlook.temperament.caution * outlook.danger[waypoint] / 2
            reason = f"Charges {enemy.name}: {percent(win, 0)} to win the fight"
            if state.beset(enemy):
                reason = f"Gangs up on {enemy.name}: {percent(win, 0)} to win its round"
            found.append((worth, Choice(Charge(fighter.name, enemy.name), reason)))
    return found


def charge_odds(state: Skirmish, fighter: Fighter, enemy: Fighter) -> tuple[float, float] | None:
    """The chances that a charger wins and loses its first round; None if the charge would not get there."""
    try:
        way = plan_charge(state, fighter, enemy)
    except Refused:
        return None
    if way.short:
        return None
    odds = round_odds(state.rules, *corners_if(state, after_charge(state, fighter, enemy, way), enemy))
    if odds is None:  # a house rule rolls too many dice to count
        return (1, 0) if fighter.profile.a > enemy.profile.a else (0, 1)
    return float(odds[0]), float(odds[1])


def _facing(outlook: Outlook, position: Position, ahead: Prospects) -> float:
    """The bearing of its target, or else of where trouble is likeliest to come from."""
    foe = position.target or min(outlook.foes, key=lambda each: apart(each.at, position.spot), default=None)
    if foe:
        return bearing_to(position.spot, foe.at)
    for began in outlook.state.scenario.fighters:
        if began.side != outlook.state.side and began.place == "table":
            return bearing_to(position.spot, began.at)
    return bearing_to(position.spot, ahead.goal)


def _why(state: Skirmish, fighter: Fighter, position: Position, destination: Destination | None) -> str:
    if fighter.down:
        return "Crawls out of the line of fire"
    climbs = position.spot[2] > fighter.at[2] + state.rules.move.step
    doing = _doing(position, destination, climbs)
    if position.target:
        return f"{doing}, with a shot at {position.target.name}"
    if position.sheltered and position.danger > UNDER_FIRE:
        return f"{doing}, in cover"
    return doing


def _doing(position: Position, destination: Destination | None, climbs: bool) -> str:
    if destination and position.arrived:
        return f"Climbs to {destination.name}" if climbs else f"Stands at {destination.name}"
    if destination and not position.target:
        if climbs:
            return f"Climbs toward {destination.name}"
        return f"Runs for {destination.name}" if position.runs else f"Heads for {destination.name}"
    if climbs:
        return "Climbs for a better view"
    if position.target:
        return "Takes cover" if position.sheltered else "Steps out"
    return "Runs for a better position" if position.runs else "Moves to a better position"
