"""Hand-to-hand fighting."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from math import lcm
from typing import NamedTuple

from sim.dice.exact import chance_that, chances, then
from sim.dice.limits import Score
from sim.dice.rolls import Cup, Modifier, Roll, modifiers
from sim.dice.sources import Faces
from sim.engine.rolling import cup_of, log, on
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.events.fighting import Attacked, FinishedOff, Parried, TradedBlows
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Step, put
from sim.games.skirmish.rules.wounds.harm import initiative_of, land_hit, taken_out
from sim.saved import saved
from sim.table.terrain import bearing_to

MOST_ENUMERATED = 4  # attack dice; beyond this no odds are offered


class Stance(NamedTuple):
    """All that bears on one fighter's score."""

    dice: int
    parries: int
    modifiers: tuple[Modifier, ...]
    initiative: int


def _in_hand(fighter: Fighter) -> list[Blow]:
    """What each of a fighter's working hand weapons does."""
    usable = (each for each in fighter.weapons if each.name not in fighter.empty)
    blows = (each.blow(fighter.profile) for each in usable if each.kind in ("pistol", "melee"))
    return [replace(blow, blast=False) for blow in blows]


def stance(rules: Rules, fighter: Fighter, enemy: Fighter, charged: bool) -> Stance:
    dice = fighter.profile.a
    has_larger_gun = any(each.kind not in ("pistol", "melee") for each in fighter.weapons)
    if len(_in_hand(fighter)) > 1 and not has_larger_gun:
        dice += 1
    named = [("WS", fighter.ws)]
    if charged:
        named.append(("charge", rules.melee.charge))
    if fighter.at[2] > enemy.at[2] + 1e-6:
        named.append(("higher ground", rules.melee.higher))
    parries = sum(each.parry for each in fighter.weapons)
    return Stance(dice, parries, modifiers(*named), initiative_of(rules, fighter))


@rule("melee")
def roll_attack(rules: Rules, cup: Cup, dice: int) -> Faces:
    """The faces of a fighter's attack dice."""
    return cup.roll("melee", dice)


def _best_first(rules: Rules, cup: Cup, dice: int) -> Faces:
    return tuple(sorted(roll_attack(rules, cup, dice), reverse=True))


@rule("melee.parry")
def roll_parried(rules: Rules, cup: Cup, face: int) -> Score:
    """What a die that showed that face becomes when it is parried."""
    return cup.roll("melee")[0]


def score(mine: Stance, faces: Faces, theirs: Faces) -> Roll:
    """A fighter's best die, with all that is added to it."""
    extras = modifiers(("further 6s", faces[1:].count(6)), ("enemy 1s", theirs.count(1)))
    return Roll(faces[:1], mine.modifiers + extras)


@lru_cache(1024)
def _lead(mine: Stance, faces: Faces) -> int:
    """A fighter's score with these dice, less what they add to the enemy's."""
    return score(mine, faces, ()).total - score(mine._replace(modifiers=()), (), faces).total


def margin(mine: Stance, faces: Faces, other: Stance, theirs: Faces) -> int:
    """The hits that the first fighter lands, or below zero those that it takes."""
    difference = _lead(mine, faces) - _lead(other, theirs)
    return difference or _sign(mine.initiative - other.initiative)


def _sign(number: int) -> int:
    return max(-1, min(1, number))


def _parried(faces: Faces, again: int) -> Faces:
    """The dice, once the best has been rolled again."""
    return tuple(sorted((again, *faces[1:]), reverse=True))


@lru_cache(64)
def _ways_to_parry(rules: Rules, face: int) -> dict[int, int]:
    """In how many equally likely ways a parried die becomes each face. Whole numbers keep the odds quick."""
    found = chances(lambda cup: roll_parried(rules, cup, face))
    ways = lcm(*(chance.denominator for chance in found.values()))
    return {again: int(chance * ways) for again, chance in found.items()}


def _margins_after_parry(
    rules: Rules, mine: Stance, faces: Faces, other: Stance, theirs: Faces
) -> Counter[int]:
    """In how many ways a parry gives each margin."""
    found: Counter[int] = Counter()
    for again, ways in _ways_to_parry(rules, theirs[0]).items():
        found[margin(mine, faces, other, _parried(theirs, again))] += ways
    return found


def will_parry(rules: Rules, mine: Stance, faces: Faces, other: Stance, theirs: Faces) -> bool:
    """Whether the first fighter has a parry that is not cancelled, and would gain by making it.

    It gains if its chance to win, less its chance to lose, rises; or failing a change in that, its mean hits.
    """
    if mine.parries <= other.parries or not theirs:
        return False

    def prospects(margins: dict[int, int]) -> tuple[int, int]:
        wins = sum(_sign(hits) * ways for hits, ways in margins.items())
        return wins, sum(hits * ways for hits, ways in margins.items())

    parried = _margins_after_parry(rules, mine, faces, other, theirs)
    standing = {margin(mine, faces, other, theirs): parried.total()}
    return prospects(parried) > prospects(standing)


@lru_cache(64)
def _attacks(rules: Rules, dice: int) -> dict[Faces, Fraction]:
    return chances(lambda cup: _best_first(rules, cup, dice))


@lru_cache(512)
def fight_odds(rules: Rules, mine: Stance, other: Stance) -> tuple[Fraction, Fraction] | None:
    """The chances of winning and of losing one round."""
    if max(mine.dice, other.dice) > MOST_ENUMERATED:
        return None
    if other.parries > mine.parries:
        odds = fight_odds(rules, other, mine)
        return (odds[1], odds[0]) if odds else None

    def results(faces: Faces, theirs: Faces) -> dict[int, Fraction]:
        if not will_parry(rules, mine, faces, other, theirs):
            return {margin(mine, faces, other, theirs): Fraction(1)}
        ways = _margins_after_parry(rules, mine, faces, other, theirs)
        return {hits: Fraction(times, ways.total()) for hits, times in ways.items()}

    # The first fighter's dice are never parried, so one roll can stand for all that give the same lead.
    alike = {_lead(mine, faces): faces for faces in _attacks(rules, mine.dice)}
    first = then(_attacks(rules, mine.dice), lambda faces: {alike[_lead(mine, faces)]: Fraction(1)})
    margins = then(first, lambda faces: then(_attacks(rules, other.dice), partial(results, faces)))
    return chance_that(margins, lambda hits: hits > 0), chance_that(margins, lambda hits: hits < 0)


@saved("fight")
@dataclass(frozen=True)
class Fight(Step):
    """One round between two fighters in contact."""

    fighter: str
    enemy: str

    def run(self, play: Play) -> None:
        state = play.state
        one = state.fighters[self.fighter]
        other = state.fighters[self.enemy]
        if one.place != "table" or other not in state.in_contact(one):
            return
        if not one.down and not other.down:
            _trade_blows(play, one, other)
        _finish_off(play, [each.name for each in state.fight_of(one)])


def _attack(play: Play, fighter: Fighter, enemy: Fighter) -> tuple[Stance, Faces]:
    rules = play.state.rules
    charged = fighter.action == "charge" and fighter.side == play.state.side
    mine = stance(rules, fighter, enemy, charged)
    facing = bearing_to(fighter.at, enemy.at)
    put(play, replace(fighter, pinned=False, overwatch=False, hidden=False, facing=facing))
    faces = _best_first(rules, cup_of(play, fighter), mine.dice)
    log(play, fighter, Attacked("melee", target=enemy.name, roll=Roll(faces)))
    return mine, faces


def _parry(play: Play, swordsman: Fighter, enemy: Fighter, theirs: Faces) -> Faces:
    """The enemy's dice after the parry."""
    again = roll_parried(play.state.rules, cup_of(play, enemy), theirs[0])
    log(play, enemy, Parried("melee", target=swordsman.name, roll=Roll((again,)), was=theirs[0]))
    return _parried(theirs, again)


def _trade_blows(play: Play, one: Fighter, other: Fighter) -> None:
    mine, faces = _attack(play, one, other)
    yours, theirs = _attack(play, other, one)
    if will_parry(play.state.rules, mine, faces, yours, theirs):
        theirs = _parry(play, one, other, theirs)
    elif will_parry(play.state.rules, yours, theirs, mine, faces):
        faces = _parry(play, other, one, faces)

    scores = ((one.name, score(mine, faces, theirs)), (other.name, score(yours, theirs, faces)))
    lead = margin(mine, faces, yours, theirs)
    winner = one if lead >= 0 else other
    loser = other if lead >= 0 else one
    log(play, winner, TradedBlows("melee", target=loser.name, scores=scores, hits=abs(lead)))

    bare_hands = Blow(winner.profile.s)
    blow = max(_in_hand(winner), key=lambda each: (each.strength, -each.save), default=bare_hands)
    for _ in range(abs(lead)):
        land_hit(play, loser.name, blow, pins=False)


def _finish_off(play: Play, names: list[str]) -> None:
    """Put out of action each of these who is down, in a fight where only enemies are on their feet."""
    state = play.state
    for name in names:
        fighter = state.fighters[name]
        if fighter.place != "table" or not fighter.down:
            continue
        standing = [each for each in state.fight_of(fighter) if not each.down]
        if standing and all(each.side != fighter.side for each in standing):
            put(play, taken_out(fighter))
            enemies = tuple(each.name for each in standing)
            play.emit(on(fighter, FinishedOff("melee", wound="out", at=fighter.at, enemies=enemies)))
