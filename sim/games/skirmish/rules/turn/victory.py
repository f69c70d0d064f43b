"""Bottling out, scoring the objective, and the end of the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from sim.engine.battle import finish
from sim.engine.events import Event
from sim.engine.rolling import Wording, take_test
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import Extracted
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.state import Play, Skirmish, Step, change_side
from sim.games.skirmish.rules.wounds.harm import leadership_test
from sim.saved import saved
from sim.words import count, listed

BOTTLE = Wording("bottle", "Bottle test", ("Fight on", "good"), ("Bottle out", "harm"))


def losses(state: Skirmish, side: int) -> Fraction:
    """The share of a gang that is down or out."""
    gang = state.gang(side)
    return Fraction(sum(each.lost for each in gang), len(gang) or 1)


def must_bottle(state: Skirmish, side: int) -> bool:
    return losses(state, side) * 100 >= state.rules.bottle.percent


def extracted(state: Skirmish, side: int) -> int:
    return sum(each.place == "extracted" for each in state.gang(side))


def holder(state: Skirmish, zone: Zone) -> int | None:
    first, second = (
        sum(each.able and zone.holds(each.at) for each in state.deployed(side)) for side in (0, 1)
    )
    return None if first == second else int(second > first)


def aim_of(state: Skirmish) -> str:
    """The objective in a sentence."""
    goal = state.scenario.objective
    if goal.kind == "hold":
        return f"Hold {listed(zone.name for zone in goal.zones)}, or break the enemy."
    if goal.kind == "extract":
        return f"{state.sides[goal.side].name} must fly {count(goal.fighters, 'fighter')} out."
    return "Break the enemy."


@saved("bottle-test")
@dataclass(frozen=True)
class BottleTest(Step):
    def run(self, play: Play) -> None:
        state, side = play.state, play.state.side
        if not must_bottle(state, side):
            return
        name = state.sides[side].name
        able = (
            each
            for each in state.gang(side)
            if not each.lost and not each.broken and each.place != "extracted"
        )
        boss = max(able, key=lambda each: (each.role == "leader", each.profile.ld), default=None)
        if boss is None:
            finish(play, 1 - side, f"{name} have no one left to fight on")
        elif not take_test(play, boss, BOTTLE, leadership_test(boss.profile.ld)):
            finish(play, 1 - side, f"{name} lost their nerve and withdrew")


@saved("score")
@dataclass(frozen=True)
class Score(Step):
    """At the end of each side's turn."""

    def run(self, play: Play) -> None:
        for zone in play.state.scenario.objective.zones:
            if (side := holder(play.state, zone)) is not None:
                gang = play.state.sides[side]
                change_side(play, side, points=gang.points + 1)
                text = f"Held by {gang.name}, who have {count(gang.points + 1, 'point')}"
                play.emit(Event("victory", zone.name, "+1 point", text, "good", side=side))
        if play.state.side == 1 and play.state.turn >= play.state.rules.victory.turns:
            play.state = replace(play.state, timed_out=True)
            finish(play, *_on_time(play.state))


def _on_time(state: Skirmish) -> tuple[int | None, str]:
    goal, (first, second) = state.scenario.objective, state.sides
    if goal.kind == "extract":
        return 1 - goal.side, f"Time ran out with {extracted(state, goal.side)} of {goal.fighters} flown out"
    if first.points != second.points:
        most, least = sorted((first.points, second.points), reverse=True)
        return int(second.points > first.points), f"Time ran out, with the points {most} to {least}"
    if losses(state, 0) == losses(state, 1):
        return None, "Time ran out with equal losses"
    winner = int(losses(state, 1) < losses(state, 0))
    return winner, f"Time ran out, and {state.sides[winner].name} had lost the smaller share"


@saved("got-away")
@dataclass(frozen=True)
class GotAway(Step):
    def run(self, play: Play) -> None:
        goal = play.state.scenario.objective
        if goal.kind == "extract" and (out := extracted(play.state, goal.side)) >= goal.fighters:
            finish(play, goal.side, f"{play.state.sides[goal.side].name} flew {count(out, 'fighter')} out")


def getting_away(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Extracted):
        yield GotAway()
