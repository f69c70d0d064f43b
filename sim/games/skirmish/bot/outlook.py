"""What one side knows: the state without hidden enemies, and the fire that each waypoint gives and takes."""

from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.bot.chart import COVERS, FAR, OPEN, chart_of
from sim.games.skirmish.bot.temperament import Temperament
from sim.games.skirmish.bot.worth import firepower, importance
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import cover
from sim.table.shapes import Array, Floats
from sim.table.terrain import gap

STEP_OUT = 0.3  # how much of a shot it counts that an enemy could move for a better one
STEP_OUT_RANGE, WALK = 28, 4  # the chance of that fades with range
OTHER_TARGETS = 0.5  # all enemies but the most dangerous probably shoot at someone else


def without_hidden(state: Skirmish) -> tuple[Skirmish, tuple[str, ...]]:
    """The state as the side to play sees it, and the names of the enemies who are hiding somewhere."""
    hiding = tuple(each.name for each in state.enemies(state.side) if each.hidden)
    if hiding:
        seen = {name: each for name, each in state.fighters.items() if name not in hiding}
        state = replace(state, fighters=seen)
    return state, hiding


class Lines(NamedTuple):
    """A row for each enemy, and a column for each spot."""

    range: Array
    cover: Array  # the spot's, from the enemy
    their_cover: Array


class Outlook:
    """It holds for as long as the enemy stands as it does, which is usually a whole movement phase."""

    def __init__(self, state: Skirmish, hiding: tuple[str, ...], temperament: Temperament) -> None:
        self.state, self.hiding, self.temperament = state, hiding, temperament
        self.chart = chart_of(state.scenario)
        self.foes = [each for each in state.enemies(state.side) if not each.down]
        self.turns_left = state.rules.victory.turns - state.turn

    @cached_property
    def lines(self) -> Lines:
        hulls = self.state.hulls()
        rows = np.array([self.chart.sight(each.at, hulls) for each in self.foes], int)
        return Lines(*rows.reshape(-1, 3, len(self.chart.spots)).transpose(1, 0, 2))

    def lines_to(self, fighter: Fighter) -> Lines:
        """One column, for where it stands. That need not be a waypoint."""
        state, own = self.state, self.state.body(fighter)
        rows = [
            (
                min(FAR, ceil(gap(own, foe))),
                COVERS.index(cover(state, foe, own)),
                COVERS.index(cover(state, own, foe)),
            )
            for foe in map(state.body, self.foes)
        ]
        return Lines(*np.array(rows, int).reshape(-1, 3).T[:, :, None])

    @cached_property
    def _their_fire(self) -> Floats:
        """What each enemy's shot is worth by range and cover. Even one with no line may walk to get one."""
        rules, size = self.state.rules, (-1, FAR + 1, len(COVERS))
        ready = np.reshape(
            [0.1 if each.broken else 0.35 if each.pinned else 1 for each in self.foes], (-1, 1, 1)
        )
        still = np.array([firepower(rules, each) for each in self.foes]).reshape(size)
        moved = np.array([firepower(rules, each, moved=True) for each in self.foes]).reshape(size)
        ranges = np.arange(FAR + 1)
        likely = STEP_OUT * (1 - ranges[:, None] / STEP_OUT_RANGE).clip(0)
        return np.asarray(ready * np.maximum(still, likely * moved[:, (ranges - WALK).clip(0), OPEN:]))

    def threat(self, lines: Lines) -> Floats:
        """The harm that a fighter can expect on each spot in the enemy's turn."""
        shots = self._their_fire[np.arange(len(self.foes))[:, None], lines.range, lines.cover]
        return np.asarray(
            OTHER_TARGETS * shots.sum(axis=0) + (1 - OTHER_TARGETS) * shots.max(axis=0, initial=0)
        )

    @cached_property
    def danger(self) -> Floats:
        return self.threat(self.lines)

    @cached_property
    def nearest_foe(self) -> Array:
        return np.asarray(self.lines.range.min(axis=0, initial=FAR))

    @cached_property
    def _prizes(self) -> Floats:
        state = self.state
        prizes = [
            importance(state, each) * (not state.engaged(each)) * (1 - 0.2 * each.pinned)
            for each in self.foes
        ]
        return np.array(prizes)[:, None]

    def shots(self, fighter: Fighter, lines: Lines, moved: bool = False) -> Floats:
        """The worth of the fighter's shot at each enemy from each spot."""
        table = firepower(self.state.rules, fighter, moved)
        return np.asarray(table[len(COVERS) * lines.range + lines.their_cover] * self._prizes)
