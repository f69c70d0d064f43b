"""One game's history as the parts of a save's content, and back."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from sim.catalogue import GAMES, game_named, game_of
from sim.dice.sources import Ask, Rolled, faces_of
from sim.engine.battle import Battle, Scenario
from sim.engine.events import Event
from sim.engine.game import Beat, Command
from sim.engine.history import Entry, History, Pending
from sim.engine.players import MOST_COMMANDS
from sim.errors import BadInput
from sim.files.saves.decode import BadData, read_key
from sim.files.saves.encode import changes, whole
from sim.files.saves.envelope import compact
from sim.files.saves.picture import portable, with_named_picture

_NOTES = {"human": bool, "reason": str, "typed": tuple[str, ...], "rerolled": tuple[str, ...]}
# The text of each entry last saved, by its identity and that of the state before it. Holding both objects
# keeps their identities from being reused.
_written: dict[tuple[int, int], tuple[Battle, Entry[Any], str]] = {}


def history_parts(history: History[Any]) -> dict[str, str]:
    """The JSON text of each key."""
    start = history.start
    entries = history.entries
    if len(entries) > MOST_COMMANDS:
        raise BadInput(
            f"The game cannot be saved: it has more than {MOST_COMMANDS:,} commands, which is the limit."
        )
    game = game_of(start.scenario)
    return {
        "game": compact(game.name),
        "seed": compact(history.seed),
        "swapped": compact([*start.rules.functions, *history.missing_rules]),
        "dropped": compact(history.dropped_rules),
        "scenario": _scenario_text(start.scenario),
        "start": compact(changes(game.state.of(start.scenario), start)),
        "entries": "[\n" + ",\n".join(_entry_texts(start, entries)) + "]",
    }


def joined(parts: Mapping[str, str]) -> str:
    return "{" + ",\n".join(f'"{key}":{text}' for key, text in parts.items()) + "}"


def known_game(name: str) -> str:
    if name not in GAMES:
        raise BadData(f"the game {name!r:.40} is not in this version")
    return name


def read_history(content: Any, prepare: Callable[[Scenario], Scenario] | None = None) -> History[Any]:
    game = game_named(known_game(read_key(str, content, "game")))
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
    return history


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


def pending_data(state: Battle, pending: Pending[Any]) -> dict[str, Any]:
    return {
        "entry": _entry_data(state, pending.entry),
        "ask": whole(pending.ask),
        "typed": whole(tuple(pending.typed.items())),
        "faces": pending.faces,
    }


def read_pending(state: Battle, data: Any) -> Pending[Any]:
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
