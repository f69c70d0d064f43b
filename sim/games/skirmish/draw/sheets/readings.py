"""The tables and the chart that stand beside a map. Each returns the y under what it drew."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sim.draw.scatter.distances import within
from sim.draw.scatter.forecast import LIKELY
from sim.games.skirmish.draw.lab_map import Scene
from sim.games.skirmish.draw.sheets.sheet import BODY, SMALL, Area, Sheet
from sim.games.skirmish.lab.best import Survey, tapes
from sim.games.skirmish.lab.caption import Groups
from sim.games.skirmish.lab.drops import tally
from sim.games.skirmish.lab.figures import OUTCOMES, Figure, any_hit, change, position, scored
from sim.games.skirmish.odds.scatter import StrikeOdds
from sim.words import percent

ROW = 18
GAP = 12
MOST_NAMED = 6


def draw_figures(sheet: Sheet, scene: Scene, groups: Groups, column: Area) -> float:
    """Each chance has a bar, or the count of real drops if some were made."""
    inks = sheet.inks
    outcomes = {label: name for name, label in OUTCOMES.items()}
    counts = tally(scene.plan, scene.odds, scene.drops) if scene.drops and scene.odds else {}
    bar = Area(column.right - 132, 0, 80, 8)
    y = column.top
    for heading, figures in (groups | _most_at_risk(scene)).items():
        counted = bool(counts) and heading == "Outcome"
        heads = [(f"of {len(scene.drops)}", bar.right - 10), ("exact", column.right)] if counted else []
        sheet.heading(heading, column._replace(top=y, height=ROW), heads)
        y += ROW + 2
        for label, figure in figures.items():
            middle = y + ROW / 2
            barred = figure.unit == "chance" and heading != "Goal"
            sheet.text(label, column.left, middle, room=column.width - (136 if barred else 52))
            sheet.text(str(figure), column.right, middle, align="right")
            if counted and label in outcomes:
                sheet.text(str(counts[outcomes[label]]), bar.right - 10, middle, align="right")
            elif barred:
                colour = inks.of_outcome(outcomes[label]) if heading == "Outcome" else inks.harm
                sheet.box(bar._replace(top=middle - 4), inks.line, alpha=0.5)
                sheet.box(bar._replace(top=middle - 4, width=bar.width * figure.value), colour)
            y += ROW
        y += GAP
    return y


def _most_at_risk(scene: Scene) -> Groups:
    if not isinstance(scene.odds, StrikeOdds):
        return {}
    ranked = sorted(scene.odds.hit.items(), key=lambda each: -each[1])[:MOST_NAMED]
    out = scene.odds.salvo.out
    likely = {
        f"{name} ({percent(out[name], 0)} out)": Figure(chance) for name, chance in ranked if chance >= LIKELY
    }
    return {"Most likely to be hit": likely} if likely else {}


def draw_changes(sheet: Sheet, before: Groups, after: Groups, column: Area) -> float:
    """The figures of set-ups A and B, side by side."""
    ends = column.right - 140, column.right - 70, column.right
    y = column.top
    for index, heading in enumerate(before | after):
        heads = [] if index else list(zip(("A", "B", "B − A"), ends, strict=True))
        sheet.heading(heading, column._replace(top=y, height=ROW), heads)
        y += ROW + 2
        ones = before.get(heading, {})
        others = after.get(heading, {})
        for label in ones | others:
            one = ones.get(label)
            other = others.get(label)
            cells = str(one or "–"), str(other or "–"), change(one, other) if one and other else ""
            sheet.text(label, column.left, y + ROW / 2, room=column.width - 190)
            for cell, x in zip(cells, ends, strict=True):
                sheet.text(cell, x, y + ROW / 2, align="right")
            y += ROW
        y += GAP
    return y


def draw_places(sheet: Sheet, survey: Survey, column: Area) -> float:
    plan = survey.plan
    sheet.heading(plan.aim_of, column._replace(height=ROW))
    y = column.top + ROW + 4
    if not survey.best:
        y = sheet.paragraphs([survey.why_none], column.left, y, column.width, BODY)
    for rank, place in enumerate(survey.best, 1):
        sheet.text(f"#{rank} at {position(place.at)}", column.left, y + ROW / 2)
        sheet.text(str(scored(plan, place.score)), column.right, y + ROW / 2, bold=True, align="right")
        notes = [
            ", ".join(map(str, tapes(plan.state.table, place.at))),
            f"On target {percent(place.odds.on_target)}, off the table {percent(place.odds.off_table)}",
        ]
        if isinstance(place.odds, StrikeOdds):
            notes.append(any_hit(place.odds))
        y = sheet.paragraphs(notes, column.left, y + ROW, column.width, SMALL) + 6
    return y + GAP


def draw_distances(sheet: Sheet, spreads: Sequence[Sequence[float]], area: Area) -> float:
    """The chance of each whole inch of scatter, for one set-up or for A and B."""
    inks = sheet.inks
    sheet.heading("How far the dice scatter it", area._replace(height=ROW))
    axes = sheet.axes(Area(area.left + 34, area.top + ROW + 10, area.width - 36, area.height - ROW - 44))
    last = max(6, *(within(each, 0.998) for each in spreads))
    width = 0.84 / len(spreads)
    for index, chances in enumerate(spreads):
        # The chance of no scatter would dwarf the rest, so the legend gives it.
        x = np.arange(1, len(chances)) + (index - (len(spreads) - 1) / 2) * width
        label = f"{percent(chances[0])} do not scatter"
        if len(spreads) > 1:
            label = f"{'AB'[index]}: {label}"
        colour = inks.text if index else inks.plain if len(spreads) == 1 else inks.bands[3]
        axes.bar(x[:last], chances[1 : last + 1], width, color=colour, label=label)
    tallest = max(max(each[1:], default=0) for each in spreads) or 0.01
    axes.set(xlim=(0, last + 1), ylim=(0, tallest * (1.1 + 0.2 * len(spreads))), xlabel="Inches")
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 3, 6, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0 if tallest > 0.03 else 1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y")
    handle = 0 if len(spreads) == 1 else 1
    axes.legend(
        loc="upper right", borderaxespad=0, handlelength=handle, facecolor=inks.paper, edgecolor="none"
    )
    return area.bottom
