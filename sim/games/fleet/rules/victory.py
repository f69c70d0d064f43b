"""Who has won, and how each side stands."""

from sim.engine.battle import Fate, Tally
from sim.engine.events import Tone
from sim.engine.game import Result
from sim.games.fleet.rules.ships import FRAME, Ship, Site, level
from sim.games.fleet.rules.state import Fleet
from sim.words import listed

TIME_UP = "Time ran out"


def weight(state: Fleet, side: int) -> int:
    return sum(each.design.size for each in state.ships.values() if each.side == side and each.powered)


def saved(state: Fleet, side: int) -> int:
    return sum(city.saved for city in state.cities(side))


def verdict(state: Fleet, time_up: bool = False) -> Result | None:
    """Of the battle that is being fought."""
    goal, weights = state.objective, [weight(state, side) for side in (0, 1)]
    if (
        decided := _evacuation(state)
        if goal.kind == "evacuate"
        else _prize(state)
        if goal.kind == "prize"
        else None
    ):
        return decided
    if not any(weights):
        return Result(None, "Neither side has a powered ship left")
    for side in 0, 1:
        if not weights[side] and (goal.kind != "prize" or side == goal.side):
            return Result(1 - side, f"{state.sides[side].name} have no powered ship left")
    if not time_up:
        return None
    if goal.kind != "battle":
        short = (
            f"only {saved(state, goal.side):,} people safe"
            if goal.people
            else f"{goal.ship} not brought home"
        )
        return Result(1 - goal.side, f"{TIME_UP}, with {short}")
    winner = None if weights[0] == weights[1] else int(weights[1] > weights[0])
    return Result(winner, f"{TIME_UP}, with a total class under power of {max(weights)} to {min(weights)}")


def _evacuation(state: Fleet) -> Result | None:
    goal = state.objective
    safe, left = saved(state, goal.side), sum(city.strength for city in state.cities(goal.side))
    if safe >= goal.people:
        return Result(goal.side, f"{safe:,} people have reached safety")
    if safe + left < goal.people:
        return Result(1 - goal.side, f"Too few are left alive for {goal.people:,} to reach safety")
    return None


def _prize(state: Fleet) -> Result | None:
    goal = state.objective
    prize = state.ships[goal.ship]
    ours = (state.ships[prize.held_by] if prize.docked else prize).side == goal.side
    if prize.stage == "destroyed":
        return Result(1 - goal.side, f"{prize.name} has been destroyed")
    if prize.stage == "jumped":
        return Result(
            goal.side if ours else 1 - goal.side, f"{prize.name} has {'been carried' if ours else 'got'} away"
        )
    return (
        Result(goal.side, f"{prize.name} has been brought home") if ours and prize.su == goal.home else None
    )


def aim_of(state: Fleet) -> str:
    goal, by = state.objective, f"by round {state.last_round}"
    who = state.sides[goal.side].name if state.sides else ""
    if goal.kind == "evacuate":
        return f"{who} must get {goal.people:,} people to safety {by}."
    if goal.kind == "prize":
        return f"{who} must take {goal.ship} and bring it to {level(goal.home)} {by}."
    stakes = "" if state.last_battle else " The winner takes the hulks; the second battle decides."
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


def fate(model: Ship | Site) -> tuple[str, Tone]:
    if isinstance(model, Site):
        if model.kind == "city":
            return f"{model.saved:,} safe, {model.dead:,} dead", "warning" if model.dead else "good"
        if model.strength < model.full:
            return (
                (f"Strength {model.strength} of {model.full}", "warning")
                if model.strength
                else ("Destroyed", "harm")
            )
        return "Unhurt", "plain"
    if model.stage != "present":
        away = "Jumped away" if model.stage == "jumped" else "Yet to join"
        return ("Destroyed", "harm") if model.stage == "destroyed" else (away, "away")
    if model.dead:
        return (
            ("A prize", "good")
            if model.prize
            else ("Powered down" if model.off else "Dead in the water", "harm")
        )
    told = [f"Hull {model.hull} of {model.design.hull}", *ills(model)]
    return (", ".join(told), "warning") if told[1:] or model.hull < model.design.hull else ("Unhurt", "plain")


def lost(state: Fleet, side: int) -> int:
    return sum(each.prize or each.stage == "destroyed" or each.dead for each in state.raised(side))


def tally(state: Fleet, side: int) -> Tally:
    ships = [each for each in state.ships.values() if each.side == side]
    roster = [
        *(Fate(each.name, each.design.name, each.captain, *fate(each)) for each in ships),
        *(Fate(each.name, each.kind, "", *fate(each)) for each in state.sites.values() if each.side == side),
    ]
    score = f"{saved(state, side):,} safe" if state.cities(side) else f"total class {weight(state, side)}"
    return Tally(score, ("Ships lost or adrift", f"{lost(state, side)} of {len(state.raised(side))}"), roster)
