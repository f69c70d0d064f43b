"""Shots, wings, criticals and the surface."""

from dataclasses import replace

import pytest

from sim.games.fleet.rules.gunnery import Fire, harm_done, to_hit
from sim.games.fleet.rules.piloting import Move, Ram
from sim.games.fleet.rules.ships import ATMOSPHERE, STOCK_RULES, SURFACE, SYSTEMS
from tests.games.fleet.games import Game, blue, red, site

SHOT = Fire("Gun", "Mark")


def duel(mark, gun=None, **others):
    return Game(gun or blue("Gun", "frigate"), mark, now="gunnery", **others)


def test_a_shot_adds_class_and_loses_one_for_each_su():
    assert duel(red("Mark", "cruiser", 6)).do(SHOT, 14)["Mark"].hull == 70
    assert duel(red("Mark", "cruiser", 6)).do(SHOT, 15, 3, 4)["Mark"].hull == 63


def test_guns_reach_six_su_and_fire_once():
    duel(red("Mark", 3, 10)).refuses(SHOT, "7 SU away, and guns reach 6")
    duel(red("Mark", 3, 9)).do(SHOT, 1).at("gunnery").refuses(SHOT, "has fired")


def test_damaged_screens_sensors_and_weapons():
    check = to_hit(STOCK_RULES, blue("A", 4, damaged=("sensors",)), red("B", 4, 3, damaged=("screens",)))
    assert (check.target, [each.value for each in check.modifiers]) == (12, [4, -2])
    duel(red("Mark", 3), blue("Gun", 4, damaged=("weapons",))).refuses(SHOT, "weapons are damaged")


@pytest.mark.parametrize(
    ("dice", "hull", "fighters"), [((2, 3), 10, 3), ((3, 3), 9, 2), ((5, 5), 5, 2), ((5, 6), 4, 1)]
)
def test_a_wing_loses_a_fighter_below_ten_and_another_below_five(dice, hull, fighters):
    game = duel(red("Mark", "wing")).do(SHOT, 20, *dice)
    assert (game["Mark"].hull, game["Mark"].fighters) == (hull, fighters)
    assert len(game.said("wing.losses")) == 3 - fighters


@pytest.mark.parametrize(("fighters", "damage"), [(3, 6), (2, 6), (1, 4)])
def test_a_wing_does_two_more_while_it_has_two_fighters(fighters, damage):
    assert (
        duel(red("Mark", 4), blue("Gun", "wing", fighters=fighters)).do(SHOT, 20, 4)["Mark"].hull
        == 32 - damage
    )


def test_a_named_wingman_is_lost_last_and_leaves_the_wing_whatever_is_rolled():
    wing = red("Mark", "wing", wingmen=("Ilse",))
    assert "Ilse" not in duel(wing).do(SHOT, 20, 3, 3).state.ships
    game = duel(wing).do(SHOT, 20, 6, 6, 8, 1)
    assert (game["Mark"].fighters, game["Mark"].wingmen) == (1, ())
    assert (game["Ilse"].hull, game["Ilse"].su, game["Ilse"].powered) == (0, 4, True)
    assert duel(wing).do(SHOT, 20, 6, 6, 2)["Ilse"].stage == "destroyed"


def test_an_explosion_costs_a_wing_one_fighter_and_five_hull():
    game = Game(blue("Wing", "wing"), red("Other", "wing")).do(Ram("Wing", "Other"), 13, 1, 2, 1, 3, 6)
    assert (game["Other"].fighters, game["Other"].hull, game["Other"].powered) == (2, 9, True)


def test_the_critical_chart_is_rolled_at_zero_hull_and_for_each_later_hit():
    assert not duel(red("Mark", 2, hull=3)).do(SHOT, 20, 1, 1).said("fleet.critical")
    assert duel(red("Mark", 2, hull=2)).do(SHOT, 20, 1, 1, 2)["Mark"].stage == "destroyed"
    assert duel(red("Mark", 2, hull=0)).do(SHOT, 20, 1, 1, 6, 4)["Mark"].damaged == ("screens",)


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_picks_the_system(face):
    mark = duel(red("Mark", 2, hull=0)).do(SHOT, 20, 1, 1, 3, face)["Mark"]
    assert (mark.damaged, mark.dead) == ((SYSTEMS[face - 1],), face == 1)


def test_a_shaken_ship_loses_crew_on_sixes_and_rolls_one_lower_from_then_on():
    mark = duel(red("Mark", 2, hull=0, captain="Vey")).do(SHOT, 20, 1, 1, 7, 6, 5, 6, 1, 1)["Mark"]
    assert (mark.crew, mark.shaken, mark.wounded) == (3, True, True)
    assert duel(mark).do(SHOT, 20, 1, 1, 3)["Mark"].stage == "destroyed"
    twice = duel(mark).do(SHOT, 20, 1, 1, 8, 1, 1, 1)["Mark"]
    assert duel(twice).do(SHOT, 20, 1, 1, 4, 6)["Mark"].stage == "present"


@pytest.mark.parametrize(("points", "hull"), [(9, 0), (10, 1), (29, 2)])
def test_small_arms_do_a_tenth(points, hull):
    assert harm_done(STOCK_RULES, site("Men", "troops"), red("Ship", 3), points) == hull


def test_troops_roll_their_dice_and_a_battery_does_full_damage():
    low = red("Mark", 3, ATMOSPHERE)
    assert duel(low, site("Gun", "troops")).do(SHOT, 20, 5, 5, 5, 5, 5, 4)["Mark"].hull == 18
    assert duel(low, site("Gun", "battery")).do(SHOT, 20, 5, 5, 4)["Mark"].hull == 6
    assert not duel(replace(low, hull=0), site("Gun", "person")).do(SHOT, 20, 4, 5).said("fleet.critical")


def test_surface_weapons_find_more_armour_and_cannot_reach_space():
    gun = site("Gun", "battery")
    assert [to_hit(STOCK_RULES, gun, red("Mark", 3, su)).target for su in (SURFACE, ATMOSPHERE)] == [15, 17]
    assert to_hit(STOCK_RULES, blue("Gun", 3, ATMOSPHERE), red("Mark", 3, ATMOSPHERE)).target == 13
    duel(red("Mark", 3, 1), gun).refuses(SHOT, "in space, out of reach")


def test_ship_weapons_do_ten_times_and_pick_out_a_person_only_at_rest():
    low = blue("Gun", 4, ATMOSPHERE)
    assert duel(site("Mark", "battery", 1), low).do(SHOT, 20, 3, 4)["Mark"].strength == 50
    duel(site("Mark", "person", 1), low).refuses(SHOT, "only while it is at rest")
    assert not duel(site("Mark", "person", 1), replace(low, su=SURFACE)).do(SHOT, 20, 1, 1)["Mark"].exposed


def siege():
    return Game(blue("Gun", 5, 2), red("Guard", "wing"), site("Mark", "city", 1), now="gunnery")


def test_a_ship_that_is_left_alone_bombards():
    siege().refuses(SHOT, "That is a bombardment")
    assert siege().at("bombardment").do(SHOT, 20, 1, 2, 3)["Mark"].dead == 600


def test_a_ship_that_is_attacked_or_attacks_cannot_bombard_that_round():
    missed = siege().at("gunnery", 1).do(Fire("Guard", "Gun"), 1)
    missed.at("bombardment").refuses(SHOT, "engaged")
    assert missed.end_round().at("bombardment").allows(SHOT)
    siege().at("piloting").do(Ram("Gun", "Guard"), 1).at("bombardment").refuses(SHOT, "engaged")
    assert siege().at("piloting").do(Move("Gun", 4)).at("bombardment").allows(SHOT)


def test_a_share_of_each_city_reaches_safety_each_round_and_more_with_a_marshal():
    city = site("Town", "city")
    assert Game(city).end_round()["Town"].saved == 800
    assert Game(city, site("Marshal", "person")).end_round()["Town"].saved == 1000
    assert Game(replace(city, strength=5)).end_round()["Town"].saved == 5
