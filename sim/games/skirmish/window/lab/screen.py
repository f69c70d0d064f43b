"""The scatter lab's screen: the set-up on the left, and one of three pages beside it."""

from functools import partial
from typing import Literal

from pygame import FRect

from sim.draw import theme
from sim.games.skirmish.draw.lab_map import Scene
from sim.games.skirmish.draw.sheets.page import Page
from sim.games.skirmish.lab.drops import tally
from sim.games.skirmish.lab.figures import Facts, plan_facts, study_facts, stunt_facts, survey_facts
from sim.games.skirmish.lab.stunts import Ranked, by_best_lz, rank_stunts
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.window.lab.bench import DROPS, Bench
from sim.games.skirmish.window.lab.compare import draw_comparison
from sim.games.skirmish.window.lab.controls import fill_controls
from sim.games.skirmish.window.lab.export import ExportPage
from sim.games.skirmish.window.lab.help import Help
from sim.games.skirmish.window.lab.readout import fill_readout
from sim.games.skirmish.window.lab.stunts import draw_stunts
from sim.games.skirmish.window.lab.table import STRIP, LabTable, draw_layers
from sim.games.skirmish.window.landing import stunt_keys
from sim.window.bars import TOP, draw_bar, draw_hints, panels
from sim.window.column import Column, scrolling
from sim.window.house.panel import HousePanel
from sim.window.latest import Latest
from sim.window.ruled import rules_name
from sim.window.shell import Screen, Shell
from sim.window.ui import Ui
from sim.window.widgets import Button, button

Tab = Literal["table", "stunts", "compare"]
LEFT, RIGHT, PAD = 372, 400, 16
HINTS = {
    "table": "Click or drag to aim. Drag a fighter to move it; right-click to remove it.",
    "stunts": "Click a row to fly those stunts here, or its right end to fly them at their best LZ.",
    "compare": "Change the set-up, or click the right-hand map to aim. Both are judged by the present goal.",
}


class LabScreen(Screen):
    def __init__(self, shell: Shell, scenario: Scenario) -> None:
        self.shell, self.bench = shell, Bench(shell, scenario)
        self.table = LabTable(self.bench)
        self.page: Tab = "table"
        self.ranking = Latest[list[Ranked]](shell)

    def ruled(self) -> Bench:
        return self.bench

    def names(self) -> frozenset[str]:
        return super().names() | {"Pin", "pin", "Pinned", "pinned"}  # here it is a set-up that is pinned

    def tick(self, seconds: float) -> bool:
        raining = self.bench.rain is not None and self.bench.rain.tick(seconds)
        return self.bench.view.tick(seconds) or raining

    def draw(self, ui: Ui) -> None:
        bench, whole = self.bench, ui.pen.area
        left, body, _ = panels(whole, LEFT, 0)
        if self._closed(self.page):
            self.page = "table"
        looks = (
            bench.setup,
            bench.view.cut,
            self.page,
            ui.scrolled.get("controls"),
            ui.focus and ui.focus.looks,
            bench.odds and bench.odds.aim,
            bench.pinned,
        )
        if bench.tuning:
            self._draw_house_rules(ui, left, bench.tuning)
        else:
            ui.still("lab controls", left, looks, partial(self._draw_controls, ui, left))
        if self.page == "table":
            self._draw_table(ui, body, bench.scene())
        else:
            ui.pen.box(body, theme.BACKDROP)
            if self.page == "compare":
                draw_layers(ui, FRect(body.left, body.top + 3, body.width, STRIP), bench, bench.scene())
                swap = Button("Swap", bench.swap, "X", tip="Work on the pinned set-up, and pin this one")
                button(ui, FRect(body.right - 112, body.top + 9, 100, 30), swap)
                body = FRect(body.left, body.top + STRIP, body.width, body.height - STRIP)
            self._draw_page(ui, body)
        self._draw_top(ui)
        # The panel gives this hint only when it is drawn afresh, which must not move it.
        keys = stunt_keys(bench.scenario.rules)
        ui.hints.pop(keys, None)
        if bench.plan.ship and not bench.tuning:
            ui.key(keys, None, "stunts")
        ui.key("O", bench.flip, "house rules")
        ui.key("Esc", self.shell.go_home, "leave")
        ui.key("?", self._help, "help")
        ui.key("F1", self._help)
        draw_hints(ui, HINTS[self.page])

    def _closed(self, page: Tab) -> str | None:
        """Why a page has nothing to show."""
        if page == "stunts" and not self.bench.plan.ship:
            return "Only a drop ship flies stunts."
        if page == "compare" and not self.bench.pinned:
            return "Pin a set-up first. Then change something, and compare the two."
        return "There is no legal LZ." if page != "table" and not self.bench.odds else None

    def _draw_house_rules(self, ui: Ui, rect: FRect, panel: HousePanel) -> None:
        ui.pen.box(rect, theme.PANEL)
        column = Column(ui, rect.inflate(-2 * PAD, -20))
        column.buttons(Button("Back to the set-up", self.bench.flip, "Esc", icon="left"))
        panel.draw(ui, column.rest())

    def _draw_controls(self, ui: Ui, rect: FRect) -> None:
        ui.pen.box(rect, theme.PANEL)
        inner = FRect(rect.left + PAD, rect.top + 4, rect.width - 2 * PAD, rect.height - 76)
        with scrolling(ui, "controls", inner) as column:
            fill_controls(column, self.bench)
        if self.page != "stunts":
            self.bench.view.draw_levels(Column(ui, inner.move_to(top=inner.bottom + 2)))

    def _draw_table(self, ui: Ui, body: FRect, scene: Scene) -> None:
        right = FRect(body.right - RIGHT, body.top, RIGHT, body.height)
        self.table.draw(FRect(body.topleft, (body.width - RIGHT, body.height)), scene)
        ui.pen.box(right, theme.PANEL)
        with scrolling(ui, "readout", right.inflate(-2 * PAD, -16)) as column:
            fill_readout(column, self.bench, scene)
        self.bench.view.keys(ui)

    def _draw_page(self, ui: Ui, area: FRect) -> None:
        bench, plan, odds = self.bench, self.bench.plan, self.bench.odds
        if self.page == "stunts" and plan.ship and odds:
            ranking = self.ranking.get((plan, odds.aim), partial(rank_stunts, plan, plan.ship, odds.aim))
            draw_stunts(ui, area, bench, plan.ship, odds.aim, ranking)
        elif pinned := bench.pinned_scene():
            draw_comparison(ui, area, bench, pinned, bench.scene()._replace(drops=()))

    def _draw_top(self, ui: Ui) -> None:
        pen, bench = ui.pen, self.bench
        left = draw_bar(pen, "Scatter lab")
        no_lz = None if bench.odds else "There is no legal LZ."
        no_game = None if len(bench.scenario.sides) == 2 else "A game needs two sides."
        pages: dict[Tab, str] = {"table": "T", "stunts": "S", "compare": "C"}
        buttons = [
            Button(
                page.title(),
                partial(setattr, self, "page", page),
                key,
                self._closed(page),
                on=page == self.page,
            )
            for page, key in pages.items()
        ]
        buttons += [
            Button(
                "Pin", self._pin, "P", no_lz, icon="pin", tip="Keep this set-up, to compare it with another"
            ),
            Button(
                f"Drop {DROPS}",
                self._drop,
                "D",
                no_lz,
                icon="dice",
                tip="Roll real drops by the game's own rules",
            ),
            Button("Export", self._export, "Ctrl E", icon="save", tip="This page as PNG, SVG, CSV and JSON"),
            Button(
                "Play", self._play, why_not=no_game, icon="play", tip="A game under the lab's house rules"
            ),
            Button(self.shell.home.removeprefix("Main ").capitalize(), self.shell.go_home, icon="menu"),
        ]
        right = pen.area.width - 8
        for index, each in reversed(list(enumerate(buttons))):
            wide = (
                pen.width(each.label, 13.5)
                + 26
                + 22 * bool(each.icon)
                + (pen.chip_size(each.key, 11)[0] + 4 if each.key else 0)
            )
            right -= wide + (28 if index == len(pages) - 1 else 0)
            button(ui, FRect(right, 7, wide, 30), each)
            right -= 5
        pen.text(bench.scenario.name, (left, TOP / 2), 15, theme.SOFT, room=right - left - 10)

    def _play(self) -> None:
        self.shell.play(self.bench.scenario)

    def _help(self) -> None:
        self.shell.ask(Help())

    def _pin(self) -> None:
        self.bench.pin()
        self.shell.notify("Pinned. Now change something, and open Compare.")

    def _drop(self) -> None:
        self.page = "table"
        self.bench.drop()

    def _export(self) -> None:
        what = self.bench.scene().layer if self.page == "table" else self.page
        name = f"{self.bench.scenario.name[:40]}, {self.bench.plan.title[:20]}, {what}"
        if self.page == "compare":
            first, second = self.bench.names
            name = f"{first[:35]} against {second[:35]}"
        self.shell.ask(ExportPage(self.shell, name, self._exported))

    def _exported(self) -> tuple[Page, Facts]:
        if self.bench.rain:
            self.bench.rain.finish()
        # The first wait is for older questions, and the second for those that drawing then asks.
        self.shell.finish_jobs()
        self.shell.draw()
        self.shell.finish_jobs()
        bench = self.bench
        scene = bench.scene()
        facts = _facts(scene)
        pinned = bench.pinned_scene()
        if self.page == "stunts":
            ranking = self.ranking.value or []
            shown = by_best_lz(bench.plan, ranking) if bench.ranks_by_best else ranking
            return Page((scene,), ranking=tuple(shown)), facts | stunt_facts(bench.plan, ranking)
        if self.page == "compare" and pinned:
            first, second = bench.names
            facts = {"pinned": {"set_up": first, **_facts(pinned)}, "now": {"set_up": second, **facts}}
            return Page((pinned, scene._replace(drops=())), bench.names), facts
        name = bench.setup.name or rules_name(bench.scenario)
        return Page((scene,), (name,) if name else ()), facts


def _facts(scene: Scene) -> Facts:
    facts = study_facts(scene.study) if scene.study else plan_facts(scene.plan)
    if scene.survey:
        facts["best"] = survey_facts(scene.survey)["best"]
    if scene.drops and scene.odds:
        facts["drops"] = {"made": len(scene.drops), **tally(scene.plan, scene.odds, scene.drops)}
    return facts
