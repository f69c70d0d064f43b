"""A wing has a pilot in each fighter."""

from fractions import Fraction

import icepool
import pytest

from sim.games.fleet.odds import boarding_odds, collision_odds
from sim.games.fleet.rules.boarding import Board
from sim.games.fleet.rules.piloting import Ram
from sim.games.fleet.rules.refit import Hire
from sim.games.fleet.rules.rounds import EndRound
from sim.games.fleet.rules.ships import STOCK_RULES
from tests.games.fleet.games import Game, blue, red

HARMLESS = 3, 6  # a critical roll that damages communications


def shaken(*faces, **wing):
    """Wing B is rammed for 1 hull point and shaken, and rolls these for its pilots."""
    game = Game(blue("A", "fighter"), red("B", "wing", **wing))
    return game.do(Ram("A", "B"), 13, 1, 8, *faces, 1, *HARMLESS)


@pytest.mark.parametrize(
    ("faces", "fighters", "pilots", "hull"),
    [((1, 1, 1), 3, 3, 14), ((6, 1, 1), 2, 2, 9), ((6, 1, 6), 1, 1, 4), ((6, 6, 6), 1, 0, 4)],
)
def test_each_casualty_costs_one_fighter_and_only_the_last_stops_the_wing(faces, fighters, pilots, hull):
    game = shaken(*faces)
    wing = game["B"]
    assert (wing.fighters, wing.hands, wing.hull, wing.dead) == (fighters, pilots, hull, not pilots)
    assert len(game.said("wing.pilots")) == 3 - fighters


def test_a_lost_fighter_takes_its_pilot_with_it():
    assert shaken(1, 1, hull=10)["B"].hands == 2


def test_a_named_wingman_leaves_the_wing_and_takes_his_chance():
    game = shaken(6, 1, 1, *HARMLESS, wingmen=("Ada", "Bo"))
    assert (game["B"].wingmen, game["B"].fighters, game["Bo"].powered) == (("Ada",), 2, True)


def test_a_wing_fights_boarders_with_all_its_pilots():
    game = Game(blue("A", 2, crew=3), red("B", "wing", damaged=("engines",)))
    assert boarding_odds(STOCK_RULES, game["A"], game["B"], rounds=9).takes == Fraction(1, 2)
    game.do(Board("A", "B"))
    after = [(game.phase("engineering", 2, 1)["B"].fighters, game["B"].side) for _ in range(3)]
    assert after == [(2, 1), (1, 1), (1, 0)]


def test_the_odds_of_a_ram_count_the_fighters_lost_with_their_pilots():
    survives_damage, explodes, shakes = Fraction(5, 6), Fraction(2, 8), Fraction(2, 8)
    casualty = (3 @ (icepool.d6 == 6)).probability(">", 0)
    harm = collision_odds(STOCK_RULES, blue("A", "wing"), red("B", "fighter")).harm
    assert harm.loses_fighter == 1 - survives_damage * (1 - explodes - shakes * casualty)


def test_a_wing_with_no_pilots_hires_one_for_each_fighter():
    wing = blue("A", "wing", crew=0, hull=9, fighters=2)
    game = Game(blue("Flag", 8), wing, battles=2, options={"victory.rounds": 1}).run(EndRound()).do(Hire("A"))
    assert (game.events[0].line.verdict, game.events[0].line.text, game["A"].powered) == (
        "Hires 2",
        "Crew 2 of 2",
        True,
    )
    game.refuses(Hire("A"), "full crew")
