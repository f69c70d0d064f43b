"""Wounds, saves, injuries and falls."""

from dataclasses import replace

import pytest

from sim.skirmish.harm import Recover, wound_check
from sim.skirmish.kit import STOCK_RULES
from sim.skirmish.shooting import Shoot
from tests.games import KIT, blue, events, game, play, red, resolve, verdicts
from tests.tables import block

REX, HIT = blue("Rex", 10, 20), 5
TOUGH = replace(REX, profile=replace(KIT.profiles["ganger"], w=4))


def shot(target, *faces, weapon="autogun", terrain=()):
    state = game(red("Ash", 10, 10, weapons=(weapon,)), target, *terrain, phase="shooting")
    return play(state, Shoot("Ash", "Rex", weapon), HIT, *faces)


def on_ledge(height, *faces, y=20, more=()):
    ledge = block("Ledge", 0, 19.5, 20, 30, height)
    return shot(replace(TOUGH, at=(10, y, height)), 1, *faces, terrain=(ledge, *more))


def test_the_wound_table():
    checks = [wound_check(STOCK_RULES, strength, 5) for strength in range(1, 10)]
    assert [check and check.target for check in checks] == [None, 6, 6, 5, 4, 3, 2, 2, 2]


@pytest.mark.parametrize(
    ("dice", "after"),
    [
        ((3,), {"pinned": True}),
        ((4, 1), {"pinned": True, "wounds_lost": 1, "flesh_wounds": 1}),
        ((4, 2), {"down": True, "wounds_lost": 1}),
        ((4, 5), {"down": True, "wounds_lost": 1}),
        ((4, 6), {"place": "out", "wounds_lost": 1}),
    ],
)
def test_a_hit_pins_and_a_wound_injures(dice, after):
    assert shot(REX, *dice).state.fighters["Rex"] == replace(REX, **after)


def test_a_flesh_wound_costs_weapon_and_ballistic_skill():
    rex = shot(REX, 4, 1).state.fighters["Rex"]
    assert (rex.ws, rex.bs) == (2, 2)


@pytest.mark.parametrize(
    ("weapon", "save", "dice", "last"),
    [("autogun", 5, (5,), "Saved"), ("lasgun", 5, (5, 2), "Down"), ("lasgun", 6, (2,), "Down")],
)
def test_a_save_takes_the_weapons_modifier_and_is_not_rolled_in_vain(weapon, save, dice, last):
    assert verdicts(shot(replace(REX, save=save), 4, *dice, weapon=weapon))[-1] == last


def test_a_wound_is_the_shooters_luck_and_a_save_the_targets():
    rolls = [(each.rule, each.side) for each in shot(replace(REX, save=4), 4, 4).events if each.roll]
    assert rolls == [("shooting.hit", 0), ("shooting.wound", 0), ("shooting.save", 1)]


def test_there_is_no_injury_while_wounds_remain():
    assert shot(TOUGH, 2, 3, weapon="meltagun").state.fighters["Rex"].wounds == 1


@pytest.mark.parametrize(
    ("die", "down", "place"), [(1, False, "table"), (3, True, "table"), (6, False, "out")]
)
def test_a_downed_fighter_rolls_again_in_recovery(die, down, place):
    rex = resolve(game(replace(REX, down=True, wounds_lost=1)), Recover("Rex"), die).state.fighters["Rex"]
    assert (rex.down, rex.place) == (down, place)


def test_a_fighter_pinned_at_an_edge_holds_on_by_initiative():
    assert on_ledge(3, 3).state.fighters["Rex"].at[2] == 3


@pytest.mark.parametrize(("height", "dice", "wounds"), [(2.5, (4,), 3), (3, (4,), 3), (4, (3, 2), 2)])
def test_a_fall_hits_with_the_strength_of_its_height(height, dice, wounds):
    rex = on_ledge(height, 4, *dice).state.fighters["Rex"]
    assert (rex.at[2], rex.wounds) == (0, wounds)


def test_a_fall_beyond_twelve_is_fatal():
    assert on_ledge(12.5, 4).state.fighters["Rex"].place == "out"


def test_no_one_falls_from_well_back_or_past_a_rail():
    rail = block("Rail", 0, 19.5, 20, 19.6, 2.2, base=2, walkable=False)
    assert not events(on_ledge(1.5, y=21.1), "move.fall")
    assert not events(on_ledge(2, y=20.2, more=(rail,)), "move.fall")
