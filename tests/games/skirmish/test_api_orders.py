"""The orders that a script can give to a gang."""

import pytest

import sim
from tests.games.skirmish.games import blue, game, red
from tests.tables import block


@pytest.fixture
def battle():
    state = game(
        block("Wall", 0, 11, 10, 11.5, 6, walkable=False),
        red("Ash", 24, 10, weapons=("plasma gun",)),
        red("Bex", 5, 10),
        block("Shed", 38, 8, 42, 12, 2),
        red("Cal", 41, 10, 2),
        blue("Rex", 24, 30),
        blue("Sal", 26, 30),
    )
    return sim.Game(state.scenario, seed=1)


def test_a_shot_in_a_mode_is_shared(battle):
    battle.done()
    with pytest.raises(sim.BadInput, match="reaches 16"):
        battle.shoot("Ash", "Rex", "plasma gun")
    with pytest.raises(sim.BadInput, match="is a target already"):
        battle.shoot("Ash", "Rex", "plasma gun", "full-power", shared_with=["Rex"])
    fired = battle.shoot("Ash", "Rex", "plasma gun", mode="Full power", shared_with=["Sal"])
    assert "shooting.sustained" in [each.rule for each in fired]


def test_hiding_overwatch_and_holding_fire(battle):
    events = battle.overwatch("Ash") + battle.hold_fire("Ash") + battle.hold_fire("Ash", hold=False)
    assert [each.verdict for each in events] == ["Overwatch", "Holds fire", "Fires at will"]
    battle.move("Bex", (2, 10))
    assert battle.hide("Bex")[0].verdict == "Hides"


def test_a_move_by_a_waypoint_costs_the_longer_way(battle):
    with pytest.raises(sim.BadInput):
        battle.move("Ash", (30, 10), via=[(27, 5)])
    with pytest.raises(sim.BadInput):
        battle.move("Ash", (26, 10), via=(25, 9))
    battle.move("Ash", (26, 10), via=[(25, 9)])
    assert battle.position("Ash") == (26, 10, 0)


def test_jumping_down_and_standing_fast(battle):
    battle.jump("Cal", (43.5, 10))
    assert battle.position("Cal") == (43.5, 10, 0)
    battle.stand_fast("Cal")
    with pytest.raises(sim.BadInput, match="already standing fast"):
        battle.stand_fast("Cal")


def test_bottling_out_loses_the_game(battle):
    battle.bottle_out()
    assert battle.result.winner == 1
