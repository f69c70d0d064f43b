"""The terrain's colours. All are muted, so that strong colour on the table always means something."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.draw.theme import Colour, mix, of_height
from sim.table.terrain import Land

OUTLINE: Colour = (15, 17, 26)
NIGHT: Colour = (20, 22, 40)
SHADOW: Colour = (9, 9, 28, 112)
ROOF_SHADOW: Colour = (16, 20, 52, 88)
LAMP: Colour = (255, 219, 142)
HAZARD: Colour = (196, 168, 88)
RUST: Colour = (164, 98, 78)
BRICK: Colour = (158, 120, 106)
TEAL: Colour = (78, 142, 138)
STEEL: Colour = (92, 120, 158)
OCHRE: Colour = (176, 146, 92)
MOSS: Colour = (84, 116, 92)
SAND: Colour = (150, 132, 118)


class Earth(NamedTuple):
    soil: Colour
    stains: tuple[Colour, Colour]  # the broad one, and the fine
    tufts: Colour
    overgrown: bool = False


LANDS: dict[Land, Earth] = {
    "wasteland": Earth(of_height(0), ((92, 77, 78), (63, 76, 80)), MOSS),
    "grass": Earth((62, 80, 64), ((78, 90, 64), (52, 72, 62)), (88, 112, 80), overgrown=True),
    "moor": Earth((70, 72, 62), ((84, 78, 62), (72, 62, 72)), (106, 106, 78), overgrown=True),
    "sand": Earth((104, 92, 76), ((116, 102, 78), (92, 80, 72)), (112, 112, 80)),
}


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, (255, 253, 246), share)


def darker(colour: Colour, share: float) -> Colour:
    return mix(colour, NIGHT, share)


@lru_cache(256)
def at_height(height: float, hue: Colour = STEEL, share: float = 0) -> Colour:
    """The colour of a height, tinted without changing how light it is."""
    plain = of_height(height)
    gain = np.dot(plain, (3, 6, 1)) / np.dot(hue, (3, 6, 1))
    red, green, blue = (min(255, round(part * gain)) for part in hue)
    # The palest roofs would turn to pastels under a full tint.
    return mix(plain, (red, green, blue), share * float(np.interp(height, (3, 9), (1, 0.5))))


def pick(luck: np.random.Generator, *colours: Colour) -> Colour:
    return colours[luck.integers(len(colours))]
