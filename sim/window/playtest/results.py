"""A batch's findings: the verdict first, then the wins, then every measure."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import Plot, draw_interval, draw_luck, draw_meter, draw_side_marker, side_colour
from sim.engine.rulebook import shown
from sim.playtest import verdicts as say
from sim.playtest.findings import DRAWS, WINS, ArmFindings, Findings
from sim.playtest.matchup import Measure
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import segments, split
from sim.words import count, percent

LABEL = 196  # points for a measure's name
MOST_CHANGES = 6  # the report has them all
LEAST_ROW, MOST_ROW = 21, 30
ASIDE = {None: 0, 0: -4, 1: 4}  # points by which each side's curve is moved, so that neither hides the other


class Results:
    """What is on show. Nothing is judged while games still come in: peeking finds false differences."""

    def __init__(self, findings: Findings) -> None:
        self.findings, self.judged = findings, False
        self.chosen = max(findings.plan.variants, default=0)
        self.plotted = findings.judged[0].name

    @property
    def arm(self) -> ArmFindings:
        return self.findings.arms[self.chosen]

    def draw_arms(self, column: Column) -> None:
        plan = self.findings.plan
        names = {0: plan.arms[0].label} | dict.fromkeys(plan.variants, "With the change")
        names |= {arm: shown(value) for value, arm in plan.points if arm}
        if plan.first_turn:
            names[len(plan.arms) - 1] = "Swapped"
        if len(names) > 1:
            segments(
                column.ui, column.take(28, 8), "Arm", names, self.chosen, partial(setattr, self, "chosen")
            )

    def fill(self, column: Column) -> None:
        findings, arm = self.findings, self.arm
        self._verdict(column)
        if not arm.rows:
            return
        if self.chosen in findings.plan.variants:
            for warning in say.warnings(findings, arm) if self.judged else ():
                column.text(warning, theme.OBSTRUCTED, 13)
            column.text(f"What differs: {say.what_differs(arm, MOST_CHANGES)}", theme.SOFT, 12.5)
        if findings.plan.swept:
            self._sweep(column)
        else:
            self._wins(column)
        if self.judged and (findings.plan.first_turn or not findings.variants):
            column.text(say.first_turn(findings), theme.SOFT if findings.first_turn else theme.MUTED, 12.5)
        self._measures(column)

    def _verdict(self, column: Column) -> None:
        findings = self.findings
        pen = column.pen
        real = findings.differs(self.arm)
        if not self.judged:
            headline, text = (
                "Playing…",
                "These are the figures so far. The verdict waits until the games are in.",
            )
        elif self.chosen and self.chosen not in findings.plan.variants:
            headline, text = self.arm.label, "The same seeds and forces, with the order of play swapped."
        elif findings.plan.swept:
            headline, text = say.sweep(findings)
            real = findings.any_differs
        elif self.chosen in findings.plan.variants:
            headline, text = say.verdict(findings, self.arm)
        else:
            headline, text = say.balance(findings)
        if failed := sum(len(arm.failures) for arm in findings.arms):
            text += f" {count(failed, 'game')} failed: see the list of games."
        lines = pen.wrap(text, column.rect.width - 34, 13.5)
        rect = column.take(48 + 19 * len(lines), 4)
        pen.box(rect, theme.CARD, 8)
        edge = theme.OBSTRUCTED if real else theme.ON_TARGET
        if not self.judged or headline.startswith(say.TOO_FEW):
            edge = theme.FAINT
        pen.box(FRect(rect.left, rect.top + 8, 4, rect.height - 16), edge, 2)
        pen.text(headline, (rect.left + 18, rect.top + 22), 20, bold=True, room=rect.width - 34)
        for index, line in enumerate(lines):
            pen.text(line, (rect.left + 18, rect.top + 48 + 19 * index), 13.5, theme.SOFT)

    def _wins(self, column: Column) -> None:
        arm, pen = self.arm, column.pen
        column.heading(
            f"Wins · {arm.label}" if self.chosen else "Wins", f"{count(len(arm.rows), 'game')}, 95% intervals"
        )
        for measure in *WINS, DRAWS:
            rect, found, side = column.take(20, 4), arm.estimates[measure], measure.side
            if side is not None:
                draw_side_marker(pen, (rect.left + 7, rect.centery), 6, side)
            name = "Draws" if side is None else self.findings.sides[side]
            pen.text(name, (rect.left + 20, rect.centery), 13.5, bold=side is not None, room=LABEL - 28)
            draw_interval(
                pen,
                FRect(rect.left + LABEL, rect.top + 2, rect.width - LABEL - 170, 16),
                found,
                1,
                side_colour(side),
            )
            pen.text(percent(found.value), (rect.right - 94, rect.centery), 15, bold=True, anchor="midright")
            pen.text(say.interval(found, "share"), rect.midright, 12, theme.MUTED, anchor="midright")

    def _sweep(self, column: Column) -> None:
        findings = self.findings
        line = next((each for each in findings.ranked_lines if each[0].name == self.plotted), list(WINS))
        column.heading(f"{line[0].label}, by {findings.plan.swept}", "click a measure below to plot it")
        rect = column.take(164, 0)
        inner = FRect(rect.left + 44, rect.top + 10, rect.width - 48, 128)
        plot = Plot(column.pen, inner, len(findings.plan.points), findings.top(line))
        plot.draw_grid(4, lambda value: say.tick(value, line[0].unit))
        for index, (value, arm) in enumerate(findings.plan.points):
            label = shown(value)
            if not arm and plot.pitch > 90:
                label += " (baseline)"
            plot.pen.text(
                label, plot.under(index), 12, theme.SOFT, bold=not arm, anchor="center", room=plot.pitch
            )
        for measure in line:
            self._curve(plot, measure)

    def _curve(self, plot: Plot, measure: Measure) -> None:
        """Once judged, a ring marks each difference from the baseline that is beyond luck."""
        findings = self.findings
        colour = side_colour(measure.side)
        points = {}
        for index, found in enumerate(findings.curve(measure)):
            if found:
                x = plot.x(index) + ASIDE[measure.side]
                plot.draw_whisker(x, found.low, found.high, colour)
                points[index] = x, plot.y(found.value)
        plot.join(list(points.values()), colour)
        for index, at in points.items():
            draw_side_marker(plot.pen, at, 5, measure.side)
            _, arm = findings.plan.points[index]
            if self.judged and measure in findings.arms[arm].real:
                plot.pen.disc(at, 10, theme.OBSTRUCTED, 2)

    def _measures(self, column: Column) -> None:
        findings, pen, compared = self.findings, column.pen, bool(self.arm.differences)
        groups = {
            name: lines
            for name, lines in findings.lines.items()
            if compared or findings.plan.swept or name != DRAWS.group
        }
        key = "the band is luck's reach" if compared else "with 95% intervals"
        column.heading(f"Baseline → {self.arm.label}" if compared else "Measures", key)
        head = column.take(20, 2)
        for side, cell in enumerate(_cells(head)):
            draw_side_marker(pen, (cell.left + 6, cell.centery), 6, side)
            pen.text(
                findings.sides[side],
                (cell.left + 18, cell.centery),
                13,
                theme.side_ink(side),
                bold=True,
                room=cell.width - 18,
            )
        # The rows share what room is left, so that the table fills its panel without scrolling.
        spare = column.rect.height - (column.y - column.rect.top) - 7 * len(groups)
        height = max(LEAST_ROW, min(MOST_ROW, spare / sum(map(len, groups.values()))))
        for lines in groups.values():
            pen.box(column.take(1, 3), theme.DIVIDER)
            for line in lines:
                self._line(column, column.take(height, 0), line)
            column.y += 3

    def _line(self, column: Column, rect: FRect, line: list[Measure]) -> None:
        pen, arm, name, swept = column.pen, self.arm, line[0].name, self.findings.plan.swept
        spot = Hotspot(line[0].label, rect, partial(setattr, self, "plotted", name), self._tip(line))
        if column.ui.add(spot) or (swept and name == self.plotted):
            pen.box(rect.inflate(8, 0), theme.SELECTED, 4)
        asked = line[0].name in (each.name for each in self.findings.plan.asked)
        pen.text(
            line[0].label, rect.midleft, 13, theme.ACCENT if asked else theme.SOFT, bold=asked, room=LABEL - 6
        )
        top = (
            1
            if line[0].unit == "share"
            else max((arm.estimates[each].high for each in line if each in arm.estimates), default=0)
        )
        for measure, cell in zip(line, _cells(rect), strict=False):
            gauge, at = FRect(cell.left, cell.centery - 4, 84, 8), (cell.left + 96, cell.centery)
            if difference := arm.differences.get(measure):
                real = self.judged and difference.real
                draw_luck(pen, gauge, difference.lucks, real)
                pen.text(
                    say.shift(difference, measure.unit),
                    at,
                    13,
                    theme.OBSTRUCTED if real else theme.TEXT,
                    bold=real,
                )
            elif found := arm.estimates.get(measure):
                draw_interval(pen, gauge, found, top or 1, side_colour(measure.side))
                pen.text(say.figure(found.value, measure.unit), at, 13.5, bold=True)
                pen.text(say.interval(found, measure.unit), (at[0] + 64, at[1]), 12, theme.MUTED)
            else:
                pen.text("–", at, 13, theme.FAINT)
        if len(line) == 1:
            pen.text("both sides together", _cells(rect)[1].midleft, 12, theme.FAINT)

    def _tip(self, line: list[Measure]) -> str:
        found = [(each, self.arm.differences[each]) for each in line if each in self.arm.differences]
        reaches = [f"{say.named(self.findings, each)}: {say.reach(by, each.unit)}" for each, by in found]
        return "\n".join(["The least that this run could see", *reaches]) if found else ""

    def fill_rules(self, column: Column) -> None:
        arm, pen = self.arm, column.pen
        rules, games = arm.matchup.rules, len(arm.rows) or 1
        column.heading("Never fired", f"in {count(len(arm.rows), 'game')}", theme.OBSTRUCTED)
        column.text(say.titles(arm.matchup, arm.never_fired) or "Every rule fired.", theme.TEXT)
        column.heading("Fired", "share of games, and times a game")
        fired = [(name, firing) for name, firing in arm.fired.items() if firing.times]
        half = (len(fired) + 1) // 2
        spare = column.rect.height - (column.y - column.rect.top) - 96
        rows = [
            split(column.take(max(LEAST_ROW, min(MOST_ROW, spare / half)), 0), [1, 1], 30)
            for _ in range(half)
        ]
        for index, (name, firing) in enumerate(fired):
            rect, title = rows[index % half][index // half], rules.rules[name].title
            column.ui.add(Hotspot(name, rect, tip=f"{title}\n{rules.explain(name)}"))
            pen.text(title, rect.midleft, 13, theme.SOFT, room=rect.width - 146)
            draw_meter(
                pen, FRect(rect.right - 140, rect.centery - 4, 88, 8), firing.games / games, theme.ON_TARGET
            )
            pen.text(say.often(firing.times / games), rect.midright, 13, bold=True, anchor="midright")
        column.heading("Not counted", "they leave no event of their own")
        silent = (name for name in rules.rules if name not in arm.matchup.counted)
        column.text(say.titles(arm.matchup, silent), theme.MUTED, 12.5)


def _cells(rect: FRect) -> list[FRect]:
    return split(FRect(rect.left + LABEL, rect.top, rect.width - LABEL, rect.height), [1, 1], 12)
