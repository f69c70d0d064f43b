"""How each event looks while it happens."""

from sim.draw import theme
from sim.draw.effects import draw_explosion, draw_impact, draw_ping, draw_tracer
from sim.engine.events import Event, GameOver, TurnBegan
from sim.games.fleet.draw.hulls import length_of
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.rules.events import (
    BattleEnded,
    Closed,
    Critical,
    Damaged,
    Destroyed,
    Fired,
    Flew,
    Jumped,
    Taken,
)
from sim.games.fleet.rules.ships import Ship

SECONDS = {Flew: 0.4, Fired: 0.65, Damaged: 0.55, Closed: 1.0, Critical: 0.85, Destroyed: 0.9, Taken: 0.9}
SECONDS |= {Jumped: 0.7, TurnBegan: 0.7, GameOver: 0.8, BattleEnded: 1.8}


def duration(event: Event) -> float:
    if type(event) in SECONDS:
        return SECONDS[type(event)]
    if event.roll:
        return 0.7
    return 0.25 if event.line.title else 0


def ease(progress: float, first: float = 0) -> float:
    share = min(1, max(0, (progress - first) / (1 - first)))
    return share * share * (3 - 2 * share)


def animate(board: Starmap, event: Event, progress: float) -> None:
    pen = board.pen
    spots = board.chart.spots
    start = spots.get(event.actor)
    end = spots.get(event.target)
    either = end or start
    match event:
        case Fired() if start and end:
            draw_tracer(pen, start, end, theme.side_ink(event.side), ease(progress, 0.2), event.hit)
        case Closed() if start and end:
            lunge = ease(progress, 0.3) * (1 if event.hit else 1.4)
            at = start[0] + (end[0] - start[0]) * lunge, start[1] + (end[1] - start[1]) * lunge
            board.draw_model(board.state.ships[event.actor], at, 0.8 * (1 - progress**4))
        case Damaged() if end and event.points:
            draw = draw_impact if event.target in board.state.sites else draw_explosion
            draw(pen, end, 26 if event.rule == "ram.damage" else 14, progress)
        case Destroyed() if end:
            model = board.state.model(event.target)
            draw_explosion(
                pen, end, board.zoom * (length_of(model) * 0.5 if isinstance(model, Ship) else 26), progress
            )
        case Jumped() if start:
            draw_ping(pen, start, 70, theme.OVERSHOOT, progress)
        case Flew():
            pass
        case _ if either and event.line.title:
            draw_ping(pen, either, 44, theme.TONES[event.line.tone], progress)
