"""A game on disk: everything that happened in it, so that loading never runs a rule."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from sim.catalogue import game_of
from sim.engine.battle import Scenario
from sim.engine.history import History, Pending
from sim.errors import BadInput
from sim.files.atomic import write_whole
from sim.files.folders import SUFFIX, data_folder, saves_folder
from sim.files.saves.campaign import Campaign, campaign_text, read_campaign
from sim.files.saves.decode import BadData, read_key
from sim.files.saves.envelope import compact, is_marked, seal, unseal, unusable
from sim.files.saves.history import (
    history_parts,
    joined,
    known_game,
    pending_data,
    read_history,
    read_pending,
)

_SUMMARY = {
    "name": str,
    "turn": int,
    "turns": int,
    "sides": tuple[str, str],
    "players": tuple[str, str],
    "finished": bool,
}


@dataclass(frozen=True)
class Save:
    history: History[Any]
    players: tuple[str, ...] = ("human", "human")  # or a bot's temperament
    real_dice: bool = False
    pending: Pending[Any] | None = None
    campaign: Campaign | None = None  # of which `history` is the leg in play

    @property
    def name(self) -> str:
        return self.campaign.plan.name if self.campaign else str(self.history.state.scenario.name)

    @property
    def finished(self) -> bool:
        """A campaign is not, between its battles."""
        return self.history.state.result is not None and (self.campaign is None or self.campaign.over)

    @property
    def stage(self) -> str:
        """Where a campaign is about its present battle: "Before", "After", or nothing while it is fought."""
        if self.history.state.result or (self.campaign and self.campaign.standing.interlude):
            return "After"
        return "" if self.pending or len(self.history.entries) > 1 else "Before"


class Summary(NamedTuple):
    name: str
    turn: int
    turns: int
    sides: tuple[str, ...]
    players: tuple[str, ...]
    finished: bool
    saved: datetime  # in the local time zone
    battle: str = ""  # in a campaign, the one that it has reached
    stage: str = ""  # and "Before" or "After", unless that is being fought


def write_save(path: str | Path, save: Save) -> None:
    """Safe to call from another thread while the game goes on. A failure leaves any old file whole."""
    path = Path(path)
    save = replace(save, history=copy(save.history))
    state = save.history.state
    summary = {
        "name": save.name,
        "turn": state.turn,
        "turns": game_of(state.scenario).last_turn(state),
        "sides": [side.name for side in state.sides],
        "players": save.players,
        "finished": save.finished,
        "saved": datetime.now().astimezone().isoformat(),
    }
    if save.campaign:
        summary["battle"] = save.campaign.standing.battle
        summary["stage"] = save.stage
    try:
        parts = {
            "summary": compact(summary),
            "real_dice": compact(save.real_dice),
            "pending": compact(save.pending and pending_data(state, save.pending)),
            **history_parts(save.history),
        }
        if save.campaign:
            parts["campaign"] = campaign_text(save.campaign)
    except ValueError:
        raise BadInput("The game cannot be saved: it holds a number that is not finite.") from None
    write_whole(path, seal(joined(parts)), make_folder=path.parent in (data_folder(), saves_folder()))


def read_save(path: str | Path, prepare: Callable[[Scenario], Scenario] | None = None) -> Save:
    """`prepare` may change the scenario, as by swapping a rule again. Raises BrokenFile with the cause."""
    content = unseal(Path(path))
    try:
        players = _summary(content).players
        history = read_history(content, prepare)
        pending = read_key(dict | None, content, "pending")
        return Save(
            history,
            players,
            real_dice=read_key(bool, content, "real_dice"),
            pending=None if pending is None else read_pending(history.state, pending),
            campaign=read_campaign(content, history) if "campaign" in content else None,
        )
    except BadData as error:
        raise unusable(Path(path), error) from None


def describe(path: str | Path) -> Summary:
    """What a menu shows of a save, without building the game. Raises BrokenFile with the cause."""
    try:
        return _summary(unseal(Path(path)))
    except BadData as error:
        raise unusable(Path(path), error) from None


def is_save(path: str | Path) -> bool:
    """Whether a file is meant as a save, by its name or its first words. It may still be damaged."""
    if Path(path).suffix.lower() == SUFFIX:
        return True
    try:
        # Looking into a pipe would use up the scenario that is coming through it.
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return is_marked(file.read(200))
    except OSError:
        return False


def _summary(content: Any) -> Summary:
    known_game(read_key(str, content, "game"))
    data = read_key(dict, content, "summary")
    try:
        saved = datetime.fromisoformat(read_key(str, data, "saved")).astimezone()
    except (ValueError, OverflowError):
        raise BadData("its date is not a date") from None
    reached = {key: read_key(str, data, key) for key in ("battle", "stage") if key in data}
    given = {key: read_key(hint, data, key) for key, hint in _SUMMARY.items()}
    return Summary(**given, **reached, saved=saved)
