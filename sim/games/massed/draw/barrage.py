"""A barrage on the table: its scatter map before the roll, and its aim, arrow and impact afterwards."""

from collections.abc import Sequence

from sim.draw.marks import draw_aim, draw_blast
from sim.draw.scatter.arrows import draw_arrows, label_arrows
from sim.draw.scatter.forecast import LIKELY, draw_key, label_aim, label_misses
from sim.draw.theme import HIT, OBSTRUCTED, ON_TARGET, TONES
from sim.engine.events import Event
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.odds import BarrageOdds
from sim.games.massed.rules.events import Burst
from sim.orbit.events import Aimed, Scattered
from sim.table.scatter import crossing
from sim.words import percent

MOST_LABELLED = 6  # units


def likeliest(odds: BarrageOdds, least: float = 0) -> list[str]:
    """The units that have more than that chance of being under it."""
    return sorted((name for name in odds.hit if odds.hit[name] > least), key=lambda name: -odds.hit[name])


def draw_forecast(board: MassedBoard, odds: BarrageOdds, heat: bool = True) -> None:
    """All but the map, which lies under the units."""
    room = odds.radius * board.cm
    draw_blast(board.pen, board.at(odds.aim), room)
    draw_aim(board.pen, board.at(odds.aim), 11, ON_TARGET)
    if heat:
        draw_key(board, odds, "Impact")
    for name in likeliest(odds, LIKELY)[:MOST_LABELLED]:
        unit = board.state.units[name]
        chance = percent(odds.hit[name], 0)
        if unit.side == board.state.side:
            board.flag(f"{chance} own unit", unit.centre, HIT, board.token, 0)
        elif odds.suppressed[name]:
            board.flag(f"{chance} suppressed", unit.centre, OBSTRUCTED, board.token, 0)
        else:
            board.flag(f"{chance} hit", unit.centre, clear=board.token, prefer=0)
    label_aim(board, odds, f"{percent(odds.on_target)} on target", room)
    label_misses(board, odds)


def draw_barrages(board: MassedBoard, events: Sequence[Event]) -> None:
    """The last of them is labelled."""
    last = max((index for index, each in enumerate(events) if isinstance(each, Aimed)), default=0)
    for index, event in enumerate(events):
        if isinstance(event, Aimed):
            draw_aim(board.pen, board.at(event.aim), 11, ON_TARGET)
            board.keep_clear(event.aim, 13)
        elif isinstance(event, Scattered) and event.distance:
            draw_arrows(board, event)
            if index >= last:
                label_arrows(board, event)
        elif isinstance(event, Burst) and event.on_table:
            draw_blast(board.pen, board.at(event.at), event.radius * board.cm, struck=True)
            board.note("Barrage", event.at, HIT, event.radius * board.cm, 60)
        elif isinstance(event, Burst):
            edge = crossing(board.state.table, event.aim, event.at)
            board.flag(event.line.verdict, edge, TONES[event.line.tone])
