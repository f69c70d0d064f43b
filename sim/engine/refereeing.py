"""What the referee of any game can do."""

from dataclasses import dataclass, replace
from typing import Any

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
            state.rules.settings[self.setting].read(self.value)
        except BadInput as fault:
            raise Refused(str(fault)) from None

    def run(self, play: Play[Any]) -> None:
        old = play.state.scenario
        rules = old.rules.changed({self.setting: self.value})
        # A new scenario, since caches and the worker know a scenario and its rulebook by their identity.
        play.state = replace(play.state, scenario=replace(old, rules=rules))
        was = old.rules.values[self.setting]
        play.emit(SettingChanged("referee", setting=self.setting, was=was, value=rules.values[self.setting]))
