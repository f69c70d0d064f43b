"""Overwatch: one shot in the enemy's turn, at a fighter who moves or arrives, or at a ship that lands."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sim.dice.rolls import Modifier, modifiers
from sim.engine.events import Event
from sim.engine.rolling import log
from sim.errors import Refused
from sim.games.skirmish.rules.events.ground import Moved, SetOff
from sim.games.skirmish.rules.events.support import CameDown, Pinged
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.hiding import finds
from sim.games.skirmish.rules.movement.movement import Advance, cannot_move, reach_of
from sim.games.skirmish.rules.placing import can_stand
from sim.games.skirmish.rules.shooting.aiming import Shot, cannot_shoot, shots_at, unfit
from sim.games.skirmish.rules.shooting.shooting import fire
from sim.games.skirmish.rules.shooting.shot_odds import best_shot
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, change
from sim.games.skirmish.rules.turn.seeing import in_arc
from sim.games.skirmish.rules.wounds.harm import can_be_hit
from sim.saved import saved
from sim.table.terrain import Spot

GLANCE = 1.0  # inches between the points of a move at which a watcher may fire
ARRIVALS = (
    "landing.stay",
    "teleport",
    "landing.crash",
)  # the rules by which one gets out, teleports or walks on


@saved("overwatch")
@dataclass(frozen=True)
class Overwatch(Command):
    fighter: str
    facing: float | None = None

    def check(self, state: Skirmish) -> None:
        state.require_phase("going on overwatch", "movement")
        fighter = state.own_fighter(self.fighter)
        if reason := cannot_move(state, fighter) or cannot_shoot(state, fighter):
            raise Refused(reason)

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        facing = fighter.facing if self.facing is None else self.facing % 360
        change(play, fighter.name, overwatch=True, action="overwatch", facing=facing)
        text = "Will fire at the first enemy to move or arrive in its arc"
        log(play, fighter, Event("move.overwatch", fighter.name, "Overwatch", text))


def _shots(
    state: Skirmish, watcher: Fighter, target: Fighter | Craft, at: Spot, extra: tuple[Modifier, ...] = ()
) -> list[Shot]:
    ready = watcher.overwatch and in_arc(state, watcher, at) and not unfit(state, watcher)
    if not ready:
        return []
    if isinstance(target, Fighter):
        unseen = target.hidden and not finds(state, watcher, target, at)
        if target.down or unseen:
            return []
    return list(shots_at(state, watcher, target, at, extra))


@saved("overwatch-shot")
@dataclass(frozen=True)
class OverwatchShot(Step):
    watcher: str
    target: str
    extra: tuple[Modifier, ...] = ()

    def run(self, play: Play) -> None:
        state, target = play.state, play.state.model(self.target)
        shots = _shots(state, state.fighters[self.watcher], target, target.at, self.extra)
        if can_be_hit(target) and (shot := best_shot(state, shots)):
            change(play, self.watcher, overwatch=False)
            fire(play, shot, f"Overwatch: {self.watcher}")


def overwatch(state: Skirmish, event: Event) -> Iterator[Step]:
    if not isinstance(event, SetOff | CameDown | Moved | Pinged) or event.side != state.side:
        return
    watchers = [enemy for enemy in state.enemies(event.side) if enemy.overwatch]
    if isinstance(event, SetOff):
        yield from _interrupt(state, event, watchers) if watchers else ()
    elif isinstance(event, Moved | Pinged):
        if event.rule in ARRIVALS and state.fighters[event.actor].place == "table":
            extra = modifiers(("appearing", state.rules.overwatch.fleeting))
            yield from (OverwatchShot(each.name, event.actor, extra) for each in watchers)
    elif event.outcome != "overshoot" and event.mishap != "crash":
        evasive = "evasive" in state.craft[event.actor].skills
        extra = modifiers(("Evasive", evasive * state.rules.evasive.to_hit))
        yield from (OverwatchShot(each.name, event.actor, extra) for each in watchers)


def _interrupt(state: Skirmish, event: SetOff, watchers: list[Fighter]) -> Iterator[Step]:
    """Split the move at each watcher's best moment."""
    mover = state.fighters[event.actor]
    if (route := reach_of(state, mover, event.cost + GLANCE).route(event.to)) is None:
        return
    cuts = [route.cut(cost) for cost in np.arange(0, route.length, GLANCE).tolist()] + [route]
    stops = [cut for cut in cuts if can_stand(state, mover, cut.spots[-1])]
    moments = []
    for watcher in watchers:
        needs = [
            min((shot.needs for shot in _shots(state, watcher, mover, stop.spots[-1])), default=None)
            for stop in stops
        ]
        if chances := [(need, index) for index, need in enumerate(needs) if need is not None]:
            why = (
                "charging"
                if mover.action == "charge"
                else "fleeting target" * (None in (needs[0], needs[-1]))
            )
            extra = modifiers((why, bool(why) * state.rules.overwatch.fleeting))
            moments.append((min(chances)[1], watcher.name, extra))
    for index, name, extra in sorted(moments):
        if stops[index].length:
            yield Advance(mover.name, stops[index].spots, stops[index].costs)
        yield OverwatchShot(name, mover.name, extra)
