"""Turns of bot play a second, in a new process: `python cold_start.py SCENARIO GAMES`.

It uses only the documented API, so it runs with any release on PYTHONPATH. The CPU time includes the imports.
"""

import sys
import time

import sim

if __name__ == "__main__":
    scenario = sim.load(sys.argv[1])
    turns = 0
    for seed in range(int(sys.argv[2])):
        game = sim.Game(scenario, seed)
        while game.result is None:
            game.bot()
        turns += game.turn
    print(turns / time.process_time())
