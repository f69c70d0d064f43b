"""How the shipped scenarios play between steady bots: `python -m tests.benchmarks.shipped_scenarios`."""

import argparse
import gc

import numpy as np

from sim.catalogue import box_of
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.playtest.stats import Sample, compare, estimate
from sim.playtest.worker import SWEEP_AFTER

EARLY = 3  # a game that ends by this turn was hardly played
# These are printed for a game that has them, with both sides' counted together.
EVENTS = ("broken_ahead", "mishap_games", "pot_shots", "ships_lost")


def each_game(values):
    return Sample(np.array(values, float), np.ones(len(values)))


def wins(rows):
    """The first side's. A draw counts as not winning."""
    return each_game([row.winner == 0 for row in rows])


def totals(matchup, rows, name, side=None):
    """A measure in each game: one side's, or both together."""
    wanted = [each.name == name and side in (None, each.side) for each in matchup.measures]
    return np.array([row.totals for row in rows], float)[:, wanted].sum(axis=1)


def describe(matchup, rows):
    won = estimate(wins(rows), "share")
    turns = np.array([row.turns for row in rows])
    print(f"{matchup.name}: {matchup.sides[0]} win {won.value:.1%} ({won.low:.0%} to {won.high:.0%})")
    print(f"  Draws: {np.mean([row.winner is None for row in rows]):.1%}")
    print(f"  Turns: {turns.mean():.1f}; over by turn {EARLY}: {np.mean(turns <= EARLY):.1%}")
    for measure in matchup.measures:
        if measure.name in EVENTS and measure.side == 0:
            counts = totals(matchup, rows, measure.name)
            print(f"  {measure.label}: {counts.sum():.0f}, in {np.mean(counts > 0):.1%} of games")
        elif measure.group == "Stunts" and (flown := totals(matchup, rows, measure.name, measure.side).sum()):
            landings = totals(matchup, rows, measure.per, measure.side).sum()
            print(
                f"  {measure.label}, {matchup.sides[measure.side]}: {flown / landings:.0%} of {landings:.0f}"
            )


def forbid(matchup, rows, stunt):
    """Play the same seeds again, with the first side never flying that stunt."""
    without = matchup.changed({f"{matchup.sides[0]}.{stunt}": "never"})
    (found,) = compare([(wins(rows), wins([without.row(row.seed) for row in rows]), "share")])
    change = f"{100 * found.change:+.1f} points, where luck is ±{100 * found.luck:.1f}"
    print(f"  Never {stunt}: {found.after:.1%}, {change}")


def main():
    gc.set_threshold(SWEEP_AFTER)  # as in a playtest's workers
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="all the shipped ones, if none is named")
    parser.add_argument("--game", help="only the shipped scenarios of this game")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=9000, help="the first")
    parser.add_argument("--forbid", action="append", default=[], metavar="STUNT", help="for a skirmish")
    given = parser.parse_args()
    for name in given.scenarios or [
        each.id for each in shipped_scenarios() if given.game in (None, each.game)
    ]:
        scenario = load_scenario(name)
        matchup = box_of(scenario).matchup(scenario)
        rows = [matchup.row(seed) for seed in range(given.seed, given.seed + given.games)]
        describe(matchup, rows)
        for stunt in given.forbid:
            forbid(matchup, rows, stunt)


if __name__ == "__main__":
    main()
