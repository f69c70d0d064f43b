import math

import pytest

from sim.dice.rolls import Check, Cup, Roll
from sim.dice.sources import Seeded
from sim.engine.events import Event
from sim.engine.luck import Luck, luck, turning_points


def rolled(passed, chance, side=0):
    return Event("test", side=side, roll=Roll((3,), passed=passed, chance=chance))


def test_luck_adds_up_one_sides_doubtful_rolls():
    ignored = [
        rolled(True, 0.1, side=1),
        rolled(True, 1.0),
        rolled(False, 0.0),
        rolled(None, None),
        Event("x"),
    ]
    found = luck([rolled(True, 0.5), rolled(True, 0.25), rolled(False, 0.75), *ignored], 0)
    assert found == pytest.approx((3, 2, 1.5, math.sqrt(10 / 16)))
    assert found.sigmas == pytest.approx(0.5 / math.sqrt(10 / 16))


def test_no_rolls_are_no_luck():
    assert (luck([], 0).sigmas, luck([], 0).verdict) == (0, "Nothing rolled")


@pytest.mark.parametrize("passed", [True, False])
def test_there_is_no_verdict_from_fewer_than_20_rolls(passed):
    few, more, enough = (luck([rolled(passed, 0.5)] * rolls, 0) for rolls in (2, 19, 20))
    assert few.verdict == more.verdict == "Too few rolls"
    assert enough.verdict == ("Charmed dice" if passed else "Cursed dice")
    assert (more.judged, enough.judged) == (False, True)


@pytest.mark.parametrize(
    ("passed", "verdict"),
    [
        (35, "Cursed dice"),
        (42, "Unlucky"),
        (46, "A little unlucky"),
        (48, "About par"),
        (50, "About par"),
        (54, "A little lucky"),
        (58, "Lucky"),
        (65, "Charmed dice"),
    ],
)
def test_verdicts(passed, verdict):
    assert Luck(100, passed, 50, 5).verdict == verdict


def test_fair_dice_are_par_give_or_take_one_sigma():
    def game(seed):
        cup = Cup(Seeded(seed))
        return [Event("test", roll=cup.test("test", Check(2, target))) for target in [*range(2, 14)] * 2]

    sigmas = [luck(game(seed), 0).sigmas for seed in range(400)]
    assert sum(sigmas) / 400 == pytest.approx(0, abs=0.15)
    assert sum(each**2 for each in sigmas) / 400 == pytest.approx(1, abs=0.2)


def test_turning_points_are_the_results_against_the_odds_rarest_first():
    fluke, blunder, even = rolled(True, 0.2), rolled(False, 0.9, side=1), rolled(True, 0.5)
    events = [fluke, even, rolled(False, 0.01), blunder, Event("x")]
    assert turning_points(events, 5) == [blunder, fluke]
    assert turning_points(events, 1) == [blunder]
