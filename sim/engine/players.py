"""What a player is to the engine, and a game between two of them with no window."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from sim.engine.game import Command, Game, S
from sim.engine.history import History
from sim.errors import BadInput

TEMPERAMENTS = ("cautious", "steady", "reckless")  # every game's bot has these
USUAL_TEMPERAMENT = "steady"
# The largest scenario has 400 fighters and 100 turns, and this leaves each of them six commands a turn.
MOST_COMMANDS = 250_000
MOST_IN_A_TURN = 5000  # beyond this, the bots are going round in circles


class Choice(NamedTuple):
    command: Command[Any]
    reason: str  # one short line for whoever is watching


class Player(Protocol):
    def decide(self, state: Any) -> Choice: ...


def play_out(game: Game[S], start: S, seed: int, players: Sequence[Player]) -> History[S]:
    history = History(game, start, seed)
    play_on(history, players)
    return history


def play_on(history: History[Any], players: Sequence[Player], undoable: bool = False) -> None:
    """To the game's end. If `undoable`, one undo takes all of it back."""
    first = len(history.entries)
    turn = history.state.turn
    turn_began = first - 1
    while not (state := history.state).result:
        given = len(history.entries)
        if state.turn != turn:
            turn = state.turn
            turn_began = given
        if given >= MOST_COMMANDS or given - turn_began >= MOST_IN_A_TURN:
            raise BadInput(f"The game had not ended after {given} commands, in turn {turn}.")
        command, reason = players[state.side].decide(state)
        history.play(command, human=undoable and given == first, reason=reason)
