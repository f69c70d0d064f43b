"""The bot's gunnery: which target, and when to hold fire."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.engine.players import Choice
from sim.games.fleet.bot.worth import SMALL, menace, priority, punch, shot_value
from sim.games.fleet.rules.gunnery import Fire, can_target, firers, span, to_hit
from sim.games.fleet.rules.piloting import engages
from sim.games.fleet.rules.ships import SURFACE, Ship, Site
from sim.games.fleet.rules.state import Fleet

WEIGHED = 2  # of the likeliest targets that it could hit

# How much a target matters, beside its `menace`
ENGAGING = 100  # more than any ordinary threat
BOARDER = 5
PRIZE_HOLDER = 10
SITES = {"city": 100, "person": 50}


class Mark(NamedTuple):
    """An enemy as a target."""

    model: Ship | Site
    threat: float
    rank: float  # a rough guess at the shot's worth


def shots(state: Fleet) -> Iterator[Choice]:
    """The best shot of each firer that is not saving its guns for a bombardment."""
    saving = state.now == "gunnery" and state.cities(1 - state.side)
    for firer in firers(state):
        if saving and firer.su > SURFACE and _may_bombard(state, firer):
            continue
        value, target = best_shot(state, firer)
        if value > 0:
            reason = f"{target.name} is the likeliest threat to be stopped"
            if isinstance(target, Site):
                reason = f"Is free to strike at {target.name}"
            elif value >= ENGAGING:
                reason = f"Engages {target.name}, so that it cannot bombard"
            yield Choice(Fire(firer.name, target.name), reason)


def best_shot(state: Fleet, firer: Ship | Site) -> tuple[float, Ship | Site]:
    """What the best shot is worth, and its target. The firer must have one."""
    weighed: list[tuple[float, Ship | Site]] = []
    for mark in sorted(_marks(state, firer), key=lambda each: each.rank, reverse=True):
        if not can_target(state, firer, mark.model):
            continue
        if mark.threat >= ENGAGING and isinstance(mark.model, Ship):
            weighed.append((mark.threat, mark.model))
        else:
            weighed.append((mark.threat * shot_value(state.rules, firer, mark.model), mark.model))
        if sum(value > 0 for value, _ in weighed) == WEIGHED:
            break
    return max(weighed, key=lambda each: each[0])


def _marks(state: Fleet, firer: Ship | Site) -> Iterator[Mark]:
    goal = state.objective
    defending = state.sites and isinstance(firer, Ship) and state.cities(firer.side)
    holder = state.ships[goal.ship].held_by if goal.ship else ""
    for ship in state.fleet(1 - firer.side):
        threat = menace(ship)
        if ship.boarding:
            threat += BOARDER
        if ship.name == holder:
            threat += PRIZE_HOLDER
        if ship.name == goal.ship and goal.side == firer.side:
            yield Mark(ship, threat=0, rank=0)
        elif defending and _may_bombard(state, ship) and engages(to_hit(state.rules, firer, ship)):
            yield Mark(ship, ENGAGING + threat, rank=ENGAGING + threat)
        else:
            yield Mark(ship, threat, rank=priority(threat, ship.hull))
    for site in state.sites.values():
        if site.side != firer.side:
            threat = SITES.get(site.kind) or punch(site)
            yield Mark(site, threat, rank=priority(threat, hull=0))


def _may_bombard(state: Fleet, model: Ship | Site) -> bool:
    """A guess at whether a ship will bombard this round, if it is left alone."""
    if isinstance(model, Site) or model.engaged or model.size <= SMALL:
        return False
    return (
        model.powered
        and "weapons" not in model.damaged
        and span(model.su, SURFACE) <= state.rules.gunnery.range
    )
