"""The `hotlz` group: its commands, and how any of them refuses."""

import io
import os
import sys
from typing import Any

import click

from sim.cli import editing, games, making, odds, playtest, roll, rules, scenarios
from sim.cli.printing import harmless
from sim.errors import BadInput


class Refusal(click.ClickException):
    exit_code = 2

    def show(self, file: object = None) -> None:
        # With no "Error:" in front, each of a file's faults starts with the file's name.
        click.echo(harmless(self.message), err=True)


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A file or a pipe gets every letter of a name; a console gets those that it has.
            sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as fault:
            raise Refusal(str(fault)) from None
        except click.UsageError as fault:
            if (message := harmless(fault.format_message())) != fault.format_message():
                raise click.UsageError(message, fault.ctx) from None
            raise
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as fault:
            raise Refusal(str(fault)) from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="hotlz", prog_name="Hot LZ")
@click.pass_context
def main(context: click.Context) -> None:
    """Drop-ship landings and orbital strikes on a real table, with exact odds.

    With no command, opens the window at its menu.
    """
    if context.invoked_subcommand is None:
        games.open_window()


for command in (
    *(games.play, games.replay, games.report, games.learn, games.demo, games.lab),
    *(odds.odds, roll.roll, playtest.playtest, scenarios.sight),
    *(editing.edit, making.bring_in, making.generate),
    *(scenarios.scenarios, scenarios.check, scenarios.render, rules.rules),
):
    main.add_command(command)
