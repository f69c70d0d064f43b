"""How each event looks while it happens."""

from itertools import pairwise
from math import dist

from sim.draw.effects import draw_dust, draw_explosion, draw_impact, draw_ping, draw_tracer
from sim.draw.marks import draw_aim
from sim.draw.theme import TONES, side_ink
from sim.engine.events import Event, GameOver, TurnBegan
from sim.games.skirmish.draw.aiming import draw_flame
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.rules.events.ground import Hurt, Moved
from sim.games.skirmish.rules.events.shooting import Fired, Flamed
from sim.games.skirmish.rules.events.support import CameDown, Crashed, MishapRolled, Pinged, Struck, TookOff
from sim.games.skirmish.rules.postgame.events import (
    AdvanceRolled,
    FitnessTested,
    Freed,
    GainedExperience,
    HQRepaired,
    Improved,
    Learnt,
    LeftDown,
    Promoted,
    Recruited,
    Replaced,
    SeriouslyInjured,
    Treated,
)
from sim.games.skirmish.rules.state import Skirmish
from sim.orbit.events import Aimed, Scattered
from sim.table.terrain import Spot, toward
from sim.window.play.scattering import animate_scatter
from sim.window.playback import Playback, along, ease

SECONDS = {
    Aimed: 1.3,
    MishapRolled: 1.3,
    Scattered: 1.4,
    CameDown: 1.2,
    Struck: 1.2,
    Flamed: 0.9,
    Crashed: 1.2,
    TookOff: 1.1,
    TurnBegan: 0.8,
    GameOver: 0.8,
    Pinged: 0.6,
    LeftDown: 1.4,
    SeriouslyInjured: 2.4,
    Treated: 1.4,
    GainedExperience: 1.1,
    AdvanceRolled: 1.4,
    Improved: 1.8,
    Learnt: 2.4,
    HQRepaired: 1.8,
    FitnessTested: 1.6,
    Freed: 1.4,
    Promoted: 1.4,
    Recruited: 1.4,
    Replaced: 1.2,
}


def duration(event: Event) -> float:
    if isinstance(event, Moved):
        return 0.2 + 0.05 * sum(dist(*leg) for leg in pairwise(event.path))
    for kind, seconds in SECONDS.items():
        if isinstance(event, kind):
            return seconds
    if event.roll:
        return 0.75
    return 0.35 if event.line.title else 0  # time to read its line


def displaced(playback: Playback[Skirmish]) -> dict[str, Spot | None]:
    """The models that the animation draws in place of the board."""
    moving = playback.queue and isinstance(playback.queue[0].event, Moved | TookOff)
    return {playback.queue[0].event.actor: None} if moving else {}


def animate(board: SkirmishBoard, playback: Playback[Skirmish]) -> None:
    beat = playback.queue[0]
    progress = playback.progress
    event = beat.event
    after = beat.state
    pen = board.pen
    at = board.at
    if playback.held and isinstance(event, Aimed):
        _fly(board, after, event.actor, event.aim, 1)
        draw_aim(pen, at(event.aim), 11, board.aim_ink(event.side))
    flying = (
        isinstance(event, Scattered | CameDown | MishapRolled | Moved | TookOff)
        or event.rule == "scatter.hit"
    )
    if playback.held and not flying:
        return
    match event:
        case Moved():
            board.draw_fighter(after.fighters[event.actor], along(event.path, ease(progress)))
        case Fired():
            draw_tracer(
                pen, at(event.start), at(event.end), side_ink(event.side), ease(progress, 0.3), event.hit
            )
        case Flamed():
            draw_flame(board, event.shape, ease(progress, 0, 0.6))
        case Scattered():
            _fly(board, after, event.actor, animate_scatter(board, event, progress), 1)
        case Event(rule="scatter.hit"):
            aimed = [each for each in playback.past if isinstance(each, Aimed)]
            if aimed:
                _fly(board, after, event.actor, aimed[-1].aim, 1)
        case CameDown():
            _descend(board, after, event, progress)
        case TookOff():
            ship = after.craft[event.actor]
            draw_dust(pen, at(event.at), 2 * board.radius(ship), progress)
            away = toward(event.at, ship.heading, 30 * ease(progress, 0.4) ** 2)
            board.draw_craft(
                ship, away, altitude=max(0.01, ease(progress, 0, 0.6)), opacity=1 - ease(progress, 0.7)
            )
        case Crashed():
            draw_explosion(pen, at(event.at), 1.6 * board.radius(after.craft[event.actor]), progress)
        case Struck() if event.at:
            draw = draw_impact if event.orbital else draw_explosion
            for point in event.marker.ends(event.at) if event.length else ():
                draw(pen, at(point), event.radius * board.inch, progress)
            draw(pen, at(event.at), event.radius * board.inch, progress)
        case Pinged():
            draw_ping(pen, at(event.at), event.radius * board.inch, TONES[event.line.tone], progress)
        case Hurt() if event.at and event.line.title:
            draw_ping(pen, at(event.at), 2.2 * board.token, TONES[event.line.tone], progress)
        case Aimed() | MishapRolled():
            aim = next(each.aim for each in (event, *reversed(playback.past)) if isinstance(each, Aimed))
            _fly(board, after, event.actor, aim, 1, ease(progress, 0, 0.3) if isinstance(event, Aimed) else 1)


def _fly(
    board: SkirmishBoard, state: Skirmish, name: str, at: Spot, altitude: float, opacity: float = 1
) -> None:
    if name in state.craft:
        board.draw_craft(state.craft[name], at, altitude=altitude, opacity=opacity)


def _descend(board: SkirmishBoard, after: Skirmish, event: CameDown, progress: float) -> None:
    craft = after.craft[event.actor]
    if event.outcome == "overshoot":
        board.draw_craft(craft, along([event.at[:2], event.end], progress), altitude=1, opacity=1 - progress)
        return
    path = list(event.path) or [event.end, event.at[:2]]
    glide = ease(progress, 0.3, 0.9) if event.path else ease(progress, 0, 0.5)
    altitude = 1 - ease(progress, 0, 0.35) if event.path else 1 - ease(progress, 0.1, 0.8)
    if progress > 0.6:
        draw_dust(board.pen, board.at(event.at), 2 * board.radius(craft), (progress - 0.6) / 0.4)
    board.draw_craft(craft, along(path, glide), altitude=altitude)
