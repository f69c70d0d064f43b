"""A fleet action of 20 ships: games with no window, and frames at 1600×900."""

import itertools

import pytest

from sim.engine.players import play_out
from sim.files.scenario import load_scenario
from sim.games.fleet.bot import Bot
from sim.games.fleet.game import FLEET, set_up
from sim.games.fleet.rules.piloting import Ram
from tests.games.fleet.captain import Captain

TYPES = "cruiser", "destroyer", "frigate", "frigate", "corvette", "corvette", "small ship", *["wing"] * 3


@pytest.fixture
def twenty(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    lines = ['game = "fleet"']
    for side, su in ("Blue", 2), ("Red", 7):
        lines.append(f'[[side]]\nname = "{side}"')
        for number, kind in enumerate(TYPES):
            lines.append(
                f'[[side.ship]]\nname = "{side} {number}"\ntype = "{kind}"\nat = {su + number % 2}\nwings = 0'
            )
    (tmp_path / "twenty.toml").write_text("\n".join(lines), "utf-8")
    return tmp_path / "twenty.toml"


def test_a_game_between_bots(benchmark, twenty):
    """Target: 50 ms."""
    start, seeds = set_up(load_scenario(twenty)), itertools.count()
    game = benchmark.pedantic(
        lambda: play_out(FLEET, start, next(seeds), [Bot(), Bot()]), rounds=60, warmup_rounds=5
    )
    assert game.state.result


@pytest.mark.parametrize("phase", ["piloting", "gunnery"])
def test_a_frame_with_the_odds_following_the_mouse(benchmark, twenty, phase):
    """Target: 12 ms."""
    captain = Captain().start(twenty).skip_to(lambda state: (state.phase, state.side) == (phase, 0))
    places = itertools.cycle([*(f"Red {number}" for number in range(10)), "3 SU", "4 SU"])
    benchmark.pedantic(lambda: captain.point(next(places)), rounds=300, warmup_rounds=12)
    assert captain.desk.selected
    captain.close()


def test_a_frame_of_a_ram(benchmark, twenty):
    """Target: 12 ms."""
    captain = Captain().start(twenty)
    captain.skip_to(lambda state: not Ram("Blue 7", "Red 0").refusal(state))
    captain.shell.speed = 1
    captain.match.give(Ram("Blue 7", "Red 0"))

    def frame():
        if not captain.match.playback.queue:
            captain.match.replay_last()
        captain.frame()

    benchmark.pedantic(frame, rounds=300, warmup_rounds=12)
    assert captain.said("ram.attempt")
    captain.close()
