"""A barrage on the table: its scatter map before the roll, and its aim, arrow and impact afterwards."""

from collections.abc import Sequence

from pygame import SRCALPHA, Surface

from sim.draw.marks import draw_aim, draw_blast
from sim.draw.pen import Pen
from sim.draw.scatter.arrows import draw_arrows, label_arrows
from sim.draw.scatter.forecast import LIKELY, draw_key, draw_map, label_aim, label_misses
from sim.draw.theme import HIT, OBSTRUCTED, ON_TARGET, TONES
from sim.engine.events import Event
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.odds import BarrageOdds
from sim.games.massed.rules.events import Burst
from sim.orbit.events import Aimed, Scattered
from sim.table.scatter import crossing
from sim.words import percent

MOST_LABELLED = 4  # units
_UNITS: dict[object, Surface] = {}  # the last picture alone, since undo keeps every state


def likeliest(odds: BarrageOdds, least: float = 0) -> list[str]:
    """The units that have more than that chance of being under it."""
    return sorted((name for name in odds.hit if odds.hit[name] > least), key=lambda name: -odds.hit[name])


def draw_spread(board: MassedBoard, odds: BarrageOdds, heat: bool = True) -> None:
    """The map, with the units on top of it. Their picture is kept, since the map moves with the mouse."""
    pen = board.pen
    draw_map(board, odds, heat)
    key = board.state.known("picture key", object), board.camera, pen.surface.size, pen.scale
    if key not in _UNITS:
        _UNITS.clear()
        _UNITS[key] = Surface(pen.surface.size, SRCALPHA)
        MassedBoard(Pen(_UNITS[key], pen.scale), board.camera, board.state).draw_units()
    for bounds in board.bounds.values():
        place = pen.pixels(bounds.inflate(board.token, board.token))
        pen.surface.blit(_UNITS[key], place, place)


def draw_forecast(board: MassedBoard, odds: BarrageOdds, keyed: bool = False, figures: bool = True) -> None:
    """All but the map, which lies under the units."""
    room = odds.radius * board.cm
    draw_blast(board.pen, board.at(odds.aim), room)
    draw_aim(board.pen, board.at(odds.aim), 11, ON_TARGET)
    if not figures:
        return
    if keyed:
        key = draw_key(board, odds, "Impact")
        board.tags = {name: tag for name, tag in board.tags.items() if not tag.colliderect(key)}
    in_view = [name for name in likeliest(odds, LIKELY) if board.view.collidepoint(board.bounds[name].center)]
    for name in in_view[:MOST_LABELLED]:
        unit = board.state.units[name]
        chance = percent(odds.hit[name], 0)
        if unit.side == board.state.side:
            board.flag(f"{name}: {chance} hit", unit.centre, HIT, board.token, 0)
        elif odds.suppressed[name]:
            board.flag(f"{name}: {chance} suppressed", unit.centre, OBSTRUCTED, board.token, 0)
        else:
            board.flag(f"{name}: {chance} hit", unit.centre, clear=board.token, prefer=0)
    label_aim(board, odds, f"{percent(odds.on_target)} on target", room)
    label_misses(board, odds)


def draw_barrages(board: MassedBoard, events: Sequence[Event]) -> None:
    """Their aims, arrows and labels. The impacts are among the trails, so that they hide no tag."""
    last = max((index for index, each in enumerate(events) if isinstance(each, Aimed)), default=0)
    for index, event in enumerate(events):
        if isinstance(event, Aimed):
            draw_aim(board.pen, board.at(event.aim), 11, board.aim_ink(event.side))
            board.keep_clear(event.aim, 13)
        elif isinstance(event, Scattered) and event.distance:
            draw_arrows(board, event)
            if index >= last:
                label_arrows(board, event)
        elif isinstance(event, Burst) and event.on_table:
            board.note("Barrage", event.at, HIT, event.radius * board.cm, 60)
        elif isinstance(event, Burst):
            edge = crossing(board.state.table, event.aim, event.at)
            board.flag(event.line.verdict, edge, TONES[event.line.tone])
