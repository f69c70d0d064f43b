"""A sheet of paper, measured in points from its top left corner."""

from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager, get_font
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from sim.draw.lettering import SYSTEM_FONTS
from sim.games.skirmish.draw.sheets.inks import Inks
from sim.shipped import ASSETS

DOTS = 180  # to the inch, in a PNG
SMALL = 9.5
BODY = 11


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


def style(inks: Inks) -> dict[str, Any]:
    """Matplotlib's settings. Text is never read as mathematics, and stays text in an SVG."""
    return {
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "hotlz",
        "font.size": SMALL,
        "text.color": inks.text,
        "axes.facecolor": "none",
        "axes.edgecolor": inks.muted,
        "axes.labelcolor": inks.muted,
        "axes.linewidth": 0.7,
        "axes.axisbelow": True,
        "xtick.color": inks.muted,
        "ytick.color": inks.muted,
        "grid.color": inks.line,
        "grid.linewidth": 0.6,
        "hatch.color": inks.muted,
        "hatch.linewidth": 0.5,
    }


@cache
def _fallbacks() -> list[str]:
    return sorted(name for name in fontManager.get_font_names() if _squashed(name) in SYSTEM_FONTS)


def _squashed(name: str) -> str:
    return name.replace(" ", "").lower()


def font_for(text: str, size: float, bold: bool = False) -> FontProperties:
    """The shipped font, helped by the system's if it lacks one of the characters."""
    path = ASSETS / "fonts" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    weight = "bold" if bold else "normal"
    shipped = get_font(path)
    if all(shipped.get_char_index(ord(each)) for each in text):
        return FontProperties(fname=path, size=size, weight=weight)
    return FontProperties(family=["DejaVu Sans", *_fallbacks()], size=size, weight=weight)


def printable(text: str) -> str:
    """On one line, and without the control characters that an SVG cannot hold."""
    return "".join(each if each.isprintable() else " " for each in text)


def width_of(text: str, size: float, bold: bool = False) -> float:
    text = printable(text)
    return float(text_to_path.get_text_width_height_descent(text, font_for(text, size, bold), False)[0])


def shortened(text: str, room: float, size: float, bold: bool = False) -> str:
    while len(text) > 1 and (width := width_of(text, size, bold)) > room:
        keep = min(len(text) - 2, int(len(text) * room / width))
        text = text[: max(0, keep)] + "…"
    return text


def wrapped(text: str, room: float, size: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Sheet:
    """It is as tall as what is drawn on it: see `encoded`."""

    def __init__(self, width: float, inks: Inks) -> None:
        self.width = width
        self.inks = inks
        self.figure = Figure(facecolor=inks.paper)
        self._inches = Affine2D().scale(1 / 72, -1 / 72)
        self.points = self._inches + self.figure.dpi_scale_trans
        self._axes: list[tuple[Axes, Area]] = []

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = BODY,
        colour: str = "",
        *,
        bold: bool = False,
        align: str = "left",
        room: float = 0,
        **look: Any,
    ) -> None:
        """One line, centred on y, and cut short if it is wider than `room`."""
        text = printable(shortened(text, room, size, bold) if room else text)
        self.figure.text(
            x,
            y,
            text,
            transform=self.points,
            fontproperties=font_for(text, size, bold),
            color=colour or self.inks.text,
            ha=align,
            va="center_baseline",
            **look,
        )

    def paragraphs(self, texts: Iterable[str], x: float, y: float, room: float, size: float) -> float:
        """Muted lines of text. Returns the y under them."""
        for text in texts:
            for line in wrapped(text, room, size):
                self.text(line, x, y + 0.7 * size, size, self.inks.muted, room=room)
                y += 1.4 * size
        return y

    def box(self, area: Area, colour: str, **look: Any) -> None:
        look = {"linewidth": 0} | look
        corner = area.left, area.top
        self.figure.add_artist(
            Rectangle(corner, area.width, area.height, transform=self.points, facecolor=colour, **look)
        )

    def symbol(self, x: float, y: float, shape: str, colour: str) -> None:
        self.figure.add_artist(
            Line2D([x], [y], transform=self.points, marker=shape, ms=8, color=colour, markeredgewidth=0)
        )

    def heading(self, text: str, area: Area, columns: Sequence[tuple[str, float]] = ()) -> None:
        """A ruled heading, with the names of any columns and the x at which each ends."""
        middle = area.top + area.height / 2
        self.text(text, area.left, middle, BODY, bold=True, room=area.width)
        for name, x in columns:
            self.text(name, x, middle, SMALL, self.inks.muted, align="right")
        self.box(Area(area.left, area.bottom - 1, area.width, 0.7), self.inks.line)

    def axes(self, area: Area) -> Axes:
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._axes.append((axes, area))
        return axes

    def encoded(self, height: float, formats: Iterable[str]) -> list[bytes]:
        """The sheet, cut to that height, as a file of each format."""
        self.figure.set_size_inches(self.width / 72, height / 72)
        self._inches.translate(0, height / 72)
        for axes, area in self._axes:
            left = area.left / self.width
            bottom = 1 - area.bottom / height
            axes.set_position((left, bottom, area.width / self.width, area.height / height))
        files = []
        for kind in formats:
            file = BytesIO()
            undated = {"Date": None} if kind == "svg" else None
            self.figure.savefig(file, format=kind, dpi=DOTS, metadata=undated)
            files.append(file.getvalue())
        return files
