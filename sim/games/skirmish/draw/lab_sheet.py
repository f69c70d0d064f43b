"""The lab's figures as titled pictures, with no window."""

from collections.abc import Callable
from functools import partial
from math import inf

from pygame import FRect, Surface

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.charts import draw_row
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.engine.rulebook import shown
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.distances import draw_distances
from sim.games.skirmish.draw.lab_map import COLOURS, Scene, draw_key, draw_scene
from sim.games.skirmish.lab.best import Survey, tapes
from sim.games.skirmish.lab.drops import tally
from sim.games.skirmish.lab.figures import OUTCOMES, figures, house_rules, position, scored
from sim.games.skirmish.lab.plan import Plan
from sim.table.terrain import Point
from sim.words import inches, percent

SCALE, MARGIN, HEAD, FOOT = 2, 24, 78, 58
MAP, RULER, UNDER, ASIDE, TALLEST_ASIDE = 760, 30, 64, 340, 700
METHOD = "≈ and maps marked approximate rest on a grid; other figures are exact. Lengths are inches."


def sheet(title: str, about: str, plan: Plan, size: Point, paint: Callable[[Pen, FRect], object]) -> Surface:
    """`paint` fills a body of that size, in points."""
    wide, tall = size[0] + 2 * MARGIN, size[1] + HEAD + FOOT
    pen = Pen(Surface((round(wide * SCALE), round(tall * SCALE)), 0, 32), SCALE)
    pen.surface.fill(theme.BACKDROP)
    pen.text(title, (MARGIN, 30), 22, bold=True, room=size[0])
    pen.text(about, (MARGIN, 57), 14, theme.SOFT, room=size[0])
    paint(pen, FRect((MARGIN, HEAD), size))
    changed = ", ".join(f"{name} = {shown(value)}" for name, value in house_rules(plan).items())
    pen.text(f"Hot LZ. {METHOD}", (MARGIN, tall - 36), 11.5, theme.MUTED)
    rules = f"Rules changed: {changed}." if changed else "Standard rules."
    pen.text(rules, (MARGIN, tall - 19), 11.5, theme.MUTED, room=size[0])
    return pen.surface


def draw_table(pen: Pen, rect: FRect, scene: Scene, cut: float = inf, brief: bool = False) -> Camera:
    """The whole table, with its rulers but no key."""
    view = rect.left + RULER, rect.top + RULER - 6, rect.width - RULER - 12, rect.height - RULER
    board = SkirmishBoard(pen, Camera(scene.plan.state.table, view), scene.plan.state, cut)
    with pen.clipped(board.view):
        board.draw_ground()
        draw_scene(board, scene, keyed=False, brief=brief)
        board.labels.draw()
    draw_frame(pen, board.camera)
    return board.camera


def map_sheet(scene: Scene) -> Surface:
    plan, table = scene.plan, scene.plan.state.table
    what = {
        "scatter": "Where it bursts" if plan.is_strike else "Where it scatters to",
        "touchdown": "Where it ends up",
        "best": "Best LZs" if plan.ship else "Best aim points",
    }[scene.layer]
    scene = scene._replace(odds=None) if scene.layer == "best" else scene
    aimed = f", aimed at {position(scene.odds.aim)}" if scene.odds else ""
    inch = MAP / max(table.width, table.depth)
    wide = max(620, table.width * inch) + RULER + 12
    size = wide + MARGIN + ASIDE, max(TALLEST_ASIDE, table.depth * inch + RULER + UNDER)
    title, about = f"{what}: {plan.state.scenario.name}", f"{plan.title}: {plan.about}{aimed}"
    return sheet(title, about, plan, size, partial(_paint, scene, wide))


def _paint(scene: Scene, wide: float, pen: Pen, rect: FRect) -> None:
    table, area = scene.plan.state.table, FRect(rect.topleft, (wide, rect.height - UNDER))
    inch = draw_table(pen, area, scene).inch
    key = draw_key(pen, (area.left + RULER, rect.bottom), scene)
    length = next((each for each in (48, 24, 12, 6, 3) if each * inch <= 200), 1)
    bar = FRect(key.right + 24, key.top + 16, length * inch, 6)
    pen.box(bar, theme.SOFT)
    pen.box(FRect(bar.centerx, bar.top + 1, bar.width / 2 - 1, 4), theme.INK)
    pen.text(inches(length), (bar.right + 8, bar.centery), 12, theme.SOFT)
    size = f"Table {table.width:g} × {inches(table.depth)}. Tags are heights."
    pen.text(size, (bar.left, key.top + 42), 11.5, theme.MUTED)
    aside = FRect(rect.right - ASIDE, rect.top + RULER - 6, ASIDE, rect.height - RULER + 6)
    pen.box(aside, theme.PANEL, 8)
    if scene.layer == "best" and scene.survey:
        _list_best(pen, aside.inflate(-32, -20), scene.survey)
    elif scene.study:
        _list_figures(pen, aside.inflate(-32, -20), scene)


def _list_best(pen: Pen, rect: FRect, survey: Survey) -> None:
    plan, row = survey.plan, FRect(rect.topleft, (rect.width, 26))
    draw_row(pen, row, plan.aim_of, [], 0, heading=True)
    for rank, place in enumerate(survey.best, 1):
        row.top += 34
        score = str(scored(plan, place.score)), theme.ON_TARGET
        draw_row(pen, row, f"#{rank} at {position(place.at)}", [score], 0)
        rough = [
            ", ".join(map(str, tapes(plan.state.table, place.at))),
            f"On target {percent(place.odds.on_target)}, off the table {percent(place.odds.off_table)}",
        ]
        for text in rough:
            row.top += 20
            pen.text(text, row.midleft, 12.5, theme.MUTED, room=row.width)
    _draw_spread(pen, FRect(rect.left, row.bottom + 20, rect.width, rect.bottom - row.bottom - 20), plan)


def _list_figures(pen: Pen, rect: FRect, scene: Scene) -> None:
    assert scene.study
    row = FRect(rect.topleft, (rect.width, 21))
    dropped = tally(scene.plan, scene.study.odds, scene.drops) if scene.drops else {}
    counted = {OUTCOMES[name]: (str(count), COLOURS[name]) for name, count in dropped.items()}
    for heading, listed in figures(scene.study).items():
        counts = bool(counted) and heading == "Outcome"
        heads = [(f"of {len(scene.drops)}", theme.MUTED), ("exact", theme.MUTED)] if counts else []
        draw_row(pen, row, heading, heads, 70, heading=True)
        for label, figure in listed.items():
            row.top += 21
            cells = [counted[label]] if counts and label in counted else []
            draw_row(pen, row, label, [*cells, (str(figure), theme.TEXT)], 70)
        row.top += 27
    _draw_spread(pen, FRect(row.topleft, (rect.width, rect.bottom - row.top)), scene.plan)


def _draw_spread(pen: Pen, rect: FRect, plan: Plan) -> None:
    if rect.height >= 100:
        draw_row(pen, FRect(rect.topleft, (rect.width, 21)), "Scatter distance", [], 0, heading=True)
        draw_distances(pen, FRect(rect.left, rect.top + 28, rect.width, rect.height - 28), plan.spread)
