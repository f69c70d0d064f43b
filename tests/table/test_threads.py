"""Two threads of a user's script may share a scenario, though they may not share prepared geometry."""

from concurrent.futures import ThreadPoolExecutor

import shapely

import sim
from tests.workers import one_thread_each


def in_two_threads(job):
    with one_thread_each(), ThreadPoolExecutor(1) as one, ThreadPoolExecutor(1) as other:
        answers = [one.submit(job), other.submit(job)]
        return [answer.result() for answer in answers]


def prepared_shapes(scenario):
    return [
        each.name for each in scenario.table.pieces + scenario.table.ground if shapely.is_prepared(each.shape)
    ]


def test_two_threads_work_out_odds_on_one_scenario():
    wells = sim.load("cinder-wells")

    def odds():
        return sim.landing_odds(wells, (24, 20)).clear, sim.strike_odds(wells, (24, 30), weapon="barrage").hit

    first, second = in_two_threads(odds)
    assert first == second == odds()
    assert not prepared_shapes(wells)


def test_two_threads_play_one_scenario():
    wells = sim.load("cinder-wells")

    def play():
        game = sim.Game(wells, seed=7)
        game.land((24, 20))
        game.unload("Shrike")
        x, y, _ = game.position("Fen")
        game.move("Fen", (x, y + 0.1))
        return [event.text for event in game.events], game.position("Fen")

    first, second = in_two_threads(play)
    assert first == second
    assert not prepared_shapes(wells)


def test_bots_in_two_threads_play_one_scenario():
    wells = sim.load("cinder-wells")

    def play():
        game = sim.Game(wells, seed=7)
        return [event.text for _ in range(15) for event in game.bot()]

    first, second = in_two_threads(play)
    assert first == second
    assert not prepared_shapes(wells)
