"""How each event looks while it happens."""

from dataclasses import replace

from sim.draw import theme
from sim.draw.effects import draw_dust, draw_explosion, draw_impact, draw_ping, draw_tracer
from sim.draw.marks import draw_aim
from sim.draw.theme import TONES, side_ink
from sim.engine.events import Event, GameOver, TurnBegan
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.rules.events import Aimed, Blows, Burst, Marched, Scored
from sim.games.massed.rules.state import Massed
from sim.orbit import events as orbit
from sim.window.play.scattering import animate_scatter
from sim.window.playback import SETTLED, Playback, along, ease

SECONDS = {
    Marched: 0.55,
    Aimed: 0.7,
    Scored: 0.45,
    TurnBegan: 0.8,
    GameOver: 0.8,
    orbit.Aimed: 1.1,
    orbit.Scattered: 1.4,
    Burst: 1.2,
}
BRISK = ("massed.close-combat", "suppression.recovery")  # there are many of these in a row
MOST_TRACERS = 8


def duration(event: Event) -> float:
    if type(event) in SECONDS:
        return SECONDS[type(event)]
    if event.rule in BRISK:
        return 0.5
    return 0.85 if event.roll else 0.35


def marching(playback: Playback[Massed]) -> str:
    """The unit that the animation draws in place of the board."""
    if playback.queue and isinstance(playback.queue[0].event, Marched):
        return playback.queue[0].event.actor
    return ""


def animate(board: MassedBoard, playback: Playback[Massed]) -> None:
    event = playback.queue[0].event
    progress = playback.progress
    pen = board.pen
    at = board.at
    units = board.state.units
    if isinstance(event, Marched):
        unit = replace(units[event.actor], facing=playback.queue[0].state.units[event.actor].facing)
        board.draw_stands(unit, [along(path, ease(progress))[:2] for path in event.paths])
    elif playback.held:
        return
    elif isinstance(event, orbit.Aimed):
        draw_aim(pen, at(event.aim), 11, board.aim_ink(event.side))
    elif isinstance(event, orbit.Scattered):
        animate_scatter(board, event, progress)
    elif isinstance(event, Burst):
        if event.on_table:
            draw_impact(pen, at(event.at), event.radius * board.cm, progress)
    elif isinstance(event, Aimed) and event.orbital:
        if event.suppressed:
            draw_dust(pen, at(event.end), 3 * board.token, progress)
    elif isinstance(event, Aimed) and event.dice:
        guns = units[event.actor].alive
        marks = units[event.target].alive
        for index in range(min(event.dice, MOST_TRACERS)):
            start = guns[index % len(guns)].at
            end = marks[index % len(marks)].at
            share = progress * 1.3 - 0.3 * (index * 0.618 % 1)
            draw_tracer(pen, at(start), at(end), side_ink(event.side), share, False)
        if event.suppressed:
            draw_dust(pen, at(event.end), 3 * board.token, (progress - 0.4) / 0.6)
    elif isinstance(event, Aimed):
        draw_ping(pen, at(event.end), 8 * board.token, theme.OVERSHOOT, progress)
    elif isinstance(event, Blows):
        for each in event.fallen:
            draw_explosion(pen, at(each), 1.4 * board.token, (progress - SETTLED * 0.8) / (1 - SETTLED * 0.8))
    elif isinstance(event, Scored):
        for objective in (each for each in board.state.scenario.objectives if each.name == event.objective):
            draw_ping(pen, at(objective.at), 7 * board.token, side_ink(event.side), progress)
    elif event.roll and event.actor in units:
        ink = TONES[playback.as_seen(event).line.tone]
        draw_ping(pen, at(units[event.actor].centre), 5 * board.token, ink, progress)
