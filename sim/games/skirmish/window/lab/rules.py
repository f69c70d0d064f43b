"""The left panel's other side: every switch and number, with the figures still in view."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.engine.rulebook import Setting, shown
from sim.games.skirmish.rules.landing.piloting import STUNTS
from sim.games.skirmish.window.lab.bench import Bench
from sim.window.column import Column, scrolling
from sim.window.settings import draw_setting
from sim.window.ui import Hotspot
from sim.window.widgets import Button

# By how the names of their rules begin. What bears most on a drop comes first.
GROUPS = {
    "Stunts": STUNTS,
    "Landings": ("landing",),
    "Strikes and pods": ("orbital", "pod"),
    "Arrival": ("travel",),
    "Sight and shooting": ("sight", "shooting"),
    "The rest of the game": ("",),
}
CONTROL, LINE = 112, 17


def draw_rules(column: Column, bench: Bench) -> None:
    same = bench.scenario.rules.values == bench.given.rules.values
    column.heading("Switches and numbers", "point at one for its rule")
    column.buttons(
        Button("Back to the set-up", bench.flip, "O", icon="left", share=2.4),
        Button("Reset", bench.reset_rules, why_not="These are the scenario's own rules." if same else None),
    )
    column.ui.key("Esc", bench.flip)

    left = dict(bench.scenario.rules.settings)
    with scrolling(column.ui, "rules", column.rest()) as listed:
        for heading, starts in GROUPS.items():
            listed.heading(heading)
            for name in [name for name, each in left.items() if each.rule.startswith(starts)]:
                _row(listed, bench, left.pop(name))


def _row(column: Column, bench: Bench, setting: Setting) -> None:
    """A number's control is beside its words; a switch's is under them."""
    room = column.rect.width - (0 if setting.choices else CONTROL + 8)
    lines = column.pen.wrap(setting.about, room, 13)
    words = column.take(max(LINE * len(lines), 0 if setting.choices else 28), 3 if setting.choices else 8)
    control = (
        column.take(28, 10) if setting.choices else FRect(0, 0, CONTROL, 28).move_to(midright=words.midright)
    )
    tip = f"{setting.name}, normally {shown(setting.default)}\n{bench.scenario.rules.explain(setting.rule)}"
    column.ui.add(Hotspot(setting.about, FRect(words.topleft, (room, words.height)), tip=tip))
    for nth, line in enumerate(lines):
        column.pen.text(
            line, (words.left, words.centery + LINE * (nth - (len(lines) - 1) / 2)), 13, theme.SOFT
        )
    value = bench.scenario.rules.values[setting.name]
    draw_setting(column.ui, control, setting, value, partial(bench.set, setting.name), wide=1.4)
