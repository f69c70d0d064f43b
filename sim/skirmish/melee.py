"""Hand-to-hand fighting."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sim.dice.exact import chance_that, chances, then
from sim.dice.rolls import Cup, Modifier, Roll, modifiers
from sim.dice.sources import Faces
from sim.engine.events import Event
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import Rulebook, rule
from sim.skirmish.harm import hurt, land_hit, taken_out
from sim.skirmish.kit import Blow
from sim.skirmish.models import Fighter
from sim.skirmish.state import Play, Step, change, put
from sim.table.terrain import bearing_to
from sim.words import count, listed

MOST_ENUMERATED = 4  # attack dice; beyond this no odds are offered


class Stance(NamedTuple):
    """All that bears on one fighter's score."""

    dice: int
    parried: bool
    modifiers: tuple[Modifier, ...]
    initiative: int


def _in_hand(fighter: Fighter) -> list[Blow]:
    usable = (each for each in fighter.weapons if each.name not in fighter.empty)
    return [each.blow(fighter.profile) for each in usable if each.kind in ("pistol", "melee")]


def stance(rules: Rulebook, fighter: Fighter, enemy: Fighter, charged: bool) -> Stance:
    both_hands = len(_in_hand(fighter)) > 1 and all(
        each.kind in ("pistol", "melee") for each in fighter.weapons
    )
    named = modifiers(
        ("WS", fighter.ws),
        ("charge", charged * rules["melee.charge"]),
        ("higher ground", (fighter.at[2] > enemy.at[2] + 1e-6) * rules["melee.higher"]),
    )
    return Stance(
        fighter.profile.a + both_hands, any(each.parry for each in enemy.weapons), named, fighter.profile.i
    )


@rule("melee")
def roll_attack(rules: Rulebook, cup: Cup, dice: int, parried: bool) -> Faces:
    """The dice as they lie after any parry, best first."""
    faces = sorted(cup.roll("melee", dice), reverse=True)
    if parried and faces:
        faces[0] = cup.roll("melee")[0]
    return tuple(sorted(faces, reverse=True))


def score(mine: Stance, faces: Faces, theirs: Faces) -> Roll:
    extras = modifiers(("further 6s", faces[1:].count(6)), ("enemy 1s", theirs.count(1)))
    return Roll(faces[:1], mine.modifiers + extras)


def margin(mine: Stance, faces: Faces, other: Stance, theirs: Faces) -> int:
    """The hits that the first fighter lands, or below zero those that it takes."""
    difference = score(mine, faces, theirs).total - score(other, theirs, faces).total
    return difference or (mine.initiative > other.initiative) - (mine.initiative < other.initiative)


@lru_cache(64)
def _attacks(rules: Rulebook, dice: int, parried: bool) -> dict[Faces, Fraction]:
    return chances(lambda cup: roll_attack(rules, cup, dice, parried))


@lru_cache(512)
def fight_odds(rules: Rulebook, mine: Stance, other: Stance) -> tuple[Fraction, Fraction] | None:
    """The chances of winning and of losing one round."""
    if max(mine.dice, other.dice) > MOST_ENUMERATED:
        return None
    first, second = _attacks(rules, mine.dice, mine.parried), _attacks(rules, other.dice, other.parried)
    margins = then(
        first, lambda faces: then(second, lambda theirs: {margin(mine, faces, other, theirs): Fraction(1)})
    )
    return chance_that(margins, lambda hits: hits > 0), chance_that(margins, lambda hits: hits < 0)


@dataclass(frozen=True)
class Fight(Step):
    fighter: str
    enemy: str

    def run(self, play: Play) -> None:
        state = play.state
        one, other = state.fighters[self.fighter], state.fighters[self.enemy]
        if one.place != "table" or other not in state.in_contact(one):
            return
        if not one.down and not other.down:
            _trade_blows(play, one, other)
        for name, foe in (one.name, other.name), (other.name, one.name):
            _finish_off(play, play.state.fighters[name], play.state.fighters[foe])


def _attack(play: Play, fighter: Fighter, enemy: Fighter) -> tuple[Stance, Faces]:
    rules, name = play.state.rules, fighter.name
    mine = stance(rules, fighter, enemy, fighter.action == "charge" and fighter.side == play.state.side)
    change(play, name, pinned=False, overwatch=False, hidden=False, facing=bearing_to(fighter.at, enemy.at))
    faces = roll_attack(rules, cup_of(play, fighter), mine.dice, mine.parried)
    verdict = f"Best die {max(faces, default=0)}"
    text = f"Rolls {listed(map(str, faces))}" + (", after a parry" if mine.parried else "")
    log(play, fighter, Event("melee", f"{name} fights", verdict, text, target=enemy.name, roll=Roll(faces)))
    return mine, faces


def _scored(fighter: Fighter, roll: Roll) -> str:
    parts = ", ".join(map(str, (sum(roll.faces), *roll.modifiers)))
    return f"{fighter.name} scores {roll.total} ({parts})"


def _trade_blows(play: Play, one: Fighter, other: Fighter) -> None:
    (mine, faces), (yours, theirs) = _attack(play, one, other), _attack(play, other, one)
    scores = f"{_scored(one, score(mine, faces, theirs))}; {_scored(other, score(yours, theirs, faces))}"
    if not (hits := margin(mine, faces, yours, theirs)):
        text = f"{scores}, with equal Initiative"
        log(play, one, Event("melee", "Hand-to-hand", "Stand-off", text, target=other.name))
        return
    winner, loser = (one, other) if hits > 0 else (other, one)
    text = f"{scores}. {loser.name} takes {count(abs(hits), 'hit')}"
    log(play, winner, Event("melee", "Hand-to-hand", f"{winner.name} wins", text, "harm", target=loser.name))
    blow = max(_in_hand(winner), key=lambda each: (each.strength, -each.save), default=Blow(winner.profile.s))
    for _ in range(abs(hits)):
        land_hit(play, loser.name, blow, pins=False)


def _finish_off(play: Play, fighter: Fighter, enemy: Fighter) -> None:
    if fighter.down and enemy.place == "table" and not enemy.down and not play.state.engaged(enemy):
        put(play, taken_out(fighter))
        text = f"Down, with no friend to hold off {enemy.name}"
        play.emit(hurt(fighter, "out", "melee", fighter.name, "Out", text))
