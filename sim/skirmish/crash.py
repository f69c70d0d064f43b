"""A ship crashes."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.skirmish.events import Crashed, Hurt
from sim.skirmish.harm import land_hit
from sim.skirmish.kit import Blow
from sim.skirmish.passengers import way_out
from sim.skirmish.placing import set_down
from sim.skirmish.rolling import take_test
from sim.skirmish.state import Play, Skirmish, Step, change


@dataclass(frozen=True)
class Crash(Step):
    ship: str

    def run(self, play: Play) -> None:
        rules, ship = play.state.rules, play.state.craft[self.ship]
        if ship.stage not in ("landed", "overshot"):
            return
        wrecked = rules.switch("crash_damage") != "aboard" or ship.damage >= ship.hull
        thrown = rules.switch("crash_damage") != "ship"
        if wrecked:
            change(play, ship.name, stage="wrecked" if ship.on_table else "lost")
        text = ("It is wrecked" if wrecked else "It can still fly") + (
            "" if ship.on_table else ", beyond the edge"
        )
        play.emit(
            Crashed(
                "landing.crash",
                ship.name,
                "Crashes",
                text,
                "harm",
                side=ship.side,
                actor=ship.name,
                at=ship.at,
            )
        )
        for name in [each.name for each in play.state.aboard(ship.name)]:
            if ship.on_table:
                set_down(play, name, way_out(play.state, ship, play.state.fighters[name]) or ship.at)
            else:
                change(play, name, place="edge", at=ship.at, craft="")
            if thrown:
                change(play, name, pinned=not play.state.fighters[name].down)
                save = Check(1, ship.ejector_save)
                if not take_test(
                    play,
                    "landing.crash",
                    f"Eject: {name}",
                    save,
                    ("Pinned", "warning"),
                    ("Hit", "harm"),
                    ship.side,
                    name,
                ):
                    land_hit(play, name, Blow(rules["crash.strength"]))


def shot_down(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Hurt) and event.wound == "shot down":
        yield Crash(event.target)
