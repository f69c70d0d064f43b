"""The sheets of an .xlsx or .ods workbook, as rows of text.

calamine makes room for every cell between a sheet's corners, and ends the process if there is none. So each
part of the archive is measured first, and calamine is given only the parts that were measured.
"""

import re
import zlib
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sim.errors import BrokenFile
from sim.files.markup import elements
from sim.files.text import read_bytes

MOST_BYTES = 50_000_000  # with its pictures, which are never unpacked
MOST_UNPACKED = 10_000_000
MOST_PARTS = 1000
MOST_TAGS = 500_000  # a filled cell takes about four
MOST_ROWS = 5000
MOST_COLUMNS = 200
MOST_CELLS = 2_000_000  # of all the sheets, each from A1 to its last filled row and column
MOST_LETTERS = 200_000_000  # if every filled cell were as long as the longest
_NOT_A_WORKBOOK = "The workbook is damaged, or has a password. Save it again as .xlsx, .ods or CSV."
_REFERENCE = re.compile(r"([A-Z]{1,9})([0-9]{1,12})")

Rows = list[list[str]]


def read_workbook(path: Path) -> dict[str, Rows]:
    """The visible sheets by name, each from its cell A1. A formula gives the value that was saved."""
    try:
        book = CalamineWorkbook.from_filelike(_measured(path))
        return {
            sheet.name: _rows(book, sheet.name)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except BrokenFile:
        raise
    except (BadZipFile, CalamineError, EOFError, OverflowError, RuntimeError, ValueError, zlib.error):
        raise BrokenFile([f"{path}: {_NOT_A_WORKBOOK}"]) from None


def _rows(book: CalamineWorkbook, name: str) -> Rows:
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    return [[f"{cell:.10g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]


def _measured(path: Path) -> BytesIO:
    """A copy of the archive with only its XML, once that is found to be within the limits."""
    copy = BytesIO()
    size = _Size(path)
    with ZipFile(BytesIO(read_bytes(path, MOST_BYTES))) as archive, ZipFile(copy, "w") as kept:
        parts = {
            part.filename: part
            for part in archive.infolist()
            if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
        }
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts.values()) > MOST_UNPACKED:
            limit = f"{MOST_UNPACKED // 1_000_000} MB or {MOST_PARTS:,} parts"
            raise BrokenFile([f"{path}: The workbook unpacks to more than {limit}, which is the limit."])
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with archive.open(part) as file:
                data = file.read(part.file_size)
            if data and name != "mimetype":
                size.add(data)
            kept.writestr(name, data)
    copy.seek(0)
    return copy


class _Size:
    """How much room a workbook's cells will take. `add` refuses a part that takes it past a limit."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tags = 0
        self.cells = 0
        self.filled = 0
        self.longest = 0

    def add(self, part: bytes) -> None:
        self.tags += part.count(b"<")
        self._refuse_too_much()
        for element in elements(part, str(self.path)):
            if element.tag == "sheetdata":
                self._add_xlsx_sheet(element)
            elif element.tag == "table":
                self._add_ods_sheet(element)
            elif element.tag in ("si", "f", "table-cell", "covered-table-cell"):
                self.longest = max(self.longest, _letters(element))
            if element.tag == "sst":
                self.cells += _count(element, "uniquecount", 0)
            elif element.tag == "f" and "ref" in element.attrib:  # a formula that a range shares
                self._reach(*_cell_at(element.attrib["ref"].rpartition(":")[2]))
            self._refuse_too_much()

    def _refuse_too_much(self) -> None:
        if self.tags > MOST_TAGS or self.cells > MOST_CELLS or self.filled * self.longest > MOST_LETTERS:
            fault = "The workbook holds too much. Save the roster's sheet by itself, and import that."
            raise BrokenFile([f"{self.path}: {fault}"])

    def _add_xlsx_sheet(self, sheet: Element) -> None:
        number = rows = columns = 0
        for row in sheet.iter("row"):
            number = _count(row, "r", number + 1)
            column = 0
            for cell in row.iter("c"):
                at, column = _cell_at(cell.attrib["r"]) if "r" in cell.attrib else (number, column + 1)
                if len(cell):
                    self.filled += 1
                    rows = max(rows, at)
                    columns = max(columns, column)
        self._reach(rows, columns)
        self.cells += rows * columns

    def _add_ods_sheet(self, sheet: Element) -> None:
        """Empty rows and cells at the end are repeated to the sheet's edge, and take no room."""
        number = rows = columns = 0
        for row in sheet.iter("table-row"):
            tall = _count(row, "number-rows-repeated", 1)
            number += tall
            column = 0
            for cell in row:
                wide = _count(cell, "number-columns-repeated", 1)
                column += wide
                if any("value" in key or key == "formula" for key in cell.attrib):
                    self.filled += tall * wide
                    rows = number
                    columns = max(columns, column)
        self._reach(rows, columns)
        self.cells += rows * columns

    def _reach(self, row: int, column: int) -> None:
        if row > MOST_ROWS or column > MOST_COLUMNS:
            limit = f"The limit is {MOST_ROWS:,} rows and {MOST_COLUMNS} columns."
            raise BrokenFile([f"{self.path}: A sheet reaches row {row:,} and column {column:,}. {limit}"])


def _count(element: Element, key: str, usual: int) -> int:
    return abs(int(element.get(key, usual)))


def _letters(cell: Element) -> int:
    """An .ods file gives a run of spaces as a count, and may give a cell's text as an attribute."""
    spaces = sum(_count(run, "c", 1) for run in cell.iter("s"))
    return spaces + sum(map(len, cell.itertext())) + sum(map(len, cell.attrib.values()))


def _cell_at(reference: str) -> tuple[int, int]:
    """The row and column of a reference such as B7."""
    found = _REFERENCE.fullmatch(reference.upper().replace("$", ""))
    if found is None:
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column
