"""The playtest lab: set-up on the left, findings in the middle, maps and games on the right."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.engine.battle import Scenario
from sim.errors import BadInput, Refused
from sim.files.save import Save
from sim.playtest.matchup import Matchup
from sim.playtest.plan import Plan
from sim.playtest.verdicts import extent
from sim.window.bars import PAD, RIGHT, draw_bar, draw_hints, panels
from sim.window.column import Column, scrolling
from sim.window.playtest.balance import Balancer
from sim.window.playtest.changes import Changes
from sim.window.playtest.games import Games
from sim.window.playtest.results import Results
from sim.window.playtest.running import STARTING, Run, draw_progress
from sim.window.playtest.setup import Setup
from sim.window.shell import Screen, Shell
from sim.window.ui import Ui
from sim.window.widgets import Button, button, segments, split

TABS = {"changes": "What to change", "results": "Results", "rules": "Rules fired", "balance": "Balance"}
BUSY = "Wait for the games, or cancel them."
FOOT = 84  # points kept for the progress and the main button


class PlaytestScreen(Screen):
    """It keeps its results, so it may be shown again after `watch` has opened a replay."""

    def __init__(
        self,
        shell: Shell,
        scenario: Scenario,
        watch: Callable[[Save], object],
        play: Callable[[Scenario], object] = lambda scenario: None,
    ) -> None:
        self.shell, self.watch, self.tab = shell, watch, "changes"
        self.setup = Setup(scenario)
        self.changes, self.games = Changes(shell, self.setup), Games(self.setup.matchup, self._replay)
        self.balancer = Balancer(shell, scenario, self.setup.matchup, play, self._playtest_at)
        self.run: Run | None = None
        self.results: Results | None = None
        self._seen: object = None

    @property
    def running(self) -> bool:
        return self.results is not None and not self.results.judged

    def tick(self, seconds: float) -> bool:
        """It draws only when a game has come in, and leaves the cores to the bots."""
        if self.balancer.tick():
            return True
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
        planner = self.setup.planner()
        self.shell.notify(STARTING)
        self.shell.work_out(planner, self._begin)

    def _playtest_at(self, name: str, value: str) -> None:
        self.setup.ask(name, value)
        self.start()

    def _begin(self, plan: Plan) -> None:
        self.shell.notice = None
        if not (self.running or self.balancer.running) and self.shell.screen is self:
            self.run = Run(self.shell, plan)
            self.results, self.tab = Results(self.run.findings), "results"

    def _replay(self, matchup: Matchup, seed: int) -> None:
        def opened(save: Save) -> None:
            if self.shell.screen is self:
                self.shell.notice = None
                self.watch(save)

        if self.running or self.balancer.running:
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
        foot = Column(ui, FRect(left.left, left.bottom - FOOT + 6, left.width, FOOT))
        left.height -= FOOT
        self._draw_top(ui, middle)
        if self.tab == "balance":
            self.balancer.draw_foot(foot, BUSY if self.running else None)
            self.balancer.draw(ui, left, middle, right)
            return
        self._draw_foot(foot)
        with scrolling(ui, "setup", left) as column:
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
        tabs = TABS if self.results else {tab: TABS[tab] for tab in ("changes", "balance")}
        place = FRect(middle.left, 7, min(middle.width, 140 * len(tabs)), 30)
        segments(ui, place, "Tab", tabs, self.tab, partial(setattr, self, "tab"))
        unready = BUSY if self.running else None if run else "Play some games first."
        buttons = [
            Button(
                "Report", run.write_report if run else self.start, "R", unready, tip="One HTML file, to share"
            ),
            Button("CSV", run.write_csv if run else self.start, "C", unready, tip="A row for each game"),
        ]
        if self.tab == "balance":
            buttons = [self.balancer.report_button(BUSY)]
        buttons.append(Button("Menu", self.shell.go_home, "M"))
        places = split(FRect(width - RIGHT + PAD, 7, RIGHT - 2 * PAD, 30), [1] * 3)
        for rect, each in zip(places[-len(buttons) :], buttons, strict=True):
            button(ui, rect, each)

    def _draw_foot(self, column: Column) -> None:
        if self.run and self.running:
            draw_progress(column, self.run.batch, self.run.batch.total, self.run.cancel)
            return
        line = column.take(30, 8)
        try:
            arms, games, why_not = self.setup.arms(), int(self.setup.games.text or 0), None
            size = (
                f"{arms} arms of {games:,}: {arms * games:,} games"
                if arms > 1
                else f"{games:,} games, with no change"
            )
            column.pen.text(size, line.center, 13, theme.SOFT, anchor="center")
        except BadInput as fault:
            why_not = str(fault)
        if self.balancer.running:
            why_not = "Wait for the search for balance, or cancel it."
        column.buttons(Button("Play", self.start, "Enter", why_not, primary=True))
