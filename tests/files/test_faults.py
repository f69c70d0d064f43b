"""What a bad file is told."""

import pytest

from sim.errors import BrokenFile
from sim.files.scenario import load_scenario, parse_scenario

TABLE = "table = { width = 48, depth = 48 }\n"
HUT = '[[terrain]]\nname = "Hut"\nrect = [[10, 10], [20, 20]]\n'
VEX = '[[side.fighter]]\nname = "Vex"\n'
SIDE = f"{HUT}top = 3\n[[side]]\n{VEX}"


def faults(text):
    with pytest.raises(BrokenFile) as caught:
        parse_scenario(TABLE + text, "yard.toml")
    return caught.value.faults


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{HUT}top = nan", "yard.toml: terrain 1 (Hut): top: nan is not a number from 0 to 200."),
        (f"{HUT}top = inf", "top: inf is not a number"),
        (f"{HUT}top = true", "top: true is not a number"),
        (f"{HUT}top = 2\nbase = 2", "top: The top, 2, must be above the base, 2."),
        (f"{HUT}tpo = 2", "tpo: Unknown key. Did you mean top?"),
        (f"{HUT}top = 2\nTop = 3", "top: This key is given twice."),
        (HUT, "top: This key is missing."),
        (f"{HUT}top = 2\nradius = 2", "radius: This key goes with circle"),
        (f"{HUT}top = 2\nholes = [{{ circle = [1, 1], radius = 1 }}]", "holes 1: The hole lies outside"),
        (f"{HUT}top = 2\nstoreys = 2", "Each storey must be"),
        ("[[terrain]]\ntop = 1\noutline = [[0, 0], [2, 2], [2, 0], [0, 2]]", "crosses itself at [1, 1]"),
        ("[[terrain]]\ntop = 1\noutline = [[0, 0], [1, 1], [2, 2]]", "no area"),
        ("[[terrain]]\ntop = 1\ncircle = [1e9, 0]\nradius = 1", "from -1000 to 1000"),
        ("[[ladder]]\nat = [3, 3]", "ladder 1: at: No walkable piece"),
        (f"{SIDE}at = [15, 15]", "side 1: fighter 1 (Vex): at: Vex is inside Hut."),
        (f"{SIDE}at = [5, 5, 3]", "Vex is in mid-air"),
        (f"{SIDE}at = [50, 5]", "Vex is off the table"),
        (f"{SIDE}at = [5, 5]\n[[side.ship]]\nname = 'Mule'\nat = [6, 5]", "Vex overlaps Mule."),
        (f"{SIDE}[[side]]\n[[side.fighter]]\nname = 'VEX'", "side 2: fighter 1 (VEX): name: Another"),
        (f"{SIDE}aboard = 'Mule'\n[[side.ship]]\nname = 'Mule'\nseats = 0", "Mule is full"),
        (f"{SIDE}weapons = ['lazgun']", "Did you mean lasgun"),
        (f"[[side]]\nhq = false\n{VEX}", "no HQ ship to wait on"),
        ('[[side]]\nname = "\\u001b[31m"', "holds a control character"),
        ("[[side]]\n" * 3, "There are 3, and the limit is 2."),
        ("[options]\npilot.lb = 3", "Did you mean pilot.ld"),
        ("[options]\npilot.ld = true", "pilot.ld is a whole number"),
        ("[weapon.sling]\nstrength = 2", "weapon (sling): range: A gun needs a range"),
        ("[objective]\nkind = 'hold'", "nothing to hold"),
        ("format = 2\nmystery = 1", "newer than this version"),
        ("game = 'Chess'", 'No game is called "Chess"'),
        ("\nname = Yard", "line 3: 'name = Yard' is not valid TOML"),
        pytest.param("x = " + "[" * 5000, "nested more than", id="deep list"),
        pytest.param("a." * 5000 + "a = 1", "nested more than", id="deep key"),
        pytest.param("x = 0x" + "f" * 9000, "too many digits", id="long number"),
        pytest.param("#" * 1_000_001, "larger than 1 MB", id="large"),
    ],
)
def test_a_fault_is_told_once(text, says):
    [fault] = faults(text)
    assert says in fault


def test_faults_of_shape_and_of_meaning_come_together():
    crossed = "[[terrain]]\noutline = [[0, 0], [2, 2], [2, 0], [0, 2]]\ncolour = 1\nbase = 2\ntop = 1\n"
    found = faults(f"{crossed}{SIDE}at = [15, 15]\nbs = 'good'")
    assert [fault.split(": ")[-2] for fault in found] == ["colour", "outline", "top", "bs", "at"]


def test_a_fighter_on_a_broken_piece_is_not_blamed():
    assert len(faults(f"{HUT}top = nan\n[[side]]\n{VEX}at = [15, 15, 3]")) == 1


@pytest.mark.parametrize(
    "piece",
    [
        f"{HUT}top = nan",
        f"{HUT}top = 5\ncolour = 'red'",
        "[[terrain]]\ntop = 2\noutline = [[0, 0], [nan, 2], [2, 0]]",
    ],
)
def test_a_broken_piece_does_not_excuse_a_fighter_that_it_could_not_carry(piece):
    _, fault = faults(f"{piece}\n[[side]]\n{VEX}at = [30, 30, 5]")
    assert "Vex is in mid-air" in fault


@pytest.mark.parametrize(
    ("name", "says"), [("gone.toml", "No such file"), ("", "folder"), ("a.png", "not a text")]
)
def test_what_is_not_a_scenario_file(tmp_path, name, says):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0")
    with pytest.raises(BrokenFile, match=says):
        load_scenario(tmp_path / name)
