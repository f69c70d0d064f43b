"""A gang's spreadsheet, as people keep one: finding its header, its columns and its fighters' rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sim.errors import BadInput, BrokenFile, Refused
from sim.files import values
from sim.files.editing.keys import read as read_key
from sim.files.forms import Location
from sim.files.kinds import advice_for
from sim.files.text import read_bytes, read_text
from sim.games.skirmish.files.imports.edition import LATER, later_edition
from sim.games.skirmish.files.kit import ProfileForm
from sim.games.skirmish.files.sides import MOST_FIGHTERS
from sim.words import listed, plain

MOST_ROWS = 5000
MOST_COLUMNS = 200
LONGEST_ENTRY = 1000
LARGEST_ADVANCE = 10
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
_RULED = re.compile(r"[-–—=─:+| ]+")  # a line under a header, or between rows
_MARKDOWN = re.compile(r"^(?=.*\|)[ \t|:]*-[-| \t:]*\r?$", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,3}|`)(\S.{0,200}?)\1(?!\w)")
_ADVANCE = re.compile(r"([-+−–])\s*(\d.*)")
_END = "\0"
Row = tuple[int, list[str]]  # its number in the spreadsheet, and its cells


@dataclass
class Recruit:
    row: int
    name: str
    type: str = ""
    figures: dict[str, float] = field(default_factory=dict)
    advances: dict[str, float] = field(default_factory=dict)  # to be added to the profile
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
    text = _text(path, encoding)
    place = Location(str(path))
    (_, header), *rows = _from_header(text, place)
    if fault := later_edition(map(_heading, header)):
        raise BrokenFile([f"{path}: {fault}"])
    keys = list(map(_column, header))
    for key in dict.fromkeys(keys):
        if key not in (None, "weapons") and keys.count(key) > 1:
            both = listed(values.shown(each) for each in header if _column(each) == key)
            place.fault("", f"The columns {both} mean the same. Rename or remove one.")
    place.refuse_faults()
    unread = [values.shown(each) for each, key in zip(header, keys, strict=True) if each and not key]
    sheet = Sheet(path, [], [f"Columns that are not used: {listed(unread[:20])}."] if unread else [])
    rows = [(number, cells) for number, cells in rows if _has_words(cells) and cells != header]
    # Where fighters have figures, a row with only its first words is a heading or a footnote.
    figured = any(
        cell and key in FIGURES for _, cells in rows for key, cell in zip(keys, cells, strict=False)
    )
    for number, cells in rows:
        if _is_aside(cells, keys, figured):
            first = next(filter(None, cells))
            sheet.notes.append(f"Row {number}, {values.shown(first)}, is not read as a fighter.")
        else:
            _read_row(sheet, number, header, keys, cells, place.inside(f"row {number}"))
    if not sheet.recruits and not place.faults:
        place.fault("", "There are no fighters under the header.")
    place.refuse_faults()
    return sheet


def _is_aside(cells: list[str], keys: list[str | None], figured: bool) -> bool:
    """Whether a row is a total, a heading or a footnote. `figured` is whether any fighter has figures."""
    first, *others = filter(None, cells)
    if _SUM.fullmatch(first):
        return True
    column = cells.index(first)
    if others or (column < len(keys) and keys[column] == "weapons"):
        return False
    short = len(cells) == 1 and len(keys) > 1
    return short or figured or _ASIDE.match(first) is not None


def _text(path: Path, encoding: str | None) -> str:
    if encoding is None or advice_for(path):
        return read_text(path, encodings=None)
    try:
        return read_bytes(path).decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise BadInput(
            f"No encoding is called {values.shown(encoding)}. Try utf-8, cp1250 or cp1251."
        ) from None
    except ValueError:
        raise BrokenFile([f"{path}: The file is not in {encoding}. Choose another encoding."]) from None


def _has_words(cells: list[str]) -> bool:
    return any(cell and not _RULED.fullmatch(cell) for cell in cells)


def _heading(cell: str) -> str:
    """Without a unit or a remark in brackets, as in "M (in)"."""
    return squashed(re.sub(r"[(\[].*", "", cell[: values.LONGEST_NAME]))


def _column(heading: str) -> str | None:
    """Perhaps with a number after it, as in "Weapon 2"."""
    word = _heading(heading)
    return COLUMNS.get(word) or ("weapons" if re.fullmatch(r"\w*weapons?\d*", word) else None)


def _figure(cell: str) -> str:
    """Without a spreadsheet's ways of showing a number: '4, 3,5 and 5.00E+00."""
    cell = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", cell.lstrip("'"))
    return f"{float(cell):g}" if re.fullmatch(r"[0-9](\.[0-9]+)?[eE][+-]?0?[01]", cell) else cell


def _cells(lines: Iterable[str], separator: str, markdown: bool) -> Iterator[list[str]]:
    if not markdown:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ([_unmarked(cell) for cell in re.split(r"(?<!\\)\|", line)] for line in lines)


def _unmarked(cell: str) -> str:
    """A cell of a Markdown table as it is displayed."""
    cell = _EMPHASIS.sub(r"\2", re.sub(r"<br ?/?>", "\n", cell))
    return re.sub(r"\\([^\w\s]|_)", r"\1", cell)


def _rows(text: str, separator: str, place: Location) -> Iterator[Row]:
    # A last line of our own is swallowed only by a quote that is never closed.
    lines = StringIO(f"{text}\n{_END}", newline=None)
    number = 0
    markdown = separator == "|" and _MARKDOWN.search(text) is not None
    try:
        for number, cells in enumerate(_cells(lines, separator, markdown), 1):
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


def _from_header(text: str, place: Location) -> list[Row]:
    """The separator and the header are those that give the most known columns, Name among them."""
    text = text.rstrip(f"{SEPARATORS} \r\n")
    headers = []
    faults = []
    for separator in SEPARATORS:
        try:
            for index, (_, cells) in enumerate(islice(_rows(text, separator, place), HEADER_WITHIN)):
                known = set(map(_column, cells)) - {None}
                if "name" in known:
                    headers.append((len(known), separator, index))
        except BrokenFile as fault:
            faults.append(fault)
    if headers:
        _, separator, index = max(headers, key=lambda header: header[0])
        return list(_rows(text, separator, place))[index:]
    if faults:
        raise faults[0]
    missing = "No row is a header with a Name column. A roster has columns such as Name, Type and Weapons."
    raise BrokenFile([f"{place.where}: {missing}"])


def _read_row(
    sheet: Sheet, number: int, header: list[str], keys: list[str | None], cells: list[str], place: Location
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
    given = dict(pairs)
    weapons = [cell for key, cell in pairs if key == "weapons"]
    if not given:
        return
    if given.keys() == {"weapons"} and sheet.recruits:  # one weapon to a row, under the fighter's own
        sheet.recruits[-1].weapons += weapons
        if sum(map(len, sheet.recruits[-1].weapons)) > LONGEST_ENTRY:
            raise BrokenFile([f"{place.where}: {_TOO_LONG}"])
        return
    headings = dict(zip(keys, header, strict=False))
    figures, advances = _figures(given, headings, place)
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
    recruit = Recruit(
        row=number,
        name=name,
        type=given.get("type", ""),
        figures=figures,
        advances=advances,
        weapons=weapons,
        armour=given.get("armour", ""),
    )
    sheet.recruits.append(recruit)


def _figures(
    given: dict[str, str], headings: dict[str | None, str], place: Location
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
