from dataclasses import replace

import pytest

from sim.dice.rolls import Cup
from sim.dice.sources import Scripted
from sim.games.skirmish.rules.events.support import CameDown
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.passengers import Board, Unload
from sim.games.skirmish.rules.landing.piloting import Flight, landing_check
from sim.games.skirmish.rules.shooting.aiming import line_up
from sim.games.skirmish.rules.turn.turn import Done
from tests.games.skirmish.games import blue, game, next_turn, only, play, red, ship
from tests.tables import block

SHIP, ELI = ship(stage="aloft"), red("Eli", craft="Ship")
CANOPY = block("Canopy", 16, 16, 32, 32, 4.25, base=4)
QUICK, PRECISE, NIFTY = ("touch-and-go",), ("precise-placement",), ("nifty-flying",)


def checked(flight, *faces, **options):
    roll, dice = landing_check(STOCK_RULES.changed(options), Cup(Scripted(faces)), flight)
    return roll.total, dice


def test_stunts_stack_and_an_ace_takes_one_off_each():
    flight = Flight(8, ("touch-and-go", "hot-and-heavy", "nifty-flying"))
    assert (checked(flight, 1, 1), checked(flight._replace(ace=True), 1, 1)) == ((8, 2), (5, 0))


def test_stunts_are_found_by_title_and_count_once():
    assert Flight.of(SHIP, ("Hot and Heavy", "hot-and-heavy")).stunts == ("hot-and-heavy",)
    assert "Did you mean nifty-flying" in Land((5, 5), ("nifty-fly",)).refusal(game(SHIP))


@pytest.mark.parametrize(
    ("faces", "tie", "result"),
    [
        ((3, 4), "ordinary", (7, 0)),
        ((4, 5), "ordinary", (12, 6)),
        ((4, 4), "ordinary", (8, 2)),
        ((4, 4), "on-target", (8, 0)),
        ((4, 4), "fail", (11, 5)),
    ],
)
def test_precise_placement_goes_by_the_unmodified_dice(faces, tie, result):
    assert checked(Flight(8, PRECISE), *faces, precise_tie=tie) == result


def test_an_exact_landing_can_still_be_a_mishap():
    land = Land((24, 24), (*PRECISE, *QUICK, *NIFTY, "hot-and-heavy"))
    down = only(play(game(SHIP), land, 3, 4, 1), CameDown)
    assert (down.outcome, down.mishap) == ("on_target", "sloppy")


@pytest.mark.parametrize(("dice", "stage"), [((3, 3, 1, 1), "homebound"), ((3, 4, 1, 1, 1), "landed")])
def test_touch_and_go_unloads_and_leaves_on_a_total_within_leadership(dice, stage):
    down = play(game(SHIP, ELI), Land((24, 24), QUICK), *dice, bearings=[0]).state
    state = play(down, Unload("Ship")).state
    assert (state.craft["Ship"].stage, state.fighters["Eli"].place) == (stage, "table")


def test_touch_and_go_picks_up_whoever_is_near():
    down = play(game(SHIP, red("Ash", 24, 28)), Land((24, 24), QUICK), 1, 1).state
    assert play(play(down, Board("Ash", "Ship")).state, Done()).state.fighters["Ash"].place == "extracted"


def test_touch_and_go_is_lost_by_an_overshoot():
    gone = play(game(SHIP, red("Ash", 5, 5)), Land((47, 24), QUICK), 3, 3, 1, 1, bearings=[90]).state
    assert next_turn(gone).state.craft["Ship"].stage == "landed"


def test_hot_and_heavy_lasts_until_the_ships_next_turn():
    rex = blue("Rex", 24, 34)
    down = play(game(SHIP, red("Ash", 5, 5), rex), Land((24, 24), ("hot-and-heavy",)), 1, 1).state
    theirs = next_turn(down, side=1).state
    needs = [
        line_up(at, rex, at.craft["Ship"], rex.guns[0]).needs for at in (theirs, next_turn(theirs).state)
    ]
    assert needs == [4, 2]


def test_only_nifty_flying_lands_under_a_roof():
    state = game(SHIP, CANOPY)
    assert "takes Nifty Flying" in Land((24, 24, 0)).refusal(state)
    down = only(play(state, Land((24, 24, 0), NIFTY), 2, 2), CameDown)
    assert (down.at, down.path[-1]) == ((24, 24, 0), (24, 24))


def test_any_deviation_misses_the_gap_and_comes_down_from_above():
    outcome = play(game(SHIP, CANOPY), Land((24, 24, 0), NIFTY), 2, 3, 1, bearings=[0])
    assert outcome.state.craft["Ship"].at == (24, 25, 4.25)


def test_nifty_flying_needs_headroom():
    assert "headroom" in Land((24, 24, 0), NIFTY).refusal(game(SHIP, replace(CANOPY, base=2)))
