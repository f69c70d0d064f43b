"""What the enemy's guns would do to a ship, with the odds that the rules give each shot.

A `Damage` has a column for each spot, and a row for each number of hull points lost. Its last row is the
chance that the ship is shot down.
"""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple, Self

import numpy as np

from sim.frozen import replace
from sim.games.skirmish.bot.chart import COVERS, FAR, UNSEEN
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.rules.calling.calls import caller, comms
from sim.games.skirmish.rules.kit import Blow, SupportWeapon, Weapon
from sim.games.skirmish.rules.landing.pot_shots import pot_shot_check
from sim.games.skirmish.rules.models import NOWHERE, Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import is_fit
from sim.games.skirmish.rules.shooting.guns import firings, must_stand_still, stretched
from sim.games.skirmish.rules.shooting.shot_odds import attack_odds
from sim.games.skirmish.rules.shooting.to_hit import base_to_hit, hit_chance, modifiers_for
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, partial_check
from sim.games.skirmish.rules.turn.seeing import cover
from sim.orbit.scattering import targeting_odds
from sim.table.shapes import Array, Floats
from sim.table.standing import roof
from sim.table.terrain import Body, Spot, gap

Damage = Floats

GETS_A_LINE = 0.35  # the chance of a shot for an enemy who sees none, by a walk or at a corner of the hull
GETS_UP = 0.35  # the chance that a pinned enemy fires in its next turn
PARTIAL = COVERS.index("partial")


class Exposure(NamedTuple):
    """How a ship would stand to the enemy: a row for each enemy, and a column for each spot."""

    range: Array
    cover: Array  # as an index of COVERS
    open_sky: Array  # an item for each spot
    exact: bool

    @classmethod
    def anywhere(cls, outlook: Outlook, ship: Craft) -> Self:
        """On each waypoint. The chart's lines are to a fighter, so a hull shows more than they say."""
        nearer = round(ship.radius - outlook.chart.body.radius)
        ranges = (outlook.lines.range - nearer).clip(0, FAR)
        return cls(ranges, outlook.lines.cover, outlook.chart.open_sky, exact=False)

    @classmethod
    def at(cls, state: Skirmish, outlook: Outlook, ship: Craft, spot: Spot) -> Self:
        hull = ship.body(spot)
        foes = [state.body(each) for each in outlook.foes]
        ranges = [min(FAR, ceil(gap(each, hull))) for each in foes]
        covers = [COVERS.index(cover(state, each, hull)) for each in foes]
        return cls(
            range=np.array(ranges, int).reshape(-1, 1),
            cover=np.array(covers, int).reshape(-1, 1),
            open_sky=np.array([not roof(state.table, spot)]),
            exact=True,
        )


class Flak:
    """The fire at a ship that is flying some stunts."""

    def __init__(self, state: Skirmish, outlook: Outlook, ship: Craft, exposure: Exposure) -> None:
        self.state = state
        self.foes = outlook.foes
        self.ship = ship
        self.exposure = exposure
        self.unharmed = np.zeros((max(1, ship.hull - ship.damage) + 1, exposure.range.shape[1]))
        self.unharmed[0] = 1

    @cached_property
    def on_the_way_in(self) -> Damage:
        """From those on overwatch."""
        rules = self.state.rules
        to_hit = rules.evasive.to_hit if "evasive" in self.ship.skills else 0
        damage = self.unharmed
        for index, foe in enumerate(self.foes):
            if foe.overwatch and is_fit(self.state, foe):
                damage = added(damage, self._shot(index, to_hit))
        return damage

    @cached_property
    def pot_shots(self) -> Damage:
        damage = self.unharmed
        for index, foe in enumerate(self.foes):
            if is_fit(self.state, foe):
                quick = float(pot_shot_check(self.state.rules, foe).chance)
                damage = added(damage, self._perhaps(quick, self._shot(index)))
        return damage

    @cached_property
    def on_the_ground(self) -> Damage:
        """In one enemy turn."""
        damage = self._from_orbit()
        for index, foe in enumerate(self.foes):
            if foe.broken or self.state.engaged(foe):
                continue
            unseen = self.exposure.cover[index] == UNSEEN
            covers = np.where(unseen, PARTIAL, self.exposure.cover[index])
            may_walk = not all(must_stand_still(foe, gun) for gun in foe.guns)
            line = GETS_A_LINE if may_walk or not self.exposure.exact else 0
            fires = np.where(unseen, line, 1) * (GETS_UP if foe.pinned else 1)
            table = _gunnery(self.state.rules, _as_gunner(foe), _as_target(self.ship), 0, walks=True)
            damage = added(damage, self._perhaps(fires, table[:, self.exposure.range[index], covers]))
        return damage

    def _from_orbit(self) -> Damage:
        """From the best strike that the enemy could call. No stunt spoils its aim, but a roof may stop it."""
        state = self.state
        side = 1 - self.ship.side
        hq = state.sides[side].hq
        damage = self.unharmed
        if hq is None or caller(state, side) is None:
            return damage
        check = comms(state, side)
        heard = float(check.chance) if check else 1
        points = np.arange(len(damage))
        for battery in hq.batteries:
            weapon = battery.weapon
            if not battery.empty and not weapon.speed:
                reaches = self.exposure.open_sky | weapon.penetrating
                hit = _strike(state.rules, _as_target(self.ship), self.ship.radius, weapon, hq.targeting)
                strike = self._perhaps(np.where(reaches, heard, 0.0), hit[:, None])
                damage = np.where(points @ strike > points @ damage, strike, damage)
        return damage

    def _shot(self, index: int, to_hit: int = 0) -> Damage:
        """One enemy's, from where it stands."""
        gunner = _as_gunner(self.foes[index])
        table = _gunnery(self.state.rules, gunner, _as_target(self.ship), to_hit, walks=False)
        return np.asarray(table[:, self.exposure.range[index], self.exposure.cover[index]])

    def _perhaps(self, chance: float | Floats, damage: Damage) -> Damage:
        return np.asarray(chance * damage + (1 - chance) * self.unharmed)


def added(first: Damage, second: Damage) -> Damage:
    """The damage from both."""
    total = np.zeros_like(first)
    for lost, chance in enumerate(first):
        rows_left = len(first) - lost
        total[lost:] += chance * second[:rows_left]
        total[-1] += chance * second[rows_left:].sum(axis=0)
    return total


def _as_gunner(fighter: Fighter) -> Fighter:
    """With only what bears on its shot, so that like fighters share their odds."""
    return Fighter(
        name="",
        side=0,
        role="",
        profile=fighter.profile,
        weapons=fighter.weapons,
        empty=fighter.empty,
        flesh_wounds=fighter.flesh_wounds,
        skills=fighter.skills,
        wargear=fighter.wargear,
    )


def _as_target(ship: Craft) -> Craft:
    hull = max(1, ship.hull - ship.damage)
    bare = Craft(name="", side=0, kind="ship", radius=0, height=0, armour=ship.armour, hull=hull)
    return replace(bare, hot=ship.hot, stunts=ship.stunts if ship.hot else ())


@lru_cache(512)
def _gunnery(rules: Rules, gunner: Fighter, ship: Craft, to_hit: int, walks: bool) -> Floats:
    """The damage from a fighter's best gun: by hull points lost, then by inch of range, then by cover."""
    table = np.zeros((ship.hull + 1, FAR + 1, len(COVERS)))
    table[0] = 1
    points = np.arange(ship.hull + 1)
    for gun in firings(rules, gunner):
        if gun.web or gun.one_shot:
            continue
        walk = gunner.profile.m if walks and not must_stand_still(gunner, gun) else 0
        for reach in stretched(gunner, gun)[0].range:
            for code, shelter in enumerate(COVERS):
                if shelter is None:
                    continue
                found = modifiers_for(rules, gunner, ship, gun, reach, shelter)
                needs = base_to_hit(rules, gunner.bs) - to_hit - sum(each.value for each in found)
                chance = Fraction(1) if gun.template else hit_chance(rules, needs)
                damage = _burst(rules, ship.armour, ship.hull, gun, gun.blow(gunner.profile), chance)
                in_range = table[:, : int(reach + walk) + 1, code]
                in_range[:, points @ in_range < points @ damage] = damage[:, None]
    return table


@lru_cache(256)
def _strike(rules: Rules, ship: Craft, radius: float, weapon: SupportWeapon, targeting: int) -> Floats:
    """The damage from one blast that is aimed at a hull of that radius on open ground."""
    zone = danger(rules, Body(NOWHERE, radius, 0), weapon.radius, weapon.penetrating)
    misses = targeting_odds(rules, targeting, weapon.deviation)
    wholly = sum(chance for inches, chance in misses.items() if inches <= zone.wholly)
    partly = sum(chance for inches, chance in misses.items() if zone.wholly < inches <= zone.partly)
    hits = wholly + partly * partial_check(rules).chance
    return _burst(rules, ship.armour, ship.hull, None, weapon.blow, hits)


@lru_cache(1024)
def _burst(rules: Rules, armour: int, hull: int, gun: Weapon | None, blow: Blow, chance: Fraction) -> Floats:
    """The chance that one attack takes each number of hull points.

    It takes n or more as often as it would bring down a ship with n left.
    """
    ship = Craft(name="", side=0, kind="ship", radius=0, height=0, armour=armour)
    weaker = (replace(ship, hull=left) for left in range(1, hull + 1))
    at_least = [1, *(attack_odds(rules, each, blow, chance, gun).out for each in weaker), 0]
    return np.asarray(-np.diff(at_least))
