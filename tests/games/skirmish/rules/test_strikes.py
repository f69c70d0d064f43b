from dataclasses import replace

import pytest

from sim.dice.sources import Scripted
from sim.games.skirmish.odds.scatter import strike_odds
from sim.games.skirmish.odds.trial import trial_strike
from sim.games.skirmish.rules.calling.calls import CallStrike
from sim.games.skirmish.rules.events.support import Caught, HQDamaged, Struck
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.strikes.strikes import Aim
from sim.orbit.events import Aimed, Scattered
from tests.games.skirmish.games import KIT, blue, events, game, next_turn, only, play, red, ship, verdicts
from tests.tables import block

ASH = red("Ash", 2, 2)
AMMO, ON_TARGET, NO_WOUND = 6, (1, 1), 1
DECKS = block("Low", 20, 20, 28, 28, 3, base=2.75), block("High", 20, 20, 28, 28, 6, base=5.75)
STACK = blue("Ground", 24, 24), blue("Middle", 24, 24, 3), blue("Top", 24, 24, 6)


def fates(outcome):
    return {event.target: event.fate for event in events(outcome, Caught)}


def barrage(state, aim, *faces):
    return play(state, CallStrike("barrage", aim), AMMO, *ON_TARGET, *faces)


@pytest.mark.parametrize(
    ("weapon", "faces", "dice"),
    [("lance", (3, 4), 0), ("lance", (4, 5), 2), ("barrage", (3, 4), 2), ("barrage", (2, 3), 0)],
)
def test_targeting_moves_the_standard_deviation(weapon, faces, dice):
    call = CallStrike(weapon, (24, 24))
    outcome = play(game(ASH), call, AMMO, *faces, *[3] * dice, bearings=[180] * bool(dice))
    assert (only(outcome, Aimed).dice, only(outcome, Struck).at) == (dice, (24, 24 - 3 * dice, 0))


def test_log_marker_and_victim_share_one_position():
    state = game(ASH, blue("Aimed at", 24, 24), blue("Unlucky", 30, 24))
    outcome = play(state, CallStrike("lance", (24, 24)), AMMO, 4, 4, 6, NO_WOUND, bearings=[90])
    assert (*only(outcome, Scattered).end, 0) == only(outcome, Struck).at == (30, 24, 0)
    assert fates(outcome) == {"Unlucky": "hit"}


def test_of_three_stacked_fighters_only_the_top_one_is_hit():
    outcome = barrage(game(ASH, *DECKS, *STACK), (24, 24), NO_WOUND)
    assert fates(outcome) == {"Ground": "sheltered", "Middle": "sheltered", "Top": "hit"}
    assert [each.name for each in outcome.state.on_table if each.pinned] == ["Top"]


def test_a_penetrating_weapon_hits_every_level():
    dice = Scripted([*ON_TARGET, *[NO_WOUND] * 3])
    outcome = trial_strike(game(*DECKS, *STACK), KIT.support_weapons["torpedo"], (24, 24), dice)
    assert list(fates(outcome).values()) == ["hit"] * 3


@pytest.mark.parametrize(("top", "dice", "fate"), [(1, [NO_WOUND], "hit"), (1.1, [], "sheltered")])
def test_a_strike_bursts_on_unwalkable_tops_and_reaches_an_inch_down(top, dice, fate):
    state = game(ASH, blue("Rex", 25.5, 24), block("Pipe", 23.5, 20, 24.5, 28, top, walkable=False))
    outcome = barrage(state, (24, 24), *dice)
    assert (only(outcome, Struck).at[2], fates(outcome)) == (top, {"Rex": fate})


@pytest.mark.parametrize(
    ("away", "dice", "fate", "chance"),
    [
        (1, [NO_WOUND], "hit", 1),
        (1.001, [4, NO_WOUND], "hit", 0.5),
        (1.999, [3], "missed", 0.5),
        (2, [], None, 0),
    ],
)
def test_play_and_odds_agree_at_the_rim(away, dice, fate, chance):
    state = game(blue("Rex", 20.1 + 0.6 * away, 20.3 + 0.8 * away), options={"hq.targeting": 12})
    script = Scripted([*ON_TARGET, *dice])
    assert fates(trial_strike(state, SupportWeapon(), (20.1, 20.3), script)).get("Rex") == fate
    assert not script.faces_left
    assert strike_odds(state, SupportWeapon(), 12, (20.1, 20.3)).hit == {"Rex": chance}


def test_friends_and_ships_are_hit_too_and_that_is_the_enemys_luck():
    outcome = barrage(game(ASH, red("Bex", 24, 22), ship(24, 25)), (24, 24), 4, NO_WOUND, 5)
    assert fates(outcome) == {"Bex": "hit", "Ship": "hit"}
    assert outcome.state.craft["Ship"].damage == 1
    assert [each.side for each in outcome.events if each.roll and each.roll.chance] == [0, 0, 1, 1, 1]


def test_a_centre_off_the_table_does_nothing():
    state = game(ASH, blue("Rex", 47.5, 24))
    outcome = play(state, CallStrike("barrage", (47.5, 24)), AMMO, 3, 3, 1, bearings=[90])
    assert (only(outcome, Struck).at, fates(outcome)) == (None, {})


def test_a_failed_ammo_roll_lands_its_shot_and_is_the_last():
    outcome = play(game(ASH), CallStrike("lance", (24, 24)), 4, *ON_TARGET)
    assert verdicts(outcome)[1:] == ["Out of ammo", "On target", "Impact"]
    assert "out of ammo" in CallStrike("lance", (24, 24)).refusal(next_turn(outcome.state).state)


@pytest.mark.parametrize(
    ("dice", "loss"),
    [
        ((5,), {}),
        ((4, 1), {}),
        ((4, 2, 2), {"communications": 1}),
        ((4, 2, 3), {"targeting": 6}),
        ((4, 2, 5), {"speed": 2}),
    ],
)
def test_an_explosion_wounds_the_hq_ship(dice, loss):
    state = game(ASH)
    after = play(state, CallStrike("lance", (24, 24)), 1, *dice, *ON_TARGET).state.hq(0)
    assert after == replace(state.hq(0), batteries=after.batteries, **loss)


@pytest.mark.parametrize(
    ("options", "face", "loss", "verdict"),
    [
        ({}, 4, {"targeting": 6}, "Targeting −1"),
        ({"hq-damage.communications": 3}, 3, {"communications": 1}, "Communications −1"),
        ({"hq-damage.communications": 1}, 2, {"targeting": 6}, "Targeting −1"),
        ({"hq-damage.targeting": 5}, 5, {"targeting": 6}, "Targeting −1"),
        ({"hq-damage.targeting": 3}, 4, {"speed": 2}, "Speed −1"),
        ({"hq-damage.loss": 2}, 6, {"speed": 1}, "Speed −2"),
    ],
)
def test_the_hq_damage_chart_follows_its_settings(options, face, loss, verdict):
    state = game(ASH, options=options)
    outcome = play(state, CallStrike("lance", (24, 24)), 1, 4, 2, face, *ON_TARGET)
    after = outcome.state.hq(0)
    assert after == replace(state.hq(0), batteries=after.batteries, **loss)
    assert only(outcome, HQDamaged).line.verdict == verdict


def test_an_explosion_too_weak_for_the_armour_takes_no_roll():
    state = game(ASH, options={"hq.armour": 12})
    outcome = play(state, CallStrike("lance", (24, 24)), 1, 4, *ON_TARGET)
    assert only(outcome, "orbital.explodes").line.text == "Strength 7 cannot harm Armour 12"


def test_a_weapon_with_a_speed_travels_and_is_aimed_on_arrival():
    away = next_turn(play(game(ASH), CallStrike("torpedo"), AMMO).state, 4, 5).state
    assert "in flight" in CallStrike("torpedo").refusal(away)
    struck = play(next_turn(away, 2, 3).state, Aim((30, 30)), *ON_TARGET)
    assert only(struck, Struck).at == (30, 30, 0)
    assert CallStrike("torpedo").refusal(struck.state) is None


def test_by_a_switch_it_is_aimed_at_the_call():
    away = play(game(ASH, options={"aim_at": "call"}), CallStrike("torpedo", (30, 30)), AMMO).state
    assert only(next_turn(away, 5, 5, *ON_TARGET), Struck).at == (30, 30, 0)
