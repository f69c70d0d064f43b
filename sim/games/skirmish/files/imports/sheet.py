"""A gang's spreadsheet, as people keep one: finding its header, its columns and its fighters' rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from sim.errors import BadInput, BrokenFile
from sim.files import values
from sim.files.forms import Location
from sim.files.kinds import SPREADSHEETS, advice_for
from sim.files.text import read_bytes, read_text
from sim.files.workbooks import MOST_COLUMNS, MOST_ROWS, read_workbook
from sim.games.skirmish.files.imports.edition import later_edition
from sim.games.skirmish.files.imports.made import as_name, title
from sim.games.skirmish.files.imports.recruits import FIGURES, LISTS, NOTHING, Roster
from sim.games.skirmish.files.imports.spellings import squashed
from sim.games.skirmish.files.imports.yaktribe import read_yaktribe
from sim.words import listed

HEADER_WITHIN = 50  # rows
SEPARATORS = ",;\t|"
CARRIED = ("weapons", "equipment")
HEADINGS = {
    "name": "name fighter fightername fighters model modelname character member",
    "type": "type profile role rank class fightertype modeltype",
    "weapons": "weapons weapon guns gun grenades",
    "equipment": "equipment wargear gear kit items ammo weaponsequipment weaponsandequipment",
    "skills": "skills skill",
    "injuries": "injuries injury seriousinjuries lastinginjuries",
    "xp": "xp exp experience experiencepoints",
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
_SUM = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|average|gang rating)\b(?::.*)?", re.IGNORECASE)
_ASIDE = re.compile(r"#|\*|(?:notes?|source|generated|exported|page)\b", re.IGNORECASE)
_NO_HEADER = "No row is a header with a Name column. A roster has columns such as Name, Type and Weapons."
_RULED = re.compile(r"[-–—=─:+| ]+")  # a line under a header, or between rows
_MARKDOWN = re.compile(r"^(?=.*\|)[ \t|:]*-[-| \t:]*\r?$", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,3}|`)(\S.{0,200}?)\1(?!\w)")
_END = "\0"
Row = tuple[int, list[str]]  # its number in the spreadsheet, and its cells


class Header(NamedTuple):
    known: int  # how many of its columns are understood
    start: int  # its index among the rows


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    """Any kind of roster. Only one in plain text needs an `encoding`; the others state their own."""
    if path.suffix.lower() == ".xml":
        return read_yaktribe(path)
    if path.suffix.lower() in SPREADSHEETS:
        return _from_workbook(path)
    return _from_rows(path, *_text_rows(_text(path, encoding), Location(str(path))))


def _from_workbook(path: Path) -> Roster:
    """The roster is the first of the sheets with the most known columns."""
    sheets = {
        name: [(number, _trimmed(cells)) for number, cells in enumerate(rows, 1)]
        for name, rows in read_workbook(path).items()
    }
    headers = {name: header for name, rows in sheets.items() if (header := _header(rows))}
    if not headers:
        raise BrokenFile([f"{path}: {_NO_HEADER}"])
    chosen = max(headers, key=lambda name: headers[name].known)
    roster = _from_rows(path, sheets[chosen], headers[chosen].start)
    if others := [values.shown(name) for name, rows in sheets.items() if rows and name != chosen]:
        roster.notes.append(f"The sheet {values.shown(chosen)} is read, and not {listed(others[:20], 'or')}.")
    return roster


def _gang_name(above: list[Row]) -> str | None:
    """What follows a label such as "Gang:", in its cell or the next, in the rows above the header."""
    for _, cells in above:
        for cell, following in pairwise([*cells, ""]):
            label, _, name = cell.partition(":")
            if squashed(label) in ("gang", "gangname") and (name.strip() or following):
                return name.strip() or following
    return None


def _from_rows(path: Path, rows: list[Row], start: int) -> Roster:
    """`start` is the header's index."""
    place = Location(str(path))
    name = _gang_name(rows[:start])
    (_, header), *rows = rows[start:]
    if fault := later_edition(map(_heading, header)):
        raise BrokenFile([f"{path}: {fault}"])
    keys = list(map(_column, header))
    for key in dict.fromkeys(keys):
        if key not in (None, *LISTS) and keys.count(key) > 1:
            both = listed(values.shown(each) for each in header if _column(each) == key)
            place.fault("", f"The columns {both} mean the same. Rename or remove one.")
    place.refuse_faults()
    unread = [values.shown(each) for each, key in zip(header, keys, strict=True) if each and not key]
    notes = [f"Columns that are not used: {listed(unread[:20])}."] if unread else []
    roster = Roster(path, as_name(name) if name else title(path.stem), [], notes)
    rows = [(number, cells) for number, cells in rows if _has_words(cells) and cells != header]
    # Where fighters have figures, a row with only its first words is a heading or a footnote.
    figured = any(
        cell and key in FIGURES for _, cells in rows for key, cell in zip(keys, cells, strict=False)
    )
    for number, cells in rows:
        if _is_aside(cells, keys, figured):
            first = next(filter(None, cells))
            roster.notes.append(f"Row {number}, {values.shown(first)}, is not read as a fighter.")
        else:
            place.faults.extend(_read_row(roster, number, header, keys, cells))
    if not roster.recruits and not place.faults:
        place.fault("", "There are no fighters under the header.")
    place.refuse_faults()
    return roster


def _is_aside(cells: list[str], keys: list[str | None], figured: bool) -> bool:
    """Whether a row is a total, a heading or a footnote. `figured` is whether any fighter has figures."""
    first, *others = filter(None, cells)
    name = dict(zip(keys, cells, strict=False)).get("name")
    if any(map(_SUM.fullmatch, [first, name] if name else cells)):
        return True
    column = cells.index(first)
    if others or (column < len(keys) and keys[column] in LISTS):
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
    if re.fullmatch(r"\w*weapons?\d*", word):
        return "weapons"
    unnumbered = COLUMNS.get(word.rstrip("0123456789"))
    return unnumbered if unnumbered in LISTS else COLUMNS.get(word)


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
            cells = _trimmed(cells)
            while len(cells) > MOST_COLUMNS and not cells[-1]:
                cells.pop()
            if number > MOST_ROWS or len(cells) > MOST_COLUMNS:
                limit = f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
                raise BrokenFile([f"{place.where}: row {number}: A roster has at most {limit}."])
            yield number, cells
    except csv.Error:
        number += 1
    raise BrokenFile([f"{place.where}: row {number}: A quote is left open, or a cell is far too long."])


def _trimmed(cells: list[str]) -> list[str]:
    return [cell.replace("\u200b", "").strip() for cell in cells]


def _header(rows: Iterable[Row]) -> Header | None:
    """The row with the most known columns, Name among them."""
    headers = []
    for index, (_, cells) in enumerate(islice(rows, HEADER_WITHIN)):
        known = set(map(_column, cells)) - {None}
        if "name" in known:
            headers.append(Header(len(known), index))
    return max(headers, key=lambda header: header.known, default=None)


def _until_fault(rows: Iterator[Row], faults: list[BrokenFile]) -> Iterator[Row]:
    try:
        yield from rows
    except BrokenFile as fault:
        faults.append(fault)


def _text_rows(text: str, place: Location) -> tuple[list[Row], int]:
    """The rows, split by the separator that gives the best header, and that header's index."""
    text = text.rstrip(f"{SEPARATORS} \r\n")
    headers = {}
    faults: list[BrokenFile] = []
    for separator in SEPARATORS:
        if header := _header(_until_fault(_rows(text, separator, place), faults)):
            headers[separator] = header
    if not headers:
        raise faults[0] if faults else BrokenFile([f"{place.where}: {_NO_HEADER}"])
    best = max(headers, key=lambda separator: headers[separator].known)
    return list(_rows(text, best, place)), headers[best].start


def _read_row(
    roster: Roster, number: int, header: list[str], keys: list[str | None], cells: list[str]
) -> list[str]:
    """Adds the row to the roster, and returns its faults."""
    place = Location(f"{roster.path}: row {number}")
    keys = keys.copy()
    while not header[len(keys) - 1]:
        keys.pop()
    if any(cells[len(header) :]) and keys[-1] not in CARRIED:
        return [f"{place.where}: The row has more cells than the header. Put a list of weapons in quotes."]
    keys += [keys[-1] if keys[-1] in CARRIED else None] * len(cells)
    pairs = [(key, cell) for key, cell in zip(keys, cells, strict=False) if key and cell]
    pairs = [(key, cell) for key, cell in pairs if key == "name" or not NOTHING.fullmatch(cell)]
    if not pairs:
        return []
    if roster.recruits and all(key in LISTS for key, _ in pairs):  # one to a row, under the fighter's own
        roster.recruits[-1].add(pairs, place)
        return []
    headings = {key: heading for key, heading in zip(keys, header, strict=False) if key}
    return roster.enlist(f"row {number}", pairs, headings)
