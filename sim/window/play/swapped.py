"""The question before a game goes on without the rules that were swapped in it."""

from typing import Any

from sim.window.play.tool import Desk
from sim.window.shell import Message
from sim.window.ui import Action
from sim.window.widgets import Button


def with_permission(desk: Desk[Any], play_on: Action) -> None:
    """Play on, but ask first if the game's swapped rules are missing."""
    shell = desk.shell
    history = desk.match.history
    if not history.missing_rules:
        play_on()
        return

    def agree() -> None:
        history.use_stock_rules()
        shell.ask(None)
        play_on()

    shell.ask(
        Message(
            "Play on under the stock rules?",
            f"{history.why_not_play()}\nYou can watch it and write its report as it is.",
            Button(shell.home, shell.go_home),
            Button("Only watch", lambda: shell.ask(None), "Enter", primary=True),
            Button("Use the stock rules", agree),
        )
    )
