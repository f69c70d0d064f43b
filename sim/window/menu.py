"""The menu of battles: pick a scenario, and set it up."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from sim.catalogue import GAMES, box_of, boxes
from sim.draw import theme
from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.folders import own_scenarios
from sim.files.scenario import Listing, load_scenario, own_listings, shipped_scenarios
from sim.window.bars import PAD, draw_bar, draw_hints, panels
from sim.window.browse import choose_to_open
from sim.window.column import Column, scrolling
from sim.window.play.setup import Setup, Start
from sim.window.ruled import Ruled, under_rules_of
from sim.window.shell import Screen, Shell
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, button, card, segments


def _playable(path: Path) -> Scenario | None:
    try:
        scenario = load_scenario(path)
    except BadInput:
        return None
    return scenario if len(scenario.sides) == 2 else None


class Menu(Screen):
    def __init__(
        self,
        shell: Shell,
        start: Start,
        ways: Callable[[Scenario], list[Button]],
        edit: Callable[[Path | None, str], object],  # a file, or a new table for that game
        kept: dict[str, Ruled],  # by game, what last had its house rules chosen
        back: Action,  # to the front page
    ) -> None:
        self.back = back
        self.kept = kept
        self.ways = ways
        self.edit = edit
        self.shell, self.own = shell, own_listings()
        self.listings = [*shipped_scenarios(), *self.own]
        self.chosen = self.listings[0].path
        self.loaded: dict[Path, Scenario | None] = {self.chosen: (first := load_scenario(self.chosen))}
        self.setup: Setup = self._set_up(first, start)
        self._loading = False

    def tick(self, seconds: float) -> bool:
        """Read the other scenarios for their plans, one a frame, once the first frame is up."""
        missing = next((each.path for each in self.listed if each.path not in self.loaded), None)
        if missing and self._loading:
            self.loaded[missing] = _playable(missing)
        self._loading = True
        return missing is not None

    @property
    def listed(self) -> list[Listing]:
        return [each for each in self.listings if each.game == self.setup.game.name]

    def choose(self, path: Path, scenario: Scenario | None = None) -> None:
        old, scenario = self.setup, scenario or self.loaded.get(path) or _playable(path)
        if scenario is None:
            self.shell.open_file(path)  # which says what is wrong, or opens the editor
            return
        self.setup, self.chosen = self._set_up(scenario, old.start), path
        self.setup.players, self.setup.seed = old.players, old.seed

    def return_to(self, path: Path) -> None:
        """Choose that scenario again, if it can still be played."""
        if path != self.chosen and (scenario := _playable(path)):
            self.choose(path, scenario)

    def _set_up(self, scenario: Scenario, start: Start) -> Setup:
        """House rules go with the player from one scenario of a game to the next."""
        if last := self.kept.get(scenario.game):
            try:
                scenario = under_rules_of(last.scenario, scenario)
            except BadInput as fault:
                reason = str(fault).splitlines()[0]
                self.shell.notify(f"The house rules do not fit {scenario.name}.\n{reason}", theme.HIT)
        setup = box_of(scenario).screens().view.setup(self.shell, scenario, start)
        self.kept[scenario.game] = setup
        return setup

    def ruled(self) -> Ruled:
        return self.setup

    def _choose_game(self, game: str) -> None:
        self.choose(next(each.path for each in self.listings if each.game == game))

    def draw(self, ui: Ui) -> None:
        pen, whole = ui.pen, ui.pen.area
        pen.box(whole, theme.BACKDROP)
        draw_bar(pen, "Choose a battle")
        edge = whole.right - 8
        editor = self._editor_button(
            "Editor", self.chosen, "E", "pencil", "Change its table, forces and rules"
        )
        for way in reversed([editor, *self.ways(self.setup.scenario)]):
            edge -= (wide := pen.width(way.label, 13.5) + 50) + 6
            button(ui, FRect(edge + 6, 7, wide, 30), way)
        left, view, right = panels(whole)
        for name, rect, fill, foot, buttons in (
            ("scenarios", left, self._fill_list, 32, [Button("Main menu", self.back, "Esc", icon="menu")]),
            ("setup", right, self.setup.fill, 40, [Button("Start", self.setup.begin, "Enter", primary=True)]),
        ):
            pen.box(rect, theme.PANEL)
            inner = rect.inflate(-2 * PAD, -20)
            inner.height -= foot + 8  # the buttons stay in view, however long the list above them
            with scrolling(ui, name, inner) as column:
                fill(column)
            Column(ui, inner.move_to(top=inner.bottom + 8)).buttons(*buttons)
        game = self.setup.game
        GAMES[game.name].pictures().preview(pen, view, game.state.of(self.setup.scenario))
        ui.key("↑ ↓", None, "scenario")
        draw_hints(
            ui, "Choose a scenario, or drop one here, or house rules, a save, a roster, a map or a photo."
        )

    def _fill_list(self, column: Column) -> None:
        ui = column.ui
        column.y += 4
        titles = {box.name: box.title for box in boxes()}
        segments(ui, column.take(30), "Game", titles, self.setup.game.name, self._choose_game)
        new = self._editor_button("New table", None, "N", "plus", "Build it, trace a photo, or generate one")
        browse = Button("Open a file", self._browse, "O", icon="folder", tip="A scenario of your own")
        column.buttons(new, browse, height=30)
        paths = [each.path for each in self.listed if self.loaded.get(each.path, True)]
        first_own = next((each for each in self.listed if each in self.own), None)
        for listing in self.listed:
            if listing is first_own:
                column.heading("Your own")
            self._draw_listing(column, listing)
        here = paths.index(self.chosen) if self.chosen in paths else -1
        for key, step in ("Up", -1), ("Down", 1):
            ui.key(key, partial(self.choose, paths[(here + step) % len(paths)]))
        column.y = max(column.y + 6, column.rect.bottom - 68)
        column.text(self.setup.game.credit, theme.MUTED, 11.5)

    def _editor_button(self, label: str, path: Path | None, key: str, icon: str, tip: str) -> Button:
        why_not = box_of(self.setup.scenario).why_no_editor()
        return Button(label, partial(self.edit, path, self.setup.game.name), key, why_not, icon=icon, tip=tip)

    def _browse(self) -> None:
        choose_to_open(self.shell, "Open a scenario", own_scenarios(), [".toml"], self.shell.open_file)

    def _draw_listing(self, column: Column, listing: Listing) -> None:
        pen, rect = column.pen, column.take(72, 4)
        card(
            column.ui,
            Hotspot(listing.name, rect, partial(self.choose, listing.path)),
            listing.path == self.chosen,
        )
        left, room = rect.left + 76, rect.width - 80
        pen.text(listing.name, (left, rect.top + 16), 14, bold=True, room=room)
        summary = listing.summary or listing.path.name
        summary = summary if self.loaded.get(listing.path, True) else "Not ready to play. Click to mend it."
        for index, line in enumerate(pen.wrap(summary, room, 12.5)[:2]):
            pen.text(line, (left, rect.top + 36 + 16 * index), 12.5, theme.SOFT)
        if scenario := self.loaded.get(listing.path):
            thumbnail = GAMES[listing.game].pictures().thumbnail
            pen.stamp(thumbnail(scenario, round(62 * pen.scale)), (rect.left + 36, rect.centery))
