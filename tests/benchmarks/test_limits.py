"""A file beyond a limit is refused with the limit, by a new process, in under 2 s and 500 MB."""

import io
import json
import os
import subprocess
import sys

import pytest
from PIL import Image

TABLE = "table = { width = 48, depth = 48 }\n"
BLOCK = "[[terrain]]\nrect = [[1, 1], [2, 2]]\ntop = 1\n"
SAVE = '{"hotlz": "save", "format": 1, "content": '


def outline(corners):
    return f"[[terrain]]\ntop = 1\noutline = {[[n % 40, n % 7] for n in range(corners)]}\n"


def picture(side):
    Image.new("1", (side, side)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def vtt(points):
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 9, "y": 9}, "pixels_per_grid": 9}
    return json.dumps({"format": 0.3, "resolution": size, "line_of_sight": [[{"x": 1, "y": 2}] * points]})


# Most are as large as a file may be, so that they have to be parsed.
FILES = {
    "size.toml": lambda: "#",
    "nesting.toml": lambda: f"a = {'[' * 490_000}{']' * 490_000}",
    "dotted key.toml": lambda: f"{'a.' * 490_000}a = 1",
    "digits.toml": lambda: f"a = {'9' * 990_000}",
    "table.toml": lambda: "table = { width = 48000, depth = 48 }",
    "pieces.toml": lambda: TABLE + BLOCK * 22_000,
    "corners.toml": lambda: TABLE + outline(110_000),
    "circles.toml": lambda: TABLE + "[[terrain]]\ncircle = [9, 9]\nradius = 5\ntop = 1\n" * 5000,
    "ruins.toml": lambda: TABLE + "[[terrain]]\nrect = [[1, 1], [47, 47]]\nstoreys = 12\n" * 4000,
    "fighters.toml": lambda: TABLE + "[[side]]\n" + "[[side.fighter]]\n" * 55_000,
    "dice.toml": lambda: TABLE + "[support_weapon.big]\ndeviation = 1000000",
    "units.toml": lambda: 'game = "massed"\n' + TABLE + "[[side]]\n" + "[[side.unit]]\n" * 55_000,
    "ships.toml": lambda: 'game = "fleet"\n[[side]]\n' + "[[side.ship]]\n" * 55_000,
    "picture.toml": lambda: 'table = { width = 48, depth = 48, picture = "vast.png" }',
    "size.hotlz": lambda: SAVE,
    "nesting.hotlz": lambda: SAVE + "[" * 9_000_000,
    "rows.csv": lambda: "Name,Type\n" + "Vex,Juve\n" * 110_000,
    "columns.csv": lambda: "Name," * 190_000,
    "points.dd2vtt": lambda: vtt(2_000_000),
}
COMMANDS = {
    ".toml": "check",
    ".hotlz": "report -o out.html",
    ".csv": "import -o out.toml",
    ".dd2vtt": "import -o out.toml",
}
# A child starts with its parent's peak memory, so a small process stands between.
MEASURE = """
import os, subprocess, sys
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(os.waitstatus_to_exitcode(status), used.ru_maxrss // 1024)
"""


@pytest.mark.parametrize("name", FILES)
def test_a_refusal_is_quick_and_small(benchmark, tmp_path, name):
    (path := tmp_path / name).write_text(FILES[name]())
    if path.stem == "size":
        os.truncate(path, 600_000_000)  # beyond the largest limit, which is a save's
    (tmp_path / "vast.png").write_bytes(picture(20_000 if "picture" in name else 1))
    words = [sys.executable, "-c", MEASURE, sys.executable, "-m", "sim", *COMMANDS[path.suffix].split(), name]
    how = {"cwd": tmp_path, "capture_output": True, "text": True, "env": os.environ | {"COLUMNS": "500"}}
    done = benchmark.pedantic(subprocess.run, (words,), how)
    path.unlink()
    *said, status, megabytes = (done.stderr + done.stdout).split()
    print(f"\n{megabytes} MB: {' '.join(said)[:200]}")
    assert status == "2" and {"limit", "limit.", "limit,", "from", "many", "most"} & set(said)
    assert benchmark.stats["mean"] < 2 and int(megabytes) < 500
