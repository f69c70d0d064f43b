"""What a player is to the engine, and a game between two of them with no window."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from sim.engine.game import Command, Game, S
from sim.engine.history import History
from sim.errors import BadInput

TEMPERAMENTS = ("cautious", "steady", "reckless")  # every game's bot has these
USUAL_TEMPERAMENT = "steady"
MOST_COMMANDS = 5000


class Choice(NamedTuple):
    command: Command[Any]
    reason: str  # one short line for whoever is watching


class Player(Protocol):
    def decide(self, state: Any) -> Choice: ...


def play_out(game: Game[S], start: S, seed: int, players: Sequence[Player]) -> History[S]:
    history = History(game, start, seed)
    while not (state := history.state).result:
        if len(history.entries) >= MOST_COMMANDS:
            raise BadInput(f"The game had not ended after {MOST_COMMANDS} commands.")
        command, reason = players[state.side].decide(state)
        history.play(command, human=False, reason=reason)
    return history
