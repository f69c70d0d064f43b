"""Where something may scatter to, shown before the roll."""

from pygame import FRect

from sim.draw.board import Board
from sim.draw.marks import WIND, draw_ring, draw_wind
from sim.draw.scatter.bands import draw_points, draw_scatter, draw_spread_key
from sim.draw.scatter.distances import within
from sim.draw.sketch import WHITE
from sim.draw.theme import INK, ON_TARGET, OVERSHOOT
from sim.orbit.odds import ScatterOdds
from sim.table.spread import to_scale
from sim.table.terrain import bearing_to, toward
from sim.words import degrees, percent

LIKELY = 0.02  # a lesser chance of a hit gets no label on the table
EDGES = {
    "north": ("▲", "midtop"),
    "south": ("▼", "midbottom"),
    "west": ("◀", "midleft"),
    "east": ("▶", "midright"),
}


def draw_map(board: Board, odds: ScatterOdds, heat: bool = True, rings: bool = True) -> None:
    centre = odds.spread.centre(odds.aim)
    if heat and not odds.spread.directions:
        draw_scatter(board.pen, board.camera, centre, odds.distances, board.cut)
    for radius in _rings(odds) if rings else ():
        draw_ring(board.pen, board.at(centre), radius * board.camera.inch, WHITE)
    if heat and odds.spread.directions:
        draw_points(board.pen, board.camera, odds.aim[:2], odds.spread, board.cut)
    if _drifts(odds):
        draw_wind(board.pen, board.at(odds.aim), board.at(centre))


def draw_key(board: Board, odds: ScatterOdds, what: str) -> FRect:
    corner = board.view.left + 8, board.view.bottom - 8
    key = draw_spread_key(board.pen, corner, what, odds.spread)
    board.labels.avoid(key)
    return key


def label_aim(board: Board, odds: ScatterOdds, text: str, room: float) -> None:
    """Label the aim point and the wind. That much room round the point is kept free."""
    aim = odds.aim
    board.keep_clear(aim, room * 0.8)
    centre = odds.spread.centre(aim)
    wind = odds.spread.wind
    upwind: float = 180
    if _drifts(odds):
        upwind = wind.bearing + 180
        board.keep_clear(centre, 12)
    board.note(text, aim, ON_TARGET, room + 2, upwind)
    if _drifts(odds):
        length = board.camera.table.measure(wind.inches)
        board.note(f"Wind {length} at {degrees(wind.bearing)}", centre, WIND, 12, wind.bearing)


def label_misses(board: Board, odds: ScatterOdds, rings: bool = True) -> None:
    """Label the rings, and each edge that it may leave by."""
    view = board.view
    table = board.camera.table
    centre = odds.spread.centre(odds.aim)
    inward = bearing_to(centre, (table.width / 2, table.depth / 2))
    of_what = " of misses" if _drifts(odds) else ""
    turns = [50, -50, 0, 100, -100, 180]
    for radius, share in _rings(odds).items() if rings else ():
        points = [toward(centre, inward + turn, radius) for turn in turns]
        turns = [-turn for turn in turns]  # the next ring's label goes on the other side
        if point := next(
            (each for each in points if view.inflate(-90, -30).collidepoint(board.at(each))), None
        ):
            board.flag(f"{share:.0%}{of_what} within {table.measure(radius)}", point, clear=0)
    for edge, chance in odds.edges.items():
        if chance:
            arrow, side = EDGES[edge]
            text = f"{arrow} {percent(chance)} off {edge}"
            board.labels.add(text, getattr(view, side), INK, OVERSHOOT, edge=OVERSHOOT, size=11)


def _drifts(odds: ScatterOdds) -> bool:
    return odds.spread.wind.inches > 0 and odds.spread.radii.size > 0


def _rings(odds: ScatterOdds) -> dict[float, float]:
    """The radii that hold half of the outcomes, and nine in ten. A drifted ring counts only the misses."""
    chances = odds.distances
    if _drifts(odds):
        missed = sum(chances[1:])
        chances = (0, *(chance / missed for chance in chances[1:]))
    radii = {within(chances, share): share for share in (0.5, 0.9)}
    return {to_scale(radius, odds.spread.unit): share for radius, share in radii.items() if radius}
