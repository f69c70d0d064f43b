"""The options that a player's own bot has in a fleet action."""

from collections.abc import Iterator

from sim.engine.game import Command
from sim.engine.options import Offer, Option, Seat
from sim.games.fleet.bot.view import view
from sim.games.fleet.rules.boarding import Board, CastOff, Dock, Grapple, landing_check
from sim.games.fleet.rules.gunnery import Fire, firers, span, targets, to_hit
from sim.games.fleet.rules.orders import Allow, Launching, Plot, PowerDown, PowerUp
from sim.games.fleet.rules.piloting import Move, Ram, ram_check, within_move
from sim.games.fleet.rules.refit import Heal, Hire, Mend, Patch, ToYard, jobs, repair_check
from sim.games.fleet.rules.rounds import Done, pilots
from sim.games.fleet.rules.ships import SURFACE, Ship, level
from sim.games.fleet.rules.state import REFIT, Fleet


def offers(state: Fleet) -> Iterator[Offer]:
    for command in (*_commands(state), Done()):
        if not command.refusal(state):
            yield command, describe(state, command)


def _commands(state: Fleet) -> Iterator[Command[Fleet]]:
    """Some may be refused."""
    if state.now == REFIT:
        for ship in state.fleet(state.side):
            yield from jobs(ship)
    elif state.now == "piloting":
        for ship in pilots(state):
            yield from _piloting(state, ship)
        for ship in state.fleet(state.side):
            yield from _free_orders(state, ship)
    else:
        for firer in firers(state):
            yield from (Fire(firer.name, each.name) for each in targets(state, firer))


def _piloting(state: Fleet, ship: Ship) -> Iterator[Command[Fleet]]:
    for su in range(SURFACE, state.scenario.depth + 1):
        if within_move(ship, su):
            yield Move(ship.name, su)
    for other in state.ships.values():
        if not other.exposed or not within_move(ship, other.su):
            continue
        if other.side != ship.side:
            yield Ram(ship.name, other.name)
            yield Board(ship.name, other.name)
        if other.dead:
            yield Grapple(ship.name, other.name)
            yield Dock(ship.name, other.name)


def _free_orders(state: Fleet, ship: Ship) -> Iterator[Command[Fleet]]:
    """These cost no action, so their opposites are left out: a bot could go back and forth for ever."""
    held = state.held(ship)
    yield from (CastOff(ship.name, each.name) for each in held)
    if ship.boarding:
        yield CastOff(ship.name, ship.boarding)
    if ship.off:
        yield PowerUp(ship.name)
    if ship.dead and state.ships.get(ship.held_by) and not ship.allowed:
        yield Allow(ship.name)
    worth_saving = not state.last_battle and ship.hull < ship.design.hull
    has_the_prize = any(each.name == state.objective.ship for each in held)
    if not ship.jumping and (worth_saving or has_the_prize):
        yield Plot(ship.name)


def describe(state: Fleet, command: Command[Fleet]) -> Option:
    match command:
        case Fire():
            return _fire(state, command)
        case Move(ship=name, to=to):
            does = "stays at" if to == state.ships[name].su else "moves to"
            away = [span(to, each.su) for each in state.fleet(1 - state.side) if each.powered]
            return Option("move", f"{name} {does} {level(to)}", name, at=to, distance=min(away, default=None))
        case Ram() | Board() | Grapple() | Dock() | CastOff():
            return _closing(state, command)
        case Mend(ship=name, system=system):
            ship = state.ships[name]
            chance = float(repair_check(state.rules, ship.company, ship.at_yard).chance)
            return Option("mend", f"{name} mends its {system}", name, using=(system,), chance=chance)
        case Allow(target=name, on=on):
            may = "may" if on else "may not"
            return Option("allow" if on else "forbid", f"{name} {may} power up", target=name)
        case Plot(ship=name, on=False):
            return Option("call off", f"{name} calls off its jump", name)
        case Launching(ship=name, on=on):
            does = "launches" if on else "keeps back"
            return Option("launch" if on else "keep wings", f"{name} {does} its wings", name)
        case Plot() | PowerUp() | PowerDown() | Patch() | Hire() | Heal() | ToYard():
            kind, does = ALONE[type(command)]
            return Option(kind, f"{command.ship} {does}", command.ship)
        case Done():
            return Option("done", f"End {state.now}")
    raise TypeError(f"No option stands for {command}")


def _fire(state: Fleet, order: Fire) -> Option:
    firer = state.model(order.firer)
    target = state.model(order.target)
    return Option(
        "fire",
        f"{firer.name} fires on {target.name}",
        firer.name,
        target.name,
        at=target.su,
        chance=float(to_hit(state.rules, firer, target).chance),
        distance=span(firer.su, target.su),
    )


def _closing(state: Fleet, order: Ram | Board | Grapple | Dock | CastOff) -> Option:
    ship = state.ships[order.ship]
    target = state.ships[order.target]
    chance = None
    if isinstance(order, Ram):
        chance = float(ram_check(state.rules, ship.company).chance)
    elif isinstance(order, Board):
        chance = 1.0 if target.dead else float(landing_check(state.rules, ship.company).chance)
    kind, does = AT_ANOTHER[type(order)]
    return Option(kind, f"{ship.name} {does} {target.name}", ship.name, target.name, target.su, chance=chance)


# Each command's kind, and what its ship does
ALONE: dict[type, tuple[str, str]] = {
    Plot: ("jump", "plots a jump"),
    PowerUp: ("power up", "powers up"),
    PowerDown: ("power down", "powers down"),
    Patch: ("patch", "patches its hull"),
    Hire: ("hire", "hires hands"),
    Heal: ("heal", "tends its captain"),
    ToYard: ("yard", "makes for the yard"),
}
AT_ANOTHER: dict[type, tuple[str, str]] = {
    Ram: ("ram", "rams"),
    Board: ("board", "boards"),
    Grapple: ("grapple", "grapples"),
    Dock: ("dock", "takes aboard"),
    CastOff: ("cast off", "casts off from"),
}

SEAT = Seat[Fleet](known=lambda state: state, view=view, offers=offers, describe=describe)
