"""The figures of docs/playtest.md: `python -m tests.benchmarks.calibrate [RUNS]`."""

import sys
from itertools import product

import numpy as np

from tests.playtest import calibration as check


def report(title, figures):
    found = {case: figure for case, figure in figures.items() if figure is not None}
    print(f"\n{title}: mean {np.mean(list(found.values())):.1%} over {len(found)} cases")
    print(f"  from {min(found.values()):.1%} to {max(found.values()):.1%}")
    for case, figure in found.items():
        print(f"  {figure:6.1%}  {case}", flush=True)


def comparisons(measure, rng, runs, sizes):
    """By games, unit, baseline, the share of pairs that are alike, and other measures."""
    baselines = [("share", 0.6), ("share", 0.1), ("count", 3)]
    figures = {}
    for games, (unit, baseline), shared, others in product(sizes, baselines, (0, 0.9), (0, 11)):
        case = {"baseline": baseline, "shared": shared, "others": others, "unit": unit}
        figures[games, unit, baseline, shared, others] = measure(rng, runs, games, **case)
    return figures


def main(runs):
    rng = np.random.default_rng(1)
    cases = product(check.KINDS, (10, 40, 200))
    report("Intervals that hold the truth", {case: check.coverage(rng, *case, 5 * runs) for case in cases})
    report("False alarms", comparisons(check.false_alarms, rng, runs, (30, 200)))
    report("The promised difference is found", comparisons(check.promised_power, rng, runs, (30, 200)))
    report("The games asked for find it", comparisons(check.power_of_needed, rng, runs // 2, (40,)))
    sizes = (5, 14, 50, 200, 1000)
    report("An edge, at 50%", {n: check.called(rng, 20 * runs, n, 0.5, "edge") for n in sizes})
    report("Even, at 61%", {n: check.called(rng, 20 * runs, n, 0.61, "even") for n in sizes})
    cases = product((14, 100), (0.5, 0.55, 0.6), (0, 0.4))
    report("The games asked for settle it", {case: check.settled(rng, 5 * runs, *case) for case in cases})


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
