"""Play and the odds call each of the fleet's rule functions, so a house rule changes them."""

from dataclasses import replace

import pytest

from sim.dice.rolls import Check
from sim.games.fleet.odds import boarding_odds
from sim.games.fleet.rules.boarding import Board, Dock
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.piloting import Move, Ram
from sim.games.fleet.rules.refit import Hire, Mend, ToYard
from sim.games.fleet.rules.rounds import EndRound
from sim.games.fleet.rules.ships import ATMOSPHERE
from tests.games.fleet.games import Game, blue, red, site

SURE = Check(1, 1)


def house(game, name, result):
    scenario = game.state.scenario
    rules = scenario.rules.swapped(name, lambda *_: result)
    game.state = replace(game.state, scenario=replace(scenario, rules=rules))
    return game


def test_landing_and_cutting_change_play_and_the_odds_alike():
    game = house(house(Game(blue("A", 2), red("B", 5)), "board.landing", SURE), "board.cutting", 9)
    odds = boarding_odds(game.state.rules, game["A"], game["B"], rounds=8)
    assert (odds.lands, odds.takes_in_time) == (1, 0)
    assert game.do(Board("A", "B"), 1)["A"].cutting == 9


def test_ramming_and_what_the_larger_ship_ignores():
    game = house(house(Game(blue("A", 1), red("B", 2)), "ram.attempt", SURE), "ram.larger", True)
    game.do(Ram("A", "B"), 1, 1, 1, 1, 1, 1)
    assert (game["A"].stage, game["B"].stage) == ("destroyed", "present")


@pytest.mark.parametrize(("name", "command"), [("tow", Move("A", 2)), ("dock", Dock("A", "B"))])
def test_the_least_class_to_tow_or_dock(name, command):
    game = Game(blue("A", 2), red("B", 8, 3, off=True, held_by="A"))
    assert not game.allows(command)
    assert house(game, name, 2).allows(command)


def test_fire_from_the_surface_and_the_system_that_it_hits():
    game = Game(site("Gun", "battery"), red("B", 4, ATMOSPHERE, hull=0), now="gunnery")
    house(house(game, "surface.armour", SURE), "fleet.systems", 5)
    assert game.do(Fire("Gun", "B"), 1, 1, 1, 1, 3)["B"].damaged == ("sensors",)


def test_launching_evacuation_and_initiative():
    game = Game(blue("A", 5, wings=1), site("Town", "city"))
    house(house(house(game, "fleet.launch", SURE), "surface.engaged", 7), "fleet.round", (1, 2))
    game.run(EndRound(), 1)
    assert (game["A"].wings, game["Town"].saved, game.state.first) == (0, 7, 1)


def test_jumping():
    game = house(Game(blue("A", 4, jumping=True)), "fleet.jump", SURE)
    assert game.phase("navigation", 1)["A"].stage == "jumped"


def test_the_jobs_of_a_refit():
    game = Game(blue("A", 4, crew=1, weeks=3, damaged=("sensors",), drive="jury-rigged"), now="refit")
    house(house(house(game, "repair.system", SURE), "repair.crew", 5), "repair.jump-drive", SURE)
    ship = game.do(Mend("A", "sensors"), 1).do(Hire("A")).do(ToYard("A"), 1)["A"]
    assert (ship.damaged, ship.crew, ship.drive) == ((), 5, "jury-rigged")
