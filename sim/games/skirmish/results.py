"""What the odds functions return: numbers that can also draw themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.files.atomic import write_whole
from sim.files.outputs import PICTURE, Kind, check_outputs
from sim.games.skirmish.lab.best import Survey
from sim.games.skirmish.lab.figures import plan_facts, position, scored, survey_facts
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.lab.study import study
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds
from sim.table.terrain import Spot
from sim.words import percent

if TYPE_CHECKING:
    from sim.games.skirmish.draw.sheets.page import Page

DRAWING = Kind("a vector drawing", (".svg",))


class Pictured:
    """Something with a figure, which a notebook shows in its place."""

    def page(self) -> "Page":
        raise NotImplementedError

    def save(self, path: str | Path, *, light: bool = False, force: bool = False) -> None:
        """Write the figure: as vectors if the name ends in .svg, and otherwise as a picture."""
        path = Path(path)
        kind = DRAWING if path.suffix.lower() in DRAWING.suffixes else PICTURE
        check_outputs({kind: path}, force=force, way_out="pass force=True")
        self.write({kind: path}, light)

    def write(self, outputs: Mapping[Kind, Path | None], light: bool) -> None:
        """Write the figure to outputs that have been checked."""
        paths = {_format(kind, path): path for kind, path in outputs.items() if path}
        if paths:
            for path, data in zip(paths.values(), self.page().drawn(*paths, light=light), strict=True):
                write_whole(path, data)

    def _repr_png_(self) -> bytes:
        return self.page().drawn("png", light=True)[0]


def _format(kind: Kind, path: Path) -> str:
    if kind == DRAWING:
        return "svg"
    return "jpg" if path.suffix.lower() in (".jpg", ".jpeg") else "png"


def _scatter_page(plan: Plan, odds: Odds) -> "Page":
    from sim.games.skirmish.draw.lab_map import Scene  # only what draws loads pygame
    from sim.games.skirmish.draw.sheets.page import Page

    return Page((Scene(plan, "scatter", odds, study(plan, odds)),))


def fields_of(odds: Odds) -> dict[str, Any]:
    return {each.name: getattr(odds, each.name) for each in fields(odds)}


@dataclass(frozen=True, kw_only=True, repr=False)
class Landing(LandingOdds, Pictured):
    plan: Plan = field(compare=False)

    @property
    def at(self) -> Spot:
        return self.aim

    def page(self) -> "Page":
        return _scatter_page(self.plan, self)

    def __repr__(self) -> str:
        return f"<Landing at {position(self.aim)}: {percent(self.on_target)} on target>"


@dataclass(frozen=True, kw_only=True, repr=False)
class Strike(StrikeOdds, Pictured):
    plan: Plan = field(compare=False)

    @property
    def at(self) -> Spot:
        return self.aim

    @property
    def ships_hit(self) -> dict[str, float]:
        return {name: chance for name, chance in self.hit.items() if name in self.plan.state.craft}

    def page(self) -> "Page":
        return _scatter_page(self.plan, self)

    def __repr__(self) -> str:
        return f"<Strike at {position(self.aim)}: {percent(self.on_target)} on target>"


class Record(dict[str, Any]):
    """A command's JSON object, whose keys are also attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"There is no '{name}' here, only {', '.join(self)}.")
        return self[name]


class BestPlaces(Record, Pictured):
    def __init__(self, survey: Survey) -> None:
        facts: dict[str, Any] = survey_facts(survey) | plan_facts(survey.plan)
        super().__init__(facts, best=[Record(place) for place in facts["best"]])
        self.survey = survey

    def page(self) -> "Page":
        from sim.games.skirmish.draw.lab_map import Scene  # only what draws loads pygame
        from sim.games.skirmish.draw.sheets.page import Page

        return Page((Scene(self.survey.plan, "best", survey=self.survey),))

    def __repr__(self) -> str:
        plan = self.survey.plan
        if not self.survey.best:
            return f"<{self.survey.why_none}>"
        first = self.survey.best[0]
        return f"<Best {plan.place} at {position(first.at)}: {scored(plan, first.score)}>"
