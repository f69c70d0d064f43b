"""The words of a massed battle's log."""

from functools import singledispatch

from sim.engine.events import Event, Line
from sim.engine.wording import usual_line
from sim.games.massed.rules.state import Massed


@singledispatch
def line_for(event: Event, state: Massed) -> Line:
    """An event's line in the log. Each kind of event registers its own words."""
    return usual_line(event, state)
