"""Who gets into and out of a landed craft, and when a ship lifts off."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.games.skirmish.bot.chart import FAR, chart_of
from sim.games.skirmish.bot.destinations import boarding
from sim.games.skirmish.bot.objective import evacuees, landed_ships, must_leave
from sim.games.skirmish.rules.landing.hatches import way_out, within_reach
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, TakeOff, Unload
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.state import Skirmish
from sim.words import count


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


def departures(state: Skirmish) -> Iterator[Choice]:
    """The ships that should lift off."""
    leaving = must_leave(state)
    for ship in landed_ships(state, state.side):
        aboard = state.aboard(ship.name)
        if not leaving and not aboard:
            yield Choice(TakeOff(ship.name), "Empty, so it lifts off out of harm's way")
        elif leaving and aboard and (len(aboard) >= min(leaving, ship.seats) or not evacuees(state)):
            yield Choice(TakeOff(ship.name), f"Lifts off with {count(len(aboard), 'fighter')} aboard")
        elif not leaving and not any(way_out(state, ship, each) for each in aboard):
            yield Choice(TakeOff(ship.name), "No one can get out here, so it lifts off")
        elif leaving and evacuees(state) and _out_of_reach(state, ship):
            yield Choice(TakeOff(ship.name), "No one can get to it here, so it lifts off")


def _out_of_reach(state: Skirmish, ship: Craft) -> bool:
    """Whether none of those who must be flown out could ever walk to a spot from which to board."""
    chart = chart_of(state.scenario)
    destination = boarding(state, ship)
    if not destination.spots:
        return True
    spots = destination.waypoints(chart)
    return all(chart.costs(each.at)[spots].min() >= FAR for each in evacuees(state))
