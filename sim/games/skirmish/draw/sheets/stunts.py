"""The stunt table, and each stunt's chart against Leadership. Each returns the y under what it drew."""

from collections.abc import Sequence
from itertools import cycle

from matplotlib.ticker import MaxNLocator

from sim.files.own_rules import own_rules
from sim.games.skirmish.draw.sheets.readings import ROW
from sim.games.skirmish.draw.sheets.sheet import SMALL, Area, Sheet
from sim.games.skirmish.lab.figures import Figure, position, scored
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.lab.stunts import LEADERSHIPS, Ranked, Skill, by_leadership, coverage
from sim.words import percent

CELL = 62
BEST = 110  # the room for a combination's best LZ
MOST_ROWS = 64
RISKS = "On target", "Overshoot", "Pot shots", "Hull lost", "Crash"
CHARTS = ("On target, %", 100), ("Mean miss, inches", 1), ("Sloppy or crashed, %", 100)


def _title(plan: Plan, stunt: str) -> str:
    return plan.state.rules.rules[stunt].title


def draw_ranking(sheet: Sheet, plan: Plan, ranking: Sequence[Ranked], area: Area) -> float:
    inks = sheet.inks
    ends = [area.right - BEST - CELL * (index + 1) for index in reversed(range(len(RISKS)))]
    goal = ends[0] - CELL
    at_best = area.right - BEST + 20
    heads = [
        ("This LZ", goal),
        *zip(RISKS, ends, strict=True),
        ("At its best", at_best),
        ("Where", area.right),
    ]
    sheet.heading("Stunts", area._replace(height=ROW), heads)
    y = area.top + ROW + 2
    for index, row in enumerate(ranking[:MOST_ROWS]):
        middle = y + ROW / 2
        if index % 2:
            sheet.box(Area(area.left, y, area.width, ROW), inks.line, alpha=0.25)
        name = " + ".join(_title(plan, each) for each in row.stunts) or "No stunts"
        sheet.text(name, area.left, middle, 10, bold=row.stunts == plan.stunts, room=goal - area.left - 48)
        if odds := row.odds:
            sheet.text(str(scored(plan, row.score)), goal, middle, bold=True, align="right")
            hull = Figure(row.hull_lost, "number", plan.state.rules.pot_shots_at != "lz")
            chances = map(percent, (odds.on_target, odds.overshoot, odds.sloppy))
            for cell, x in zip((*chances, str(hull), percent(odds.crash)), ends, strict=True):
                sheet.text(cell, x, middle, align="right")
        else:
            sheet.text("This LZ is not legal with these", goal, middle, SMALL, inks.muted)
        if best := row.best:
            sheet.text(str(scored(plan, best.score)), at_best, middle, bold=True, align="right")
            sheet.text(position(best.at), area.right, middle, SMALL, align="right")
        y += ROW
    notes = [
        f"{coverage(plan)}, each at this LZ and at its own best. The risks are at this LZ.",
        "Hull lost: the hull points that pot shots take, averaged over all landings.",
    ]
    rules = plan.state.rules
    for rule in own_rules(rules)[0]:  # which a reader could look up nowhere else
        notes.append(f"{rule.title}: {' '.join(rules.explain(rule.name).split())}")
    if len(ranking) > MOST_ROWS:
        notes.append(f"These are the best {MOST_ROWS} of {len(ranking)} combinations.")
    return sheet.paragraphs(notes, area.left, y + 4, area.width, SMALL)


def draw_leaderships(sheet: Sheet, plan: Plan, area: Area) -> float:
    assert plan.ship
    inks = sheet.inks
    # Stunts with the same odds share a line, where one would hide the others.
    alike: dict[tuple[Skill, ...], list[str]] = {}
    for stunt, skills in by_leadership(plan, plan.ship).items():
        alike.setdefault(tuple(skills), []).append(_title(plan, stunt) if stunt else "No stunt")
    sheet.heading("Each stunt alone, by the pilot's Leadership", area._replace(height=ROW))
    colours = inks.plain, inks.sides[1], inks.good, inks.away, inks.harm
    looks = list(zip(alike, cycle(colours), cycle("os^Dv*X")))
    width = area.width / len(CHARTS)
    for index, (title, times) in enumerate(CHARTS):
        axes = sheet.axes(Area(area.left + index * width + 40, area.top + 30, width - 56, area.height - 64))
        for line, colour, marker in looks:
            axes.plot(LEADERSHIPS, [each[index] * times for each in line], color=colour, marker=marker, ms=5)
        axes.set(xlabel="Leadership", ylabel=title, xticks=LEADERSHIPS, ylim=(0, None))
        axes.yaxis.set_major_locator(MaxNLocator(5))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y")
    y = area.bottom + 8
    for line, colour, marker in looks:
        sheet.symbol(area.left + 4, y, marker, colour)
        sheet.text(", ".join(alike[line]), area.left + 13, y, SMALL, room=area.width - 13)
        y += 15
    return y
