"""Only an attack that could hit engages a ship."""

import pytest

from sim.games.fleet.bot import Bot
from sim.games.fleet.rules.boarding import Board
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.piloting import Ram
from tests.games.fleet.games import Game, blue, red, site

BOMBARD = Fire("B", "Town")


def siege(su, *others, kind="fighter", **setup):
    """A fighter hits the dreadnought on a 20 from 4 SU, and never from 5."""
    return Game(blue("A", kind, su), red("B", "dreadnought", 1), site("Town", "city"), *others, **setup)


@pytest.mark.parametrize(("su", "engaged"), [(4, True), (5, False)])
def test_a_shot_engages_only_if_it_could_hit(su, engaged):
    game = siege(su, now="gunnery").do(Fire("A", "B"), 1)
    assert game["A"].fired
    assert game.at("bombardment", 1).allows(BOMBARD) != engaged


def test_a_hopeless_shot_does_not_undo_an_earlier_attack():
    game = siege(5, blue("C", 4, 1), now="gunnery").do(Fire("C", "B"), 1).do(Fire("A", "B"), 1)
    game.at("bombardment", 1).refuses(BOMBARD, "engaged")


@pytest.mark.parametrize(
    ("attack", "needs", "engaged"), [(Ram, 20, True), (Ram, 21, False), (Board, 18, True), (Board, 19, False)]
)
def test_so_does_a_ram_or_a_landing(attack, needs, engaged):
    game = siege(2, kind="small ship", options={"check.average": needs}).do(attack("A", "B"), 1)
    assert (game["A"].engaged, game["B"].engaged) == (engaged, engaged)


@pytest.mark.parametrize(("su", "target"), [(4, "B"), (5, "Escort")])
def test_the_bot_wastes_no_shot_on_a_ship_that_it_cannot_engage(su, target):
    game = siege(su, red("Escort", 2, 5), now="gunnery")
    assert Bot().decide(game.state).command == Fire("A", target)
