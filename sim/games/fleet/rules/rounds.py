"""The order of a round, the end of a battle, and the start of the next."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Roll
from sim.engine.battle import finish
from sim.engine.events import Event, TurnBegan
from sim.games.fleet.rules.boarding import press_on
from sim.games.fleet.rules.events import BattleEnded, Turning
from sim.games.fleet.rules.gunnery import evacuate, firers
from sim.games.fleet.rules.orders import cannot_wake, jump, launch, wake
from sim.games.fleet.rules.piloting import cannot_pilot
from sim.games.fleet.rules.refit import stand_down
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import PHASES, REFIT, Command, Fleet, Play, Step, put
from sim.games.fleet.rules.victory import verdict
from sim.saved import saved

ACTED = dict.fromkeys(("piloted", "fired", "rammed", "engaged"), False)


def pilots(state: Fleet) -> Iterator[Ship]:
    """The deciding side's ships that have a piloting action left."""
    for ship in state.ships.values():
        if ship.side == state.side and not ship.piloted and ship.powered and not cannot_pilot(state, ship):
            yield ship


@saved("fleet.acting")
@dataclass(frozen=True)
class Acting(Step):
    """The side gives orders until it is done, or has none left to give."""

    phase: str

    def waits(self, state: Fleet) -> bool:
        if self.phase == REFIT:
            return bool(state.fleet(state.side))
        if self.phase != "piloting":
            return any(firers(state))
        if any(pilots(state)):
            return True
        # With nothing to fly, a side still gets one chance a round to cast off or power up.
        fleet = state.fleet(state.side)
        idle = not any(each.piloted for each in fleet)
        return idle and any(each.powered or not (each.waking or cannot_wake(state, each)) for each in fleet)


@saved("fleet.done")
@dataclass(frozen=True)
class Done(Command):
    phase: str = ""  # if given, it ends no other

    def why_not(self, state: Fleet) -> str | None:
        return None if self.phase in ("", state.now) else f"This is {state.now}, not {self.phase}."

    def run(self, play: Play) -> None:
        play.pop()


@saved("fleet.phase")
@dataclass(frozen=True)
class Phase(Step):
    """One side's part of one phase."""

    name: str
    side: int

    def run(self, play: Play) -> None:
        play.set(now=self.name, side=self.side)
        if self.name not in ("navigation", "engineering"):
            play.then(Acting(self.name))
            return
        for ship in play.state.fleet(self.side):
            if self.name == "navigation" and ship.jumping:
                jump(play, play.state.ships[ship.name])
            elif self.name == "engineering" and ship.waking:
                wake(play, play.state.ships[ship.name])
            elif self.name == "engineering" and ship.boarding:
                press_on(play, ship.name)


@saved("fleet.start-round")
@dataclass(frozen=True)
class StartRound(Step):
    def run(self, play: Play) -> None:
        state = play.state
        play.rolled.clear()
        ships = {
            name: each if each.stage == "destroyed" else each.but(**ACTED)
            for name, each in state.ships.items()
        }
        sites = {name: each.but(fired=False) for name, each in state.sites.items()}
        play.set(turn=state.turn + 1, side=0, now=PHASES[0], ships=ships, sites=sites)
        play.emit(TurnBegan("fleet.round", turn=state.turn + 1))
        faces: tuple[int, ...] = (0, 0)
        while faces[0] == faces[1]:
            faces = tuple(
                play.cup(each.name, side).roll("fleet.round")[0] for side, each in enumerate(state.sides)
            )
        first = int(faces[1] > faces[0])
        play.set(first=first, side=first)
        text = f"{max(faces)} beats {min(faces)}, so they act first in each phase"
        play.emit(
            Event("fleet.round", "Initiative", state.sides[first].name, text, side=first, roll=Roll(faces))
        )
        phases = PHASES if state.sites else PHASES[:-1]
        play.then(*(Phase(name, side) for name in phases for side in (first, 1 - first)), EndRound())


@saved("fleet.end-round")
@dataclass(frozen=True)
class EndRound(Step):
    def run(self, play: Play) -> None:
        for ship in play.state.ships.values():
            if ship.wings:
                launch(play, ship)
        evacuate(play)
        play.then(Judge(time_up=True) if play.state.turn >= play.state.last_round else StartRound())


@saved("fleet.judge")
@dataclass(frozen=True)
class Judge(Step):
    time_up: bool = False

    def run(self, play: Play) -> None:
        state = play.state
        if state.now == REFIT or not (result := verdict(state, self.time_up)):
            return
        if state.last_battle:
            finish(play, result.winner, result.reason, "fleet.victory")
            return
        winner = result.winner
        said = "Drawn" if winner is None else f"{state.sides[winner].name} win"
        play.emit(
            BattleEnded(
                "repair.refit", "First battle", said, result.reason, "good", side=winner or 0, winner=winner
            )
        )
        stand_down(play, winner)
        play.set(now=REFIT, stack=(Phase(REFIT, 0), Phase(REFIT, 1), NextBattle()))


@saved("fleet.next-battle")
@dataclass(frozen=True)
class NextBattle(Step):
    def run(self, play: Play) -> None:
        state = play.state
        put(
            play,
            *(
                each.but(stage="present", weeks=0, at_yard=False)
                for each in state.ships.values()
                if each.stage != "destroyed"
            ),
        )
        play.set(battle=state.battle + 1, began=state.turn, now=PHASES[0])
        play.emit(Turning("repair.refit", "Second battle", "Begins", "The ships go in as they are", "away"))
        play.then(StartRound())


def judging(state: Fleet, event: Event) -> tuple[Step, ...]:
    return (Judge(),) if isinstance(event, Turning) else ()
