"""The screen on which two gangs, a table and a mission become a game."""

import secrets
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.errors import BadInput
from sim.files.folders import own_gangs
from sim.files.kinds import ROSTERS, WORKBOOKS
from sim.files.scenario import own_listings, parse_scenario, shipped_scenarios
from sim.games.skirmish.draw.picture import preview
from sim.games.skirmish.editor.library import LibraryScreen
from sim.games.skirmish.files.battles import Field, battle, field_of, generated_field, is_roster
from sim.games.skirmish.files.gangs import Gang, Shelved, library, load_gang
from sim.games.skirmish.files.generating import SEEDS
from sim.games.skirmish.files.imports.made import Made
from sim.games.skirmish.files.missions import Mission, shipped_missions
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.importing import import_gang
from sim.games.skirmish.window.setup import Setup
from sim.window.bars import PAD, TOP, draw_bar, draw_hints, panels
from sim.window.browse import choose_to_open
from sim.window.column import Column, chips, scrolling
from sim.window.latest import Latest
from sim.window.play.setup import Start
from sim.window.play.view import QuickBattle
from sim.window.ruled import Ruled, under_rules_of
from sim.window.shell import Dialog, Shell
from sim.window.ui import Ui
from sim.window.widgets import Button, button
from sim.words import count

GENERATED = ""  # stands for the table that is no scenario's
SIDES = "First gang", "Second gang"


class Answer(NamedTuple):
    made: Made
    field: Field


def _made(gangs: list[Gang], table: str, seed: int, mission: Mission) -> Answer | BadInput:
    try:
        field = field_of(table) if table else generated_field(seed)
        return Answer(battle(gangs, field, mission), field)
    except BadInput as fault:
        return fault


def _about(gang: Gang) -> str:
    return f"{count(len(gang.fighters) - len(gang.absent), 'fighter')} · {gang.ships[0].name}"


class QuickBattleScreen(QuickBattle):
    def __init__(self, shell: Shell, start: Start) -> None:
        self.shell = shell
        self.start = start
        self.missions = shipped_missions()
        self.mission = self.missions[0]
        shelved = [each.gang for each in library() if each.gang and each.gang.fighters]
        self.gangs = [shelved[0], shelved[1 % len(shelved)]]
        self.tables: dict[str, str] = {}  # the name of each, by its path
        self.table = GENERATED
        self.seed = secrets.randbelow(SEEDS)
        self.setup: Setup | None = None  # of the last battle that could be made
        self.latest = Latest[Answer | BadInput](shell)
        self._visits = 0  # a table's file may have changed between them
        self._starting = False

    def enter(self) -> None:
        listings = [each for each in (*shipped_scenarios(), *own_listings()) if each.game == Scenario.game]
        self.tables = {GENERATED: "Generated", **{str(each.path): each.name for each in listings}}
        if self.table not in self.tables:
            self.table = GENERATED
        self.gangs = [_read_again(each) for each in self.gangs]
        self._visits += 1
        self._starting = False
        self.shell.show(self)

    def show_library(self) -> None:
        self.shell.show(LibraryScreen(self.shell, self.open_file, self.gangs[0].path))

    def open_file(self, path: Path) -> None:
        self.bring_in(0, path)

    def bring_in(self, side: int, path: Path) -> None:
        if is_roster(path):
            import_gang(self.shell, path, partial(self.choose, side))
        else:
            self.choose(side, load_gang(path))

    def choose(self, side: int, gang: Gang) -> None:
        self.gangs[side] = gang
        self.enter()

    def ruled(self) -> Ruled | None:
        return self.setup

    def tick(self, seconds: float) -> bool:
        if self._starting and self.latest.fresh:
            self._starting = False
            if self.setup and isinstance(self.latest.value, Answer):
                self.setup.begin()
        return self._starting

    def _answer(self) -> Answer | BadInput | None:
        question = [each.text for each in self.gangs], self.table, self.seed, self.mission.path, self._visits
        job = partial(_made, list(self.gangs), self.table, self.seed, self.mission)
        return self.latest.get(question, job, self._take)

    def _take(self, answer: Answer | BadInput) -> Answer | BadInput:
        """Set the new battle up, with the players and the house rules of the last."""
        if isinstance(answer, BadInput):
            return answer
        old = self.setup
        scenario = parse_scenario(answer.made.text, answer.field.label)
        try:
            scenario = under_rules_of(old.scenario, scenario) if old else scenario
        except BadInput as fault:
            self.shell.notify(f"The house rules do not fit.\n{str(fault).splitlines()[0]}", theme.HIT)
        self.setup = Setup(self.shell, scenario, self.start)
        if old:
            self.setup.players = old.players
            self.setup.seed = old.seed
            self.setup.deploy = old.deploy
        return answer

    def draw(self, ui: Ui) -> None:
        pen = ui.pen
        answer = self._answer()
        pen.box(pen.area, theme.BACKDROP)
        draw_bar(pen)
        pen.text("Quick battle", (150, TOP / 2), 15, theme.SOFT)
        home = Button("Menu", self.shell.go_home, "Esc", icon="menu")
        button(ui, FRect(pen.area.right - 128, 7, 120, 30), home)
        button(ui, FRect(pen.area.right - 234, 7, 100, 30), Button("Gangs", self.show_library, "G"))
        left, view, right = panels(pen.area)
        pen.box(left, theme.PANEL)
        with scrolling(ui, "choices", left.inflate(-2 * PAD, -20)) as column:
            self._fill_choices(column)
        self._draw_setup(ui, right, answer)
        if self.setup and isinstance(answer, Answer):
            preview(pen, view, Skirmish.of(self.setup.scenario))
        if not self.latest.fresh:
            pen.chip("Deploying…", view.center, theme.CREAM, theme.INK, 14)
        draw_hints(
            ui, "Choose two gangs, a mission and a table. Drop a roster or a gang file here to play it."
        )

    def _draw_setup(self, ui: Ui, rect: FRect, answer: Answer | BadInput | None) -> None:
        ui.pen.box(rect, theme.PANEL)
        inner = rect.inflate(-2 * PAD, -20)
        inner.height -= 48
        why_not = None
        with scrolling(ui, "setup", inner) as column:
            if isinstance(answer, BadInput) and self.latest.fresh:
                why_not = str(answer).splitlines()[0]
                column.title("This battle cannot be made")
                column.text(why_not, theme.HIT)
            elif isinstance(answer, Answer) and self.setup:
                for note in answer.made.notes:
                    column.text(note, theme.OBSTRUCTED, 12.5)
                self.setup.fill(column)
        start = Button("Start", partial(setattr, self, "_starting", True), "Enter", why_not, primary=True)
        Column(ui, inner.move_to(top=inner.bottom + 8)).buttons(start)

    def _fill_choices(self, column: Column) -> None:
        for side, gang in enumerate(self.gangs):
            column.heading(SIDES[side], colour=theme.side_ink(side))
            ask = partial(self.shell.ask, Choosing(self, side))
            column.item(gang.name, _about(gang), ask, note="change", chip=theme.SOFT, inset=12)
        column.buttons(Button("Swap sides", self.gangs.reverse, "X"), height=26)
        column.heading("Mission")
        for mission in self.missions:
            choose = partial(setattr, self, "mission", mission)
            column.item(mission.name, mission.summary, choose, selected=mission is self.mission, inset=12)
        column.heading("Table", "" if self.table else f"seed {self.seed}")
        chips(column, "Table", self.tables, [self.table], partial(setattr, self, "table"))
        column.buttons(Button("Generate another", self._another, "N", icon="dice"), height=28)

    def _another(self) -> None:
        self.table = GENERATED
        self.seed = secrets.randbelow(SEEDS)


def _read_again(gang: Gang) -> Gang:
    """The gang as its file now has it, or as it was if that cannot be read."""
    try:
        return load_gang(gang.path) if gang.path else gang
    except BadInput:
        return gang


class Choosing(Dialog):
    """The library's gangs, for one side."""

    def __init__(self, screen: QuickBattleScreen, side: int) -> None:
        self.title = f"Choose the {SIDES[side].lower()}"
        self.screen = screen
        self.side = side

    @cached_property
    def shelves(self) -> list[Shelved]:
        return library()

    def fill(self, column: Column) -> None:
        screen = self.screen
        for shelved in self.shelves:
            if gang := shelved.gang:
                choose = partial(screen.choose, self.side, gang)
                chosen = gang.path == screen.gangs[self.side].path
                detail = f"{_about(gang)}. {gang.summary}".strip()
                column.item(gang.name, detail, choose, selected=chosen, inset=14)
            else:
                column.item(shelved.name, "It has faults: mend it under Gangs.", dim=True, inset=14)
        suffixes = [".toml", *ROSTERS, *WORKBOOKS]
        bring_in = partial(screen.bring_in, self.side)
        browse = partial(
            choose_to_open, screen.shell, "Open a roster or a gang", own_gangs(), suffixes, bring_in
        )
        column.buttons(Button("Open a roster or a gang file", browse, "O", icon="folder"))
