"""What joins two ships: a grapple's cables, and a boarding's tube with its progress."""

from sim.draw import theme
from sim.draw.pen import Pen
from sim.draw.sketch import glow, out
from sim.draw.theme import mix, side_ink
from sim.games.fleet.draw.chart import Chart
from sim.games.fleet.draw.hulls import length_of
from sim.games.fleet.rules.ships import Ship
from sim.table.terrain import Point

TICKS = 6  # round the dial: one for each round that a d6 of cutting can take


def between(chart: Chart, one: Ship, other: Ship) -> tuple[Point, Point]:
    """From hull to hull."""
    (x, y) = chart.spots[one.name]
    (to_x, to_y) = chart.spots[other.name]
    way = 0.46 * chart.zoom * (1 if to_x > x else -1)
    return (x + way * length_of(one), y), (to_x - way * length_of(other), to_y)


def draw_grapple(pen: Pen, chart: Chart, holder: Ship, hulk: Ship) -> None:
    zoom = chart.zoom
    start, (x, y) = between(chart, holder, hulk)
    for apart in -8 * zoom, 8 * zoom:
        pen.line(start, (x, y + apart), theme.CREAM, 1.5 * zoom)
        pen.disc((x, y + apart), 2.5 * zoom, theme.CREAM)


def draw_tube(pen: Pen, chart: Chart, ship: Ship, target: Ship) -> None:
    """It is dark until the party is through."""
    zoom = chart.zoom
    start, end = between(chart, ship, target)
    inner = theme.INK if ship.cutting else theme.SIDES[ship.side]
    for colour, width in (theme.INK, 11), (theme.OBSTRUCTED, 8), (inner, 4):
        pen.line(start, end, colour, width * zoom)
    if ship.cutting:
        glow(pen, end, 16 * zoom, theme.OBSTRUCTED)


def draw_progress(pen: Pen, chart: Chart, ship: Ship, target: Ship, least: float) -> None:
    """On the tube: a dial of the rounds left to cut, then the two crews. No figure is under `least`."""
    zoom = max(chart.zoom, least / 12)
    (x, y), (to_x, _) = between(chart, ship, target)
    way = 1 if to_x > x else -1
    x += way * min(abs(to_x - x) / 2, 40 * chart.zoom)
    if ship.cutting:
        pen.disc((x, y), 15 * zoom, theme.INK)
        for index in range(TICKS):
            colour = theme.OBSTRUCTED if index < TICKS - ship.cutting else theme.DIVIDER
            ends = [out((x, y), 360 * (index + share) / TICKS, 12 * zoom) for share in (0.14, 0.86)]
            pen.line(ends[0], ends[1], colour, 3.4 * zoom)
        pen.text(str(ship.cutting), (x, y), 13 * zoom, theme.OBSTRUCTED, bold=True, anchor="center")
        return
    for each, hands, offset in (ship, ship.hands, -way), (target, target.defenders, way):
        at = x + offset * 12 * zoom, y
        pen.disc(at, 12 * zoom, theme.SIDES[each.side])
        pen.disc(at, 10.4 * zoom, mix(theme.INK, theme.SIDES[each.side], 0.15))
        pen.text(str(hands), at, 12 * zoom, side_ink(each.side), bold=True, anchor="center")
