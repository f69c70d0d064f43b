"""The earlier versions of a gang, and bringing one back."""

from collections.abc import Callable
from functools import partial

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.games.skirmish.files.earlier import bring_back, earlier_versions, kept_on
from sim.games.skirmish.files.gangs import Shelved
from sim.games.skirmish.window.postgame.chips import list_changes
from sim.window.column import Column, scrolling
from sim.window.shell import Dialog, Shell
from sim.window.widgets import Button, split
from sim.words import count

HEIGHT = 400


def _summary(version: Shelved) -> str:
    gang = version.gang
    if gang is None:
        return count(len(version.faults), "fault")
    xp = sum(each.xp for each in gang.fighters)
    return f"{count(len(gang.fighters), 'fighter')} · {xp} XP"


class Earlier(Dialog):
    width = 980

    def __init__(self, shell: Shell, shelved: Shelved, then: Callable[[], object]) -> None:
        self.shell = shell
        self.shelved = shelved
        self.then = then
        self.title = f"Earlier versions of {shelved.name}"
        self.versions = [(each, kept_on(each)) for each in earlier_versions(shelved.path)]
        self.chosen = self.versions[0][0]

    def fill(self, column: Column) -> None:
        left, right = split(column.take(HEIGHT, 10), [1, 2.2], 24)
        with scrolling(column.ui, "versions", left) as versions:
            for index, (version, day) in enumerate(self.versions):
                title = f"Version {len(self.versions) - index}"
                detail = _summary(version)
                choose = partial(setattr, self, "chosen", version)
                at, _ = versions.item(
                    title,
                    detail,
                    choose,
                    note=f"{day.day} {day:%b %H:%M}",
                    selected=version is self.chosen,
                    inset=38,
                )
                draw_icon(column.pen, "page", at, 16, theme.MUTED)
        with scrolling(column.ui, "differences", right) as changes:
            changes.heading("What bringing it back would change")
            if self.shelved.gang and self.chosen.gang:
                list_changes(changes, self.shelved.gang, self.chosen.gang)
            else:
                changes.text("One of the two has faults, so they cannot be compared.", theme.MUTED)
        column.text("The gang as it is now joins this list, so nothing is lost.", theme.MUTED, 12.5)
        column.buttons(Button("Bring it back", self._bring_back, "Enter", primary=True, icon="undo"))

    def _bring_back(self) -> None:
        bring_back(self.shelved.path, self.chosen)
        self.shell.ask(None)
        self.then()
        self.shell.notify(f"{self.chosen.name} is as it was.")
