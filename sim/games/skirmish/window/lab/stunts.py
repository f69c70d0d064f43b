"""The page that ranks the stunts, and charts each of them against Leadership."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_lines, draw_marker, draw_meter, draw_row
from sim.games.skirmish.lab.figures import Figure, position, scored
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.lab.stunts import COMBINATIONS, LEADERSHIPS, Ranked, Skill, by_leadership
from sim.games.skirmish.rules.kit import Stunt
from sim.games.skirmish.rules.landing.piloting import STUNTS
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.window.lab.bench import Bench
from sim.table.terrain import Spot
from sim.window.column import Column
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card
from sim.words import listed, percent

INKS = dict(zip(STUNTS, (theme.OBSTRUCTED, theme.SIDES[1], theme.ON_TARGET, theme.OVERSHOOT), strict=True))
RISKS = "On target", "Overshoot", "Pot shots", "Hull lost", "Crash"
CHARTS = ("On target", "%", 100), ("Mean miss", "″", 1), ("Mishap: sloppy or crash", "%", 100)
ASIDE, CELL, TAG = 390, 69, 58


def draw_stunts(
    ui: Ui, area: FRect, bench: Bench, ship: Craft, lz: Spot, ranking: list[Ranked] | None
) -> None:
    plan, aside = bench.plan, FRect(area.right - ASIDE, area.top, ASIDE, area.height)
    ui.pen.box(aside, theme.PANEL)
    _draw_charts(Column(ui, aside.inflate(-34, -20)), plan, ship)
    column = Column(ui, FRect(area.left + 18, area.top + 10, area.width - ASIDE - 36, area.height - 20))
    column.title(f"All {len(COMBINATIONS)} combinations of stunts")
    rough = ", approximate" if plan.approximate else ""
    column.byline(f"At {position(lz)}. Ranked by the goal: {plan.aim_of.lower()}{rough}.", f"Ld {ship.ld}")
    head = column.take(24, 4).inflate(-20, 0)
    draw_row(ui.pen, head, "Stunts", [(each, theme.MUTED) for each in RISKS], CELL, heading=True)
    ui.pen.text("Goal", (head.left + len(STUNTS) * TAG + 8, head.centery), 11.5, theme.MUTED)
    tall = (column.rect.bottom - column.y - 20) / len(COMBINATIONS)
    for row in ranking or ():
        _draw_ranked(ui, column.take(tall - 3, 3), bench, row)
    note = "Hull lost: the hull points that pot shots take, averaged over all landings."
    ui.pen.text(note if ranking else "Working it out…", column.take(20).midleft, 12, theme.MUTED)


def _draw_ranked(ui: Ui, rect: FRect, bench: Bench, row: Ranked) -> None:
    pen, plan, odds = ui.pen, bench.plan, row.odds
    titles = {each: plan.state.rules.rules[each].title for each in row.stunts}
    name = listed(titles.values()) or "No stunts"
    choose = partial(bench.use, replace(bench.setup, stunts=row.stunts)) if odds else None
    card(ui, Hotspot(f"Fly: {name}", rect, choose, name), row.stunts == plan.stunts)
    inner = rect.inflate(-20, 0)
    for stunt, title in titles.items():
        tag = FRect(inner.left + STUNTS.index(stunt) * TAG, rect.centery - 10, TAG - 4, 20)
        pen.box(tag, theme.mix(theme.CARD, INKS[stunt], 0.2), 5)
        pen.text(title.split()[0], tag.center, 11, INKS[stunt], bold=True, anchor="center")
    if not titles:
        pen.text(name, inner.midleft, 13, theme.SOFT)
    left = inner.left + len(STUNTS) * TAG + 8
    if odds is None:
        pen.text("This LZ needs Nifty Flying", (left, rect.centery), 13, theme.MUTED)
        return
    pen.text(str(scored(plan, row.score)), (left, rect.centery), 13.5, theme.ON_TARGET, bold=True)
    meter = FRect(left + 58, rect.centery - 3, inner.right - len(RISKS) * CELL - left - 50, 6)
    draw_meter(pen, meter, row.score, theme.ON_TARGET)
    hull = Figure(row.hull_lost, "number", plan.state.rules.pot_shots_at != "lz")
    cells = [*map(percent, (odds.on_target, odds.overshoot, odds.sloppy)), str(hull), percent(odds.crash)]
    draw_row(pen, inner, "", [(text, theme.SOFT) for text in cells], CELL)


def _draw_charts(column: Column, plan: Plan, ship: Craft) -> None:
    # Stunts with the same odds share a line, where one would hide the others.
    alike: dict[tuple[Skill, ...], list[Stunt | None]] = {}
    for stunt, skills in by_leadership(plan, ship).items():
        alike.setdefault(tuple(skills), []).append(stunt)
    inks = [INKS[stunts[0]] if stunts[0] else theme.CLEAR for stunts in alike.values()]
    pen, rules = column.pen, plan.state.rules.rules
    column.title("Each stunt, by Leadership")
    column.y += 4
    for kind, stunts in enumerate(alike.values()):
        names = ", ".join(rules[each].title if each else "No stunt" for each in stunts)
        draw_marker(pen, (column.rect.left + 7, column.y + 10), kind, inks[kind])
        for line in pen.wrap(names, column.rect.width - 22, 13):
            pen.text(line, (column.rect.left + 22, column.take(20, 0).centery), 13, inks[kind])
    tall, xs = (column.rect.bottom - column.y) / len(CHARTS) - 32, [f"Ld {ld}" for ld in LEADERSHIPS]
    for index, (title, unit, times) in enumerate(CHARTS):
        column.heading(title, "exact")
        series = {
            ink: [each[index] * times for each in skills] for ink, skills in zip(inks, alike, strict=True)
        }
        draw_lines(pen, column.take(tall, 4), xs, series, unit, ship.ld - LEADERSHIPS[0])
