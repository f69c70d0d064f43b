"""Plays a plan's games, and keeps a row for each."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from itertools import islice
from math import ceil
from typing import NamedTuple

import cloudpickle

from sim.errors import BadInput
from sim.playtest import pools
from sim.playtest.matchup import Failure, Row
from sim.playtest.plan import Plan
from sim.playtest.worker import TIMED_OUT, Job, Played
from sim.words import listed

CHUNK = 0.25  # seconds of work to send at a time
GROWTH = 4  # a chunk has at most this many times the games of the last
GLANCE = 0.1  # seconds between looks at whether to stop
MOST_JOBS = 256
TIMEOUT = 30  # seconds for one command of a game, where a bot seldom needs one
LONGEST_TIMEOUT = 86_400
HOPELESS = 10  # an arm that starts with this many games timing out would take hours to say no more


class Chunk(NamedTuple):
    lane: int
    jobs: list[Job]
    again: bool  # whether it is a second try
    sent: float


class Batch:
    """Another thread may read it, or set `cancelled`, while it runs."""

    def __init__(self, plan: Plan, timeout: float | None = None) -> None:
        self.timeout = TIMEOUT if timeout is None else timeout
        if not isinstance(self.timeout, int | float) or not 0 < self.timeout <= LONGEST_TIMEOUT:
            raise BadInput(
                f"The timeout is more than 0 and at most {LONGEST_TIMEOUT} seconds, not {timeout}."
            )
        self.plan = plan
        self.total = len(plan.arms) * len(plan.seeds)
        self.results: list[dict[int, Row | Failure]] = [{} for _ in plan.arms]  # by arm and seed
        self.cancelled = False
        self.fault = ""  # why it stopped short, if nobody asked it to
        self.seconds = 0.0

    @property
    def done(self) -> int:
        return sum(map(len, self.results))

    def run(
        self, jobs: int | None = None, scheduler: str | None = None, tick: Callable[[], object] = lambda: None
    ) -> None:
        """The games that have finished are kept, whether Ctrl-C cancels it or its workers are lost."""
        if jobs is not None and jobs not in range(1, MOST_JOBS + 1):
            raise BadInput(f"The number of jobs is from 1 to {MOST_JOBS}, not {jobs}.")
        try:
            packed = cloudpickle.dumps(([arm.matchup for arm in self.plan.arms], self.timeout))
        except Exception as fault:
            raise BadInput(f"A house rule holds something that cannot be sent to a worker: {fault}") from None
        size = min(self.total, int(jobs or pools.cores()))
        try:
            opened = pools.cluster(packed, scheduler) if scheduler else pools.local(packed, size)
            with opened as pool:
                self.play(pool, tick)
        except KeyboardInterrupt:
            self.cancelled = True
        except pools.Lost as lost:
            self.fault = str(lost)
        if self.fault and not self.done:
            raise BadInput(f"No game was played: {self.fault}")

    def to_play(self) -> Iterator[Job]:
        """Seed by seed, so that a batch cut short still has its pairs."""
        return ((arm, seed) for seed in self.plan.seeds for arm in range(len(self.plan.arms)))

    def play(self, pool: pools.Pool, tick: Callable[[], object]) -> None:
        fresh = self.to_play()
        suspects: deque[Job] = deque()  # they were with a worker that died, and get one more try, alone
        busy: dict[Future[Played], Chunk] = {}
        idle = list(range(pool.size))
        chunk_size = 1
        start = time.perf_counter()
        while not self.cancelled and not self.fault and self.done < self.total:
            while idle:
                again = bool(suspects)
                if pool.shared and any(again or each.again for each in busy.values()):
                    break
                jobs = [suspects.popleft()] if again else list(islice(fresh, chunk_size))
                if not jobs:
                    break
                lane = idle.pop()
                busy[pool.submit(lane, jobs)] = Chunk(lane, jobs, again, time.monotonic())
            for future in wait(busy, GLANCE, FIRST_COMPLETED).done:
                chunk = busy.pop(future)
                idle.append(chunk.lane)
                try:
                    rows, seconds = future.result()
                except pool.death:
                    if chunk.again:
                        self._keep(chunk.jobs[0], self._died(chunk))
                    else:
                        suspects.extend(chunk.jobs)
                except CancelledError:
                    self.fault = pools.NO_SCHEDULER
                except Exception as fault:
                    self.fault = f"the workers cannot play: {type(fault).__name__}: {fault}"
                else:
                    for job, row in zip(chunk.jobs, rows, strict=True):
                        self._keep(job, row)
                    # It grows by steps, since one quick game says little about the next.
                    enough = ceil(CHUNK * len(chunk.jobs) / max(seconds, 1e-6))
                    chunk_size = min(GROWTH * chunk_size, enough)
            self.seconds = time.perf_counter() - start
            tick()
            if not self.fault and self.done < self.total:
                pool.check()

    def _died(self, chunk: Chunk) -> Failure:
        """A worker ends itself when it has no other way out of a game."""
        _, seed = chunk.jobs[0]
        policies = [f"the policy {name}" for name in dict.fromkeys(self.plan.policies) if name]
        playing = f", with {listed(policies)} playing" if policies else ""
        if time.monotonic() > chunk.sent + self.timeout + 1:
            return Failure(seed, f"{TIMED_OUT}, or its worker died, twice{playing}")
        return Failure(seed, f"Its worker died, twice{playing}")

    def _keep(self, job: Job, row: Row | Failure) -> None:
        arm, seed = job
        results = self.results[arm]
        results[seed] = row
        if len(results) == HOPELESS and self.done < self.total and all(map(_timed_out, results.values())):
            self.fault = f"the first {HOPELESS} games of {self.plan.arms[arm].label} all timed out"


def _timed_out(row: Row | Failure) -> bool:
    return isinstance(row, Failure) and row.reason.startswith(TIMED_OUT)
