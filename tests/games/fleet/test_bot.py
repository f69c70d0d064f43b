"""The bot's habits. Its strength is measured by tests/benchmarks/bot_strength.py."""

from dataclasses import replace

import pytest

from sim.games.fleet.bot import Bot
from sim.games.fleet.bot.worth import punch
from sim.games.fleet.odds import shot_odds
from sim.games.fleet.rules.boarding import Board
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.orders import Plot, PowerDown
from sim.games.fleet.rules.piloting import Move, Ram
from sim.games.fleet.rules.refit import Hire, Mend
from sim.games.fleet.rules.rounds import Done, EndRound
from sim.games.fleet.rules.ships import DESIGNS, STOCK_RULES
from tests.games.fleet.games import Game, blue, red, site


def choice(game, temperament="steady"):
    return Bot(temperament).decide(game.state).command


def test_with_the_initiative_it_rams_a_boarder_and_shoots_if_that_fails():
    game = Game(blue("A", 5, crew=3), red("B", 2), spare=False)
    assert choice(game) == Ram("A", "B")
    game.state = replace(game.state, first=1)
    assert choice(game) != Ram("A", "B")
    assert choice(game.do(Ram("A", "B"), 1).at("gunnery")) == Fire("A", "B")


def test_it_boards_a_cripple_that_it_outnumbers():
    assert choice(Game(blue("A", 4), red("B", 2, damaged=("engines",)))) == Board("A", "B")
    assert choice(Game(blue("A", 2), red("B", 4, damaged=("engines",)))) != Board("A", "B")


def test_a_wing_screens_its_flagship():
    assert choice(Game(blue("A", "wing", 1), blue("Flag", 6, 2), red("B", "wing", 8), spare=False)) == Move(
        "A", 5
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


@pytest.mark.parametrize("kind", DESIGNS)
def test_the_estimate_of_a_ships_punch_is_its_mean_damage_to_a_frigate_2_su_away(kind):
    ship = blue("A", kind, 3)
    check, harm = shot_odds(STOCK_RULES, ship, red("B", "frigate", 5))
    assert punch(ship) == pytest.approx(float(check.chance) * harm.mean)
