"""The list of everything that a playtest can change."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.engine.rulebook import Setting
from sim.window.column import Column, scrolling
from sim.window.playtest.setup import Setup, step_of
from sim.window.settings import draw_setting
from sim.window.ui import Field, Hotspot, Ui
from sim.window.widgets import Button, button, card, field, segments, split
from sim.words import plain

KINDS = {"rules": "Rules", "scenario": "Ships, fighters, weapons", "bots": "Bots and stunts"}
ROW, GAP = 44, 4


def _kind(setting: Setting) -> str:
    return setting.rule if setting.rule in KINDS else "rules"


class Changes:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.kind, self.search = setup, "rules", Field()

    def draw(self, ui: Ui, rect: FRect) -> None:
        head = Column(ui, rect)
        kinds, search = split(head.take(30, 10), [2.2, 1], 10)
        segments(ui, kinds, "Kind", KINDS, "" if self.search.text else self.kind, self._show)
        field(ui, search, "Search", self.search, "Search them all")
        wanted, settings = plain(self.search.text), self.setup.matchup.settings.values()
        found = [each for each in settings if wanted in plain(f"{each.name} {each.about}")]
        found = found if wanted else [each for each in found if _kind(each) == self.kind]
        room = head.rest()
        with scrolling(ui, f"changes {wanted or self.kind}", room) as column:
            for setting in sorted(found, key=lambda each: not each.choices):
                if (row := column.take(ROW, GAP)).colliderect(room):
                    self._row(ui, row, setting)
            if not found:
                column.text(f"Nothing matches “{self.search.text}”.", theme.MUTED)

    def _show(self, kind: str) -> None:
        self.kind, self.search.text = kind, ""

    def _row(self, ui: Ui, rect: FRect, setting: Setting) -> None:
        setup, pen, name = self.setup, ui.pen, setting.name
        rules, value = setup.matchup.rules, setup.versus.get(name, setting.default)
        tip = setting.about
        if setting.rule in rules.rules:
            tip += f"\n{rules.explain(setting.rule)}"
        card(ui, Hotspot(name, rect, tip=tip), name in setup.versus or name == setup.swept)
        sweep = FRect(rect.right - 72, rect.top + 8, 64, 28)
        wide = min(300, sum(pen.width(each, 12.5, True) + 24 for each in setting.choices)) or 120
        control = FRect(sweep.left - wide - 10, sweep.top, wide, 28)
        room = control.left - rect.left - 20
        pen.text(name, (rect.left + 12, rect.top + 14), 13.5, bold=True, room=room)
        pen.text(setting.about, (rect.left + 12, rect.top + 31), 12, theme.MUTED, room=room)
        tip = "Try each of a range of values"
        button(
            ui,
            sweep,
            Button("Sweep", partial(setup.sweep, setting), on=name == setup.swept, tip=tip),
            name=f"Sweep {name}",
        )
        draw_setting(
            ui, control, setting, value, partial(setup.set, setting), wide=1.6, step=step_of(setting)
        )
