"""The bot's gunnery: which target, and when to hold fire."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.games.fleet.bot.worth import SMALL, menace, punch, shot_value
from sim.games.fleet.rules.gunnery import Fire, cannot_target, firers, span, to_hit
from sim.games.fleet.rules.piloting import engages
from sim.games.fleet.rules.ships import SURFACE, Ship, Site
from sim.games.fleet.rules.state import Fleet

WEIGHED = 2  # of the likeliest targets that it could hit
ENGAGING = 100  # more than any ordinary threat
SITES = {"city": 100, "person": 50}


def shots(state: Fleet) -> Iterator[Choice]:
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
    """The target, and what the shot is worth. The firer must have one."""
    rules, best = state.rules, list[tuple[float, Ship | Site]]()
    ranked = sorted(_threats(state, firer), key=lambda each: each[0], reverse=True)
    in_reach = (each for each in ranked if not cannot_target(state, firer, each[2]))
    for _, threat, target in in_reach:
        engaging = threat >= ENGAGING and isinstance(target, Ship)
        best.append((threat if engaging else threat * shot_value(rules, firer, target), target))
        if sum(value > 0 for value, _ in best) == WEIGHED:
            break
    return max(best, key=lambda each: each[0])


def _threats(state: Fleet, firer: Ship | Site) -> list[tuple[float, float, Ship | Site]]:
    """Each enemy's rough rank as a target, and how much it matters."""
    goal, side, found = state.objective, firer.side, list[tuple[float, float, Ship | Site]]()
    defending = state.sites and isinstance(firer, Ship) and state.cities(side)
    tug = state.ships[goal.ship].held_by if goal.ship else ""
    for ship in state.ships.values():
        if ship.side == side or ship.stage != "present":
            continue
        threat = menace(ship) + (5 if ship.boarding else 0) + (10 if ship.name == tug else 0)
        if ship.name == goal.ship and goal.side == side:
            threat = 0
        elif defending and _may_bombard(state, ship) and engages(to_hit(state.rules, firer, ship)):
            found.append((ENGAGING + threat, ENGAGING + threat, ship))
            continue
        found.append((threat / (ship.hull + 15), threat, ship))
    for site in state.sites.values():
        if site.side != side:
            threat = SITES.get(site.kind) or punch(site)
            found.append((threat / 15, threat, site))
    return found


def _may_bombard(state: Fleet, model: Ship | Site) -> bool:
    if isinstance(model, Site) or model.engaged or model.size <= SMALL:
        return False
    return (
        model.powered
        and "weapons" not in model.damaged
        and span(model.su, SURFACE) <= state.rules.gunnery.range
    )
