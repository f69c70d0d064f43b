"""Which call to make, and where to aim what has arrived."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.games.skirmish.bot.drops import drop_point
from sim.games.skirmish.bot.errands import last_known, must_leave, needs_ammo
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.strikes import best_target, out_of_the_way
from sim.games.skirmish.rules.calling.calls import (
    CallCraft,
    CallStrike,
    Sweep,
    Teleport,
    aimed_at_call,
    caller,
    free_seats,
    waiting,
)
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim, Strike
from sim.words import count

WORTH_A_SHELL = 0.1  # a support weapon soon runs dry, so it waits for a fair target


def aim(state: Skirmish, outlook: Outlook, arrival: ChooseAim) -> Choice:
    if not isinstance(arrival, Strike):
        point, odds = drop_point(state, outlook, state.craft[arrival.name])
        return Choice(Aim(point), f"Drops where it is needed: {odds}")
    if target := best_target(state, outlook, state.battery(state.side, arrival.name).weapon):
        return Choice(Aim(target.aim), target.reason)
    return Choice(Aim(out_of_the_way(state)), f"No safe target, so the {arrival.name} is sent wide")


def calls(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    """Fighters come first, then the best strike; the rest is for a call that would go spare."""
    side = state.sides[state.side]
    if side.hq is None or side.called:
        return
    docked = [each for each in state.fleet(state.side) if each.stage == "docked"]
    for ship in docked if must_leave(state) else ():
        if ship.kind == "ship" and not _on_its_way(state, "ship"):
            yield Choice(CallCraft(ship.name), f"Calls {ship.name} to fly everyone out")
    yield from _reserves(state, outlook, docked)
    if caller(state, state.side) is None:
        return
    ready = [each.weapon for each in side.hq.batteries if not each.empty and not each.in_flight]
    aimed = [each for each in ready if aimed_at_call(state, bool(each.speed))]
    targets = [(target, each.name) for each in aimed if (target := best_target(state, outlook, each))]
    dry = sum(each.able and needs_ammo(each) for each in state.deployed(state.side))
    best = max(targets, default=None)
    if (
        dry
        and outlook.turns_left > 1
        and not _on_its_way(state, "supply")
        and not (best and best[0].worth > 0.3 * dry)
    ):
        for pod in docked:
            if pod.kind == "supply":
                yield _send(state, outlook, pod, (), f"Calls for ammo, with {count(dry, 'gun')} empty")
    if best and best[0].worth > WORTH_A_SHELL * min(1, outlook.turns_left / 3):
        yield Choice(CallStrike(best[1], best[0].aim), best[0].reason)
    for weapon in ready if outlook.turns_left else ():
        if weapon not in aimed:
            yield Choice(CallStrike(weapon.name), f"Launches the {weapon.name}, to be aimed when it arrives")
    if outlook.hiding and state.phase == "movement":
        yield Choice(
            Sweep(last_known(state, outlook)[:2]),
            f"Sweeps for {count(len(outlook.hiding), 'hidden enemy', 'hidden enemies')}",
        )


def _on_its_way(state: Skirmish, kind: str) -> bool:
    return any(
        each.kind == kind and each.stage in ("inbound", "aloft", "overshot", "landed")
        for each in state.fleet(state.side)
    )


def _reserves(state: Skirmish, outlook: Outlook, docked: list[Craft]) -> Iterator[Choice]:
    """By whatever gets the most fighters down soonest."""
    names = tuple(each.name for each in waiting(state, state.side))
    beam = state.rules.teleport.fighters if state.hq(state.side).teleporter else 0
    loads = [
        (len(state.aboard(each.name)) + len(names[: free_seats(state, each)]), each)
        for each in docked
        if each.kind != "supply" and outlook.turns_left
    ]
    load, craft = max(loads, key=lambda each: (each[0], each[1].kind == "pod"), default=(0, None))
    if names and beam and load <= 2 * beam:
        point, odds = drop_point(state, outlook, None)
        yield Choice(
            Teleport(names[:beam], point), f"Teleports {count(len(names[:beam]), 'fighter')} in: {odds}"
        )
    elif craft and load:
        yield _send(
            state,
            outlook,
            craft,
            names[: free_seats(state, craft)],
            f"Calls down {count(load, 'more fighter')} by drop {craft.kind}",
        )


def _send(state: Skirmish, outlook: Outlook, craft: Craft, names: tuple[str, ...], reason: str) -> Choice:
    early = craft.kind != "ship" and aimed_at_call(state, True)
    return Choice(
        CallCraft(craft.name, names, drop_point(state, outlook, craft)[0] if early else None), reason
    )
