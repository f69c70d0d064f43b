"""The page that ranks the stunts, and charts each of them against Leadership."""

from dataclasses import replace
from functools import partial
from itertools import cycle

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_lines, draw_marker, draw_row
from sim.games.skirmish.lab.figures import Figure, position, scored
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.lab.stunts import LEADERSHIPS, Ranked, Skill, by_best_lz, by_leadership, coverage
from sim.games.skirmish.rules.landing.stunts import declared, stunts_of
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.window.lab.bench import Bench
from sim.table.terrain import Point, Spot
from sim.window.column import Column, scrolling
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card, segments
from sim.words import listed, percent

INKS = theme.OBSTRUCTED, theme.SIDES[1], theme.ON_TARGET, theme.OVERSHOOT, theme.SIDES[0], theme.CREAM
RISKS = "On target", "Overshoot", "Pot shots", "Hull lost", "Crash"
CHARTS = ("On target", "%", 100), ("Mean miss", "″", 1), ("Mishap: sloppy or crash", "%", 100)
ASIDE = 260
CELL = 70
BEST = 160  # the width of the card for a combination's best LZ
ROW = 28
MOST_LINES = len(INKS) + 1  # on a chart, which more would make unreadable
ORDERS = {True: "Best LZ", False: "This LZ"}


def draw_stunts(
    ui: Ui, area: FRect, bench: Bench, ship: Craft, lz: Spot, ranking: list[Ranked] | None
) -> None:
    plan = bench.plan
    aside = FRect(area.right - ASIDE, area.top, ASIDE, area.height)
    ui.pen.box(aside, theme.PANEL)
    _draw_charts(Column(ui, aside.inflate(-28, -20)), plan, ship)
    column = Column(ui, FRect(area.left + 14, area.top + 10, area.width - ASIDE - 28, area.height - 20))
    column.title(coverage(plan))
    rough = ", approximate" if plan.approximate else ""
    column.byline(f"The goal: {plan.aim_of.lower()}{rough}. This LZ is {position(lz)}.", f"Ld {ship.ld}")
    _draw_head(ui, column.take(24, 4), bench)
    # An older ranking stands in for a moment, and may have a stunt that has since been taken away.
    known = stunts_of(plan.state.rules).keys()
    rows = [row for row in ranking or () if known >= set(row.stunts)]
    if bench.ranks_by_best:
        rows = by_best_lz(plan, rows)
    room = column.rest()
    room.height -= 20
    with scrolling(ui, "stunt ranking", room) as listing:
        for row in rows:
            rect = listing.take(ROW, 3)
            if rect.colliderect(room):
                _draw_here(ui, FRect(rect.topleft, (rect.width - BEST - 4, ROW)), bench, row)
                _draw_best(ui, FRect(rect.right - BEST, rect.top, BEST, ROW), bench, row)
    note = "Risks are at this LZ. Hull lost: the hull points that pot shots take, averaged over all landings."
    ui.pen.text(note if ranking else "Working it out…", (room.left, room.bottom + 12), 12, theme.MUTED)


def _goal_at(inner: FRect) -> Point:
    """Where the goal's figure ends, in a row for this LZ."""
    return inner.right - len(RISKS) * CELL, inner.centery


def _draw_head(ui: Ui, rect: FRect, bench: Bench) -> None:
    inner = FRect(rect.left + 8, rect.top, rect.width - BEST - 20, rect.height)
    draw_row(ui.pen, inner, "", [(each, theme.MUTED) for each in RISKS], CELL, heading=True)
    ui.pen.text("This LZ", _goal_at(inner), 11.5, theme.MUTED, anchor="midright")
    ui.pen.text("At its best LZ", (rect.right - BEST + 8, rect.centery), 11.5, theme.MUTED)
    order = FRect(rect.left, rect.top, 140, rect.height)
    segments(ui, order, "Rank by", ORDERS, bench.ranks_by_best, partial(setattr, bench, "ranks_by_best"))


def _name(plan: Plan, row: Ranked) -> str:
    return listed(each.title for each in declared(plan.state.rules, row.stunts)) or "No stunts"


def _inks(plan: Plan) -> dict[str, theme.Colour]:
    return dict(zip(stunts_of(plan.state.rules), cycle(INKS)))


def _draw_here(ui: Ui, rect: FRect, bench: Bench, row: Ranked) -> None:
    pen = ui.pen
    plan = bench.plan
    odds = row.odds
    name = _name(plan, row)
    choose = partial(bench.use, replace(bench.setup, stunts=row.stunts)) if odds else None
    card(ui, Hotspot(f"Fly: {name}", rect, choose, name), row.stunts == plan.stunts)
    inner = rect.inflate(-16, 0)
    goal = _goal_at(inner)
    _draw_tags(ui, FRect(inner.topleft, (goal[0] - 52 - inner.left, inner.height)), plan, row)
    if odds is None:
        pen.text("This LZ is not legal with these", inner.midright, 13, theme.MUTED, anchor="midright")
        return
    pen.text(str(scored(plan, row.score)), goal, 13.5, theme.ON_TARGET, bold=True, anchor="midright")
    hull = Figure(row.hull_lost, "number", plan.state.rules.pot_shots_at != "lz")
    cells = [*map(percent, (odds.on_target, odds.overshoot, odds.sloppy)), str(hull), percent(odds.crash)]
    draw_row(pen, inner, "", [(text, theme.SOFT) for text in cells], CELL)


def _draw_tags(ui: Ui, rect: FRect, plan: Plan, row: Ranked) -> None:
    """A tag for each stunt: its title, or the first word or letters of that when the room is short."""
    pen = ui.pen
    if not row.stunts:
        pen.text("No stunts", rect.midleft, 13, theme.SOFT)
        return
    inks = _inks(plan)
    titles = [each.title for each in declared(plan.state.rules, row.stunts)]
    first_words = [each.split()[0] for each in titles]
    for words in titles, first_words, *([each[:most] for each in first_words] for most in (5, 3, 1)):
        widths = [pen.width(each, 11, True) + 8 for each in words]
        if sum(widths) + 2 * len(widths) <= rect.width:
            break
    left = rect.left
    for stunt, word, width in zip(row.stunts, words, widths, strict=True):
        tag = FRect(left, rect.centery - 10, width, 20)
        pen.box(tag, theme.mix(theme.CARD, inks[stunt], 0.2), 5)
        pen.text(word, tag.center, 11, inks[stunt], bold=True, anchor="center")
        left = tag.right + 2


def _draw_best(ui: Ui, rect: FRect, bench: Bench, row: Ranked) -> None:
    plan = bench.plan
    best = row.best
    inner = rect.inflate(-16, 0)
    if best is None:
        ui.pen.text("No real chance", inner.midleft, 12, theme.MUTED)
        return

    def fly() -> None:
        bench.use(replace(bench.setup, stunts=row.stunts))
        bench.aim_at(best.at)

    name = _name(plan, row)
    is_flown = row.stunts == plan.stunts and bench.odds is not None and bench.odds.aim == best.at
    tip = f"Fly {name} at {position(best.at)}"
    card(ui, Hotspot(f"Fly at its best LZ: {name}", rect, fly, tip), is_flown)
    score = ui.pen.text(str(scored(plan, best.score)), inner.midleft, 13.5, theme.ON_TARGET, bold=True)
    place = f"{best.at[0]:g}, {best.at[1]:g}"
    room = inner.right - score.right - 4
    ui.pen.text(place, inner.midright, 11, theme.SOFT, anchor="midright", room=room)


def _draw_charts(column: Column, plan: Plan, ship: Craft) -> None:
    # Stunts with the same odds share a line, where one would hide the others.
    alike: dict[tuple[Skill, ...], list[str | None]] = {}
    for stunt, skills in by_leadership(plan, ship).items():
        alike.setdefault(tuple(skills), []).append(stunt)
    crowded = len(alike) > MOST_LINES
    if crowded:
        flown_first = sorted(alike, key=lambda line: {None, *plan.stunts}.isdisjoint(alike[line]))
        alike = {line: alike[line] for line in flown_first[:MOST_LINES]}
    own_inks = _inks(plan)
    inks = [own_inks[stunts[0]] if stunts[0] else theme.CLEAR for stunts in alike.values()]
    if len(set(inks)) < len(inks):
        inks = [theme.CLEAR, *INKS][: len(inks)]
    pen, rules = column.pen, plan.state.rules.rules
    column.title("Each stunt, by Ld")
    if crowded:
        column.text("Fly a stunt to chart it here.", theme.MUTED, 12)
    column.y += 4
    for kind, stunts in enumerate(alike.values()):
        names = ", ".join(rules[each].title if each else "No stunt" for each in stunts)
        draw_marker(pen, (column.rect.left + 7, column.y + 10), kind, inks[kind])
        for line in pen.wrap(names, column.rect.width - 22, 13)[:2]:
            pen.text(line, (column.rect.left + 22, column.take(20, 0).centery), 13, inks[kind])
    tall, xs = (column.rect.bottom - column.y) / len(CHARTS) - 32, [str(ld) for ld in LEADERSHIPS]
    for index, (title, unit, times) in enumerate(CHARTS):
        column.heading(title, "exact")
        series = {
            ink: [each[index] * times for each in skills] for ink, skills in zip(inks, alike, strict=True)
        }
        draw_lines(pen, column.take(tall, 4), xs, series, unit, ship.ld - LEADERSHIPS[0])
