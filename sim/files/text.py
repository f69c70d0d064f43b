"""From a file to its text, and from text to TOML tables, within limits that keep a refusal quick."""

import re
import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from sim.errors import BrokenFile

MOST_BYTES = 1_000_000
MOST_NESTING = 16
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is meant, as the last fits almost anything
MOST_BITS = 64  # TOML's own limit, which tomllib does not enforce

# tomllib's time grows with the square of a dotted key's length, so these are caught before it runs.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""")
_TOO_LARGE = "The file is larger than {} MB, which is the limit."
_TOO_DEEP = f"Lists and tables are nested more than {MOST_NESTING} deep, which is the limit."
_TOO_LONG = "A number in the file has too many digits."


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        if path.is_dir():
            raise _broken(path, "This is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise _broken(path, f"The file cannot be read: {error.strerror}.") from None
    if len(data) > most:
        raise _broken(path, _TOO_LARGE.format(most // 1_000_000))
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    # Its measure of "mess" is meant for prose, and would turn down a page of coordinates.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise _broken(path, "This is not a text file. Save it as plain text in UTF-8.")
    return str(text)


def parse_toml(text: str, label: str) -> dict[str, Any]:
    if len(text) > MOST_BYTES:
        raise _broken(label, _TOO_LARGE.format(MOST_BYTES // 1_000_000))
    if _ENDLESS_KEY.search(text):
        raise _broken(label, _TOO_DEEP)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _broken(label, _syntax(str(error), text)) from None
    except RecursionError:
        raise _broken(label, _TOO_DEEP) from None
    except ValueError:
        raise _broken(label, _TOO_LONG) from None
    _measure(tables, label)
    return tables


def _measure(value: object, label: str, depth: int = 0) -> None:
    if depth > MOST_NESTING:
        raise _broken(label, _TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > MOST_BITS:
        raise _broken(label, _TOO_LONG)
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _measure(each, label, depth + 1)


def _syntax(message: str, text: str) -> str:
    """tomllib's complaint, with the line that it is about and the usual cause."""
    reason, _, where = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", where)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    hints = {
        "^```": "Delete the lines of backticks, which only mark out code in a message.",
        "[“”‘’]": 'Use straight quotes (").',
        "[\xa0\u200b\u202f]": "The line holds a no-break or invisible space: type it again.",
        r'=\s*[\d.]+["″]': 'Leave out the inch mark, or quote the length: "4″".',
        r"=\s*\d+,\d": "Write decimals with a point.",
        r"=\s*(True|False|TRUE|FALSE)": "Write true and false in lower case.",
        r"=\s*\[?\s*(?!true|false)[^\W\d]": "Put words in quotes.",
    }
    hint = next((hint for sign, hint in hints.items() if re.search(sign, line[:200])), "")
    if reason.startswith(("Cannot overwrite", "Cannot declare")):
        reason, hint = "this is given twice", "Each entry of a list starts with a header in [[two brackets]]."
    reason = reason[:1].lower() + reason[1:200]
    return f"line {number}: {line.strip()[:80]!r} is not valid TOML: {reason}. {hint}".strip()


def _broken(label: str | Path, fault: str) -> BrokenFile:
    return BrokenFile([f"{label}: {fault}"])
