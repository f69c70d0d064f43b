"""Nerve: breaking, running for cover and rallying; and getting up when pinned."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check, Cup, Roll
from sim.engine.events import Event
from sim.engine.rolling import cup_of, log, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.effects import reroll_of
from sim.games.skirmish.rules.events.ground import Hurt, Noted, Panicked, TestedAgain
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.advancing import Way, halt, set_off
from sim.games.skirmish.rules.movement.movement import reach_of
from sim.games.skirmish.rules.placing import can_stand
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import watchers
from sim.games.skirmish.rules.wounds.harm import initiative_check
from sim.saved import saved
from sim.table.paths import Route
from sim.table.standing import floors
from sim.table.terrain import Spot, apart, gap, toward

# A fleeing fighter tries spots on these bearings, at each of these shares of the distance that it rolled.
BEARINGS_TRIED = range(0, 360, 30)
SHARES_TRIED = (0.3, 0.6, 0.95)


@rule("nerve")
def nerve_check(rules: Rules, ld: int) -> Check:
    """The Leadership test to keep one's nerve, or to rally."""
    return Check(2, ld, under=True)


@rule("nerve.flee")
def roll_flight(rules: Rules, cup: Cup) -> Roll:
    """The roll whose total is the inches that a broken fighter may run."""
    return Roll(cup.roll("nerve", rules.nerve.flee_dice))


def friends_within(state: Skirmish, fighter: Fighter, reach: float, at: Spot | None = None) -> list[Fighter]:
    body = state.body(fighter, at)
    others = (each for each in state.deployed(fighter.side) if each.name != fighter.name)
    return [each for each in others if gap(body, state.body(each)) <= reach + 1e-6]


def in_sight(state: Skirmish, fighter: Fighter, at: Spot | None = None) -> bool:
    """Whether any enemy on its feet sees a fighter."""
    return any(watchers(state, fighter.side, state.body(fighter, at)))


def leadership_of(state: Skirmish, fighter: Fighter) -> int:
    """A fighter's own Leadership, or if better that of a leader nearby who is neither down nor broken."""
    near = friends_within(state, fighter, state.rules.nerve.leader)
    leaders = [each for each in near if each.is_leader and each.able]
    return max(each.profile.ld for each in (fighter, *leaders))


def _keeps_nerve(play: Play, fighter: Fighter, test: str) -> bool:
    check = nerve_check(play.state.rules, leadership_of(play.state, fighter))
    return roll_test(play, fighter, "nerve", check, test)


@saved("nerve-test")
@dataclass(frozen=True)
class NerveTest(Step):
    """A fighter who has seen a friend fall holds, or breaks and runs."""

    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if fighter.able and not _keeps_nerve(play, fighter, "hold"):
            stuck = fighter.pinned and fighter.webbed
            put(play, replace(fighter, broken=True, just_broke=True, pinned=stuck, overwatch=False))
            halt(play, fighter.name)
            play.then(Flee(fighter.name))


@saved("flee")
@dataclass(frozen=True)
class Flee(Step):
    """A broken fighter runs for cover, if it is free to and an enemy sees it."""

    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        if not fighter.broken or fighter.place != "table" or fighter.down or fighter.pinned:
            return
        if state.engaged(fighter) or not in_sight(state, fighter):
            return
        roll = roll_flight(state.rules, cup_of(play, fighter))
        route = _way_to_cover(state, fighter, max(0, roll.total))
        log(play, fighter, Panicked("nerve", roll=roll, result="runs" if route else "cowers"))
        if route:
            set_off(play, fighter.name, Way("fled", route))


def _way_to_cover(state: Skirmish, fighter: Fighter, distance: float) -> Route | None:
    """The way to the nearest spot tried that no enemy sees; failing that, to the one furthest from them."""
    reach = reach_of(state, fighter, distance)
    enemies = state.enemies(fighter.side)
    fallback = None

    def safety(spot: Spot) -> float:
        return min(apart(spot, enemy.at) for enemy in enemies)

    for share in SHARES_TRIED:
        points = [toward(fighter.at, bearing, distance * share) for bearing in BEARINGS_TRIED]
        spots = [(*point, floor.height) for point in points for floor in floors(state.table, point)]
        for spot in sorted(spots, key=safety, reverse=True):
            if safety(spot) < safety(fighter.at) - 1 or not can_stand(state, fighter, spot):
                continue
            if not in_sight(state, fighter, spot):
                if route := reach.route(spot):
                    return route
            elif safety(spot) > safety(fallback.spots[-1] if fallback else fighter.at):
                fallback = reach.route(spot) or fallback
    return fallback


@saved("rally")
@dataclass(frozen=True)
class Rally(Step):
    """A broken fighter who is out of sight tries to recover its nerve."""

    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if fighter.place != "table" or fighter.down or fighter.just_broke:
            return
        if not in_sight(play.state, fighter) and _keeps_nerve(play, fighter, "rally"):
            put(play, replace(fighter, broken=False))


def _may_try_to_get_up(state: Skirmish, fighter: Fighter) -> bool:
    """A leader may try alone. Anyone else needs a steady friend nearby who is no juve."""
    near = friends_within(state, fighter, state.rules.pinning.friend)
    return fighter.is_leader or any(each.steady and not each.is_juve for each in near)


@rule("pinning.web")
def web_check(rules: Rules, strength: int) -> Check:
    """The Strength test to tear free of a web."""
    return Check(1, strength, under=True)


def _gets_up(play: Play, fighter: Fighter, rule: str, check: Check) -> bool:
    """Roll a test to get up, and again if it fails and the fighter has a re-roll."""
    if roll_test(play, fighter, rule, check):
        return True
    reroll = reroll_of(fighter.traits, "pinning")
    if reroll is None:
        return False
    roll = cup_of(play, fighter).test(rule, check)
    log(play, fighter, TestedAgain(rule, roll=roll, check=check, thanks_to=reroll.name))
    return bool(roll.passed)


@saved("get-up")
@dataclass(frozen=True)
class GetUp(Step):
    """At the start of its turn a pinned fighter gets up, or else sits the turn out.

    One who is drawn into a fight gets up at once, with no test. One in a web stays until it tears free.
    """

    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        if not fighter.pinned:
            return
        if state.engaged(fighter):
            put(play, replace(fighter, pinned=False, webbed=False))
            log(play, fighter, Noted("pinning", what="drawn into a fight"))
            return
        if fighter.webbed:
            if _gets_up(play, fighter, "pinning.web", web_check(state.rules, fighter.profile.s)):
                put(play, replace(fighter, pinned=False, webbed=False))
            return
        put(play, replace(fighter, action="sat out"))
        if not _may_try_to_get_up(state, fighter):
            log(play, fighter, Noted("pinning", what="no help"))
        elif _gets_up(play, fighter, "pinning", initiative_check(state.rules, fighter)):
            put(play, replace(fighter, pinned=False, action=""))


def drawn_into_a_fight(state: Skirmish, event: Event) -> Iterator[Step]:
    return (GetUp(each.name) for each in state.on_table if each.pinned and state.engaged(each))


def nerve(state: Skirmish, event: Event) -> Iterator[Step]:
    """Friends near a fighter who goes down or out test their nerve."""
    if isinstance(event, Hurt) and event.felled and event.at:
        near = friends_within(state, state.fighters[event.target], state.rules.nerve.friend, event.at)
        yield from (NerveTest(each.name) for each in near)
