"""What the reader makes of a draft: as much of the scenario as it can, and each fault with its address."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from sim.catalogue import box_of
from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.editing.draft import Draft, entry_of
from sim.files.editing.statements import Address
from sim.files.forms import Location
from sim.files.scenario import scenario_of
from sim.files.terrain import TableKeys
from sim.table.table import Table


class Fault(NamedTuple):
    address: Address  # of the table that it is in
    key: str
    sentence: str
    where: str  # as the reader names the place


@dataclass(frozen=True)
class Traced(Location):
    """A place that also knows its address."""

    address: Address = ()
    found: list[Fault] = field(default_factory=list)
    part: str = ""

    def inside(self, part: str) -> Self:
        key, _, rest = part.partition(" ")
        number = re.match(r"\d+", rest)
        steps = (key, int(number[0]) - 1) if number else (key, rest[1:-1]) if rest else (key,)
        return replace(super().inside(part), address=self.address + steps, part=part)

    def fault(self, key: str, sentence: str) -> None:
        self.found.append(Fault(self.address, key, sentence.strip(), self.part))
        super().fault(key, sentence)


@dataclass(frozen=True, eq=False)
class Review:
    draft: Draft
    scenario: Scenario
    table: Table
    faults: tuple[Fault, ...]


def terrain_of(draft: Draft) -> object:
    return [value for key, value in entry_of(draft.tables).items() if key in TableKeys.model_fields]


def review(draft: Draft, label: str, before: Review | None = None) -> Review:
    """`label` is the file's path. Only a draft that the reader gives up on is refused."""
    place = Traced(label)
    scenario: Any = replace(scenario_of(draft.tables, place, Path(label).stem), source=draft.text)
    if not isinstance(table := getattr(scenario, "table", None), Table):
        raise BadInput(f"{label}: {box_of(scenario).why_no_editor()}")
    if before and terrain_of(before.draft) == terrain_of(draft) and table.picture == before.table.picture:
        scenario = replace(scenario, table=before.table)  # with all that is known of it
    return Review(draft, scenario, scenario.table, tuple(place.found))
