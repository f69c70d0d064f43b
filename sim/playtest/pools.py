"""Where games are played: in processes on this machine, or on a dask cluster."""

import logging
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import loky

from sim.errors import BadInput
from sim.playtest import worker
from sim.playtest.worker import Job, Played

PATIENCE = 10  # seconds to wait for a cluster
RESTART = 30  # seconds that a cluster may be without workers, as it is while it replaces one
ROLL_CALL = 1  # seconds between counts of its workers
# One game keeps one core busy; numpy's own threads would only get in the other workers' way.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
NO_SCHEDULER = "the cluster's scheduler stopped answering"


class Lost(Exception):
    """The pool can play no more. The message says why."""


class Pool(NamedTuple):
    """The workers that play a batch. It has `size` lanes, and each takes one chunk of games at a time."""

    size: int
    submit: Callable[[int, Sequence[Job]], Future[Played]]
    death: type[BaseException]  # what a chunk raises if its worker dies
    check: Callable[[], None] = lambda: None  # raises Lost
    shared: bool = False  # whether one worker's death can take several lanes with it


def cores() -> int:
    return int(loky.cpu_count())


def one_worker(packed: bytes = b"") -> Any:
    """An executor of one process, which dies with this one and takes no code from the working folder."""
    parent = os.getpid()
    home = str(Path(__file__).parents[2])

    def start() -> None:
        # A nested function is sent whole, so this runs before anything has looked for `sim` on the path.
        sys.path.insert(0, home)
        __import__("sim")
        sys.path.remove(home)
        from sim.playtest import lifeline, worker

        worker.receive(packed)
        lifeline.die_with_parent(parent)

    # The caches of a campaign's several tables can fill 300 MB. loky then starts a fresh worker, which is
    # harmless, but it calls this a leak.
    warnings.filterwarnings("ignore", "A worker was restarted", UserWarning, "loky")
    return loky.ProcessPoolExecutor(1, initializer=start, env=ONE_THREAD | {"PYTHONSAFEPATH": "1"})


@contextmanager
def local(packed: bytes, size: int) -> Iterator[Pool]:
    """Each lane has its own process, so a worker's death is laid to its own chunk and disturbs no other.

    loky's workers are fresh interpreters that never import the caller's script, which so needs no guard.
    """

    def submit(lane: int, jobs: Sequence[Job]) -> Any:
        try:
            return executors[lane].submit(worker.play, jobs)
        except BrokenExecutor:
            executors[lane] = one_worker(packed)
            return executors[lane].submit(worker.play, jobs)

    executors = [one_worker(packed) for _ in range(size)]
    try:
        yield Pool(size, submit, death=BrokenExecutor)
    finally:
        for executor in executors:
            executor.shutdown(kill_workers=True)


@contextmanager
def cluster(packed: bytes, address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise BadInput("A cluster needs dask. Install Hot LZ with its extra: hotlz[dask].") from None
    with ExitStack() as stack:
        try:
            client = Client(address, timeout=PATIENCE, set_as_default=False)
            stack.callback(_leave, client)
            client.wait_for_workers(1, timeout=PATIENCE)
            threads = sum(client.nthreads(callback_timeout=PATIENCE).values())
        except (OSError, ValueError, TimeoutError) as fault:
            raise BadInput(f"No cluster with a worker answers at {address}: {fault}") from None
        # As a task's result it goes to each worker once, and the scheduler can make it again if they all die.
        sent = client.submit(bytes, packed)
        executor = client.get_executor(pure=False)

        def submit(lane: int, jobs: Sequence[Job]) -> Any:
            try:
                return executor.submit(worker.play, jobs, sent)
            except Exception:  # dask has several ways to say so, and one is a plain Exception
                raise Lost(NO_SCHEDULER) from None

        # A second chunk waits at each thread, to hide the network's delay.
        yield Pool(
            2 * max(1, threads), submit, death=KilledWorker, check=_RollCall(client).check, shared=True
        )


def _leave(client: Any) -> None:
    """If the scheduler is gone, dask would log a traceback above the batch's own word of it."""
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        with suppress(OSError):
            client.close(timeout=PATIENCE)
    finally:
        log.setLevel(level)


class _RollCall:
    """dask would wait for ever for workers that are not coming back."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.asked = time.monotonic()
        self.had_workers = self.asked

    def check(self) -> None:
        if time.monotonic() < self.asked + ROLL_CALL:
            return
        try:
            workers = self.client.nthreads(callback_timeout=RESTART)
        except Exception:
            raise Lost(NO_SCHEDULER) from None
        self.asked = time.monotonic()
        if workers:
            self.had_workers = self.asked
        elif self.asked > self.had_workers + RESTART:
            raise Lost("the cluster has no workers left")
