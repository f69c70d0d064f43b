"""What one side knows: the state without hidden enemies, and the fire that each waypoint gives and takes."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from sim.frozen import replace
from sim.games.skirmish.bot.chart import COVERS, FAR, OPEN, chart_of
from sim.games.skirmish.bot.objective import landed_ships
from sim.games.skirmish.bot.temperament import Temperament
from sim.games.skirmish.bot.worth import ANYONE, PIN, ammo_cost, firepower, hit_worth, importance
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.shooting.shot_odds import attack_odds
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import cover
from sim.table.shapes import Array, Floats
from sim.table.sight import look_ahead
from sim.table.terrain import Spot, gap

STEP_OUT = 0.3  # how much of a shot it counts that an enemy could move for a better one
STEP_OUT_RANGE = 28  # the chance of that fades to nothing at this range
STEP_OUT_WALK = 4  # the inches nearer that it would come
WALKS_IN = 0.97  # how much it counts that an enemy could fire from that much nearer
ENGAGED_FIRE = 0.4
BROKEN_FIRE = 0.1  # how much of its fire a broken enemy is good for next turn
PINNED_FIRE = 0.35
PLAIN_HIT = Blow(strength=3)  # what an enemy's armour and footing are measured against
WORTH_HUNTING = 1  # the least importance of a ship for which a fighter moves to get a shot
OTHER_TARGETS = 0.5  # all enemies but the most dangerous probably shoot at someone else


def without_hidden(state: Skirmish) -> tuple[Skirmish, tuple[str, ...]]:
    """The state as the side to play sees it, and the names of the enemies who are hiding somewhere."""
    foes = state.gang(1 - state.side)
    hiding = tuple(each.name for each in foes if each.hidden and each.place in ("table", "hiding"))
    if hiding:
        seen = {name: each for name, each in state.fighters.items() if name not in hiding}
        state = replace(state, fighters=seen)
    return state, hiding


class Lines(NamedTuple):
    """A row for each enemy, and a column for each spot."""

    range: Array
    cover: Array  # the spot's, from the enemy, as an index of COVERS
    their_cover: Array


class Outlook:
    """It holds for as long as the enemy stands as it does, which is usually a whole movement phase."""

    def __init__(self, state: Skirmish, hiding: tuple[str, ...], temperament: Temperament) -> None:
        self.state = state
        self.hiding = hiding
        self.temperament = temperament
        self.chart = chart_of(state.scenario)
        self.foes = [each for each in state.enemies(state.side) if not each.down]
        self._lines_from: dict[Spot, Lines] = {}
        self.turns_left = state.rules.victory.turns - state.turn

    @cached_property
    def lines(self) -> Lines:
        """The lines between the enemies and every waypoint."""
        hulls = self.state.hulls()
        rows = np.array([self.chart.sight(each.at, hulls) for each in self.foes], int)
        rows = rows.reshape(-1, 3, len(self.chart.spots))
        return Lines(range=rows[:, 0], cover=rows[:, 1], their_cover=rows[:, 2])

    def lines_to(self, fighter: Fighter) -> Lines:
        """One column, for where the fighter stands. That need not be a waypoint."""
        if fighter.at not in self._lines_from:
            self._lines_from[fighter.at] = self._look_from(fighter)
        return self._lines_from[fighter.at]

    def _look_from(self, fighter: Fighter) -> Lines:
        state = self.state
        if fighter.at in self.chart.index and not state.hulls() and not state.sight_rulings:
            return Lines(*(each[:, [self.chart.index[fighter.at]]] for each in self.lines))
        own = state.body(fighter)
        foes = [state.body(each) for each in self.foes]
        look_ahead(state.table, [own], foes, state.hulls())
        return Lines(
            range=_column([min(FAR, ceil(gap(own, foe))) for foe in foes]),
            cover=_column([COVERS.index(cover(state, foe, own)) for foe in foes]),
            their_cover=_column([COVERS.index(cover(state, own, foe)) for foe in foes]),
        )

    @cached_property
    def _their_fire(self) -> Floats:
        """What each enemy's shot is worth by range and cover. Even one with no line may walk to get one."""
        rules = self.state.rules
        shape = (-1, FAR + 1, len(COVERS))
        ready = np.array([_readiness(self.state, each) for each in self.foes]).reshape(-1, 1, 1)
        still = np.array([firepower(rules, each) for each in self.foes]).reshape(shape)
        moved = np.array([firepower(rules, each, moved=True) for each in self.foes]).reshape(shape)
        ranges = np.arange(FAR + 1)
        likely = STEP_OUT * (1 - ranges[:, None] / STEP_OUT_RANGE).clip(0)
        nearer = moved[:, (ranges - STEP_OUT_WALK).clip(0)]
        after_a_walk = np.maximum(WALKS_IN * nearer, likely * nearer[:, :, OPEN:])
        return np.asarray(ready * np.maximum(still, after_a_walk))

    def fire(self, lines: Lines) -> Floats:
        """What each enemy's shot at each spot is worth."""
        return np.asarray(self._their_fire[np.arange(len(self.foes))[:, None], lines.range, lines.cover])

    @cached_property
    def fire_on_waypoints(self) -> Floats:
        return self.fire(self.lines)

    @cached_property
    def danger(self) -> Floats:
        """The threat on each waypoint."""
        return threat(self.fire_on_waypoints)

    @cached_property
    def under_guns(self) -> bool:
        """Whether the enemy could call a strike."""
        hq = self.state.sides[1 - self.state.side].hq
        return hq is not None and any(not each.empty for each in hq.batteries)

    @cached_property
    def nearest_foe(self) -> Array:
        """The range from each waypoint to the nearest enemy."""
        return np.asarray(self.lines.range.min(axis=0, initial=FAR))

    @cached_property
    def prizes(self) -> Floats:
        """A column of how much a shot at each enemy matters."""
        return np.array([_prize(self.state, each) for each in self.foes]).reshape(-1, 1)

    def shots(self, fighter: Fighter, lines: Lines, moved: bool = False) -> Floats:
        """The worth of the fighter's shot at each enemy from each spot."""
        table = firepower(self.state.rules, fighter, moved)
        worth = table.take(len(COVERS) * lines.range + lines.their_cover) * self.prizes
        return np.asarray(np.maximum(0, worth - self.upkeep(fighter)))

    def upkeep(self, fighter: Fighter) -> float:
        """What a shot with a fighter's main gun costs in ammo."""
        gun = max(fighter.guns, key=lambda each: each.range[1], default=None)
        return ammo_cost(self.state, fighter, gun) if gun else 0

    @cached_property
    def quarry(self) -> Craft | None:
        """The enemy's landed ship that matters most, if it matters enough to move for."""
        ships = landed_ships(self.state, 1 - self.state.side)
        ship = max(ships, key=lambda each: importance(self.state, each), default=None)
        return ship if ship and importance(self.state, ship) >= WORTH_HUNTING else None

    def shots_at_quarry(self, fighter: Fighter, moved: bool = False) -> Floats:
        """The worth of the fighter's shot at that ship from each waypoint."""
        ship = self.quarry
        if ship is None or fighter.down:
            return np.zeros(len(self.chart.places))
        _, _, its_cover = self.chart.sight(ship.at, self.state.hulls(but=ship.name))
        ranges = np.ceil(self.chart.gaps(ship.body())).clip(0, FAR).astype(int)
        table = firepower(self.state.rules, fighter, moved, ship)
        return np.asarray(importance(self.state, ship) * table[ranges, its_cover])


def threat(fire: Floats) -> Floats:
    """The harm that a fighter can expect on each spot, from a row of shots for each enemy."""
    worst = fire.max(axis=0, initial=0)
    return np.asarray(OTHER_TARGETS * fire.sum(axis=0) + (1 - OTHER_TARGETS) * worst)


def _column(values: list[int]) -> Array:
    return np.array(values, int).reshape(-1, 1)


def _readiness(state: Skirmish, enemy: Fighter) -> float:
    """How much of its fire an enemy can be expected to give next turn."""
    if enemy.broken:
        return BROKEN_FIRE
    if state.engaged(enemy):
        return ENGAGED_FIRE
    return PINNED_FIRE if enemy.pinned else 1


def _prize(state: Skirmish, enemy: Fighter) -> float:
    """How much more a hit on an enemy is worth than one on a plain fighter."""
    if state.engaged(enemy):
        return 0
    plain = attack_odds(state.rules, ANYONE, PLAIN_HIT)
    usual = plain.taken_out + PIN * plain.pinned
    return hit_worth(state, enemy, PLAIN_HIT) / usual if usual else importance(state, enemy)
