"""The commands that are offered at each kind of decision."""

from collections.abc import Iterable, Iterator

import numpy as np

from sim.engine.options import Offer
from sim.errors import refusal
from sim.frozen import replace
from sim.games.skirmish.bot.chart import chart_of
from sim.games.skirmish.bot.options.facts import describe
from sim.games.skirmish.bot.options.moves import Goal, moves, zones
from sim.games.skirmish.rules.calling.calls import CallCraft, CallStrike, Sweep, Teleport, requests
from sim.games.skirmish.rules.landing.hatches import no_way_out
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.passengers import Board, Passengers, TakeOff, Unload
from sim.games.skirmish.rules.landing.stunts import stunts_of
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import Charge, can_move
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.postgame.advances import ChooseTable, Learn
from sim.games.skirmish.rules.postgame.injuries import Treat
from sim.games.skirmish.rules.postgame.sequence import OpenPostGame
from sim.games.skirmish.rules.shooting.aiming import legal_shots
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.state import Command, Skirmish
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim, Strike
from sim.games.skirmish.rules.turn.deployment import (
    PlaceAll,
    check_place,
    deployment_zone,
    lifted,
    may_deploy_late,
    placed,
    unplaced,
)
from sim.games.skirmish.rules.turn.seeing import lookouts
from sim.games.skirmish.rules.turn.turn import Done
from sim.table.terrain import Point, Spot, apart, gap

MOVERS = 8  # with more fighters yet to move, the rest wait their turn
MARKS = 3  # enemies at whom a strike is offered
CROWD = 4  # inches within which enemies make one mark


def offers(state: Skirmish) -> Iterator[Offer]:
    step = state.decision
    if isinstance(step, ChooseTable):
        yield from _legal(state, map(Learn, step.tables(state)))
    elif state.post_game:
        yield from _legal(state, [OpenPostGame(), Treat(again=True), Treat(again=False)])
    elif isinstance(step, ChooseLZ):
        yield from _landings(state, state.craft[step.ship])
    elif isinstance(step, Strike):
        yield from _legal(state, map(Aim, _marks(state)))
    elif isinstance(step, ChooseAim):
        for goal in _drop_goals(state):
            yield from _legal(state, [Aim(goal[1][:2])], goal)
    elif isinstance(step, Passengers):
        yield from _legal(state, _hatches(state))
    elif state.phase == "deployment":
        yield from _line_ups(state)
    else:
        if may_deploy_late(state):
            yield from _line_ups(state)
        yield from _movement(state) if state.phase == "movement" else _shooting(state)
        yield from _calls(state)
    yield from _legal(state, [Done()])


def _legal(state: Skirmish, commands: Iterable[Command], goal: Goal | None = None) -> Iterator[Offer]:
    """Those that the rules allow, each with its facts, and with how near it is to any goal."""
    for command in commands:
        if command.refusal(state):
            continue
        option = describe(state, command)
        if goal and isinstance(option.at, tuple):
            name, spot = goal
            away = apart((option.at[0], option.at[1]), spot)
            option = option._replace(words=f"{option.words}, for {name}", target=name, distance=away)
        yield command, option


def _drop_goals(state: Skirmish) -> list[Goal]:
    """The zones, a fighter in the midst of each gang, and the middle of the table."""
    goals = zones(state)
    for side in state.side, 1 - state.side:
        if gang := state.deployed(side):
            midmost = min(gang, key=lambda one: sum(apart(one.at, each.at) for each in gang))
            goals.append((midmost.name, midmost.at))
    return [*goals, ("the middle", (state.table.width / 2, state.table.depth / 2, 0))]


def _landings(state: Skirmish, ship: Craft) -> Iterator[Offer]:
    """The clear spot nearest to each goal, with no stunt and with each alone. Or the goal, under a roof."""
    stunts = stunts_of(state.rules).values()
    in_the_open = [(), *((each.name,) for each in stunts if not each.under_cover)]
    for goal in _drop_goals(state):
        _, spot = goal
        lz = room_for(state, ship).nearest(spot[:2])
        if lz and not no_way_out(state, ship, lz):
            yield from _legal(state, (Land(lz, each) for each in in_the_open), goal)
        if spot[2] < state.table.highest(spot).height:
            yield from _legal(state, (Land(spot, (each.name,)) for each in stunts if each.under_cover), goal)


def _marks(state: Skirmish) -> list[Point]:
    """Where the enemy is thickest, and its landed ships."""
    left = list(lookouts(state, state.side))
    marks: list[Point] = []
    while left and len(marks) < MARKS:
        thickest = max(left, key=lambda one: sum(apart(one.at, each.at) <= CROWD for each in left))
        marks.append(thickest.at[:2])
        left = [each for each in left if apart(thickest.at, each.at) > CROWD]
    ships = (each for each in state.fleet(1 - state.side) if each.kind == "ship" and each.stage == "landed")
    return [*marks, *(each.at[:2] for each in ships)]


def _calls(state: Skirmish) -> Iterator[Offer]:
    """The odds of an aimed call are slow to find, so it is offered only until a fighter acts in the phase."""
    own = state.deployed(state.side)
    if state.phase == "shooting":
        begun = any(each.shot for each in own)
    else:
        begun = any(each.action not in ("", "sat out", "fled") for each in own)
    hiding = any(each.place == "hiding" for each in state.gang(1 - state.side))
    for call in requests(state):
        assert isinstance(call, CallCraft | CallStrike | Teleport | Sweep)
        if call.aim is None:
            yield from _legal(state, [call])
        elif begun or call.refusal(state) or (isinstance(call, Sweep) and not hiding):
            continue
        elif isinstance(call, CallStrike):
            yield from _legal(state, (replace(call, aim=mark) for mark in _marks(state)))
        else:
            for goal in _drop_goals(state):
                yield from _legal(state, [_aimed(call, goal[1][:2])], goal)


def _aimed(call: CallCraft | Teleport | Sweep, aim: Point) -> Command:
    return replace(call, aim=aim)


def _hatches(state: Skirmish) -> Iterator[Command]:
    """Only those who began on the table are offered a seat, since lifting the others out is no rescue."""
    for craft in state.fleet(state.side):
        if craft.stage != "landed":
            continue
        yield Unload(craft.name)
        if craft.kind == "ship":
            yield from (
                Board(each.name, craft.name) for each in state.deployed(state.side) if not each.reinforcement
            )
            yield TakeOff(craft.name)


def _movement(state: Skirmish) -> Iterator[Offer]:
    yield from _legal(state, _hatches(state))
    own = state.deployed(state.side)
    for fighter in [each for each in own if can_move(state, each)][:MOVERS]:
        yield from moves(state, fighter)
        charges = _legal(state, _charges(state, fighter))
        yield from ((command, option) for command, option in charges if option.chance)
        yield from _legal(state, [Overwatch(fighter.name)])
    # The shooting phase passes by itself when no one has a shot, so this may be the last chance.
    yield from _legal(state, (Hide(each.name) for each in own))


def _charges(state: Skirmish, fighter: Fighter) -> Iterator[Charge]:
    _, run = allowance(state, fighter)
    for enemy in state.enemies(state.side):
        if gap(state.body(fighter), state.body(enemy)) <= run:
            yield Charge(fighter.name, enemy.name)


def _shooting(state: Skirmish) -> Iterator[Offer]:
    own = state.deployed(state.side)
    for fighter in own:
        shots = _legal(state, map(Shoot.of, legal_shots(state, fighter)))
        yield from ((command, option) for command, option in shots if option.chance)
    yield from _legal(state, (Hide(each.name) for each in own))


def _line_ups(state: Skirmish) -> Iterator[Offer]:
    """As near to each goal as the deployment zone allows, for a gang that has not been lined up yet."""
    chart = chart_of(state.scenario)
    gang = state.gang(state.side)
    if not chart.places or any(each not in state.scenario.fighters for each in gang if each.place == "table"):
        return
    to_place = gang if unplaced(state.scenario, state.side) else state.deployed(state.side)
    inside = chart.inside(deployment_zone(state, state.side)).nonzero()[0]
    for goal in _drop_goals(state):
        nearest_first = inside[np.argsort(chart.apart(goal[1])[inside], kind="stable")]
        spots = [chart.places[index] for index in nearest_first]
        yield from _legal(state, [_line_up(state, to_place, spots)], goal)


def _line_up(state: Skirmish, fighters: list[Fighter], spots: list[Spot]) -> PlaceAll:
    """Each fighter takes the first spot that is left."""
    state = lifted(state, [each.name for each in fighters])
    left = iter(spots)
    found: dict[str, Spot] = {}
    for fighter in fighters:
        if spot := next((each for each in left if not refusal(check_place, state, fighter, each)), None):
            found[fighter.name] = spot
            state = placed(state, fighter.name, spot)
    return PlaceAll(tuple(found), tuple(found.values()))
