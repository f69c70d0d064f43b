"""The shooting preview for a fighter with six guns, every load and sight, and every shooting skill."""

import itertools
import json

import pytest

from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.rules.shooting import shot_odds
from sim.games.skirmish.rules.wounds import hit_odds
from tests.player import Player

ENEMIES = [(14 + 2 * column, 14 + 2 * row) for row in range(2) for column in range(5)]
GUNS = ["heavy bolter", "plasma gun", "flamer", "frag grenade", "laspistol", "plasma pistol"]


def scenario():
    kit = stock_kit()
    text = f"""
        [table]
        width = 36
        depth = 36
        [[side]]
        name = "Red"
        [[side.fighter]]
        name = "Ash"
        weapons = {json.dumps(GUNS)}
        skills = {json.dumps([name for name, each in kit.skills.items() if each.table == "Shooting"])}
        wargear = {json.dumps(list(kit.wargear))}
        at = [18, 8]
        facing = 0
        [[side]]
        name = "Blue"
    """
    for number, (x, y) in enumerate(ENEMIES):
        text += (
            f'[[side.fighter]]\nname = "Foe {number}"\nat = [{x}, {y}]\narmour = "mesh"\nskills = ["Dodge"]\n'
        )
    return text


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    (tmp_path / "armed.toml").write_text(scenario(), "utf-8")
    player = Player().start(tmp_path / "armed.toml")
    player.press("e")
    yield player
    player.close()


@pytest.mark.parametrize("weapon", ["Best", "Heavy bolter", "Flamer", "Frag grenade"])
def test_a_frame_with_the_mouse_going_from_target_to_target(benchmark, player, weapon):
    """Target: 12 ms."""
    player.click(f"Weapon: {weapon}")
    targets = itertools.cycle(shot.at[:2] for shot in player.tool.options())
    benchmark.pedantic(lambda: player.point(next(targets)), rounds=150, warmup_rounds=10)
    assert player.tool.aimed()


def test_the_odds_of_every_shot_with_nothing_kept(benchmark, player):
    """This is paid once, when such a fighter is first selected."""
    shots = player.tool.shots()["Ash"]

    def forget():
        shot_odds._attack_odds.cache_clear()
        hit_odds.after_hit.cache_clear()

    odds = benchmark.pedantic(
        lambda: [shot_odds.shot_odds(player.state, each) for each in shots], setup=forget, rounds=3
    )
    assert any(each.hit for each in odds)
