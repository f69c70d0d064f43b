"""Loading a scenario, and changing its rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.house import read_options
from sim.files.scenario import load_scenario
from sim.files.swaps import house_rule as house_rule
from sim.files.swaps import swapped

HouseFiles = str | Path | Iterable[str | Path]


def load(
    scenario: str | Path, rules: Mapping[str, object] | None = None, house: HouseFiles | None = None
) -> Scenario:
    """A scenario, by its path or shipped name, under house-rule files and then under `rules`.

    `rules` sets switches and numbers, and the scenario's own numbers such as `Shrike.ld`.
    """
    if rules is None:
        rules = {}
    if house is not None:
        rules = read_options(rules, listed_files(house))
    return load_scenario(scenario, rules)


def listed_files(house: HouseFiles) -> list[str | Path]:
    """A lone path stands for a list of one."""
    files: list[Any] = list(house) if isinstance(house, Iterable) and not isinstance(house, str) else [house]
    if not all(isinstance(each, str | PathLike) for each in files):
        raise BadInput(f"house is a file's path, a shipped file's name or a list of them, not {house!r:.40}.")
    return files


def swap_rule(scenario: Scenario, name: str, house_rule: Callable[..., Any]) -> Scenario:
    """A copy that calls `house_rule(usual, *arguments)` where the scenario calls `usual(*arguments)`."""
    return replace(scenario, rules=swapped(scenario.rules, name, house_rule))
