"""Universal VTT maps, as Dungeondraft and others export them: walls, doors and a picture, in cells."""

import base64
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from sim.errors import BadInput, BrokenFile
from sim.files import values
from sim.files.editing.draft import Entry, entry_of
from sim.files.forms import Location
from sim.files.pictures import MOST_BYTES, jpeg
from sim.files.terrain import LARGEST_TABLE
from sim.files.text import read_bytes
from sim.games.skirmish.files.imports.edition import later_edition
from sim.games.skirmish.files.imports.made import Made, bare, sections, title
from sim.games.skirmish.files.imports.refit import refit
from sim.games.skirmish.files.imports.walls import THICK, Line, runs
from sim.images import open_picture
from sim.table.terrain import Point
from sim.words import count, inches, listed

SCALE = 1.0
WALL_HEIGHT = 3.0
MOST_POINTS = 20_000
MOST_WALLS = 2000
MOST_VALUES = 500_000  # of any kind, lights included
LOOKS = {"Wall": "wall", "Door": "barricade", "Object": "wall"}
_NOT_A_MAP = (
    "resolution: This key is missing, so this is not a Universal VTT map. If it is a roster, save it as CSV."
)
read_scale = values.number(0.01, 100)
read_height = values.number(0.1, values.HIGHEST)
_cells = values.number(-1e6, 1e6)


@dataclass(frozen=True, eq=False)
class Map:
    """In cells from the picture's bottom-left corner."""

    path: Path
    size: Point
    lines: dict[str, list[Line]]  # by what its pieces are called
    open_doors: list[Line]
    picture: bytes  # a JPEG, or empty


def read_map(path: Path) -> Map:
    content = _json(path)
    file = entry_of(content)
    place = Location(str(path))
    frame = entry_of(file.get("resolution"))
    if not frame:
        fault = later_edition(_keys(content)) or _NOT_A_MAP
        raise BrokenFile([f"{path}: {fault}"])
    wide, deep = _point(frame.get("map_size"), place, "resolution: map_size")
    left, top = _point(frame.get("map_origin") or {"x": 0, "y": 0}, place, "resolution: map_origin")
    if not place.faults and min(wide, deep) <= 0:
        place.fault("resolution: map_size", "The map has no area.")
    lines: dict[str, list[Line]] = {kind: [] for kind in (*LOOKS, "Open")}
    points = 0
    for kind, key, line in _lines(file, place):
        if not isinstance(line, list):
            place.fault(key, f"This should be a list of points, not {values.shown(line)}.")
            continue
        points += max(1, len(line))
        if points > MOST_POINTS:
            fault = f"This takes the walls past their limit of {MOST_POINTS:,} points."
            raise BrokenFile([f"{path}: {key}: {fault}"])
        found = (_point(each, place, f"{key}: point {number}") for number, each in enumerate(line, 1))
        lines[kind].append([(x - left, deep - (y - top)) for x, y in found])
    place.refuse_faults()
    open_doors = lines.pop("Open")
    return Map(path, (wide, deep), lines, open_doors, _picture(file, f"{path}: image"))


def _keys(content: object) -> Iterator[str]:
    """Every key, however deep."""
    waiting = [content]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict):
            yield from each
            waiting += each.values()
        elif isinstance(each, list):
            waiting += each


def _json(path: Path) -> object:
    data = read_bytes(path, MOST_BYTES)
    # Nearly all of a map is its picture. As many bytes of lists would fill the memory.
    if sum(map(data.count, b",[{")) > MOST_VALUES:
        raise BrokenFile([f"{path}: The file holds more than {MOST_VALUES:,} values, which is the limit."])
    try:
        # None of its words are used, and one emoji among them would make the text four times the size.
        narrow = json.detect_encoding(data) == "utf-8"
        return json.loads(data.decode("latin-1") if narrow else data, parse_int=float)
    except (ValueError, RecursionError) as error:
        where = f": line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        fault = "This is not a whole Universal VTT map, which is JSON. Export it again."
        raise BrokenFile([f"{path}{where}: {fault}"]) from None


def _lines(file: Entry, place: Location) -> Iterator[tuple[str, str, Any]]:
    """Each with its kind and its place in the file."""
    for kind, key in ("Wall", "line_of_sight"), ("Object", "objects_line_of_sight"), ("Door", "portals"):
        given = file.get(key) or []
        if not isinstance(given, list):
            place.fault(key, f"This should be a list, not {values.shown(given)}.")
            continue
        for number, each in enumerate(given, 1):
            if kind != "Door":
                yield kind, f"{key} {number}", each
                continue
            door = entry_of(each)
            try:
                closed = door.get("closed") is None or values.flag(door["closed"])
                yield kind if closed else "Open", f"{key} {number}: bounds", door.get("bounds")
            except ValueError as error:
                place.fault(f"{key} {number}: closed", str(error))


def _point(given: object, place: Location, key: str) -> Point:
    point = given if isinstance(given, dict) and given.keys() == {"x", "y"} else entry_of(given)
    try:
        if not {"x", "y"} <= point.keys():
            raise ValueError("This should have an x and a y.")
        return _cells(point["x"]), _cells(point["y"])
    except ValueError as error:
        place.fault(key, str(error))
        return 0, 0


def _picture(file: Entry, label: str) -> bytes:
    if not file.get("image"):
        return b""
    try:
        data = base64.b64decode(str(file.pop("image")).rpartition("base64,")[2] + "==")
    except ValueError:
        raise BrokenFile([f"{label}: This is not a picture in base64."]) from None
    return jpeg(open_picture(data, label))


def with_map(
    found: Map, text: str | None, picture: str, scale: float = SCALE, height: float = WALL_HEIGHT
) -> Made:
    """The map as a scenario's table. `picture` is the key that will find its picture."""
    size = round(found.size[0] * scale, 2), round(found.size[1] * scale, 2)
    across = f"{inches(size[0], 2)} by {inches(size[1], 2)}"
    if not all(1 <= side <= LARGEST_TABLE for side in size):
        fault = f"The table would be {across}, and a side must be from 1″ to {LARGEST_TABLE}″."
        raise BadInput(f"{found.path}: resolution: map_size: {fault} Choose another scale.")
    pieces: list[Entry] = []
    counts = []
    for kind, lines in found.lines.items():
        keys = {"width": THICK, "top": height, "walkable": False}
        made = list(islice(runs(lines, scale, size), MOST_WALLS + 1))
        if made:
            counts.append(count(len(made), kind.lower()))
        pieces += [
            {"name": f"{kind} {n}", "kind": LOOKS[kind], "line": run} | keys for n, run in enumerate(made, 1)
        ]
        if len(pieces) > MOST_WALLS:
            raise BadInput(f"{found.path}: The map has more than {MOST_WALLS:,} walls, which is the limit.")
    name = title(found.path.stem)
    text, _, notes = refit(text or bare(name), size, sections("terrain", pieces), f"the map {name}", picture)
    if outside := sum(_beyond(line, found.size) for lines in found.lines.values() for line in lines):
        notes.append(f"Left out: {count(outside, 'wall or door', 'walls and doors')} beyond the map's edge.")
    if gaps := sum(not _beyond(line, found.size) for line in found.open_doors):
        notes.append(f"Left as gaps: {count(gaps, 'open door or window', 'open doors and windows')}.")
    if not pieces:
        notes.append("The map has no walls, so nothing on it blocks sight. Draw them in the editor.")
    contents = listed([*counts, "its picture" if picture else "no picture"])
    return Made(text, f"A table {across}, with {contents}.", tuple(notes))


def _beyond(line: Line, size: Point) -> bool:
    """Whether a line lies wholly past one edge of the map."""
    sides = zip(zip(*line, strict=True), size, strict=False)
    return any(max(along) < 0 or min(along) > most for along, most in sides)
