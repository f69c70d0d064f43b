"""A table's picture: straightening a photo, and keeping the file where its scenario will find it."""

import hashlib
import os
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from sim.errors import Refused
from sim.files.atomic import write_whole
from sim.files.editing.draft import Draft
from sim.files.folders import data_folder
from sim.files.terrain import PICTURES
from sim.files.text import read_bytes
from sim.table.terrain import Point

MOST_BYTES = 100_000_000
TRACED = 2400  # pixels along a traced table, which is 50 to the inch on a usual one
KEY = "table", "picture"


def in_order(corners: Sequence[Point]) -> list[Point]:
    """Four corners that were clicked in any order, clockwise from the top left."""
    hull = shapely.MultiPoint(corners).convex_hull
    if (
        not isinstance(hull, shapely.Polygon)
        or shapely.get_num_coordinates(hull.simplify(hull.length / 200)) != 5
    ):
        raise Refused("These are not the four corners of a table. Drag each to its own.")
    ring = [(x, y) for x, y in shapely.orient_polygons(hull).exterior.coords[:4]]  # y runs down
    first = ring.index(min(ring, key=sum))
    return ring[first:] + ring[:first]


def straightened(photo: Image.Image, corners: Sequence[Point], table: Point, pixels: int) -> Image.Image:
    """The table from above. `corners` are pixels of the photo, clockwise from the table's top left."""
    wide = max(1, round(pixels * table[0] / max(table)))
    tall = max(1, round(pixels * table[1] / max(table)))
    rows = []
    for (u, v), (x, y) in zip([(0, 0), (wide, 0), (wide, tall), (0, tall)], corners, strict=True):
        rows += [(u, v, 1, 0, 0, 0, -u * x, -v * x), (0, 0, 0, u, v, 1, -u * y, -v * y)]
    perspective = np.linalg.solve(rows, np.ravel(corners)).tolist()
    return photo.transform((wide, tall), Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BICUBIC)


def jpeg(picture: Image.Image) -> bytes:
    """The pixels alone. A photo's tags and comments may say where it was taken, and by whom."""
    bare = picture.copy()
    bare.info.clear()
    file = BytesIO()
    bare.save(file, "JPEG", quality=90)
    return file.getvalue()


def staging(data: bytes) -> Path:
    """Where a JPEG waits until its scenario is saved."""
    return (data_folder() / "pictures" / f"{hashlib.sha256(data).hexdigest()[:16]}.jpg").absolute()


def traced(text: str, photo: Image.Image, corners: Sequence[Point], size: Point) -> str:
    """The scenario on a table of that size, with the straightened photo as its picture."""
    data = jpeg(straightened(photo, corners, size, min(TRACED, max(photo.size))))
    path = staging(data)
    write_whole(path, data, make_folder=True)
    keys = {"width": size[0], "depth": size[1], "picture": path.as_posix()}
    return Draft(text).change(("table",), keys).text


def place_for(data: bytes, scenario: Path, suffix: str = ".jpg") -> Path:
    """A path for a picture, beside its scenario and named after it, that no other picture has."""
    path = scenario.parent / f"{scenario.stem}{suffix}"
    number = 1
    while path.name.lower() == scenario.name.lower() or not _free_for(path, data):
        number += 1
        path = scenario.parent / f"{scenario.stem}-{number}{suffix}"
    return path


def _free_for(path: Path, data: bytes) -> bool:
    if not os.path.lexists(path):
        return True
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def beside(text: str, old_folder: Path | None, new_path: Path) -> str:
    """The text to save at `new_path`, with its picture copied there if it is not at hand already."""
    draft = Draft(text, str(new_path))
    key = draft.get(KEY)
    if not isinstance(key, str) or not key.strip().lower().endswith(PICTURES):
        return text
    written = Path(key.strip().replace("\\", "/"))
    source = (old_folder or Path()) / written
    folder = new_path.parent.resolve()
    if not source.is_file():
        return text
    if not written.is_absolute() and source.resolve() == (folder / written).resolve():
        return text
    target = source
    if source.resolve().parent != folder:
        data = read_bytes(source, MOST_BYTES)
        target = place_for(data, new_path, source.suffix)
        write_whole(target, data)
    return draft.put(KEY, target.name).text
