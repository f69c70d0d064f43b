"""What each side must do, and how it stands."""

from sim.engine.battle import Fate, Tally
from sim.engine.events import Tone
from sim.games.fleet.rules.ships import FRAME, Ship, Site, level
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.victory import people_safe, weight
from sim.words import listed


def aim_of(state: Fleet) -> str:
    """What must be done to win, in a sentence or two."""
    goal = state.objective
    by = f"by round {state.last_round}"
    who = state.sides[goal.side].name if state.sides else ""
    if goal.kind == "evacuate":
        return f"{who} must get {goal.people:,} people to safety {by}."
    if goal.kind == "prize":
        return f"{who} must take {goal.ship} and bring it to {level(goal.home)} {by}."
    stakes = ""
    if not state.last_battle:
        later = "the ships will fight again" if state.scenario.followed else "the second battle decides"
        stakes = f" The winner takes the hulks; {later}."
    lead = f"have the greater total class under power after round {state.last_round}"
    return f"Leave the enemy no powered ship, or {lead}.{stakes}"


def ills(ship: Ship) -> list[str]:
    """What is wrong with it, besides its hull and its numbers."""
    systems = [each for each in ship.damaged if each != FRAME]
    found = {
        f"{listed(systems)} damaged": systems,
        "shaken": ship.shaken,
        f"drive {ship.drive}": ship.drive != "sound",
        f"{ship.captain} wounded": ship.wounded,
    }
    return [ill for ill, suffered in found.items() if suffered]


def ship_fate(ship: Ship) -> tuple[str, Tone]:
    if ship.stage == "destroyed":
        return "Destroyed", "harm"
    if ship.stage != "present":
        return "Jumped away" if ship.stage == "jumped" else "Yet to join", "away"
    if ship.dead and ship.prize:
        return "A prize", "warning"
    if ship.dead:
        return "Powered down" if ship.off else "Dead in the water", "harm"
    if ills(ship) or ship.hull < ship.design.hull:
        return ", ".join([f"Hull {ship.hull} of {ship.design.hull}", *ills(ship)]), "warning"
    return "Unhurt", "plain"


def site_fate(site: Site) -> tuple[str, Tone]:
    if site.kind == "city":
        return f"{site.saved:,} safe, {site.dead:,} dead", "warning" if site.dead else "good"
    if not site.strength:
        return "Destroyed", "harm"
    if site.strength < site.full:
        return f"Strength {site.strength} of {site.full}", "warning"
    return "Unhurt", "plain"


def lost_ships(state: Fleet, side: int) -> list[Ship]:
    """Those of a side's own ships that are destroyed, taken or adrift."""
    return [each for each in state.raised(side) if each.prize or each.stage == "destroyed" or each.dead]


def ships_lost(state: Fleet, side: int) -> int:
    return len(lost_ships(state, side))


def tally(state: Fleet, side: int) -> Tally:
    ships = [each for each in state.ships.values() if each.side == side]
    sites = [each for each in state.sites.values() if each.side == side]
    roster = [Fate(each.name, each.design.name, each.captain, *ship_fate(each)) for each in ships]
    roster += [Fate(each.name, each.kind, "", *site_fate(each)) for each in sites]
    score = f"total class {weight(state, side)}"
    if state.cities(side):
        score = f"{people_safe(state, side):,} safe"
    losses = f"{ships_lost(state, side)} of {len(state.raised(side))}"
    return Tally(score, ("Ships lost or adrift", losses), roster)
