"""The page that sets the pinned set-up beside the present one."""

from pygame import FRect

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.charts import draw_row
from sim.engine.rulebook import shown
from sim.games.skirmish.draw.best_map import scale_of
from sim.games.skirmish.draw.lab_map import Scene, draw_key
from sim.games.skirmish.draw.lab_sheet import draw_table
from sim.games.skirmish.lab.figures import change, figures, position
from sim.games.skirmish.lab.study import Study
from sim.games.skirmish.window.lab.bench import Bench
from sim.games.skirmish.window.lab.readout import show_arrival
from sim.table.terrain import Point
from sim.window.column import Column, scrolling
from sim.window.play.scattering import show_distances
from sim.window.ui import Hotspot, Ui

MIDDLE, CELL = 356, 62
LETTERS = ("A", theme.OBSTRUCTED), ("B", theme.ON_TARGET)  # they head columns too narrow for a name


def draw_comparison(ui: Ui, area: FRect, bench: Bench, pinned: Scene, now: Scene) -> None:
    if pinned.survey and now.survey and pinned.plan.is_strike == now.plan.is_strike:
        scale = scale_of(pinned.survey, now.survey)
        pinned, now = pinned._replace(scale=scale), now._replace(scale=scale)
    left = FRect(area.left + 12, area.top + 8, (area.width - MIDDLE) / 2 - 24, area.height - 16)
    right = left.move_to(right=area.right - 12)
    first, second = bench.names
    _draw_side(Column(ui, left), pinned, now, bench.view.cut, first, *LETTERS[0])
    camera = _draw_side(Column(ui, right), now, pinned, bench.view.cut, second, *LETTERS[1])

    def aim(by: Point = (0, 0)) -> None:
        bench.aim_at(bench.on_table(camera.to_table(ui.mouse)))

    ui.add(Hotspot("Map now", camera.table_rect, aim, drag=aim))
    middle = FRect(left.right + 12, left.top, MIDDLE, area.height - 16)
    ui.pen.box(middle, theme.PANEL, 8)
    if pinned.study and now.study:
        with scrolling(ui, "comparison", middle.inflate(-24, -12)) as column:
            _fill_figures(column, pinned.study, now.study)


def _draw_side(
    column: Column, scene: Scene, other: Scene, cut: float, name: str, letter: str, colour: theme.Colour
) -> Camera:
    pen, plan, head = column.pen, scene.plan, column.take(28, 4)
    chip = pen.chip(letter, head.midleft, colour, theme.INK, anchor="midleft")
    title = f"{plan.title} at {position(scene.odds.aim)}" if scene.odds else plan.title
    pen.text(name, (chip.right + 8, head.centery), 15, bold=True, room=head.right - chip.right - 8)
    theirs = other.plan.state.rules.values
    differing = (
        f"{key} = {shown(value)}" for key, value in plan.state.rules.values.items() if value != theirs[key]
    )
    for line in (*pen.wrap("; ".join([f"{title}: {plan.about}", *differing]), head.width, 12.5), "", "")[:3]:
        pen.text(line, column.take(17, 0).midleft, 12.5, theme.SOFT)
    table = plan.state.table
    tall = min(column.rect.height - 350, (head.width - 24) * table.depth / table.width + 30)
    camera = draw_table(pen, column.take(tall, 0).inflate(18, 0).move(-3, 0), scene, cut, brief=True)
    draw_key(pen, column.take(58, 2).move(18, 0).bottomleft, scene)
    if scene.odds:
        show_arrival(column, scene.study)
        show_distances(
            column, scene.odds, min(220, column.rect.bottom - column.y - 28), other.plan.spread.distances
        )
    return camera


def _fill_figures(column: Column, pinned: Study, now: Study) -> None:
    before, after = figures(pinned), figures(now)
    groups = {each: [*(before.get(each, {}) | after.get(each, {}))] for each in before | after}
    rows = sum(len(labels) + 1.4 for labels in groups.values()) + 2
    tall = max(20, min(30, column.rect.height / rows))
    heads = [*LETTERS, ("change", theme.MUTED)]
    for heading, labels in groups.items():
        column.y += 0.4 * tall
        draw_row(column.pen, column.take(tall, 0), heading, heads * (heading == "Goal"), CELL, heading=True)
        for label in labels:
            one, other = (each.get(heading, {}).get(label) for each in (before, after))
            cells = [(str(each or "–"), theme.TEXT) for each in (one, other)]
            cells.append((change(one, other) if one and other else "", theme.MUTED))
            if column.pen.width(label, 13.5) > column.rect.width - 3 * CELL:
                draw_row(column.pen, column.take(tall * 0.7, 0), label, [], 0)
                label = ""
            draw_row(column.pen, column.take(tall, 0), label, cells, CELL)
