"""The front page's three pictures: shipped tables, with an emblem of each use drawn over them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from sim.catalogue import game_of
from sim.draw import theme
from sim.draw.dice import draw_dice
from sim.draw.marks import draw_aim, draw_arrow
from sim.draw.pen import Pen
from sim.draw.pictures import picture_of
from sim.files.scenario import load_scenario
from sim.shipped import SCENARIOS

ZOOM = 1.5  # of a table, beyond what fills the cover


class Cover(NamedTuple):
    scenario: str
    emblem: Callable[[Pen, FRect], None] | None = None


@lru_cache(3)
def _table(name: str, pixels: int) -> Surface:
    scenario = load_scenario(SCENARIOS / f"{name}.toml")
    return picture_of(game_of(scenario).state.of(scenario), pixels)


@lru_cache(3)
def painted(cover: Cover, size: tuple[int, int], scale: float) -> Surface:
    # In steps, so that dragging the window's edge does not paint the tables again for each frame.
    table = _table(cover.scenario, 200 * round(max(size) * ZOOM / 200 + 0.5))
    pen = Pen(Surface(size, 0, 32), scale)
    pen.surface.blit(table, table.get_rect(center=pen.surface.get_rect().center))
    if cover.emblem:
        cover.emblem(pen, pen.area)
    return pen.surface


def _scatter(pen: Pen, rect: FRect) -> None:
    aim = rect.centerx + 10, rect.centery + 50
    bands = Pen(pen.surface.copy(), pen.scale)
    for index, colour in enumerate(theme.SCATTER):
        bands.disc(aim, 270 * (1 - index / (len(theme.SCATTER) - 0.4)) ** 1.15, colour)
    bands.surface.set_alpha(130)
    pen.surface.blit(bands.surface)
    pen.disc(aim, 128, theme.TEXT, 1.5)
    draw_aim(pen, aim, 13, theme.ON_TARGET)
    draw_arrow(pen, aim, (aim[0] + 84, aim[1] - 66), theme.TEXT)
    pen.chip("Aimed here", (aim[0], aim[1] + 34), theme.INK, theme.ON_TARGET, 13)
    pen.chip("Came down here", (aim[0] + 90, aim[1] - 86), theme.CREAM, theme.INK, 13)


def _lesson(pen: Pen, rect: FRect) -> None:
    pen.surface.fill((170, 170, 180), special_flags=pygame.BLEND_MULT)
    bubble = FRect(0, 0, 290, 92).move_to(center=(rect.centerx, rect.centery + 4))
    x, y = bubble.midbottom
    pen.box(bubble, theme.CREAM, 10)
    pen.polygon([(x - 44, y - 1), (x - 20, y - 1), (x - 8, y + 30)], theme.CREAM)
    pen.text(
        "LESSON", (bubble.left + 16, bubble.top + 20), 11.5, theme.mix(theme.HIT, theme.INK, 0.3), bold=True
    )
    pen.text("Pick a landing zone.", (bubble.left + 16, bubble.top + 44), 16, theme.INK, bold=True)
    pen.text("Then the pilot rolls two dice.", (bubble.left + 16, bubble.top + 68), 14, theme.INK)
    draw_aim(pen, (x, y + 52), 15, theme.ON_TARGET)
    draw_dice(pen, (3, 4), (x + 40, y + 56), 40, room=100)


PLAY = Cover("the-stacks")
SCATTER = Cover("cinder-wells", _scatter)
LEARN = Cover("two-waves", _lesson)
