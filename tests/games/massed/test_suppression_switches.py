"""The two house switches of suppression. A die of 1 misses."""

from collections import Counter
from dataclasses import replace

import pytest

import sim
from sim.engine.players import play_out
from sim.games.massed.api import BARE, suppression_odds
from sim.games.massed.bot import Bot
from sim.games.massed.bot.fire import counter_worth, share_out
from sim.games.massed.game import MASSED
from sim.games.massed.playtest import Games
from sim.games.massed.rules.fighting.aiming import Arcs
from sim.games.massed.rules.fighting.suppression import dice_kept
from sim.games.massed.rules.movement.movement import Move, reach_of
from sim.games.massed.rules.turn.morale import Recover
from sim.games.massed.rules.turn.turn import StartTurn
from sim.games.massed.rules.units import Weapon
from tests.games.massed.armies import MOB, battle, blue, fire, play, red, run

HALF = {"suppression_effect": "half-move"}
NEXT = {"suppression_lasts": "next-turn"}
MOB_OF_SIX = blue("Mob", 6, 50, 50, kind=MOB)


def test_a_suppressed_unit_moves_half_with_no_check():
    unit = red("A", 2, 50, 20, order="advance", counters=2)
    state = battle(unit, MOB_OF_SIX, phase="movement", options=HALF)
    assert "moves 5 cm" in Move("A", (50, 25.1)).refusal(state)
    after, (slowed, _) = play(state, Move("A", (50, 25)))
    assert after.units["A"].centre == (50, 25)
    assert slowed.line.text == "It may move 5 cm instead of 10 cm"
    assert [reach_of(state.rules, unit, each) for each in ("charge", "fall back")] == [10, 20]


@pytest.mark.parametrize(("stands", "counters", "dice"), [(9, 0, 9), (9, 1, 5), (10, 3, 5), (1, 1, 1)])
def test_a_suppressed_unit_rolls_half_its_dice_rounding_up(stands, counters, dice):
    state = battle(red("A", stands, 50, 20, counters=counters), MOB_OF_SIX, options=HALF)
    assert fire("A", Mob=dice + 1).refusal(state)
    _, events = play(state, fire("A", Mob=dice), *[1] * dice)
    assert (events[0].rule == "suppression.half-move") == (dice < stands)
    assert sum(each.dice for each in share_out(state, state.units["A"])[0]) == dice


def test_the_half_is_of_all_its_targets_together():
    state = battle(red("A", 10, 50, 20, counters=1), MOB_OF_SIX, blue("Other", 3, 70, 50), options=HALF)
    assert fire("A", Mob=3, Other=2).refusal(state) is None
    assert "suppressed, and may roll 5 dice" in fire("A", Mob=3, Other=3).refusal(state)
    arcs = Arcs(state, state.units["A"])
    assert arcs.spare(fire("A", Mob=3).shares, "Other", *arcs.pool) == 2


def test_several_weapons_round_up_once_between_them():
    rifle, gun, cannon = Weapon("rifle"), Weapon("gun", save=-1), Weapon("cannon", save=-2)
    assert dice_kept({rifle: 5, gun: 1, cannon: 1}, 0.5) == {rifle: 2, gun: 1, cannon: 1}


def test_a_counter_outlasts_its_own_turn_and_may_go_in_the_next():
    state, _ = play(battle(red("A", 6, 50, 20), MOB_OF_SIX, options=NEXT), fire("A", Mob=6), *[1] * 6)
    state, (stays,) = run(state, Recover())
    assert (state.units["Mob"].counters, stays.rule) == (1, "suppression.lasts")
    units = run(state, StartTurn())[0].units
    assert run(replace(state, units=units), Recover(), 2)[0].units["Mob"].counters == 0


@pytest.mark.parametrize(("face", "left"), [(1, 3), (2, 1)])
def test_only_the_older_counters_are_shaken_off(face, left):
    state = battle(red("A", 10, 50, 20), replace(MOB_OF_SIX, counters=2), options=NEXT)
    state, _ = play(state, fire("A", Mob=10), *[1] * 10)
    assert run(state, Recover(), face)[0].units["Mob"].counters == left


def test_the_odds_follow_both_switches():
    house = replace(BARE, rules=BARE.rules.changed(HALF | NEXT))
    found = suppression_odds(house, models=6, attack_dice=6)
    assert (found.may_act, found.keeps, found.recovers) == (1, 0.5, 0)
    assert suppression_odds(house, models=6, attack_dice=1, counters=1).recovers == 5 / 6
    assert suppression_odds(house, models=6, attack_dice=1, counters=1, fresh=1).recovers == 0


def test_the_bot_values_a_counter_by_what_it_does():
    def worth(options, counters=0):
        state = battle(red("A", 6, 50, 20), replace(MOB_OF_SIX, counters=counters), options=options)
        return counter_worth(state, state.units["Mob"])

    assert worth(NEXT) > worth({}) > 0
    assert worth(HALF) > worth(HALF, counters=1) == 0


def test_a_playtest_counts_what_is_halved():
    scenario = sim.load("kessel-orchards", rules=HALF)
    history = play_out(MASSED, MASSED.set_up(scenario), 1, [Bot("steady"), Bot("steady")])
    counts = Counter()
    for _, name, value in Games.scores(None, history):
        counts[name] += value
    assert counts["hampered"] > counts["pinned"] == 0


def test_a_counters_age_survives_a_save(tmp_path):
    def ages(game):
        return {name: (each.counters, each.fresh) for name, each in game._history.state.units.items()}

    game = sim.Game(sim.load("kessel-orchards", rules=NEXT), seed=1)
    while not any(fresh for _, fresh in ages(game).values()):
        game.bot()
    game.save(tmp_path / "game.hotlz")
    assert ages(sim.Game.load(tmp_path / "game.hotlz")) == ages(game)
