"""The movement phase: each fighter in turn charges, moves, turns, or goes on overwatch."""

from collections.abc import Iterator
from math import dist, inf, isclose

from sim.engine.players import Choice
from sim.games.skirmish.bot.charges import Onset, charges, dashes
from sim.games.skirmish.bot.chart import UNSEEN
from sim.games.skirmish.bot.destinations import Destination, destinations
from sim.games.skirmish.bot.objective import has_moved, in_turn, needs_ammo, supply_pods
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.positions import Position, prospects
from sim.games.skirmish.bot.shots import KEEPS_LOW, wants_to_hide
from sim.games.skirmish.bot.watching import best_watch
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import Charge, Face, Move, can_move
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.state import TOUCHING, Skirmish
from sim.games.skirmish.rules.turn.seeing import in_arc
from sim.table.terrain import Spot, apart, bearing_to, toward

CROWDING = 0.05  # each friend near enough to share a blast, or to lose its nerve
ROUND_A_POD = (0, 45, -45, 90, -90)  # the degrees off the direct line at which it tries to touch one
WORTH_WATCHING = 0.05  # for less, a fighter would rather hide
WORTH_THE_ORDER = 0.025  # and for less than this it does not go on overwatch at all
EDGE_OF_ARC = 0.8  # how far toward the edge of its arc it puts a target, to leave a nearer enemy outside
A_STEP = 0.5  # inches; a move that is cut shorter than this is not worth giving up a shot for
UNDER_FIRE = 0.05  # the danger from which cover is worth a mention


def moves(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    given = None
    for fighter in in_turn(state, has_moved):
        if not fighter.just_hid and can_move(state, fighter):
            given = destinations(state, outlook) if given is None else given
            yield from _orders(state, outlook, fighter, given.get(fighter.name))


def _orders(
    state: Skirmish, outlook: Outlook, fighter: Fighter, destination: Destination | None
) -> Iterator[Choice]:
    """Everything that is better than standing still, best first, and then what to do standing still."""
    ahead = prospects(state, outlook, fighter, destination)
    stay = ahead.positions[0]
    friends = [each.at for each in state.deployed(state.side) if each is not fighter]
    base_width = 2 * outlook.chart.body.radius
    crowd = base_width + state.rules.nerve.friend
    watch = None if fighter.down else best_watch(outlook, fighter)

    def worth_among_friends(position: Position) -> float:
        distances = [dist(at, position.spot) for at in friends]
        worth = position.worth - CROWDING * sum(each < crowd for each in distances)
        if position is stay:
            return worth + max(0, watch.worth - stay.shot) if watch else worth
        return worth if min(distances, default=inf) >= base_width else -inf

    if needs_ammo(fighter) and not fighter.down:
        yield from _reloads(state, fighter)
    options: list[tuple[float, Position | Onset]] = [
        (worth_among_friends(each), each) for each in ahead.positions
    ]
    to_beat = max(worth for worth, _ in options)
    options += [
        (each.worth, each)
        for each in charges(state, outlook, fighter, ahead.progress, ahead.caution, to_beat)
    ]
    if destination and not stay.arrived and not ahead.may_run:
        options += [(each.worth, each) for each in dashes(outlook, fighter, ahead.progress, ahead.caution)]
    for _, option in sorted(options, key=lambda each: -each[0]):
        if option is stay:
            break
        if isinstance(option, Position):
            move = Move(fighter.name, option.spot, _facing(outlook, option))
            if not _loses_its_shot(state, move, option) and not _gets_nowhere(state, move):
                yield Choice(move, _why(state, fighter, option, destination))
        else:
            yield Choice(Charge(fighter.name, option.enemy.name), option.reason)
    if not fighter.down:
        yield from _standing_still(state, outlook, fighter, stay, destination)


def _loses_its_shot(state: Skirmish, move: Move, position: Position) -> bool:
    """Whether a craft, which the chart does not show, turns a walk to a shot into a run."""
    if position.runs or not position.target or not state.hulls():
        return False
    return move.refusal(state) is None and move.way(state).action == "run"


def _gets_nowhere(state: Skirmish, move: Move) -> bool:
    """Whether the move stops where it began, as a run does at a ladder with an enemy near its top."""
    if move.refusal(state) is not None:
        return False
    way = move.way(state)
    return way.short is not None and dist(way.route.spots[0], way.route.spots[-1]) < A_STEP


def _standing_still(
    state: Skirmish, outlook: Outlook, fighter: Fighter, stay: Position, destination: Destination | None
) -> Iterator[Choice]:
    """It turns to shoot, goes on overwatch or hides, whichever is worth most."""
    watch = best_watch(outlook, fighter)
    watching = watch.worth if watch else 0
    if stay.target and stay.shot >= watching:
        facing = _facing(outlook, stay)
        if facing is not None and not _lined_up(state, outlook, fighter, stay, facing):
            yield Choice(Face(fighter.name, facing), f"Stands still, and turns to aim at {stay.target.name}")
        return
    if watching < WORTH_WATCHING and wants_to_hide(outlook, fighter):
        yield Choice(Hide(fighter.name), KEEPS_LOW)
    if watch and watching >= WORTH_THE_ORDER:
        doing = f"Guards {destination.name}, and watches" if destination and stay.arrived else "Watches"
        yield Choice(Overwatch(fighter.name, watch.facing), f"{doing} for {watch.expecting}")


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


def _lined_up(state: Skirmish, outlook: Outlook, fighter: Fighter, stay: Position, best: float) -> bool:
    """Whether it faces the best way already, or has its target in its arc with no nearer enemy."""
    if isclose(fighter.facing, best % 360):
        return True
    if stay.target is None or not in_arc(state, fighter, stay.target.at):
        return False
    return not any(in_arc(state, fighter, each.at) for each in _nearer(outlook, stay.spot, stay.target))


def _nearer(outlook: Outlook, spot: Spot, target: Fighter | Craft) -> list[Fighter]:
    """The enemies in sight whom a fighter might have to shoot instead of its target."""
    if isinstance(target, Craft):
        return []
    covers = outlook.lines.their_cover[:, outlook.chart.nearest(spot)]
    seen = (each for each, cover in zip(outlook.foes, covers, strict=True) if cover != UNSEEN)
    return [each for each in seen if apart(spot, each.at) < apart(spot, target.at)]


def _facing(outlook: Outlook, position: Position) -> float | None:
    """Toward its target, turned to leave out nearer enemies."""
    spot = position.spot
    foe = position.target or min(outlook.foes, key=lambda each: apart(each.at, spot), default=None)
    if foe is None:
        return None
    straight = bearing_to(spot, foe.at)
    nearer = [bearing_to(spot, each.at) for each in _nearer(outlook, spot, foe)]
    half_arc = outlook.state.rules.shooting.arc / 2

    def in_the_way(facing: float) -> int:
        return sum(abs((each - facing + 180) % 360 - 180) <= half_arc for each in nearer)

    aside = EDGE_OF_ARC * half_arc
    return min((straight, straight - aside, straight + aside), key=in_the_way) % 360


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
