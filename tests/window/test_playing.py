"""A game on the ground, and the window round it, played through input events."""

import pygame
import pytest

from sim.files.autosaves import autosaves
from sim.files.folders import saves_folder
from sim.files.save import read_save
from sim.games.skirmish.window.refereeing import Refereeing
from sim.window.menu import Menu
from sim.window.shell import Fault

STREET = """
[options]
victory.turns = 2
[table]
width = 48
depth = 48
[[terrain]]
name = "Shed"
rect = [[4, 12], [10, 18]]
top = 3
ladders = ["south"]
[[side]]
name = "Raiders"
hq = false
[[side.fighter]]
name = "Vex"
weapons = ["lasgun"]
at = [20, 10]
[[side.fighter]]
name = "Climber"
at = [7, 10]
[[side]]
name = "Garrison"
hq = false
[[side.fighter]]
name = "Orla"
weapons = ["lasgun"]
at = [20, 17]
facing = 180
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "street.toml").write_text(STREET)
    return tmp_path / "street.toml"


@pytest.fixture
def street(player, path):
    return player.start(path)


def test_moving_and_shooting(street):
    street.click((20, 10))
    street.click((22, 11))
    street.click((7, 10))
    street.click((7, 14))
    assert street.state.fighters["Vex"].at == (22, 11, 0)
    assert street.state.fighters["Climber"].at == (7, 14, 3)
    street.click("End movement")
    street.click((20, 17))
    assert [(each.actor, each.target) for each in street.said("shooting.hit")] == [("Vex", "Orla")]


def test_a_click_on_an_enemy_charges(street):
    street.click((20, 10))
    street.click((20, 17))
    street.press("e")
    assert street.said("melee")


def test_a_move_too_far_says_why(street):
    street.click((20, 10))
    street.click((40, 10))
    assert "8″ at most" in street.notice
    assert street.state.fighters["Vex"].at == (20, 10, 0)


def test_deploying(player, path):
    player.start(path, deploy=True)
    player.click("Roster: Vex")
    player.click((23, 8))
    player.press("e", "e")
    assert (player.state.turn, player.state.fighters["Vex"].at) == (1, (23, 8, 0))


def test_the_referee_moves_and_changes_a_model(street):
    street.press("g")
    street.click((20, 17))
    street.click((40, 40))
    street.click("Pinned")
    street.click("BS +1")
    orla = street.state.fighters["Orla"]
    assert (orla.at, orla.pinned, orla.bs) == ((40, 40, 0), True, 4)
    assert isinstance(street.tool, Refereeing)
    street.press("ctrl z", "ctrl z", "ctrl z")
    assert not street.said("referee")


def test_zoom_keeps_the_point_under_the_mouse_and_a_drag_pans(street):
    street.point((20, 20))
    mouse = street.ui.mouse
    street.wheel(4)
    assert street.desk.view.camera.zoom > 1.5
    assert street.desk.view.camera.to_table(mouse) == pytest.approx((20, 20), abs=0.1)
    street.drag((22, 22), (20, 20))
    assert street.desk.view.camera.to_table(mouse) == pytest.approx((22, 22), abs=0.1)


def test_the_ruler_takes_the_clicks(street):
    street.click((20, 10))
    street.press("m")
    street.click((22, 11))
    street.click((7, 15))
    assert [end.at for end in street.shell.screen.view.table.ruler.span()] == [(22, 11, 0), (7, 15, 3)]
    assert street.state.fighters["Vex"].at == (20, 10, 0)


@pytest.mark.parametrize("key", ["s", "v", "tab", "[", "f1"])
def test_each_view_changes_the_picture(player, key):
    player.start()
    player.point((26.2, 30))
    before = pygame.image.tobytes(player.ui.pen.surface, "RGB")
    player.press(key)
    assert pygame.image.tobytes(player.ui.pen.surface, "RGB") != before


def test_a_side_changes_hands_and_the_bots_finish_the_game(street):
    street.press("escape")
    street.click("Raiders: Reckless bot")
    street.click("Garrison: Cautious bot")
    street.click("Resume")
    assert street.state.result
    assert any(line.event is None and line.mark for line in street.match.lines()), "the log gives reasons"
    street.click("Watch the replay")
    assert street.state.turn == 1
    street.click("timeline")
    reached = street.match.review
    assert 1 < reached < len(street.match.history.entries)
    street.click("Play on from here")
    assert len(street.match.history.entries) == reached
    assert street.match.players[street.state.side] == "human"


def test_saving_continuing_and_loading(street):
    street.click((20, 10))
    street.click((22, 11))
    street.press("ctrl s")
    street.type("Søren's: game")
    street.press("return")
    assert read_save(saves_folder() / "Søren's  game.hotlz").history.state.fighters["Vex"].at == (22, 11, 0)
    street.press("e", "escape")
    street.click("Main menu")
    street.press("c")
    assert street.state.phase == "shooting"
    street.press("escape")
    street.click("Main menu")
    street.click("Load a game")
    street.click("Søren's  game")
    assert street.state.phase == "movement"


def test_a_new_game_does_not_destroy_an_unfinished_one(street, path):
    street.press("e")
    street.start(path, seed=9).press("e")
    assert sorted(read_save(each).history.seed for each in autosaves()) == [1, 9]


def test_setting_up_from_the_menu(player):
    player.app.show_menu()
    player.wait()
    player.click("Under the Hangar")
    player.click("Orbit: Extreme")
    player.click("Jamming")
    player.click("House rules")
    player.click("Search")
    player.type("pot_shots_at")
    player.click("pot_shots_at: touchdown")
    player.press("escape")
    player.click("Seed")
    player.type("4x2")
    player.click("Start")
    rules = player.state.rules
    assert (player.state.scenario.name, player.match.history.seed) == ("Under the Hangar", 42)
    assert (rules.travel.time, rules.jamming, rules.pot_shots_at) == (20, "on", "touchdown")


def test_a_broken_file_dropped_on_the_window_is_explained(player, tmp_path):
    player.app.show_menu()
    (tmp_path / "bad.toml").write_text("[table]\nwidht = 48\n")
    player.post(pygame.DROPFILE, file=str(tmp_path / "bad.toml"))
    player.wait()
    assert isinstance(player.shell.screen, Menu)
    assert "Did you mean width?" in player.shell.dialog.text


def test_a_fault_in_a_screen_shows_a_message_and_keeps_the_game(street, monkeypatch):
    state = street.state
    with monkeypatch.context() as patch:
        patch.setattr(type(street.tool), "panel", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            street.point((5, 5))
    street.shell.faults.clear()
    assert isinstance(street.shell.dialog, Fault)
    street.click("Carry on")
    assert street.state is state


def test_it_draws_nothing_while_idle(street, monkeypatch):
    street.frame(1)
    monkeypatch.setattr(street.shell, "draw", lambda: pytest.fail("It drew"))
    assert not street.frame(1)


def test_undoing_the_end_of_a_turn_chooses_a_fighter_to_shoot_again(street):
    street.click("End movement")
    street.click("End turn")
    assert street.state.side == 1
    street.press("ctrl z")
    assert street.desk.selected == "Vex" and "Vex" in street.tool.shots()


def test_an_lz_under_fire_warns_unless_the_ship_will_leave_and_a_refusal_is_said_once(player):
    def words():
        return " ".join(getattr(each, "text", "") for each in player.ui.page)

    player.start("two-waves")
    player.point((15, 28))
    assert "Petrel stays down for the enemy's turn" in words()
    player.click("Touch and Go")
    player.point((15, 28))
    assert "stays down" not in words()
    player.skip_to(lambda state: state.phase == "movement")
    player.press("space")
    player.click((47, 44))
    assert words().count(player.notice) == 1
