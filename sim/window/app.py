"""Opens the window, and moves between its screens."""

import secrets
from pathlib import Path

from sim.engine.history import History
from sim.files.save import Save, autosave_path, is_save, read_save
from sim.files.scenario import load_scenario
from sim.skirmish.game import SKIRMISH, set_up
from sim.skirmish.scenario import Scenario
from sim.window.menu import Menu
from sim.window.shell import Shell
from sim.window.skirmish.screen import GameScreen
from sim.window.skirmish.setup import USUAL_PLAYERS

SEEDS = 10**6


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.shell = Shell(size)
        self.shell.open_file, self.shell.go_home = self.open_file, self.show_menu

    def show_menu(self) -> Menu:
        self.shell.finish_jobs()  # so that Continue finds the last autosave
        self.shell.show(menu := Menu(self.shell, self.start))
        return menu

    def start(
        self,
        scenario: Scenario,
        seed: int | None = None,
        players: tuple[str, ...] = USUAL_PLAYERS,
        deploy: bool = False,
    ) -> None:
        history = History(
            SKIRMISH, set_up(scenario, deploy), secrets.randbelow(SEEDS) if seed is None else seed
        )
        self.resume(Save(history, players)).match.replay_last()

    def resume(self, save: Save, continued: bool = False) -> GameScreen:
        self.shell.show(screen := GameScreen(self.shell, save, continued=continued))
        return screen

    def open_file(self, path: Path) -> None:
        if is_save(path):
            self.resume(read_save(path), path == autosave_path())
        else:
            scenario = load_scenario(path)
            set_up(scenario)
            menu = self.show_menu()
            menu.setup.scenario, menu.chosen = scenario, path


def run(
    scenario: Scenario | None = None, seed: int | None = None, save: Save | None = None, replay: bool = False
) -> None:
    """With no arguments, at the menu."""
    if scenario:
        set_up(scenario)  # refuse one that cannot be played before any window opens
    app = App()
    if save and replay:
        app.resume(save).review(1)
    elif save:
        app.resume(save)
    elif scenario:
        app.start(scenario, seed)
    else:
        app.show_menu()
    app.shell.run()
