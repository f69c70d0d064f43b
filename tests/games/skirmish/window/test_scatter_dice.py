"""Typing in a hit die, artillery dice and a clock face."""

import pytest

from sim.games.skirmish.rules.events.support import CameDown
from tests.games.skirmish.window.test_support import YARD, bring_ship

RULES = {
    "landing_scatter": "fixed",
    "scatter.hit-faces": 2,
    "scatter.die": "artillery",
    "scatter.directions": 12,
    "wind.inches": 3,
}


@pytest.mark.parametrize("by_button", [True, False])
def test_a_landing_with_real_dice(player, tmp_path, by_button):
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    player.start(tmp_path / "yard.toml", seed=2, **RULES)
    bring_ship(player)
    player.match.use_real_dice(True)
    player.click((26, 22))
    player.click("Land here")
    player.press("3", "4")  # the check
    player.press("4")  # the hit die
    player.press("5")
    assert "An artillery die has no 5" in player.notice
    player.press("1", "m")
    if by_button:
        player.click("3")
    else:
        player.type("100")
        player.click("Use it")
    (down,) = (each for each in player.match.history.events if isinstance(each, CameDown))
    assert down.end == (36, 25)
