"""The best-LZ and best-strike maps, with their best few places marked."""

from functools import lru_cache

import numpy as np
from pygame import FRect

from sim.draw.icons import draw_icon
from sim.draw.marks import draw_dashed, draw_ring
from sim.draw.pen import Pen
from sim.draw.theme import CREAM, INK, OBSTRUCTED
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.field_map import ILLEGAL, LOSS, Field, Scale, draw_field, draw_scale
from sim.games.skirmish.lab.best import Survey, tapes
from sim.games.skirmish.lab.figures import scored
from sim.games.skirmish.lab.plan import Plan
from sim.table.terrain import Point

PIN, KEY = 10, (310, 58)


@lru_cache(4)
def scale_of(*surveys: Survey) -> Scale:
    scores = np.concatenate([each.scores for each in surveys])
    return Scale.fitting(scores) if surveys[0].plan.is_strike else Scale.fitting(scores, 1)


@lru_cache(4)
def _field(survey: Survey, scale: Scale) -> Field:
    return Field.of_scores(survey.scores, scale, survey.plan.is_strike)


def draw_survey(board: SkirmishBoard, survey: Survey, scale: Scale | None = None) -> None:
    """The part that lies under the models."""
    draw_field(board.pen, board.camera, _field(survey, scale or scale_of(survey)), board.cut)


def draw_survey_key(pen: Pen, card: FRect, survey: Survey, scale: Scale | None = None) -> None:
    plan = survey.plan
    title = f"{plan.aim_of}{'' if plan.is_strike else ', %'} (approximate)"
    other = ("a loss", LOSS) if plan.is_strike else ("no LZ", ILLEGAL) if plan.ship else None
    draw_scale(pen, card, title, scale or scale_of(survey), not plan.is_strike, other)


def _place_key(board: SkirmishBoard, survey: Survey, taped: list[Point]) -> None:
    """In the first corner that hides the fewest of the best places, and of the tapes' ends."""
    inner, card = board.view.inflate(-16, -16), FRect((0, 0), KEY)
    corners = (
        card.move_to(**{name: getattr(inner, name)}) for name in ("bottomleft", "bottomright", "topleft")
    )
    places = [board.at(each.at) for each in survey.best]

    def hidden(rect: FRect) -> tuple[int, int]:
        ends = map(rect.inflate(8, 24).collidepoint, map(board.at, taped))
        return sum(map(rect.inflate(60, 110).collidepoint, places)), sum(ends)

    card = min(corners, key=hidden)
    draw_survey_key(board.pen, card, survey)
    board.labels.avoid(card)


def mark_best(
    board: SkirmishBoard, survey: Survey, aim: Point | None = None, *, keyed: bool = True, brief: bool = False
) -> None:
    """The part that lies over the models. The tapes run to the best place, unless another is aimed at."""
    pen, plan = board.pen, survey.plan
    board.labels.avoid(FRect(board.view.right - 34, board.view.top + 6, 28, 44))  # the north arrow
    if not survey.best:
        board.labels.say(survey.why_none, board.view.center, OBSTRUCTED)
        return
    taped = next((each for each in survey.best if each.at[:2] == aim), survey.best[0])
    lines = [tape for tape in tapes(plan.state.table, taped.at) if tape.length and not brief]
    for tape in lines:
        draw_dashed(pen, [board.at(tape.start), board.at(taped.at)], CREAM)
    for place in survey.best:
        pen.disc(board.at(place.at), 6.5, INK)
        pen.disc(board.at(place.at), 4.5, CREAM)
        board.keep_clear(place.at, PIN - 3)
    if keyed:
        _place_key(board, survey, [tape.start for tape in lines])
    for rank, place in enumerate(survey.best[:1] if brief else survey.best, 1):
        if board.view.inflate(4, 4).collidepoint(board.at(place.at)):
            board.flag(f"#{rank}  {scored(plan, place.score)}", place.at, clear=PIN, prefer=0)
    for tape in lines:
        middle = (tape.start[0] + taped.at[0]) / 2, (tape.start[1] + taped.at[1]) / 2
        board.note(str(tape), middle, CREAM, 2, 0 if tape.edge in ("west", "east") else 90)


def draw_objective(board: SkirmishBoard, plan: Plan) -> None:
    if plan.goal == "near" and not plan.is_strike:
        centre = board.at(plan.objective)
        draw_ring(board.pen, centre, plan.reach * board.inch, OBSTRUCTED, dashed=True)
        board.pen.disc(centre, PIN + 4, CREAM)
        board.pen.disc(centre, PIN + 2.5, INK)
        draw_icon(board.pen, "flag", centre, 14, OBSTRUCTED)
        board.keep_clear(plan.objective, PIN + 3)
