"""The bot's gunnery: which target, and when to hold fire."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.engine.players import Choice
from sim.games.fleet.bot.stakes import MISSION, Piece, Stakes
from sim.games.fleet.bot.worth import mean_damage
from sim.games.fleet.rules.gunnery import Fire, can_target, combatant, loaded, targets, to_hit
from sim.games.fleet.rules.piloting import engages
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.rules.state import Fleet

SITES = {"person": MISSION / 4, "battery": 2, "troops": 0.5}  # what it is worth to destroy one


class Shot(NamedTuple):
    worth: float
    target: Ship | Site
    engaging: bool = False  # whether it is meant to stop a bombardment


def shots(stakes: Stakes) -> Iterator[Choice]:
    """The best shot of each firer that is not saving its guns for a bombardment."""
    state = stakes.state
    ready = loaded(state)
    if state.cities(state.side):  # light guns engage as well as heavy ones, which are then free to kill
        ready = iter(sorted(ready, key=lambda each: each.design.dice if isinstance(each, Ship) else 0))
    for firer in ready:
        shot = _best(stakes, firer)
        if shot and not _holds_fire(stakes, firer, shot):
            yield Choice(Fire(firer.name, shot.target.name), _reason(stakes, shot))


def best_target(state: Fleet, firer: Ship | Site) -> Ship | Site:
    """The target to suggest, even if no shot is worth taking. The firer must have one."""
    shot = _best(Stakes(state), firer)
    if shot:
        return shot.target
    return min(targets(state, firer), key=lambda each: each.name == state.objective.ship)


def _best(stakes: Stakes, firer: Ship | Site) -> Shot | None:
    weighed = _from_ship(stakes, firer) if isinstance(firer, Ship) else _from_surface(stakes, firer)
    for shot in sorted(weighed, key=lambda each: each.worth, reverse=True):
        if shot.worth > 0 and can_target(stakes.state, firer, shot.target):
            return shot
    return None


def _from_surface(stakes: Stakes, site: Site) -> Iterator[Shot]:
    rules = stakes.rules
    for enemy in stakes.enemies:
        blow = mean_damage(rules, combatant(rules, site), enemy.rating.model)
        yield Shot(float(to_hit(rules, site, enemy.ship).chance) * enemy.loss_to(blow), enemy.ship)


def _from_ship(stakes: Stakes, ship: Ship) -> Iterator[Shot]:
    rules = stakes.rules
    piece = stakes.piece(ship)
    sites = stakes.state.sites
    for enemy in stakes.enemies:
        if chance := piece.rating.hit_chances(enemy.rating, ship.su)[enemy.ship.su]:
            stopped = _could_bombard(stakes, enemy) if sites else 0
            yield Shot(chance * enemy.loss_to(piece.rating.blow) + stopped, enemy.ship, stopped > 0)
    for site in stakes.state.ground(1 - ship.side):
        if site.kind == "city":
            yield Shot(stakes.slaughter(piece, ship.su, site), site)
        elif can_target(stakes.state, ship, site):
            share = min(1, mean_damage(rules, piece.rating.model, combatant(rules, site)) / site.strength)
            yield Shot(float(to_hit(rules, ship, site).chance) * share * SITES[site.kind], site)


def _could_bombard(stakes: Stakes, piece: Piece) -> float:
    """What its bombardment would be worth this round, if it were left alone."""
    ship = piece.ship
    if ship.engaged or ship.fired or ship.dead:
        return 0
    return stakes.bombardment(piece, ship.su)


def _holds_fire(stakes: Stakes, firer: Ship | Site, shot: Shot) -> bool:
    """Only for a bombardment that is worth more than the shot, and that the enemy is unlikely to stop."""
    state = stakes.state
    if not state.sites or state.now != "gunnery" or isinstance(firer, Site):
        return False
    if _could_bombard(stakes, stakes.piece(firer)) <= shot.worth:
        return False
    if state.first != firer.side:  # the enemy has had its shots
        return True
    guards = sum(_could_engage(state, enemy, firer) for enemy in stakes.enemies)
    waiting = sum(_could_bombard(stakes, stakes.piece(each)) > 0 for each in stakes.powered(firer.side))
    return guards < waiting / 2


def _could_engage(state: Fleet, enemy: Piece, ship: Ship) -> bool:
    guard = enemy.ship
    if not enemy.rating.blow or guard.rammed or guard.dead:
        return False
    return can_target(state, guard, ship) and engages(to_hit(state.rules, guard, ship))


def _reason(stakes: Stakes, shot: Shot) -> str:
    target = shot.target
    if isinstance(target, Site):
        return f"Is free to strike at {target.name}"
    if shot.engaging:
        return f"Engages {target.name}, so that it cannot bombard"
    if target.name == stakes.goal.ship and target.side == stakes.goal.side:
        return f"Would rather destroy {target.name} than lose it"
    if target.name == stakes.goal.ship:
        return f"Has no one left to land on {target.name}, and hopes to hit its engines"
    if target.boarding:
        return f"{target.name} has boarders on {target.boarding}"
    if target.name in stakes.tugs:
        return f"{target.name} could tow {stakes.goal.ship} away"
    return f"{target.name} is the likeliest threat to be stopped"
