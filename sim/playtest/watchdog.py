"""Gives up on a game that has stopped moving. It needs no signals, which Windows and dask's threads lack."""

import ctypes
import faulthandler
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
TICK = 0.25  # seconds. Time is counted in ticks, so that a laptop's sleep counts as one.
KICKS = 20  # times to interrupt a game that catches the interruption

_moved = threading.Event()
_waiting_for = ""


class Stuck(BaseException):
    """It is no Exception, so that a house rule's `except Exception` lets it by."""


class _GameThread(threading.Thread):
    """Plays one game after another. A thread for each game would start with the table's caches empty."""

    def __init__(self) -> None:
        super().__init__(name="game", daemon=True)
        self.games: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        with suppress(Stuck):
            for game, outcome in iter(self.games.get, None):
                try:
                    outcome.set_result(game())
                except BaseException as fault:
                    outcome.set_exception(fault)


_game_thread = cache(_GameThread)


def feed(waiting_for: str = "") -> None:
    """Says that the game has moved on; and what it waits for next, if that is a player's own code."""
    global _waiting_for
    _waiting_for = waiting_for
    _moved.set()


def watched(game: Callable[[], T], seconds: float) -> T:
    """What `game` returns or raises; or Stuck, if it goes that long without calling `feed`. One at a time."""
    outcome: Future[T] = Future()
    thread = _game_thread()
    feed()
    _moved.clear()
    try:
        if not _ends_in_time(lambda: thread.games.put((game, outcome)), outcome, seconds):
            raise Stuck(_waiting_for)
    except BaseException:  # after Ctrl-C too, the next game must not wait behind this one
        _game_thread.cache_clear()
        thread.games.put(None)
        _interrupt(thread)
        raise
    return outcome.result()


def _ends_in_time(start: Callable[[], None], outcome: Future[T], seconds: float) -> bool:
    # A loop inside compiled code stops every Python thread, but not faulthandler's. That one ends the whole
    # process, so it is only for a worker that has a parent to replace it.
    replaceable = multiprocessing.parent_process() is not None
    waited = 0.0
    started = False
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        try:
            while waited < seconds:
                if replaceable:
                    faulthandler.dump_traceback_later(seconds + 1, file=nowhere, exit=True)
                if not started:
                    start()
                    started = True
                if wait([outcome], TICK).done:
                    return True
                waited = 0.0 if _moved.is_set() else waited + TICK
                _moved.clear()
        finally:
            if replaceable:
                faulthandler.cancel_dump_traceback_later()
    return False


def _interrupt(thread: threading.Thread) -> None:
    """A thread that is asleep or blocked is left behind, and ends if ever it wakes."""
    for _ in range(KICKS):
        if thread.is_alive() and thread.ident:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(Stuck))
            thread.join(0.01)
