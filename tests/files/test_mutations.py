"""Scenarios and saves of every game, with values changed at random. HOTLZ_ROUNDS=2000 makes a long run."""

import copy
import json
import os
import random
import tomllib
from pathlib import Path

import pytest

from sim.catalogue import bot_for, game_of
from sim.engine.history import History
from sim.errors import BrokenFile
from sim.files.forms import Location
from sim.files.save import Save, read_save, write_save
from sim.files.saves import envelope
from sim.files.scenario import load_scenario, scenario_of

ROUNDS = int(os.environ.get("HOTLZ_ROUNDS", 40))
SCENARIOS = sorted((Path(__file__).parent / "fixtures").glob("*.toml"))
ODD = [True, False, 0, 1, -1, 0.01, 30, 999, "", "south", [], {}, [[]], [{}], [1, 2], [[1, 1], [1, 1]]]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def mutated(rng, tree, odd):
    """With a value or two dropped, made odd, or replaced by one from elsewhere in the file."""
    tree = copy.deepcopy(tree)
    for _ in range(rng.choice([1, 1, 2, 5])):
        (holder, key), (other, its) = rng.choices(list(slots(tree)), k=2)
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(rng.choice([*odd, *[other[its]] * 5]))
    return tree


def played(scenario, commands):
    game = game_of(scenario)
    history, bot = History(game, game.set_up(scenario), 1), bot_for(scenario, "steady")
    while len(history.entries) <= commands and not history.state.result:
        history.play(bot.decide(history.state).command)
    return history


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_a_mutated_scenario_can_be_played_or_is_clearly_refused(path):
    rng, tables, refused = random.Random(1), tomllib.loads(path.read_text("utf-8")), 0
    for _ in range(ROUNDS):
        place = Location(path.name)
        try:
            scenario = scenario_of(mutated(rng, tables, [*ODD, float("nan")]), place, path.stem)
            place.refuse_faults()
        except BrokenFile as broken:
            refused += 1
            assert all(fault.startswith((f"{path.name}: ", "Checking")) for fault in broken.faults)
        else:
            assert len(scenario.sides) != 2 or played(scenario, ROUNDS // 100).entries
    assert ROUNDS / 3 < refused < ROUNDS


@pytest.mark.parametrize("source", SCENARIOS, ids=lambda path: path.stem)
def test_a_mutated_save_opens_or_is_clearly_refused(source, tmp_path):
    """Each is sealed again, or the checksum would refuse them all."""
    write_save(path := tmp_path / "game.hotlz", Save(played(load_scenario(source), 6)))
    rng, content, refused = random.Random(1), json.loads(path.read_bytes())["content"], 0
    for _ in range(ROUNDS):
        path.write_bytes(envelope.seal(envelope.compact(mutated(rng, content, [*ODD, None]))))
        try:
            assert read_save(path).history.entries
        except BrokenFile as broken:
            refused += 1
            assert all(fault.startswith(f"{path}: ") for fault in broken.faults)
    assert ROUNDS / 3 < refused < ROUNDS
