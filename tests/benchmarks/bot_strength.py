"""How often the steady bot wins: `python -m tests.benchmarks.bot_strength`. A draw counts as not winning."""

import argparse
import importlib
import subprocess
import sys
from collections import Counter
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from sim.catalogue import bot_for, game_of, usual_game
from sim.engine.players import USUAL_TEMPERAMENT, play_out
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.games.massed.bot import Bot as MassedBot
from sim.games.skirmish.bot import Bot
from tests.games.fleet import players as fleet
from tests.games.massed import armies as massed
from tests.games.skirmish.opponents import Advancer, Random

OPPONENTS = {
    "skirmish": {
        "random": Random,
        "advance and shoot": Advancer,
        "itself without calls": lambda seed: Bot(calls=False),
    },
    "massed": {
        "random": massed.Random,
        "itself shooting only to kill": lambda seed: MassedBot(suppressing=False),
    },
    "fleet": {"random": fleet.Random},
}


def match(scenarios, opponent, games, first_seed):
    """Each seed is played twice, with the sides swapped. The scenarios take turns."""
    results = Counter()
    for game in range(games):
        pair, side = divmod(game, 2)
        seed = first_seed + pair
        scenario = scenarios[pair % len(scenarios)]
        rules, players = game_of(scenario), [bot_for(scenario, USUAL_TEMPERAMENT), opponent(seed)]
        winner = play_out(
            rules, rules.set_up(scenario), seed, players[:: -1 if side else 1]
        ).state.result.winner
        results["drawn" if winner is None else "won" if winner == side else "lost"] += 1
    return results


def bot_at(revision, game, folder):
    """A game's bot as it stood at a git revision. It plays by today's rules, so it must still import."""

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], encoding="utf-8")

    source = f"sim/games/{game}/bot"
    for name in git("ls-tree", "-r", "--name-only", f"{revision}:{source}").splitlines():
        text = git("show", f"{revision}:{source}/{name}").replace(source.replace("/", "."), "earlier_bot")
        path = Path(folder, "earlier_bot", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    sys.path.append(folder)
    return importlib.import_module("earlier_bot").Bot


def wilson(wins, games, z=1.96):
    middle, half = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (middle - half) / (games + z * z), (middle + half) / (games + z * z)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="all the game's shipped ones, if none is named")
    parser.add_argument("--game", choices=OPPONENTS, default=usual_game())
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument(
        "--seed", type=int, default=100_000, help="the first; the bot was tuned on lower ones"
    )
    parser.add_argument("--against", metavar="REVISION", help="play only the bot of that git revision")
    given = parser.parse_args()
    names = given.scenarios or [each.id for each in shipped_scenarios() if each.game == given.game]
    scenarios = [load_scenario(name) for name in names]
    game = scenarios[0].game
    if not given.against:
        report(scenarios, OPPONENTS[game], given)
        return
    with TemporaryDirectory() as folder:
        earlier = bot_at(given.against, game, folder)
        report(scenarios, {f"the bot of {given.against}": lambda seed: earlier()}, given)


def report(scenarios, opponents, given):
    for name, opponent in opponents.items():
        results = match(scenarios, opponent, given.games, given.seed)
        low, high = wilson(results["won"], given.games)
        print(
            f"Against {name}: {results['won'] / given.games:.1%} (95% interval {low:.0%} to {high:.0%}); "
            f"won {results['won']}, drawn {results['drawn']}, lost {results['lost']}",
            flush=True,
        )


if __name__ == "__main__":
    main()
