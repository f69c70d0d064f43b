"""The speed of animation, which is remembered between runs."""

from contextlib import suppress
from pathlib import Path

from sim.errors import BadInput
from sim.files.atomic import write_whole
from sim.files.folders import data_folder
from sim.window.shell import SPEEDS, Shell


def _path() -> Path:
    return data_folder() / "animation-speed.txt"


def recall_speed(shell: Shell) -> None:
    with suppress(OSError, ValueError):
        if (speed := int(_path().read_bytes())) in SPEEDS:
            shell.speed = speed


def choose_speed(shell: Shell, speed: int) -> None:
    shell.speed = speed
    with suppress(BadInput):  # it still holds for this run
        write_whole(_path(), f"{speed}\n".encode(), make_folder=True)


def next_speed(shell: Shell) -> None:
    speeds = list(SPEEDS)
    choose_speed(shell, speeds[(speeds.index(shell.speed) + 1) % len(speeds)])
    shell.notify(f"Animation: {SPEEDS[shell.speed].lower()}")
