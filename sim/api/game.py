"""Any game, for scripts. It wraps the engine's commands and state, so that those stay free to change."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from sim.api.scenarios import HouseFiles, listed_files, swap_rule
from sim.catalogue import bot_for, box_of, game_of, seat_of
from sim.dice.rolls import Roll
from sim.dice.sources import Ask, Rolled, Scripted, Seeded
from sim.engine.battle import Battle, Scenario
from sim.engine.events import Event
from sim.engine.game import Begin, Command, DiceWanted, Result
from sim.engine.history import Entry, History, Pending
from sim.engine.options import Decision, Option, View
from sim.engine.players import USUAL_TEMPERAMENT, Player
from sim.errors import BadInput
from sim.files import given
from sim.files.house import read_options, resumed_with

if TYPE_CHECKING:
    from sim.files.saves.campaign import Campaign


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


class AnyGame:
    """All that a script can do with a game, whichever game it is."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        game = game_of(scenario)
        self._take_up(History(game, game.set_up(scenario), given.seed(seed)))

    def _take_up(self, history: History[Any]) -> None:
        self._history = history
        self._players: tuple[str, ...] = ("human", "human")
        self._real_dice = False
        self._pending: Pending[Any] | None = None  # dice typed in the window before it was saved
        self._campaign: Campaign | None = None  # that this game is the leg in play of
        self._stand_in = False  # whether it is what a playtest hands to a policy, or a fork of that
        # By the identity of its state, so that an option is good again after `undo`.
        self._decisions: dict[int, tuple[Battle, Decision]] = {}

    @classmethod
    def _of(cls, history: History[Any]) -> Self:
        game = cls.__new__(cls)
        game._take_up(history)
        return game

    @classmethod
    def _standing_in(cls, decision: Decision, seed: int) -> Self:
        """A game that begins at a decision, and has nothing of the real one but what its side knows."""
        state = decision.known
        begun: Entry[Any] = Entry(Begin(), state, beats=(), human=False)
        game = cls._of(History(game_of(state.scenario), state, seed, (begun,)))
        game._stand_in = True
        game._bot = decision.bot
        game._decision = decision
        return game

    @cached_property
    def _bot(self) -> Player:
        return bot_for(self._state.scenario, USUAL_TEMPERAMENT)

    @property
    def _state(self) -> Battle:
        state: Battle = self._history.state
        return state

    @property
    def _decision(self) -> Decision:
        state = self._state
        if id(state) not in self._decisions:
            self._decision = Decision(seat_of(state.scenario), state, self._bot)
        return self._decisions[id(state)][1]

    @_decision.setter
    def _decision(self, decision: Decision) -> None:
        self._decisions[id(self._state)] = self._state, decision

    @property
    def seed(self) -> int:
        return self._history.seed

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def side(self) -> int:
        return self._state.side

    @property
    def waiting_for(self) -> str | None:
        """What the side to play must decide; None once the game is over."""
        return None if self.result else box_of(self._state.scenario).waiting_for(self._state)

    @property
    def result(self) -> Result | None:
        return self._state.result

    @property
    def events(self) -> list[Logged]:
        return _logged(self._history.events)

    @property
    def view(self) -> View:
        """What the side to play can see."""
        return self._decision.view

    def options(self) -> list[Option]:
        """Sensible legal commands, the bot's own choice first. There are none once the game is over."""
        return [option for _, option in self._decision.offers]

    def give(self, option: Option) -> list[Logged]:
        """One that a hidden enemy prevents comes to nothing, and leaves the options."""
        if self.result:
            raise BadInput("The game is over.")
        if not isinstance(option, Option):
            raise BadInput(f"give takes one of the game's options, not {option!r:.60}.")
        command = self._decision.command_for(option)
        if command is None:
            raise BadInput(f"{option!r} is of another game, or another moment. Ask for options() again.")
        if self._decision.is_prevented(command, self._state):
            self._decision = self._decision.without(command, self._state)
            return []
        return self._carry_out(command)

    def fork(self, seed: int | None = None) -> Self:
        """A copy whose future dice come from that seed. It takes the options that this game offers now."""
        old = self._history
        history = History(old.game, old.start, given.seed(seed), old.entries)
        history.missing_rules = old.missing_rules
        history.dropped_rules = old.dropped_rules
        fork = self._of(history)
        fork._players = self._players
        fork._stand_in = self._stand_in
        if box_of(self._state.scenario).seat():
            fork._decision = self._decision
        return fork

    def bot(self) -> list[Logged]:
        """Let the bot give one command for the side to play."""
        return self._carry_out(*self._bot.decide(self._state))

    def undo(self) -> None:
        self._history.undo()
        self._pending = None

    def redo(self) -> None:
        self._history.redo()

    def save(self, path: str | Path, force: bool = False) -> None:
        """It replaces an earlier save, but not a scenario or its picture unless forced."""
        from sim.files.outputs import SAVE, check_outputs
        from sim.files.save import Save, is_save, write_save

        if self._stand_in:  # once loaded, it could be given the real dice
            raise BadInput("The game that a playtest hands to a policy cannot be saved.")
        if os.path.exists(path) and not is_save(path):  # noqa: PTH110
            check_outputs({SAVE: path}, force=force, way_out="pass force=True")
        write_save(path, Save(self._history, self._players, self._real_dice, self._pending, self._campaign))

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
        game = cls._of(save.history)
        game._players = save.players
        game._real_dice = save.real_dice
        game._pending = save.pending
        game._campaign = save.campaign
        return game

    def _carry_out(self, command: Command[Any], reason: str = "") -> list[Logged]:
        if why_not := self._history.why_not_play():
            raise BadInput(
                f"{why_not} Give them to Game.load as house=FILE or swapped={{name: function}}, "
                "or pass stock_rules=True."
            )
        if self._pending:
            entry = self._play_with_typed_dice(self._pending, command, reason)
            self._pending = None
        else:
            # No real game has a stand-in's dice, so it is no use to guess the real seed.
            dice = Seeded(f"stand-in/{self.seed}") if self._stand_in else None
            entry = self._history.play(command, reason=reason, dice=dice)
        return _logged(beat.event for beat in entry.beats)

    def _play_with_typed_dice(self, pending: Pending[Any], command: Command[Any], reason: str) -> Entry[Any]:
        """The dice that were typed stand, and the seed rolls the rest."""
        typed: dict[Ask, Rolled | None] = dict(pending.typed)
        if pending.ask and pending.faces:
            typed[pending.ask] = Scripted(pending.faces, then=Seeded(self.seed)).faces(pending.ask)
        while True:
            try:
                return self._history.play(command, reason=reason, typed=typed)
            except DiceWanted as wanted:
                typed[wanted.ask] = None
