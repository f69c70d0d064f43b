"""The lab's search for balance: the question, the answer, and the numbers to choose from."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.engine.battle import Scenario
from sim.engine.rulebook import Setting
from sim.errors import BadInput
from sim.files import given
from sim.files.entries import GROUP, TERRAIN
from sim.files.scenario import with_rules
from sim.playtest.balance_answer import Answer
from sim.playtest.balance_report import figure, span
from sim.playtest.balancing import USUAL_GAMES, Question, ask, narrowed, values_between
from sim.playtest.matchup import Matchup
from sim.playtest.plan import told
from sim.window.bars import draw_hints
from sim.window.column import Column, scrolling
from sim.window.playtest import balance_results
from sim.window.playtest.running import STARTING, BalanceRun, draw_progress
from sim.window.playtest.setup import DIGITS
from sim.window.shell import Shell
from sim.window.ui import Field, Hotspot, Ui
from sim.window.widgets import Button, card, field, segments, split
from sim.words import count, plain

SIZES = ("200", str(USUAL_GAMES), "1000")
KINDS = {GROUP: "Forces", "rules": "Rules", TERRAIN: "Terrain"}
REACH = 3  # each way, in the range that is first offered for a small number
ROW = 42


class Balancer:
    def __init__(
        self,
        shell: Shell,
        scenario: Scenario,
        matchup: Matchup,
        play: Callable[[Scenario], object],
        playtest: Callable[[str, str], object],
    ) -> None:
        self.shell = shell
        self.scenario = scenario
        self.matchup = matchup
        self.play = play
        self.playtest = playtest
        self.numbers = [each for each in matchup.settings.values() if not each.choices]
        self.setting: Setting | None = None
        self.low = Field(longest=12)
        self.high = Field(longest=12)
        self.games = Field(SIZES[1], DIGITS, 6)
        self.seed = Field(allowed=DIGITS, longest=9)
        self.search = Field()
        self.kind = GROUP
        self.run: BalanceRun | None = None
        self.running = False
        self.answer: Answer | None = None
        self.refusal = ""  # why the last question could not be asked
        self._offered = ""  # the range that the lab filled in
        self._seen: object = None

    def tick(self) -> bool:
        """Whether there is anything new to draw."""
        run = self.run
        if run is None:
            return False
        self.running = run.running  # read first: the last answer is in place before it is cleared
        self.answer = run.findings
        if not self.running and (fault := run.fault):
            run.fault = None
            raise fault
        seen = self._seen
        self._seen = self.answer, run.batch.done, self.running
        return seen != self._seen

    def choose(self, setting: Setting, between: str = "") -> None:
        """Without a range, one is offered round its present value."""
        now = float(setting.default)
        reach = max(REACH, round(abs(now) / 2))
        low = max(setting.low, now - reach)
        high = min(setting.high, now + reach)
        self.setting = setting
        self.refusal = ""
        self.low.text, self.high.text = between.split("..") if between else (f"{low:.10g}", f"{high:.10g}")
        self._offered = self._span

    @property
    def _span(self) -> str:
        return f"{self.low.text}..{self.high.text}"

    def _fault(self) -> str | None:
        if self.setting is None:
            return "Choose a number to vary."
        if not (self.low.text.strip() and self.high.text.strip()):
            return "Give both ends of the range."
        try:
            values_between(self.setting, self._span)
        except BadInput as fault:
            return str(fault)
        return None

    def start(self) -> None:
        assert self.setting
        seed = given.seed(int(self.seed.text) if self.seed.text else None)
        games = int(self.games.text or 0)
        offered = self._span == self._offered
        self.shell.notify(STARTING)
        self.shell.work_out(
            partial(_asked, self.matchup, self.setting.name, self._span, games, seed, offered),
            partial(self._begin, self.shell.screen),
        )

    def _begin(self, screen: object, question: Question | str) -> None:
        self.shell.notice = None
        self.refusal = question if isinstance(question, str) else ""
        if isinstance(question, Question) and not self.running and self.shell.screen is screen:
            self.run = BalanceRun(self.shell, question)
            self.running = True
            if self.setting and self.setting.name == question.setting.name and self._span == self._offered:
                self.choose(self.setting, f"{question.values[0]:.10g}..{question.values[-1]:.10g}")
            self.answer = None

    def report_button(self, busy: str) -> Button:
        why_not = None if self.answer else "Find a balance first."
        write = self.run.write_report if self.run else self.start
        return Button("Report", write, "R", busy if self.running else why_not, tip="One HTML file, to share")

    def draw_foot(self, column: Column, busy: str | None) -> None:
        if self.run and self.running:
            draw_progress(column, self.run.batch, self.run.question.games, self.run.cancel)
            return
        size = f"At most {int(self.games.text or 0):,} games"
        column.pen.text(size, column.take(30, 8).center, 13, theme.SOFT, anchor="center")
        column.buttons(Button("Find the balance", self.start, "Enter", busy or self._fault(), primary=True))

    def draw(self, ui: Ui, left: FRect, middle: FRect, right: FRect) -> None:
        with scrolling(ui, "balance question", left) as column:
            self._fill_question(column)
        with scrolling(ui, "balance answer", middle) as column:
            if self.run:
                buttons = [] if self.running else self._next_steps()
                balance_results.fill(column, self.run.question, self.answer, self.running, buttons)
            else:
                balance_results.fill_welcome(column)
        self._draw_numbers(Column(ui, right))
        draw_hints(ui, self._hint())

    def _hint(self) -> str:
        if self.running:
            return "The bots are playing where the games tell most."
        if answer := self.answer:
            question = answer.question
            played = f"{count(answer.games, 'game')} from seed {question.seed}"
            return f"{played}, with {question.setting.name} {span(answer)}."
        return "Choose a number and its range, and the bots find the value that evens the wins."

    def _next_steps(self) -> list[Button]:
        if self.answer is None:
            return []
        value = self.answer.nearest if self.answer.kind == "step" else self.answer.value
        if value is None:
            return []
        name = self.answer.question.setting.name

        def play() -> None:
            self.play(with_rules(self.scenario, {name: value}))

        playtest = partial(self.playtest, name, str(value))
        return [
            Button(f"Play at {figure(value)}", play, icon="play", tip="A game of your own, against the bot"),
            Button(f"Playtest at {figure(value)}", playtest, icon="dice", tip="Beside the scenario as it is"),
        ]

    def _fill_question(self, column: Column) -> None:
        ui, matchup = column.ui, self.matchup
        column.title(matchup.name)
        column.text(" against ".join(matchup.sides))
        if baseline := [*self.scenario.house_names, *filter(None, [told(matchup.changes)])]:
            column.text(f"House rules: {', '.join(baseline)}", theme.OBSTRUCTED, 12)
        column.heading("Games", "in all")
        sizes, typed = split(column.take(30), [2, 1])
        choose = partial(setattr, self.games, "text")
        segments(ui, sizes, "Games", {each: each for each in SIZES}, self.games.text, choose)
        field(ui, typed, "Games in all", self.games)
        field(ui, column.take(30), "Seed", self.seed, "First seed: random")
        column.heading("Vary")
        if self.setting is None:
            column.text("Choose a number from the list on the right.", theme.MUTED, 13)
        else:
            now = figure(float(self.setting.default))
            column.item(self.setting.name, self.setting.about, selected=True, note=now, inset=12)
            low, to, high = split(column.take(30), [4, 1, 4])
            field(ui, low, "Lowest", self.low, "Lowest")
            column.pen.text("to", to.center, 13, theme.SOFT, anchor="center")
            field(ui, high, "Highest", self.high, "Highest")
            if fault := self._fault() or self.refusal:
                column.text(fault.replace("\n", " "), theme.HIT, 12)
        if likely := self._likely():
            column.heading("Or try" if self.setting else "Worth a try")
        for setting, between in likely:
            pick = partial(self.choose, setting, between)
            column.item(setting.name, setting.about, pick, note=figure(float(setting.default)), inset=12)

    def _likely(self) -> list[tuple[Setting, str]]:
        """The objective's numbers, and those that the game's own questions sweep."""
        found = [(each, "") for each in self.numbers if each.name.startswith("objective.")]
        for _, name, values in self.matchup.questions:
            if ".." in values:
                found.append((self.matchup.settings[name], values.partition(":")[0]))
        return [pair for pair in found if pair[0] is not self.setting]

    def _draw_numbers(self, column: Column) -> None:
        ui = column.ui
        column.heading("Numbers", "click one to vary it")
        field(ui, column.take(32, 8), "Search", self.search, "Search every number")
        if wanted := [plain(word) for word in self.search.text.split()]:
            found = [each for each in self.numbers if _matches(each, wanted)]
        else:
            present = set(map(_kind_of, self.numbers))
            kinds = {kind: label for kind, label in KINDS.items() if kind in present}
            segments(ui, column.take(28, 8), "Numbers", kinds, self.kind, partial(setattr, self, "kind"))
            found = [each for each in self.numbers if _kind_of(each) == self.kind]
        room = column.rest()
        with scrolling(ui, f"numbers {self.kind} {wanted}", room) as inner:
            first = int((room.top - inner.y) // ROW)
            for index, setting in enumerate(found[first : first + int(room.height // ROW) + 2], first):
                self._draw_number(ui, FRect(room.left, inner.y + index * ROW, room.width, ROW - 4), setting)
            inner.y += ROW * len(found)
            if not found:
                inner.text(f"Nothing matches “{self.search.text}”.", theme.MUTED)

    def _draw_number(self, ui: Ui, rect: FRect, setting: Setting) -> None:
        pen = ui.pen
        card(
            ui,
            Hotspot(f"Vary {setting.name}", rect, partial(self.choose, setting), setting.about),
            setting is self.setting,
        )
        now = figure(float(setting.default))
        right = pen.text(
            now, (rect.right - 10, rect.centery), 14, theme.SOFT, bold=True, anchor="midright"
        ).left
        room = right - rect.left - 22
        pen.text(setting.about, (rect.left + 12, rect.top + 12), 13, room=room)
        pen.text(setting.name, (rect.left + 12, rect.top + 28), 11, theme.MUTED, room=room)


def _asked(matchup: Matchup, name: str, between: str, games: int, seed: int, offered: bool) -> Question | str:
    """The question, or the reason why it cannot be asked, which is to stay beside the range.

    A range that the lab `offered` is cut to what the scenario allows. One that was typed is left alone.
    """
    try:
        return ask(matchup, name, narrowed(matchup, name, between) if offered else between, games, seed)
    except BadInput as fault:
        return str(fault)


def _kind_of(setting: Setting) -> str:
    return setting.rule if setting.rule in KINDS else "rules"


def _matches(setting: Setting, words: list[str]) -> bool:
    text = plain(f"{setting.name} {setting.about}")
    return all(word in text for word in words)
