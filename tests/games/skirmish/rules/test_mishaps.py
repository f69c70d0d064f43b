"""Pot shots and crashes."""

from dataclasses import replace

import pytest

from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.events.support import Caught, Crashed
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.shooting.shooting import Shoot
from tests.games.skirmish.games import (
    blue,
    events,
    game,
    in_phase,
    next_turn,
    only,
    play,
    red,
    ship,
    verdicts,
)
from tests.tables import block

SHIP, ELI, FAY = ship(stage="aloft"), red("Eli", craft="Ship"), red("Fay", craft="Ship")
REX = blue("Rex", 40, 34, facing=0)
SLOPPY, CRASH = 1, 6


def botch(things, mishap, inches, *faces, bearings=(), stunts=(), **options):
    """A landing aimed 4 from the east edge, which strays east. Every total here is a mishap."""
    state = game(*things, options={"landing.mishap-above": 0} | options)
    check = (2, 3) if stunts else (3, 4)
    return play(state, Land((44, 24), stunts), *check, mishap, inches, *faces, bearings=[90, *bearings])


def test_a_sloppy_approach_draws_a_free_shot_on_an_initiative_test():
    outcome = botch([SHIP, REX, blue("Sal", 30, 24)], SLOPPY, 2, 3, 2, 6, 4)
    assert verdicts(outcome)[-5:] == ["Fires", "Hit", "Pierced", "−1 hull", "Too slow"]
    assert (only(outcome, Fired).end, outcome.state.craft["Ship"].damage) == ((44, 24, 0), 1)
    assert not outcome.state.fighters["Rex"].shot


def test_hot_and_heavy_counts_against_pot_shots():
    outcome = botch([SHIP, REX], SLOPPY, 2, 1, 3, stunts=("hot-and-heavy",))
    assert not only(outcome, Fired).hit


@pytest.mark.parametrize(
    "things",
    [
        [replace(REX, pinned=True)],
        [replace(REX, down=True)],
        [replace(REX, broken=True)],
        [replace(REX, empty=("autogun",))],
        [REX, red("Ash", 39, 34)],
        [blue("Rex", 5, 24)],
        [REX, block("Wall", 30, 30, 48, 31, 9)],
    ],
)
def test_only_those_able_to_see_reach_and_shoot_get_one(things):
    assert verdicts(botch([SHIP, *things], SLOPPY, 2))[-1] == "None"


def test_by_a_switch_pot_shots_aim_at_the_touchdown():
    assert only(botch([SHIP, REX], SLOPPY, 2, 1, 1, pot_shots_at="touchdown"), Fired).end == (46, 24, 0)
    assert not events(botch([SHIP, REX], SLOPPY, 6, pot_shots_at="touchdown"), Fired)


def test_a_ship_that_overshoots_is_still_shot_at_over_its_lz():
    craft = botch([SHIP, REX], SLOPPY, 6, 1, 2, 6).state.craft["Ship"]
    assert (craft.stage, craft.damage) == ("overshot", 1)


def test_a_ship_shot_down_beyond_the_edge_is_lost_and_draws_no_more_fire():
    things = [replace(SHIP, hull=1), ELI, REX, blue("Sal", 30, 24)]
    state = botch(things, SLOPPY, 6, 1, 2, 6, 3).state
    assert (state.craft["Ship"].stage, state.fighters["Eli"].place) == ("lost", "edge")


@pytest.mark.parametrize("inches", [1, 4, 6])
def test_a_blast_pot_shot_hits_the_ship_once_wherever_it_went(inches):
    outcome = botch([SHIP, blue("Rex", 40, 34, weapons=("frag missile",))], SLOPPY, inches, 1, 3, 5)
    assert (only(outcome, Caught).fate, outcome.state.craft["Ship"].damage) == ("hit", 1)


def test_a_blast_pot_shot_that_misses_cannot_catch_the_ship_where_it_landed():
    gunner = blue("Rex", 40, 36, weapons=("frag missile",))
    assert not events(botch([SHIP, gunner], SLOPPY, 4, 1, 1, 2, bearings=[90]), Caught)


@pytest.mark.parametrize(
    ("ruling", "dice", "stage", "pinned", "down"),
    [
        ("both", (3, 2, 3, 2), "wrecked", True, True),
        ("aboard", (3, 2, 3, 2), "landed", True, True),
        ("ship", (), "wrecked", False, False),
    ],
)
def test_a_crash_damages_what_the_switch_says(ruling, dice, stage, pinned, down):
    far = {"nerve.friend": 0}
    state = botch([SHIP, ELI, FAY], CRASH, 1, *dice, crash_damage=ruling, **far).state
    assert (state.craft["Ship"].stage, state.craft["Ship"].at) == (stage, (45, 24, 0))
    assert (state.fighters["Eli"].pinned, state.fighters["Fay"].down) == (pinned, down)
    assert len(state.deployed(0)) == 2


@pytest.mark.parametrize(
    ("ruling", "dice", "stage"), [("both", [3], "lost"), ("ship", [], "lost"), ("aboard", [3], "landed")]
)
def test_after_a_crash_beyond_the_edge_survivors_walk_on_at_the_crossing(ruling, dice, stage):
    gone = botch([SHIP, ELI, red("Ash", 5, 5)], CRASH, 6, *dice, crash_damage=ruling).state
    assert gone.fighters["Eli"].place == "edge"
    outcome = next_turn(gone)
    assert next(each.at for each in outcome.events if each.line.verdict == "Walks on") == (48, 24, 0)
    assert (outcome.state.craft["Ship"].stage, outcome.state.fighters["Eli"].place) == (stage, "table")


def test_the_wreck_lies_where_the_ship_shifted_to():
    outcome = botch([SHIP, block("Mast", 47, 20, 48, 28, 5, walkable=False)], CRASH, 2)
    assert only(outcome, Crashed).at == pytest.approx((45, 24, 0), abs=1e-4)


@pytest.mark.parametrize("ruling", ["both", "ship", "aboard"])
@pytest.mark.parametrize(("mishap", "shots"), [(CRASH, ()), (SLOPPY, (1, 2, 6))])
def test_a_ship_with_two_reasons_to_crash_does_so_once(ruling, mishap, shots):
    things = [replace(SHIP, hull=1), REX, block("Mast", 47, 20, 48, 28, 5, walkable=False)]
    outcome = botch(things, mishap, 2, *shots, obstructed_landing="crash", crash_damage=ruling)
    assert only(outcome, Crashed).at == (46, 24, 0)


def test_a_crash_ends_touch_and_go():
    outcome = botch([SHIP], CRASH, 1, stunts=("touch-and-go",), crash_damage="aboard")
    assert outcome.state.craft["Ship"].stage == "landed"


@pytest.mark.parametrize(("armour_die", "stage"), [(5, "landed"), (6, "wrecked")])
def test_a_hit_must_beat_armour_and_a_ship_shot_down_is_wrecked_under_any_switch(armour_die, stage):
    state = game(ship(24, 24, damage=2), blue("Rex", 24, 34), options={"crash_damage": "aboard"})
    outcome = play(in_phase(state, "shooting", 1), Shoot("Rex", "Ship", "autogun"), 2, armour_die)
    assert outcome.state.craft["Ship"].stage == stage
