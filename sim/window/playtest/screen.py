"""The playtest lab: set-up on the left, findings in the middle, maps and games on the right."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.engine.battle import Scenario
from sim.errors import BadInput, Refused
from sim.files.save import Save
from sim.playtest.batch import Batch
from sim.playtest.matchup import Matchup
from sim.playtest.plan import Plan
from sim.playtest.verdicts import extent
from sim.window.bars import PAD, RIGHT, draw_bar, draw_hints, panels
from sim.window.column import Column, scrolling
from sim.window.playtest.changes import Changes
from sim.window.playtest.games import Games
from sim.window.playtest.results import Results
from sim.window.playtest.running import Run
from sim.window.playtest.setup import Setup
from sim.window.shell import Screen, Shell
from sim.window.ui import Ui
from sim.window.widgets import Button, button, segments, split

TABS = {"changes": "What to change", "results": "Results", "rules": "Rules fired"}
BUSY = "Wait for the games, or cancel them."
FOOT = 84  # points kept for the progress and the main button


class PlaytestScreen(Screen):
    """It keeps its results, so it may be shown again after `watch` has opened a replay."""

    def __init__(self, shell: Shell, scenario: Scenario, watch: Callable[[Save], object]) -> None:
        self.shell, self.watch, self.tab = shell, watch, "changes"
        self.setup = Setup(scenario)
        self.changes, self.games = Changes(shell, self.setup), Games(self.setup.matchup, self._replay)
        self.run: Run | None = None
        self.results: Results | None = None
        self._seen: object = None

    @property
    def running(self) -> bool:
        return self.results is not None and not self.results.judged

    def tick(self, seconds: float) -> bool:
        """It draws only when a game has come in, and leaves the cores to the bots."""
        if not (self.run and self.results):
            return False
        run = self.run
        # Read first: the last findings are in place before it is cleared.
        self.results.judged = not run.running
        self.results.findings = run.findings
        if self.results.judged and (fault := run.fault):
            run.fault = None
            raise fault
        seen, self._seen = self._seen, (run.findings, run.batch.done, self.results.judged)
        return seen != self._seen

    def ruled(self) -> Setup:
        return self.setup

    def start(self) -> None:
        self.shell.work_out(self.setup.planner(), self._begin)

    def _begin(self, plan: Plan) -> None:
        if not self.running and self.shell.screen is self:
            self.run = Run(self.shell, plan)
            self.results, self.tab = Results(self.run.findings), "results"

    def _replay(self, matchup: Matchup, seed: int) -> None:
        def opened(save: Save) -> None:
            if self.shell.screen is self:
                self.shell.notice = None
                self.watch(save)

        if self.running:
            raise Refused(BUSY)
        self.shell.notify(f"Playing seed {seed} again…")
        self.shell.work_out(partial(matchup.play, seed), opened)

    def draw(self, ui: Ui) -> None:
        pen, whole = ui.pen, ui.pen.area
        left, middle, right = panels(whole)
        middle = middle.inflate(-4, 0)
        pen.box(whole, theme.BACKDROP)
        for panel in left, middle, right:
            pen.box(panel, theme.PANEL)
        left, middle, right = (each.inflate(-2 * PAD, -20) for each in (left, middle, right))
        self._draw_foot(Column(ui, FRect(left.left, left.bottom - FOOT + 6, left.width, FOOT)))
        self._draw_top(ui, middle)
        with scrolling(ui, "setup", FRect(left.topleft, (left.width, left.height - FOOT))) as column:
            self.setup.fill(column, partial(setattr, self, "tab", "changes"))
        if self.results and self.tab != "changes":
            self.results.draw_arms(head := Column(ui, middle))
            with scrolling(ui, self.tab, head.rest()) as column:
                (self.results.fill if self.tab == "results" else self.results.fill_rules)(column)
        else:
            self.changes.draw(ui, middle)
        self.games.draw(ui, right, self.results)
        draw_hints(ui, self._hint())

    def _hint(self) -> str:
        if self.running:
            return "The bots are playing."
        if self.results:
            return f"{extent(self.results.findings)}."
        return "Press Play to test the scenario as it is, or first choose a change to compare it with."

    def _draw_top(self, ui: Ui, middle: FRect) -> None:
        pen, width, run = ui.pen, ui.pen.area.width, self.run
        draw_bar(pen, "Playtest lab")
        tabs = TABS if self.results else {"changes": TABS["changes"]}
        place = FRect(middle.left, 7, 140 * len(tabs), 30)
        segments(ui, place, "Tab", tabs, self.tab, partial(setattr, self, "tab"))
        unready = BUSY if self.running else None if run else "Play some games first."
        buttons = (
            Button(
                "Report", run.write_report if run else self.start, "R", unready, tip="One HTML file, to share"
            ),
            Button("CSV", run.write_csv if run else self.start, "C", unready, tip="A row for each game"),
            Button("Menu", self.shell.go_home, "M"),
        )
        for rect, each in zip(
            split(FRect(width - RIGHT + PAD, 7, RIGHT - 2 * PAD, 30), [1] * 3), buttons, strict=True
        ):
            button(ui, rect, each)

    def _draw_foot(self, column: Column) -> None:
        pen, line, bar = column.pen, column.take(18, 4), column.take(8, 8)
        if self.run and self.running:
            batch = self.run.batch
            pen.text(f"{batch.done:,} of {batch.total:,} games", line.midleft, 13, bold=True)
            pen.text(_time_left(batch), line.midright, 12, theme.MUTED, anchor="midright")
            draw_meter(pen, bar, batch.done / batch.total, theme.ON_TARGET)
            column.buttons(
                Button("Cancel", self.run.cancel, "Esc", tip="Keeps the finished games"), height=40
            )
            return
        try:
            arms, games, why_not = self.setup.arms(), int(self.setup.games.text or 0), None
            size = (
                f"{arms} arms of {games:,}: {arms * games:,} games"
                if arms > 1
                else f"{games:,} games, with no change"
            )
            pen.text(size, line.union(bar).center, 13, theme.SOFT, anchor="center")
        except BadInput as fault:
            why_not = str(fault)
        column.buttons(Button("Play", self.start, "Enter", why_not, primary=True))


def _time_left(batch: Batch) -> str:
    if batch.done < 8:  # the first games also wait for the workers to start
        return "starting"
    seconds = batch.seconds * (batch.total / batch.done - 1)
    return f"about {seconds / 60:.0f} min left" if seconds > 90 else f"about {seconds:.0f} s left"
