"""The file around a save's content: its mark, format and checksum, and limits that keep a refusal quick."""

import base64
import hashlib
import json
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from sim.errors import BadInput, BrokenFile
from sim.files.saves.decode import BadData
from sim.files.saves.migrations import FORMAT, migrated
from sim.files.text import read_bytes

MOST_BYTES = 500_000_000  # 2 kB for each of the most commands, which is twice the usual
MOST_NESTING = 32

_MARK = re.compile(rb'\{\s*"hotlz"\s*:\s*"save"')
_TOO_LARGE = f"larger than {MOST_BYTES // 1_000_000} MB, which is the limit for a save."
_TOO_DEEP = f"Lists and objects are nested more than {MOST_NESTING} deep, which is the limit."


def compact(data: object) -> str:
    """The one spelling of some data that the checksum is taken over."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def seal(content: str) -> bytes:
    """`content` is compact JSON but for line breaks."""
    head = f'"hotlz":"save","format":{FORMAT},"checksum":"{_checksum(content)}"'
    data = f'{{{head},\n"content":{content}}}\n'.encode()
    if len(data) > MOST_BYTES:
        raise BadInput(f"The game cannot be saved: it is {_TOO_LARGE}")
    return data


def is_marked(start: bytes) -> bool:
    return bool(_MARK.search(start[:200].replace(b"\0", b"")))  # without its zeros, UTF-16 reads as ASCII


def unseal(path: Path) -> Any:
    """The content, in today's format."""
    with suppress(OSError):  # reading it gives the cause
        if path.stat().st_size > MOST_BYTES:
            raise broken(path, f"The file is {_TOO_LARGE}")
    return _content(path, read_bytes(path, MOST_BYTES))


def pack(content: str) -> str:
    """Sealed content as a short line of text, for another save to hold."""
    return base64.b64encode(zlib.compress(seal(content))).decode()


def unpack(label: str, packed: str) -> Any:
    """The content, in today's format."""
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(packed), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        raise broken(label, "The save is damaged: this part of it cannot be unpacked.") from None
    if len(data) > MOST_BYTES:
        raise broken(label, f"Unpacked, it is {_TOO_LARGE}")
    return _content(label, data)


def _content(path: Path | str, data: bytes) -> Any:
    file = _parse(path, data)
    if not isinstance(file, dict) or file.get("hotlz") != "save":
        raise broken(path, "This is not a Hot LZ save.")
    version = file.get("format")
    if type(version) is not int or version < 1:
        raise broken(path, "The save is damaged: it has no format number.")
    if version > FORMAT:
        newer = f"The save is in format {version}, which is newer than this version's format {FORMAT}."
        raise broken(path, f"{newer} Update Hot LZ to open it.")
    level: list[Any] = [file]
    for _ in range(MOST_NESTING):
        inside = (each.values() if type(each) is dict else each for each in level)
        level = [each for items in inside for each in items if type(each) in (dict, list)]
    if level:
        raise broken(path, _TOO_DEEP)
    if file.get("checksum") != _checksum(json.dumps(file.get("content"), separators=(",", ":"))):
        raise broken(
            path, "The save is damaged: its checksum shows that it has changed since it was written."
        )
    content = file.get("content")
    return migrated(content, version) if isinstance(content, dict) else content


def broken(path: Path | str, fault: str) -> BrokenFile:
    return BrokenFile([f"{path}: {fault}"])


def unusable(path: Path | str, error: BadData) -> BrokenFile:
    """The fault to report for a save whose checksum is right, but whose data this version cannot use."""
    fault = ": ".join([*error.where, str(error)])
    return broken(path, f"The save cannot be used: {fault}. It may be from a newer version of Hot LZ.")


def _checksum(content: str) -> str:
    # Some formatters write 48.0 as 48, and -0.0 as 0.
    text = re.sub(r"-0(?=[,\]}])", "0", re.sub(r"\.0(?=[,\]}])", "", content.replace("\n", "")))
    return hashlib.sha256(text.encode()).hexdigest()


def _parse(path: Path | str, data: bytes) -> Any:
    try:
        return json.loads(data)
    except RecursionError:
        raise broken(path, _TOO_DEEP) from None
    except ValueError as error:
        raise broken(path, _cause(data, error)) from None


def _cause(data: bytes, error: ValueError) -> str:
    if not data.strip():
        return "The file is empty."
    if not is_marked(data):
        return "This is not a Hot LZ save, or its beginning is damaged."
    if not isinstance(error, json.JSONDecodeError):
        return "The save is damaged: part of it cannot be read as text or numbers."
    # All that is left is a word, a number or a string that never ends.
    if error.msg.startswith(("Unterminated", "Invalid \\u")) or re.fullmatch(
        r"[\w.+-]*+[\s\0]*+", error.doc[error.pos :]
    ):
        return f"The save is cut short: it breaks off at line {error.lineno}."
    return f"The save is damaged at line {error.lineno}, column {error.colno}."
