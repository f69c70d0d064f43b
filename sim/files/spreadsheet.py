"""CSV that a spreadsheet shows as it was written."""

import csv
from collections.abc import Iterable
from io import StringIO


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    # Without the byte-order mark, Excel misreads names with accents.
    return text.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
