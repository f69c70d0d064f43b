"""Exact odds of a shot, a ram and a boarding, from the functions that play itself uses."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from sim.dice.exact import chance_that, chances, sums, then
from sim.dice.rolls import Check, Roll
from sim.games.fleet.rules.boarding import clash, landing_check
from sim.games.fleet.rules.events import Result
from sim.games.fleet.rules.gunnery import guns, harm_done, to_hit
from sim.games.fleet.rules.harm import after_casualties, after_critical, chart, holed, is_casualty
from sim.games.fleet.rules.piloting import collision_dice, collision_rolls
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import FRAME, Ship, Site

ONE, NONE = Fraction(1), Fraction()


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
        harm = _harm(rules, _bare(target), tuple(points.items()), 0, False)
    return to_hit(rules, firer, target), harm


def collision_odds(rules: Rules, ship: Ship, other: Ship) -> Collision:
    """For `ship`, whichever of the two rammed."""
    dice, rolls = collision_dice(rules, ship, other), collision_rolls(rules, ship, other)
    return Collision(
        dice, rolls, _harm(rules, _bare(ship), tuple(sums(dice).items()), rolls, ship.size > other.size)
    )


def _bare(ship: Ship) -> Ship:
    """Only what the odds depend on, so that like ships share them."""
    crew = ship.crew if ship.fighters > 1 else 0  # casualties cost only a wing its fighters
    damaged = (FRAME,) if ship.shaken else ()
    return Ship.new("", 0, ship.design, 0, hull=ship.hull, fighters=ship.fighters, crew=crew, damaged=damaged)


@lru_cache(4096)
def _harm(
    rules: Rules, ship: Ship, points: tuple[tuple[int, Fraction], ...], rolls: int, larger: bool
) -> Harm:
    cases: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    for each, chance in points:
        hit = holed(rules, ship, each)
        cases[hit.fighters, bool(each) and not hit.hull] += chance
    left = then(
        cases,
        lambda case: _fighters_left(
            rules, ship.but(hull=0, fighters=case[0]), (larger,) * rolls + (False,) * case[1]
        ),
    )
    fewer = chance_that(left, lambda fighters: fighters < ship.fighters) if ship.fighters > 1 else NONE
    return Harm(dict(points), left.get(0, NONE), chance_that(cases, lambda case: case[1]), fewer)


@lru_cache(4096)
def _fighters_left(rules: Rules, ship: Ship, rolls: tuple[bool, ...]) -> dict[int, Fraction]:
    """After these critical rolls, each as the larger ship or not. Any ship but a wing counts as one."""
    if ship.stage == "destroyed" or not rolls:
        return {ship.fighters * (ship.stage != "destroyed"): ONE}
    results = _chart(rules, ship.shaken, rolls[0])
    ships = then(results, lambda result: _after_roll(rules, ship, result))
    return then(ships, lambda each: _fighters_left(rules, each, rolls[1:]))


def _after_roll(rules: Rules, ship: Ship, result: Result) -> dict[Ship, Fraction]:
    """What one result on the critical chart may leave of a ship."""
    ship = after_critical(ship, result)
    if result != "shaken":
        return {ship: ONE}
    one = chance_that(sums(1), lambda face: is_casualty(rules, face))
    ships: dict[Ship, Fraction] = defaultdict(Fraction)
    for lost in range(ship.hands + 1):
        chance = comb(ship.hands, lost) * one**lost * (1 - one) ** (ship.hands - lost)
        ships[after_casualties(ship, lost)] += chance
    return ships


@lru_cache(64)
def _chart(rules: Rules, shaken: bool, larger: bool) -> dict[Result, Fraction]:
    return chances(lambda cup: chart(rules, cup, shaken, larger)[1])


def boarding_odds(rules: Rules, ship: Ship, target: Ship, rounds: int) -> Boarding:
    """`rounds` is how many are left after this one."""
    defenders = target.hands if target.resists else 0
    won = _fight(rules, ship.hands, defenders, rounds)
    takes = _in_the_end(rules, ship.hands, defenders)
    if target.dead:
        return Boarding(ONE, takes, won[rounds])
    in_time = sum((chance * won[rounds - cut] for cut, chance in sums(1).items() if cut <= rounds), NONE)
    return Boarding(landing_check(rules, ship).chance, takes, in_time)


@lru_cache(16)
def _clash(rules: Rules) -> dict[int, Fraction]:
    """1 if the boarders win a round, −1 if they lose it."""
    return then(
        chances(lambda cup: clash(rules, cup, cup)),
        lambda both: {(both[0] > both[1]) - (both[0] < both[1]): ONE},
    )


def _fight(rules: Rules, ours: int, theirs: int, rounds: int) -> list[Fraction]:
    """The chance of having taken the ship after 0, 1, 2… rounds of fighting."""

    def fought(crews: tuple[int, int]) -> dict[tuple[int, int], Fraction]:
        if not all(crews):
            return {crews: ONE}
        return {(crews[0] - (way < 0), crews[1] - (way > 0)): chance for way, chance in _clash(rules).items()}

    crews, won = {(ours, theirs): ONE}, []
    for _ in range(rounds + 1):
        won.append(chance_that(crews, lambda each: not each[1]))
        crews = then(crews, fought)
    return won


@lru_cache(4096)
def _in_the_end(rules: Rules, ours: int, theirs: int) -> Fraction:
    win, lose = _clash(rules).get(1, NONE), _clash(rules).get(-1, NONE)
    if not (ours and theirs and win):
        return NONE if theirs else ONE
    return (win * _in_the_end(rules, ours, theirs - 1) + lose * _in_the_end(rules, ours - 1, theirs)) / (
        win + lose
    )
