"""Which call to make, and where to aim what has arrived."""

from collections.abc import Iterator
from math import inf

from sim.engine.players import Choice
from sim.games.skirmish.bot.destinations import last_known
from sim.games.skirmish.bot.drops import drop_point
from sim.games.skirmish.bot.objective import able_fighters, must_leave, needs_ammo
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
from sim.games.skirmish.rules.turn.hopeless import scorings_left
from sim.words import count

WORTH_A_SHELL = 0.06  # a support weapon soon runs dry, so it waits for a fair target
CHOOSY_TURNS = 3  # with fewer turns left than this it takes poorer ones
EMPTY_GUN = 0.3  # the worth of a supply pod, for each fighter who needs it
SAFE_LEAD = 0.6  # as a share of the points still to be scored
SLOWER_CRAFT = 2  # a craft must carry more than this many teleports' worth to be preferred


def aim(state: Skirmish, outlook: Outlook, arrival: ChooseAim) -> Choice:
    """Where to bring down a pod or a strike that has arrived."""
    if not isinstance(arrival, Strike):
        point, odds = drop_point(state, outlook, state.craft[arrival.name])
        return Choice(Aim(point), f"Drops where it is needed: {odds}")
    if target := best_target(state, outlook, state.battery(state.side, arrival.name).weapon):
        return Choice(Aim(target.aim, target.heading), target.reason)
    return Choice(Aim(out_of_the_way(state)), f"No safe target, so the {arrival.name} is sent wide")


def calls(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    """Fighters come first, then the best strike; the rest is for a call that would go spare."""
    side = state.sides[state.side]
    if side.hq is None or side.called:
        return
    docked = [each for each in state.fleet(state.side) if each.stage == "docked"]
    if must_leave(state) and not _on_its_way(state, "ship"):
        for ship in docked:
            if ship.kind == "ship":
                yield Choice(CallCraft(ship.name), f"Calls {ship.name} to fly everyone out")
    yield from _reserves(state, outlook, docked)
    if caller(state, state.side) is None:
        return
    ready = [each.weapon for each in side.hq.batteries if not each.empty and not each.in_flight]
    aimed_now = [each for each in ready if aimed_at_call(state, bool(each.speed))]
    strikes = []
    for weapon in aimed_now:
        if target := best_target(state, outlook, weapon):
            strikes.append((target, weapon.name))
    strike_worth = max((target.worth for target, _ in strikes), default=-inf)
    yield from _supplies(state, outlook, docked, strike_worth)
    if strike_worth > WORTH_A_SHELL * min(1, outlook.turns_left / CHOOSY_TURNS):
        best, name = max(strikes)
        yield Choice(CallStrike(name, best.aim, best.heading), best.reason)
    for weapon in ready:
        if outlook.turns_left and weapon not in aimed_now:
            yield Choice(CallStrike(weapon.name), f"Launches the {weapon.name}, to be aimed when it arrives")
    if outlook.hiding and state.phase == "movement":
        hidden = count(len(outlook.hiding), "hidden enemy", "hidden enemies")
        yield Choice(Sweep(last_known(state, outlook)[:2]), f"Sweeps for {hidden}")


def _on_its_way(state: Skirmish, kind: str) -> bool:
    """Whether the side has already called a craft of that kind, or has one on the table."""
    return any(
        each.kind == kind and each.stage in ("inbound", "aloft", "overshot", "landed")
        for each in state.fleet(state.side)
    )


def _supplies(
    state: Skirmish, outlook: Outlook, docked: list[Craft], strike_worth: float
) -> Iterator[Choice]:
    """A supply pod, if there is time to use it and the best strike is worth no more."""
    dry = sum(needs_ammo(each) for each in able_fighters(state))
    if not dry or outlook.turns_left <= 1 or _on_its_way(state, "supply") or strike_worth > EMPTY_GUN * dry:
        return
    for pod in docked:
        if pod.kind == "supply":
            yield Choice(_call(state, outlook, pod), f"Calls for ammo, with {count(dry, 'gun')} empty")


def _reserves(state: Skirmish, outlook: Outlook, docked: list[Craft]) -> Iterator[Choice]:
    """The teleport or craft that gets the most fighters down soonest."""
    names = tuple(each.name for each in waiting(state, state.side))

    def load(craft: Craft) -> int:
        return len(state.aboard(craft.name)) + len(names[: free_seats(state, craft)])

    transports = [each for each in docked if each.kind != "supply" and _worth_sending(state, outlook, each)]
    craft = max(transports, key=lambda each: (load(each), each.kind == "pod"), default=None)
    carried = load(craft) if craft else 0
    beam = state.rules.teleport.fighters if state.hq(state.side).teleporter else 0
    if names and beam and carried <= SLOWER_CRAFT * beam:
        point, odds = drop_point(state, outlook, None)
        party = names[:beam]
        yield Choice(Teleport(party, point), f"Teleports {count(len(party), 'fighter')} in: {odds}")
    elif craft and carried:
        call = _call(state, outlook, craft, names[: free_seats(state, craft)])
        yield Choice(call, f"Calls down {count(carried, 'more fighter')} by drop {craft.kind}")


def _worth_sending(state: Skirmish, outlook: Outlook, craft: Craft) -> bool:
    """Nothing is sent in the last turn, and a ship that must survive is not risked on a good lead."""
    if not craft.must_survive:
        return outlook.turns_left > 0
    lead = state.sides[state.side].points - state.sides[1 - state.side].points
    at_stake = scorings_left(state) * len(state.scenario.objective.zones)
    return outlook.turns_left > 0 and lead <= at_stake * SAFE_LEAD


def _call(state: Skirmish, outlook: Outlook, craft: Craft, names: tuple[str, ...] = ()) -> CallCraft:
    """The call for a craft, with an aim if the rules want one now."""
    if craft.kind != "ship" and aimed_at_call(state, True):
        point, _ = drop_point(state, outlook, craft)
        return CallCraft(craft.name, names, point)
    return CallCraft(craft.name, names)
