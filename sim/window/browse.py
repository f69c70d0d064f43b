"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path, user_pictures_path
from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.errors import Refused
from sim.files.folders import own_house_rules, own_scenarios
from sim.files.names import file_name
from sim.shipped import SCENARIOS
from sim.window.column import Column, scrolling
from sim.window.shell import Dialog, Message, Shell
from sim.window.ui import Field, Hotspot
from sim.window.widgets import Button, button, card, field, split

ROW, TALL = 30, 400
Then = Callable[[Path], object]


def choose_to_open(shell: Shell, title: str, folder: Path, suffixes: Collection[str], then: Then) -> None:
    shell.ask(Browser(shell, title, folder, suffixes, then))


def choose_to_save(shell: Shell, title: str, folder: Path, name: str, suffix: str, then: Then) -> None:
    """It asks before it gives the path of a file that exists."""
    shell.ask(Browser(shell, title, folder, [suffix], then, name))


class Browser(Dialog):
    width = 860

    def __init__(
        self,
        shell: Shell,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        then: Then,
        name: str | None = None,
    ) -> None:
        self.shell, self.title, self.suffixes, self.then = shell, title, list(suffixes), then
        self.saving = name is not None
        self.name = self.typed = Field(name or "", longest=1000)
        others = {
            "Shipped": None if self.saving or ".toml" not in suffixes else SCENARIOS,
            "Home": Path.home(),
            "Desktop": user_desktop_path(),
            "Documents": user_documents_path(),
            "Downloads": user_downloads_path(),
            "Pictures": user_pictures_path(),
            "Started from": Path.cwd(),
        }
        self.places = {"My scenarios": own_scenarios()}
        if folder == own_house_rules():
            self.places = {"My house rules": folder}
            del others["Shipped"]
        self.places |= {name: path for name, path in others.items() if path and path.is_dir()}
        self.go(folder)

    def go(self, folder: Path) -> None:
        self.folder, self.trouble = Path(os.path.normpath(folder.absolute())), ""
        self.found: list[tuple[bool, Path]] = []  # each after whether it is a file
        try:
            with os.scandir(self.folder) as entries:
                seen = [(not each.is_dir(), Path(each)) for each in entries if not each.name.startswith(".")]
            self.found = [
                (file, path) for file, path in seen if not file or path.suffix.lower() in self.suffixes
            ]
        except OSError as fault:
            if self.folder not in (own_scenarios(), own_house_rules()):  # made when first saved in
                self.trouble = f"This folder cannot be read: {fault.strerror}."
        self.found.sort(key=lambda each: (each[0], each[1].name.casefold()))
        self.shell.ui.scrolled.pop("files", None)
        self.shell.ui.focus = self.name

    def fill(self, column: Column) -> None:
        ui, pen = column.ui, column.pen
        left, right = split(column.take(TALL, 12), [1, 3.7], 16)
        places = Column(ui, left)
        for name, path in self.places.items():
            at, _ = places.item(name, "", partial(self.go, path), selected=path == self.folder, inset=34)
            draw_icon(pen, "folder", at, 14, theme.MUTED)
        top = "This is the top folder." if self.folder.parent == self.folder else None
        up = Button("Up a folder", partial(self.go, self.folder.parent), why_not=top, icon="left")
        button(ui, FRect(right.topleft, (34, ROW)), up, bare=True)
        where = str(self.folder)
        while pen.width(where, 13) > right.width - 46:
            where = "…" + where[4:]
        pen.text(where, (right.left + 44, right.top + ROW / 2), 13, theme.SOFT)
        room = FRect(right.left, right.top + ROW + 8, right.width, right.height - ROW - 8)
        pen.box(room, theme.BACKDROP, 6)
        with scrolling(ui, "files", room.inflate(-12, -8).move(-2, 0)) as rows:
            for file, path in self.found:
                if (rect := rows.take(ROW, 2)).colliderect(room):
                    self._row(rows, rect, file, path)
        if not self.found:
            empty = self.trouble or f"There is no {', '.join(self.suffixes[:6])} file here."
            pen.text(empty, room.center, 13, theme.MUTED, anchor="center", room=room.width - 20)
        box, go = split(column.take(40), [3.7, 1], 10)
        field(
            ui,
            box,
            "File name",
            self.name,
            "A name" if self.saving else "Click a file, or type its name or path",
        )
        button(ui, go, Button("Save" if self.saving else "Open", self._typed, "Enter", primary=True))

    def _row(self, column: Column, rect: FRect, file: bool, path: Path) -> None:
        pen = column.pen
        card(column.ui, Hotspot(path.name, rect, partial(self._choose, path)), fill=theme.BACKDROP)
        draw_icon(
            pen,
            "page" if file else "folder",
            (rect.left + 16, rect.centery),
            15,
            theme.CREAM if file else theme.MUTED,
        )
        pen.text(path.name, (rect.left + 34, rect.centery), 13.5, room=rect.width - 170)
        with suppress(OSError, ValueError, OverflowError):
            changed = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}" if file else ""
            pen.text(changed, (rect.right - 8, rect.centery), 12, theme.MUTED, anchor="midright")

    def _typed(self) -> None:
        self.shell.ui.focus = self.name
        if not (text := self.name.text.strip().strip('"')):
            raise Refused("Type a name first." if self.saving else "Click a file, or type its name.")
        path = self.folder / os.path.expanduser(text)  # noqa: PTH111  Path's raises on an unknown user
        if os.path.isdir(path):  # noqa: PTH112  and this on a name that is too long
            self.name.text = ""
        elif path.suffix.lower() not in self.suffixes and (self.saving or not os.path.lexists(path)):
            path = path.with_name(path.name + self.suffixes[0])
        self._choose(path)

    def _choose(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112
            self.go(path)
        elif not self.saving:
            if not os.path.lexists(path):
                raise Refused(f"There is no {path.name} in {path.parent}.")
            self.shell.ask(None)
            self.then(path)
        elif os.path.lexists(path):
            back = Button("Choose another name", partial(self.shell.ask, self), "Enter", primary=True)
            text = f"There is already a {path.name} in {path.parent}."
            self.shell.ask(
                Message("Replace that file?", text, Button("Replace it", partial(self.then, path)), back)
            )
        elif (usable := file_name(path.stem)) != path.stem:
            raise Refused(f"Some computers cannot hold a file of that name. Try {usable}.")
        else:
            self.then(path)
