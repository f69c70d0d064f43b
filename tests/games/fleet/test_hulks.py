"""Boarding, holding and waking a ship that is dead in the water."""

from fractions import Fraction

import pytest

from sim.files.scenario import load_scenario
from sim.games.fleet.bot import Bot
from sim.games.fleet.odds import boarding_odds
from sim.games.fleet.playtest import Games
from sim.games.fleet.rules.boarding import Board, CastOff, Dock, Grapple
from sim.games.fleet.rules.orders import Allow, PowerDown, PowerUp
from sim.games.fleet.rules.piloting import Move
from sim.games.fleet.rules.rounds import EndRound
from sim.games.fleet.rules.scenario import Objective
from sim.games.fleet.rules.ships import STOCK_RULES
from tests.games.fleet.games import Game, blue, red

BOARD, GRAPPLE, DOCK = (kind("A", "B") for kind in (Board, Grapple, Dock))
ENGINES = ("engines",)


@pytest.mark.parametrize("boarder", ["fighter", "wing", "small ship", "dreadnought"])
@pytest.mark.parametrize("hulk", [{"off": True}, {"crew": 0}])
def test_any_ship_takes_an_unresisting_hulk_with_no_roll_and_no_cutting(boarder, hulk):
    game = Game(blue("A", boarder), red("B", 5, **hulk))
    assert boarding_odds(STOCK_RULES, game["A"], game["B"], rounds=0) == (1, 1, 1)
    assert (game.do(BOARD)["B"].side, game["B"].held_by, game["A"].boarding) == (0, "A", "")


def test_a_crippled_ship_needs_no_cutting_but_its_crew_fight():
    game = Game(blue("A", 2, crew=2), red("B", 5, crew=1, damaged=ENGINES))
    in_time = [boarding_odds(STOCK_RULES, game["A"], game["B"], rounds).takes_in_time for rounds in (0, 1)]
    assert in_time == [0, Fraction(15, 36)]
    assert (game.do(BOARD)["A"].cutting, game["B"].side) == (0, 1)
    assert game.phase("engineering", 2, 1)["B"].side == 0


def test_cutting_stops_when_the_ship_powers_down():
    game = Game(blue("A", 2), red("B", 5)).do(BOARD, 15, 6).at("piloting", 1).do(PowerDown("B"))
    assert game["A"].cutting == 0
    assert game.phase("engineering")["B"].side == 0


def test_a_saved_party_that_was_cutting_into_a_hulk_goes_straight_in():
    game = Game(blue("A", 2, 4, boarding="B", cutting=5), red("B", 5, off=True, held_by="A"))
    assert game.phase("engineering")["B"].side == 0


def guarded(**hulk):
    return Game(blue("A", 7), red("B", 5, held_by="Guard", **hulk), red("Guard", "fighter"))


def test_a_friends_hold_does_not_keep_a_hulk_from_the_enemy():
    assert guarded(off=True).do(BOARD)["B"].side == 0
    assert guarded(off=True).do(GRAPPLE)["B"].held_by == "A"
    assert guarded(off=True).do(DOCK)["B"].docked


def test_a_hulk_can_be_grappled_back_and_its_boarders_go_with_it():
    game = Game(blue("A", 2), red("B", 5, damaged=ENGINES), red("Tug", 7)).do(BOARD).at("piloting", 1)
    game.refuses(Dock("Tug", "B"), "with A boarding it")
    game.do(Grapple("Tug", "B"))
    assert "A loses its hold" in game.said("grapple.dead")[0].line.text
    game.run(EndRound(), 6, 1, 3, 3).at("piloting", 1).do(Move("Tug", 5))
    assert (game["A"].su, game["A"].boarding, game["B"].su) == (5, "B", 5)


def test_a_crippled_craft_is_pulled_off_the_hull_that_it_was_clamped_to():
    game = Game(blue("A", 5, 4), red("B", 2, damaged=ENGINES, boarding="A", cutting=3)).do(GRAPPLE)
    assert (game["B"].held_by, game["B"].boarding) == ("A", "")


def boarded():
    """B powers down with boarders clamped on, and a friend then takes hold of it."""
    game = Game(blue("A", 2), red("B", 5), red("Guard", "fighter")).do(BOARD, 15, 6)
    return game.at("piloting", 1).do(PowerDown("B")).do(Grapple("Guard", "B"))


def test_a_ship_cannot_power_up_with_boarders_clamped_on():
    boarded().refuses(PowerUp("B"), "held by A")
    boarded().refuses(Allow("B"), "belongs to Blue")
    waking = Game(blue("A", 2, 4, boarding="B"), red("B", 5, off=True, waking=True))
    assert waking.phase("engineering", side=1)["B"].off


@pytest.mark.parametrize("release", [Allow("B"), CastOff("A", "B")])
def test_it_can_once_the_boarders_allow_it_or_go(release):
    game = boarded().at("piloting").do(release).at("piloting", 1).do(PowerUp("B"))
    assert game.phase("engineering", side=1)["B"].powered
    assert not game["B"].allowed


def test_the_bot_boards_a_guarded_hulk_and_grapples_its_prize_back():
    assert Bot().decide(guarded(off=True).state).command == BOARD
    prize = blue("B", 5, 4, crew=0, prize=True, held_by="Tug")
    game = Game(blue("A", 4), prize, red("Tug", 4), objective=Objective("prize", 0, ship="B", home=9))
    assert Bot().decide(game.state).command == GRAPPLE


def test_a_playtest_counts_a_party_that_needed_no_cutting():
    games = Games(load_scenario("the-gilded-heron"))
    played = ((seed, games.play(seed).history.events) for seed in range(20))
    seed, events = next(each for each in played if any(event.line.verdict == "Inside" for event in each[1]))
    totals = dict(
        zip(((each.name, each.side) for each in games.measures), games.row(seed).totals, strict=True)
    )
    boardings = sum(" boards " in event.line.title for event in events)
    assert totals["boardings", 0] + totals["boardings", 1] == boardings


def test_a_ship_that_is_grappled_while_it_powers_up_stays_dark_and_the_log_says_why():
    game = Game(blue("A", 3, 4, off=True, waking=True, held_by="B"), red("B", 4)).phase("engineering")
    assert game["A"].off and not game.events[0].powered
    assert game.events[0].line.text == "A is held by B, and cannot power up without its leave."
