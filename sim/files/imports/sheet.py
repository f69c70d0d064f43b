"""A gang's spreadsheet, as people keep one: finding its header, its columns and its fighters' rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sim.errors import BadInput, BrokenFile
from sim.files import values
from sim.files.forms import Place
from sim.files.imports import WORKBOOKS
from sim.files.skirmish.kit import ProfileForm
from sim.files.skirmish.sides import MOST_FIGHTERS
from sim.files.text import read_bytes, read_text
from sim.words import listed, plain

MOST_ROWS, MOST_COLUMNS = 5000, 200
LONGEST_ENTRY = 1000
HEADER_WITHIN = 50  # rows
SEPARATORS = ",;\t|"
FIGURES = tuple(ProfileForm.model_fields)
HEADINGS = {
    "name": "name fighter fightername fighters model modelname character member",
    "type": "type profile role rank class fightertype modeltype",
    "weapons": "weapons weapon equipment wargear gear kit guns gun weaponsequipment weaponsandequipment",
    "armour": "armour armor save sv armoursave armorsave",
    "m": "m move movement mv",
    "ws": "ws weaponskill",
    "bs": "bs ballisticskill",
    "s": "s str strength",
    "t": "t toughness",
    "w": "w wounds",
    "i": "i init initiative",
    "a": "a attacks",
    "ld": "ld leadership",
}
COLUMNS = {heading: key for key, headings in HEADINGS.items() for heading in headings.split()}
_NOTHING = re.compile(r"[-–—]*|n/?a|none|null", re.IGNORECASE)
_SUM = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|average|gang rating)\b(?::.*)?", re.IGNORECASE)
_ASIDE = re.compile(r"#|\*|(?:notes?|source|generated|exported|page)\b", re.IGNORECASE)
_TOO_LONG = f"The fighter has more than {LONGEST_ENTRY:,} characters, which is the limit."
_END = "\0"
Row = tuple[int, list[str]]  # its number in the spreadsheet, and its cells


@dataclass
class Recruit:
    row: int
    name: str
    type: str = ""
    figures: dict[str, float] = field(default_factory=dict)
    weapons: list[str] = field(default_factory=list)  # whole cells
    armour: str = ""


class Sheet(NamedTuple):
    path: Path
    recruits: list[Recruit]
    notes: list[str]


def squashed(words: str) -> str:
    """Only the letters and digits, so that "Las-pistol" finds laspistol."""
    return re.sub(r"[\W_]+", "", words.casefold())


def read_sheet(path: Path, encoding: str | None = None) -> Sheet:
    text, place = _text(path, encoding), Place(str(path))
    (_, header), *rows = _from_header(text, place)
    keys = list(map(_column, header))
    for key in dict.fromkeys(keys):
        if key not in (None, "weapons") and keys.count(key) > 1:
            both = listed(values.shown(each) for each in header if _column(each) == key)
            place.fault("", f"The columns {both} mean the same. Rename or remove one.")
    place.refuse_faults()
    unread = [values.shown(each) for each, key in zip(header, keys, strict=True) if each and not key]
    sheet = Sheet(path, [], [f"Columns that are not used: {listed(unread[:20])}."] if unread else [])
    rows = [(number, cells) for number, cells in rows if any(cells) and cells != header]
    # Where fighters have figures, a row with only its first words is a heading or a footnote.
    figured = any(
        cell and key in FIGURES for _, cells in rows for key, cell in zip(keys, cells, strict=False)
    )
    for number, cells in rows:
        first, *others = filter(None, cells)
        short = len(cells) == 1 and len(header) > 1
        if _SUM.fullmatch(first) or (
            not others
            and (short or figured or _ASIDE.match(first))
            and keys[cells.index(first) :][:1] != ["weapons"]
        ):
            sheet.notes.append(f"Row {number}, {values.shown(first)}, is not read as a fighter.")
        else:
            _read_row(sheet, number, header, keys, cells, place.inside(f"row {number}"))
    if not sheet.recruits and not place.faults:
        place.fault("", "There are no fighters under the header.")
    place.refuse_faults()
    return sheet


def _text(path: Path, encoding: str | None) -> str:
    if path.suffix.lower() in WORKBOOKS:
        raise BrokenFile([f"{path}: This is a workbook. Save its roster as CSV, and import that."])
    if encoding is None:
        return read_text(path)
    try:
        return read_bytes(path).decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise BadInput(
            f"No encoding is called {values.shown(encoding)}. Try utf-8, cp1250 or cp1251."
        ) from None
    except ValueError:
        raise BrokenFile([f"{path}: The file is not in {encoding}. Choose another encoding."]) from None


def _column(heading: str) -> str | None:
    """Perhaps with a unit or a number after it, as in "M (in)" and "Weapon 2"."""
    word = squashed(re.sub(r"[(\[].*", "", heading[: values.LONGEST_NAME]))
    return COLUMNS.get(word) or ("weapons" if re.fullmatch(r"\w*weapons?\d*", word) else None)


def _figure(cell: str) -> str:
    """Without a spreadsheet's ways of showing a number: '4, 3,5 and 5.00E+00."""
    cell = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", cell.lstrip("'"))
    return f"{float(cell):g}" if re.fullmatch(r"[0-9](\.[0-9]+)?[eE][+-]?0?[01]", cell) else cell


def _rows(text: str, separator: str, place: Place) -> Iterator[Row]:
    # A last line of our own is swallowed only by a quote that is never closed.
    lines, number = StringIO(f"{text}\n{_END}", newline=None), 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if cells == [_END]:
                return
            cells = [cell.replace("\u200b", "").strip() for cell in cells]
            while len(cells) > MOST_COLUMNS and not cells[-1]:
                cells.pop()
            if number > MOST_ROWS or len(cells) > MOST_COLUMNS:
                limit = f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
                raise BrokenFile([f"{place.where}: row {number}: A roster has at most {limit}."])
            yield number, cells
    except csv.Error:
        number += 1
    raise BrokenFile([f"{place.where}: row {number}: A quote is left open, or a cell is far too long."])


def _from_header(text: str, place: Place) -> list[Row]:
    """The separator and the header are those that give the most known columns, Name among them."""
    text, best, faults = text.rstrip(f"{SEPARATORS} \r\n"), (0, "", 0), list[BrokenFile]()
    for separator in SEPARATORS:
        try:
            for index, (_, cells) in enumerate(islice(_rows(text, separator, place), HEADER_WITHIN)):
                known = set(map(_column, cells)) - {None}
                if "name" in known and len(known) > best[0]:
                    best = len(known), separator, index
        except BrokenFile as fault:
            faults.append(fault)
    if not best[0]:
        missing = (
            "No row is a header with a Name column. A roster has columns such as Name, Type and Weapons."
        )
        raise faults[0] if faults else BrokenFile([f"{place.where}: {missing}"])
    return list(_rows(text, best[1], place))[best[2] :]


def _read_row(
    sheet: Sheet, number: int, header: list[str], keys: list[str | None], cells: list[str], place: Place
) -> None:
    keys = keys.copy()
    while not header[len(keys) - 1]:
        keys.pop()
    if any(cells[len(header) :]) and keys[-1] != "weapons":
        place.fault("", "The row has more cells than the header. Put a list of weapons in quotes.")
        return
    keys += ["weapons" if keys[-1] == "weapons" else None] * len(cells)
    pairs = [(key, cell) for key, cell in zip(keys, cells, strict=False) if key and cell]
    if sum(len(cell) for _, cell in pairs) > LONGEST_ENTRY:
        raise BrokenFile([f"{place.where}: {_TOO_LONG}"])
    pairs = [(key, cell) for key, cell in pairs if key == "name" or not _NOTHING.fullmatch(cell)]
    given, weapons = dict(pairs), [cell for key, cell in pairs if key == "weapons"]
    if not given:
        return
    if given.keys() == {"weapons"} and sheet.recruits:  # one weapon to a row, under the fighter's own
        sheet.recruits[-1].weapons += weapons
        if sum(map(len, sheet.recruits[-1].weapons)) > LONGEST_ENTRY:
            raise BrokenFile([f"{place.where}: {_TOO_LONG}"])
        return
    figures = {key: given[key] for key in FIGURES if key in given}
    if roll := next((key for key, cell in figures.items() if re.fullmatch(r"\d+\s*\+", cell)), None):
        fault = (
            f"{values.shown(figures[roll])} is a roll to make, so this roster is for the later edition "
            "of the game. Hot LZ plays the first, where a higher number is better, as in WS 3."
        )
        raise BrokenFile([f"{place.where}: {header[keys.index(roll)]}: {fault}"])
    read = Place("")
    form = ProfileForm.read({key: _figure(cell) for key, cell in figures.items()}, read)
    for key, _, fault in (each.partition(": ") for each in read.faults):
        place.fault(header[keys.index(key)], fault)
    try:
        if "name" not in given:
            raise ValueError("The fighter has no name.")
        name = values.name(given["name"])
        if twin := next((each for each in sheet.recruits if plain(each.name) == plain(name)), None):
            raise ValueError(f"The fighter in row {twin.row} is also called {name}.")
    except ValueError as error:
        place.fault(header[keys.index("name")], str(error))
        return
    if len(sheet.recruits) == MOST_FIGHTERS:
        raise BrokenFile([f"{place.where}: A side has at most {MOST_FIGHTERS} fighters."])
    sheet.recruits.append(
        Recruit(number, name, given.get("type", ""), form.given(), weapons, given.get("armour", ""))
    )
