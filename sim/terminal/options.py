"""The arguments and options that several commands share."""

import re
from collections.abc import Callable
from math import isfinite
from pathlib import Path
from typing import Any, TypeVar

import click

from sim.dice.sources import check_faces
from sim.files import given
from sim.table.terrain import Point, Spot

F = TypeVar("F", bound=Callable[..., Any])
Options = dict[str, str]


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


def faces(text: str) -> tuple[int, ...]:
    parts = _parts(text) if text.strip() else []
    if not all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts):
        raise ValueError(f"{text!r} is not a list of die faces, like 5,6,2.")
    check_faces(found := tuple(map(int, parts)))
    return found


def _settings(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> Options:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE. `hotlz rules` lists the names.")
    return dict(pair.split("=", 1) for pair in pairs)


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
rule = click.option(
    "--rule", "options", multiple=True, metavar="NAME=VALUE", callback=_settings,
    help="Set a switch or number that `hotlz rules` lists. Repeatable.",
)  # fmt: skip
common = together(rule, as_json)
force = click.option(
    "--force", is_flag=True, help="Write even over a save, a scenario, its picture or another kind of file."
)
seed = click.option("--seed", type=int, metavar="N", help="Fixes the dice. Drawn at random if left out.")

dice = together(
    click.option("--dice", type=faces, default="", metavar="5,6,...", help="Faces, in the order rolled."),
    click.option("--bearing", type=finite, metavar="DEG", help="Of the scatter, clockwise from north."),
    seed,
)
exports = together(
    click.option("--png", type=FILE, help="Draw the scatter on the table."),
    click.option("--csv", type=FILE, help="Write the figures for a spreadsheet."),
    force,
)
