"""What the referee of any game can do."""

from dataclasses import dataclass, replace
from typing import Any

from sim.catalogue import game_of
from sim.engine.battle import Battle
from sim.engine.events import Event
from sim.engine.game import Command, Play
from sim.engine.rulebook import Value
from sim.errors import BadInput, Refused
from sim.saved import saved


@saved("setting-changed")
@dataclass(frozen=True, kw_only=True)
class SettingChanged(Event):
    setting: str
    was: Value
    value: Value


@saved("change-setting")
@dataclass(frozen=True)
class ChangeSetting(Command[Any]):
    """Play on under another value of a switch or number. Models keep the values that they began with."""

    setting: str
    value: Value

    def check(self, state: Battle) -> None:
        if state.result:
            raise Refused("The game is over.")
        if self.setting not in state.rules.settings:
            raise Refused(f"No switch or number is called '{self.setting}'.")
        try:
            after = self._changed(state)
        except BadInput as fault:
            raise Refused(str(fault)) from None
        game = game_of(state.scenario)
        if game.last_turn(after) < min(state.turn, game.last_turn(state)):
            raise Refused(f"It is {game.turn.lower()} {state.turn} already, so the game cannot end sooner.")

    def run(self, play: Play[Any]) -> None:
        was = play.state.rules.values[self.setting]
        play.state = self._changed(play.state)
        value = play.state.rules.values[self.setting]
        play.emit(SettingChanged("referee", setting=self.setting, was=was, value=value))

    def _changed(self, state: Battle) -> Battle:
        """With a new scenario, since caches and the worker know one and its rulebook by their identity."""
        rules = state.rules.changed({self.setting: self.value})
        return replace(state, scenario=replace(state.scenario, rules=rules))
