"""The best-LZ and best-strike maps, with their best few places marked."""

from functools import lru_cache

from pygame import FRect

from sim.draw.field_map import Field, Scale, draw_field, draw_scale
from sim.draw.icons import draw_icon
from sim.draw.marks import draw_dashed, draw_ring
from sim.draw.skirmish.board import Board
from sim.draw.theme import CREAM, INK, OBSTRUCTED
from sim.skirmish.lab.best import Survey, tapes
from sim.skirmish.lab.figures import scored
from sim.skirmish.lab.plan import Plan
from sim.table.terrain import Point, apart

PIN = 10


@lru_cache(4)
def _field(survey: Survey) -> tuple[Field, Scale]:
    strike = survey.plan.is_strike
    scale = Scale.fitting(survey.scores) if strike else Scale.fitting(survey.scores, 1)
    return Field.of_scores(survey.scores, scale, strike), scale


def draw_survey(board: Board, survey: Survey) -> None:
    """The part that lies under the models."""
    draw_field(board.pen, board.camera, _field(survey)[0], board.cut)


def mark_best(board: Board, survey: Survey, aim: Point | None = None) -> None:
    """The part that lies over the models. The tapes run to the best place, unless another is aimed at."""
    pen, plan = board.pen, survey.plan
    title = f"{plan.aim_of}{', %' * (not plan.is_strike)} (approximate)"
    card = FRect(0, 0, min(board.view.width - 16, max(290, pen.width(title, 12) + 20)), 58)
    card = _free_corner(board, card, survey)
    draw_scale(pen, card, title, _field(survey)[1], not plan.is_strike)
    board.labels.avoid(card)
    if not survey.best:
        board.labels.say(survey.why_none, board.view.center, OBSTRUCTED)
        return
    taped = next((each for each in survey.best if each.at[:2] == aim), survey.best[0])
    lines = [tape for tape in tapes(plan.state.table, taped.at) if tape.length]
    for tape in lines:
        draw_dashed(pen, [board.at(tape.start), board.at(taped.at)], CREAM)
    for place in survey.best:
        # On a model, a ring leaves the token in view.
        if any(apart(place.at, each.at) * board.inch < PIN + board.token for each in board.models()):
            draw_ring(pen, board.at(place.at), PIN + 5, CREAM)
        else:
            pen.disc(board.at(place.at), 6.5, INK)
            pen.disc(board.at(place.at), 4.5, CREAM)
        board.keep_clear(place.at, PIN - 3)
    for rank, place in enumerate(survey.best, 1):
        if board.view.inflate(4, 4).collidepoint(board.at(place.at)):
            board.flag(f"#{rank}  {scored(plan, place.score)}", place.at, clear=PIN, prefer=0)
    for tape in lines:
        middle = (tape.start[0] + taped.at[0]) / 2, (tape.start[1] + taped.at[1]) / 2
        board.note(str(tape), middle, CREAM, 2, 0 if tape.edge in ("west", "east") else 90)


def _free_corner(board: Board, card: FRect, survey: Survey) -> FRect:
    """The first that hides the fewest of the best places."""
    inner = board.view.inflate(-16, -16)
    corners = [
        card.move_to(**{name: getattr(inner, name)}) for name in ("bottomleft", "bottomright", "topleft")
    ]
    return min(
        corners,
        key=lambda rect: sum(rect.inflate(40, 40).collidepoint(board.at(each.at)) for each in survey.best),
    )


def draw_objective(board: Board, plan: Plan) -> None:
    if plan.goal == "near" and not plan.is_strike:
        centre = board.at(plan.objective)
        draw_ring(board.pen, centre, plan.reach * board.inch, OBSTRUCTED, dashed=True)
        board.pen.disc(centre, PIN + 3.5, INK)
        board.pen.disc(centre, PIN + 2, OBSTRUCTED)
        draw_icon(board.pen, "flag", centre, 14, INK)
        board.keep_clear(plan.objective, PIN + 3)
