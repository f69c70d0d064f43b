"""The "Show me" menu: the scenes by game, a search, and the presenter's line-up."""

from functools import partial
from pathlib import Path

from pygame import FRect

from sim.catalogue import GAMES, usual_game
from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.folders import data_folder
from sim.scenes.line_up import keep_line_up, kept_line_up
from sim.scenes.programme import Billing, billings, matching
from sim.scenes.reading import load_scene
from sim.window.browse import choose_to_open
from sim.window.column import Column, scrolling
from sim.window.shell import Dialog, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, button, field, segments, split
from sim.words import count

SQUARE = 30  # the side of a button that has only an icon


class ShowMe(Dialog):
    title = "Show me"
    any_game = True
    width = 1180

    def __init__(self, shell: Shell, game: str = "") -> None:
        self.shell = shell
        self.play = shell.show_scenes
        self.game = game or usual_game()
        self.query = self.typed = Field()
        self.line_up = kept_line_up()
        self.found: list[Billing] = []
        self._searched = ""

    def fill(self, column: Column) -> None:
        ui = column.ui
        if self.query.text.strip() != self._searched:
            self._searched = self.query.text.strip()
            self.found = matching(self._searched)
            ui.scrolled["scenes"] = 0
        left, right = split(column.take(min(540, column.pen.area.height - 160)), [2.7, 1], 28)
        scenes = Column(ui, left)
        search, games = split(scenes.take(34, 10), [1, 1.3], 12)
        field(ui, search, "Search", self.query, "Search for a rule: crash, ram, stunt…")
        titles = {name: box.title for name, box in GAMES.items()}
        segments(ui, games, "Game", titles, "" if self._searched else self.game, self._choose_game)
        with scrolling(ui, "scenes", scenes.rest()) as rows:
            self._fill_scenes(rows)
        self._fill_line_up(Column(ui, right))

    def _choose_game(self, game: str) -> None:
        self.game = game
        self.query.text = ""
        self.shell.ui.focus = self.query

    def _fill_scenes(self, column: Column) -> None:
        listed = self.found if self._searched else [each for each in billings() if each.game == self.game]
        if not listed:
            column.text("No scene shows a rule with all of those words.", theme.MUTED)
        elif self._searched:
            column.ui.key("Enter", partial(self.play, [listed[0].id]))
        for first in range(0, len(listed), 2):
            halves = split(column.take(0, 0), [1, 1], 14)
            for rect, scene in zip(halves, listed[first : first + 2], strict=False):
                column.y = max(column.y, self._draw_scene(rect, scene))

    def _draw_scene(self, rect: FRect, scene: Billing) -> float:
        """Returns where the next row can start."""
        ui = self.shell.ui
        card = Column(ui, FRect(rect.topleft, (rect.width - SQUARE - 4, 0)))
        at, hovered = card.item(
            scene.title,
            " · ".join(scene.rule_titles),
            partial(self.play, [scene.id]),
            selected=bool(self._searched) and scene == self.found[0],
            note=GAMES[scene.game].title if self._searched else "",
            chip=theme.MUTED,
            inset=36,
        )
        draw_icon(ui.pen, "play", at, 14, theme.ON_TARGET if hovered else theme.SOFT)
        if scene.id in self.line_up:
            flip = Button("Take it out of the line-up", partial(self._remove, scene.id), icon="tick", on=True)
        else:
            flip = Button("Add it to the line-up", partial(self._add, scene.id), icon="plus")
        place = FRect(0, 0, SQUARE, SQUARE).move_to(midright=(rect.right, at[1]))
        button(ui, place, flip, bare=True, name=f"Line up {scene.title}")
        return card.y

    def _fill_line_up(self, column: Column) -> None:
        ui = column.ui
        column.heading("Your line-up", count(len(self.line_up), "scene") if self.line_up else "")
        room = column.rest()
        room.height -= 88
        with scrolling(ui, "line-up", room) as rows:
            if not self.line_up:
                rows.text("Click a scene to see it now. None is longer than a minute.")
                rows.text("To show several in a row, press + beside each. They are kept for next time.")
            for place in range(len(self.line_up)):
                self._draw_lined_up(rows, place)
        column.y = room.bottom + 8
        empty = None if self.line_up else "Add a scene first, with its + button."
        column.buttons(
            Button("Add a file", self._browse, icon="folder", tip="A scene of your own"),
            Button("Clear", partial(self._keep, []), why_not=empty),
        )
        key = "" if self._searched else "Enter"
        column.buttons(Button("Play the line-up", partial(self.play, self.line_up), key, empty, primary=True))

    def _draw_lined_up(self, column: Column, place: int) -> None:
        name = self.line_up[place]
        title = next((each.title for each in billings() if each.id == name), Path(name).name)
        words, up, out = split(column.take(0, 0), [column.rect.width - 2 * SQUARE - 8, SQUARE, SQUARE], 4)
        row = Column(column.ui, words)
        from_here = partial(self.play, self.line_up[place:])
        row.item(f"{place + 1}. {title}", "", from_here, tip="Play the line-up from here", inset=10)
        if place:
            sooner = Button("Show it sooner", partial(self._bring_forward, place), icon="up")
            button(column.ui, up.move_to(height=SQUARE), sooner, bare=True, name=f"Sooner: {title}")
        remove = Button("Take it out", partial(self._remove, name), icon="close")
        button(column.ui, out.move_to(height=SQUARE), remove, bare=True, name=f"Take out: {title}")
        column.y = row.y

    def _browse(self) -> None:
        choose_to_open(self.shell, "Add a scene", data_folder(), [".toml"], self.add_file)

    def add_file(self, path: Path) -> None:
        self.shell.ask(self)
        self._add(load_scene(path).id)

    def _add(self, scene: str) -> None:
        self._keep([*self.line_up, scene])

    def _remove(self, scene: str) -> None:
        self._keep([each for each in self.line_up if each != scene])

    def _bring_forward(self, place: int) -> None:
        order = list(self.line_up)
        order.insert(place - 1, order.pop(place))
        self._keep(order)

    def _keep(self, line_up: list[str]) -> None:
        keep_line_up(line_up)
        self.line_up = line_up
        self.shell.ui.focus = self.query
