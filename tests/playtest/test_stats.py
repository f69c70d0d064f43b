import numpy as np
import pytest

from sim.playtest.stats import Sample, compare, estimate


def landings(rng, games, lift=0.0):
    """Those of one game share most of their luck, as they share a pilot and a table."""
    occasions = rng.poisson(3, games)
    return Sample(
        rng.binomial(occasions, rng.beta(0.5, 0.5, games) * (1 - lift) + lift) * 1.0, occasions * 1.0
    )


def each_game(values):
    return Sample(values * 1.0, np.ones(len(values)))


def paired(rng, games, measures):
    """No true difference. In a third of the games the change never comes into play."""
    same, pairs = rng.random(games) < 1 / 3, []
    kinds = [
        (lambda: landings(rng, games), "share"),
        (lambda: each_game(rng.random(games) < 0.5), "share"),
        (lambda: each_game(rng.random(games) < 0.03), "share"),
        (lambda: each_game(rng.exponential(5, games)), "inches"),
    ]
    for index in range(measures):
        draw, unit = kinds[index % len(kinds)]
        a, b = draw(), draw()
        pairs.append((a, Sample(*np.where(same, a, b)), unit))
    return pairs


@pytest.mark.parametrize(("games", "measures"), [(100, 1), (30, 12), (100, 28)])
def test_with_no_true_difference_one_run_in_twenty_raises_an_alarm(games, measures):
    rng = np.random.default_rng(1)
    runs = (compare(paired(rng, games, measures)) for _ in range(500))
    assert 0.025 < np.mean([any(each.real for each in run) for run in runs]) < 0.075


def test_the_smallest_detectable_difference_shows_about_four_times_in_five():
    rng = np.random.default_rng(2)

    def run(lift):
        return compare([(landings(rng, 150), landings(rng, 150, lift), "share"), *paired(rng, 150, 8)])[0]

    least = np.mean([run(0).detectable for _ in range(20)])
    assert (
        0.7 < np.mean([run(2 * least).real for _ in range(200)]) < 0.92
    )  # half of a lift is lost to the cap


@pytest.mark.parametrize(
    ("draw", "unit", "truth"),
    [(lambda rng: landings(rng, 40), "share", 0.5), (lambda rng: each_game(rng.poisson(3, 15)), "count", 3)],
)
def test_intervals_hold_the_truth_95_times_in_100(draw, unit, truth):
    rng = np.random.default_rng(3)
    found = (estimate(draw(rng), unit) for _ in range(1000))
    assert 0.925 < np.mean([each.low <= truth <= each.high for each in found]) < 0.975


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
    assert not same.real and 0.06 < same.detectable < 0.1
