"""Which files an output may replace. `atomic.write_whole` then writes it."""

import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from sim.errors import BadInput, BrokenFile
from sim.files.folders import SUFFIX
from sim.files.saves.envelope import is_marked
from sim.files.terrain import PICTURES
from sim.files.text import MOST_BYTES, read_text


class Kind(NamedTuple):
    name: str
    suffixes: tuple[str, ...]


PICTURE = Kind("a picture", PICTURES)
ANIMATION = Kind("an animation", (".gif",))
DRAWING = Kind("a vector drawing", (".svg",))
SHEET = Kind("a spreadsheet", (".csv", ".tsv"))
REPORT = Kind("a report", (".html", ".htm"))
FIGURES = Kind("a JSON file", (".json",))
SAVE = Kind("a saved game", (SUFFIX, ".json"))
SCENARIO = Kind("a scenario", (".toml",))
PYTHON = Kind("house rules in Python", (".py",))
KINDS = PICTURE, ANIMATION, DRAWING, SHEET, REPORT, FIGURES, SAVE, SCENARIO, PYTHON

# A scenario with a fault in it is still somebody's work, so these two do not ask for valid TOML.
_FIRST_STATEMENT = re.compile(rb"""[\xef\xbb\xbf\xfe\xff]*+(?:\s|#.*+)*+(?:\[++ *+[A-Za-z]|[\w"' \t.-]++=)""")
_PICTURE_KEY = re.compile(r"""picture["' \t]*+=[ \t]*+("(?:[^"\\\n]|\\.)++"|'[^'\n]++')""", re.IGNORECASE)


def check_outputs(
    outputs: Mapping[Kind, str | Path | None],
    reads: Iterable[str | Path | None] = (),
    *,
    force: bool = False,
    updating: str | Path | None = None,
    way_out: str = "add --force",
) -> None:
    """Raises BadInput if an output cannot be written or, unless forced, would take something else's place.

    Call it once with all of a job's outputs, before any work. `reads` is the files that the job reads:
    of those, not even force replaces a roster or a map. `updating` is a save or scenario that the job was
    asked to change in place. `way_out` ends the message, and tells the user how to force it.
    """
    paths = {kind: Path(path) for kind, path in outputs.items() if path}
    inputs = [Path(path) for path in reads if path]
    for path in paths.values():
        _check_writable(path)
        if any(_same_file(path, each) for each in inputs) and not _kept_kind(path):
            raise BadInput(f"{path}: That is the file being read. Give the output another name.")
    if force:
        return
    for kind, path in paths.items():
        if any(_same_file(path, other) for other_kind, other in paths.items() if other_kind != kind):
            fault = "Two outputs would be written to this one file."
        elif updating and _same_file(path, Path(updating)):
            continue
        else:
            fault = _in_the_way(path, inputs) or _wrong_suffix(path, kind)
        if fault:
            raise BadInput(f"{path}: {fault} Give the output another name, or {way_out}.")


def _check_writable(path: Path) -> None:
    target = _target(path)
    try:
        if not target.parent.is_dir():
            raise BadInput(f"{path} cannot be written: there is no folder {target.parent}.")
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} cannot be written: it is a folder or a device, not a file.")
        with suppress(FileNotFoundError):
            target.stat()  # a name that is too long, or a loop of links
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    if not os.access(target.parent, os.W_OK):
        raise BadInput(f"{path} cannot be written: its folder is read-only.")


def _in_the_way(path: Path, inputs: list[Path]) -> str:
    """What would be lost by writing there, if anything."""
    if any(_same_file(path, each) for each in inputs):
        return "That is the file being read."
    if kind := _kept_kind(path):
        return f"The file exists, and is {kind.name}."
    if path.exists() and not os.access(path, os.W_OK):
        return "The file is read-only."
    if path.exists() or path.suffix.lower() in PICTURE.suffixes:
        for scenario in _scenarios_near(path, inputs):
            if any(_same_file(path, picture) for picture in _pictures_of(scenario)):
                return f"That is the picture of the table in {scenario.name}."
    return ""


def _wrong_suffix(path: Path, kind: Kind) -> str:
    for suffix in _suffixes(path):
        owner = next((each for each in KINDS if suffix in each.suffixes), None)
        if owner and suffix not in kind.suffixes:
            return f"A name that ends in {suffix} is for {owner.name}, and this output is {kind.name}."
    return ""


def _kept_kind(path: Path) -> Kind | None:
    """SAVE or SCENARIO if the file is one, by its content or its name."""
    if not path.is_file():
        return None
    start = _start(path)
    if is_marked(start) or SUFFIX in _suffixes(path):
        return SAVE
    if _FIRST_STATEMENT.match(start) or ".toml" in _suffixes(path):
        return SCENARIO
    return None


def _scenarios_near(path: Path, inputs: list[Path]) -> Iterator[Path]:
    """The inputs, and the scenarios beside them, beside the output, or in the folder above it."""
    yield from inputs
    folders = {_target(each.parent) for each in (path, *inputs)}
    folders |= {_target(path).parent, _target(path).parent.parent}
    for folder in sorted(folders):
        with suppress(OSError):
            yield from sorted(folder.glob("*.[tT][oO][mM][lL]"))


def _pictures_of(scenario: Path) -> Iterator[Path]:
    if b"picture" not in _start(scenario).lower():
        return
    try:
        text = read_text(scenario)
    except BrokenFile:
        return
    for quoted in _PICTURE_KEY.findall(text):
        try:
            name = tomllib.loads(f"name = {quoted}")["name"]
        except tomllib.TOMLDecodeError:
            name = quoted[1:-1]
        name = name.strip().replace("\\", "/")
        # Windows would go to the network to look at a name that starts with two slashes.
        if not name.startswith("//") and "\0" not in name:
            yield scenario.parent / name


def _start(path: Path) -> bytes:
    """As much of a file as a scenario may hold. Without its zeros, UTF-16 reads as ASCII."""
    with suppress(OSError):
        if path.is_file():  # looking into a pipe would use up what is coming through it
            with path.open("rb") as file:
                return file.read(MOST_BYTES).replace(b"\0", b"")
    return b""


def _same_file(one: Path, other: Path) -> bool:
    """Names that differ only in letter case are one file on Windows and macOS, so they are one here."""
    with suppress(OSError):
        if one.samefile(other):
            return True
    return _folded(one) == _folded(other)


def _folded(path: Path) -> str:
    return normalize("NFC", str(_target(path))).casefold()


def _suffixes(path: Path) -> tuple[str, str]:
    """A link has its own, and its target's."""
    return path.suffix.lower(), _target(path).suffix.lower()


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike Path.resolve, it does not raise on a loop of links
