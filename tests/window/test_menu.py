import pytest

from sim.errors import BadInput
from sim.files.folders import own_scenarios
from sim.files.scenario import find_scenario, load_scenario
from sim.window.shell import Shell


def test_your_own_scenarios_are_listed_and_found_by_name(player):
    own_scenarios().mkdir(parents=True)
    text = find_scenario("the-hangar").read_text("utf-8").replace("Under the Hangar", "My yard")
    (own_scenarios() / "My yard.toml").write_text(text, "utf-8")
    (own_scenarios() / "Torn.toml").write_text("[table", "utf-8")
    (own_scenarios() / "Cinder Wells.toml").write_text(text, "utf-8")
    assert [load_scenario(each).name for each in ("my yard", "cinder-wells")] == [
        "My yard",
        "Raid on Cinder Wells",
    ]
    (own_scenarios() / "Cinder Wells.toml").unlink()
    menu = player.app.show_menu()
    player.wait()
    player.press("up")
    assert menu.setup.scenario.name == "My yard"
    player.point("Under the Hangar")
    player.wheel(-20)
    player.click("Torn")
    assert "line 1" in player.notice


def test_the_playtest_lab_is_found_as_it_was_left(player):
    screens = []
    for keys in (), (), ("down",):
        player.app.show_menu()
        player.wait()
        player.press(*keys)
        player.click("Playtest lab")
        screens.append(player.shell.screen)
    assert screens[0] is screens[1] is not screens[2]


def test_a_window_that_no_one_could_see_is_refused(player, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(BadInput, match="no display"):
        Shell()


def test_return_to_karst_can_be_set_up_and_playtested(player):
    menu = player.app.show_menu()
    player.frame()
    player.click("Game: Fleet action", wait=False)
    player.click("Return to Karst")
    player.click("ram_larger_ignores: 1–2, the explosion")
    assert any(spot.name.startswith("yard: ") for spot in player.ui.spots)
    assert menu.setup.scenario.rules.values["ram_larger_ignores"] == "1-2"
    assert any(spot.name == "Playtest lab" for spot in player.ui.spots)
