"""Exact odds of a shot, a ram and a boarding, from the functions that play itself uses."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from sim.dice.exact import chance_that, chances, sums, then
from sim.dice.rolls import Check, Roll
from sim.frozen import replace
from sim.games.fleet.rules.boarding import clash, landing_check, roll_cutting
from sim.games.fleet.rules.events import CriticalResult
from sim.games.fleet.rules.gunnery import guns, harm_done, to_hit
from sim.games.fleet.rules.harm import (
    after_casualties,
    after_critical,
    calls_for_critical,
    casualty_check,
    chart,
    holed,
)
from sim.games.fleet.rules.piloting import collision_dice, collision_rolls
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import FRAME, Ship, Site

ONE = Fraction(1)
NONE = Fraction()


class Harm(NamedTuple):
    """What becomes of one ship or site, once it is hit."""

    points: Mapping[int, Fraction]
    destroyed: Fraction
    zero_hull: Fraction = NONE  # that it makes the critical roll for 0 hull
    loses_fighter: Fraction = NONE

    @property
    def mean(self) -> float:
        return sum(points * float(chance) for points, chance in self.points.items())


class Collision(NamedTuple):
    dice: int
    rolls: int  # on the critical chart, besides that for 0 hull
    harm: Harm


class Boarding(NamedTuple):
    """For one party, if nothing else interferes. The last two are once it has landed."""

    lands: Fraction
    takes: Fraction
    takes_in_time: Fraction


def shot_odds(rules: Rules, firer: Ship | Site, target: Ship | Site) -> tuple[Check, Harm]:
    dice, added = guns(rules, firer)
    points = then(
        sums(dice), lambda total: {harm_done(rules, firer, target, Roll((total,), added).total): ONE}
    )
    if isinstance(target, Site):
        harm = Harm(points, chance_that(points, lambda each: each >= target.strength))
    else:
        harm = _harm(rules, _bare(target), tuple(points.items()), rolls=0, larger=False)
    return to_hit(rules, firer, target), harm


def collision_odds(rules: Rules, ship: Ship, other: Ship) -> Collision:
    """For `ship`, whichever of the two rammed."""
    dice = collision_dice(rules, ship.size, other.size)
    rolls = collision_rolls(rules, ship.size, other.size)
    harm = _harm(rules, _bare(ship), tuple(sums(dice).items()), rolls=rolls, larger=ship.size > other.size)
    return Collision(dice, rolls, harm)


def _bare(ship: Ship) -> Ship:
    """Only what the odds depend on, so that like ships share them."""
    crew = ship.crew if ship.fighters > 1 else 0  # casualties cost only a wing its fighters
    damaged = (FRAME,) if ship.shaken else ()
    return replace(
        Ship.new("", 0, ship.design, 0), hull=ship.hull, fighters=ship.fighters, crew=crew, damaged=damaged
    )


@lru_cache(4096)
def _harm(
    rules: Rules, ship: Ship, points: tuple[tuple[int, Fraction], ...], rolls: int, larger: bool
) -> Harm:
    """What that damage does, with that many critical rolls besides any for 0 hull."""
    cases: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    for each, chance in points:
        hit = holed(rules, ship, each)
        cases[hit.fighters, calls_for_critical(hit, each)] += chance

    def after_criticals(case: tuple[int, bool]) -> dict[int, Fraction]:
        fighters, at_zero_hull = case
        as_larger = (larger,) * rolls
        if at_zero_hull:
            as_larger += (False,)
        return _fighters_left(rules, replace(ship, hull=0, fighters=fighters), as_larger)

    left = then(cases, after_criticals)
    fewer = chance_that(left, lambda fighters: fighters < ship.fighters) if ship.fighters > 1 else NONE
    return Harm(
        dict(points),
        destroyed=left.get(0, NONE),
        zero_hull=chance_that(cases, lambda case: case[1]),
        loses_fighter=fewer,
    )


@lru_cache(4096)
def _fighters_left(rules: Rules, ship: Ship, rolls: tuple[bool, ...]) -> dict[int, Fraction]:
    """After these critical rolls, each as the larger ship or not. Any ship but a wing counts as one."""
    if ship.stage == "destroyed":
        return {0: ONE}
    if not rolls:
        return {ship.fighters: ONE}
    results = chart_odds(rules, ship.shaken, rolls[0])
    ships = then(results, lambda result: _after_roll(rules, ship, result))
    return then(ships, lambda each: _fighters_left(rules, each, rolls[1:]))


def _after_roll(rules: Rules, ship: Ship, result: CriticalResult) -> dict[Ship, Fraction]:
    """What one result on the critical chart may leave of a ship."""
    ship = after_critical(ship, result)
    if result != "shaken":
        return {ship: ONE}
    one = casualty_check(rules).chance
    ships: dict[Ship, Fraction] = defaultdict(Fraction)
    for lost in range(ship.hands + 1):
        chance = comb(ship.hands, lost) * one**lost * (1 - one) ** (ship.hands - lost)
        ships[after_casualties(ship, lost)] += chance
    return ships


@lru_cache(64)
def chart_odds(rules: Rules, shaken: bool, larger: bool) -> dict[CriticalResult, Fraction]:
    return chances(lambda cup: chart(rules, cup, shaken, larger)[1])


def boarding_odds(rules: Rules, ship: Ship, target: Ship, rounds: int) -> Boarding:
    """`rounds` is how many are left after this one."""
    defenders = target.hands if target.resists else 0
    won = _fight(rules, ship.hands, defenders, rounds)
    takes = _in_the_end(rules, ship.hands, defenders)
    if target.dead:
        return Boarding(ONE, takes, won[rounds])
    cutting = chances(lambda cup: roll_cutting(rules, cup))
    in_time = sum((chance * won[rounds - cut] for cut, chance in cutting.items() if cut <= rounds), NONE)
    return Boarding(landing_check(rules, ship.company).chance, takes, in_time)


@lru_cache(16)
def _clash(rules: Rules) -> tuple[Fraction, Fraction]:
    """The chances that boarders win a round of the fight, and that they lose it."""
    scores = chances(lambda cup: clash(rules, cup, cup))
    win = chance_that(scores, lambda both: both[0] > both[1])
    lose = chance_that(scores, lambda both: both[0] < both[1])
    return win, lose


def _fight(rules: Rules, ours: int, theirs: int, rounds: int) -> list[Fraction]:
    """The chance of having taken the ship after 0, 1, 2… rounds of fighting."""
    win, lose = _clash(rules)

    def fought(crews: tuple[int, int]) -> dict[tuple[int, int], Fraction]:
        if not all(crews):
            return {crews: ONE}
        boarders, defenders = crews
        return {(boarders, defenders - 1): win, (boarders - 1, defenders): lose, crews: 1 - win - lose}

    crews = {(ours, theirs): ONE}
    won = []
    for _ in range(rounds + 1):
        won.append(chance_that(crews, lambda each: not each[1]))
        crews = then(crews, fought)
    return won


@lru_cache(4096)
def _in_the_end(rules: Rules, ours: int, theirs: int) -> Fraction:
    """The chance of taking the ship, however long the fight lasts."""
    win, lose = _clash(rules)
    if not theirs:
        return ONE
    if not ours or not win:
        return NONE
    after_win = _in_the_end(rules, ours, theirs - 1)
    after_loss = _in_the_end(rules, ours - 1, theirs)
    return (win * after_win + lose * after_loss) / (win + lose)
