"""A batch played off the frame loop, and the files that come of it."""

import threading
import time
from datetime import datetime
from functools import partial
from pathlib import Path

from sim.files.folders import data_folder
from sim.files.names import file_name
from sim.playtest.batch import Batch
from sim.playtest.data import write_games
from sim.playtest.findings import Findings
from sim.playtest.plan import Plan
from sim.playtest.summary import write_summary
from sim.window.shell import Message, Shell
from sim.window.widgets import opener

REFRESH = 1.0  # seconds between fresh figures, at least
THRIFT = 20  # and this many times as long as they took to work out


class Run:
    """It stops when its screen is left. It is no job of the shell's, for which the menu would wait."""

    def __init__(self, shell: Shell, plan: Plan) -> None:
        self.shell, self.screen, self.batch = shell, shell.screen, Batch(plan)
        self.findings = Findings(self.batch)
        self.running = True
        self.fault: Exception | None = None
        self._due = 0.0
        threading.Thread(target=self._play, daemon=True).start()

    def cancel(self) -> None:
        self.batch.cancelled = True

    def _play(self) -> None:
        try:
            self.batch.run(tick=self._tick)
        except Exception as fault:
            self.fault = fault
        finally:
            self._refresh()
            self.running = False

    def _tick(self) -> None:
        if not self.shell.running or self.shell.screen is not self.screen:
            self.cancel()
        elif self.batch.done and time.monotonic() >= self._due:
            self._refresh()

    def _refresh(self) -> None:
        start, findings = time.monotonic(), Findings(self.batch)
        for arm in findings.arms:
            _ = arm.estimates, arm.fired, arm.cells  # worked out here, so that no frame has to
        self.findings, now = findings, time.monotonic()
        self._due = now + max(REFRESH, THRIFT * (now - start))

    def write_report(self) -> None:
        self.shell.notify("Writing the report…")
        path = self._path(".html")
        self.shell.work_out(partial(write_summary, self.findings, path), partial(self._offer, path))

    def write_csv(self) -> None:
        path = self._path(".csv")
        self.shell.later(partial(write_games, self.findings, path), partial(self._offer, path))

    def _path(self, suffix: str) -> Path:
        (folder := data_folder() / "playtests").mkdir(parents=True, exist_ok=True)
        return folder / f"{file_name(self.batch.plan.base.name)}, {datetime.now():%d %b %H.%M.%S}{suffix}"

    def _offer(self, path: Path, _: object) -> None:

        self.shell.notice = None
        self.shell.ask(
            Message("Written", f"{path.name}\nIt is in {path.parent}", opener("Open it", path, "Enter"))
        )
