"""Opens the window on the screen that a command asks for."""

from collections.abc import Sequence
from pathlib import Path

from sim.engine.battle import Scenario
from sim.files.autosaves import AutosaveFile
from sim.files.save import Save
from sim.lessons.reading import load_lesson
from sim.scenes.scene import Scene
from sim.window.app import App


def run(
    scenario: Scenario | None = None,
    seed: int | None = None,
    save: Save | None = None,
    replay: bool = False,
    file: AutosaveFile | None = None,
) -> None:
    """With no arguments, at the menu."""
    if scenario:
        scenario.require_sides()  # refuse one that cannot be played before any window opens
    app = App()
    if save and save.campaign:
        playing = app.resume_campaign(save, file)
        if replay:
            playing.look_back(next(playing.running.legs()))
    elif save and replay:
        screen = app.resume(save, file)
        question = app.shell.dialog
        screen.review(1)
        app.shell.ask(question)
    elif save:
        app.resume(save, file)
    elif scenario:
        app.keep_rules(scenario)
        app.start(scenario, seed)
    else:
        app.show_front()
    app.shell.run()


def learn(lesson: str | None = None) -> None:
    """With no lesson, at the list of them."""
    loaded = load_lesson(lesson) if lesson else None  # refuse a broken one before any window opens
    app = App()
    if loaded:
        app.learn(loaded)
    else:
        app.shell.ask(app.show_front().lessons)
    app.shell.run()


def demo(scenario: Scenario, seed: int | None = None, loop: bool = False) -> None:
    scenario.require_sides()
    app = App()
    app.keep_rules(scenario)
    screen = app.demo(scenario, seed)
    if loop:
        screen.loop()
    app.shell.run()


def show(scenes: Sequence[Scene], loop: bool = False) -> None:
    app = App()
    screen = app.show_scenes(scenes)
    if loop:
        screen.loop()
    app.shell.run()


def edit(path: Path | None = None) -> None:
    """With no path, on a new table."""
    if path:
        from sim.window.editor.work import checked

        checked(path)  # refuse one that cannot be edited before any window opens
    app = App()
    app.edit(path)
    app.shell.run()


def lab(scenario: Scenario) -> None:
    app = App()
    app.lab(scenario)
    app.shell.run()
