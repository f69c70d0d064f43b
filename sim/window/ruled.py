"""Whatever has house rules that a player can change, and how those rules are named."""

from dataclasses import replace
from functools import lru_cache

from sim.engine.battle import House, Scenario
from sim.engine.rulebook import Rulebook, Value, shown
from sim.errors import BadInput
from sim.files.house import with_house
from sim.files.layers import layer_of
from sim.files.scenario import as_filed, changed_settings, read_again, with_rules
from sim.words import count

MOST_NAMED = 2  # changed settings that are spelt out in a name


class Ruled:
    """A subclass says what its scenario is, and how to put another version of it in its place."""

    own_title = "The scenario's own rules"

    @property
    def scenario(self) -> Scenario:
        raise NotImplementedError

    def use_rules(self, scenario: Scenario) -> None:
        raise NotImplementedError

    @property
    def is_own(self) -> bool:
        """Whether there is nothing for `restore` to take off."""
        return all(each.swaps for each in self.scenario.house) and not hand_changes(self.scenario)

    def set(self, name: str, value: object) -> None:
        self.use_rules(with_rules(self.scenario, {name: value}))

    def take_up(self, house: House) -> None:
        """Lay a file over all else. It takes the place of an earlier version of itself."""
        others = [each for each in self.scenario.house if each.file != house.file]
        laid = with_house(self.scenario, [*others, house])
        self.use_rules(with_rules(laid, dict(layer_of(house, laid.game, []).options)))

    def put_down(self, house: House) -> None:
        self.use_rules(with_house(self.scenario, [each for each in self.scenario.house if each != house]))

    def restore(self) -> None:
        """Rules in Python stay, since only the command line could bring them back."""
        self.use_rules(as_filed(self.scenario, _in_python(self.scenario)))

    def saved_as(self, house: House) -> None:
        """The present rules have been written to that file, and go by its name from now on."""
        now = self.scenario
        self.use_rules(read_again(now, [house, *_in_python(now)], now.numbers))


def _in_python(scenario: Scenario) -> list[House]:
    return [each for each in scenario.house if each.swaps]


@lru_cache(8)
def hand_changes(scenario: Scenario) -> dict[str, Value]:
    """What has been set over the scenario's file and its house-rule files."""
    try:
        return changed_settings(scenario)
    except BadInput:  # an old save's scenario, whose text no longer reads
        return not_stock(scenario.rules)


def not_stock(rules: Rulebook) -> dict[str, Value]:
    return {name: value for name, value in rules.values.items() if value != rules.settings[name].default}


def rules_name(scenario: Scenario) -> str:
    """The house rules in force, in a few words. Empty under the scenario's own rules."""
    changes = hand_changes(scenario)
    words = [f"{name} = {shown(value)}" for name, value in changes.items()]
    if len(words) > MOST_NAMED:
        words = [count(len(words), "change")]
    return " + ".join([*scenario.house_names, *words])


def under_rules_of(old: Scenario, new: Scenario) -> Scenario:
    """Another scenario of the same game, under the house rules that were chosen for the old one."""
    # The old scenario's own stunts stay behind, and so do their settings.
    known = as_filed(new, old.house).rules.settings
    changes = {name: value for name, value in hand_changes(old).items() if name in known}
    if not (old.house or changes):
        return new
    swapped = replace(new, rules=replace(new.rules, functions=old.rules.functions))
    return read_again(swapped, old.house, changes)
