"""The movement phase: each fighter in turn boards, charges, moves, turns, or goes on overwatch."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, inf

from sim.engine.players import Choice
from sim.errors import Refused
from sim.games.skirmish.bot.chart import FAR, chart_of
from sim.games.skirmish.bot.errands import (
    Errand,
    boarding,
    errands,
    evacuees,
    landed_ships,
    must_leave,
    needs_ammo,
    supply_pods,
)
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.positions import Position, Prospects, prospects
from sim.games.skirmish.bot.worth import beating, charge_odds
from sim.games.skirmish.rules.landing.hatches import way_out, within_reach
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, TakeOff, Unload
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.movement import Charge, Face, Move, allowance, cannot_move
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.state import TOUCHING, Skirmish
from sim.games.skirmish.rules.turn.seeing import in_arc
from sim.table.terrain import Spot, apart, bearing_to, toward
from sim.words import count, percent

CROWDING = 0.03  # each friend near enough to share a blast, or to lose its nerve
ROUND_A_POD = (0, 45, -45, 90, -90)


def passengers(state: Skirmish) -> Iterator[Choice]:
    leaving = must_leave(state)
    for craft in state.fleet(state.side):
        if craft.stage != "landed":
            continue
        aboard = state.aboard(craft.name)
        if not leaving or craft.kind != "ship":
            if aboard:
                yield Choice(Unload(craft.name), f"Everyone out of {craft.name}, and into the fight")
            continue
        for each in aboard:
            if each.reinforcement:
                yield Choice(Disembark(each.name), "Gets out to cover the others")
        for each in evacuees(state):
            if within_reach(state, craft, each, each.at):
                yield Choice(Board(each.name, craft.name), f"Boards {craft.name} to be flown out")


def departures(state: Skirmish) -> Iterator[Choice]:
    leaving = must_leave(state)
    for ship in landed_ships(state, state.side):
        aboard = state.aboard(ship.name)
        if not leaving and not aboard:
            yield Choice(TakeOff(ship.name), "Empty, so it lifts off out of harm's way")
        elif leaving and aboard and (len(aboard) >= min(leaving, ship.seats) or not evacuees(state)):
            yield Choice(TakeOff(ship.name), f"Lifts off with {count(len(aboard), 'fighter')} aboard")
        elif not leaving and not any(way_out(state, ship, each) for each in aboard):
            yield Choice(TakeOff(ship.name), "No one can get out here, so it lifts off")
        elif leaving and evacuees(state) and _out_of_reach(state, ship):
            yield Choice(TakeOff(ship.name), "No one can get to it here, so it lifts off")


def _out_of_reach(state: Skirmish, ship: Craft) -> bool:
    """Whether none of those who must be flown out could ever walk to a spot from which to board."""
    chart = chart_of(state.scenario)
    errand = boarding(state, ship)
    spots = errand.waypoints(chart)
    return not errand.spots or all(chart.costs(each.at)[spots].min() >= FAR for each in evacuees(state))


def moves(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    waiting = [
        each for each in state.deployed(state.side) if not each.action and not cannot_move(state, each)
    ]
    given = errands(state, outlook) if waiting else {}
    for fighter in waiting:
        yield from _orders(state, outlook, fighter, given.get(fighter.name))


def _orders(state: Skirmish, outlook: Outlook, fighter: Fighter, errand: Errand | None) -> Iterator[Choice]:
    """Everything that is better than standing still, best first, and then what to do standing still."""
    ahead = prospects(outlook, fighter, errand)
    stay = ahead.positions[0]
    friends = [each.at for each in state.deployed(state.side) if each is not fighter]
    room = 2 * outlook.chart.body.radius
    crowd = room + state.rules.nerve.friend

    def spaced(position: Position) -> float:
        near = [away for at in friends if (away := dist(at, position.spot)) < crowd]
        taken = position is not stay and min(near, default=room) < room
        return -inf if taken else position.worth - CROWDING * len(near)

    if needs_ammo(fighter) and not fighter.down:
        yield from _reloads(state, fighter)
    options: list[tuple[float, Position | Choice]] = [(spaced(each), each) for each in ahead.positions]
    options += _charges(outlook, fighter, errand)
    for _, option in sorted(options, key=lambda each: -each[0]):
        if option is stay:
            break
        if isinstance(option, Position):
            facing = _facing(outlook, option, ahead)
            yield Choice(Move(fighter.name, option.spot, facing), _why(state, fighter, option, errand))
        elif _gets_there(state, option):
            yield option
    if fighter.down:
        return
    if stay.target:
        if not in_arc(state, fighter, stay.target.at):
            facing = bearing_to(fighter.at, stay.target.at)
            yield Choice(Face(fighter.name, facing), f"Stands still, and turns to aim at {stay.target.name}")
    elif fighter.guns:
        place = f"Guards {errand.name}" if errand and stay.arrived else "Has no shot yet, so waits"
        yield Choice(Overwatch(fighter.name, _facing(outlook, stay, ahead)), f"{place} on overwatch")


def _reloads(state: Skirmish, fighter: Fighter) -> Iterator[Choice]:
    for pod in supply_pods(state):
        touching = pod.radius + state.body(fighter).radius + TOUCHING / 2
        if apart(pod.at, fighter.at) - touching <= allowance(state, fighter)[1]:
            for turn in ROUND_A_POD:
                spot = (*toward(pod.at, bearing_to(pod.at, fighter.at) + turn, touching), pod.at[2])
                yield Choice(Move(fighter.name, spot), f"Fetches ammo for the {fighter.empty[0]}")


@lru_cache(64)
def _charges(outlook: Outlook, fighter: Fighter, errand: Errand | None) -> list[tuple[float, Choice]]:
    state, chart, temperament, found = outlook.state, outlook.chart, outlook.temperament, []
    reach = allowance(state, fighter)[1] + 2 * chart.body.radius
    for enemy in (each for each in outlook.foes if apart(fighter.at, each.at) <= reach):
        at = chart.nearest(enemy.at)
        if fighter.down or chart.costs(fighter.at)[at] > reach + 1:
            continue
        win, lose = charge_odds(state, fighter, enemy)
        gain, loss = win * beating(state, fighter, enemy), lose * beating(state, enemy, fighter)
        if (worth := temperament.fury * gain - loss) > 0:
            # The winner is left standing there, with one enemy fewer to shoot at it.
            worth += (
                prospects(outlook, fighter, errand).progress[at]
                - temperament.caution * outlook.danger[at] / 2
            )
            reason = f"Charges {enemy.name}: {percent(win, 0)} to win the fight"
            found.append((worth, Choice(Charge(fighter.name, enemy.name), reason)))
    return found


def _gets_there(state: Skirmish, choice: Choice) -> bool:
    try:
        return isinstance(choice.command, Charge) and not choice.command.way(state).short
    except Refused:
        return False


def _facing(outlook: Outlook, position: Position, ahead: Prospects) -> float:
    """Toward its target, or else to where trouble is likeliest to come from."""
    foe = position.target or min(outlook.foes, key=lambda each: apart(each.at, position.spot), default=None)
    return bearing_to(position.spot, foe.at if foe else _enemy_ground(outlook) or ahead.goal)


def _enemy_ground(outlook: Outlook) -> Spot | None:
    state = outlook.state
    began = (each for each in state.scenario.fighters if each.side != state.side and each.place == "table")
    return next((each.at for each in began), None)


def _why(state: Skirmish, fighter: Fighter, position: Position, errand: Errand | None) -> str:
    if fighter.down:
        return "Crawls out of the line of fire"
    climbs = position.spot[2] > fighter.at[2] + state.rules.move.step
    if errand and position.arrived:
        doing = f"{'Climbs to' if climbs else 'Stands at'} {errand.name}"
    elif errand and not position.target:
        doing = f"{'Climbs toward' if climbs else 'Runs for' if position.runs else 'Heads for'} {errand.name}"
    elif climbs:
        doing = "Climbs for a better view"
    elif position.target:
        doing = "Takes cover" if position.sheltered else "Steps out"
    else:
        doing = "Runs for a better position" if position.runs else "Moves to a better position"
    if position.target:
        return f"{doing}, with a shot at {position.target.name}"
    return f"{doing}, in cover" if position.sheltered and position.danger > 0.05 else doing
