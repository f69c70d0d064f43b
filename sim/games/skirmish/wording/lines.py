"""Finds the words for an event."""

from functools import singledispatch

from sim.engine.events import Event, Line
from sim.engine.wording import usual_line
from sim.games.skirmish.rules.state import Skirmish


@singledispatch
def line_for(event: Event, state: Skirmish) -> Line:
    """An event's line in the log. Each kind of event registers its own words."""
    return usual_line(event, state)
