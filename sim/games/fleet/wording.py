"""The words of a fleet action's log."""

from functools import singledispatch

from sim.engine.events import Event, Line
from sim.engine.wording import usual_line
from sim.games.fleet.rules.state import Fleet


@singledispatch
def line_for(event: Event, state: Fleet) -> Line:
    """An event's line in the log. Each kind of event registers its own words."""
    return usual_line(event, state)
