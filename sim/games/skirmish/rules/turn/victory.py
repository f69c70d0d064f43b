"""Bottling out, scoring the objective, and the end of the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from sim.dice.rolls import Check
from sim.engine.battle import finish
from sim.engine.events import Event
from sim.engine.rolling import cup_of, log, roll_test
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import reroll_of
from sim.games.skirmish.rules.events.ground import HeldZone, TestedAgain
from sim.games.skirmish.rules.events.support import Extracted
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, put_side
from sim.saved import saved
from sim.words import count, listed


def losses(state: Skirmish, side: int) -> Fraction:
    """The share of a gang that is down or out."""
    gang = state.gang(side)
    return Fraction(sum(each.lost for each in gang), len(gang) or 1)


@rule("bottle.losses")
def starts_bottle_tests(rules: Rules, share_lost: float) -> bool:
    """Whether a gang takes bottle tests, with that share of its fighters down or out of action."""
    return share_lost >= rules.bottle.percent / 100


def must_bottle(state: Skirmish, side: int) -> bool:
    """Whether a gang has lost enough to take bottle tests, and is not spared them by a lead."""
    return starts_bottle_tests(state.rules, float(losses(state, side))) and not stands_on_lead(state, side)


def stands_on_lead(state: Skirmish, side: int) -> bool:
    """Whether a gang takes no bottle test because it is ahead on points."""
    return state.rules.bottle.ahead == "stands" and state.sides[side].points > state.sides[1 - side].points


def extracted(state: Skirmish, side: int) -> int:
    return sum(each.place == "extracted" for each in state.gang(side))


def holder(state: Skirmish, zone: Zone) -> int | None:
    """The side with more able fighters in a zone; None if they are level."""
    inside = [each.side for each in state.on_table if each.able and zone.holds(each.at)]
    if inside.count(0) == inside.count(1):
        return None
    return max((0, 1), key=inside.count)


def aim_of(state: Skirmish) -> str:
    """The objective in a sentence, and any ship that must survive in another."""
    ships = [each.name for each in state.craft.values() if each.must_survive]
    return _objective_of(state) + (f" {listed(ships)} must not be lost." if ships else "")


def _objective_of(state: Skirmish) -> str:
    goal = state.scenario.objective
    if goal.kind == "hold":
        return f"Hold {listed(zone.name for zone in goal.zones)}, or break the enemy."
    if goal.kind == "extract":
        return f"{state.sides[goal.side].name} must fly {count(goal.fighters, 'fighter')} out."
    return "Break the enemy."


@rule("bottle")
def bottle_check(rules: Rules, ld: int) -> Check:
    """The Leadership test that a gang must pass to fight on."""
    return Check(2, ld, under=True)


def _in_charge(state: Skirmish, side: int) -> Fighter | None:
    """Who takes the bottle test: a leader, or else the best Leadership, of those still in the fight."""
    fighting = [
        each for each in state.gang(side) if not each.lost and not each.broken and each.place != "extracted"
    ]
    return max(fighting, key=lambda each: (each.is_leader, each.profile.ld), default=None)


@saved("bottle-test")
@dataclass(frozen=True)
class BottleTest(Step):
    def run(self, play: Play) -> None:
        state = play.state
        if not must_bottle(state, state.side):
            return
        name = state.sides[state.side].name
        boss = _in_charge(state, state.side)
        if boss is None:
            finish(play, 1 - state.side, f"{name} have no one left to fight on")
        elif state.turn >= state.rules.bottle.first_turn and not _holds_firm(play, boss):
            finish(play, 1 - state.side, f"{name} lost their nerve and withdrew")


def _holds_firm(play: Play, boss: Fighter) -> bool:
    """Roll the bottle test, and roll it again for a leader who may."""
    check = bottle_check(play.state.rules, boss.profile.ld)
    if roll_test(play, boss, "bottle", check):
        return True
    again = reroll_of(boss.traits, "bottle")
    if again is None or not boss.is_leader:
        return False
    roll = cup_of(play, boss).test("bottle", check)
    log(play, boss, TestedAgain("bottle", roll=roll, check=check, thanks_to=again.name))
    return bool(roll.passed)


@saved("bottle-out")
@dataclass(frozen=True)
class BottleOut(Command):
    """The side to play gives up."""

    def check(self, state: Skirmish) -> None:
        if state.result or state.post_game:
            raise Refused("The game is over.")
        acted = any(
            each.shot or each.action not in ("", "sat out", "fled") for each in state.gang(state.side)
        )
        if acted or state.sides[state.side].called or state.phase == "deployment":
            raise Refused("A gang may bottle out only at the start of its turn, before anyone has acted.")

    def run(self, play: Play) -> None:
        side = play.state.side
        finish(play, 1 - side, f"{play.state.sides[side].name} chose to bottle out", "bottle.choice")


@saved("score")
@dataclass(frozen=True)
class Score(Step):
    """Scores each zone at the end of a side's turn, and ends the game after its last turn."""

    def run(self, play: Play) -> None:
        for zone in play.state.scenario.objective.zones:
            side = holder(play.state, zone)
            if side is not None:
                gang = play.state.sides[side]
                put_side(play, side, replace(gang, points=gang.points + 1))
                play.emit(HeldZone("victory", side=side, zone=zone.name))
        if play.state.side == 1 and play.state.turn >= play.state.rules.victory.turns:
            play.state = replace(play.state, timed_out=True)
            winner, reason = _result_on_time(play.state)
            finish(play, winner, reason)


def _result_on_time(state: Skirmish) -> tuple[int | None, str]:
    """Who wins when time runs out, and why."""
    goal = state.scenario.objective
    if goal.kind == "extract":
        return 1 - goal.side, f"Time ran out with {extracted(state, goal.side)} of {goal.fighters} flown out"
    points = [side.points for side in state.sides]
    if points[0] != points[1]:
        return points.index(max(points)), f"Time ran out, with the points {max(points)} to {min(points)}"
    if losses(state, 0) == losses(state, 1):
        return None, "Time ran out with equal losses"
    winner = 0 if losses(state, 0) < losses(state, 1) else 1
    return winner, f"Time ran out, and {state.sides[winner].name} had lost the smaller share"


@saved("got-away")
@dataclass(frozen=True)
class GotAway(Step):
    """Ends the game if enough fighters have been flown out."""

    def run(self, play: Play) -> None:
        goal = play.state.scenario.objective
        out = extracted(play.state, goal.side)
        if goal.kind == "extract" and out >= goal.fighters:
            finish(play, goal.side, f"{play.state.sides[goal.side].name} flew {count(out, 'fighter')} out")


def getting_away(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Extracted):
        yield GotAway()
