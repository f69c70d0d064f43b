"""A batch played off the frame loop, and the files that come of it."""

import threading
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.files.folders import data_folder
from sim.files.names import file_name
from sim.playtest.balance_answer import Answer
from sim.playtest.balance_report import sentences, write_balance
from sim.playtest.balancing import Question, Search
from sim.playtest.batch import Batch
from sim.playtest.data import write_games
from sim.playtest.findings import Findings
from sim.playtest.plan import Plan
from sim.playtest.summary import write_summary
from sim.window.column import Column
from sim.window.shell import Message, Shell
from sim.window.widgets import Button, opener

REFRESH = 1.0  # seconds between fresh figures, at least
THRIFT = 20  # and this many times as long as they took to work out
STARTING = "Starting the bots…"


T = TypeVar("T")


class Running(Generic[T]):
    """It stops when its screen is left. It is no job of the shell's, for which the menu would wait."""

    def __init__(self, shell: Shell, batch: Batch, name: str, findings: T) -> None:
        self.shell = shell
        self.screen = shell.screen
        self.batch = batch
        self.name = name  # for its files
        self.findings = findings
        self.running = True
        self.fault: Exception | None = None
        self._due = 0.0
        threading.Thread(target=self._play, daemon=True).start()

    def _findings(self) -> T:
        """From the games so far, with all that is slow worked out, so that no frame has to."""
        raise NotImplementedError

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
        start = time.monotonic()
        self.findings = self._findings()
        now = time.monotonic()
        took = now - start if self._due else 0  # the first also waits for imports
        self._due = now + max(REFRESH, THRIFT * took)

    def _path(self, suffix: str) -> Path:
        (folder := data_folder() / "playtests").mkdir(parents=True, exist_ok=True)
        return folder / f"{file_name(self.name)}, {datetime.now():%d %b %H.%M.%S}{suffix}"

    def _offer(self, path: Path, _: object) -> None:
        self.shell.notice = None
        self.shell.ask(
            Message("Written", f"{path.name}\nIt is in {path.parent}", opener("Open it", path, "Enter"))
        )


class Run(Running[Findings]):
    """A playtest."""

    def __init__(self, shell: Shell, plan: Plan) -> None:
        batch = Batch(plan)
        super().__init__(shell, batch, plan.base.name, Findings(batch))

    def _findings(self) -> Findings:
        findings = Findings(self.batch)
        for arm in findings.arms:
            _ = arm.estimates, arm.fired, arm.cells
        return findings

    def write_report(self) -> None:
        self.shell.notify("Writing the report…")
        path = self._path(".html")
        self.shell.work_out(partial(write_summary, self.findings, path), partial(self._offer, path))

    def write_csv(self) -> None:
        path = self._path(".csv")
        self.shell.later(partial(write_games, self.findings, path), partial(self._offer, path))


class BalanceRun(Running[Answer | None]):
    """A search for balance."""

    def __init__(self, shell: Shell, question: Question) -> None:
        self.question = question
        super().__init__(shell, Search(question), f"{question.base.name}, balance", None)

    def _findings(self) -> Answer:
        answer = Answer(self.question, self.batch.results, self.batch.cancelled, self.batch.fault)
        _ = answer.marks, sentences(answer), [each.share for each in answer.points]
        return answer

    def write_report(self) -> None:
        if self.findings:
            path = self._path(".html")
            self.shell.later(partial(write_balance, self.findings, path), partial(self._offer, path))


def draw_progress(column: Column, batch: Batch, total: int, cancel: Callable[[], object]) -> None:
    pen = column.pen
    line = column.take(18, 4)
    pen.text(f"{batch.done:,} of {total:,} games", line.midleft, 13, bold=True)
    pen.text(_time_left(batch, total), line.midright, 12, theme.MUTED, anchor="midright")
    draw_meter(pen, column.take(8, 8), batch.done / total, theme.ON_TARGET)
    column.buttons(Button("Cancel", cancel, "Esc", tip="Keeps the finished games"), height=40)


def _time_left(batch: Batch, total: int) -> str:
    if batch.done < 8:  # the first games also wait for the workers to start
        return "starting"
    seconds = batch.seconds * (total / batch.done - 1)
    return f"about {seconds / 60:.0f} min left" if seconds > 90 else f"about {seconds:.0f} s left"
