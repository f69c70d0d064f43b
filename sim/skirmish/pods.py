"""The other things that come from orbit: pods, the teleporter and the scanner."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.skirmish.events import Moved, Pinged
from sim.skirmish.landing import come_down, stay_aloft, touch_down
from sim.skirmish.passengers import Passengers
from sim.skirmish.placing import nearest_spot, on_top, surface_name
from sim.skirmish.rolling import take_test
from sim.skirmish.scattering import target_from_orbit
from sim.skirmish.state import TOUCHING, Play, Skirmish, Step, change
from sim.skirmish.strikes import ChooseAim
from sim.table.terrain import Point, apart, gap
from sim.words import listed


@dataclass(frozen=True)
class DropPod(ChooseAim):
    def run(self, play: Play) -> None:
        assert self.aim
        pod, aim = play.state.craft[self.name], on_top(play.state, self.aim)
        end = target_from_orbit(play, pod.name, aim, play.state.rules["pod.deviation"])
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
    side = play.state.side
    end = target_from_orbit(
        play, "teleporter", on_top(play.state, point), play.state.rules["teleport.deviation"]
    )
    if not play.state.table.holds(end):
        text = f"The beam strays off the table, which leaves {listed(fighters)} in reserve"
        play.emit(Event("teleport", "Teleporter", "Fails", text, "away", side=side))
        return
    for name in fighters:
        if spot := nearest_spot(
            play.state, play.state.fighters[name], on_top(play.state, end), open_sky=True
        ):
            change(play, name, place="table", at=spot)
            text = f"Appears on {surface_name(play.state, spot)}"
            play.emit(
                Pinged(
                    "teleport", name, "Teleports", text, "good", side=side, actor=name, at=spot, radius=1.5
                )
            )
        else:
            play.emit(
                Event(
                    "teleport", name, "Stays", "No spot under open sky is free", "away", side=side, actor=name
                )
            )


def sweep_check(state: Skirmish) -> Check:
    return Check(2, state.hq(state.side).targeting, under=True)


def sweep(play: Play, point: Point) -> None:
    side, radius = play.state.side, play.state.rules.length("sweep.radius")
    if take_test(
        play,
        "sweep",
        "Scanner sweep",
        sweep_check(play.state),
        ("Locks on", "good"),
        ("Static", "plain"),
        side,
        "scanner",
    ):
        near = (
            each
            for each in play.state.enemies(side)
            if apart(each.at, point) <= radius + play.state.body(each).radius
        )
        found = [each.name for each in near if each.hidden]
        for name in found:
            change(play, name, hidden=False)
        text = f"Reveals {listed(found)}" if found else "No one is hiding there"
        play.emit(
            Pinged(
                "sweep",
                "Sweep",
                f"{len(found)} found",
                text,
                side=side,
                at=on_top(play.state, point),
                radius=radius,
            )
        )


@dataclass(frozen=True)
class Resupply(Step):
    fighter: str

    def run(self, play: Play) -> None:
        state, fighter = play.state, play.state.fighters[self.fighter]
        pods = (each for each in state.craft.values() if each.kind == "supply" and each.on_table)
        touched = next((each for each in pods if gap(each.body(), state.body(fighter)) <= TOUCHING), None)
        if touched and fighter.place == "table":
            change(play, fighter.name, empty=())
            text = f"{touched.name} has ammo for the {listed(fighter.empty)}"
            play.emit(
                Event(
                    "pod.supply",
                    fighter.name,
                    "Resupplied",
                    text,
                    "good",
                    side=fighter.side,
                    actor=fighter.name,
                )
            )


def resupply(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Moved) and state.fighters[event.actor].empty:
        yield Resupply(event.actor)
