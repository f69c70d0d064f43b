"""The other things that come from orbit: pods, the teleporter and the scanner."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.engine.rolling import Who, Wording, log, take_test
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.events.support import Pinged
from sim.games.skirmish.rules.landing.hatches import walk_from
from sim.games.skirmish.rules.landing.landing import come_down, stay_aloft, touch_down
from sim.games.skirmish.rules.landing.passengers import Passengers
from sim.games.skirmish.rules.landing.scattering import target_from_orbit
from sim.games.skirmish.rules.placing import nearest_walk, on_top, surface_name
from sim.games.skirmish.rules.state import TOUCHING, Play, Skirmish, Step, change
from sim.games.skirmish.rules.strikes.strikes import ChooseAim
from sim.saved import saved
from sim.table.arriving import settle
from sim.table.terrain import Point, apart, gap
from sim.words import listed

SWEEP = Wording("sweep", "Scanner sweep", ("Locks on", "good"), ("Static", "plain"))


@saved("drop-pod")
@dataclass(frozen=True)
class DropPod(ChooseAim):
    def run(self, play: Play) -> None:
        assert self.aim
        pod, aim = play.state.craft[self.name], on_top(play.state, self.aim)
        end = target_from_orbit(play, pod.name, aim, play.state.rules.pod.deviation)
        if (arrival := come_down(play.state, pod, aim, end)) is None:
            stay_aloft(play, pod)
        elif arrival.outcome == "overshoot":
            change(play, pod.name, stage="lost", at=arrival.at)
            for fighter in play.state.aboard(pod.name):
                change(play, fighter.name, place="edge", at=arrival.at, craft="")
            play.emit(arrival)
        else:
            touch_down(play, pod, arrival)
            play.then(Passengers(pod.name))


def teleport(play: Play, fighters: tuple[str, ...], point: Point) -> None:
    side, aim = play.state.side, on_top(play.state, point)
    end = target_from_orbit(play, "teleporter", aim, play.state.rules.teleport.deviation)
    if not play.state.table.holds(end):
        text = f"The beam strays off the table, which leaves {listed(fighters)} in reserve"
        play.emit(Event("teleport", "Teleporter", "Fails", text, "away", side=side))
        return
    for name in fighters:
        fighter = play.state.fighters[name]
        beamed = play.state.body(fighter, on_top(play.state, end))
        start = settle(play.state.table, beamed, play.state.rules.move.step)
        if start and (route := nearest_walk(play.state, fighter, start, open_sky=True)):
            spot = route.spots[-1]
            change(play, name, place="table", at=spot)
            text = f"Appears on {surface_name(play.state, spot)}"
            log(play, fighter, Pinged("teleport", name, "Teleports", text, "good", at=spot, radius=1.5))
        else:
            log(play, fighter, Event("teleport", name, "Stays", "No spot under open sky is free", "away"))


def sweep_check(state: Skirmish) -> Check:
    return Check(2, state.hq(state.side).targeting, under=True)


def sweep(play: Play, point: Point) -> None:
    state, scanner = play.state, Who("scanner", play.state.side)
    if not take_test(play, scanner, SWEEP, sweep_check(state)):
        return
    radius, at = state.rules.sweep.radius, on_top(state, point)
    hidden = (each for each in state.enemies(state.side) if each.hidden)
    found = [each.name for each in hidden if apart(each.at, point) <= radius + state.body(each).radius]
    for name in found:
        change(play, name, hidden=False)
    text = f"Reveals {listed(found)}" if found else "No one is hiding there"
    play.emit(Pinged("sweep", "Sweep", f"{len(found)} found", text, side=state.side, at=at, radius=radius))


@saved("resupply")
@dataclass(frozen=True)
class Resupply(Step):
    fighter: str

    def run(self, play: Play) -> None:
        state, fighter = play.state, play.state.fighters[self.fighter]
        pods = (each for each in state.craft.values() if each.kind == "supply" and each.on_table)
        near = (each for each in pods if gap(each.body(), state.body(fighter)) <= TOUCHING)
        touched = next((each for each in near if walk_from(state, each, fighter, fighter.at)), None)
        if touched and fighter.place == "table":
            change(play, fighter.name, empty=())
            text = f"{touched.name} has ammo for the {listed(fighter.empty)}"
            log(play, fighter, Event("pod.supply", fighter.name, "Resupplied", text, "good"))


def resupply(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Moved) and state.fighters[event.actor].empty:
        yield Resupply(event.actor)
