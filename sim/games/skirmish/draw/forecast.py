"""Where something may scatter to, shown before the roll."""

from sim.draw.marks import draw_aim, draw_path
from sim.draw.scatter.forecast import LIKELY, draw_key, draw_map, label_aim, label_misses
from sim.draw.theme import CREAM, HIT, ON_TARGET
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.markers import draw_marker
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds
from sim.games.skirmish.rules.placing import surface_name
from sim.orbit.odds import ScatterOdds
from sim.table.standing import roof
from sim.words import percent


def draw_spread(board: SkirmishBoard, odds: ScatterOdds, heat: bool = True, rings: bool = True) -> None:
    """The part that lies under the models."""
    draw_map(board, odds, heat, rings)
    if isinstance(odds, StrikeOdds):
        draw_marker(board, odds.aim, odds.marker)
    if isinstance(odds, LandingOdds) and len(odds.path) > 1:
        draw_path(board.pen, [board.at(point) for point in odds.path], ON_TARGET)


def draw_forecast(
    board: SkirmishBoard, odds: ScatterOdds, clear: float = 0, heat: bool = True, rings: bool = True
) -> None:
    """The part that lies over the models. `clear` inches round the aim point are kept free of labels."""
    aim = odds.aim
    if heat:
        draw_key(board, odds, "Impact" if isinstance(odds, StrikeOdds) else "Landing")
    if not clear:
        draw_aim(board.pen, board.at(aim), 11, ON_TARGET)
    room = max(14, (odds.radius if isinstance(odds, StrikeOdds) else clear) * board.inch)
    label_aim(board, odds, on_target_label(odds), room)
    if overhead := roof(board.state.table, aim):
        board.note(f"under {overhead.name}", aim, CREAM, room + 2)
    elif aim[2] and not isinstance(odds, StrikeOdds):
        board.note(f"on {surface_name(board.state, aim)}", aim, CREAM, room + 2)
    if isinstance(odds, StrikeOdds):
        for model in board.models():
            if odds.hit.get(model.name, 0) >= LIKELY:
                board.flag(percent(odds.hit[model.name], 0), model.at, HIT, board.radius(model), 0)
    label_misses(board, odds, rings)


def on_target_label(odds: ScatterOdds) -> str:
    text = f"{percent(odds.on_target)} on target"
    if isinstance(odds, StrikeOdds) and odds.salvo.weapon.blasts > 1:
        return f"{odds.salvo.weapon.blasts} blasts, each {text}"
    return text
