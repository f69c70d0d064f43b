"""The colours of assets/theme.toml."""

import tomllib

import numpy as np
from pygame import Color

from sim.shipped import ASSETS

Colour = tuple[int, int, int] | tuple[int, int, int, int]


def _rgb(code: str) -> Colour:
    colour = Color(code)
    return colour.r, colour.g, colour.b


_THEME = tomllib.loads((ASSETS / "theme.toml").read_text("utf-8"))
NAMED = {name: _rgb(code) for name, code in _THEME["colours"].items()}

BACKDROP = NAMED["backdrop"]
PANEL = NAMED["panel"]
CARD = NAMED["card"]
RAISED = NAMED["raised"]
SELECTED = NAMED["selected"]
DIVIDER = NAMED["divider"]
TEXT = NAMED["text"]
SOFT = NAMED["soft"]
MUTED = NAMED["muted"]
FAINT = NAMED["faint"]
CREAM = NAMED["cream"]
INK = NAMED["ink"]
ACCENT = NAMED["accent"]
ON_TARGET = NAMED["on_target"]
CLEAR = NAMED["clear"]
OBSTRUCTED = NAMED["obstructed"]
OVERSHOOT = NAMED["overshoot"]
HIT = NAMED["hit"]
SIDES = [_rgb(code) for code in _THEME["table"]["sides"]]
SCATTER = [_rgb(code) for code in _THEME["table"]["scatter"]]
TONES = {"good": ON_TARGET, "plain": CLEAR, "warning": OBSTRUCTED, "away": OVERSHOOT, "harm": HIT}


def of_height(height: float) -> Colour:
    """Lighter with height."""
    heights, codes = zip(*_THEME["table"]["heights"], strict=True)
    red, green, blue = (
        round(np.interp(height, heights, part)) for part in zip(*map(_rgb, codes), strict=True)
    )
    return red, green, blue


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one`, moved that share of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one[:3], other[:3], strict=True))
    return red, green, blue


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(255 * opacity)


def side_ink(side: int) -> Colour:
    """A side's colour, light enough for text."""
    return mix(SIDES[side], (255, 255, 255), 0.3)
