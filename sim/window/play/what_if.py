"""Setting the dice of a roll that has been made, to see the other outcome."""

from functools import partial
from typing import Any

from sim.dice.sources import Ask
from sim.draw.dice import draw_bearing
from sim.window.column import Column
from sim.window.play.faces import draw_faces
from sim.window.play.match import Match
from sim.window.shell import Dialog, Shell
from sim.window.ui import Hotspot
from sim.window.widgets import Button, card, split
from sim.words import degrees

COMPASS = 12  # bearings on offer, besides the one rolled


class WhatIf(Dialog):
    title = "What if?"

    def __init__(self, shell: Shell, match: Match[Any], entry: int, beat: int) -> None:
        self.shell, self.match, self.place = shell, match, (entry, beat)
        rolled = match.history.entries[entry].beats[beat]
        self.event, self.rolls = rolled.event, dict(rolled.rolls)

    def _set_face(self, ask: Ask, faces: tuple[int, ...], die: int, face: int) -> None:
        self.rolls[ask] = (*faces[:die], face, *faces[die + 1 :])

    def _see(self) -> None:
        self.shell.ask(None)
        self.match.reroll(*self.place, self.rolls)

    def fill(self, column: Column) -> None:
        column.text(f"{self.event.line.title}: {self.event.line.text}.")
        for number, (ask, rolled) in enumerate(self.rolls.items()):
            if isinstance(rolled, tuple):
                for die in range(len(rolled)):
                    choose = partial(self._set_face, ask, rolled, die)
                    draw_faces(column, f"Roll {number + 1}, die {die + 1}:", ask.sides, choose, rolled[die])
            else:
                self._bearing(column, ask, rolled)
        column.y += 6
        column.buttons(Button("See what happens", self._see, "Enter", primary=True))

    def _bearing(self, column: Column, ask: Ask, bearing: float) -> None:
        column.heading("Bearing", degrees(bearing))
        for index, rect in enumerate(split(column.take(34), [1] * COMPASS, 3)):
            way = index * 360 / COMPASS
            card(
                column.ui,
                Hotspot(f"Bearing {degrees(way)}", rect, partial(self.rolls.__setitem__, ask, way)),
                way == bearing,
            )
            draw_bearing(column.pen, rect.center, 12, way)
