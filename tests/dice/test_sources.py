from collections import Counter

import pytest

from sim.dice.rolls import Cup
from sim.dice.sources import Ask, Given, OutOfDice, Scripted, Seeded
from sim.errors import Refused

TWO = Ask("rule", "Ash", 0, "1.0", 1, 2)
BEARING = TWO._replace(dice=0, sides=0)


def test_no_other_roll_shifts_a_seeded_one():
    busy = Cup(Seeded(1), "Ash")
    busy.roll("other", 5)
    assert busy.roll("rule", 9) == Cup(Seeded(1), "Ash").roll("rule", 9)


def test_seed_actor_turn_and_occurrence_each_change_a_roll():
    cup = Cup(Seeded(1), "Ash")
    cups = [cup, cup, Cup(Seeded(2), "Ash"), Cup(Seeded(1), "Bex"), Cup(Seeded(1), "Ash", turn="2.0")]
    assert len({each.roll("rule", 12) for each in cups}) == 5


def test_seeded_faces_and_bearings_are_even():
    cup = Cup(Seeded(1))
    faces = Counter(cup.roll("rule")[0] for _ in range(3000))
    sixths = Counter(1 + cup.bearing("rule") // 60 for _ in range(3000))
    assert faces == pytest.approx(dict.fromkeys(range(1, 7), 500), abs=75)
    assert sixths == pytest.approx(dict.fromkeys(range(1, 7), 500), abs=75)


def test_a_script_that_runs_dry_names_the_roll_or_falls_back():
    with pytest.raises(OutOfDice, match=r"rule \(Ash\)"):
        Scripted([3]).faces(TWO)
    assert Scripted([3], then=Seeded(1)).faces(TWO) == (3, Seeded(1).faces(TWO)[1])


def test_a_bearing_wraps_round():
    assert Scripted(bearings=[-90]).bearing(BEARING) == Given({BEARING: 630}).bearing(BEARING) == 270


@pytest.mark.parametrize("dice", [Scripted([7, 1]), Given({TWO: (7, 1)})])
def test_a_seven_on_a_d6_is_refused(dice):
    with pytest.raises(Refused, match="A d6 has no 7"):
        dice.faces(TWO)


def test_too_few_typed_dice_are_refused():
    with pytest.raises(Refused, match="takes 2 dice, not 1"):
        Given({TWO: (3,)}).faces(TWO)


def test_a_bearing_must_be_a_number():
    with pytest.raises(Refused, match="number of degrees"):
        Given({BEARING: float("nan")}).bearing(BEARING)
