"""The editor's keys."""

from sim.window.column import Column
from sim.window.editor.hooks import SurveyWords
from sim.window.play.dialogs import fill_keys
from sim.window.shell import Dialog

CHANGING = {
    "Click": "select; again for what lies beneath",
    "Shift click": "select more; Shift-drag a box",
    "Arrows": "nudge by one step of the snap",
    "R": "turn by 15° (Shift R turns back)",
    "Ctrl D": "duplicate",
    "Delete": "remove",
    "Ctrl Z": "undo",
    "Ctrl Y": "redo",
}


class Help(Dialog):
    title, width = "The editor", 860

    def __init__(self, survey: SurveyWords | None) -> None:
        self.survey = survey

    def fill(self, column: Column) -> None:
        column.text(
            "Take a piece from the palette, then click the table or drag out its size. Whatever is put on a "
            "roof stands on it, and moves with it. To work on a lower floor, cut away the levels above."
        )
        looking = {"Wheel": "zoom; right-drag pans", "Tab": "cut away the upper levels"}
        if self.survey:
            looking["L"] = self.survey.key_help
        looking |= {
            "Ctrl S": "save",
            "F5": "play on it",
            "F6": "open it in the scatter lab",
            "Esc": "cancel; deselect",
        }
        fill_keys(column, {"Changing": CHANGING, "Looking": looking})
