"""Where games are played: in processes on this machine, or on a dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import loky

from sim.errors import BadInput
from sim.playtest import worker
from sim.playtest.worker import Job, Played

IDLE = 30  # seconds, after which a worker whose batch was killed goes too
PATIENCE = 10  # seconds to wait for a cluster
# One game keeps one core busy; numpy's own threads would only get in the other workers' way.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class Crew(NamedTuple):
    """It has `size` lanes, and each takes one chunk of games at a time."""

    size: int
    submit: Callable[[int, Sequence[Job]], Future[Played]]
    death: type[BaseException]  # what a chunk raises if its worker dies


def cores() -> int:
    return int(loky.cpu_count())


def elsewhere(job: Callable[..., object], *arguments: object) -> object:
    """Do one job in another process, and wait for it."""
    with loky.ProcessPoolExecutor(1) as pool:
        return pool.submit(job, *arguments).result()


@contextmanager
def local(packed: bytes, size: int) -> Iterator[Crew]:
    """Each lane is a pool of one, so a worker's death is laid to its own chunk and disturbs no other.

    loky's workers are fresh interpreters that never import the caller's script, which so needs no guard.
    """

    def hire() -> Any:
        return loky.ProcessPoolExecutor(
            1, timeout=IDLE, initializer=worker.receive, initargs=(packed,), env=ONE_THREAD
        )

    def submit(lane: int, jobs: Sequence[Job]) -> Any:
        try:
            return pools[lane].submit(worker.play, jobs)
        except BrokenExecutor:
            pools[lane] = hire()
            return pools[lane].submit(worker.play, jobs)

    pools = [hire() for _ in range(size)]
    try:
        yield Crew(size, submit, BrokenExecutor)
    finally:
        for pool in pools:
            pool.shutdown(kill_workers=True)


@contextmanager
def cluster(packed: bytes, address: str) -> Iterator[Crew]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise BadInput("A cluster needs dask. Install Hot LZ with its extra: hotlz[dask].") from None
    with ExitStack() as stack:
        try:
            client = stack.enter_context(Client(address, timeout=PATIENCE, set_as_default=False))
            client.wait_for_workers(1, timeout=PATIENCE)
        except (OSError, ValueError, TimeoutError) as fault:
            raise BadInput(f"No cluster with a worker answers at {address}: {fault}") from None
        # As a task's result it goes to each worker once, and the scheduler can make it again if they all die.
        sent, pool = client.submit(bytes, packed), client.get_executor(pure=False)
        size = 2 * sum(
            client.nthreads().values()
        )  # a second chunk waits at each, to hide the network's delay
        yield Crew(size, lambda lane, jobs: pool.submit(worker.play, jobs, sent), KilledWorker)
