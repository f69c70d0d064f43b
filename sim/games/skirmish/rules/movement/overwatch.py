"""Overwatch: one shot in the enemy's turn, at a fighter who moves or arrives, or at a ship that lands."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sim.dice.rolls import Modifier, modifiers
from sim.engine.events import Event
from sim.engine.rolling import log
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import permission
from sim.games.skirmish.rules.events.fighting import SetOff
from sim.games.skirmish.rules.events.ground import Moved, Noted
from sim.games.skirmish.rules.events.support import CameDown, Pinged
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.advancing import Advance
from sim.games.skirmish.rules.movement.hiding import finds
from sim.games.skirmish.rules.movement.movement import check_can_move, reach_of
from sim.games.skirmish.rules.placing import can_stand
from sim.games.skirmish.rules.shooting.aiming import Shot, check_can_shoot, is_fit, shots_at
from sim.games.skirmish.rules.shooting.shooting import fire
from sim.games.skirmish.rules.shooting.shot_odds import best_shot
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import in_arc
from sim.games.skirmish.rules.wounds.harm import can_be_hit
from sim.saved import saved
from sim.table.paths import Route
from sim.table.terrain import Spot

GLANCE = 1.0  # inches between the points of a move at which a watcher may fire
# The rules by which a fighter gets out, teleports or walks on.
ARRIVALS = ("landing.stay", "teleport", "landing.crash")


@saved("overwatch")
@dataclass(frozen=True)
class Overwatch(Command):
    fighter: str
    facing: float | None = None

    def check(self, state: Skirmish) -> None:
        state.require_phase("going on overwatch", "movement")
        fighter = state.own_fighter(self.fighter)
        check_can_move(state, fighter)
        check_can_shoot(state, fighter)
        if fighter.just_hid and not permission(fighter.traits, "hide-on-overwatch"):
            raise Refused(f"{fighter.name} cannot hide and go on overwatch in one turn.")

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        facing = fighter.facing if self.facing is None else self.facing % 360
        put(play, replace(fighter, overwatch=True, action="overwatch", facing=facing))
        leave = permission(fighter.traits, "hide-on-overwatch") if fighter.just_hid else None
        log(
            play, fighter, Noted("move.overwatch", what="on overwatch", thanks_to=leave.name if leave else "")
        )


@saved("hold-fire")
@dataclass(frozen=True)
class HoldFire(Command):
    """Tell a fighter to pass up overwatch shots and pot shots, or to take them again."""

    fighter: str
    hold: bool = True

    def check(self, state: Skirmish) -> None:
        state.require_phase("holding fire", "deployment", "movement", "shooting")
        fighter = state.own_fighter(self.fighter)
        if fighter.place != "table":
            raise Refused(f"{fighter.name} is not on the table.")
        if fighter.holding_fire == self.hold:
            raise Refused(f"{fighter.name} is {'already' if self.hold else 'not'} holding fire.")

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        put(play, replace(fighter, holding_fire=self.hold))
        log(play, fighter, Noted("move.hold-fire", what="holds fire" if self.hold else "fires at will"))


def _shots(
    state: Skirmish, watcher: Fighter, target: Fighter | Craft, at: Spot, extra: tuple[Modifier, ...] = ()
) -> list[Shot]:
    """The shots that a fighter on overwatch would have at a target on that spot."""
    ready = watcher.overwatch and in_arc(state, watcher, at) and is_fit(state, watcher)
    if not ready or watcher.holding_fire:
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
        state = play.state
        watcher = state.fighters[self.watcher]
        target = state.model(self.target)
        if not can_be_hit(target):
            return
        if shot := best_shot(state, _shots(state, watcher, target, target.at, self.extra)):
            put(play, replace(watcher, overwatch=False))
            fire(play, shot, overwatch=True)


def overwatch(state: Skirmish, event: Event) -> Iterator[Step]:
    """Enemies on overwatch answer a move, a fighter's arrival or a landing."""
    if not isinstance(event, SetOff | CameDown | Moved | Pinged) or event.side != state.side:
        return
    watchers = [enemy for enemy in state.enemies(event.side) if enemy.overwatch]
    if not watchers:
        return
    if isinstance(event, SetOff):
        yield from _interrupt(state, event, watchers)
    elif isinstance(event, Moved | Pinged):
        if event.rule in ARRIVALS and state.fighters[event.actor].place == "table":
            extra = modifiers(("appearing", state.rules.overwatch.fleeting))
            yield from (OverwatchShot(each.name, event.actor, extra) for each in watchers)
    elif event.outcome != "overshoot" and event.mishap != "crash":
        extra = ()
        if "evasive" in state.craft[event.actor].skills:
            extra = modifiers(("Evasive", state.rules.evasive.to_hit))
        yield from (OverwatchShot(each.name, event.actor, extra) for each in watchers)


def _interrupt(state: Skirmish, event: SetOff, watchers: list[Fighter]) -> Iterator[Step]:
    """Split the move at each watcher's best moment."""
    mover = state.fighters[event.actor]
    route = reach_of(state, mover, event.cost + GLANCE).route(event.to)
    if route is None:
        return
    cuts = [route.cut(cost) for cost in np.arange(0, route.length, GLANCE).tolist()] + [route]
    stops = [cut for cut in cuts if can_stand(state, mover, cut.spots[-1])]
    moments = []
    for watcher in watchers:
        needs = _needs_at_each(state, watcher, mover, stops)
        if needs:
            best = min(needs, key=lambda index: needs[index])
            seen_at_both_ends = 0 in needs and len(stops) - 1 in needs
            moments.append((best, watcher.name, _against_a_mover(state, mover, seen_at_both_ends)))
    for index, name, extra in sorted(moments):
        if stops[index].length:
            yield Advance(mover.name, stops[index].spots, stops[index].costs)
        yield OverwatchShot(name, mover.name, extra)


def _needs_at_each(state: Skirmish, watcher: Fighter, mover: Fighter, stops: list[Route]) -> dict[int, int]:
    """The roll that a watcher needs to hit, by the index of each stop at which it has a shot."""
    needs = {}
    for index, stop in enumerate(stops):
        if shots := _shots(state, watcher, mover, stop.spots[-1]):
            needs[index] = min(shot.needs for shot in shots)
    return needs


def _against_a_mover(state: Skirmish, mover: Fighter, seen_at_both_ends: bool) -> tuple[Modifier, ...]:
    if mover.action == "charge":
        return modifiers(("charging", state.rules.overwatch.fleeting))
    if not seen_at_both_ends:
        return modifiers(("fleeting target", state.rules.overwatch.fleeting))
    return ()
