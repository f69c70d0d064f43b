"""The bot's habits. Its strength is measured by tests/benchmarks/bot_strength.py."""

from dataclasses import replace

import pytest

from sim.games.fleet.bot import Bot
from sim.games.fleet.bot.guns import best_target
from sim.games.fleet.bot.worth import rating
from sim.games.fleet.odds import shot_odds
from sim.games.fleet.rules.boarding import Board, Dock, Grapple
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.orders import Plot, PowerDown, PowerUp
from sim.games.fleet.rules.piloting import Move, Ram
from sim.games.fleet.rules.refit import Hire, Mend
from sim.games.fleet.rules.rounds import Done, EndRound
from sim.games.fleet.rules.scenario import Objective
from sim.games.fleet.rules.ships import DESIGNS, STOCK_RULES
from tests.games.fleet.games import Game, blue, red, site

PRIZE = Objective("prize", 0, ship="Prize", home=9)


def choice(game, temperament="steady"):
    return Bot(temperament).decide(game.state).command


def test_with_the_initiative_it_rams_a_boarder_and_shoots_if_that_fails():
    game = Game(blue("A", 5, crew=3), red("B", 2), spare=False)
    assert choice(game) == Ram("A", "B")
    game.state = replace(game.state, first=1)
    assert choice(game) != Ram("A", "B")
    assert choice(game.do(Ram("A", "B"), 1).at("gunnery")) == Fire("A", "B")


def test_it_boards_a_ship_that_could_power_up_again_and_leaves_wrecks_alone():
    assert choice(Game(blue("A", 4), red("B", 2, off=True))) == Board("A", "B")
    for wreck in (
        red("B", "wing", damaged=("engines",)),
        red("B", 2, damaged=("engines",)),
        red("B", 2, crew=0),
    ):
        assert not isinstance(choice(Game(blue("A", 4), wreck)), Board)


def test_it_powers_up_a_ship_that_starts_dark():
    assert choice(Game(blue("A", 4, off=True))) == PowerUp("A")


def test_a_large_ship_keeps_out_of_reach_of_a_rammer():
    move = choice(Game(blue("A", 6, 4), red("B", 2, 6), spare=False))
    assert move == Move("A", 2)


def test_the_bolder_the_temperament_the_more_it_will_spend_on_a_ram():
    def rams(ship):
        game = Game(ship, red("B", 6), blue("Flag", 8, 16))
        return [choice(game, each) == Ram("A", "B") for each in ("cautious", "steady", "reckless")]

    assert rams(blue("A", 3)) == [False, False, True]
    assert rams(blue("A", 2, hull=0)) == [False, True, True]
    assert rams(blue("A", 2, damaged=("weapons",))) == [True, True, True]


def test_in_a_first_battle_it_saves_a_cripple_and_docks_a_hulk_that_the_winner_would_take():
    assert choice(Game(blue("A", 4, hull=2), battles=2)) == Plot("A")
    ships = blue("A", 5), blue("Hulk", 3, damaged=("engines",)), red("B", 6, 12)
    assert choice(Game(*ships, battles=2, options={"victory.rounds": 1})) == Dock("A", "Hulk")


def test_it_holds_fire_only_for_a_bombardment_that_the_enemy_cannot_stop():
    game = Game(blue("A", 6), red("B", 3), site("Town", "city", side=1), now="gunnery", spare=False)
    assert choice(game) == Fire("A", "B")
    game.state = replace(game.state, first=1)
    assert choice(game) == Done()
    unarmed = red("B", 3, damaged=("weapons",))
    game = Game(blue("A", 6), unarmed, site("Town", "city", side=1), now="gunnery", spare=False)
    assert choice(game) == Done()


def test_it_does_not_spend_a_shot_to_engage_a_ship_that_has_fired():
    ships = blue("A", "wing"), red("B", 8, 5, fired=True), red("Easy", 3, 3, hull=1, engaged=True)
    assert choice(Game(*ships, site("Town", "city"), now="gunnery")) == Fire("A", "Easy")


def test_a_raider_comes_in_to_bombard_though_it_will_be_fired_on():
    models = blue("A", 6, 8), red("B", "wing", 3), red("C", 5, 2), site("Town", "city", side=1)
    game = Game(*models, spare=False, objective=Objective("evacuate", 1, people=7000))
    assert choice(game) == Move("A", 6)


def test_the_only_tug_keeps_clear_of_the_escorts_until_time_is_short():
    ships = blue("Tug", 4, 9), blue("Boat", 2, 2, boarding="Prize"), red("Prize", 5, 2), red("B", 3, 4)
    assert choice(Game(*ships, spare=False, objective=PRIZE, options={"victory.rounds": 20})) != Move(
        "Tug", 7
    )
    assert choice(Game(*ships, spare=False, objective=PRIZE)) == Move("Tug", 7)


def test_escorts_fire_on_the_only_tug_and_break_its_tow():
    ships = blue("Tug", 4, 5), blue("Easy", 3, 4, hull=15), red("B", 3)
    game = Game(*ships, red("Prize", 5, 0, damaged=("weapons",)), objective=PRIZE)
    assert choice(game.at("gunnery", 1)) == Fire("B", "Tug")
    game = Game(*ships, blue("Prize", 5, 5, crew=0, prize=True, held_by="Tug"), objective=PRIZE)
    assert choice(game.at("piloting", 1)) == Grapple("B", "Prize")


def test_it_fires_on_the_prize_only_when_no_one_is_left_to_land_on_it():
    ships = blue("Tug", 4), red("Prize", 5)
    game = Game(*ships, blue("Boat", 2), now="gunnery", spare=False, objective=PRIZE)
    assert choice(game) == Done()
    assert best_target(game.state, game["Tug"]).name == "Prize"  # the window must still suggest something
    assert choice(Game(*ships, now="gunnery", objective=PRIZE)) == Fire("Tug", "Prize")


def test_a_prize_with_a_sound_drive_jumps_away():
    assert choice(Game(red("Prize", 5), blue("Tug", 4, 9), objective=PRIZE).at("piloting", 1)) == Plot(
        "Prize"
    )


def test_it_surrenders_when_lost_or_jumps_out_if_there_is_another_battle():
    ships = blue("A", 2, hull=0), red("B", 8, 9)
    assert choice(Game(*ships, spare=False)) == PowerDown("A")
    assert choice(Game(*ships, spare=False, battles=2)) == Plot("A")
    assert choice(Game(*ships, spare=False), "reckless") != PowerDown("A")


def test_it_engages_a_ship_that_could_bombard_and_holds_its_own_fire_to_bombard():
    ships = blue("A", "wing"), red("B", 8, 5), red("Easy", 3, 3, hull=1, engaged=True)
    assert choice(Game(*ships, now="gunnery")) == Fire("A", "Easy")
    game = Game(*ships, site("Town", "city"), now="gunnery", spare=False)
    assert choice(game) == Fire("A", "B")
    assert choice(game.at("gunnery", 1).do(Fire("Easy", "A"), 1)) == Done()
    assert choice(game.at("bombardment", 1)) == Fire("B", "Town")


def test_it_crews_a_hulk_and_then_mends_its_engines():
    ship = blue("A", 4, crew=0, hull=3, damaged=("sensors", "engines"))
    game = Game(ship, blue("Flag", 8), battles=2, options={"victory.rounds": 1}).run(EndRound())
    assert choice(game) == Hire("A")
    assert choice(game.do(Hire("A"))) == Mend("A", "engines")


def test_it_mends_a_system_before_it_patches_a_scratch():
    ship = blue("A", 6, hull=69, damaged=("jump drive",))
    game = Game(ship, battles=2, options={"victory.rounds": 1}).run(EndRound())
    assert choice(game) == Mend("A", "jump drive")


@pytest.mark.parametrize("kind", DESIGNS)
def test_the_estimate_of_a_ships_punch_is_its_mean_damage_to_a_frigate_2_su_away(kind):
    ship = blue("A", kind, 3)
    check, harm = shot_odds(STOCK_RULES, ship, red("B", "frigate", 5))
    assert rating(STOCK_RULES, ship).punch == pytest.approx(float(check.chance) * harm.mean)
