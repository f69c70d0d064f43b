"""Where something may scatter to, shown before the roll."""

from sim.draw.marks import WIND, draw_aim, draw_path, draw_ring, draw_wind
from sim.draw.sketch import WHITE
from sim.draw.theme import CREAM, HIT, INK, ON_TARGET, OVERSHOOT
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.distances import within
from sim.games.skirmish.draw.markers import draw_marker
from sim.games.skirmish.draw.scatter_map import draw_points, draw_scatter, draw_spread_key
from sim.games.skirmish.odds.scatter import LandingOdds, ScatterOdds, StrikeOdds
from sim.games.skirmish.rules.placing import surface_name
from sim.table.standing import roof
from sim.table.terrain import bearing_to, toward
from sim.words import degrees, inches, percent

LIKELY = 0.02  # a lesser chance of a hit gets no label on the table
EDGES = {
    "north": ("▲", "midtop"),
    "south": ("▼", "midbottom"),
    "west": ("◀", "midleft"),
    "east": ("▶", "midright"),
}


def draw_spread(board: SkirmishBoard, odds: ScatterOdds, heat: bool = True, rings: bool = True) -> None:
    """The part that lies under the models."""
    centre = odds.spread.centre(odds.aim)
    if heat and not odds.spread.directions:
        draw_scatter(board.pen, board.camera, centre, odds.distances, board.cut)
    for radius in _rings(odds) if rings else ():
        draw_ring(board.pen, board.at(centre), radius * board.inch, WHITE)
    if heat and odds.spread.directions:
        draw_points(board.pen, board.camera, odds.aim[:2], odds.spread, board.cut)
    if _drifts(odds):
        draw_wind(board.pen, board.at(odds.aim), board.at(centre))
    if isinstance(odds, StrikeOdds):
        draw_marker(board, odds.aim, odds.marker)
    if isinstance(odds, LandingOdds) and len(odds.path) > 1:
        draw_path(board.pen, [board.at(point) for point in odds.path], ON_TARGET)


def draw_forecast(
    board: SkirmishBoard, odds: ScatterOdds, clear: float = 0, heat: bool = True, rings: bool = True
) -> None:
    """The part that lies over the models. `clear` inches round the aim point are kept free of labels."""
    pen, view, aim = board.pen, board.view, odds.aim
    if heat:
        what = "Impact" if isinstance(odds, StrikeOdds) else "Landing"
        board.labels.avoid(draw_spread_key(pen, (view.left + 8, view.bottom - 8), what, odds.spread))
    if not clear:
        draw_aim(pen, board.at(aim), 11, ON_TARGET)
    room = max(14, (odds.radius if isinstance(odds, StrikeOdds) else clear) * board.inch)
    board.keep_clear(aim, room * 0.8)
    centre = odds.spread.centre(aim)
    wind = odds.spread.wind
    upwind: float = 180
    if _drifts(odds):
        upwind = wind.bearing + 180
        board.keep_clear(centre, 12)
    board.note(on_target_label(odds), aim, ON_TARGET, room + 2, upwind)
    if _drifts(odds):
        board.note(f"Wind {inches(wind.inches)} at {degrees(wind.bearing)}", centre, WIND, 12, wind.bearing)
    if overhead := roof(board.state.table, aim):
        board.note(f"under {overhead.name}", aim, CREAM, room + 2)
    elif aim[2] and not isinstance(odds, StrikeOdds):
        board.note(f"on {surface_name(board.state, aim)}", aim, CREAM, room + 2)
    if isinstance(odds, StrikeOdds):
        for model in board.models():
            if odds.hit.get(model.name, 0) >= LIKELY:
                board.flag(percent(odds.hit[model.name], 0), model.at, HIT, board.radius(model), 0)
    inward = bearing_to(centre, (board.state.table.width / 2, board.state.table.depth / 2))
    of_what = " of misses" if _drifts(odds) else ""
    turns = [50, -50, 0, 100, -100, 180]
    for radius, share in _rings(odds).items() if rings else ():
        points = [toward(centre, inward + turn, radius) for turn in turns]
        turns = [-turn for turn in turns]  # the next ring's label goes on the other side
        if point := next(
            (each for each in points if view.inflate(-90, -30).collidepoint(board.at(each))), None
        ):
            board.flag(f"{share:.0%}{of_what} within {radius}″", point, clear=0)
    for edge, chance in odds.edges.items():
        if chance:
            arrow, side = EDGES[edge]
            text = f"{arrow} {percent(chance)} off {edge}"
            board.labels.add(text, getattr(view, side), INK, OVERSHOOT, edge=OVERSHOOT, size=11)


def on_target_label(odds: ScatterOdds) -> str:
    text = f"{percent(odds.on_target)} on target"
    if isinstance(odds, StrikeOdds) and odds.salvo.weapon.blasts > 1:
        return f"{odds.salvo.weapon.blasts} blasts, each {text}"
    return text


def _drifts(odds: ScatterOdds) -> bool:
    return odds.spread.wind.inches > 0 and odds.spread.radii.size > 0


def _rings(odds: ScatterOdds) -> dict[int, float]:
    """The radii that hold half of the outcomes, and nine in ten. A drifted ring counts only the misses."""
    chances = odds.distances
    if _drifts(odds):
        missed = sum(chances[1:])
        chances = (0, *(chance / missed for chance in chances[1:]))
    return {radius: share for share in (0.5, 0.9) if (radius := within(chances, share))}
