"""Who gets into and out of a landed craft, and when a ship lifts off."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.games.skirmish.bot.chart import FAR, chart_of
from sim.games.skirmish.bot.destinations import boarding
from sim.games.skirmish.bot.errands import back_in_time
from sim.games.skirmish.bot.flak import Exposure, Flak, added
from sim.games.skirmish.bot.objective import evacuees, landed_ships, must_leave
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.rules.calling.calls import waiting
from sim.games.skirmish.rules.landing.hatches import way_out, within_reach
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, TakeOff, Unload
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.state import Skirmish
from sim.words import count, percent

RECOVERY_TURNS = 3  # about how long a ship would wait for a fighter who is down or broken


def passengers(state: Skirmish) -> Iterator[Choice]:
    """Who gets into or out of the side's landed craft."""
    leaving = must_leave(state)
    for craft in state.fleet(state.side):
        if craft.stage != "landed":
            continue
        aboard = state.aboard(craft.name)
        if not leaving or craft.kind != "ship":
            if aboard:
                yield Choice(Unload(craft.name), f"Everyone out of {craft.name}, and into the fight")
            continue
        for each in aboard:
            if each.reinforcement:
                yield Choice(Disembark(each.name), "Gets out to cover the others")
        for each in evacuees(state):
            if within_reach(state, craft, each, each.at):
                yield Choice(Board(each.name, craft.name), f"Boards {craft.name} to be flown out")


def departures(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    """The ships that should lift off."""
    for ship in landed_ships(state, state.side):
        if ship.just_landed:
            continue
        reason = _why_fly_out(state, outlook, ship) if must_leave(state) else _why_go_home(state, ship)
        if reason:
            yield Choice(TakeOff(ship.name), reason)


def _why_go_home(state: Skirmish, ship: Craft) -> str | None:
    aboard = state.aboard(ship.name)
    if any(way_out(state, ship, each) for each in aboard):
        return None
    if aboard:
        return "No one can get out here, so it lifts off"
    if waiting(state, ship.side):
        return "Lifts off to fetch the next wave"
    return "Empty, so it lifts off out of harm's way"


def _why_fly_out(state: Skirmish, outlook: Outlook, ship: Craft) -> str | None:
    """It waits for a full load, even for the downed, unless a second trip is likelier to get them out."""
    aboard = state.aboard(ship.name)
    saved = sum(not each.reinforcement for each in aboard)
    load = count(saved, "fighter")
    if saved >= must_leave(state) or (saved and len(aboard) >= ship.seats):
        return f"Lifts off with {load} aboard"
    if evacuees(state):
        return "No one can get to it here, so it lifts off" if _out_of_reach(state, ship) else None
    if all(each.reinforcement for each in state.deployed(ship.side)):
        return f"No one else is coming, so it lifts off with {load} aboard"
    # Those who are left are down or broken. A second trip needs a turn on the ground as well.
    back = back_in_time(state, ship, outlook.turns_left - 1)
    flak = Flak(state, outlook, ship, Exposure.at(state, outlook, ship, ship.at))
    damage = flak.unharmed
    for _ in range(min(RECOVERY_TURNS, outlook.turns_left)):
        damage = added(damage, flak.on_the_ground)
    lasts = 1 - float(damage[-1, 0])
    if back > lasts:
        return (
            f"Lifts off with {load}: it is {percent(back, 0)} to be back in time for the rest, "
            f"and {percent(lasts, 0)} to last here"
        )
    return None


def _out_of_reach(state: Skirmish, ship: Craft) -> bool:
    """Whether none of those who must be flown out could ever walk to a spot from which to board."""
    chart = chart_of(state.scenario)
    destination = boarding(state, ship)
    if not destination.spots:
        return True
    spots = destination.waypoints(chart)
    return all(chart.costs(each.at)[spots].min() >= FAR for each in evacuees(state))
