"""Another outcome beside the real one, asked for through input events."""

import pytest

from sim.files.save import read_save, write_save
from sim.games.skirmish.rules.events.support import CameDown
from sim.orbit.events import Aimed, Scattered
from tests.games.skirmish.window.test_support import YARD


@pytest.fixture
def asking(player, tmp_path):
    """The ship has landed on 6 and 4 against Leadership 8, and scattered 1 + 2 + 1 + 2 inches east."""
    (tmp_path / "yard.toml").write_text(YARD.replace("ld = 12", 'ld = 8\nstart = "arriving"'), "utf-8")
    player.start(tmp_path / "yard.toml")
    player.match.use_real_dice(True)
    player.point((26, 22))
    player.press("return")
    for rolled in (6, 4), (1, 2, 1, 2), 90.0:
        player.match.answer(rolled)
    player.match.use_real_dice(False)
    ask(player)
    return player


def ask(player):
    player.shell.stale = True
    player.wait()
    player.click_log("Landing check")
    player.press("w")


def imagined(player, kind):
    return next(each for each in player.shell.dialog.might.events if isinstance(each, kind))


def test_leadership_stunts_aim_and_dice_change_only_the_imagined_landing(asking):
    played = asking.match.history.entries
    asking.press("=", "up")
    assert imagined(asking, Scattered).roll.faces == (1, 2, 1), "the dice that are left fall as they did"
    assert imagined(asking, CameDown).at == pytest.approx((30, 23, 0))
    asking.click("Hot and Heavy")
    assert imagined(asking, Aimed).dice == 5
    asking.press("1", "2")
    assert imagined(asking, CameDown).outcome == "on_target"
    dialog = asking.shell.dialog
    assert dialog.supposing.caption(dialog.might.events, dialog.was.events).title == "On target"
    assert dialog.supposing.caption(dialog.was.events, dialog.might.events).title == "Lands 6″ from the aim"
    asking.press("return")
    assert (asking.shell.dialog, asking.match.history.entries) == (None, played)


def test_a_forbidden_aim_says_why_until_a_stunt_allows_it(asking):
    asking.press("home")
    dialog = asking.shell.dialog
    asking.click("imagined table")
    assert dialog.supposing.aim == pytest.approx((24, 24), abs=0.2)
    dialog.supposing.aim = 13, 34
    asking.shell.stale = True
    asking.press("left")
    assert "Canopy" in dialog.might.refusal
    asking.click("Make it real")
    assert asking.notice == dialog.might.refusal
    asking.click("Nifty Flying")
    assert imagined(asking, Aimed).aim == (12, 34, 0)


def test_it_becomes_the_game_only_when_made_real_and_never_in_a_replay(asking, tmp_path):
    played = asking.match.history.entries
    asking.press("=", "=")
    asking.click("Make it real")
    ship = asking.state.craft["Kestrel"]
    assert (ship.ld, ship.at) == (10, pytest.approx((29, 22, 0)))
    write_save(tmp_path / "game.hotlz", asking.match.as_save())
    assert read_save(tmp_path / "game.hotlz").history.state.craft["Kestrel"] == ship
    asking.press("ctrl z")
    assert asking.match.history.entries == played

    asking.shell.screen.review()
    ask(asking)
    asking.press("1")
    asking.click("Make it real")
    assert "replay" in asking.notice
    assert asking.match.history.entries == played
