"""From a file to its text, and from text to TOML tables, within limits that keep a refusal quick."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import chardet

from sim.errors import BrokenFile
from sim.files.kinds import WHAT_WORKS, advice_for

MOST_BYTES = 1_000_000
MOST_NESTING = 16
# Those of the scenario format. Offered more, chardet takes a lone é among coordinates for another alphabet's.
TOML_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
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


def read_text(path: Path, encodings: Sequence[str] | None = TOML_ENCODINGS) -> str:
    """The text of a file in one of `encodings`, or with None in any that is in common use."""
    if advice := advice_for(path):
        raise _broken(path, advice)
    data = read_bytes(path)
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        include_encodings=encodings,
        max_bytes=MOST_BYTES,
        prefer_superset=True,
        no_match_encoding=None,
    )
    if found["encoding"] is None:
        raise _broken(path, f"This is not a text file. Save text as UTF-8. {WHAT_WORKS}")
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError:
        raise _broken(
            path, "The file is cut off in the middle of a letter. Save it again as UTF-8."
        ) from None


def parse_toml(text: str, label: str) -> dict[str, Any]:
    if len(text) > MOST_BYTES:
        raise _broken(label, _TOO_LARGE.format(MOST_BYTES // 1_000_000))
    if _ENDLESS_KEY.search(text):
        raise _broken(label, _TOO_DEEP)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        fault = _syntax(str(error), text)
        if Path(label).suffix.lower() not in ("", ".toml"):
            fault += f" It may not be a scenario. {WHAT_WORKS} Rosters and maps are for `hotlz import`."
        raise _broken(label, fault) from None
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
        r"=\s*[\d.]+ ?(cm|mm|in|ft)": 'Put a length with its unit in quotes: "120 cm".',
        r"=\s*\d+,\d": "Write decimals with a point.",
        r"=\s*(True|False|TRUE|FALSE)": "Write true and false in lower case.",
        r"=\s*\[?\s*(?!true|false)[^\W\d]": "Put words in quotes.",
    }
    hint = next((hint for sign, hint in hints.items() if re.search(sign, line[:200])), "")
    if reason.startswith(("Cannot overwrite", "Cannot declare")):
        reason = "this is given twice"
        hint = "Each entry of a list starts with a header in [[two brackets]]."
    reason = reason[:1].lower() + reason[1:200]
    return f"line {number}: {line.strip()[:80]!r} is not valid TOML: {reason}. {hint}".strip()


def _broken(label: str | Path, fault: str) -> BrokenFile:
    return BrokenFile([f"{label}: {fault}"])
