"""The other things that come from orbit: pods, the teleporter and the scanner."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.engine.rolling import Who, log, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.events.support import (
    Appeared,
    BeamStrayed,
    KeptOff,
    Resupplied,
    StayedAloft,
    Swept,
)
from sim.games.skirmish.rules.landing.hatches import walk_from
from sim.games.skirmish.rules.landing.landing import come_down, touch_down
from sim.games.skirmish.rules.landing.passengers import Passengers
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.placing import nearest_walk, on_top
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import (
    TOUCHING,
    Play,
    Skirmish,
    Step,
    put,
)
from sim.games.skirmish.rules.strikes.strikes import ChooseAim
from sim.orbit.scattering import Fall, scatter, target
from sim.saved import saved
from sim.table.arriving import settle
from sim.table.terrain import Point, Spot, apart, gap


@saved("drop-pod")
@dataclass(frozen=True)
class DropPod(ChooseAim):
    """A pod is aimed like a strike, and comes down like a ship. Beyond the edge it is lost."""

    def run(self, play: Play) -> None:
        assert self.aim
        pod = play.state.craft[self.name]
        aim = on_top(play.state, self.aim)
        end, scattered = target_from_orbit(play, pod.name, aim, play.state.rules.pod.deviation)
        arrival = come_down(play.state, pod, aim, end, scattered)
        if arrival is None:
            log(play, pod, StayedAloft("landing.obstructed"))
        elif arrival.outcome == "overshoot":
            put(play, replace(pod, stage="lost", at=arrival.at))
            for fighter in play.state.aboard(pod.name):
                put(play, replace(fighter, place="edge", at=arrival.at, craft=""))
            log(play, pod, arrival)
        else:
            touch_down(play, pod, arrival)
            play.then(Passengers(pod.name))


def teleport(play: Play, fighters: tuple[str, ...], point: Point) -> None:
    aim = on_top(play.state, point)
    end = target_from_orbit(play, "teleporter", aim, play.state.rules.teleport.deviation).end
    if not play.state.table.holds(end):
        play.emit(BeamStrayed("teleport", side=play.state.side, fighters=fighters))
        return
    for name in fighters:
        _beam_down(play, play.state.fighters[name], on_top(play.state, end))


def _beam_down(play: Play, fighter: Fighter, end: Spot) -> None:
    """A fighter appears on the nearest free spot under open sky that it could walk to from the beam."""
    state = play.state
    start = settle(state.table, state.body(fighter, end), state.rules.move.step)
    route = nearest_walk(state, fighter, start, open_sky=True) if start else None
    if route is None:
        log(play, fighter, KeptOff("teleport", why="no open sky"))
        return
    spot = route.spots[-1]
    put(play, replace(fighter, place="table", at=spot))
    log(play, fighter, Appeared("teleport", at=spot, how="teleported"))


@rule("sweep")
def lock_on_check(rules: Rules, targeting: int) -> Check:
    """The roll for the scanner of an HQ ship with that Targeting to lock on."""
    return Check(2, targeting, under=True)


def sweep_check(state: Skirmish) -> Check:
    """The roll that a sweep by the side to play would take."""
    return lock_on_check(state.rules, state.hq(state.side).targeting)


def sweep(play: Play, point: Point) -> None:
    """If the scanner locks on, it reveals the hidden enemies round a point."""
    state = play.state
    if not roll_test(play, Who("scanner", state.side), "sweep", sweep_check(state)):
        return
    radius = state.rules.sweep.radius
    found = []
    for enemy in state.enemies(state.side):
        if enemy.hidden and apart(enemy.at, point) <= radius + state.body(enemy).radius:
            put(play, replace(enemy, hidden=False))
            found.append(enemy.name)
    play.emit(Swept("sweep", side=state.side, at=on_top(state, point), radius=radius, found=tuple(found)))


@saved("resupply")
@dataclass(frozen=True)
class Resupply(Step):
    """A fighter who touches a supply pod gets back the weapons that ran out of ammo."""

    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        pods = (each for each in state.craft.values() if each.kind == "supply" and each.on_table)
        near = (each for each in pods if gap(each.body(), state.body(fighter)) <= TOUCHING)
        touched = next((each for each in near if walk_from(state, each, fighter, fighter.at)), None)
        if touched and fighter.place == "table":
            put(play, replace(fighter, empty=()))
            log(play, fighter, Resupplied("pod.supply", pod=touched.name, weapons=fighter.empty))


def resupply(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Moved) and state.fighters[event.actor].empty:
        yield Resupply(event.actor)


def target_from_orbit(play: Play, actor: str, aim: Spot, deviation: int) -> Fall:
    """Where something that the side to play aims from its HQ ship comes down."""
    who = Who(actor, play.state.side)
    dice = target(play, who, aim, play.state.hq(who.side).targeting, deviation)
    return scatter(play, who, aim, dice)
