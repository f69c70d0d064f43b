"""A game for scripts. It wraps the engine's commands and state, so that those stay free to change."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from sim.api.scenarios import HouseFiles, listed_files, swap_rule
from sim.catalogue import bot_for, game_of
from sim.dice.rolls import Roll
from sim.dice.sources import Ask, Rolled, Scripted, Seeded
from sim.engine.battle import Scenario
from sim.engine.events import Event
from sim.engine.game import DiceWanted, Result
from sim.engine.history import Entry, History, Pending
from sim.engine.players import USUAL_TEMPERAMENT, Player
from sim.errors import BadInput
from sim.files import given
from sim.files.house import read_options, resumed_with
from sim.games.skirmish.api import strip_heading
from sim.games.skirmish.rules.calling.calls import CallCraft, CallStrike
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.passengers import Board, Passengers, TakeOff, Unload
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.footwork import StandFast
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.jumping import Jump
from sim.games.skirmish.rules.movement.movement import Charge, Move
from sim.games.skirmish.rules.movement.overwatch import HoldFire, Overwatch
from sim.games.skirmish.rules.scenario import skirmish
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.state import Command, Skirmish
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import BottleOut
from sim.table.terrain import Spot

QUESTIONS = {ChooseLZ: "lz", ChooseAim: "aim", Passengers: "passengers"}


class Logged(NamedTuple):
    """An entry of the log."""

    rule: str
    title: str
    verdict: str
    text: str
    roll: Roll | None


def _logged(events: Iterable[Event]) -> list[Logged]:
    return [
        Logged(event.rule, event.line.title, event.line.verdict, event.line.text, event.roll)
        for event in events
        if event.line.title
    ]


def _spot(at: Iterable[float]) -> Spot:
    """A point with no height is on the ground."""
    place = given.place(at)
    return place if len(place) == 3 else (*place, 0)


def _waypoints(via: Iterable[Iterable[float]]) -> tuple[Spot, ...]:
    if not isinstance(via, Iterable):
        raise BadInput(f"via is a list of points, not {via!r:.40}.")
    return tuple(map(_spot, via))


class Game:
    """Each command returns the events that it caused, or raises `BadInput` and changes nothing."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        game = game_of(scenario)
        self._history: History[Skirmish] = History(game, game.set_up(scenario), given.seed(seed))
        self._players: tuple[str, ...] = ("human", "human")
        self._real_dice = False
        self._pending: Pending[Skirmish] | None = None  # dice typed in the window before it was saved

    @property
    def seed(self) -> int:
        return self._history.seed

    @property
    def turn(self) -> int:
        return self._history.state.turn

    @property
    def side(self) -> int:
        return self._history.state.side

    @property
    def waiting_for(self) -> str | None:
        """What the side to play must decide; None once the game is over."""
        state = self._history.state
        asked = (word for step, word in QUESTIONS.items() if isinstance(state.decision, step))
        return None if state.result else next(asked, state.phase)

    @property
    def result(self) -> Result | None:
        return self._history.state.result

    @property
    def events(self) -> list[Logged]:
        return _logged(self._history.events)

    def position(self, name: str) -> Spot | None:
        """Where a fighter or a craft is; None if it is not on the table."""
        skirmish(self._history.state.scenario)
        model = self._history.state.model(name)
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

    def bot(self) -> list[Logged]:
        """Let the bot give one command for the side to play."""
        return self._give(*self._bot.decide(self._history.state))

    def undo(self) -> None:
        self._history.undo()
        self._pending = None

    def redo(self) -> None:
        self._history.redo()

    def save(self, path: str | Path, force: bool = False) -> None:
        """It replaces an earlier save, but not a scenario or its picture unless forced."""
        from sim.files.outputs import SAVE, check_outputs
        from sim.files.save import Save, is_save, write_save

        if os.path.exists(path) and not is_save(path):  # noqa: PTH110
            check_outputs({SAVE: path}, force=force, way_out="pass force=True")
        write_save(path, Save(self._history, self._players, self._real_dice, self._pending))

    @classmethod
    def load(
        cls,
        path: str | Path,
        swapped: Mapping[str, Callable[..., Any]] | None = None,
        stock_rules: bool = False,
        house: HouseFiles = (),
    ) -> Self:
        """A game with swapped rules plays on with `stock_rules`, or if `house` or `swapped` gives them."""
        from sim.files.save import read_save

        def swap(scenario: Scenario) -> Scenario:
            scenario = resumed_with(scenario, read_options({}, listed_files(house)))
            for name, house_rule in (swapped or {}).items():
                scenario = swap_rule(scenario, name, house_rule)
            return scenario

        save = read_save(path, swap)
        if stock_rules:
            save.history.use_stock_rules()
        game = cls.__new__(cls)
        game._history = save.history
        game._players = save.players
        game._real_dice = save.real_dice
        game._pending = save.pending
        return game

    @cached_property
    def _bot(self) -> Player:
        return bot_for(self._history.state.scenario, USUAL_TEMPERAMENT)

    def _play(self, command: Command) -> list[Logged]:
        skirmish(self._history.state.scenario)
        return self._give(command)

    def _give(self, command: Command, reason: str = "") -> list[Logged]:
        if why_not := self._history.why_not_play():
            raise BadInput(
                f"{why_not} Give them to Game.load as house=FILE or swapped={{name: function}}, "
                "or pass stock_rules=True."
            )
        if self._pending:
            entry = self._play_with_typed_dice(self._pending, command, reason)
            self._pending = None
        else:
            entry = self._history.play(command, reason=reason)
        return _logged(beat.event for beat in entry.beats)

    def _play_with_typed_dice(
        self, pending: Pending[Skirmish], command: Command, reason: str
    ) -> Entry[Skirmish]:
        """The dice that were typed stand, and the seed rolls the rest."""
        typed: dict[Ask, Rolled | None] = dict(pending.typed)
        if pending.ask and pending.faces:
            typed[pending.ask] = Scripted(pending.faces, then=Seeded(self.seed)).faces(pending.ask)
        while True:
            try:
                return self._history.play(command, reason=reason, typed=typed)
            except DiceWanted as wanted:
                typed[wanted.ask] = None
