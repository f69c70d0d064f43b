import tomllib

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.errors import BadInput
from sim.files.editing import outlines, things
from sim.files.editing.document import Document, left_over, opened
from sim.files.editing.draft import Draft
from sim.files.editing.keys import figure, option_address
from sim.files.editing.review import review
from sim.files.scenario import parse_scenario
from sim.files.values import coordinate
from sim.shipped import SCENARIOS

YARD = """# My yard
name = "Yard"  # for the menu
notes = '''
[[terrain]] # is only text here
'''

[options]
"victory.turns" = 6

[table]
width = 48
depth = 48

# The works
[[terrain]]
Name = "Works"
rect = [
  [10, 10],  # by the gate
  [20, 18],
]
TOP = 6  # measured
paint = "grey"

[[ladder]]
at = [15, 10]

# On its roof
[[terrain]]
name = "Hut"
rect = [[11, 11], [14, 14]]
base = 6
top = 9

[[side]]
name = "Raiders"
fighter = [{ name = "Vex", at = [17, 15, 6] }]
"""
WORKS, HUT, LADDER = ("terrain", 0), ("terrain", 1), ("ladder", 0)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))


def on_table(text=YARD):
    return {each.address: each for each in things.scenery(Draft(text))}


def test_a_change_touches_only_its_own_figures():
    draft = Draft(YARD).change(WORKS, {"rect": [[12, 10], [22.5, 18]], "top": 7.0})
    expected = (
        YARD.replace("[10, 10]", "[12, 10]").replace("[20, 18]", "[22.5, 18]").replace("TOP = 6", "TOP = 7")
    )
    assert draft.text == expected


def test_windows_line_ends_are_kept():
    windows = YARD.replace("\n", "\r\n")
    assert Draft(windows).change(HUT, {"top": 8}).text == windows.replace("top = 9", "top = 8")


def test_a_new_entry_follows_its_kind_and_removing_it_gives_the_file_back():
    draft = Draft(YARD).append(("terrain",), {"name": 'The "Pit"', "circle": [5, 5], "radius": 2.0, "top": 1})
    assert draft.text.index("Hut") < draft.text.index("Pit") < draft.text.index("[[side]]")
    assert draft.entry(("terrain", 2))["name"] == 'The "Pit"'
    assert draft.remove(("terrain", 2)).text == YARD


def test_removing_an_entry_keeps_the_comments_round_it():
    text = Draft(YARD).remove(WORKS).text
    assert "Works" not in text and "paint" not in text
    assert "# The works" in text and "# On its roof" in text


def test_lists_written_inline_can_be_edited():
    fighters = "side", 0, "fighter"
    draft = Draft(YARD).change((*fighters, 0), {"at": None, "facing": 90}).append(fighters, {"name": "Orla"})
    assert draft.get(fighters) == [{"name": "Vex", "facing": 90}, {"name": "Orla"}]


def test_several_entries_are_added_and_removed_at_once():
    fighters, more = ("side", 0, "fighter"), [{"name": "One"}, {"name": "Two"}]
    draft = Draft(YARD).extend(("terrain",), more).extend(fighters, more)
    draft = draft.remove(WORKS, ("terrain", 2), (*fighters, 0), (*fighters, 1))
    assert [entry["name"] for _, entry in draft.entries(("terrain",))] == ["Hut", "Two"]
    assert draft.get(fighters) == [{"name": "Two"}]


def test_an_option_is_changed_where_it_is_written():
    draft = Draft(YARD)
    assert '"victory.turns" = 9' in draft.put(option_address(draft, "victory.turns"), 9).text
    assert draft.put(option_address(draft, "ship.hull"), 5).get(("options", "ship", "hull")) == 5


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                [(), WORKS, HUT, LADDER, ("side", 0), ("side", 0, "hq"), ("side", 0, "fighter", 0)]
            ),
            st.sampled_from(["name", "at", "a key"]),
            st.none()
            | st.booleans()
            | st.text('a"\\\n#[ø=', max_size=6)
            | st.lists(st.integers(0, 9), max_size=3),
        ),
        max_size=5,
    )
)
def test_any_edits_read_back_and_leave_the_rest_alone(edits):
    draft = Draft(YARD)
    for address, key, value in edits:
        draft = draft.change(address, {key: value})
        assert draft.get((*address, key)) == value
    tables = tomllib.loads(draft.text)
    assert tables["notes"] == tomllib.loads(YARD)["notes"] and tables["terrain"][0]["paint"] == "grey"
    assert all(comment in draft.text for comment in ("# My yard", "# by the gate", "# measured"))


def test_each_fault_has_the_address_of_its_entry():
    faults = review(Draft(YARD).change(WORKS, {"top": 5}), "yard.toml").faults
    assert {(each.address, each.key) for each in faults} == {
        ((), "notes"),
        (WORKS, "paint"),
        (("side", 0, "fighter", 0), "at"),
    }


def test_a_piece_carries_what_is_on_it():
    found = on_table()
    draft = Draft(YARD).changed(things.moved([found[WORKS]], list(found.values()), (5, 1), 99))
    assert draft.get((*HUT, "rect")) == [[16, 12], [19, 15]] and draft.get((*LADDER, "at")) == [20, 11]
    draft = Draft(YARD).changed(things.heightened(found[WORKS], list(found.values()), {"top": 4}))
    assert (draft.entry(HUT)["base"], draft.entry(HUT)["top"]) == (4, 7)


def test_a_piece_steps_down_from_a_roof_and_up_again():
    found = on_table()
    down = Draft(YARD).changed(things.moved([found[HUT]], list(found.values()), (20, 0), 99))
    assert (down.entry(HUT).get("base"), down.entry(HUT)["top"]) == (None, 3)
    found = on_table(down.text)
    up = down.changed(things.moved([found[HUT]], list(found.values()), (-20, 0), 99))
    assert up.entry(HUT) == Draft(YARD).entry(HUT)


SHAPES = [
    {"rect": [[2, 3], [8, 7]], "cut": 1, "rotate": 20},
    {
        "outline": [[0, 0], [9, 0], [9, 2], [2, 6], [0, 0]],
        "rotate": -35,
        "holes": [{"circle": [3, 2], "radius": 1}],
    },
    {"line": [[1, 1], [6, 1], [6, 5]], "width": 1},
    {"circle": [4, 4], "radius": 3, "sides": 5},
]


@pytest.mark.parametrize("entry", SHAPES)
def test_a_shape_turns_as_one_about_any_point(entry):
    keys = {key: value for key, value in outlines.turned(entry, (20, 5), 50).items() if value is not None}
    expected = shapely.affinity.rotate(outlines.footprint(entry), -50, (20, 5))
    assert outlines.footprint(entry | keys).hausdorff_distance(expected) < 1e-6


@pytest.mark.parametrize("entry", SHAPES[:3])
def test_a_pulled_grip_goes_where_it_is_put_and_the_far_one_stays(entry):
    before = outlines.grips(entry)
    to = before[0][0] - 1, before[0][1] - 2
    after = outlines.grips(entry | outlines.pulled(entry, 0, to))
    assert after[0] == pytest.approx(to) and after[2] == pytest.approx(before[2])


@pytest.mark.parametrize("entry", SHAPES)
def test_a_typed_measurement_is_what_the_shape_then_measures(entry):
    for measurement in outlines.sizes(entry):
        assert outlines.sizes(entry | outlines.resized(entry, measurement, 1.5))[
            measurement
        ] == pytest.approx(1.5)


@pytest.mark.parametrize(
    "typed, unit, meant",
    [("2,5", "in", 2.5), ("12 cm", "cm", 12), ("12,7 cm", "in", 5), ('5"', "cm", 12.7), ("5", "cm", 5)],
)
def test_a_figure_is_read_as_it_is_typed(typed, unit, meant):
    assert coordinate(figure(typed, unit)) == meant


def test_a_comma_between_thousands_is_not_a_decimal_point():
    assert figure("1,000") == "1,000"


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.toml")), ids=lambda path: path.stem)
def test_opening_and_saving_a_shipped_scenario_changes_nothing(path, tmp_path):
    document = opened(path)
    draft = Draft(document.text)
    there_and_back = draft.change((), {"name": "Another"}).change((), {"name": draft.get(("name",))})
    assert there_and_back.text == document.text
    document.save(there_and_back.text, tmp_path / "copy.toml")
    assert (tmp_path / "copy.toml").read_bytes() == path.read_bytes()


def test_a_file_from_windows_keeps_its_bytes_until_it_is_changed(tmp_path):
    path = tmp_path / "old.toml"
    path.write_bytes(data := 'name = "Søren"\r\n[table]\r\nwidth = 9\r\ndepth = 9\r\n'.encode("cp1252"))
    document = opened(path)
    document.save(document.text, path)
    assert path.read_bytes() == data
    document.save(Draft(document.text).change(("table",), {"width": 12}).text, path)
    assert parse_scenario(path.read_text("utf-8")).name == "Søren"


def test_a_failed_save_keeps_the_spare_copy(tmp_path):
    document = Document("")
    document.keep_spare(YARD)
    with pytest.raises(BadInput, match="no folder"):
        document.save(YARD, tmp_path / "gone" / "yard.toml")
    assert left_over()[1] == YARD
    document.save(YARD, tmp_path / "yard.toml")
    assert left_over() is None
