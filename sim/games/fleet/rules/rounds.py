"""The order of a round, the end of a battle, and the start of the next."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.limits import Score
from sim.dice.rolls import Cup, Roll
from sim.engine.battle import finish
from sim.engine.events import Event, TurnBegan
from sim.engine.game import Result
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.fleet.rules.boarding import press_on
from sim.games.fleet.rules.events import BattleBegan, BattleEnded, Turning, WonInitiative
from sim.games.fleet.rules.gunnery import evacuate, firers
from sim.games.fleet.rules.orders import check_wake, jump, launch, wake
from sim.games.fleet.rules.piloting import check_pilot
from sim.games.fleet.rules.refit import back_in_line, stand_down
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import PHASES, REFIT, Command, Fleet, PhaseName, Play, Step, put
from sim.games.fleet.rules.victory import verdict, worth_refitting
from sim.saved import saved


def pilots(state: Fleet) -> Iterator[Ship]:
    """The deciding side's ships that have a piloting action left."""
    for ship in state.ships.values():
        if ship.side != state.side or ship.piloted or not ship.powered:
            continue
        if not refusal(check_pilot, state, ship):
            yield ship


@saved("fleet.acting")
@dataclass(frozen=True)
class Acting(Step):
    """The side gives orders until it is done, or has none left to give."""

    phase: PhaseName

    def waits(self, state: Fleet) -> bool:
        if self.phase == REFIT:
            return bool(state.fleet(state.side))
        if self.phase != "piloting":
            return any(firers(state))
        if any(pilots(state)):
            return True
        # With nothing to fly, a side still gets one chance a round to cast off or power up.
        fleet = state.fleet(state.side)
        if any(each.piloted for each in fleet):
            return False
        return any(each.powered or not (each.waking or refusal(check_wake, state, each)) for each in fleet)


@saved("fleet.done")
@dataclass(frozen=True)
class Done(Command):
    phase: str = ""  # if given, it ends no other

    def check_rules(self, state: Fleet) -> None:
        if self.phase and self.phase != state.now:
            raise Refused(f"This is {state.now}, not {self.phase}.")

    def run(self, play: Play) -> None:
        play.pop()


@saved("fleet.phase")
@dataclass(frozen=True)
class Phase(Step):
    """One side's part of one phase."""

    name: PhaseName
    side: int

    def run(self, play: Play) -> None:
        play.state = replace(play.state, now=self.name, side=self.side)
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


@rule("fleet.round")
def roll_initiative(rules: Rules, one: Cup, other: Cup) -> tuple[Score, Score]:
    """Each side's score, rolled again on a tie. The higher acts first."""
    while True:
        scores = one.roll("fleet.round")[0], other.roll("fleet.round")[0]
        if scores[0] != scores[1]:
            return scores


@saved("fleet.start-round")
@dataclass(frozen=True)
class StartRound(Step):
    def run(self, play: Play) -> None:
        state = play.state
        play.rolled.clear()
        ships = {name: _rested(ship) for name, ship in state.ships.items()}
        sites = {name: replace(site, fired=False) for name, site in state.sites.items()}
        play.state = replace(state, turn=state.turn + 1, side=0, now=PHASES[0], ships=ships, sites=sites)
        play.emit(TurnBegan("fleet.round", turn=play.state.turn))

        cups = [play.cup(side.name, index) for index, side in enumerate(state.sides)]
        scores = roll_initiative(state.rules, cups[0], cups[1])
        first = scores.index(max(scores))
        play.state = replace(play.state, first=first, side=first)
        play.emit(WonInitiative("fleet.round", side=first, roll=Roll(scores)))

        phases = [name for name in PHASES if state.sites or name != "bombardment"]
        play.then(*(Phase(name, side) for name in phases for side in (first, 1 - first)), EndRound())


def _rested(ship: Ship) -> Ship:
    """The ship with all its actions to come."""
    acted = ship.piloted or ship.fired or ship.rammed or ship.engaged
    if not acted or ship.stage == "destroyed":
        return ship
    return replace(ship, piloted=False, fired=False, rammed=False, engaged=False)


@saved("fleet.end-round")
@dataclass(frozen=True)
class EndRound(Step):
    def run(self, play: Play) -> None:
        for ship in play.state.ships.values():
            if ship.wings:
                launch(play, ship)
        evacuate(play)
        if play.state.turn >= play.state.last_round:
            play.then(Judge(time_up=True))
        else:
            play.then(Judge(), StartRound())


@saved("fleet.judge")
@dataclass(frozen=True)
class Judge(Step):
    """End the battle, if it is decided."""

    time_up: bool = False

    def run(self, play: Play) -> None:
        state = play.state
        result = None if state.now == REFIT else verdict(state, self.time_up)
        if not result:
            return
        if state.decisive or state.scenario.followed:
            finish(play, result.winner, result.reason, "fleet.victory")
        else:
            play.state = into_refit(state, result.winner, NextBattle())


def into_refit(ended: Fleet, winner: int | None, then: Step) -> Fleet:
    """A battle that is over, with its refit to come, and then that step."""
    return replace(ended, result=None, stack=(StandDown(winner), then))


@saved("fleet.stand-down")
@dataclass(frozen=True)
class StandDown(Step):
    winner: int | None

    def run(self, play: Play) -> None:
        play.emit(BattleEnded("repair.refit", side=self.winner or 0, winner=self.winner))
        stand_down(play, self.winner)
        play.state = replace(play.state, now=REFIT)
        if play.state.decisive or worth_refitting(play.state):
            play.then(Phase(REFIT, 0), Phase(REFIT, 1))


@saved("fleet.end-refit")
@dataclass(frozen=True)
class EndRefit(Step):
    """Hand the ships back to their campaign."""

    winner: int | None  # of the battle before it

    def run(self, play: Play) -> None:
        play.state = replace(play.state, result=Result(self.winner, "The refit is over"), stack=())


@saved("fleet.next-battle")
@dataclass(frozen=True)
class NextBattle(Step):
    def run(self, play: Play) -> None:
        put(play, *map(back_in_line, play.state.ships.values()))
        play.state = replace(play.state, battle=play.state.battle + 1, began=play.state.turn, now=PHASES[0])
        play.emit(BattleBegan("repair.refit"))
        play.then(StartRound())


def judging(state: Fleet, event: Event) -> tuple[Step, ...]:
    return (Judge(),) if isinstance(event, Turning) else ()
