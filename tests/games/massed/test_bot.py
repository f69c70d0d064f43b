"""The bot's judgement: when a counter pays, and what the score and the turns left change."""

from dataclasses import replace

import pytest

from sim.engine.history import History
from sim.engine.players import play_out
from sim.files.scenario import load_scenario
from sim.games.massed.bot import Bot
from sim.games.massed.bot.fire import counter_worth
from sim.games.massed.bot.mission import points_held
from sim.games.massed.game import MASSED, set_up
from sim.games.massed.rules.movement.movement import Charge
from sim.games.massed.rules.scenario import Objective
from tests.games.massed.armies import GUARD, HEAVY, battle, blue, less, red

HILL = Objective("Hill", (100, 100), 3)


def test_at_gallows_ridge_the_guns_cover_the_charge():
    history = History(MASSED, set_up(load_scenario("gallows-ridge")), 1)
    while history.state.phase != "first fire":
        history.play(Bot().decide(history.state).command)
    state = replace(history.state, side=0)
    assert [each.order for each in state.army(0)] == ["first fire"] * 2 + ["charge"] * 3
    shares = {each.target: each.dice for each in Bot().decide(state).command.shares}
    assert shares == {"Adder": 3, "Cobra": 3, "Krait": 3, "Mamba": 3}


def test_at_gallows_ridge_suppressing_pins_the_garrison_far_more_often():
    def pinned(attacker):
        start = set_up(load_scenario("gallows-ridge"))
        events = [
            each for seed in range(4) for each in play_out(MASSED, start, seed, [attacker, Bot()]).events
        ]
        return sum(it.rule == "suppression.effect" and it.side == 1 and not it.roll.passed for it in events)

    assert pinned(Bot()) > 2 * pinned(Bot(suppressing=False))


def test_a_counter_is_worth_only_the_fire_that_it_can_stop():
    def worth(y, **changes):
        state = replace(battle(red("A", 10, 50, 10), blue("X", 10, 50, y, **changes)), turn=5)
        return counter_worth(state, state.units["X"])

    assert worth(50) > worth(50, counters=1) > 0
    assert worth(70) == 0  # out of its range
    assert worth(50, done=("first fire",)) == 0


def test_dice_are_not_heaped_on_a_last_stand():
    state = battle(red("A", 8, 50, 10, kind=HEAVY), less(blue("X", 2, 40, 40), 1), blue("Y", 10, 70, 40))
    shares = Bot(suppressing=False).decide(state).command.shares
    assert {each.target: each.dice for each in shares} == {"X": 5, "Y": 11}


@pytest.mark.parametrize(("own", "enemy", "swing"), [(2, 0, 3), (2, 1, 6), (2, 2, 3), (1, 2, 0)])
def test_the_points_that_hang_on_a_unit(own, enemy, swing):
    foe = blue("X", enemy, 100, 105) if enemy else blue("X", 1, 100, 150)
    state = battle(red("A", own, 100, 95), foe, objectives=[HILL])
    assert points_held(state, state.units["A"]) == swing


def test_a_psyker_drives_off_the_unit_that_holds_the_objective():
    units = red("A", [GUARD, "psyker"], 100, 80), blue("Y", 8, 100, 62), blue("X", 2, 100, 100)
    assert Bot().decide(battle(*units, phase="psychic", objectives=[HILL])).command.target == "X"


def test_a_last_stand_does_not_give_its_points_away_in_a_charge():
    def move(scored):
        remnant = red("A", 1, 50, 40, kind="armoured infantry", order="charge", scored=scored)
        return Bot().decide(battle(remnant, blue("X", 5, 50, 50), phase="movement")).command

    assert move(scored=True) == Charge("A", "X") != move(scored=False)


def test_the_bot_takes_risks_only_when_it_is_losing_late():
    state = battle(red("A", 4, 100, 60), blue("X", 4, 100, 100), phase="orders", objectives=[HILL])
    assert Bot().decide(replace(state, turn=3)).reason == "Gives its orders"
    assert Bot().decide(replace(state, turn=4)).reason == "Takes risks: it stands to lose, with 2 turns left"
    assert Bot().decide(replace(state, turn=4, side=1)).reason == "Gives its orders"
