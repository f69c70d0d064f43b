"""The first screen: pick a scenario and set it up, or go back to a saved game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.craft import draw_logo
from sim.draw.frame import draw_frame
from sim.draw.icons import draw_icon
from sim.draw.skirmish.board import Board
from sim.engine.rulebook import Setting, shown
from sim.errors import BadInput
from sim.files.save import SUFFIX, Summary, autosave_path, describe, saves_folder
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.skirmish.calls import WEATHER, comms
from sim.skirmish.scenario import Scenario
from sim.skirmish.state import Skirmish
from sim.window.column import Column, scrolling
from sim.window.shell import Dialog, Screen, Shell
from sim.window.skirmish.bars import BOTTOM, TOP, draw_hints
from sim.window.skirmish.screen import LEFT, PAD, PLAYERS, RIGHT
from sim.window.ui import Field, Ui
from sim.window.widgets import Button, button, field, segments, split
from sim.words import percent

USUAL_PLAYERS = ("human", "steady")
Start = Callable[[Scenario, int | None, tuple[str, ...], bool], object]  # scenario, seed, players, deploy


def _about(summary: Summary) -> str:
    stage = "Finished" if summary.finished else f"Turn {summary.turn} of {summary.turns}"
    return f"{stage} · {summary.saved:%d %b, %H:%M}"


def _summary(path: Path) -> Summary | str:
    try:
        return describe(path)
    except BadInput as fault:
        return str(fault).removeprefix(f"{path}: ")


class Menu(Screen):
    def __init__(self, shell: Shell, start: Start) -> None:
        self.shell, self.start = shell, start
        self.listings = shipped_scenarios()
        self.chosen = self.listings[0].path
        self.scenario = load_scenario(self.chosen)
        self.players, self.deploy = list(USUAL_PLAYERS), False
        self.seed = Field(allowed="0123456789", longest=9)
        self.autosave = _summary(autosave_path())

    def choose(self, path: Path) -> None:
        self.scenario, self.chosen = load_scenario(path), path

    def set(self, name: str, value: object) -> None:
        """Read the file again, since its stock craft follow the numbers."""
        rules = self.scenario.rules.changed({name: value})
        self.scenario = replace(load_scenario(self.chosen, rules.values), table=self.scenario.table)

    def begin(self) -> None:
        self.start(
            self.scenario, int(self.seed.text) if self.seed.text else None, tuple(self.players), self.deploy
        )

    def draw(self, ui: Ui) -> None:
        pen, whole = ui.pen, ui.pen.area
        pen.box(whole, theme.BACKDROP)
        pen.box(FRect(0, 0, whole.width, TOP), theme.CARD)
        draw_logo(pen, FRect(0, 0, 136, TOP))
        pen.text("Drop ships, orbital strikes and exact odds", (150, TOP / 2), 15, theme.SOFT)
        left = FRect(0, TOP, LEFT, whole.height - TOP - BOTTOM)
        right = FRect(whole.right - RIGHT, TOP, RIGHT, left.height)
        for name, rect, fill in ("scenarios", left, self._fill_list), ("setup", right, self._fill_setup):
            pen.box(rect, theme.PANEL)
            with scrolling(ui, name, rect.inflate(-2 * PAD, -20)) as column:
                fill(column)
        view = left.right + 30, TOP + 26, right.left - left.right - 48, left.height - 36
        board = Board(pen, Camera(self.scenario.table, view), Skirmish.of(self.scenario))
        with pen.clipped(board.view):
            board.draw_ground()
            board.draw_models()
            board.name_things()
            board.labels.draw()
        draw_frame(pen, board.camera)
        ui.key("↑ ↓", None, "scenario")
        draw_hints(ui, "Choose a scenario, or drop a scenario or a save on this window.")

    def _fill_list(self, column: Column) -> None:
        shell, ui = self.shell, column.ui
        if isinstance(self.autosave, Summary):
            column.heading("Your last game")
            at, _ = column.item(
                f"{'Review' if self.autosave.finished else 'Continue'} {self.autosave.name}",
                _about(self.autosave),
                partial(shell.open_file, autosave_path()),
                inset=40,
            )
            draw_icon(column.pen, "play", at, 16, theme.ON_TARGET)
            ui.key("C", partial(shell.open_file, autosave_path()), "continue")
        column.heading("New game")
        paths = [each.path for each in self.listings]
        for number, listing in enumerate(self.listings, 1):
            at, _ = column.item(
                listing.name,
                listing.briefing.split(".")[0],
                partial(self.choose, listing.path),
                selected=listing.path == self.chosen,
                inset=40,
            )
            column.pen.text(str(number), at, 16, theme.SOFT, bold=True, anchor="center")
        here = paths.index(self.chosen) if self.chosen in paths else -1
        for key, step in ("Up", -1), ("Down", 1):
            ui.key(key, partial(self.choose, paths[(here + step) % len(paths)]))
        column.y += 10
        column.buttons(
            Button("Load a game", lambda: shell.ask(Saves(shell)), "L", share=1.7), Button("Quit", shell.quit)
        )
        column.y = max(column.y, column.rect.bottom - 78)
        column.text(
            "Unofficial. The support rules are Necromunda in Space, fan rules from the RPGnet wiki, "
            "played on first-edition Necromunda by Games Workshop.", theme.MUTED, 11.5,
        )  # fmt: skip

    def _fill_setup(self, column: Column) -> None:
        scenario, rules = self.scenario, self.scenario.rules
        column.title(scenario.name)
        column.text(scenario.briefing)
        for side, gang in enumerate(scenario.sides):
            fighters = [each for each in scenario.fighters if each.side == side]
            placed = sum(each.place == "table" for each in fighters)
            column.heading(
                gang.name, f"{placed} on the table, {len(fighters) - placed} in reserve", theme.side_ink(side)
            )
            segments(
                column.ui,
                column.take(30),
                gang.name,
                PLAYERS,
                self.players[side],
                partial(self.players.__setitem__, side),
            )
        orbits = rules.settings["travel.time"].named
        orbit = next(
            (name.replace("-", " ") for name, time in orbits.items() if time == rules["travel.time"]),
            "a custom orbit",
        )
        column.heading("Distance to orbit", f"{orbit}: travel rolls need {rules['travel.time']}")
        names = dict(zip(orbits.values(), ("Air", "Close", "Low", "High", "Extreme"), strict=True))
        segments(
            column.ui, column.take(30), "Orbit", names, rules["travel.time"], partial(self.set, "travel.time")
        )
        check = comms(Skirmish.of(scenario), 0) if scenario.sides and scenario.sides[0].hq else None
        column.heading(
            "Interference", f"calls get through {percent(check.chance, 0)}" if check else "a clear channel"
        )
        noisy = {name: rules.switch(name) == "on" for name in WEATHER}
        column.buttons(
            *(
                Button(
                    name.capitalize(), partial(self.set, name, not on), on=on, tip=rules.settings[name].about
                )
                for name, on in noisy.items()
            )
        )
        column.heading("Set-up")
        column.toggle(
            "Deploy fighters yourself",
            "Or start as the scenario places them",
            self.deploy,
            partial(setattr, self, "deploy", not self.deploy),
        )
        seed, more = split(column.take(32, 14), [1, 1.15])
        field(column.ui, seed, "Seed", self.seed, "Seed: random")
        button(column.ui, more, Button("Switches and numbers", lambda: self.shell.ask(Options(self))))
        column.buttons(Button("Start", self.begin, "Enter", primary=True))


class Options(Dialog):
    title, width = "Switches and numbers", 820

    def __init__(self, menu: Menu) -> None:
        self.menu = menu

    def fill(self, column: Column) -> None:
        rules = self.menu.scenario.rules
        for heading, switches in ("Switches", True), ("Numbers", False):
            column.heading(heading, "point at one for its rule")
            for setting in rules.settings.values():
                if bool(setting.choices) == switches:
                    self._row(column, setting)

    def _row(self, column: Column, setting: Setting) -> None:
        rules, name, ui = self.menu.scenario.rules, setting.name, column.ui
        rect = column.labelled(setting.about, f"{name}\n{rules.explain(setting.rule)}", 490)
        if setting.choices:
            segments(
                ui,
                rect,
                name,
                {each: each for each in setting.choices},
                rules.switch(name),
                partial(self.menu.set, name),
            )
            return
        value, step = (
            rules.length(name),
            1 if isinstance(setting.default, int) else 0.25 if setting.high <= 3 else 0.5,
        )
        less, middle, more = split(rect, [1, 3, 1])
        ink = theme.TEXT if value == setting.default else theme.OBSTRUCTED
        column.pen.text(shown(value), middle.center, 14, ink, bold=True, anchor="center")
        button(
            ui,
            less,
            Button(f"Lower {name}", partial(self.menu.set, name, value - step), icon="left"),
            bare=True,
        )
        button(
            ui,
            more,
            Button(f"Raise {name}", partial(self.menu.set, name, value + step), icon="right"),
            bare=True,
        )


class Saves(Dialog):
    title, width = "Load a game", 640

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.paths = sorted(saves_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.lstat().st_mtime)
        self.summaries: dict[Path, Summary | str] = {}

    def fill(self, column: Column) -> None:
        for path in self.paths:
            # Only those scrolled into view are read.
            if path not in self.summaries and column.y < column.pen.area.bottom:
                self.summaries[path] = _summary(path)
            summary = self.summaries.get(path, "…")
            detail = summary if isinstance(summary, str) else f"{summary.name} · {_about(summary)}"
            column.item(
                path.stem, detail, partial(self.shell.open_file, path), dim=isinstance(summary, str), inset=14
            )
        column.text(
            f"{'Saves are' if self.paths else 'There are no saves yet'} in {saves_folder()}", theme.MUTED, 12
        )
