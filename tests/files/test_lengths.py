import pytest

from sim.errors import BadInput, BrokenFile
from sim.files.editing import outlines
from sim.files.editing.draft import Draft
from sim.files.scenario import load_scenario, parse_scenario

MASSED = 'game = "Massed"\n'


def pieces(scenario):
    return [(each.shape, each.top) for each in scenario.table.pieces]


def table(width):
    return f"[table]\nwidth = '''{width}'''\ndepth = 40\n"


@pytest.mark.parametrize(
    "width, inches, centimetres",
    [
        ("48", 48, 48),
        ("48 in", 48, 121.92),
        ("48″", 48, 121.92),
        ("4 ft", 48, 121.92),
        ("127 CM", 50, 127),
        ("1270mm", 50, 127),
        ("1.27 m", 50, 127),
    ],
)
def test_a_length_is_converted_to_its_games_unit(width, inches, centimetres):
    assert parse_scenario(table(width)).table.width == inches
    assert parse_scenario(MASSED + table(width)).table.width == centimetres


def test_every_length_of_a_skirmish_is_converted():
    text = """
        options = { move.run-stop = "Z", ship.radius = "Z" }
        table = { width = 48, depth = 48 }
        terrain = [{ name = "1 cm", rect = [["Z", "Z"], [20, 20]], top = "Z" }]
        weapon.lasgun = { range = ["Z", 24], radius = "Z" }
        [[side]]
        ship = [{ height = "Z" }]
        fighter = [{ name = "Vex", m = "Z", at = [15, 15, "Z"], weapons = ["lasgun"] }]
    """
    metric, plain = (parse_scenario(text.replace("Z", each)) for each in ("25.4 cm", "10"))
    assert (metric.fighters, metric.craft) == (plain.fighters, plain.craft)
    assert (metric.rules.values, pieces(metric)) == (plain.rules.values, pieces(plain))
    assert metric.table.pieces[0].name == "1 cm"


def test_every_length_of_a_massed_battle_is_converted():
    text = """
        options = { massed.coherency = "Z" }
        table = { width = 90, depth = 90 }
        terrain = [{ circle = [60, 60], radius = "Z", top = "Z" }]
        objective = [{ at = ["Z", 40] }]
        weapon.carbines = { range = "Z" }
        stand.scouts = { move = "Z", weapons = ["carbines"] }
        side = [{ unit = [{ stands = { scouts = 2 }, at = ["Z", "Z"] }] }]
    """
    imperial, plain = (parse_scenario(MASSED + text.replace("Z", each)) for each in ("5 in", "12.7"))
    assert (imperial.units, imperial.objectives) == (plain.units, plain.objectives)
    assert (imperial.rules.values, pieces(imperial)) == (plain.rules.values, pieces(plain))


def test_the_editor_moves_a_piece_from_where_the_reader_has_it():
    draft = Draft(MASSED + table(90) + '[[terrain]]\ncircle = ["10 in", "20 cm"]\nradius = "1 in"\ntop = 3\n')
    moved = draft.change(("terrain", 0), outlines.shifted(draft.entry(("terrain", 0)), (1, 0)))
    assert moved.entry(("terrain", 0)) == {"circle": [26.4, 20], "radius": "1 in", "top": 3}


@pytest.mark.parametrize(
    "text, fault",
    [
        (MASSED + table("10 ft"), '"10 ft", which is 304.8 cm, is not a number from 1 to 250'),
        (table("3 cubits"), "is not a number"),
        (table(48) + '[[terrain]]\ncircle = [9, 9]\nradius = 2\ntop = 1\nrotate = "3 cm"', "rotate: "),
        ('game = "fleet"\n[space]\ndepth = "8 in"', "depth: "),
        ("[table]\nwidth = 120 cm", "Put a length with its unit in quotes"),
    ],
)
def test_a_length_that_cannot_be_meant_is_refused(text, fault):
    with pytest.raises(BrokenFile, match=fault):
        parse_scenario(text)


def test_a_setting_is_converted_wherever_it_is_given():
    assert (
        load_scenario("kessel-orchards", {"massed.coherency": '2"'}).rules.values["massed.coherency"] == 5.08
    )
    assert load_scenario("cinder-wells", {"sweep.radius": "1 ft"}).rules.values["sweep.radius"] == 12
    with pytest.raises(BadInput, match="not '3 cm'"):
        load_scenario("cinder-wells", {"move.run-factor": "3 cm"})
