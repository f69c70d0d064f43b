"""Modes, templates and shared shots, played through input events."""

import pygame
import pytest

from sim.games.skirmish.rules.events.shooting import Fired
from sim.window.play.real_dice import what_to_roll

RANGE = """
[table]
width = 36
depth = 24
[[side]]
name = "Red"
hq = false
[[side.fighter]]
name = "Ash"
weapons = ["plasma gun", "flamer", "frag grenade"]
at = [18, 6]
facing = 0
[[side.fighter]]
name = "Bo"
at = [19.2, 11.5]
[[side]]
name = "Blue"
hq = false
[[side.fighter]]
name = "Rex"
at = [18, 13]
[[side.fighter]]
name = "Sid"
at = [16.8, 14]
"""


@pytest.fixture
def firing(player, tmp_path):
    (tmp_path / "range.toml").write_text(RANGE, "utf-8")
    player.start(tmp_path / "range.toml")
    player.press("e")
    assert player.tool.aimed().shooter.name == "Ash"
    return player


def fired(player):
    return [each for each in player.said("shooting.hit") if isinstance(each, Fired)]


def test_the_best_shot_spares_friends_and_the_gun(firing):
    firing.press("return")
    assert [(each.weapon, each.mode) for each in fired(firing)] == [("plasma gun", "")]


def test_a_mode_is_one_click_and_its_shots_can_be_shared(firing):
    firing.click("Weapon: Plasma gun (full power)")
    firing.click("Targets: Share with Sid")
    assert [each.target.name for each in firing.tool.aimed().shared] == ["Sid"]
    firing.press("return")
    assert {each.mode for each in fired(firing)} == {"full power"}


def test_shift_marks_targets_and_does_not_fire(firing):
    firing.click("Weapon: Plasma gun (full power)")
    firing.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="", scancode=0)
    firing.click((18, 13))
    firing.click((16.8, 14))
    assert not fired(firing)
    assert [each.target.name for each in firing.tool.aimed().shared] == ["Sid"]


@pytest.mark.parametrize(
    ("weapon", "rule"), [("Flamer", "shooting.template"), ("Frag grenade", "shooting.hit")]
)
def test_an_area_weapon_warns_of_a_friend_and_fires(firing, weapon, rule):
    firing.click(f"Weapon: {weapon}")
    assert "Bo" in firing.tool._bystanders(firing.tool.aimed())
    firing.click((18, 13))
    assert firing.said(rule)


def test_undoing_a_shot_offers_the_same_shooter_again(player, tmp_path):
    armed = RANGE.replace('name = "Bo"', 'name = "Bo"\nweapons = ["autogun"]\nfacing = 0')
    (tmp_path / "range.toml").write_text(armed, "utf-8")
    player.start(tmp_path / "range.toml")
    player.press("e")
    first = player.tool.aimed().shooter.name
    player.press("return")
    assert player.tool.aimed().shooter.name != first
    player.press("ctrl z")
    assert player.tool.aimed().shooter.name == first


def test_a_long_rule_leaves_room_for_its_dice(player, tmp_path):
    (tmp_path / "range.toml").write_text(RANGE, "utf-8")
    player.shell.window.size = 960, 540
    player.start(tmp_path / "range.toml")
    player.press("g")
    player.click("Real dice")
    player.press("escape")
    for spot in (19.2, 11.5), (18, 13):
        player.click(spot)
    player.press("e", "e")
    assert "Hand-to-hand" in player.tool.state.rules.rules[player.tool.ask.rule].title
    button = next(spot for spot in player.ui.spots if spot.name == "Roll for me")
    assert button.rect.bottom < 400
    assert player.match.shown.phase == "hand-to-hand", "the top bar is not left at shooting"


def test_a_missed_throw_asks_for_a_die_that_players_own(firing):
    firing.match.use_real_dice(True)
    firing.click("Weapon: Frag grenade")
    firing.press("return", "1")
    assert what_to_roll(firing.tool.ask) == "Roll 1d6, again on 6"
    firing.press("6")
    assert firing.notice == "Roll that die again: only 1 to 5 count."
    firing.press("5")
    assert firing.tool.ask.dice == 0, "now for the bearing"
