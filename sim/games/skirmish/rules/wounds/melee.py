"""Who wins a round of hand-to-hand: each fighter's dice and score, parries, and the exact odds."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import lcm
from typing import NamedTuple, TypeVar

from sim.dice.exact import chances
from sim.dice.limits import MOST_DICE, Score
from sim.dice.rolls import Check, Cup, Modifier, Roll, modifiers
from sim.dice.sources import Faces, faces_of
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.effects import (
    Condition,
    Situation,
    added_to,
    modifiers_to,
    multipliers_of,
    permission,
)
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.wounds.blows import force_of, has_larger_gun, in_hand
from sim.games.skirmish.rules.wounds.harm import initiative_of

T = TypeVar("T")
MOST_ENUMERATED = 4  # attack dice that a house rule rolls; beyond this no odds are offered
Odds = tuple[Fraction, Fraction]  # of winning, and of losing


class Stance(NamedTuple):
    """All that bears on one fighter's score."""

    dice: int
    parries: int
    modifiers: tuple[Modifier, ...]
    initiative: int
    more_dice: tuple[Modifier, ...] = ()  # those of `dice` that come from skills and friends
    fumble: int = 1  # what each of its 1s adds to the enemy's score
    loses_ties: bool = False
    cannot_be_parried: bool = False
    feint: str = ""  # these two name the skills
    counter_attack: str = ""


class Crowd(NamedTuple):
    """The others in a fight, as they bear on one fighter's round."""

    friends_before: int = 0  # who have fought the same enemy in this turn
    other_enemies: int = 0  # on their feet, and in contact with it


ALONE = Crowd()


def stance(rules: Rules, fighter: Fighter, enemy: Fighter, charged: bool, crowd: Crowd = ALONE) -> Stance:
    """A fighter's stance before any feint or counter-attack."""
    situation: list[Condition] = ["charging"] if charged else []
    weapons = in_hand(fighter)
    dice = fighter.profile.a
    if len(weapons) > 1 and not has_larger_gun(fighter):
        dice += 1
    more_dice = modifiers(
        *(
            (each.name, int(dice * each.value) - dice)
            for each in multipliers_of(fighter.traits, "fight-dice", situation)
        ),
        ("outnumbering", crowd.friends_before * rules.melee.several_dice),
    )
    parries = sum(each.parry for each in weapons) + added_to(fighter.traits, "parries", situation)
    if permission(fighter.traits, "no-parry", situation):
        parries = 0
    feint = permission(fighter.traits, "feint", situation)
    counter_attack = permission(fighter.traits, "counter-attack", situation)
    return Stance(
        dice=max(0, min(MOST_DICE, dice + sum(each.value for each in more_dice))),
        parries=max(0, min(rules.melee.most_parries, parries)),
        modifiers=_modifiers(rules, fighter, enemy, situation, crowd),
        initiative=initiative_of(rules, fighter),
        more_dice=more_dice,
        fumble=rules.melee.clumsy_fumble if any(each.double_fumbles for each in weapons) else 1,
        loses_ties=any(each.loses_ties for each in weapons),
        cannot_be_parried=any(each.cannot_be_parried for each in weapons),
        feint=feint.name if feint else "",
        counter_attack=counter_attack.name if counter_attack else "",
    )


def _modifiers(
    rules: Rules, fighter: Fighter, enemy: Fighter, situation: Situation, crowd: Crowd
) -> tuple[Modifier, ...]:
    named = [("WS", fighter.ws)]
    if fighter.broken:
        named.append(("broken", min(0, rules.melee.broken_ws - fighter.ws)))
    for skill in modifiers_to(fighter.traits, "ws-per-extra-opponent", situation):
        named.append((skill.name, skill.value * crowd.other_enemies))
    if "charging" in situation:
        named.append(("charge", rules.melee.charge))
        named += modifiers_to(fighter.traits, "charge", situation)
        if fighter.over_barrier:
            named.append(("over a barrier", rules.melee.barrier))
    if fighter.at[2] > enemy.at[2] + 1e-6:
        named.append(("higher ground", rules.melee.higher))
    if any(each.kind == "heavy" for each in fighter.weapons):
        named.append(("heavy weapon", rules.melee.heavy))
    named.append(("outnumbering", crowd.friends_before * rules.melee.several_score))
    return modifiers(*named)


def _with_dice(mine: Stance, why: str, dice: int) -> Stance:
    more_dice = mine.more_dice + modifiers((why, dice))
    return mine._replace(dice=min(MOST_DICE, mine.dice + dice), more_dice=more_dice)


def _feinting(mine: Stance, parries: int) -> Stance:
    return _with_dice(mine, mine.feint, parries)._replace(parries=mine.parries - parries)


def _cancelled(mine: Stance, other: Stance) -> tuple[Stance, Stance]:
    """Both stances, with only the parries that can be made."""
    my_parries = 0 if other.cannot_be_parried else mine.parries
    their_parries = 0 if mine.cannot_be_parried else other.parries
    cancelled = min(my_parries, their_parries)

    def left(one: Stance, parries: int) -> Stance:
        if one.counter_attack:
            one = _with_dice(one, one.counter_attack, cancelled)
        return one._replace(parries=parries - cancelled)

    return left(mine, my_parries), left(other, their_parries)


def _best_feint(rules: Rules, mine: Stance, other: Stance) -> Stance:
    if not mine.feint:
        return mine
    options = (_feinting(mine, parries) for parries in range(mine.parries + 1))
    return max(options, key=lambda each: edge(_odds(rules, *_cancelled(each, other))))


def squared_up(rules: Rules, mine: Stance, other: Stance) -> tuple[Stance, Stance]:
    """Both stances as the dice are rolled: after feints, cancelled parries and counter-attacks."""
    return _cancelled(_best_feint(rules, mine, other), _best_feint(rules, other, mine))


def edge(odds: Odds | None) -> Fraction:
    """The chance to win, less the chance to lose."""
    return odds[0] - odds[1] if odds else Fraction()


@rule("melee")
def roll_attack(rules: Rules, cup: Cup, dice: int) -> Faces:
    """The faces of a fighter's attack dice."""
    return cup.roll("melee", dice)


def best_first(faces: Faces) -> Faces:
    return tuple(sorted(faces, reverse=True))


@rule("melee.parry")
def roll_parried(rules: Rules, cup: Cup, face: int) -> Score:
    """What a die that showed that face becomes when it is parried."""
    return cup.roll("melee")[0]


def parried(faces: Faces, again: int) -> Faces:
    """The dice, once the best has been rolled again."""
    return best_first((again, *faces[1:]))


def score(named: tuple[Modifier, ...], faces: Faces, theirs: Faces, their_fumble: int) -> Roll:
    """A fighter's best die, with all that is added to it."""
    extras = modifiers(("further 6s", faces[1:].count(6)), ("enemy 1s", theirs.count(1) * their_fumble))
    return Roll(faces[:1], named + extras)


@lru_cache(4096)
def _worth(faces: Faces, fumble: int) -> int:
    """What these dice add to a fighter's score, less what they add to the enemy's."""
    return score((), faces, (), 0).total - score((), (), faces, fumble).total


def _bonus(mine: Stance) -> int:
    return sum(each.value for each in mine.modifiers)


def _lead(mine: Stance, faces: Faces, other: Stance) -> int:
    """How far ahead the first fighter is before the other's dice are counted."""
    return _bonus(mine) + _worth(faces, mine.fumble) - _bonus(other)


def _tie(mine: Stance, other: Stance) -> int:
    """The first fighter's margin when the scores are equal."""
    if mine.loses_ties != other.loses_ties:
        return -1 if mine.loses_ties else 1
    return max(-1, min(1, mine.initiative - other.initiative))


def margin(mine: Stance, faces: Faces, other: Stance, theirs: Faces) -> int:
    """The hits that the first fighter lands, or below zero those that it takes."""
    return _lead(mine, faces, other) - _worth(theirs, other.fumble) or _tie(mine, other)


class _Prospect(NamedTuple):
    """How a round can end, counted in equally likely ways. Whole numbers keep the odds quick."""

    ways: int
    wins: int
    loses: int
    hits: int  # the margin, summed over every way
    parries: bool = False


def _mixed(parts: list[tuple[_Prospect, int]]) -> _Prospect:
    """The prospect of one of these, each of which comes about in that many ways."""
    common = lcm(*{part.ways for part, _ in parts})
    ways = wins = loses = hits = 0
    for part, times in parts:
        weight = times * common // part.ways
        ways += weight * part.ways
        wins += weight * part.wins
        loses += weight * part.loses
        hits += weight * part.hits
    return _Prospect(ways, wins, loses, hits)


def _as_ways(found: dict[T, Fraction]) -> Counter[T]:
    common = lcm(*(chance.denominator for chance in found.values()))
    return Counter({result: int(chance * common) for result, chance in found.items()})


@lru_cache(1024)
def _ways_to_parry(rules: Rules, faces: Faces) -> Counter[Faces]:
    return _as_ways(chances(lambda cup: parried(faces, roll_parried(rules, cup, faces[0]))))


@lru_cache(2**15)
def _prospect(rules: Rules, lead: int, theirs: Faces, fumble: int, tie: int, parries: int) -> _Prospect:
    """How a round stands for a fighter with that `_lead` over those dice, if it parries whenever it gains.

    It gains if its chance to win, less its chance to lose, rises; or failing a change in that, its mean hits.
    """
    hits = lead - _worth(theirs, fumble) or tie
    standing = _Prospect(ways=1, wins=int(hits > 0), loses=int(hits < 0), hits=hits)
    if not parries or not theirs:
        return standing
    falls = _ways_to_parry(rules, theirs).items()
    after = _mixed([(_prospect(rules, lead, faces, fumble, tie, parries - 1), ways) for faces, ways in falls])
    to_beat = (standing.wins - standing.loses) * after.ways, hits * after.ways
    if (after.wins - after.loses, after.hits) > to_beat:
        return after._replace(parries=True)
    return standing


def _split(faces: Faces, keep: int, fumble: int) -> tuple[Faces, int]:
    """The best few dice, and the worth of the rest, which no parry can change."""
    return faces[:keep], _worth(faces, fumble) - _worth(faces[:keep], fumble)


def will_parry(rules: Rules, mine: Stance, faces: Faces, other: Stance, theirs: Faces) -> bool:
    """Whether the first fighter has a parry left, and would gain by making it."""
    best, rest = _split(theirs, mine.parries + 1, other.fumble)
    lead = _lead(mine, faces, other) - rest
    return _prospect(rules, lead, best, other.fumble, _tie(mine, other), mine.parries).parries


@lru_cache(1024)
def _attacks(rules: Rules, dice: int, keep: int, fumble: int) -> Counter[tuple[Faces, int]]:
    """In how many equally likely ways the attack dice give each `_split`."""
    found: Counter[tuple[Faces, int]] = Counter()
    if "melee" in rules.functions or not dice:
        return _as_ways(chances(lambda cup: _split(best_first(roll_attack(rules, cup, dice)), keep, fumble)))
    # Adding a die at a time keeps this quick, however many there are.
    for (best, rest), ways in _attacks(rules, dice - 1, keep, fumble).items():
        for face in faces_of(6):
            kept, dropped = _split(best_first((*best, face)), keep, fumble)
            found[kept, rest + dropped] += ways
    return found


@lru_cache(1024)
def _odds(rules: Rules, mine: Stance, other: Stance) -> Odds | None:
    """The odds between stances of which at most one has parries."""
    if "melee" in rules.functions and max(mine.dice, other.dice) > MOST_ENUMERATED:
        return None
    if other.parries:
        odds = _odds(rules, other, mine)
        return (odds[1], odds[0]) if odds else None
    leads: Counter[int] = Counter()
    for (best, rest), ways in _attacks(rules, mine.dice, 1, mine.fumble).items():
        leads[_lead(mine, best, other) + rest] += ways
    rounds: Counter[tuple[int, Faces]] = Counter()
    for (best, rest), ways in _attacks(rules, other.dice, mine.parries + 1, other.fumble).items():
        for lead, times in leads.items():
            rounds[lead - rest, best] += ways * times
    tie = _tie(mine, other)
    parts = [
        (_prospect(rules, lead, best, other.fumble, tie, mine.parries), ways)
        for (lead, best), ways in rounds.items()
    ]
    whole = _mixed(parts)
    return Fraction(whole.wins, whole.ways), Fraction(whole.loses, whole.ways)


def fight_odds(rules: Rules, mine: Stance, other: Stance) -> Odds | None:
    """The chances of winning and of losing one round; None if a house rule rolls too many dice to count."""
    return _odds(rules, *squared_up(rules, mine, other))


class Corner(NamedTuple):
    """One of the two in a round."""

    fighter: Fighter
    charged: bool = False
    crowd: Crowd = ALONE

    def against(self, rules: Rules, other: "Corner") -> Stance:
        return stance(rules, self.fighter, other.fighter, self.charged, self.crowd)

    def without(self, weapon: Weapon | None) -> "Corner":
        if weapon is None:
            return self
        weapons = list(self.fighter.weapons)
        weapons.remove(weapon)
        empty = tuple(name for name in self.fighter.empty if any(each.name == name for each in weapons))
        return self._replace(fighter=replace(self.fighter, weapons=tuple(weapons), empty=empty))


class Disarming(NamedTuple):
    skill: str
    check: Check
    weapon: Weapon


def _armed_odds(rules: Rules, one: Corner, other: Corner) -> Odds | None:
    return fight_odds(rules, one.against(rules, other), other.against(rules, one))


def disarming(rules: Rules, one: Corner, other: Corner) -> Disarming | None:
    """The first fighter's try at the weapon whose loss helps it most, if it has the skill."""
    skill = permission(one.fighter.traits, "disarm")
    if skill is None or not other.fighter.weapons:
        return None

    def gain(weapon: Weapon) -> tuple[Fraction, tuple[int, int]]:
        return edge(_armed_odds(rules, one, other.without(weapon))), force_of(other.fighter, weapon)

    return Disarming(skill.name, Check(1, int(skill.value)), max(other.fighter.weapons, key=gain))


def _losses(attempt: Disarming | None) -> list[tuple[Weapon | None, Fraction]]:
    if attempt is None:
        return [(None, Fraction(1))]
    return [(attempt.weapon, attempt.check.chance), (None, 1 - attempt.check.chance)]


def round_odds(rules: Rules, one: Corner, other: Corner) -> Odds | None:
    """The first fighter's chances of winning and of losing a round, with every weapon and skill counted."""
    wins = loses = Fraction()
    my_losses = _losses(disarming(rules, other, one))
    their_losses = _losses(disarming(rules, one, other))
    for (mine, chance), (theirs, share) in product(my_losses, their_losses):
        odds = _armed_odds(rules, one.without(mine), other.without(theirs))
        if odds is None:
            return None
        wins += chance * share * odds[0]
        loses += chance * share * odds[1]
    return wins, loses
