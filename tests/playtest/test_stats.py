import numpy as np
import pytest

from sim.playtest.stats import Sample, balance_of, compare, estimate
from sim.playtest.verdicts import interval
from tests.playtest import calibration as check
from tests.playtest.calibration import each_game


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.mark.parametrize(("games", "others"), [(100, 0), (60, 5)])
def test_with_no_true_difference_one_run_in_twenty_raises_an_alarm(rng, games, others):
    assert 0.01 < check.false_alarms(rng, 300, games, baseline=0.5, shared=1 / 3, others=others) < 0.075


@pytest.mark.parametrize(
    ("unit", "baseline", "shared", "others"),
    [("share", 0.6, 0.9, 3), ("share", 0.6, 0, 0), ("count", 3, 0.9, 0)],
)
def test_the_promised_difference_shows_four_times_in_five(rng, unit, baseline, shared, others):
    case = {"unit": unit, "baseline": baseline, "shared": shared, "others": others}
    assert 0.75 < check.promised_power(rng, 100, 120, **case) < 0.96


def test_the_games_that_are_asked_for_are_enough(rng):
    assert 0.75 < check.power_of_needed(rng, 100, 40, baseline=0.6, shared=0.9, others=0) < 0.96
    assert check.settled(rng, 200, 14, share=0.55, draws=0.2) > 0.9


@pytest.mark.parametrize("kind", check.KINDS)
def test_intervals_hold_the_truth(rng, kind):
    assert check.coverage(rng, kind, 40, 120) > 0.9


def test_a_common_count_has_little_more_than_students_interval(rng):
    counts = rng.poisson(3, 400)
    found = estimate(each_game(counts), "count")
    assert 1 < (found.high - found.low) / (2 * 1.966 * counts.std(ddof=1) / 20) < 1.1


@pytest.mark.parametrize(
    ("value", "games", "unit", "said"),
    [(0, 20, "count", "0.00–0.18"), (0, 5000, "count", "0.00–0.01"), (8, 5000, "count", "7.99–8.01")],
)
def test_no_spread_is_not_certainty(value, games, unit, said):
    assert interval(estimate(each_game(np.full(games, value)), unit), unit) == said


@pytest.mark.parametrize("games", range(5, 60, 5))
def test_no_difference_is_promised_that_there_is_no_room_for(games):
    won = np.arange(games) % 5 < 3
    (found,) = compare([(each_game(won), each_game(np.roll(won, 2)), "share")])
    assert found.detectable is None or found.detectable <= 0.6
    assert found.too_few and found.needed > games


@pytest.mark.parametrize(
    ("wins", "state", "needed"),
    [
        ((6, 4), "unknown", 390),
        ((5, 0), "unknown", 390),
        ((30, 70), "edge", None),
        ((205, 195), "even", None),
    ],
)
def test_sides_are_even_only_if_the_whole_interval_is(wins, state, needed):
    found = balance_of(wins, sum(wins))
    assert (found.state, found.needed) == (state, needed)


def test_wins_have_wilsons_interval():
    assert estimate(each_game(np.arange(100) < 60), "share") == pytest.approx(
        (0.6, 0.502, 0.6906, 100), abs=1e-4
    )
    assert estimate(each_game(np.zeros(10)), "share") == pytest.approx((0, 0, 0.2775, 10), abs=1e-4)


def test_what_too_little_can_show():
    none, lost, won = Sample(np.zeros(4), np.zeros(4)), each_game(np.zeros(4)), each_game(np.ones(4))
    missing, tiny = compare([(none, won, "share"), (lost, won, "share")])
    assert estimate(none, "share") is missing is None
    assert (tiny.change, tiny.real, tiny.detectable) == (1, False, None)
    (same,) = compare([(each_game(np.zeros(100)), each_game(np.zeros(100)), "share")])
    assert not same.real and 0.06 < same.detectable < 0.12
