"""The `hotlz` group: its commands, and how any of them refuses."""

import io
import os
import sys
from collections.abc import Iterator
from typing import Any

import click

from sim.catalogue import boxes
from sim.cli.odds import odds
from sim.errors import BadInput
from sim.shipped import CAMPAIGNS, SCENARIOS
from sim.terminal.commands import LazyGroup
from sim.terminal.printing import harmless


class Refusal(click.ClickException):
    exit_code = 2

    def show(self, file: object = None) -> None:
        # With no "Error:" in front, each of a file's faults starts with the file's name.
        click.echo(harmless(self.message), err=True)


def _is_shipped(name: str) -> bool:
    return any((folder / f"{name[:80]}.toml").is_file() for folder in (SCENARIOS, CAMPAIGNS))


class Group(LazyGroup):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        os.environ["PYTHONSAFEPATH"] = (
            "1"  # no Python that is started from here imports from the working folder
        )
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

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] == "help":
            args = [*args[1:], "--help"]
        elif args[0].endswith((".toml", ".hotlz")) or _is_shipped(args[0]):
            ctx.fail(f"Say what to do with it, as in: hotlz play {args[0]}")
        return super().resolve_command(ctx, args)

    def every_command(self) -> Iterator[click.Command]:
        yield odds

        from sim.cli import playing, rules, scenarios
        from sim.cli.demo import demo

        yield from (playing.play, playing.replay, playing.report, playing.learn, demo, playing.edit)
        yield from (scenarios.scenarios, scenarios.check, scenarios.render, rules.rules)
        for box in boxes():
            if commands := box.commands():
                yield from commands.main

        from sim.cli.balance import balance
        from sim.cli.playtest import playtest

        yield from (playtest, balance)


@click.group(
    cls=Group,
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
        from sim.cli.playing import open_window

        open_window()
