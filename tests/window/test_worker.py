"""No two threads share a table, and the window outlives its worker."""

import os
import threading
from functools import partial

import pygame
import pytest
import shapely

from sim.files.scenario import load_scenario, parse_scenario
from sim.playtest import pools
from sim.window.worker import WORKER
from tests.playtest.tiny import TINY, in_process
from tests.workers import one_thread_each, real_worker


@pytest.mark.parametrize(
    "ask",
    [
        lambda shape: shape.contains(shapely.Point(0, 0)),
        lambda shape: shapely.intersects_xy([shape], 0, 0),
        lambda shape: shapely.STRtree([shapely.Point(0, 0)]).query(shape, "intersects"),
    ],
)
def test_the_watch_notices_a_second_thread(ask):
    with pytest.raises(AssertionError, match="are both in"), one_thread_each():
        shapely.prepare(shape := shapely.box(0, 0, 1, 1))
        thread = threading.Thread(target=ask, args=(shape,))
        thread.start()
        thread.join()


def test_a_job_gets_its_own_table_once_and_answers_about_the_window_s():
    scenario = load_scenario("cinder-wells")
    first, second = (WORKER.submit(partial(id, scenario.table)).result() for _ in range(2))
    assert first == second != id(scenario.table)
    assert WORKER.submit(partial(getattr, scenario, "table")).result() is scenario.table


def test_an_impatient_player_and_the_real_worker(player, monkeypatch):
    """One test, since the process takes a second to start."""
    monkeypatch.setattr(pools, "local", in_process)
    with real_worker(), one_thread_each():
        assert WORKER.submit(os.getpid).result() != os.getpid()
        sweep_with_the_sight_overlay(player)
        undo_while_the_bot_thinks(player)
        double_click_a_playtest_s_game(player)
        kill_the_worker(player)


def sweep(player):
    for fighter in player.state.on_table:
        player.point(fighter.at)


def sweep_with_the_sight_overlay(player):
    player.start()
    player.press("s", wait=False)
    sweep(player)
    player.wait()
    assert player.shell.screen.view.table.sight.area.value.area > 100
    player.press("s")


def undo_while_the_bot_thinks(player):
    player.skip_to(lambda state: state.side == 1)
    player.match.players[1] = "steady"
    player.frame()
    player.press("ctrl z", wait=False)
    sweep(player)
    assert player.state.side == 0
    player.press("ctrl y", wait=False)
    while all(entry.human for entry in player.match.entries[1:]):
        player.frame()


def double_click_a_playtest_s_game(player):
    player.app.playtest(parse_scenario(TINY))
    lab = player.shell.screen
    player.frame()
    for name, text in ("Number of games", "1"), ("Seed", "1"):
        player.click(name)
        player.type(text)
    player.click("Play")
    while lab.running:
        player.frame()
    player.wait()
    player.point("Seed 1")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        player.post(kind, pos=player.pixels("Seed 1"), button=1)
    player.wait()
    assert player.match.history.seed == 1 and player.match.review


def kill_the_worker(player):
    got, failed = [], []
    player.shell.work_out(partial(os._exit, 1), got.append, lambda: failed.append(True))
    player.shell.finish_jobs()
    assert failed and player.shell.faults.pop() and player.shell.dialog.title == "Something went wrong"
    player.shell.work_out(partial(getattr, player.state.table, "width"), got.append)
    player.shell.finish_jobs()
    assert got == [player.state.table.width]
