from dataclasses import replace

import pytest

from sim.skirmish.kit import STOCK_RULES
from sim.skirmish.melee import Fight, Stance, margin, stance
from sim.skirmish.movement import Move
from tests.games import blue, events, game, red, resolve, verdicts

ASH, REX = red("Ash", 10, 10), blue("Rex", 10, 11)


def fight(things, *faces):
    return resolve(game(*things), Fight("Ash", "Rex"), *faces)


@pytest.mark.parametrize(
    ("weapons", "dice"), [((), 1), (("autopistol",), 2), (("sword",), 2), (("sword", "autogun"), 1)]
)
def test_two_hand_weapons_add_a_die(weapons, dice):
    assert stance(STOCK_RULES, red("Ash", weapons=weapons), REX, False).dice == dice


def test_charging_and_higher_ground_add_to_the_score():
    named = stance(STOCK_RULES, red("Ash", 10, 10, 0.5), REX, True).modifiers
    assert dict(named) == {"WS": 3, "charge": 1, "higher ground": 1}


@pytest.mark.parametrize(
    ("mine", "theirs", "initiative", "hits"),
    [
        ((5, 2), (3,), 3, 2),
        ((6, 6), (6,), 3, 1),
        ((4,), (5, 1), 3, 0),
        ((4,), (4,), 4, 1),
        ((4,), (4,), 2, -1),
    ],
)
def test_the_margin_counts_sixes_fumbles_and_initiative(mine, theirs, initiative, hits):
    assert margin(Stance(2, False, (), initiative), mine, Stance(2, False, (), 3), theirs) == hits


def test_the_winner_lands_the_difference_and_pins_no_one():
    outcome = fight([replace(ASH, action="charge"), REX], 4, 3, 1, 1)
    assert len(events(outcome, "shooting.wound")) == 2
    assert not outcome.state.fighters["Rex"].pinned


def test_a_sword_has_the_best_die_rolled_again():
    assert (
        verdicts(fight([ASH, blue("Rex", 10, 11, weapons=("sword", "autogun"))], 6, 2, 2))[-1] == "Stand-off"
    )


def test_each_fighters_dice_can_be_rerolled_apart():
    assert [[ask.actor for ask, _ in beat.rolls] for beat in fight([ASH, REX], 2, 2).beats] == [
        ["Ash"],
        ["Rex"],
        [],
    ]


def test_going_down_alone_is_out_of_action():
    assert fight([ASH, REX], 4, 3, 4, 2).state.fighters["Rex"].place == "out"


def test_a_friend_in_the_fight_holds_the_enemy_off():
    assert fight([ASH, REX, blue("Sal", 11, 10)], 4, 3, 4, 2, 1, 1).state.fighters["Rex"].down


def test_no_one_walks_out_of_a_fight():
    assert "hand-to-hand" in Move("Ash", (10, 8)).refusal(game(ASH, REX))
