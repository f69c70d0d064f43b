"""The lab's table: one of its three maps, the aim point, and any real drops."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.draw.marks import draw_aim, draw_dashed, draw_ring
from sim.draw.pen import Pen
from sim.draw.scatter.bands import draw_legend, draw_spread_key
from sim.games.skirmish.draw.best_map import KEY, draw_objective, draw_survey, draw_survey_key, mark_best
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.field_map import Field, Scale, draw_field
from sim.games.skirmish.draw.forecast import draw_forecast, draw_spread
from sim.games.skirmish.draw.markers import draw_marker
from sim.games.skirmish.lab.best import Survey
from sim.games.skirmish.lab.drops import Drop
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.lab.study import Study
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.table.scatter import crossing
from sim.table.terrain import Point, Spot, apart, bearing_to, toward

Layer = Literal["scatter", "touchdown", "best"]
COLOURS = {
    "on_target": theme.ON_TARGET,
    "clear": theme.CLEAR,
    "scatters": theme.CLEAR,
    "obstructed": theme.OBSTRUCTED,
    "overshoot": theme.OVERSHOOT,
    "off_table": theme.OVERSHOOT,
    "sloppy": theme.SIDES[1],
    "crash": theme.HIT,
}
FALLING = 24  # the newest drops are still on their way down


class Scene(NamedTuple):
    """A study or a survey is None while it is being worked out; the odds, if the aim is illegal."""

    plan: Plan
    layer: Layer
    odds: Odds | None = None
    study: Study | None = None
    survey: Survey | None = None
    drops: Sequence[Drop] = ()
    raining: bool = False
    scale: Scale | None = None  # for the survey, if it must match another's


def draw_fire(board: SkirmishBoard, shooters: Iterable[Fighter], lz: Spot, radius: float) -> None:
    for enemy in shooters:
        rim = toward(lz, bearing_to(lz, enemy.at), min(radius, apart(lz, enemy.at)))
        draw_dashed(board.pen, [board.at(enemy.at), board.at(rim)], theme.SIDES[enemy.side])


@lru_cache(3)
def _touchdowns(study: Study) -> Field | None:
    return None if study.density is None else Field.of_density(study.density)


def draw_scene(board: SkirmishBoard, scene: Scene, *, keyed: bool = True, brief: bool = False) -> None:
    """All but the ground beneath it, and the labels over it. A small map has `brief` labels."""
    pen, (plan, layer, odds, study, survey, *_) = board.pen, scene
    if layer == "best" and survey:
        draw_survey(board, survey, scene.scale)
    elif layer == "touchdown" and study and (field := _touchdowns(study)):
        draw_field(pen, board.camera, field, board.cut)
    if odds and layer != "best":
        draw_spread(board, odds, layer == "scatter")
        if study and study.fire and not study.fire.approximate:
            shooters = (each for each in plan.state.on_table if each.name in study.fire.fires)
            draw_fire(board, shooters, odds.aim, plan.load.radius)
    if odds and isinstance(plan.load, Craft):
        board.draw_craft(plan.load, odds.aim, opacity=0.6 if layer == "best" else 0.9)
        draw_ring(pen, board.at(odds.aim), board.radius(plan.load), theme.ON_TARGET)
    board.draw_models()
    if odds:
        _draw_drops(board, scene, odds.aim)
    draw_objective(board, plan)
    if layer == "best":
        if odds:
            board.keep_clear(odds.aim, 0.7 * plan.load.radius * board.inch)
        if odds and plan.is_strike:
            draw_marker(board, odds.aim, plan.marker)
            draw_aim(pen, board.at(odds.aim), 11, theme.ON_TARGET)
        if survey:
            mark_best(board, survey, odds.aim[:2] if odds else None, keyed=keyed, brief=brief)
    elif odds:
        if keyed:
            board.labels.avoid(draw_key(pen, (board.view.left + 8, board.view.bottom - 8), scene))
        if not brief:
            draw_forecast(board, odds, 0 if plan.is_strike else plan.load.radius, heat=False)
    if not brief:
        board.name_things()


def draw_key(pen: Pen, bottom_left: Point, scene: Scene) -> FRect:
    if scene.layer == "best":
        card = FRect((0, 0), KEY).move_to(bottomleft=bottom_left)
        if scene.survey:
            draw_survey_key(pen, card, scene.survey, scene.scale)
        return card
    if scene.layer == "touchdown":
        return draw_legend(pen, bottom_left, "Touchdown, % per square inch (approximate)")
    what = "Impact" if scene.plan.is_strike else "Landing"
    return draw_spread_key(pen, bottom_left, what, scene.plan.spread)


def _draw_drops(board: SkirmishBoard, scene: Scene, aim: Spot) -> None:
    pen, table = board.pen, scene.plan.state.table
    for age, drop in zip(range(len(scene.drops), 0, -1), scene.drops, strict=True):
        for each in drop, *drop.others:
            at = board.at(crossing(table, aim, each.end if scene.layer == "scatter" else each.at))
            at = FRect(0, 0, 8, 8).move_to(center=at).clamp(board.camera.table_rect).center
            colour = COLOURS.get(each.outcome, theme.FAINT)
            if scene.raining and age < FALLING:
                pen.disc(at, 3 + (FALLING - age) * 0.6, colour, 1.2)
            pen.disc(at, 3.7, theme.INK)
            pen.disc(at, 2.5, colour)
