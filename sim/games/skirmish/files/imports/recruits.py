"""A roster's fighters in its own words, whatever kind of file they came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sim.errors import BrokenFile, Refused
from sim.files import values
from sim.files.editing.keys import read as read_key
from sim.files.forms import Location
from sim.games.skirmish.files.imports.edition import LATER
from sim.games.skirmish.files.kit import ProfileForm
from sim.games.skirmish.files.sides import MOST_FIGHTERS, FighterForm
from sim.words import plain

LONGEST_ENTRY = 1000
LARGEST_ADVANCE = 10
FIGURES = tuple(ProfileForm.model_fields)
LISTS = ("weapons", "equipment", "skills", "injuries")
NOTHING = re.compile(r"[-–—]*|n/?a|none|null|no \w+ found", re.IGNORECASE)
_ADVANCE = re.compile(r"([-+−–])\s*(\d.*)")

Cells = list[tuple[str, str]]  # what each is, such as "ws" or "skills", and its text


@dataclass
class Recruit:
    where: str  # in the file, such as "row 4"
    name: str
    type: str = ""
    figures: dict[str, float] = field(default_factory=dict)
    advances: dict[str, float] = field(default_factory=dict)  # to be added to the profile
    armour: str = ""
    xp: int = 0
    listed: Cells = field(default_factory=list)  # those of the kinds in LISTS

    def add(self, cells: Cells, place: Location) -> None:
        self.listed += [(key, cell) for key, cell in cells if key in LISTS]
        _refuse_long(self.listed, place)


class Roster(NamedTuple):
    path: Path
    name: str  # of the gang
    recruits: list[Recruit]
    notes: list[str]

    def enlist(self, where: str, cells: Cells, headings: Mapping[str, str]) -> list[str]:
        """Adds a fighter, and returns any faults in it. `headings` has the file's word for each cell."""
        place = Location(f"{self.path}: {where}")
        _refuse_long(cells, place)
        given = dict(cells)
        figures, advances = _figures(given, headings, place)
        xp = 0
        try:
            xp = read_key(FighterForm, "xp", _figure(given.get("xp", "0")))
        except Refused as error:
            place.fault(headings["xp"], str(error))
        try:
            name = self._new_name(given.get("name"))
        except ValueError as error:
            place.fault(headings["name"], str(error))
            return place.faults
        if len(self.recruits) == MOST_FIGHTERS:
            raise BrokenFile([f"{place.where}: A side has at most {MOST_FIGHTERS} fighters."])
        recruit = Recruit(where, name, given.get("type", ""), figures, advances, given.get("armour", ""), xp)
        recruit.add(cells, place)
        self.recruits.append(recruit)
        return place.faults

    def _new_name(self, given: str | None) -> str:
        if not given:
            raise ValueError("The fighter has no name.")
        name = values.name(given)
        if twin := next((each for each in self.recruits if plain(each.name) == plain(name)), None):
            raise ValueError(f"The fighter in {twin.where} is also called {name}.")
        return name


def _refuse_long(cells: Cells, place: Location) -> None:
    if sum(len(cell) for _, cell in cells) > LONGEST_ENTRY:
        fault = f"The fighter has more than {LONGEST_ENTRY:,} characters, which is the limit."
        raise BrokenFile([f"{place.where}: {fault}"])


def _figure(cell: str) -> str:
    """Without a spreadsheet's ways of showing a number: '4, 3,5 and 5.00E+00."""
    cell = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", cell.lstrip("'"))
    return f"{float(cell):g}" if re.fullmatch(r"[0-9](\.[0-9]+)?[eE][+-]?0?[01]", cell) else cell


def _figures(
    given: Mapping[str, str], headings: Mapping[str, str], place: Location
) -> tuple[dict[str, float], dict[str, float]]:
    """A row's figures, and its advances: the cells such as +1 and -1."""
    figures: dict[str, float] = {}
    advances: dict[str, float] = {}
    for key in filter(given.__contains__, FIGURES):
        cell = _figure(given[key])
        if re.fullmatch(r"\d+\s*\+", cell):
            fault = f"{values.shown(cell)} is a roll to make, {LATER}"
            raise BrokenFile([f"{place.where}: {headings[key]}: {fault}"])
        if key == "m" and cell[-1:].isdigit() and "cm" in headings[key].lower():
            cell += " cm"
        try:
            if advance := _ADVANCE.fullmatch(cell):
                read = values.number if key == "m" else values.whole
                size = read(0, LARGEST_ADVANCE)(advance[2])
                advances[key] = size if advance[1] == "+" else -size
            else:
                figures[key] = read_key(ProfileForm, key, cell)
        except (ValueError, Refused) as error:
            place.fault(headings[key], str(error))
    return figures, advances
