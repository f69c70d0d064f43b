"""The rounds of hand-to-hand in a turn: who fights whom, in what order, and what comes of each."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check, Roll
from sim.dice.sources import Faces
from sim.engine.events import Event
from sim.engine.rolling import cup_of, log, on
from sim.frozen import replace
from sim.games.skirmish.rules.effects import modifiers_to, save_against
from sim.games.skirmish.rules.events.fighting import (
    Attacked,
    FinishedOff,
    Parried,
    TradedBlows,
    TriedSkill,
)
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.falling import Teeter
from sim.games.skirmish.rules.state import Play, Skirmish, Step, put
from sim.games.skirmish.rules.wounds import melee
from sim.games.skirmish.rules.wounds.blows import Hits, hits_of
from sim.games.skirmish.rules.wounds.harm import can_be_hit, land_hit, taken_out
from sim.games.skirmish.rules.wounds.melee import Corner, Crowd, Disarming, Stance
from sim.saved import saved
from sim.table.terrain import bearing_to


@saved("fight")
@dataclass(frozen=True)
class Fight(Step):
    """One round between two fighters in contact."""

    fighter: str
    enemy: str
    friends_before: int = 0  # who fight the same enemy earlier in the turn
    enemies_before: int = 0  # who fight the same fighter

    def corners(self, state: Skirmish) -> tuple[Corner, Corner]:
        one = _corner(state, state.fighters[self.fighter], self.friends_before)
        return one, _corner(state, state.fighters[self.enemy], self.enemies_before)

    def run(self, play: Play) -> None:
        state = play.state
        one = state.fighters[self.fighter]
        other = state.fighters[self.enemy]
        if one.place != "table" or other not in state.in_contact(one):
            return
        if not one.down and not other.down:
            _trade_blows(play, *self.corners(state))
        _finish_off(play, [each.name for each in state.fight_of(one)])


def _corner(state: Skirmish, fighter: Fighter, friends_before: int) -> Corner:
    charged = fighter.action == "charge" and fighter.side == state.side
    standing = sum(not each.down for each in state.in_contact(fighter))
    return Corner(fighter, charged, Crowd(friends_before, other_enemies=max(0, standing - 1)))


def rounds(state: Skirmish) -> list[Fight]:
    """A round for each pair in contact. Those who charged fight last, in the order of their charges."""
    order = {name: number for number, name in enumerate(state.chargers, 1)}
    found = []
    fought: list[str] = []
    for fighter in sorted(state.deployed(state.side), key=lambda each: order.get(each.name, 0)):
        for enemy in state.in_contact(fighter):
            friends_before = fought.count(enemy.name)
            enemies_before = fought.count(fighter.name)
            found.append(Fight(fighter.name, enemy.name, friends_before, enemies_before))
            if not fighter.down and not enemy.down:
                fought += [fighter.name, enemy.name]
    return found


def corners_if(state: Skirmish, fighter: Fighter, enemy: Fighter) -> tuple[Corner, Corner]:
    """The round that a fighter would have with an enemy, if it were the last to come into contact."""
    others = [each for each in state.in_contact(enemy) if each.name != fighter.name and not each.down]
    also_met = [each for each in state.in_contact(fighter) if each.name != enemy.name and not each.down]
    names = list(state.fighters)
    earlier = sum(names.index(each.name) < names.index(enemy.name) for each in also_met)
    mine = Corner(fighter, fighter.action == "charge", Crowd(len(others), other_enemies=len(also_met)))
    return mine, Corner(enemy, crowd=Crowd(earlier, other_enemies=len(others)))


def _disarm(play: Play, fighter: Fighter, attempt: Disarming | None, other: Corner) -> Corner:
    """The other fighter, after any try to disarm it."""
    if attempt is None:
        return other
    roll = cup_of(play, fighter).test("melee.skills", attempt.check)
    if roll.passed:
        other = other.without(attempt.weapon)
        put(play, other.fighter)
    event = TriedSkill(
        "melee.skills",
        target=other.fighter.name,
        roll=roll,
        skill=attempt.skill,
        to="disarm",
        weapon=attempt.weapon.name,
    )
    log(play, fighter, event)
    return other


def _attack(play: Play, fighter: Fighter, enemy: Fighter, mine: Stance) -> Faces:
    facing = bearing_to(fighter.at, enemy.at)
    put(play, replace(fighter, pinned=False, overwatch=False, hidden=False, facing=facing))
    faces = melee.best_first(melee.roll_attack(play.state.rules, cup_of(play, fighter), mine.dice))
    log(play, fighter, Attacked("melee", target=enemy.name, roll=Roll(faces), more_dice=mine.more_dice))
    return faces


def _parry(
    play: Play, swordsman: Fighter, mine: Stance, faces: Faces, enemy: Fighter, other: Stance, theirs: Faces
) -> Faces:
    """The enemy's dice after each parry that is worth making."""
    rules = play.state.rules
    while melee.will_parry(rules, mine, faces, other, theirs):
        again = melee.roll_parried(rules, cup_of(play, enemy), theirs[0])
        skills = tuple(each.name for each in modifiers_to(swordsman.traits, "parries") if each.value > 0)
        event = Parried("melee", target=swordsman.name, roll=Roll((again,)), was=theirs[0], thanks_to=skills)
        log(play, enemy, event)
        theirs = melee.parried(theirs, again)
        mine = mine._replace(parries=mine.parries - 1)
    return theirs


def _trade_blows(play: Play, first: Corner, second: Corner) -> None:
    rules = play.state.rules
    by_first = melee.disarming(rules, first, second)
    by_second = melee.disarming(rules, second, first)
    second = _disarm(play, first.fighter, by_first, second)
    first = _disarm(play, second.fighter, by_second, first)

    one = first.fighter
    other = second.fighter
    mine, yours = melee.squared_up(rules, first.against(rules, second), second.against(rules, first))
    faces = _attack(play, one, other, mine)
    theirs = _attack(play, other, one, yours)
    theirs = _parry(play, one, mine, faces, other, yours, theirs)
    faces = _parry(play, other, yours, theirs, one, mine, faces)

    lead = melee.margin(mine, faces, yours, theirs)
    winner = one if lead >= 0 else other
    loser = other if lead >= 0 else one
    hits = hits_of(rules, winner, loser, abs(lead))
    event = TradedBlows(
        "melee",
        target=loser.name,
        scores=(
            (one.name, melee.score(mine.modifiers, faces, theirs, yours.fumble)),
            (other.name, melee.score(yours.modifiers, theirs, faces, mine.fumble)),
        ),
        hits=hits.number,
        weapon=hits.weapon,
        strength=hits.blow.strength,
        strength_modifiers=hits.modifiers,
    )
    log(play, winner, event)
    _land(play, winner, loser, hits)


def _land(play: Play, winner: Fighter, loser: Fighter, hits: Hits) -> None:
    aside = save_against(loser.traits, "hit-in-fight")
    for _ in range(hits.number):
        if aside and can_be_hit(play.state.fighters[loser.name]):
            roll = cup_of(play, loser).test("melee.skills", Check(1, int(aside.value)))
            log(play, loser, TriedSkill("melee.skills", roll=roll, skill=aside.name, to="avoid a hit"))
            if roll.passed:
                continue
        land_hit(play, loser.name, hits.blow, pins=False, by=winner.name)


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


def driven_back(state: Skirmish, event: Event) -> Iterator[Step]:
    """The loser of a round may fall, if it is beside a drop."""
    if isinstance(event, TradedBlows) and event.hits:
        yield Teeter(event.target)
