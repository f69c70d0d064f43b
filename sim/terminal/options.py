"""The arguments and options that several commands share.

`rule` gives a command both --house and --rule, in its one argument `options`. A command hands that to
`load_scenario(source, options)` or `sim.load(source, options)`.
With no scenario, it calls `options.over(rules)`.
"""

import re
from collections.abc import Callable
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Any, TypeVar

import click

from sim.files import given
from sim.files.house import read_options
from sim.files.options import Options as Options
from sim.table.terrain import Point, Spot

F = TypeVar("F", bound=Callable[..., Any])
_HOUSE = "hotlz.house"


def _parts(text: str) -> list[str]:
    """A list as people type it or paste it from a file: 24,30 or "24, 30" or [24, 30]."""
    return re.split(r"\s*,\s*|\s+", text.replace("−", "-").strip("()[] \t"))


def finite(text: str) -> float:
    try:
        if isfinite(number := float(text.replace("−", "-").rstrip('"″°'))):
            return number
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a finite number.")


def position(text: str) -> Point | Spot:
    if len(parts := _parts(text)) not in (2, 3) or not all(parts):
        raise ValueError(f"{text!r} is not a point. Write it with no spaces, like 24,30 or 12.5,30,6.")
    return given.place([finite(part) for part in parts])


def _house(context: click.Context, option: click.Parameter, files: tuple[str, ...]) -> None:
    context.meta[_HOUSE] = files


def _settings(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> Options:
    settings = {}
    for name, equals, value in (pair.rpartition("=") for pair in pairs):  # a model's name may hold an =
        if not equals:
            raise click.BadParameter(f"{value!r} is not NAME=VALUE. `hotlz rules` lists the names.")
        settings[name] = value
    return read_options(settings, context.meta[_HOUSE])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


FILE = click.Path(dir_okay=False, readable=False, path_type=Path)

scenario = click.argument("source", metavar="SCENARIO")
any_scenario = click.argument("source", metavar="[SCENARIO]", required=False)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
house = partial(
    click.option, "--house", multiple=True, metavar="FILE",
    help="Lay house rules over the scenario: a .toml or .py file, or a shipped one's name. Repeatable.",
)  # fmt: skip
_rule = click.option(
    "--rule", "options", multiple=True, metavar="NAME=VALUE", callback=_settings,
    help="Set a switch or number that `hotlz rules` lists, or a scenario's own, like Shrike.ld. Repeatable.",
)  # fmt: skip
# --house is eager so that it is known when --rule is read, whichever was typed first.
rule = together(house(is_eager=True, expose_value=False, callback=_house), _rule)
common = together(rule, as_json)
force = click.option(
    "--force", is_flag=True, help="Write even over a save, a scenario, its picture or another kind of file."
)
gang = click.option(
    "--gang", "gangs", multiple=True, metavar="NAME",
    help="In a campaign that takes any gang: one from the library, or its file.",
)  # fmt: skip
seed = click.option("--seed", type=int, metavar="N", help="Fixes the dice. Drawn at random if left out.")
