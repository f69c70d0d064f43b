"""The format holds everything that a game can, and what an earlier release wrote still opens."""

import importlib
import json
import pkgutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

import sim.games
from sim.catalogue import boxes
from sim.draw.terrain.backdrop import backdrop
from sim.engine.events import Event
from sim.engine.game import Command, Step
from sim.files.save import describe, read_save
from sim.files.saves.decode import read
from sim.files.saves.encode import whole
from sim.files.saves.migrations import FORMAT, STEPS, migrated
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.strikes.pods import DropPod
from sim.saved import KINDS, TAGS
from tests.playtest.games import FIXTURES, play_on

GAMES = [box.game() for box in boxes()]  # which makes their tags known
IN_PLAY = {tag: kind for tag, kind in KINDS.items() if issubclass(kind, Command | Step | Event)}


def descendants(base):
    return {base}.union(*map(descendants, base.__subclasses__()))


def example(hint):
    kind, args = get_origin(hint) or hint, get_args(hint)
    if kind is Literal:
        return args[-1]
    if kind in (Union, UnionType):
        return None if args[0] is Weapon else example(args[0])  # a weapon may hold another, without end
    if kind is tuple:
        return tuple(example(each) for each in args if each is not ...)
    if kind is Mapping:
        return {example(args[0]): example(args[1])}
    if is_dataclass(kind):
        return kind(**{each.name: example(get_type_hints(kind)[each.name]) for each in fields(kind)})
    if issubclass(kind, tuple):
        return kind(*map(example, get_type_hints(kind).values()))
    return {str: "Zoë", int: 2, float: 0.1, bool: True}[kind]


def holds(now, then):
    """Whether all the old data is there. Fields may have been added since."""
    if isinstance(then, dict):
        return all(holds(now[key], each) for key, each in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_command_step_and_event_has_a_tag():
    for module in pkgutil.walk_packages(sim.games.__path__, "sim.games."):
        importlib.import_module(module.name)
    kinds = filter(is_dataclass, descendants(Command) | descendants(Step) | descendants(Event))
    # Private ones belong to trials, which are never part of a history.
    public = {kind for kind in kinds if kind.__module__.startswith("sim.") and kind.__name__[0] != "_"}
    assert public - TAGS.keys() == set(), "mark these with @saved"


def test_loading_the_games_rules_makes_every_tag_known():
    """In a fresh interpreter, as when a save is the first thing opened."""
    script = (
        "import sim.catalogue as c, sim.files.save, sim.saved;"
        "[box.game() for box in c.boxes()]; print(*sim.saved.KINDS)"
    )
    known = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    # A campaign's save loads the forces of its own games, and tests/campaign opens one in this way.
    ours = {tag for tag, kind in KINDS.items() if kind.__module__.startswith("sim.")}
    assert set(known) >= {tag for tag in ours if not KINDS[tag].__module__.endswith(".campaign")}
    assert "campaign.plan" in known


@pytest.mark.parametrize("tag", IN_PLAY)
def test_each_comes_back_equal(tag):
    value = example(IN_PLAY[tag])
    assert read(IN_PLAY[tag], json.loads(json.dumps(whole(value)))) == value


# The save-1 fixtures are what format 1 wrote. Never write them again: mend the reader.
def test_each_still_opens_as_format_1_wrote_it():
    for line in (FIXTURES / "save-1.kinds.jsonl").read_text().splitlines():
        data = json.loads(line)
        if issubclass(KINDS[data["is"]], Event):
            (entry,) = migrated({"entries": [{"beats": [{"event": data}]}]}, 1)["entries"]
            data = entry["beats"][0]["event"]
        assert holds(whole(read(object, data)), data), line


def test_a_format_1_save_opens_whole_and_plays_on():
    path = FIXTURES / "save-1.hotlz"
    content, save = migrated(json.loads(path.read_bytes())["content"], 1), read_save(path)
    history, state = save.history, save.history.state
    assert describe(path).players == save.players == ("human", "steady")
    assert holds(whole(state.scenario), content["scenario"])
    assert holds(
        whole(tuple(history.events)), [beat["event"] for each in content["entries"] for beat in each["beats"]]
    )
    assert holds(
        [whole(each.command) for each in history.entries], [each["command"] for each in content["entries"]]
    )
    assert (history.seed, len(history.entries), state.turn, state.sides[0].points) == (2, 44, 6, 10)
    assert state.decision == DropPod("Raiders drop pod 2")
    assert [each.place for each in state.fighters.values()] == ["table", "table", "aboard", "table"]
    assert state.fighters["Orla"].profile.ld == 11
    assert [key for each in history.entries for key in each.typed + each.rerolled] == [
        "2.0/call.comms/Vex/1",
        "3.0/call.comms/Vex/1",
    ]
    assert sum(len(beat.rolls) for each in history.entries for beat in each.beats) == 18
    assert play_on(history).state.result


def test_there_is_a_step_from_every_earlier_format_and_it_leaves_its_input_alone():
    assert list(STEPS) == list(range(1, FORMAT))
    text = (FIXTURES / "save-1.hotlz").read_text()
    content = json.loads(text)["content"]
    today = migrated(content, 1)
    assert content == json.loads(text)["content"]
    assert [each["command"] for each in today["entries"]] == [each["command"] for each in content["entries"]]
    assert migrated(today, FORMAT) == today


# As format 2 wrote it. Never write it again: add a migration.
def test_a_format_2_save_opens_whole_and_plays_on():
    path = FIXTURES / "save-2.hotlz"
    file = json.loads(path.read_bytes())
    save = read_save(path)
    history = save.history
    assert file["format"] == 2
    assert holds(whole(history.start.scenario), file["content"]["scenario"])
    assert backdrop(history.start.scenario.table.picture)
    assert (history.missing_rules, history.dropped_rules) == (("landing.mishap",), ("call.comms",))
    assert (save.real_dice, save.pending.faces, [*save.pending.typed.values()]) == (
        True,
        (4,),
        [(6, 6), (5,)],
    )
    history.use_stock_rules()
    assert play_on(history).state.result
