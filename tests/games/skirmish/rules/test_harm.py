"""Wounds, saves, injuries and falls."""

from dataclasses import replace

import pytest

from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.wounds.harm import Recover, initiative_check, wound_check
from tests.games.skirmish.games import KIT, blue, events, game, play, red, resolve, verdicts
from tests.tables import block

REX, HIT = blue("Rex", 10, 20), 5
TOUGH = replace(REX, profile=replace(KIT.profiles["ganger"], w=4))


def shot(target, *faces, weapon="autogun", terrain=(), **options):
    state = game(red("Ash", 10, 10, weapons=(weapon,)), target, *terrain, phase="shooting", options=options)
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


@pytest.mark.parametrize(
    ("wounds", "damage", "injuries", "verdict"),
    [(1, 3, (1, 6, 2), "Out"), (1, 2, (1, 1), "Flesh wound"), (3, 4, (1, 3), "Down"), (0, 2, (2, 1), "Down")],
)
def test_each_wound_from_the_last_rolls_for_injury_and_the_worst_stands(wounds, damage, injuries, verdict):
    outcome = shot(replace(TOUGH, wounds_lost=4 - wounds), 2, damage, *injuries, weapon="meltagun")
    assert verdicts(outcome)[-1] == verdict
    assert outcome.state.fighters["Rex"].flesh_wounds == (verdict == "Flesh wound")


def test_surplus_wounds_can_be_lost():
    assert verdicts(shot(REX, 2, 6, 2, weapon="meltagun", surplus_wounds="lost"))[-1] == "Down"


@pytest.mark.parametrize(("bs", "place"), [(3, "out"), (4, "table")])
def test_a_flesh_wound_that_leaves_no_ws_and_no_bs_is_out_of_action(bs, place):
    rex = replace(REX, flesh_wounds=2, wounds_lost=1, profile=replace(REX.profile, bs=bs))
    assert shot(rex, 4, 1).state.fighters["Rex"].place == place
    assert resolve(game(replace(rex, down=True)), Recover("Rex"), 1).state.fighters["Rex"].place == place


@pytest.mark.parametrize(
    ("weapon", "armour", "die", "last"),
    [
        ("frag missile", "flak", 6, "Saved"),
        ("frag missile", "hide", 2, "Down"),
        ("lasgun", "flak", 2, "Down"),
    ],
)
def test_flak_saves_on_five_against_a_blast(weapon, armour, die, last):
    assert verdicts(shot(replace(REX, save=6, armour=armour), 4, die, weapon=weapon))[-1] == last


@pytest.mark.parametrize(("initiative", "halved"), [(1, 1), (3, 2), (4, 2)])
def test_carapace_halves_initiative_rounding_up(initiative, halved):
    rex = replace(REX, armour="carapace", profile=replace(REX.profile, i=initiative))
    assert initiative_check(STOCK_RULES, rex).target == halved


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
