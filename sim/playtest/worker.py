"""What runs in a worker. It unpacks the contests once, so that the caches that hang on them stay warm."""

import pickle
import signal
import threading
import time
from collections.abc import Sequence
from functools import lru_cache

from sim.playtest.contest import Contest, Failure, Row

Job = tuple[int, int]  # an arm and a seed
Played = tuple[list[Row | Failure], float]  # and the seconds that they took

_packed = b""
_alone = (
    threading.Lock()
)  # a cluster's worker may have several threads, and prepared geometry is not for sharing


def receive(packed: bytes) -> None:
    global _packed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C here too, but the batch answers it
    _packed = packed


def play(jobs: Sequence[Job], packed: bytes = b"") -> Played:
    with _alone:
        contests, start = _unpack(packed or _packed), time.perf_counter()
        return [_attempt(contests[arm], seed) for arm, seed in jobs], time.perf_counter() - start


@lru_cache(1)
def _unpack(packed: bytes) -> list[Contest]:
    return list(pickle.loads(packed))


def _attempt(contest: Contest, seed: int) -> Row | Failure:
    try:
        return contest.row(seed)
    except (Exception, SystemExit) as fault:
        return Failure(seed, f"{type(fault).__name__}: {fault}"[:300])
