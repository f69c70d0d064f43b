"""Loading a scenario, and changing its rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sim.engine.battle import Scenario
from sim.engine.rulebook import SWAPPABLE, Rulebook
from sim.errors import BadInput
from sim.files.given import named
from sim.files.scenario import load_scenario


def load(scenario: str | Path, rules: Mapping[str, object] | None = None) -> Scenario:
    """A scenario, by its path or shipped name. `rules` sets switches and numbers over the file's own."""
    return load_scenario(scenario, rules or {})


def swap_rule(scenario: Scenario, name: str, house_rule: Callable[..., Any]) -> Scenario:
    """A copy that calls `house_rule(usual, *arguments)` where the scenario calls `usual(*arguments)`."""
    name = named(
        "rule that can be swapped", name, [each for each in scenario.rules.rules if each in SWAPPABLE]
    )
    if not callable(house_rule):
        raise BadInput(f"The house rule for {name} must be a function, not {house_rule!r:.40}.")
    usual, before = SWAPPABLE[name], scenario.rules.functions

    def swapped(rules: Rulebook, *arguments: object) -> object:
        # The numbers are those of the rulebook that asks, which may have changed since the swap.
        return house_rule(partial(usual, replace(rules, functions=before)), *arguments)

    return replace(scenario, rules=scenario.rules.swapped(name, swapped))
