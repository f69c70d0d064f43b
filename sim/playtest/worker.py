"""What runs in a worker. It unpacks the matchups once, so that the caches that hang on them stay warm."""

import gc
import pickle
import signal
import threading
import time
from collections.abc import Sequence
from functools import lru_cache, partial

from sim.playtest.matchup import Failure, Matchup, Row
from sim.playtest.watchdog import Stuck, watched

Job = tuple[int, int]  # an arm and a seed
Played = tuple[list[Row | Failure], float]  # and the seconds that they took

TIMED_OUT = "Timed out"
SWEEP_AFTER = 50_000  # new objects; a game leaves few cycles, and the caches are slow to search for them

_packed = b""
# A cluster's worker may have several threads, and prepared geometry is not for sharing.
_alone = threading.Lock()


def receive(packed: bytes) -> None:
    global _packed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C here too, but the batch answers it
    _packed = packed
    gc.set_threshold(SWEEP_AFTER)


def play(jobs: Sequence[Job], packed: bytes = b"") -> Played:
    packed = packed or _packed
    with _alone:
        _unpack(packed)
        start = time.perf_counter()
        return [_attempt(packed, arm, seed) for arm, seed in jobs], time.perf_counter() - start


@lru_cache(1)
def _unpack(packed: bytes) -> tuple[list[Matchup], float]:
    """The arms' matchups, and the seconds that one command may take."""
    matchups, timeout = pickle.loads(packed)
    return matchups, timeout


def _attempt(packed: bytes, arm: int, seed: int) -> Row | Failure:
    matchups, timeout = _unpack(packed)
    try:
        return watched(partial(matchups[arm].row, seed), timeout)
    except Stuck as stuck:
        _unpack.cache_clear()  # the game may have left its table's caches half made, or still be using them
        what = str(stuck) or "one command"
        return Failure(seed, f"{TIMED_OUT}: {what} had not ended after {timeout:g} s")
    except (Exception, SystemExit) as fault:
        return Failure(seed, f"{type(fault).__name__}: {fault}"[:300])
