"""Each kind of figure, put together on a sheet."""

import warnings
from collections.abc import Sequence

import matplotlib.style

from sim.games.skirmish.draw.best_map import scale_of
from sim.games.skirmish.draw.lab_map import Scene
from sim.games.skirmish.draw.sheets.inks import DARK, LIGHT
from sim.games.skirmish.draw.sheets.maps import RULERS, draw_map
from sim.games.skirmish.draw.sheets.page import Page
from sim.games.skirmish.draw.sheets.readings import draw_changes, draw_distances, draw_figures, draw_places
from sim.games.skirmish.draw.sheets.sheet import BODY, SMALL, Area, Sheet, style
from sim.games.skirmish.draw.sheets.stunts import draw_leaderships, draw_ranking
from sim.games.skirmish.lab.caption import Groups, printed_figures, rules_line
from sim.games.skirmish.lab.figures import position

WIDTH = 960
MARGIN = 24
BETWEEN = 30
INNER = WIDTH - 2 * MARGIN
MAP = 560
METHOD = "Hot LZ. Figures are exact, except those marked ≈ or approximate, which rest on a grid."
TAGS = "Tags on roofs are heights."


def laid_out(page: Page, formats: Sequence[str], light: bool) -> list[bytes]:
    inks = LIGHT if light else DARK
    # "default" sets aside the user's own matplotlibrc, which might send names to LaTeX.
    with matplotlib.style.context(["default", style(inks)]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        sheet = Sheet(WIDTH, inks)
        if page.ranking:
            bottom = _stunts(sheet, page)
        elif len(page.scenes) == 2:
            bottom = _comparison(sheet, page)
        else:
            bottom = _single(sheet, page)
        return sheet.encoded(bottom + MARGIN - 6, formats)


def _head(sheet: Sheet, title: str, about: str) -> float:
    sheet.text(title, MARGIN, MARGIN + 6, 18, bold=True, room=INNER)
    return sheet.paragraphs([about], MARGIN, MARGIN + 20, INNER, 12) + 14


def _foot(sheet: Sheet, y: float, lines: Sequence[str]) -> float:
    sheet.box(Area(MARGIN, y + 8, INNER, 0.7), sheet.inks.line)
    return sheet.paragraphs(lines, MARGIN, y + 14, INNER, SMALL)


def _what(scene: Scene) -> str:
    if scene.layer == "best":
        return f"Best {scene.plan.place}s"
    if scene.layer == "touchdown":
        return "Where it ends up"
    return "Where it bursts" if scene.plan.is_strike else "Where it scatters to"


def _about(scene: Scene, name: str = "", aimed: bool = True) -> str:
    plan = scene.plan
    about = f"{plan.title}: {plan.about}"
    if scene.odds and aimed:
        about += f", aimed at {position(scene.odds.aim)}"
    return f"{name}. {about}" if name else about


def _single(sheet: Sheet, page: Page) -> float:
    scene = page.scenes[0]
    plan = scene.plan
    survey = scene.survey if scene.layer == "best" else None
    about = _about(scene, "".join(page.names), aimed=not survey)
    top = _head(sheet, f"{_what(scene)}: {plan.state.scenario.name}", about)
    under_map = draw_map(sheet, scene, Area(MARGIN + RULERS, top, MAP, MAP))
    left = MARGIN + RULERS + MAP + BETWEEN
    column = Area(left, top - 4, WIDTH - MARGIN - left, 0)
    y = column.top
    if survey:
        y = draw_places(sheet, survey, column)
    elif scene.study:
        y = draw_figures(sheet, scene, printed_figures(scene.study), column)
    y = draw_distances(
        sheet, [plan.spread.distances], column._replace(top=y, height=max(170, min(250, under_map - y)))
    )
    rules = rules_line(plan, None if survey else scene.odds)
    return _foot(sheet, max(y, under_map), [rules, f"{METHOD} {TAGS}"])


def _comparison(sheet: Sheet, page: Page) -> float:
    one, other = page.scenes
    if one.survey and other.survey and one.plan.is_strike == other.plan.is_strike:
        scale = scale_of(one.survey, other.survey)
        one = one._replace(scale=scale)
        other = other._replace(scale=scale)
    names = page.names or (one.plan.title, other.plan.title)
    top = _head(sheet, " against ".join(names), f"{_what(other)}: {other.plan.state.scenario.name}")
    half = (INNER - BETWEEN) / 2
    lefts = MARGIN, MARGIN + half + BETWEEN
    timed = bool(one.study and other.study and one.study.arrival != other.study.arrival)
    groups: list[Groups] = []
    rules = []
    map_top = top
    for letter, name, scene, left in zip("AB", names, (one, other), lefts, strict=True):
        sheet.text(f"{letter}: {name}", left + RULERS, top + 6, 13, bold=True, room=half - RULERS)
        under = sheet.paragraphs([_about(scene)], left + RULERS, top + 16, half - RULERS, BODY)
        map_top = max(map_top, under + 6)
        groups.append(printed_figures(scene.study, timed) if scene.study else {})
        rules.append(rules_line(scene.plan, scene.odds, timed, surveyed=bool(scene.survey)))
    rules = rules[:1] if rules[0] == rules[1] else [f"A. {rules[0]}", f"B. {rules[1]}"]
    y = 12 + max(
        draw_map(sheet, scene, Area(left + RULERS, map_top, half - RULERS, half - RULERS))
        for scene, left in zip((one, other), lefts, strict=True)
    )
    bottom = max(y + 190, draw_changes(sheet, groups[0], groups[1], Area(lefts[0], y, half, 0)))
    spreads = [each.plan.spread.distances for each in (one, other)]
    draw_distances(sheet, spreads, Area(lefts[1], y, half, min(260, bottom - y)))
    return _foot(sheet, bottom, [*rules, f"{METHOD} {TAGS} Changes in chances are in percentage points."])


def _stunts(sheet: Sheet, page: Page) -> float:
    scene = page.scenes[0]
    plan = scene.plan
    about = f"{_about(scene, ''.join(page.names))}. The goal: {plan.aim_of.lower()}."
    top = _head(sheet, f"Stunts: {plan.state.scenario.name}", about)
    y = draw_ranking(sheet, plan, page.ranking, Area(MARGIN, top, INNER, 0))
    y = draw_leaderships(sheet, plan, Area(MARGIN, y + 14, INNER, 220))
    return _foot(sheet, y - 6, [rules_line(plan, scene.odds, every_stunt=True), METHOD])
