"""What events leave on the table, so that one picture explains them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import dist

from sim.draw.icons import draw_icon
from sim.draw.marks import draw_blast, draw_dashed, draw_path
from sim.draw.theme import CREAM, HIT, INK, OBSTRUCTED, OVERSHOOT, SOFT, TONES, Colour, side_ink
from sim.engine.events import Event, TurnBegan
from sim.games.massed.draw.barrage import draw_barrages
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.odds import Forecast
from sim.games.massed.rules.events import Aimed, Blows, Burst, Marched, PassedOver
from sim.games.massed.rules.fighting.aiming import dice_of
from sim.games.massed.rules.units import Unit
from sim.table.terrain import Point

TESTS = ("suppression.effect", "massed.break", "massed.rout", "massed.psychic")


def middle_path(paths: Sequence[Sequence[Point]]) -> Sequence[Point]:
    """The path of the stand which ends nearest to the unit's centre."""
    centre = [sum(path[-1][axis] for path in paths) / len(paths) for axis in (0, 1)]
    return min(paths, key=lambda path: dist(path[-1], centre))


def draw_line_of_fire(
    board: MassedBoard, start: Point, end: Point, colour: Colour, firm: bool = True
) -> None:
    """It stops short of the middle of its target, so that its head can be seen."""
    x, y = board.at(start)
    to_x, to_y = board.at(end)
    share = max(0.5, 1 - 3.5 * board.token / max(1, dist((x, y), (to_x, to_y))))
    points = [(x, y), (x + (to_x - x) * share, y + (to_y - y) * share)]
    draw = draw_path if firm else draw_dashed
    draw(board.pen, points, colour)


def draw_reach(board: MassedBoard, unit: Unit, targets: Iterable[Unit]) -> None:
    """Fine lines to the enemies that a unit could shoot at."""
    ink = side_ink(unit.side)
    for end in (board.at(each.centre) for each in targets):
        board.pen.line(board.at(unit.centre), end, ink)
        board.pen.disc(end, 4.5, INK)
        board.pen.disc(end, 3, ink)


def draw_shares(
    board: MassedBoard,
    unit: Unit,
    target: Unit,
    dice: int,
    found: Forecast,
    firm: bool = True,
    odds: bool = True,
) -> None:
    """Dice about to be thrown, and what they will do. If not `firm`, they are only being thought of."""
    pressed = found.pressure
    colour = OBSTRUCTED if pressed.gained else CREAM
    draw_line_of_fire(board, unit.centre, target.centre, colour, firm)
    told = dice_of(dice)
    if odds:
        told += f" · kills about {found.mean_losses:.1f}"
    if pressed.gained:
        told += " · suppresses"
    label = board.flag if firm else board.note
    label(told, target.centre, colour, board.token, unit.facing + 180)


def draw_trails(board: MassedBoard, events: Sequence[Event]) -> None:
    """The part that lies under the units."""
    firer = next((each.actor for each in reversed(events) if isinstance(each, Aimed)), "")
    for event in events:
        if isinstance(event, Marched):
            draw_dashed(
                board.pen, [board.at(each) for each in middle_path(event.paths)], side_ink(event.side)
            )
        elif isinstance(event, Burst) and event.on_table:
            draw_blast(board.pen, board.at(event.at), event.radius * board.cm)
        elif isinstance(event, Aimed) and event.actor == firer and not event.orbital:
            colour = OBSTRUCTED if event.suppressed else side_ink(event.side) if event.dice else OVERSHOOT
            draw_line_of_fire(board, event.start, event.end, colour, firm=False)


def draw_traces(board: MassedBoard, events: Sequence[Event]) -> None:
    """The part that lies over them."""
    draw_barrages(board, events)
    lost: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Blows):
            lost[event.target] += len(event.fallen)
            for at in event.fallen:
                board.pen.disc(board.at(at), board.token * 0.9, INK)
                draw_icon(board.pen, "close", board.at(at), board.token * 1.3, HIT)
    for name, many in (+lost).items():
        board.flag(f"−{many}", board.state.units[name].centre, HIT, board.token, 90)
    for name, (text, colour) in verdicts(events).items():
        if name in board.tags:
            board.note(text, board.state.units[name].centre, colour, board.token, 270)


def verdicts(events: Sequence[Event]) -> dict[str, tuple[str, Colour]]:
    """The last word on each unit. It holds only for the turn in which it was said."""
    found: dict[str, tuple[str, Colour]] = {}
    for event in events:
        if isinstance(event, TurnBegan):
            found.clear()
        elif isinstance(event, PassedOver):
            found |= dict.fromkeys(event.units, (event.why.capitalize(), SOFT))
        elif isinstance(event, Aimed) and event.orbital and event.suppressed:
            found[event.target] = "Suppressed", OBSTRUCTED
        elif event.rule in TESTS and event.roll:
            found[event.actor] = event.line.verdict, TONES[event.line.tone]
    return found
