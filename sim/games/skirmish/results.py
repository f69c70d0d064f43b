"""What the odds functions return: numbers that can also draw themselves."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from sim.files.atomic import write_whole
from sim.files.outputs import DRAWING, PICTURE, Kind, check_outputs
from sim.games.skirmish.lab.best import Survey
from sim.games.skirmish.lab.figures import plan_facts, position, scored, survey_facts
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.lab.study import study
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds
from sim.table.terrain import Spot
from sim.words import percent


class Pictured:
    """Something with a figure, which a notebook shows in its place."""

    def _subject(self) -> tuple[Plan, Odds | Survey]:
        """What the figure is of."""
        raise NotImplementedError

    def _drawn(self, formats: Sequence[str], light: bool) -> list[bytes]:
        # Only what draws loads pygame, which would otherwise greet the user as it loads.
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        from sim.games.skirmish.draw.lab_map import Scene
        from sim.games.skirmish.draw.sheets.drawing import drawn
        from sim.games.skirmish.draw.sheets.page import Page

        plan, found = self._subject()
        if isinstance(found, Survey):
            scene = Scene(plan, "best", survey=found)
        else:
            scene = Scene(plan, "scatter", found, study(plan, found))
        return drawn(Page((scene,)), formats, light)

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
            for path, data in zip(paths.values(), self._drawn(list(paths), light), strict=True):
                write_whole(path, data)

    def _repr_png_(self) -> bytes:
        return self._drawn(["png"], light=True)[0]


def _format(kind: Kind, path: Path) -> str:
    if kind == DRAWING:
        return "svg"
    return "jpg" if path.suffix.lower() in (".jpg", ".jpeg") else "png"


def fields_of(odds: Odds) -> dict[str, Any]:
    return {each.name: getattr(odds, each.name) for each in fields(odds)}


@dataclass(frozen=True, kw_only=True, repr=False)
class Landing(LandingOdds, Pictured):
    plan: Plan = field(compare=False)

    @property
    def at(self) -> Spot:
        return self.aim

    def _subject(self) -> tuple[Plan, Odds]:
        return self.plan, self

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

    def _subject(self) -> tuple[Plan, Odds]:
        return self.plan, self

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

    def _subject(self) -> tuple[Plan, Survey]:
        return self.survey.plan, self.survey

    def __repr__(self) -> str:
        plan = self.survey.plan
        if not self.survey.best:
            return f"<{self.survey.why_none}>"
        first = self.survey.best[0]
        return f"<Best {plan.place} at {position(first.at)}: {scored(plan, first.score)}>"
