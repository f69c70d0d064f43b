"""How a game adds its own commands, and a group that imports only those that it must."""

from collections.abc import Iterator
from typing import NamedTuple

import click


class Commands(NamedTuple):
    main: tuple[click.Command, ...] = ()  # `hotlz NAME`
    odds: tuple[click.Command, ...] = ()  # `hotlz odds NAME`


class LazyGroup(click.Group):
    def every_command(self) -> Iterator[click.Command]:
        """In the order of --help. Import each only when it is reached, so that the earlier start sooner."""
        raise NotImplementedError

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [str(command.name) for command in self.every_command()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # click suggests a misspelt command's name from among those that it has.
        for command in self.every_command():
            self.add_command(command)
            if command.name == cmd_name:
                break
        return super().get_command(ctx, cmd_name)
