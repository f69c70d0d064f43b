"""What a command or a script sets over a scenario: house-rule files, and then settings by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from sim.engine.battle import House
from sim.engine.rulebook import Book
from sim.files.layers import rules_under
from sim.files.swaps import FileRule, swapped


class Options(dict[str, Any]):
    """The settings by name, with the house rules that go under them.

    With a scenario, hand it as it is to `load_scenario`. With none, call `over` on the stock rulebook.
    """

    def __init__(
        self, settings: Mapping[str, object] = {}, house: Sequence[House] = (), code: Sequence[FileRule] = ()
    ) -> None:
        super().__init__(settings)
        self.house = tuple(house)
        self.code = tuple(code)  # the functions of the Python files among `house`

    def over(self, rules: Book) -> Book:
        """That rulebook under the house rules and the settings."""
        return self.swapped_into(rules_under(rules, self.house)).changed(self)

    def swapped_into(self, rules: Book) -> Book:
        """That rulebook with the functions for the rules that it has."""
        for each in self.code:
            if each.rule in rules.rules:
                rules = swapped(rules, each.rule, each)
        return rules
