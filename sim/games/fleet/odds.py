"""Exact odds of a shot, a ram, a boarding and a bombardment, from the functions that play itself uses."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from sim.dice.exact import chance_that, chances, sums, then
from sim.dice.rolls import Check, Roll
from sim.errors import refusal
from sim.frozen import replace
from sim.games.fleet.rules.boarding import clash, landing_check, roll_cutting
from sim.games.fleet.rules.events import CriticalResult
from sim.games.fleet.rules.gunnery import can_target, check_firer, guns, harm_done, leaving, to_hit
from sim.games.fleet.rules.harm import (
    after_casualties,
    after_critical,
    calls_for_critical,
    casualty_check,
    chart,
    holed,
)
from sim.games.fleet.rules.piloting import Move, collision_dice, collision_rolls, toward
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import ATMOSPHERE, FRAME, Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.victory import people_safe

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
    won = _fight(rules, ship.hands, target.defenders, rounds)
    takes = _in_the_end(rules, ship.hands, target.defenders)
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


def taking_odds(state: Fleet, ship: Ship) -> Fraction:
    """That a party which has landed, and done this round's work, takes its target in time and alone."""
    rounds = state.last_round - state.turn - ship.cutting
    if rounds <= 0:
        return NONE
    return _fight(state.rules, ship.hands, state.ships[ship.boarding].defenders, rounds)[rounds]


class Threat(NamedTuple):
    """A ship that is free to bombard this round, and the city in which it would kill most."""

    ship: str
    city: str
    hits: Fraction
    deaths: float  # the mean, counting misses
    must_move: bool  # to be in range


def threats(state: Fleet, side: int) -> list[Threat]:
    """That side's ships that can bombard a city this round unless they are engaged, the worst first."""
    bombarding = replace(state, now="bombardment", side=side)
    cities = state.cities(1 - side)
    found = []
    for ship in state.fleet(side):
        if not cities or refusal(check_firer, bombarding, ship):
            continue
        must_move = not any(can_target(bombarding, ship, city) for city in cities)
        firer = replace(ship, su=_lowest_reach(state, ship)) if must_move else ship
        shots = []
        for city in (each for each in cities if can_target(bombarding, firer, each)):
            hits, deaths = _bombardment(state.rules, firer, city)
            shots.append(Threat(ship.name, city.name, hits, deaths, must_move))
        if any(each.hits for each in shots):
            found.append(max(shots, key=lambda each: each.deaths))
    return sorted(found, key=lambda each: -each.deaths)


@lru_cache(512)
def _bombardment(rules: Rules, ship: Ship, city: Site) -> tuple[Fraction, float]:
    """The chance to hit, and the mean deaths."""
    check, harm = shot_odds(rules, ship, city)
    return check.chance, float(check.chance) * harm.mean


def _lowest_reach(state: Fleet, ship: Ship) -> int:
    """The nearest to the planet that it can still get this round."""
    had_its_turn = state.now == "piloting" and state.first == ship.side != state.side
    if had_its_turn or state.now in ("gunnery", "bombardment"):
        return ship.su
    su = toward(ship, ATMOSPHERE)
    return ship.su if Move(ship.name, su).refusal(replace(state, now="piloting", side=ship.side)) else su


class Pace(NamedTuple):
    """An estimate of how an evacuation ends, if each city goes on losing people at its mean rate so far."""

    deaths: int  # in a round
    safe: int  # by the end
    done_in: int | None  # the round in which enough are safe


def pace(state: Fleet) -> Pace:
    goal = state.objective
    cities = state.cities(goal.side)
    bombarded = state.now == "bombardment"
    rounds_gone = max(1, state.turn if bombarded else state.turn - 1)
    rates = [round(city.dead / rounds_gone) for city in cities]
    safe = people_safe(state, goal.side)
    for turn in range(max(state.turn, state.began + 1), state.last_round + 1):
        for index, city in enumerate(cities):
            if turn > state.turn or not bombarded:
                city = replace(city, strength=max(0, city.strength - rates[index]))
            people = leaving(state, city)
            cities[index] = replace(city, strength=city.strength - people)
            safe += people
        if safe >= goal.people:
            return Pace(sum(rates), safe, turn)
    return Pace(sum(rates), safe, None)
