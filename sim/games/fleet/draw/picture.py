"""A fleet action as a picture, for files and for the menu."""

from collections.abc import Sequence

from pygame import FRect, Surface

from sim.draw.pen import Pen
from sim.draw.pictures import POINTS, Pictures
from sim.engine.events import Event
from sim.games.fleet.draw.chart import Chart
from sim.games.fleet.draw.hulls import draw_ship
from sim.games.fleet.draw.scenery import sky
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.rules.scenario import Scenario
from sim.games.fleet.rules.state import Fleet


def picture(state: Fleet, size: int = 1200, events: Sequence[Event] = ()) -> Surface:
    pen = Pen(Surface((size, size), 0, 32), size / POINTS)
    preview(pen, pen.area, state, events)
    return pen.surface


def preview(pen: Pen, rect: FRect, state: Fleet, events: Sequence[Event] = ()) -> None:
    board = Starmap(pen, Chart.of(state, rect), state)
    with pen.clipped(rect):
        board.draw_space()
        board.draw_trails(events)
        board.draw_models()
        board.draw_losses(events)


def thumbnail(scenario: Scenario, pixels: int) -> Surface:
    """Each side's largest ship, above the planet."""
    pen = Pen(
        sky((pixels, pixels), round(pixels * 0.82), pixels // 6, scenario.planet, 0.5).copy(), pixels / 100
    )
    for side, at in (0, (42, 58)), (1, (58, 22)):
        if ships := [each for each in scenario.ships if each.side == side]:
            draw_ship(pen, max(ships, key=lambda each: each.size), at, 64)
    return pen.surface


PICTURES = Pictures(picture, preview, thumbnail)
