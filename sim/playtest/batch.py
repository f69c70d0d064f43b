"""Plays a plan's games, and keeps a row for each."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from math import ceil

import cloudpickle

from sim.errors import BadInput
from sim.playtest import crews
from sim.playtest.contest import Failure, Row
from sim.playtest.plan import Plan
from sim.playtest.worker import Job, Played

CHUNK = 0.25  # seconds of work to send at a time
GLANCE = 0.1  # seconds between looks at whether to stop
MOST_JOBS = 256


class Batch:
    """Another thread may read it, or set `cancelled`, while it runs."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.total = plan, len(plan.arms) * len(plan.seeds)
        self.results: list[dict[int, Row | Failure]] = [{} for _ in plan.arms]  # by arm and seed
        self.cancelled = False
        self.seconds = 0.0

    @property
    def done(self) -> int:
        return sum(map(len, self.results))

    def run(
        self, jobs: int | None = None, scheduler: str | None = None, tick: Callable[[], object] = lambda: None
    ) -> None:
        """Ctrl-C cancels it, and the games that have finished are kept."""
        if jobs is not None and jobs not in range(1, MOST_JOBS + 1):
            raise BadInput(f"The number of jobs is from 1 to {MOST_JOBS}, not {jobs}.")
        try:
            packed = cloudpickle.dumps([arm.contest for arm in self.plan.arms])
        except Exception as fault:
            raise BadInput(f"A house rule holds something that cannot be sent to a worker: {fault}") from None
        size = min(self.total, int(jobs or crews.cores()))
        try:
            with crews.cluster(packed, scheduler) if scheduler else crews.local(packed, size) as crew:
                self.play(crew, tick)
        except KeyboardInterrupt:
            self.cancelled = True

    def play(self, crew: crews.Crew, tick: Callable[[], object]) -> None:
        # Seed by seed, so that a batch cut short still has its pairs.
        fresh = ((arm, seed) for seed in self.plan.seeds for arm in range(len(self.plan.arms)))
        suspects: deque[Job] = deque()  # they were with a worker that died, and get one more try, alone
        busy: dict[Future[Played], tuple[int, list[Job], bool]] = {}
        idle, size, start = list(range(crew.size)), 1, time.perf_counter()
        while not self.cancelled and self.done < self.total:
            while idle:
                again = bool(suspects)
                if not (chunk := [suspects.popleft()] if again else list(islice(fresh, size))):
                    break
                busy[crew.submit(idle[-1], chunk)] = idle[-1], chunk, again
                idle.pop()
            for future in wait(busy, GLANCE, FIRST_COMPLETED).done:
                lane, chunk, again = busy.pop(future)
                idle.append(lane)
                try:
                    rows, seconds = future.result()
                except crew.death:
                    if again:
                        arm, seed = chunk[0]
                        self.results[arm][seed] = Failure(seed, "Its worker died, twice")
                    else:
                        suspects.extend(chunk)
                except Exception as fault:
                    raise BadInput(f"The workers cannot play: {type(fault).__name__}: {fault}") from None
                else:
                    for (arm, seed), row in zip(chunk, rows, strict=True):
                        self.results[arm][seed] = row
                    # It grows by steps, since one quick game says little about the next.
                    size = min(4 * size, ceil(CHUNK * len(chunk) / max(seconds, 1e-6)))
            self.seconds = time.perf_counter() - start
            tick()
