"""Stands in contact pair off and fight."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from sim.dice.rolls import Roll, modifiers
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.games.massed.rules.events import Fought
from sim.games.massed.rules.fighting.sight import Contact, contacts
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed, Play, Step, remove
from sim.saved import saved


class Bout(NamedTuple):
    stands: Contact
    before: tuple[int, int]  # for each, the friends that have already attacked its opponent


def bouts(state: Massed) -> list[Bout]:
    """One against one, nearest first. Then each spare stand joins the least crowded fight that it touches."""
    touching = contacts(state)
    found = []
    fights: Counter[tuple[str, int]] = Counter()
    for spare in 2, 1:
        while open_pairs := [pair for pair in touching if sum(not fights[each] for each in pair) == spare]:
            one, other = min(open_pairs, key=lambda pair: fights[pair[0]] + fights[pair[1]])
            found.append(Bout((one, other), (fights[other], fights[one])))
            fights.update((one, other))
    return found


@rule("massed.close-combat")
def combat_dice(rules: Rules, before: int) -> int:
    """The d6 that a stand rolls, when that many friends have attacked its opponent before it."""
    return min(rules.massed.combat_dice + before, rules.massed.most_combat_dice)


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
    tie = rolls[0].total == rolls[1].total
    winner = 1 if rolls[1].total > rolls[0].total else 0
    loser = 1 - winner
    if not tie:
        remove(play, units[loser].name, [bout.stands[loser][1]])
    event = Fought(
        "massed.close-combat",
        target=units[loser].name,
        roll=rolls[winner],
        at=stands[loser].at,
        fallen=() if tie else (stands[loser].at,),
        against=rolls[loser].total,
        tie=tie,
    )
    log(play, units[winner], event)
