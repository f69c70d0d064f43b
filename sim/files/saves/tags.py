"""Every kind of thing that a save may hold. Nothing else is ever built from a file.

Tags and field names are the file format: a class may be renamed or moved, but its tag stays, and a new
field needs a default.
"""

from functools import cache

from sim.dice.rolls import Roll
from sim.engine.events import Event, GameOver, TurnBegan
from sim.engine.game import Begin, Result
from sim.games import GAMES, part
from sim.table.table import Table
from sim.table.terrain import Ground, Ladder, Piece

SHARED: dict[str, type] = {
    "table": Table,
    "piece": Piece,
    "ladder": Ladder,
    "ground": Ground,
    "result": Result,
    "begin": Begin,
    "roll": Roll,
    "event": Event,
    "turn-began": TurnBegan,
    "game-over": GameOver,
}


@cache
def kinds() -> dict[str, type]:
    return SHARED | {tag: kind for game in GAMES for tag, kind in part("files.{}.tags", game).KINDS.items()}


@cache
def tags() -> dict[type, str]:
    return {kind: tag for tag, kind in kinds().items()}
