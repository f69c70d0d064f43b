"""A scenario's own picture of its ground, toned down so that terrain, models and odds stand out on it."""

import base64
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from sim.errors import BadInput
from sim.table.table import CARRIED

if TYPE_CHECKING:
    from PIL.Image import Image

COLOUR = 0.7  # the share of its colour that is kept
BRIGHTEST = 88  # its mean grey, which is below that of the lowest roofs
LEAST_SIDE = 512  # pixels; a tiny picture is enlarged once, and not by a vast factor for each close view


def surface_of(picture: "Image") -> Surface:
    surface = Surface(picture.size, 0, 32)
    surface.blit(pygame.image.frombytes(picture.tobytes(), picture.size, "RGB"))
    return surface


def backdrop(picture: str) -> Surface | None:
    """From a table's `picture`. None if there is none or it cannot be read: a table does as well without."""
    try:
        if picture.startswith(CARRIED):
            return _toned(picture, 0)
        return _toned(picture, Path(picture).stat().st_mtime_ns) if picture else None
    except (OSError, ValueError, BadInput):
        return None


@lru_cache(2)
def _toned(given: str, _changed: int) -> Surface:
    from PIL import ImageEnhance, ImageStat

    from sim.images import open_picture

    source = base64.b64decode(given.removeprefix(CARRIED)) if given.startswith(CARRIED) else Path(given)
    picture = ImageEnhance.Color(open_picture(source, "picture")).enhance(COLOUR)
    picture = picture.resize((max(LEAST_SIDE, picture.width), max(LEAST_SIDE, picture.height)))
    grey = ImageStat.Stat(picture.convert("L")).mean[0]
    return surface_of(ImageEnhance.Brightness(picture).enhance(min(0.85, BRIGHTEST / max(grey, 1))))
