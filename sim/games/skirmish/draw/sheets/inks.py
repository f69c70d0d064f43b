"""A figure's colours, on the window's dark ground or on white."""

from typing import NamedTuple

from sim.draw import theme


class Inks(NamedTuple):
    paper: str
    text: str
    muted: str
    line: str
    ground: str
    patch: str  # roads, rubble and the like
    roofs: tuple[str, str]  # the lowest and the highest
    bands: tuple[str, ...]  # least first, and steadily further from the paper's lightness
    sides: tuple[str, ...]
    good: str
    plain: str
    warning: str
    away: str
    harm: str

    def of_outcome(self, outcome: str) -> str:
        return {
            "on_target": self.good,
            "obstructed": self.warning,
            "overshoot": self.away,
            "off_table": self.away,
            "sloppy": self.sides[1],
            "crash": self.harm,
        }.get(outcome, self.plain)


def _code(colour: theme.Colour) -> str:
    return "#" + bytes(colour[:3]).hex()


DARK = Inks(
    paper=_code(theme.BACKDROP),
    text=_code(theme.TEXT),
    muted=_code(theme.MUTED),
    line=_code(theme.DIVIDER),
    ground=_code(theme.PANEL),
    patch=_code(theme.RAISED),
    roofs=(_code(theme.of_height(0)), _code(theme.of_height(3))),
    bands=tuple(map(_code, theme.SCATTER)),
    sides=tuple(map(_code, theme.SIDES)),
    good=_code(theme.ON_TARGET),
    plain=_code(theme.CLEAR),
    warning=_code(theme.OBSTRUCTED),
    away=_code(theme.OVERSHOOT),
    harm=_code(theme.HIT),
)
LIGHT = Inks(
    paper="#ffffff",
    text="#14181f",
    muted="#556070",
    line="#d3d8e0",
    ground="#ffffff",
    patch="#e9ebef",
    roofs=("#c4c8d0", "#f4f4f1"),
    bands=("#f6fbd0", "#dcf1b4", "#aadeb7", "#6cc6be", "#35a7c2", "#227db7", "#24479d"),
    sides=("#1769c9", "#e8710a"),
    good="#0b8468",
    plain="#7c8798",
    warning="#c79600",
    away="#7454d6",
    harm="#c92a57",
)
