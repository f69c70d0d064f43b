from fractions import Fraction

import icepool
import pytest

from sim.dice.exact import chance_that, chances, sums, then
from sim.dice.rolls import Check, Cup, Roll, modifiers
from sim.dice.sources import OutOfDice, Scripted


def test_a_roll_reads_as_its_sum_and_drops_idle_modifiers():
    roll = Roll((4, 5), modifiers(("speed", 6), ("cover", 0), ("storm", -2)))
    assert str(roll) == "Two dice = 9, +6 speed, −2 storm = 13"


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        (Check(2, 8, modifiers(("comms", 2))), Fraction(13, 18)),
        (Check(2, 7, under=True), Fraction(7, 12)),
        (Check(1, 9, under=True, always_fails=6), Fraction(5, 6)),
        (Check(1, 7), 0),
    ],
)
def test_a_check_knows_its_chance(check, chance):
    assert check.chance == chance
    assert chances(lambda cup: cup.test("rule", check).passed).get(True, 0) == chance


@pytest.mark.parametrize("dice", [1, 2, 7])
def test_sums_agree_with_icepool(dice):
    die = dice @ icepool.d6
    assert sums(dice) == {total: die.probability(total) for total in die}


def test_no_dice_are_no_roll():
    assert Cup(Scripted()).roll("rule", 0) == ()
    assert sums(0) == {0: 1}


def test_a_rule_that_rolls_on_is_enumerated():
    def exploding(cup):
        (first,) = cup.roll("rule")
        return first + (sum(cup.roll("rule")) if first == 6 else 0)

    die = icepool.d6.explode(depth=1)
    assert chances(exploding) == {total: die.probability(total) for total in die}


def test_stages_chain():
    assert chance_that(then(sums(1), sums), lambda total: total == 1) == Fraction(1, 36)


def test_a_bearing_cannot_be_enumerated():
    with pytest.raises(OutOfDice):
        chances(lambda cup: cup.bearing("rule"))
