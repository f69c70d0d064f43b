"""How each event looks while it happens."""

import math
from collections.abc import Sequence

from sim.draw import theme
from sim.draw.effects import FLARE, draw_explosion, draw_impact, draw_ping, draw_tracer
from sim.draw.sketch import WHITE, glow, star
from sim.engine.events import Event, GameOver, TurnBegan
from sim.games.fleet.draw.hulls import FLAMES, length_of
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.draw.ties import between
from sim.games.fleet.rules.events import (
    BattleEnded,
    Closed,
    Critical,
    Cut,
    Damaged,
    Destroyed,
    Evacuated,
    Fired,
    Flew,
    Fought,
    Jumped,
    Taken,
)
from sim.games.fleet.rules.ships import Ship
from sim.table.terrain import Point
from sim.window.playback import SETTLED, ease

SECONDS = {
    Flew: 0.4,
    Fired: 0.65,
    Damaged: 0.75,
    Closed: 1.7,
    Cut: 0.8,
    Fought: 1.1,
    Critical: 0.85,
    Destroyed: 1.8,
    Taken: 1.6,
    Evacuated: 0.5,
    Jumped: 0.7,
    TurnBegan: 0.7,
    GameOver: 0.8,
    BattleEnded: 1.8,
}
# Shares of a ram or a landing: the ships have lined up, and the run begins. It arrives as the die settles.
LINED_UP = 0.3
RUN = 0.48


def duration(event: Event) -> float:
    if type(event) in SECONDS:
        return SECONDS[type(event)]
    if event.roll:
        return 0.7
    return 0.25 if event.line.title else 0


def closeness(
    past: Sequence[Event], event: Event, progress: float, last: bool
) -> tuple[Closed | None, float]:
    """The ram or landing that is being shown, and how far its two ships have left their places to meet."""
    closed = next((each for each in (event, *past) if isinstance(each, Closed)), None)
    share = ease(progress, 0, LINED_UP) if event is closed else 1
    if last:
        share *= 1 - ease(progress, 0.82)
    return closed, share


def displaced(event: Event) -> tuple[str, ...]:
    """The ships whose hulls `animate` draws, in place of the map."""
    return (event.actor, event.target) if isinstance(event, Closed) else ()


def animate(board: Starmap, event: Event, progress: float) -> None:
    pen = board.pen
    zoom = board.zoom
    spots = board.chart.spots
    start = spots.get(event.actor)
    end = spots.get(event.target)
    either = end or start
    match event:
        case Fired() if start and end:
            draw_tracer(pen, start, end, theme.side_ink(event.side), ease(progress, 0.2), event.hit)
        case Closed() if start and end:
            _close(board, event, progress)
        case Cut() if start and end:
            ships = board.state.ships
            torch = between(board.chart, ships[event.actor], ships[event.target])[1]
            draw_explosion(pen, torch, 6 * zoom, progress * 3 % 1)
            _float(
                board,
                start,
                event.line.verdict,
                theme.OBSTRUCTED,
                ease(progress, SETTLED if event.roll else 0),
            )
        case Fought() if start and end:
            _fight(board, event, progress)
        case Damaged() if end and event.points:
            draw = draw_impact if event.target in board.state.sites else draw_explosion
            draw(pen, end, zoom * (22 if event.rule == "ram.damage" else 14), progress)
            _float(board, end, event.line.verdict, theme.HIT, ease(progress, SETTLED))
        case Evacuated() if end:
            _float(board, end, event.line.verdict, theme.side_ink(event.side), progress)
        case Destroyed() if end:
            model = board.state.model(event.target)
            radius = length_of(model) * 0.5 if isinstance(model, Ship) else 26
            draw_explosion(pen, end, zoom * radius, progress * 1.6)
            board.labels.say(f"{event.target}: {event.line.verdict.lower()}. {event.line.text}.", end)
        case Taken() if end:
            draw_ping(pen, end, 70 * zoom, theme.SIDES[event.side], progress)
            board.labels.say(f"{event.target} is taken. {event.line.text}.", end, theme.SIDES[event.side])
        case Jumped() if start:
            draw_ping(pen, start, 70 * zoom, theme.OVERSHOOT, progress)
        case Flew():
            pass
        case _ if either and event.line.title:
            draw_ping(pen, either, 44 * zoom, theme.TONES[event.line.tone], progress)


def _float(board: Starmap, at: Point, words: str, colour: theme.Colour, age: float) -> None:
    """Words that rise from a model."""
    if age > 0:
        above = at[0], at[1] - board.zoom * (24 + 14 * age)
        board.pen.chip(words, above, colour, theme.INK, 13 * board.zoom)


def _fight(board: Starmap, event: Fought, progress: float) -> None:
    (x, y) = board.at(event.target)
    reach = length_of(board.state.ships[event.target]) * board.zoom * 0.3
    flash, age = divmod(progress * 6, 1)
    glow(board.pen, (x + reach * math.sin(flash * 2.4), y), 16 * board.zoom, FLARE, 1.4 * (1 - age))
    if event.result != "tied":
        loser = event.target if event.result == "won" else event.actor
        _float(board, board.at(loser), "−1 crew", theme.HIT, ease(progress, SETTLED))


def _close(board: Starmap, event: Closed, progress: float) -> None:
    """The ship backs off and runs in. It strikes and rebounds, or it sails over its target."""
    zoom = board.zoom
    ship = board.state.ships[event.actor]
    target = board.state.ships[event.target]
    (x, y) = board.at(ship.name)
    (target_x, target_y) = board.at(target.name)
    nose, contact = between(board.chart, ship, target)
    way = math.copysign(zoom, target_x - x)
    after = max(0, (progress - SETTLED) / (1 - SETTLED))
    run = min(1, max(0, (progress - RUN) / (SETTLED - RUN))) ** 2
    x -= way * 34 * ease(progress, LINED_UP / 2, RUN) * (1 - run)
    opacity = 1.0
    if event.hit:
        run *= 1 - ease(after, 0.35)
    elif after < 0.7:
        x += way * length_of(target) * after * 1.8
        y -= zoom * 36 * run
        opacity = 1 - ease(after, 0.4, 0.7)
    else:
        run = 0
        opacity = ease(after, 0.7)
    x += (contact[0] - nose[0]) * run
    y += (contact[1] - nose[1]) * run
    struck = event.hit and after > 0
    ramming = event.rule == "ram.attempt"
    if struck and ramming:
        target_x += way * 14 * math.sin(math.pi * after**0.5)
        target_y += zoom * 4 * math.sin(after * 30) * (1 - after)
    if LINED_UP < progress < SETTLED:
        stern = x - way * length_of(ship) * 0.55, y
        glow(board.pen, stern, zoom * (16 + 22 * run), FLAMES[ship.side])
    board.draw_model(target, (target_x, target_y))
    board.draw_model(ship, (x, y), opacity)
    if struck and ramming:
        draw_explosion(board.pen, contact, 22 * zoom, after)
        flash = 30 * zoom * (1 - ease(after, 0.1, 0.5))
        board.pen.polygon(star(flash, flash * 0.3, 8, contact), WHITE)
    elif struck:
        draw_ping(board.pen, contact, 30 * zoom, theme.OBSTRUCTED, after)
