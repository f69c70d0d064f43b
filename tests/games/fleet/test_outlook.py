"""The forecasts of a bombardment, an evacuation and a boarding, and what a loss is said to cost."""

from fractions import Fraction

import pytest

from sim.draw import theme
from sim.games.fleet.odds import Pace, pace, taking_odds, threats
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.scenario import Objective
from sim.games.fleet.window.outlook import pace_in_words
from tests.games.fleet.games import Game, blue, red, site


def raid(*models, people=8000, **others):
    return Game(site("Town", "city"), *models, objective=Objective("evacuate", 0, people), **others)


def test_a_ship_is_forecast_to_bombard_until_it_is_engaged():
    game = raid(blue("Guard", 4, 2), red("Raider", 4, 2), red("Hulk", 4, 2, off=True), now="gunnery")
    (threat,) = threats(game.state, 1)
    assert (threat.ship, threat.city, threat.must_move) == ("Raider", "Town", False)
    assert threat.deaths == pytest.approx(threat.hits * 7 * 100)
    assert not threats(game.do(Fire("Guard", "Raider"), 1).state, 1)


def test_a_ship_out_of_range_is_a_threat_only_while_it_can_still_close():
    game = raid(red("Raider", 4, 7), options={"gunnery.range": 5})
    assert [each.must_move for each in threats(game.state, 1)] == [True]
    assert not threats(game.at("gunnery").state, 1)


def test_an_evacuation_that_is_left_alone_ends_in_the_round_forecast():
    game = raid(people=2400)
    assert pace(game.state) == Pace(0, 2400, 3)
    game.end_round().end_round()
    assert (game.state.turn, game.state.result, pace(game.state).done_in) == (3, None, 3)


def test_deaths_so_far_put_an_evacuation_behind():
    game = raid(red("Raider", 4, 2)).at("bombardment", 1).do(Fire("Raider", "Town"), 20, 5, 5)
    assert "fails if 1,001 more die" in game.events[1].line.text
    assert pace(game.state) == Pace(1000, 5 * 800, None)  # the town is empty in the sixth round


def test_an_evacuation_is_not_called_on_pace_under_guns_that_could_end_it():
    quiet = raid(people=7900).state
    assert pace_in_words(quiet, pace(quiet), yours=True)[2] == theme.ON_TARGET
    assert pace_in_words(quiet, pace(quiet), yours=False)[2] == theme.HIT
    raided = raid(red("Raider", 8, 1), red("Escort", 8, 1), people=7900).state
    assert pace_in_words(raided, pace(raided), yours=True)[0] == "At risk this round"


@pytest.mark.parametrize(("cutting", "chance"), [(1, Fraction(15, 36)), (2, 0)])
def test_a_party_must_cut_in_before_it_can_win_in_time(cutting, chance):
    boat = blue("Boat", 2, 4, boarding="Prize", cutting=cutting)
    game = Game(boat, red("Prize", 5, crew=1), options={"victory.rounds": 3})
    assert taking_odds(game.state, boat) == chance


def test_a_lost_ship_says_who_went_with_it():
    carrier = red("Ark", 5, hull=1, wings=2, captain="Oru")
    game = Game(blue("A", 2), carrier, now="gunnery").do(Fire("A", "Ark"), 20, 6, 1)
    text = "Lost with Oru, a crew of 8 and 2 wings. Red fall from total class 8 to 3"
    assert game.events[-1].line.text == text
    assert {each.line.tone for each in game.events} == {"harm"}


def test_a_leaders_death_says_how_the_evacuation_slows():
    game = raid(site("Marshal", "person"), red("Raider", 2, -1)).at("gunnery", 1)
    game.do(Fire("Raider", "Marshal"), 20, 6)
    assert game.events[2].line.text == "The evacuation slows from 1,000 to 800 people a round"
