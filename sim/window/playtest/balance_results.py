"""What a search for balance has found: the verdict, the plot and the games at each value."""

from collections.abc import Sequence

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import SMALL, Plot, draw_row, draw_side_marker, side_colour
from sim.draw.pen import Pen
from sim.playtest.balance_answer import Answer
from sim.playtest.balance_report import figure, headline, interval, sentences
from sim.playtest.balancing import Question
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import percent

STEPS = (
    (
        "Choose a number",
        "An objective's target, a model's figure, a zone's size, or any number of the rules.",
    ),
    ("The bots close in", "A first round spans the range. Each later round plays where the wins look even."),
    ("Take the answer", "It comes with its 95% interval. Then play at that value, or playtest it."),
)
COLUMNS = 24  # of the plot: it keeps half of one free at each end


def fill_welcome(column: Column) -> None:
    column.title("Find the value that evens the wins")
    column.y += 8
    for number, (title, text) in enumerate(STEPS, 1):
        at, _ = column.item(title, text)
        column.pen.text(str(number), at, 18, theme.ACCENT, bold=True, anchor="center")


def fill(
    column: Column, question: Question, answer: Answer | None, running: bool, buttons: Sequence[Button]
) -> None:
    if answer is None or running:
        _verdict(
            column,
            "Closing in…",
            "These are the games so far. The answer waits until all are in.",
            theme.FAINT,
        )
    else:
        edge = theme.ON_TARGET if answer.kind == "found" else theme.OBSTRUCTED
        _verdict(column, headline(answer), " ".join(sentences(answer)), edge)
    if buttons:
        column.buttons(*buttons)
    column.heading(f"Wins for {question.base.sides[0]}", "draws aside, with 95% intervals")
    rect = column.take(min(400, max(240, column.rect.height * 0.48)))
    plot = Plot(
        column.pen, FRect(rect.left + 40, rect.top + 20, rect.width - 44, rect.height - 60), COLUMNS, 1
    )
    plot.draw_grid(4, lambda share: "Even" if share == 0.5 else percent(share, 0))
    plot.draw_level(0.5, theme.SOFT)
    column.pen.text(
        question.setting.name, (plot.rect.centerx, rect.bottom - 8), 12, theme.SOFT, anchor="center"
    )
    if answer:
        _draw_games(column.pen, plot, answer, running)
        _list_points(column, answer, running)


def _verdict(column: Column, title: str, text: str, edge: theme.Colour) -> None:
    pen = column.pen
    room = column.rect.width - 34
    titles = pen.wrap(title, room, 20, True)
    lines = pen.wrap(text, room, 13.5)
    rect = column.take(22 + 26 * len(titles) + 19 * len(lines))
    pen.box(rect, theme.CARD, 8)
    pen.box(FRect(rect.left, rect.top + 8, 4, rect.height - 16), edge, 2)
    for index, line in enumerate(titles):
        pen.text(line, (rect.left + 18, rect.top + 22 + 26 * index), 20, bold=True)
    for index, line in enumerate(lines):
        pen.text(line, (rect.left + 18, rect.top + 22 + 26 * len(titles) + 19 * index), 13.5, theme.SOFT)


def _draw_games(pen: Pen, plot: Plot, answer: Answer, running: bool) -> None:
    def x_of(value: float) -> float:
        return plot.along(answer.question.place(value))

    for tick in answer.ticks:
        pen.text(figure(tick), (x_of(tick), plot.rect.bottom + 13), SMALL, theme.MUTED, anchor="center")
    fitted = answer.curve.matters or not running  # the first few games would make it wander
    if fitted and answer.low is not None and answer.high is not None:
        plot.draw_band(x_of(answer.low), x_of(answer.high), theme.ON_TARGET)
    if answer.value is not None and not running:
        x = x_of(answer.value)
        pen.box(FRect(x - 1, plot.rect.top, 2, plot.rect.height), theme.ON_TARGET)
        pen.text(
            figure(answer.value), (x, plot.rect.top - 10), 13, theme.ON_TARGET, bold=True, anchor="center"
        )
    for point, share in answer.marks:
        plot.draw_whisker(x_of(point.value), share.low, share.high, side_colour(0))
    if fitted:
        plot.join([(plot.along(place), plot.y(share)) for place, share in answer.line], theme.TEXT)
    for point, share in answer.marks:
        at = x_of(point.value), plot.y(share.value)
        draw_side_marker(pen, at, answer.radius(point) + 1.2, 0, theme.INK)
        draw_side_marker(pen, at, answer.radius(point), 0)


def _list_points(column: Column, answer: Answer, running: bool) -> None:
    wide = min(110, column.rect.width / 6.2)
    titles = [(each, theme.MUTED) for each in ("Games", "Won–lost", "Draws", "Share", "Interval")]
    draw_row(column.pen, column.take(24, 2), "Value", titles, wide, heading=True)
    for point in answer.points:
        share = point.share
        found = (percent(share.value, 0), interval(share.low, share.high)) if share else ("–", "–")
        cells = (f"{point.games:,}", f"{point.wins[0]}–{point.wins[1]}", str(point.draws), *found)
        ink = theme.ON_TARGET if point.value == answer.value and not running else theme.TEXT
        draw_row(column.pen, column.take(21, 1), figure(point.value), [(each, ink) for each in cells], wide)
