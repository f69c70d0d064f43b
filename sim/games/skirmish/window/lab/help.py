"""How to read the lab."""

from sim.draw import theme
from sim.window.column import Column
from sim.window.shell import Dialog

TOPICS = {
    "The three maps (M)": (
        "Scatter: where the dice send it. Each band is twice as likely as the last, and the rings hold half "
        "and nine tenths of all drops. The chance of being dead on target is in no band.",
        "Where it ends up: the same, once obstructed craft have shifted to the nearest clear point.",
        "Best LZ (B): every legal LZ, coloured by its chance of meeting the goal. The best five are marked.",
    ),
    "On the table": (
        "Drag the aim point, a fighter or the objective's flag. Right-click a fighter to remove it. To put "
        "one under a roof, hold Shift as you drag. Dashed lines run from enemies who could take a pot shot.",
        "The wheel zooms; once zoomed in, dragging the table pans. Tab cuts away the upper floors.",
    ),
    "How far to trust it": (
        "A figure marked ≈ is worked out on a grid, and is good to about one point. All others are exact. "
        "Drop 500 (D) checks them against real rolls of the game's own rules.",
    ),
}


class Help(Dialog):
    title, width = "Reading the scatter lab", 720

    def fill(self, column: Column) -> None:
        for heading, paragraphs in TOPICS.items():
            column.heading(heading, colour=theme.ON_TARGET)
            for text in paragraphs:
                column.text(text)
