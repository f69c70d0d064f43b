"""The window's worker as the tests want it, and a watch on which threads enter prepared geometry."""

import threading
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import numpy as np
import shapely

from sim.playtest.plan import make_plan
from sim.window import worker

REAL_PROCESS = worker.Process
# Shapely's functions that build or use the index of a prepared geometry, their first argument.
ENTERING = (
    "prepare",
    "contains",
    "contains_properly",
    "contains_xy",
    "covered_by",
    "covers",
    "crosses",
    "disjoint",
    "dwithin",
    "intersects",
    "intersects_xy",
    "overlaps",
    "touches",
    "within",
)


class AtOnce(Executor):
    """Does each job as it is given."""

    def submit(self, job, /, *arguments):
        future = Future()
        try:
            future.set_result(job(*arguments))
        except Exception as fault:
            future.set_exception(fault)
        return future

    def kill(self):
        pass


@contextmanager
def _worker_of(kind):
    worker.WORKER.stop()
    with patch.object(worker, "Process", kind):
        try:
            yield
        finally:
            worker.WORKER.stop()


def at_once():
    return _worker_of(AtOnce)


def real_worker():
    return _worker_of(REAL_PROCESS)


def short_plan(matchup, games, *rest):
    return make_plan(matchup, min(games, 1), *rest)


@contextmanager
def one_thread_each():
    """Fails if two threads have used one prepared geometry. They need not meet in it: luck plays no part."""
    owners, shared = {}, []

    def note(geometries):
        for each in np.asarray(geometries, object).flat:
            if each is not None and shapely.is_prepared(each):
                thread = threading.current_thread()
                # Holding the geometry keeps its id from being used again.
                owner, _ = owners.setdefault(id(each), (thread, each))
                if owner is not thread:
                    shared.append(f"{owner.name} and {thread.name} are both in {each.wkt[:60]}")

    def watched(function, argument=0):
        def call(*arguments, **keywords):
            result = function(*arguments, **keywords)
            note(arguments[argument])
            return result

        return call

    with ExitStack() as stack:
        for name in (*ENTERING, *(f"{name}_scalar" for name in ENTERING)):
            if function := getattr(shapely.lib, name, None):
                stack.enter_context(patch.object(shapely.lib, name, watched(function)))
        stack.enter_context(patch.object(shapely.STRtree, "query", watched(shapely.STRtree.query, 1)))
        yield
    assert not shared, shared[0]
