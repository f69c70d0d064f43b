"""The figures of docs/balance.md: python -m tests.benchmarks.balance_coverage [TRIALS] [GAMES] [RANGE]."""

import sys
from collections import Counter

import numpy as np

from sim.playtest.balancing import next_round
from tests.playtest.curves import CURVES, evenly, question, searched, trial

OTHERS = {
    "always 50%": lambda place: 0.5,
    "always 65%": lambda place: 0.65,
    "from 60% to 90%": lambda place: 0.6 + 0.3 * place,
    "20%, 80%, 20%": lambda place: 0.8 - 2.4 * (place - 0.5) ** 2,
}


def main(trials="200", games="400", span="0..100"):
    asked = question(span, int(games))
    seeds = range(int(trials))
    print("curve: held, mean error, mean width; for the search, then for an even sweep")
    for curve in CURVES:
        for rounds in next_round, evenly:
            held, error, width = np.mean([trial(curve, seed, asked, rounds) for seed in seeds], axis=0)
            print(f"{curve:16}{held:7.1%}{error:7.1%}{width:7.1%}", end="   ")
        print()
    for name, chance in OTHERS.items():
        answers = (searched(asked, lambda x, at=chance: at(asked.place(x)), seed) for seed in seeds)
        print(name, Counter((each.kind, each.value is not None, each.turns_back) for each in answers))


if __name__ == "__main__":
    main(*sys.argv[1:])
