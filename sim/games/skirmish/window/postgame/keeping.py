"""Shows what would be written into the library, and to which gang, before it is."""

from functools import partial

from sim.draw import theme
from sim.errors import Refused
from sim.files.save import Save
from sim.games.skirmish.files.keeping import Case, Veterans, Writing, keeping
from sim.games.skirmish.window.postgame.chips import list_changes
from sim.games.skirmish.window.postgame.veterans import after_campaign
from sim.window.column import Column
from sim.window.shell import Dialog, Shell
from sim.window.widgets import Button

WAY_BACK = "The gang as it was is kept: Gangs on the menu has it under Earlier."
SAID: dict[Case, str] = {
    "new": "No gang of your own in the library is the one that fought, so it is added as {name}.",
    "same": "This updates your gang {name}, in {file}.",
    "changed": "Your gang {name} has changed since the fighting began, or is another of the same name.",
    "written": "This is already written into {name}, in {file}. It counts only once.",
    "counted": "This fighting is already written into {name}, in {file}, and counts only once. That gang "
    "has changed since, or had other rolls. You may put this post-game in place of all that.",
}


class KeepGang(Dialog):
    width = 800

    def __init__(self, shell: Shell, veterans: Veterans) -> None:
        self.shell = shell
        self.veterans = veterans
        self.title = f"Keep {veterans.after.name} in the library"
        self._look()

    def _look(self) -> None:
        self.keeping = keeping(self.veterans)
        self.chosen = 0

    def fill(self, column: Column) -> None:
        case = self.keeping.case
        ways = self.keeping.ways
        way = ways[self.chosen]
        over = ways[-1].over
        file = over.path.name if over and over.path else ""
        ink = theme.OBSTRUCTED if case in ("changed", "counted") else theme.TEXT
        column.text(SAID[case].format(name=(over or way.gang).name, file=file), ink, 14.5)
        if len(ways) > 1:
            options = dict(enumerate(("Leave it, and add a new gang", "Write these changes into it")))
            column.choice("What to do", options, self.chosen, partial(setattr, self, "chosen"))
        column.heading("What was written" if case == "written" else "What will be written")
        list_changes(column, way.over if case == "counted" and way.over else way.was, way.gang)
        column.text(WAY_BACK, theme.MUTED, 12.5)
        close = partial(self.shell.ask, self.beneath)
        if case == "written":
            column.buttons(Button("Done", close, "Enter", primary=True))
            return
        verb = "Replace" if case == "counted" else "Update" if way.over else "Add"
        key = "" if case == "counted" else "Enter"
        write = Button(f"{verb} {way.gang.name}", partial(self._write, way), key, primary=True, share=2)
        column.buttons(Button("Not now", close), write)

    def _write(self, way: Writing) -> None:
        if keeping(self.veterans) != self.keeping:
            self._look()
            raise Refused("The library has just changed, so nothing was written. This is how it now stands.")
        way.write()
        self.shell.ask(self.beneath)
        self.shell.notify(f"{way.gang.name} is in the library, ready for its next battle.")


def keep_after_campaign(shell: Shell, save: Save, side: int) -> None:
    shell.ask(KeepGang(shell, after_campaign(save, side)))
