"""`sim.Game`: a game of any kind, with the skirmish's own commands."""

from collections.abc import Iterable

from sim.api.game import AnyGame, Logged
from sim.errors import BadInput
from sim.files import given
from sim.games.skirmish.api import strip_heading
from sim.games.skirmish.rules.calling.calls import CallCraft, CallStrike
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.passengers import Board, TakeOff, Unload
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.footwork import StandFast
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.jumping import Jump
from sim.games.skirmish.rules.movement.movement import Charge, Move
from sim.games.skirmish.rules.movement.overwatch import HoldFire, Overwatch
from sim.games.skirmish.rules.scenario import skirmish
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.state import Command
from sim.games.skirmish.rules.strikes.strikes import Aim
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import BottleOut
from sim.table.terrain import Spot


def _spot(at: Iterable[float]) -> Spot:
    """A point with no height is on the ground."""
    place = given.place(at)
    return place if len(place) == 3 else (*place, 0)


def _waypoints(via: Iterable[Iterable[float]]) -> tuple[Spot, ...]:
    if not isinstance(via, Iterable):
        raise BadInput(f"via is a list of points, not {via!r:.40}.")
    return tuple(map(_spot, via))


class Game(AnyGame):
    """Each command returns the events that it caused, or raises `BadInput` and changes nothing."""

    def position(self, name: str) -> Spot | None:
        """Where a fighter or a craft is; None if it is not on the table."""
        skirmish(self._state.scenario)
        model: Fighter | Craft = self._history.state.model(name)
        on_table = model.place == "table" if isinstance(model, Fighter) else model.on_table
        return model.at if on_table else None

    def call_craft(
        self, craft: str, fighters: Iterable[str] = (), at: Iterable[float] | None = None
    ) -> list[Logged]:
        return self._play(CallCraft(craft, given.names(fighters), None if at is None else given.point(at)))

    def call_strike(self, weapon: str, at: Iterable[float] | None = None, heading: float = 0) -> list[Logged]:
        return self._play(CallStrike(weapon, None if at is None else given.point(at), strip_heading(heading)))

    def land(self, at: Iterable[float], stunts: Iterable[str] = ()) -> list[Logged]:
        return self._play(Land(given.place(at), given.names(stunts)))

    def aim(self, at: Iterable[float], heading: float = 0) -> list[Logged]:
        return self._play(Aim(given.point(at), strip_heading(heading)))

    def unload(self, craft: str) -> list[Logged]:
        return self._play(Unload(craft))

    def board(self, fighter: str, ship: str) -> list[Logged]:
        return self._play(Board(fighter, ship))

    def take_off(self, ship: str) -> list[Logged]:
        return self._play(TakeOff(ship))

    def move(self, fighter: str, to: Iterable[float], via: Iterable[Iterable[float]] = ()) -> list[Logged]:
        return self._play(Move(fighter, given.place(to), via=_waypoints(via)))

    def jump(self, fighter: str, to: Iterable[float], via: Iterable[Iterable[float]] = ()) -> list[Logged]:
        return self._play(Jump(fighter, _spot(to), _waypoints(via)))

    def charge(self, fighter: str, target: str) -> list[Logged]:
        return self._play(Charge(fighter, target))

    def shoot(
        self, fighter: str, target: str, weapon: str, mode: str | None = None, shared_with: Iterable[str] = ()
    ) -> list[Logged]:
        label = weapon if mode is None else f"{weapon} ({mode})"
        return self._play(Shoot(fighter, target, label, given.names(shared_with)))

    def hide(self, fighter: str) -> list[Logged]:
        return self._play(Hide(fighter))

    def overwatch(self, fighter: str) -> list[Logged]:
        return self._play(Overwatch(fighter))

    def hold_fire(self, fighter: str, hold: bool = True) -> list[Logged]:
        return self._play(HoldFire(fighter, bool(hold)))

    def stand_fast(self, fighter: str, stand: bool = True) -> list[Logged]:
        return self._play(StandFast(fighter, bool(stand)))

    def bottle_out(self) -> list[Logged]:
        return self._play(BottleOut())

    def done(self) -> list[Logged]:
        return self._play(Done())

    def _play(self, command: Command) -> list[Logged]:
        skirmish(self._state.scenario)
        return self._carry_out(command)
