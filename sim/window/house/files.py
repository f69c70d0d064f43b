"""The panel's list of house-rule files, with opening one from disk and saving one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.battle import House
from sim.errors import BadInput
from sim.files.atomic import make_folder_for, write_whole
from sim.files.folders import own_house_rules
from sim.files.house import house_files, house_text, is_house_file, read_house
from sim.files.names import file_name
from sim.window.browse import choose_to_open, choose_to_save
from sim.window.column import Column
from sim.window.ruled import Ruled, not_stock
from sim.window.shell import Message, Shell
from sim.window.widgets import Button, opener
from sim.words import listed


def refuse_python(shell: Shell, path: Path) -> None:
    text = (
        f"{path.name} is a program, so it has not been run. If you trust it, name it on the command line:\n"
        f'hotlz lab --house "{path}"\n'
        "Its rules then stay in force while the window is open. hotlz play takes --house too."
    )
    shell.ask(Message("House rules in Python need --house", text))


def take_file(shell: Shell, ruled: Ruled, path: Path) -> None:
    house = read_house(path)
    ruled.take_up(house)
    shell.notify(f"House rules taken up: {house.name}")


class Files:
    def __init__(self, shell: Shell, ruled: Ruled, come_back: Callable[[], object]) -> None:
        """`come_back` shows the panel again, after a dialog has taken its place."""
        self.shell = shell
        self.ruled = ruled
        self.come_back = come_back
        self.listings = house_files(ruled.scenario.game)

    def fill(self, column: Column) -> None:
        ruled = self.ruled
        in_force = {each.file: each for each in ruled.scenario.house}
        restore = partial(self._take_off, ruled.scenario.house, ruled.restore)
        at, _ = column.item(ruled.own_title, "", restore, selected=ruled.is_own, inset=56)
        draw_icon(column.pen, "tick" if ruled.is_own else "undo", at, 15, theme.SOFT)
        known = {each.path.name for each in self.listings}
        for house in ruled.scenario.house:
            if house.swaps:
                about = f"In Python, from --house. It replaces {listed(house.swaps)}."
                at, _ = column.item(house.name, about, selected=True, inset=56)
                draw_icon(column.pen, "tick", at, 15, theme.SOFT)
            elif house.file not in known:
                self._draw_in_force(column, house)
        for own, heading in (False, "Shipped"), (True, "Your own"):
            listings = [each for each in self.listings if each.own == own]
            if listings:
                column.heading(heading, "they can be combined")
            for each in listings:
                if each.path.name in in_force:
                    self._draw_in_force(column, in_force[each.path.name])
                else:
                    column.toggle(each.name, each.summary, False, partial(self._take, each.path))

    def _draw_in_force(self, column: Column, house: House) -> None:
        put_down = partial(self.ruled.put_down, house)
        column.toggle(house.name, house.summary, True, partial(self._take_off, [house], put_down))

    def _take_off(self, houses: Sequence[House], take_off: Callable[[], object]) -> None:
        """Asks first if any of them is in no file, and so could not be switched on again."""
        unsaved = [each.name for each in houses if not Path(each.file).suffix]
        if not unsaved:
            take_off()
            return

        def discard() -> None:
            self.come_back()
            take_off()

        self.shell.ask(
            Message(
                f"Discard {listed(unsaved)}?",
                "What you made is in no file, so it cannot be switched on again.",
                Button("Discard", discard),
                Button("Save rules", self._ask_name, icon="save"),
                Button("Keep", self.come_back, "Enter", primary=True),
            )
        )

    def _take(self, path: Path) -> None:
        self.ruled.take_up(read_house(path))

    def buttons(self) -> list[Button]:
        scenario = self.ruled.scenario
        nothing = None if scenario.house or not_stock(scenario.rules) else "These are the stock rules."
        return [
            Button("Open rules", self._browse, icon="folder", tip="A house-rule file from anywhere on disk"),
            Button("Save rules", self._ask_name, why_not=nothing, icon="save", tip="As a file, to share"),
        ]

    def _browse(self) -> None:
        choose_to_open(self.shell, "Open house rules", own_house_rules(), [".toml", ".py"], self._open)

    def _open(self, path: Path) -> None:
        if path.suffix.lower() == ".py":
            refuse_python(self.shell, path)
        else:
            self.come_back()
            take_file(self.shell, self.ruled, path)

    def _ask_name(self) -> None:
        name = file_name("My house rules")
        choose_to_save(self.shell, "Save these house rules", own_house_rules(), name, ".toml", self._save)

    def _save(self, path: Path) -> None:
        if path.exists() and not is_house_file(path):
            raise BadInput(f"{path.name} is not a house-rule file, so it is kept. Choose another name.")
        make_folder_for(path)
        write_whole(path, house_text(self.ruled.scenario, path.stem).encode())
        self.ruled.saved_as(read_house(path))
        self.listings = house_files(self.ruled.scenario.game)
        text = f"{path.name} is in {path.parent}\nWhoever gets it from you can drop it on their window."
        done = Button("Done", self.come_back, "Enter", primary=True)
        self.shell.ask(Message("Saved", text, opener("Open the folder", path.parent), done))
