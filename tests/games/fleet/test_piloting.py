"""Moving, ramming, grappling and boarding."""

from dataclasses import replace

import pytest

from sim.games.fleet.rules.boarding import Board, CastOff, Dock, Grapple
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.orders import Allow, Plot, PowerDown, PowerUp
from sim.games.fleet.rules.piloting import Move, Ram
from sim.games.fleet.rules.ships import SURFACE
from tests.games.fleet.games import Game, blue, red

RAM, BOARD, GRAPPLE, DOCK = (kind("A", "B") for kind in (Ram, Board, Grapple, Dock))
HARMLESS = 3, 6  # a critical roll that damages communications


def hulk(kind=5, **others):
    return red("B", kind, **{"off": True, **others})


def test_a_ship_moves_once_and_no_farther_than_its_move():
    game = Game(blue("A", "frigate", 1))
    game.refuses(Move("A", 4), "3 SU away, and A moves 2")
    game.refuses(Move("A", -2), "from the surface to 16 SU")
    game.refuses(Move("Red spare", 16), "belongs to Red")
    game.refuses(Move("Aa", 2), "Nothing is called Aa")
    assert game.do(Move("A", SURFACE))["A"].su == SURFACE
    game.refuses(Move("A", 0), "has had its piloting action")


def test_a_frigate_and_a_destroyer_collide():
    game = Game(blue("A", "frigate"), red("B", "destroyer")).do(RAM, 13, *[2] * 4, 7, *[3] * 5, *HARMLESS)
    assert (game["A"].hull, game["A"].damaged, game["A"].su) == (17, ("communications",), 4)
    assert (game["B"].hull, game["B"].damaged) == (40, ())
    game.at("gunnery").refuses(Fire("A", "B"), "rammed this round")


def test_a_ram_that_misses_spends_the_action_but_not_the_shot():
    game = Game(blue("A", 4), red("B", 5)).do(RAM, 12)
    game.refuses(RAM, "has had its piloting action")
    assert game.at("gunnery").allows(Fire("A", "B"))


def test_a_fighter_makes_seven_rolls_and_an_eighth_and_the_dreadnought_can_explode():
    game = Game(blue("A", "fighter"), red("B", "dreadnought")).do(RAM, 13, 1, 2, *[1] * 8, *HARMLESS * 8)
    assert game["B"].stage == "destroyed"
    assert [len(game.said(rule)) for rule in ("ram.criticals", "ram.zero-hull")] == [1 + 7, 1]


def test_the_switch_turns_round_what_the_larger_ship_ignores():
    pair, switched = (blue("A", 4), red("B", 5)), {"ram_larger_ignores": "1-2"}
    ours = *[1] * 5, *HARMLESS
    assert Game(*pair, options=switched).do(RAM, 13, *[1] * 4, 2, *ours)["B"].powered
    assert Game(*pair, options=switched).do(RAM, 13, *[1] * 4, 7, *[1] * 8, *ours)["B"].shaken


def test_equals_roll_once_each_and_ignore_nothing():
    game = Game(blue("A", 2), red("B", 2)).do(RAM, 13, *[1, 1, 8, *[1] * 5] * 2)
    assert game["A"].shaken and game["B"].shaken


def test_a_ram_must_enter_the_su():
    Game(blue("A", 7, 4), red("B", 3)).refuses(RAM, "needs Move 2 to swing out")
    assert Game(blue("A", 6, 4), red("B", 3)).allows(RAM)
    Game(blue("A", 6, 1), red("B", 3)).refuses(RAM, "3 SU away")


def test_only_a_ship_that_is_dead_in_the_water_is_seized_and_with_no_roll():
    game = Game(blue("A", 2), red("B", 5))
    game.refuses(GRAPPLE, "under power")
    assert game.at("piloting", 1).do(PowerDown("B")).at("piloting").do(GRAPPLE)["B"].held_by == "A"


def test_a_held_ship_powers_up_only_with_leave():
    assert Game(hulk()).at("piloting", 1).do(PowerUp("B")).phase("engineering", side=1)["B"].powered
    game = Game(blue("A", 4), hulk()).do(GRAPPLE)
    game.at("piloting", 1).refuses(PowerUp("B"), "cannot power up without its leave")
    game.refuses(Allow("B"), "belongs to Blue")
    game.at("piloting").do(Allow("B")).at("piloting", 1).do(PowerUp("B")).phase("engineering", side=1)
    assert (game["B"].powered, game["B"].held_by) == (True, "")


def test_a_ship_seized_while_it_wakes_stays_dark():
    assert Game(blue("A", 4), hulk(waking=True)).do(GRAPPLE).phase("engineering", side=1)["B"].dead


@pytest.mark.parametrize("size", range(1, 9))
def test_a_destroyer_is_towed_by_class_four_and_up_and_docks_in_seven_and_up(size):
    assert Game(blue("A", size), hulk()).allows(DOCK) == (size >= 7)
    game = Game(blue("A", size), hulk()).do(GRAPPLE).end_round()
    if size >= 4:
        assert game.do(Move("A", 5))["B"].su == 5
    else:
        game.refuses(Move("A", 5), "needs class 4 or larger to tow")
        assert game.do(CastOff("A", "B")).do(Move("A", 5))["B"].su == 4


def test_a_tow_cannot_jump_but_a_host_can():
    Game(blue("A", 7), hulk()).do(GRAPPLE).refuses(Plot("A"), "cannot jump with B in tow")
    game = Game(blue("A", 7), hulk()).do(DOCK).do(Plot("A"))
    assert game.phase("navigation", 12)["B"].stage == "present"
    assert game.phase("navigation", 13)["B"].stage == "jumped"


def test_a_docked_ship_is_out_of_reach_and_is_lost_with_its_host():
    game = Game(blue("A", 4, hull=0), blue("B", 2, off=True), red("C", 2)).do(DOCK).at("gunnery", 1)
    game.refuses(Fire("C", "B"), "is docked in A")
    assert game.do(Fire("C", "A"), 20, 1, 1)["B"].stage == "destroyed"


@pytest.mark.parametrize(
    ("size", "target", "allowed"), [(2, 5, True), (3, 5, False), (5, 8, True), (6, 8, False)]
)
def test_a_craft_lands_on_a_ship_three_classes_larger(size, target, allowed):
    reason = BOARD.refusal(Game(blue("A", size), red("B", target)).state)
    assert reason is None if allowed else f"needs class {target - 3} or smaller" in reason


def test_landing_is_at_minus_two_and_needs_tools():
    assert not Game(blue("A", 2), red("B", 5)).do(BOARD, 14)["A"].boarding
    assert Game(blue("A", 2), red("B", 5)).do(BOARD, 15, 3)["A"].cutting == 3
    wing = blue("A", "wing")
    Game(wing, red("B", 5)).refuses(BOARD, "cutting tools")
    assert Game(replace(wing, design=replace(wing.design, tools=True)), red("B", 4)).allows(BOARD)


def test_a_clamped_craft_goes_with_its_target_and_neither_fires_on_the_other():
    game = Game(blue("A", 2), red("B", 5)).do(BOARD, 15, 3)
    assert game.at("piloting", 1).do(Move("B", 6))["A"].su == 6
    game.refuses(Plot("B"), "during a boarding")
    game.at("gunnery", 1).refuses(Fire("B", "A"), "own hull")
    game.at("gunnery").refuses(Fire("A", "B"), "clamped")


def test_a_party_cuts_for_d6_rounds_and_then_fights_until_a_crew_is_gone():
    game = Game(blue("A", 2), red("B", 5, crew=1)).do(BOARD, 15, 2).phase("engineering").phase("engineering")
    crews = [
        (game.phase("engineering", *dice)["A"].crew, game["B"].crew) for dice in ((3, 3), (2, 3), (4, 3))
    ]
    assert crews == [(5, 1), (4, 1), (4, 0)]
    assert (game["B"].side, game["B"].prize, game["B"].dead, game["A"].boarding) == (0, True, True, "")


def test_boarders_who_lose_lose_their_craft():
    game = Game(blue("A", 2, crew=1), red("B", 5)).do(BOARD, 15, 1).phase("engineering")
    assert game.phase("engineering", 1, 2)["A"].side == 1
