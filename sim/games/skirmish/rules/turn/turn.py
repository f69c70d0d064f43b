"""The order of a turn."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sim.engine.events import TurnBegan
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.calling.calls import Sweep, Teleport, requests
from sim.games.skirmish.rules.calling.travel import WalkOn, arrivals
from sim.games.skirmish.rules.landing.passengers import Passengers, TakeOff, Unload
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.footwork import FollowUp, JumpBack
from sim.games.skirmish.rules.movement.leaping import Leaps
from sim.games.skirmish.rules.movement.movement import can_move
from sim.games.skirmish.rules.shooting.aiming import can_shoot, could_shoot, is_fit, legal_shots
from sim.games.skirmish.rules.state import Command, Phase, Play, Skirmish, Step, put, put_side
from sim.games.skirmish.rules.turn.seeing import foes_in_sight, in_arc, survey
from sim.games.skirmish.rules.turn.victory import BottleTest, Score
from sim.games.skirmish.rules.wounds.fights import rounds
from sim.games.skirmish.rules.wounds.harm import Recover
from sim.games.skirmish.rules.wounds.nerve import Flee, GetUp, Rally
from sim.saved import saved
from sim.table.terrain import bearing_to, gap


def may_call(state: Skirmish) -> bool:
    """Whether there is a call worth making."""
    hiding = any(each.hidden for each in state.enemies(state.side))
    return any(
        call.refusal(state) is None for call in requests(state) if hiding or not isinstance(call, Sweep)
    )


@saved("acting")
@dataclass(frozen=True)
class Acting(Phase):
    """A phase in which the player acts. It passes by itself when there is nothing left to choose."""

    def waits(self, state: Skirmish) -> bool:
        own = state.deployed(state.side)
        if self.name == "deployment":
            return bool(state.gang(state.side))
        if self.name == "shooting":
            # Shots are usually taken in order, so the last fighters are likeliest to have one left.
            return any(next(legal_shots(state, each), None) for each in reversed(own)) or may_call(state)
        if any(is_fit(state, each) or can_move(state, each) for each in own):
            return True
        orders: list[Command] = [call for call in requests(state) if isinstance(call, Teleport)]
        for craft in state.fleet(state.side):
            orders += [Unload(craft.name), TakeOff(craft.name)]
        return any(order.refusal(state) is None for order in orders)

    def run(self, play: Play) -> None:
        if self.name == "deployment":
            play.state = replace(play.state, side=1 - play.state.side)
        elif self.name == "movement" and play.state.rules.turn_to_face == "on":
            _turn_to_face(play)


def _turn_to_face(play: Play) -> None:
    """Each fighter with no enemy worth facing in its arc turns to the nearest."""
    state = play.state
    survey(state)
    for fighter in state.deployed(state.side):
        if not fighter.overwatch and is_fit(state, fighter) and (foe := _foe_to_turn_to(state, fighter)):
            put(play, replace(fighter, facing=bearing_to(fighter.at, foe.at)))


def _foe_to_turn_to(state: Skirmish, fighter: Fighter) -> Fighter | Craft | None:
    for foes in _worth_facing(state, fighter):
        behind = []
        for foe in foes:
            if in_arc(state, fighter, foe.at):
                return None
            behind.append(foe)
        if behind:
            return min(behind, key=lambda each: gap(state.body(fighter), state.body(each)))
    return None


def _worth_facing(state: Skirmish, fighter: Fighter) -> Iterator[Iterable[Fighter | Craft]]:
    """Groups of enemies, of which only the first with anyone in it counts.

    Those that a fighter could shoot come before those that it only sees, and those on their feet come first.
    """
    if can_shoot(state, fighter):
        standing = (each for each in foes_in_sight(state, fighter) if not each.down)
        yield (each for each in standing if could_shoot(state, fighter, each))
        down = (each for each in foes_in_sight(state, fighter) if each.down)
        others: list[Fighter | Craft] = [*down, *state.fleet(1 - fighter.side)]
        yield (each for each in others if could_shoot(state, fighter, each))
    yield (each for each in foes_in_sight(state, fighter) if not each.down)
    yield foes_in_sight(state, fighter)


@saved("done")
@dataclass(frozen=True)
class Done(Command):
    """End the phase, or leave the rest of the passengers aboard."""

    def check(self, state: Skirmish) -> None:
        if state.result or state.post_game:
            raise Refused("The game is over.")
        if not isinstance(state.decision, Acting | Passengers):
            raise Refused("Something has arrived, and must be placed first.")

    def run(self, play: Play) -> None:
        step = play.state.stack[0]
        play.pop()
        step.run(play)


@saved("start-turn")
@dataclass(frozen=True)
class StartTurn(Step):
    """Clears what lasted until this side's turn, and lays out the turn's steps."""

    side: int

    def run(self, play: Play) -> None:
        side = self.side
        play.rolled.clear()
        turn = play.state.turn + 1 if side == 0 else play.state.turn
        play.state = replace(play.state, side=side, turn=turn, chargers=())
        for fighter in play.state.gang(side):
            put(play, fighter.at_start_of_turn())
        for craft in play.state.fleet(side):
            put(play, replace(craft, just_landed=False, hot=False))
        put_side(play, side, replace(play.state.sides[side], called=False))
        state = play.state
        play.then(
            BottleTest(),
            *(WalkOn(each.name) for each in state.gang(side) if each.place == "edge"),
            Stir(),
            *arrivals(state),
            Phase("arrivals"),
            *(Flee(each.name) for each in state.deployed(side) if each.broken),
            Leaps(),
            Acting("movement"),
            Acting("shooting"),
            HandToHand(),
            Phase("hand-to-hand"),
            Recovery(),
            Score(),
            Phase("recovery"),
            StartTurn(1 - side),
        )
        play.emit(TurnBegan("turn", side=side, turn=state.turn))


@saved("stir")
@dataclass(frozen=True)
class Stir(Step):
    """Each pinned fighter of the side to play tries to get up."""

    def run(self, play: Play) -> None:
        play.then(*(GetUp(each.name) for each in play.state.deployed(play.state.side) if each.pinned))


@saved("hand-to-hand")
@dataclass(frozen=True)
class HandToHand(Step):
    """Those who can may jump back, and then the rest fight."""

    def run(self, play: Play) -> None:
        play.then(*(JumpBack(each.name) for each in play.state.on_table if each.traits), Rounds())


@saved("rounds")
@dataclass(frozen=True)
class Rounds(Step):
    """Each pair of enemies in contact fights a round, and then the winners follow up."""

    def run(self, play: Play) -> None:
        fights = rounds(play.state)
        names = dict.fromkeys(name for each in fights for name in (each.fighter, each.enemy))
        play.then(*fights, *(FollowUp(name, play.state.fighters[name].at) for name in names))


@saved("recovery")
@dataclass(frozen=True)
class Recovery(Step):
    """Those who sat the turn out get up, the downed roll for injury, and the broken try to rally."""

    def run(self, play: Play) -> None:
        own = play.state.deployed(play.state.side)
        put(play, *(replace(each, pinned=False) for each in own if each.action == "sat out"))
        play.then(
            *(Recover(each.name) for each in own if each.down),
            *(Rally(each.name) for each in own if each.broken),
        )
