"""A massed battle of 200 stands. The clock is the process's own, so that other work counts for less."""

import itertools
import math
import time

import pytest

from sim.engine.history import History
from sim.engine.players import play_out
from sim.files.save import Save
from sim.games.massed.bot import Bot
from sim.games.massed.game import MASSED, set_up
from sim.games.massed.rules.movement.movement import Move
from sim.games.massed.rules.turn.turn import Orders, ready
from tests.games.massed.armies import two_hundred_stands
from tests.player import Player

pytestmark = pytest.mark.benchmark(timer=time.process_time)


def test_a_game_between_bots(benchmark):
    """Target: 1 s."""
    start, seeds = set_up(two_hundred_stands()), itertools.count()
    history = benchmark.pedantic(
        lambda: play_out(MASSED, start, next(seeds), [Bot(), Bot()]), rounds=10, warmup_rounds=1
    )
    assert history.state.result and sum(len(each.stands) for each in start.units.values()) == 200


def closed_up(phase):
    """Turn 2, after both armies have run forward."""
    history = History(MASSED, set_up(two_hundred_stands()), 1)
    while (state := history.state).turn == 1 or state.phase != phase:
        units = list(ready(state, state.side))
        order = "charge" if state.turn == 1 else "advance" if phase == "movement" else "first fire"
        x, y = units[0].centre
        onward = Move(units[0].name, (x, y + math.copysign(15, 55 - y)))
        history.play(
            Orders(tuple((each.name, order) for each in units)) if state.phase == "orders" else onward
        )
    return history


@pytest.mark.parametrize("phase", ["orders", "movement", "first fire"])
def test_a_frame_with_the_preview_following_the_mouse(benchmark, tmp_path, monkeypatch, phase):
    """Target: 12 ms, at 1600×900. The armies have closed, and no stand has been lost."""
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    player = Player()
    player.app.resume(Save(closed_up(phase)))
    player.wait()
    assert player.state.phase == phase and sum(each.models for each in player.state.on_table) == 200
    player.press("b")
    points = ((60 + 40 * math.sin(step / 17), 55 + 25 * math.cos(step / 11)) for step in itertools.count())
    benchmark.pedantic(lambda: player.point(next(points)), rounds=300, warmup_rounds=5)
    player.close()
