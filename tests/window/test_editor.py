import pygame
import pytest
from click.testing import CliRunner

from sim.cli import main
from sim.files.folders import own_scenarios
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.window.editor import canvas
from sim.window.editor.screen import EditorScreen
from tests.player import Player

YARD = """name = "Yard"
[table]
width = 24
depth = 24

# The works
[[terrain]]
name = "Works"
rect = [[4, 4], [12, 10]]  # measured
top = 3
ladders = ["south"]

[[side]]
name = "Raiders"
[[side.ship]]
name = "Kestrel"
start = "arriving"
[[side.fighter]]
name = "Vex"
aboard = "Kestrel"

[[side]]
name = "Wardens"
[[side.fighter]]
name = "Orla"
at = [10, 8, 3]
"""


class Builder(Player):
    @property
    def work(self):
        return self.app.editor.work

    desk = work

    @property
    def scenario(self):
        return self.work.scenario

    def piece(self, name):
        return next(each for each in self.work.table.pieces if each.name == name)

    def enter(self, box, text):
        self.click(box)
        self.type(text)
        self.press("return")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.wait()

    def close_window(self):
        self.post(pygame.QUIT)
        self.wait()


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "yard.toml").write_text(YARD)
    return path


@pytest.fixture
def builder(tmp_path, monkeypatch, path):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    # Painting the terrain after every edit is nearly all of the time, and tests/draw covers it.
    monkeypatch.setattr(canvas, "painting", lambda pen, camera, cut: pygame.Surface((8, 8)))
    builder = Builder((1280, 720))
    builder.app.edit(path)
    builder.wait()
    yield builder
    builder.app.editor = None
    builder.close()


def test_three_levels_from_nothing_are_saved_and_played_on(builder):
    builder.click("New")
    builder.click("Skirmish")
    builder.click("Block")
    builder.drag((10, 20), (20, 30))
    builder.click("Block")
    builder.drag((11, 25), (15, 29))
    builder.click("Tank")
    builder.click((34, 22))
    builder.click("Walkway")
    for point in (18, 22), (34, 22), (34, 22):
        builder.click(point)
    assert builder.work.table.levels == (0, 3, 6)
    assert (builder.piece("Block 2").base, builder.piece("Walkway").top) == (3, 3)
    assert {z for _, _, z in builder.app.editor.table.survey.value.cut_off} == {3, 6}
    builder.click("Ladder")
    for point in (15, 19.4), (15.3, 27):
        builder.click(point)
    assert not builder.app.editor.table.survey.value.cut_off

    builder.click("Play")
    assert "Raiders have no fighters" in builder.notice
    builder.click("Show: Forces")
    builder.click("A stock gang for Raiders")
    builder.click("Fighter")  # the Wardens'
    builder.click((13, 27))
    builder.press("ctrl s", "return")
    saved = load_scenario(own_scenarios() / "My table.toml")
    assert (saved.fighters[-1].at, len(saved.fighters), len(saved.table.ladders)) == ((13, 27, 6), 7, 2)
    builder.click("Play")
    assert builder.state.turn == 1 and builder.state.table.levels == (0, 3, 6)
    builder.press("escape")
    builder.click("Back to the editor")
    assert isinstance(builder.shell.screen, EditorScreen)


def test_moving_reshaping_turning_and_undo(builder, path):
    clear = builder.app.editor.table.survey.value.clear
    builder.drag((6, 6), (12.2, 13.9))
    assert builder.piece("Works").shape.bounds == (10, 12, 18, 18)
    assert builder.scenario.fighters[1].at == (16, 16, 3)
    assert not builder.app.editor.table.survey.value.clear.equals(clear)
    builder.drag("Corner 1", (8, 11))
    assert "rect = [[8, 11], [18, 18]]  # measured" in builder.work.draft.text
    builder.drag("Turn it", (23, 14.5))
    assert builder.piece("Works").shape.bounds == pytest.approx((9.5, 9.5, 16.5, 19.5))
    assert builder.scenario.fighters[1].facing == 90 and not builder.work.review.faults
    builder.press("ctrl z", "ctrl z", "ctrl z")
    assert not builder.work.unsaved
    builder.press("ctrl y", "ctrl s")
    assert path.read_text() == YARD.replace("[4, 4], [12, 10]", "[10, 12], [18, 18]").replace(
        "10, 8,", "16, 16,"
    )


def test_typed_measurements_and_refusals(builder):
    builder.click((6, 6))
    builder.click("Width")
    builder.type("7,5")
    builder.press("tab")
    builder.type("5")
    builder.click("Top")  # which takes the depth
    builder.type("high")
    builder.press("return")
    assert "is not a number" in builder.notice
    builder.press("escape")
    builder.enter("Top", '4.5"')
    assert (builder.piece("Works").shape.bounds, builder.piece("Works").top) == ((4, 4, 11.5, 9), 4.5)
    assert builder.scenario.fighters[1].at == (10, 8, 4.5)
    builder.press("ctrl d")
    assert builder.piece("Works 2").shape.bounds == (12.5, 4, 20, 9)
    builder.press("delete")
    assert len(builder.work.table.pieces) == 1


def test_a_box_selects_several_things(builder):
    builder.click("Container")
    builder.click((18, 6))
    builder.drag((1, 1), (23, 12))
    assert {each.name for each in builder.work.chosen} == {"Works", "Container", "Orla"}
    builder.press("up")
    assert builder.piece("Container").shape.bounds[1] == 5.5 and builder.scenario.fighters[1].at == (
        10,
        8.5,
        3,
    )
    builder.press("delete")
    assert not builder.work.table.pieces and len(builder.scenario.fighters) == 1


def test_an_outline_that_crosses_itself_is_refused_and_can_be_mended(builder):
    builder.click("Outline")
    for point in (14, 14), (20, 14), (14, 20), (20, 20):
        builder.click(point)
    builder.press("return")
    assert "crosses itself" in builder.notice
    builder.press("backspace", "return")
    assert builder.piece("Outline").shape.area == 18


def test_faults_are_shown_and_bar_play_until_mended(builder, path):
    path.write_text(YARD.replace("top = 3", "top = 2\ncolour = 1"))
    builder.drop(path)
    builder.click("Scatter lab")
    assert builder.notice == "Mend the 2 faults first."
    builder.click("Works · colour")
    builder.click("Orla")
    assert [each.name for each in builder.work.chosen] == ["Orla"]
    builder.drag((10, 8), (9, 8))
    assert not builder.work.review.faults and builder.scenario.fighters[1].at == (9, 8, 2)


def test_ships_kit_and_switches(builder):
    builder.click("Show: Forces")
    builder.click("Kestrel")
    builder.enter("Name", "Hélène")
    builder.enter("Hull", "5")
    builder.click("Show: Kit")
    builder.click("Weapons: + new")
    builder.type("long rifle")
    builder.press("return")
    builder.enter("Range: short, long", "18 36")
    builder.click((10, 8))
    builder.click("Add a weapon")
    builder.type("long r")
    builder.press("return")
    builder.enter("BS", "5")
    builder.press("escape")
    builder.click("Objective: Hold zones")
    builder.drag((5, 5), (8, 9))
    builder.press("escape")
    builder.click("House rules")
    name, setting = next(
        (name, each) for name, each in builder.scenario.rules.settings.items() if each.choices
    )
    builder.click("Search")
    builder.type(name)
    builder.click(f"{name}: {setting.choices[1]}")
    scenario, (vex, orla) = builder.scenario, builder.scenario.fighters
    assert (vex.craft, scenario.craft[0].hull, orla.profile.bs) == ("Hélène", 5, 5)
    assert orla.weapons[0].range == (18, 36) and scenario.objective.zones[0].level == 3
    assert scenario.rules.values[name] == setting.choices[1] and not builder.work.review.faults


def test_closing_with_unsaved_work_asks_first_even_from_a_game(builder, path):
    builder.drag((6, 6), (7, 6))
    builder.click("Play")
    builder.close_window()
    assert builder.shell.running and builder.shell.dialog.title == "Save your changes?"
    builder.click("Keep editing")
    builder.close_window()
    builder.click("Discard the changes")
    assert not builder.shell.running and path.read_text() == YARD
    builder.app.edit(path)
    assert builder.shell.dialog is None


def test_no_file_is_overwritten_unasked(builder, path):
    (other := path.with_name("other.toml")).write_text("precious")
    builder.drag((6, 6), (7, 6))
    builder.click("Save as")
    builder.type("other")
    builder.press("return", "return", "escape")
    assert other.read_text() == "precious"
    path.write_text(YARD + "# by hand\n")
    builder.press("ctrl s")
    assert path.read_text().endswith("# by hand\n")
    builder.click("Replace it")
    assert path.read_text() == builder.work.draft.text != YARD


def test_work_outlives_a_crash(builder, path):
    builder.drag((6, 6), (7, 6))
    text = builder.work.draft.text
    builder.app.edit()
    builder.press("return", "ctrl s")
    assert path.read_text() == text != YARD


def test_a_file_that_cannot_be_edited_is_refused_and_nothing_is_lost(builder, path):
    (broken := path.with_name("broken.toml")).write_text("[table\n")
    builder.drag((6, 6), (7, 6))
    builder.drop(broken)
    assert "line 1" in (builder.notice or builder.shell.dialog.text) and builder.work.unsaved
    result = CliRunner().invoke(main, ["edit", str(broken)])
    assert result.exit_code == 2 and "line 1" in result.stderr


def test_a_roster_dropped_on_the_editor_joins_its_scenario(builder, path):
    (roster := path.with_name("gang.csv")).write_text("Name,Type,Weapons\nSøren,leader,lasgun\n", "utf-8")
    builder.drop(roster)
    builder.press("return")
    assert "Søren" in [each.name for each in builder.scenario.fighters]


def test_units_are_placed_moved_changed_and_removed(builder):
    builder.click("New")
    builder.click("Massed battle")
    builder.click("Show: Forces")
    for side, kind, at in ("Guard", "guard infantry", (30, 20)), ("Raiders", "battle tank", (60, 70)):
        builder.click(f"{side}: + {kind}")
        builder.click(at)
    builder.click((30, 20))
    assert "overlaps Guard infantry" in builder.notice
    builder.press("escape")
    builder.drag((60, 70), (80, 60))
    builder.press("r")
    builder.click((30, 20))
    builder.enter("guard infantry", "8")
    builder.click("Stands: + psyker")
    infantry, tanks = builder.scenario.units
    assert (infantry.models, tanks.centre, tanks.facing) == (9, pytest.approx((80, 60)), 195)
    builder.press("delete")
    assert [each.name for each in builder.scenario.units] == ["Battle tank"]


def test_a_fleet_action_is_refused():
    fleet = next(each for each in shipped_scenarios() if each.game == "fleet")
    result = CliRunner().invoke(main, ["edit", fleet.id])
    assert result.exit_code == 2 and "no terrain for the editor" in result.stderr


def test_a_name_that_windows_reserves_is_not_saved_under(player):
    player.app.edit()
    player.wait()
    player.press("ctrl s")
    player.type("aux")
    player.press("return")
    assert "Try aux_" in player.notice
    assert not list(own_scenarios().glob("*.toml"))
