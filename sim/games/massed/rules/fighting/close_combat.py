"""Stands in contact pair off and fight."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sim.dice.exact import chance_that, sums, then
from sim.dice.rolls import Roll, modifiers
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.games.massed.rules.events import Blows
from sim.games.massed.rules.fighting.sight import Contact, contacts
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed, Play, Step, remove
from sim.saved import saved

MOST_DICE = 12


class Bout(NamedTuple):
    stands: Contact
    before: tuple[int, int]  # for each, the friends that have already attacked its opponent


def bouts(state: Massed) -> list[Bout]:
    """One against one, nearest first. Then each spare stand joins the least crowded fight that it touches."""
    touching, found = contacts(state), []
    fights: Counter[tuple[str, int]] = Counter()
    for spare in 2, 1:
        while open_pairs := [pair for pair in touching if sum(not fights[each] for each in pair) == spare]:
            one, other = pair = min(open_pairs, key=lambda pair: fights[pair[0]] + fights[pair[1]])
            found.append(Bout(pair, (fights[other], fights[one])))
            fights.update(pair)
    return found


@rule("massed.close-combat")
def combat_dice(rules: Rules, before: int) -> int:
    return min(rules.massed.combat_dice + before, MOST_DICE)


@lru_cache(512)
def _duel(dice: int, other_dice: int, lead: int) -> tuple[float, float]:
    margins = then(
        sums(dice), lambda total: {total + lead - other: p for other, p in sums(other_dice).items()}
    )
    return float(chance_that(margins, lambda by: by > 0)), float(chance_that(margins, lambda by: by < 0))


def duel_odds(rules: Rules, lead: int, before: tuple[int, int] = (0, 0)) -> tuple[float, float]:
    """The chances that a stand wins and that it loses, given its lead in assault factor."""
    return _duel(combat_dice(rules, before[0]), combat_dice(rules, before[1]), lead)


def expected_losses(state: Massed) -> dict[str, float]:
    """For each unit, if close combat were fought now."""
    standing: dict[tuple[str, int], float] = {}
    for pair, before in bouts(state):
        one, other = (state.units[name].stands[number].profile.assault for name, number in pair)
        first, second = (standing.get(each, 1.0) for each in pair)
        wins, loses = duel_odds(state.rules, one - other, before)
        standing |= {pair[0]: first * (1 - second * loses), pair[1]: second * (1 - first * wins)}
    found = dict.fromkeys(state.units, 0.0)
    for (name, _), chance in standing.items():
        found[name] += 1 - chance
    return found


@saved("massed.close-combat")
@dataclass(frozen=True)
class CloseCombat(Step):
    def run(self, play: Play) -> None:
        for bout in sorted(bouts(play.state), key=lambda each: sum(each.before)):
            _fight(play, bout)


def _fight(play: Play, bout: Bout) -> None:
    units = [play.state.units[name] for name, _ in bout.stands]
    stands = [unit.stands[number] for unit, (_, number) in zip(units, bout.stands, strict=True)]
    if any(each.lost for each in stands):
        return
    rolls = [
        Roll(
            cup_of(play, unit).roll("massed.close-combat", combat_dice(play.state.rules, before)),
            modifiers(("assault", stand.profile.assault)),
        )
        for unit, stand, before in zip(units, stands, bout.before, strict=True)
    ]
    winner, tie = int(rolls[1].total > rolls[0].total), rolls[0].total == rolls[1].total
    loser = 1 - winner
    if not tie:
        remove(play, units[loser].name, [bout.stands[loser][1]])
    event = Blows(
        "massed.close-combat",
        f"{units[winner].name} against {units[loser].name}",
        "Tie" if tie else "Wins",
        f"{rolls[winner]}, against {rolls[loser].total}",
        "plain" if tie else "harm",
        target=units[loser].name,
        roll=rolls[winner],
        at=stands[loser].at,
        fallen=() if tie else (stands[loser].at,),
    )
    log(play, units[winner], event)
