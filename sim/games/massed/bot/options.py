"""The options that a player's own bot has in a massed battle."""

from collections.abc import Iterator

from sim.engine.game import Command
from sim.engine.options import Offer, Option, Seat
from sim.games.massed.bot.barrage import aims
from sim.games.massed.bot.view import known, view
from sim.games.massed.odds import barrage_odds, chance_to_fail, forecast, losses_on_target
from sim.games.massed.rules.fighting.aiming import Arcs, Share, dice_of
from sim.games.massed.rules.fighting.barrage import Barrage
from sim.games.massed.rules.fighting.firing import Fire, by_target
from sim.games.massed.rules.fighting.psychic import Terrify, victims
from sim.games.massed.rules.movement.movement import Charge, Move, reach_of
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.turn import Hold, OneOrder, Orders, ready
from sim.games.massed.rules.units import ORDERS, Unit
from sim.table.terrain import Point, apart, bearing_to, toward
from sim.words import listed

SWERVES = (0, 30, -30)  # the bearings that a unit tries, from straight at its goal


def offers(state: Massed) -> Iterator[Offer]:
    """They are for the next unit alone, since planning every unit's marches at each go would be slow."""
    if state.phase == "barrage":
        yield from ((each, describe(state, each)) for each in (*map(Barrage, aims(state)), Hold()))
        return
    unit = next(ready(state, state.side))
    commands: list[Command[Massed]]
    if state.phase == "orders":
        commands = [OneOrder(unit.name, order) for order in ORDERS]
    elif state.phase == "movement":
        yield from _moves(state, unit)
        commands = [*_charges(state, unit), Hold(unit.name)]
    elif state.phase == "psychic":
        commands = [*(Terrify(unit.name, each.name) for each in victims(state, unit)), Hold(unit.name)]
    else:
        commands = [*_attacks(state, unit), Hold(unit.name)]
    for command in commands:
        if not command.refusal(state):
            yield command, describe(state, command)


def _nearest_enemy(state: Massed, unit: Unit) -> Unit:
    return min(state.deployed(1 - unit.side), key=lambda each: apart(unit.centre, each.centre))


def _moves(state: Massed, unit: Unit) -> Iterator[Offer]:
    """Towards each objective and the nearest enemy, and away from that enemy."""
    enemy = _nearest_enemy(state, unit)
    reach = reach_of(state.rules, unit)
    goals = [*((each.name, each.at) for each in state.scenario.objectives), (enemy.name, enemy.centre)]
    for name, goal in goals:
        length = min(reach, apart(unit.centre, goal))
        if move := _march(state, unit, bearing_to(unit.centre, goal), length):
            words = f"{unit.name} makes for {name}"
            yield move, Option("move", words, unit.name, name, move.to, distance=apart(move.to, goal))
    if move := _march(state, unit, bearing_to(enemy.centre, unit.centre), reach):
        words = f"{unit.name} draws back from {enemy.name}"
        yield move, Option("move", words, unit.name, at=move.to)


def _march(state: Massed, unit: Unit, bearing: float, length: float) -> Move | None:
    moves = (Move(unit.name, toward(unit.centre, bearing + swerve, length)) for swerve in SWERVES)
    return next((each for each in moves if not each.refusal(state)), None)


def _charges(state: Massed, unit: Unit) -> Iterator[Charge]:
    if unit.order != "charge":
        return
    # A stand's base is never as wide as its move, so no enemy beyond this can be reached.
    reach = reach_of(state.rules, unit) + unit.move
    for enemy in state.deployed(1 - unit.side):
        if unit.within(reach, enemy.bounds):
            yield Charge(unit.name, enemy.name)


def _attacks(state: Massed, unit: Unit) -> Iterator[Fire]:
    """For each target, every die that can reach it. The other dice go to the nearest that they can reach."""
    arcs = Arcs(state, unit)
    nearest_first = sorted(arcs.targets, key=lambda each: apart(unit.centre, each.centre))
    for target in nearest_first:
        shares: list[Share] = []
        for name in dict.fromkeys(each.name for each in (target, *nearest_first)):
            for weapon in arcs.pool:
                if dice := arcs.spare(shares, name, weapon):
                    shares.append(Share(name, weapon.name, dice))
        if shares:
            yield Fire(unit.name, tuple(shares))


def describe(state: Massed, command: Command[Massed]) -> Option:
    match command:
        case Orders(orders=orders):
            return Option("orders", ", ".join(f"{name}: {order}" for name, order in orders))
        case OneOrder(unit=name, order=order):
            unit = state.units[name]
            away = apart(unit.centre, _nearest_enemy(state, unit).centre)
            return Option("order", f"{name}: {order}", name, using=(order,), distance=away)
        case Move(unit=name, to=to):
            return Option("move", f"{name} moves to {_told(to)}", name, at=to)
        case Charge(unit=name, target=target):
            return Option("charge", f"{name} charges {target}", name, target, state.units[target].centre)
        case Terrify(unit=name, target=target):
            victim = state.units[target]
            chance = float(chance_to_fail(state.rules, victim))
            return Option("terrify", f"{name} works on {target}", name, target, victim.centre, chance=chance)
        case Fire():
            return _fire(state, command)
        case Barrage(aim=aim):
            return _barrage(state, aim)
        case Hold() if state.phase == "barrage":
            return Option("hold", "No barrage is called")
        case Hold(unit=name):
            return Option("hold", f"{name or 'Every unit'} holds", name or None)
    raise TypeError(f"No option stands for {command}")


def _told(point: Point) -> str:
    return f"{point[0]:.0f}, {point[1]:.0f}"


def _barrage(state: Massed, aim: Point) -> Option:
    odds = barrage_odds(state, aim)
    target = max(state.deployed(1 - state.side), key=lambda each: odds.hit[each.name])
    return Option(
        "barrage",
        f"A barrage on {target.name}, at {_told(aim)}",
        target=target.name,
        at=aim,
        chance=odds.any_enemy,
        harm=losses_on_target(state, aim)[0],
        risk=odds.any_friend,
    )


def _fire(state: Massed, order: Fire) -> Option:
    unit = state.units[order.unit]
    aimed = by_target(unit, order.shares)
    target = state.units[order.shares[0].target]
    forecasts = [forecast(state, unit, state.units[name], dice) for name, dice in aimed.items()]
    suppresses = forecasts[0].pressure.gained
    told = listed(f"{dice_of(sum(dice.values()))} at {name}" for name, dice in aimed.items())
    return Option(
        "suppress" if suppresses else "fire",
        f"{unit.name} fires {told}",
        unit.name,
        target.name,
        at=target.centre,
        using=tuple(dict.fromkeys(each.weapon for each in order.shares)),
        chance=1 - float(forecasts[0].losses[0]),
        harm=sum(each.mean_losses for each in forecasts),
        distance=apart(unit.centre, target.centre),
    )


SEAT = Seat[Massed](known=known, view=view, offers=offers, describe=describe)
