from dataclasses import replace
from fractions import Fraction

import pytest

from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.events.support import Caught, Struck
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.shooting.aiming import legal_shots
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.to_hit import hit_chance
from tests.games.skirmish.games import blue, events, game, only, play, red, ship, verdicts
from tests.tables import block

ASH, REX = red("Ash", 10, 10), blue("Rex", 10, 20)
BARRIER = block("Barrier", 9, 19, 11, 19.3, 1)
SHOOT = Shoot("Ash", "Rex", "autogun")


def lined_up(*things):
    return game(*things, phase="shooting")


def fired(weapon, *faces, at=(REX,), bearings=()):
    state = lined_up(red("Ash", 10, 10, weapons=(weapon,)), *at)
    return play(state, Shoot("Ash", "Rex", weapon), *faces, bearings=bearings)


@pytest.mark.parametrize(
    ("needs", "in_36"), [(0, 30), (2, 30), (4, 18), (6, 6), (7, 3), (8, 2), (9, 1), (10, 0)]
)
def test_the_chance_to_hit(needs, in_36):
    assert hit_chance(STOCK_RULES, needs) == Fraction(in_36, 36)


@pytest.mark.parametrize(
    ("things", "named"),
    [
        ([blue("Rex", 10, 23)], {"short range": 1}),
        ([blue("Rex", 10, 23.1)], {}),
        ([REX, BARRIER], {"short range": 1, "full cover": -2}),
        ([REX, replace(BARRIER, top=0.4)], {"short range": 1, "partial cover": -1}),
        ([blue("Rex", 10, 30, moved=10)], {"fast target": -1}),
        ([ship(10, 30, name="Rex", side=1)], {"large target": 1}),
    ],
)
def test_each_modifier_is_named(things, named):
    shot = SHOOT.shot(lined_up(ASH, *things))
    assert (dict(shot.modifiers), shot.needs) == (named, 4 - sum(named.values()))


@pytest.mark.parametrize(
    ("things", "reason"),
    [
        ([ASH, blue("Rex", 10, 35.1)], "reaches 24″"),
        ([ASH, blue("Rex", 21, 20)], "front arc"),
        ([ASH, red("Rex", 10, 20)], "own side"),
        ([ASH, blue("Rex")], "not on the table"),
        ([ASH, REX, red("Bex", 11, 20)], "hand-to-hand"),
        ([ASH, REX, blue("Sal", 12, 18)], "Sal is nearer"),
        ([replace(ASH, shot=True), REX], "already shot"),
        ([replace(ASH, pinned=True), REX], "is pinned"),
        ([replace(ASH, empty=("autogun",)), REX], "no gun"),
        ([red("Ash", 10, 10, weapons=("lasgun",)), REX], "has no autogun"),
    ],
)
def test_a_bad_shot_is_refused_with_its_reason(things, reason):
    assert reason in SHOOT.refusal(lined_up(*things))


@pytest.mark.parametrize("nearer", [[replace(REX, down=True)], [REX, BARRIER]])
def test_a_nearer_enemy_who_is_down_or_harder_to_hit_may_be_passed_over(nearer):
    state = lined_up(ASH, blue("Sal", 18, 25), *nearer)
    assert {shot.target.name for shot in legal_shots(state, ASH)} == {"Rex", "Sal"}


def test_a_bonus_that_cannot_help_makes_no_target_easier():
    ace = red("Ash", 10, 10, role="leader", weapons=("autopistol",))
    state = lined_up(ace, blue("Rex", 10, 14, moved=10), blue("Sal", 12, 16))
    assert "no easier" in Shoot("Ash", "Sal", "autopistol").refusal(state)


def test_a_heavy_weapon_moves_or_fires():
    heavy = red("Ash", 10, 10, weapons=("autocannon", "stub gun"), action="walk")
    assert [shot.weapon.name for shot in legal_shots(lined_up(heavy, REX), heavy)] == ["stub gun"]


@pytest.mark.parametrize(
    ("ammo", "told", "empty"),
    [
        ((4,), ["Can fire again"], ()),
        ((3,), ["Out of ammo"], ("autogun",)),
        ((1, 4), ["Out of ammo", "Holds"], ("autogun",)),
        ((1, 3, 4), ["Out of ammo", "Explodes", "Pinned"], ("autogun",)),
    ],
)
def test_a_six_to_hit_takes_an_ammo_roll_and_a_one_may_explode(ammo, told, empty):
    outcome = fired("autogun", 6, 1, *ammo)
    assert (verdicts(outcome)[2:], outcome.state.fighters["Ash"].empty) == (told, empty)


def test_sustained_fire_is_d3_shots_a_die_and_one_ammo_roll():
    outcome = fired("heavy stubber", 2, 3, 6, 1, 2, 6, 1, 4)
    assert [each.hit for each in events(outcome, Fired)] == [True, False, True]


def test_a_blast_that_hits_is_centred_on_its_target():
    outcome = fired("frag missile", 4, 1, 1, at=(REX, blue("Sal", 10, 21.5)))
    assert [each.target for each in events(outcome, Caught)] == ["Rex", "Sal"]


@pytest.mark.parametrize(("die", "inches"), [(2, 4), (5, 4.5)])
def test_a_blast_that_misses_scatters_half_the_range_at_most(die, inches):
    assert only(fired("frag missile", 3, die, bearings=[90]), Struck).at == (10 + inches, 20, 0)
