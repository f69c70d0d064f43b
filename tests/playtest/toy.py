"""A game that is nothing like a skirmish, and quick for a worker to import."""

import os
import random
import time
from dataclasses import dataclass, field, replace

from sim.engine.rulebook import Rulebook, Setting
from sim.playtest.matchup import FIRST, Measure, Row

LOADS = []


def spin():
    while True:
        pass


@dataclass(frozen=True)
class Toy:
    """Whoever goes first wins with the chance `edge`."""

    changes: dict = field(default_factory=dict)
    mischief: dict = field(default_factory=dict)  # what to call, by seed
    name, sides, counted, maps = "Toy", ("Heads", "Tails"), ("toss", "edge"), ()
    rules = Rulebook({}, {}, {})
    house = ()
    measures = (Measure("process", "Game", "Process", "count"), Measure("loads", "Game", "Loads", "count"))

    def __setstate__(self, state):
        LOADS.append(self)
        self.__dict__.update(state)

    @property
    def settings(self):
        return {
            FIRST: Setting(FIRST, "", "", self.changes.get(FIRST, "Heads"), self.sides),
            "edge": Setting("edge", "", "", self.changes.get("edge", 0.5), low=0, high=1),
        }

    def changed(self, changes):
        return replace(self, changes={**self.changes, **changes})

    def row(self, seed):
        self.mischief.get(seed, time.time)()
        first = self.sides.index(self.settings[FIRST].default)
        won = random.Random(seed).random() < self.settings["edge"].default
        return Row(seed, first if won else 1 - first, "Tossed", 1, (os.getpid(), len(LOADS)), (1, 0), ())
