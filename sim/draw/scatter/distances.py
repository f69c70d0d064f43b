"""The chart of how far a scatter goes."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import pygame
from pygame import FRect, Surface

from sim import words
from sim.draw.charts import SMALL
from sim.draw.pen import Pen
from sim.draw.theme import CLEAR, DIVIDER, FAINT, INK, MUTED, ON_TARGET, TEXT
from sim.table.spread import Spread, scaled_words, to_scale


def within(chances: Sequence[float], share: float) -> int:
    """The fewest whole inches that hold that share of the outcomes."""
    totals = enumerate(accumulate(chances))
    return next((inch for inch, total in totals if total >= share - 1e-9), max(0, len(chances) - 1))


def draw_distances(
    pen: Pen, rect: FRect, chances: Spread | Sequence[float], beside: Sequence[float] = ()
) -> None:
    """`chances[n]` is the chance of ending n inches off. The axes also suit the chart that it is `beside`."""
    unit = "in"
    if isinstance(chances, Spread):
        unit = chances.unit
        chances = chances.distances
    pen.stamp(
        _distances(rect.size, pen.scale, tuple(chances) or (0,), tuple(beside), unit), rect.topleft, "topleft"
    )


@lru_cache(8)
def _distances(
    size: tuple[float, float], scale: float, chances: tuple[float, ...], beside: tuple[float, ...], unit: str
) -> Surface:
    pen = Pen(Surface((math.ceil(size[0] * scale), math.ceil(size[1] * scale)), pygame.SRCALPHA), scale)
    plot = FRect(36, 17, size[0] - 48, size[1] - 35)
    half, most = within(chances, 0.5), within(chances, 0.9)
    both = chances, beside or chances
    furthest = max(within(each, 0.998) for each in both)
    stride = 6 * math.ceil((furthest + 1) / 43)
    last = max(12, math.ceil(furthest / stride) * stride)
    # Whole pixels, so that the bars are evenly spaced.
    pitch = plot.width / (last + 1)
    pitch = math.floor(pitch * scale) / scale or pitch
    bar = max(1, round(pitch * scale) - max(1, round(pitch * scale / 7))) / scale

    # A tall on-target bar would flatten the rest, so it is broken and labelled instead.
    first, rest = max(each[0] for each in both), max(max(each[1:], default=0) for each in both)
    peak = rest * 1.6 if first > 5 * rest > 0 else max(first, rest, 0.01)
    steps = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5)
    step = next((step for step in steps if plot.height * step / peak >= 14), 1)
    for index in range(int(peak / step + 1e-6) + 1):
        y = plot.bottom - plot.height * index * step / peak
        pen.box(FRect(plot.left, y, plot.width, 1 / scale), DIVIDER)
        pen.text(f"{index * step * 100:.3g}%", (plot.left - 5, y), SMALL - 1, MUTED, anchor="midright")
    for inch in range(0, last + 1, stride if last > 12 else 3):
        at = plot.left + (inch + 0.5) * pitch, plot.bottom + 10
        tick = words.inches(inch) if unit == "in" else f"{to_scale(inch, unit):g}"
        pen.text(tick, at, SMALL - 1, MUTED, anchor="center")
    for inch, chance in enumerate(chances[: last + 1]):
        if chance > 0:
            tall = max(1.2, plot.height * min(1, chance / peak))
            colour = ON_TARGET if not inch else CLEAR if inch <= half else MUTED if inch <= most else FAINT
            pen.box(FRect(plot.left + inch * pitch, plot.bottom - tall, bar, tall), colour)
    if chances[0] > peak:
        for y in (plot.top + 9, plot.top + 14):
            pen.line((plot.left - 1, y + 2), (plot.left + bar, y - 2), INK, 2)

    marks = [] if not most else [(most, "90%")] if half in (0, most) else [(half, "50%"), (most, "90%")]
    _captions(pen, plot, f"{words.percent(chances[0], 0)} on target", marks, pitch, unit)
    return pen.surface


def _captions(
    pen: Pen, plot: FRect, first: str, marks: list[tuple[int, str]], pitch: float, unit: str
) -> None:
    """One row over the plot. Each caption slides along it to clear its neighbours, joined to its marker."""
    texts = [f"{share} by {scaled_words(inch, unit)}" for inch, share in marks]
    widths = [pen.width(text, SMALL) + 10 for text in texts]
    room = pen.area.width - plot.left - sum(widths)
    left = pen.text(first, (plot.left, 7), SMALL, ON_TARGET, room=room).right + 10
    for index, (inch, _) in enumerate(marks):
        x = plot.left + (inch + 0.92) * pitch
        left = max(left, min(x - widths[index] / 2 + 5, pen.area.width + 8 - sum(widths[index:])))
        caption = pen.text(texts[index], (left, 7), SMALL, TEXT)
        joint = min(max(x, caption.left + 4), caption.right - 4)
        knee = plot.top + 1 + 4 * index
        pen.box(FRect(x, knee, 1, plot.bottom - knee), TEXT)
        pen.box(FRect(min(x, joint), knee, abs(joint - x) + 1, 1), TEXT)
        pen.box(FRect(joint, 14, 1, knee - 13), TEXT)
        left += widths[index]
