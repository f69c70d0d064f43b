"""A game on disk: everything that happened in it, so that loading never runs a rule."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sim.catalogue import GAMES, game_named, game_of
from sim.dice.sources import Ask, Rolled, faces_of
from sim.engine.battle import Battle, Scenario
from sim.engine.events import Event
from sim.engine.game import Beat, Command
from sim.engine.history import Entry, History, Pending
from sim.engine.players import MOST_COMMANDS
from sim.errors import BadInput, BrokenFile
from sim.files.atomic import write_whole
from sim.files.folders import SUFFIX, data_folder, saves_folder
from sim.files.saves.decode import BadData, read_key
from sim.files.saves.encode import changes, whole
from sim.files.saves.envelope import broken, compact, is_marked, seal, unseal
from sim.files.saves.picture import portable, with_named_picture

_NOTES = {"human": bool, "reason": str, "typed": tuple[str, ...], "rerolled": tuple[str, ...]}
_SUMMARY = {
    "name": str,
    "turn": int,
    "turns": int,
    "sides": tuple[str, str],
    "players": tuple[str, str],
    "finished": bool,
}
# The text of each entry last saved, by its identity and that of the state before it. Holding both objects
# keeps their identities from being reused.
_written: dict[tuple[int, int], tuple[Battle, Entry[Any], str]] = {}


@dataclass(frozen=True)
class Save:
    history: History[Any]
    players: tuple[str, ...] = ("human", "human")  # or a bot's temperament
    real_dice: bool = False
    pending: Pending[Any] | None = None


class Summary(NamedTuple):
    name: str
    turn: int
    turns: int
    sides: tuple[str, ...]
    players: tuple[str, ...]
    finished: bool
    saved: datetime  # in the local time zone


def write_save(path: str | Path, save: Save) -> None:
    """Safe to call from another thread while the game goes on. A failure leaves any old file whole."""
    path = Path(path)
    start = save.history.start
    entries = save.history.entries
    if len(entries) > MOST_COMMANDS:
        raise BadInput(
            f"The game cannot be saved: it has more than {MOST_COMMANDS:,} commands, which is the limit."
        )
    state = entries[-1].state
    game = game_of(start.scenario)
    summary = {
        "name": state.scenario.name,
        "turn": state.turn,
        "turns": game.last_turn(state),
        "sides": [side.name for side in state.sides],
        "players": save.players,
        "finished": state.result is not None,
        "saved": datetime.now().astimezone().isoformat(),
    }
    try:
        parts = {
            "game": compact(game.name),
            "summary": compact(summary),
            "seed": compact(save.history.seed),
            "swapped": compact([*start.rules.functions, *save.history.missing_rules]),
            "dropped": compact(save.history.dropped_rules),
            "real_dice": compact(save.real_dice),
            "pending": compact(save.pending and _pending_data(state, save.pending)),
            "scenario": _scenario_text(start.scenario),
            "start": compact(changes(game.state.of(start.scenario), start)),
            "entries": "[\n" + ",\n".join(_entry_texts(start, entries)) + "]",
        }
    except ValueError:
        raise BadInput("The game cannot be saved: it holds a number that is not finite.") from None
    content = "{" + ",\n".join(f'"{key}":{text}' for key, text in parts.items()) + "}"
    write_whole(path, seal(content), make_folder=path.parent in (data_folder(), saves_folder()))


def read_save(path: str | Path, prepare: Callable[[Scenario], Scenario] | None = None) -> Save:
    """`prepare` may change the scenario, as by swapping a rule again. Raises BrokenFile with the cause."""
    content = unseal(Path(path))
    try:
        players = _summary(content).players
        game = game_named(content["game"])
        scenario = read_key(game.scenario, content, "scenario")
        if "picture_path" in content:
            scenario = with_named_picture(scenario, read_key(str, content, "picture_path"))
        if prepare:
            scenario = prepare(scenario)
        start = read_key(game.state, content, "start", game.state.of(scenario))
        entries = _entries(start, read_key(list, content, "entries"))
        history = History(game, start, read_key(int, content, "seed"), entries)
        swapped = read_key(tuple[str, ...], content, "swapped")
        history.missing_rules = tuple(name for name in swapped if name not in scenario.rules.functions)
        history.dropped_rules = read_key(tuple[str, ...], content, "dropped")
        pending = read_key(dict | None, content, "pending")
        return Save(
            history,
            players,
            real_dice=read_key(bool, content, "real_dice"),
            pending=None if pending is None else _pending(history.state, pending),
        )
    except BadData as error:
        raise _unusable(Path(path), error) from None


def describe(path: str | Path) -> Summary:
    """What a menu shows of a save, without building the game. Raises BrokenFile with the cause."""
    try:
        return _summary(unseal(Path(path)))
    except BadData as error:
        raise _unusable(Path(path), error) from None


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


@lru_cache(1)
def _scenario_text(scenario: Scenario) -> str:
    return compact(whole(portable(scenario)))


def _entry_texts(state: Battle, entries: tuple[Entry[Any], ...]) -> list[str]:
    global _written
    known = _written
    written = {}
    texts = []
    for entry in entries:
        key = id(state), id(entry)
        written[key] = known.get(key) or (state, entry, compact(_entry_data(state, entry)))
        texts.append(written[key][2])
        state = entry.state
    _written = written
    return texts


def _entry_data(state: Battle, entry: Entry[Any]) -> dict[str, Any]:
    beats = []
    for beat in entry.beats:
        beats.append(
            {"event": whole(beat.event), "rolls": whole(beat.rolls), "state": changes(state, beat.state)}
        )
        state = beat.state
    notes = {key: getattr(entry, key) for key in _NOTES}
    return {"command": whole(entry.command), **notes, "beats": beats, "state": changes(state, entry.state)}


def _pending_data(state: Battle, pending: Pending[Any]) -> dict[str, Any]:
    return {
        "entry": _entry_data(state, pending.entry),
        "ask": whole(pending.ask),
        "typed": whole(tuple(pending.typed.items())),
        "faces": pending.faces,
    }


def _pending(state: Battle, data: Any) -> Pending[Any]:
    ask = read_key(Ask, data, "ask")
    faces = read_key(tuple[int, ...], data, "faces")
    if faces and (len(faces) >= ask.dice or any(face not in faces_of(ask.sides) for face in faces)):
        raise BadData("the faces typed so far do not fit their roll")
    typed = dict(read_key(tuple[tuple[Ask, Rolled | None], ...], data, "typed"))
    return Pending(_entry(state, read_key(dict, data, "entry")), ask, typed, faces)


def _entry(state: Battle, data: Any) -> Entry[Any]:
    beats = []
    for beat in read_key(list, data, "beats"):
        state = read_key(type(state), beat, "state", state)
        rolls = read_key(tuple[tuple[Ask, Rolled], ...], beat, "rolls")
        beats.append(Beat(read_key(Event, beat, "event"), state, rolls))
    state = read_key(type(state), data, "state", state)
    notes = {key: read_key(hint, data, key) for key, hint in _NOTES.items()}
    return Entry(read_key(Command, data, "command"), state, tuple(beats), **notes)


def _entries(state: Battle, given: list[Any]) -> tuple[Entry[Any], ...]:
    if not 1 <= len(given) <= MOST_COMMANDS:
        raise BadData(f"a save holds from 1 to {MOST_COMMANDS:,} commands, not {len(given):,}")
    entries = []
    for number, data in enumerate(given, 1):
        try:
            entries.append(_entry(state, data))
            state = entries[-1].state
        except BadData as error:
            error.where.insert(0, f"entry {number}")
            raise
    return tuple(entries)


def _summary(content: Any) -> Summary:
    game = read_key(str, content, "game")
    if game not in GAMES:
        raise BadData(f"the game {game!r:.40} is not in this version")
    data = read_key(dict, content, "summary")
    try:
        saved = datetime.fromisoformat(read_key(str, data, "saved")).astimezone()
    except (ValueError, OverflowError):
        raise BadData("its date is not a date") from None
    return Summary(**{key: read_key(hint, data, key) for key, hint in _SUMMARY.items()}, saved=saved)


def _unusable(path: Path, error: BadData) -> BrokenFile:
    """The fault to report for a save whose checksum is right, but whose data this version cannot use."""
    fault = ": ".join([*error.where, str(error)])
    return broken(path, f"The save cannot be used: {fault}. It may be from a newer version of Hot LZ.")
