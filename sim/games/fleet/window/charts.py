"""The map on its way from one layout to the next."""

from collections.abc import Callable

from sim.games.fleet.draw.chart import Chart
from sim.games.fleet.rules.events import Destroyed, Jumped
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.window.animation import closeness
from sim.window.playback import Playback, ease


def moving_chart(
    chart_of: Callable[[Fleet, tuple[str, ...]], Chart],
    before: Fleet,
    playback: Playback[Fleet],
    parting: bool,
) -> Chart:
    """Part of the way through the beat on show. Ships that ram or land are drawn together for it.

    With `parting`, they go back to their places as the beat ends.
    """
    beat = playback.queue[0]
    leaving = isinstance(beat.event, Destroyed | Jumped)
    share = ease(playback.progress, 0.7 if leaving else 0)
    chart = chart_of(before, ()).toward(chart_of(beat.state, ()), share)
    closed, near = closeness(playback.past, beat.event, playback.progress, parting)
    if not closed:
        return chart
    pair = closed.actor, closed.target
    return chart.toward(chart_of(before, pair).toward(chart_of(beat.state, pair), share), near)
