"""Cards, the roster and the referee's panel, through the window."""

from dataclasses import replace

import pytest

from sim.dice.rolls import Check
from sim.draw.pen import Pen
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.turn.turn import Acting
from tests.games.skirmish.games import KIT, blue, game, red, ship
from tests.player import Player

ASH, ZED = red("Ash", 10, 10), blue("Zed", 10, 25)


@pytest.fixture
def playing():
    player = Player((1280, 720))

    def begin(*models, phase="shooting"):
        player.app.begin(replace(game(*models), stack=(Acting(phase),)), 1, ("human", "human"))
        player.wait()
        return player

    yield begin
    player.close()


def test_a_card_tells_all_and_covers_neither_shooter_nor_target(playing, monkeypatch):
    zed = replace(
        blue("Zed", 3, 44, weapons=("plasma gun", "shotgun", "frag grenade")),
        skills=(KIT.skills["Dodge"], KIT.skills["Quick Draw"]),
        wargear=(KIT.wargear["bolt shells"], Trait("lucky hat", played=False)),
        injuries=("Limp",),
        resting=("plasma gun",),
        xp=61,
    )
    player = playing(red("Ash", 3, 24), zed)
    written = {}
    write = Pen.text

    def noting(pen, words, *given, **named):
        written[words] = write(pen, words, *given, **named)
        return written[words]

    monkeypatch.setattr(Pen, "text", noting)
    for where in (zed.at, "Roster: Zed"):
        written.clear()
        player.point(where)
        player.frame(1)
        wanted = {"Zed", "Ganger · ground · 61 experience", "full power", "6/24", "bolt shells", "Limp"}
        wanted |= {"Not played: Quick Draw", "Not played: Lucky hat", "Resting this turn"}
        assert wanted <= written.keys()
        assert "man-stopper" not in written
        card = written["Zed"].unionall([written["Limp"], written["ammo"]])
        for fighter in player.state.on_table:
            assert not card.collidepoint(player.desk.view.camera.to_screen(fighter.at))


def test_a_big_gang_leaves_its_ship_and_the_enemys_support_in_view(playing):
    gangs = [
        each(f"{each.__name__} {n}", 2 + 3 * n, y) for each, y in ((red, 2), (blue, 46)) for n in range(10)
    ]
    player = playing(*gangs, ship(stage="inbound"), phase="movement")
    in_view = {spot.name for spot in player.ui.spots if spot.rect}
    assert {"In flight: Ship", "Roster: red 9", "Roster: blue 9", "Enemy support"} <= in_view


def test_the_referee_changes_support_a_setting_and_the_cover_of_a_shot(playing):
    player = playing(ASH, ZED)
    player.press("g")
    for control in "Referee: Support", "Storm", "Red: Targeting +1", "Red: Lance: Empty":
        player.click(control)
    player.click("Referee: Sight and cover")
    player.click("Zed: Partial")
    player.click("Any setting")
    player.click("Search")
    player.type("shooting.partial-cover")
    player.click("Lower shooting.partial-cover")
    player.press("escape")
    player.click("Back to the game")
    state = player.state
    assert (state.rules.storm, state.hq(0).targeting, state.battery(0, "lance").empty) == ("on", 8, True)
    assert player.tool.aimed().needs == 6
    player.press("ctrl z")
    assert player.tool.aimed().needs == 5


def test_a_prompt_for_real_dice_knows_the_number_needed(playing):
    player = playing(ASH, ZED)
    player.match.use_real_dice(True)
    player.press("return", "5")
    assert isinstance(player.match.pending.entry.command, Shoot)
    assert player.tool.needs() == Check(1, 4)
    player.press("4")
    assert player.tool.needs() is None  # an injury is read from a table
