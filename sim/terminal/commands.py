"""How a game adds its own commands."""

from typing import NamedTuple

import click


class Commands(NamedTuple):
    main: tuple[click.Command, ...] = ()  # `hotlz NAME`
    odds: tuple[click.Command, ...] = ()  # `hotlz odds NAME`
