"""What events leave on the table, so that one picture explains them."""

from collections.abc import Sequence

from sim.draw.marks import (
    draw_aim,
    draw_dashed,
    draw_path,
    draw_ring,
)
from sim.draw.scatter.arrows import draw_arrows, label_arrows
from sim.draw.theme import HIT, OBSTRUCTED, SOFT, TONES, side_ink
from sim.engine.events import Event
from sim.games.skirmish.draw.aiming import draw_template
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.markers import draw_marker
from sim.games.skirmish.rules.events.ground import Hurt, Moved, Noted
from sim.games.skirmish.rules.events.shooting import Fired, Flamed, TriedToAvoid
from sim.games.skirmish.rules.events.support import CameDown, Caught, Crashed, Pinged, Struck
from sim.games.skirmish.rules.models import Fighter
from sim.orbit.events import Aimed, Scattered
from sim.table.scatter import crossing
from sim.table.terrain import apart
from sim.words import inches, level

WOUNDS = ("pinned", "webbed", "wounded", "damaged", "down", "out", "shot down")  # from bad to worst


def fates(events: Sequence[Event]) -> dict[str, list[str]]:
    """For each model under a marker or hurt: whether it was hit, and the worst that came of it."""
    found: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, Caught):
            if found.get(event.target, [""])[0] != "hit":  # a later blast cannot undo a hit
                found[event.target] = [event.fate]
        elif isinstance(event, Fired) and event.hit:
            if found.get(event.target) in (None, ["ducked"]):
                found[event.target] = ["hit"]
        elif isinstance(event, TriedToAvoid) and event.roll and event.roll.passed:
            if found.get(event.actor) == ["hit"]:  # and no earlier shot has so much as pinned it
                found[event.actor] = ["ducked"]
        elif isinstance(event, Hurt) and (event.target in found or event.felled or event.wound == "pinned"):
            first, *worst = found.get(event.target) or ["hit"]
            found[event.target] = [first, max([*worst, event.wound], key=WOUNDS.index)]
        elif isinstance(event, Noted) and event.what == "webbed":
            first, *worst = found.get(event.actor) or ["hit"]
            found[event.actor] = [first, max([*worst, event.what], key=WOUNDS.index)]
    return found


def draw_trails(board: SkirmishBoard, events: Sequence[Event]) -> None:
    """The part that lies under the models."""
    pen = board.pen
    at = board.at
    for event in events:
        match event:
            case Moved():
                draw_path(pen, [at(spot) for spot in event.path], side_ink(event.side))
            case Fired():
                draw_dashed(pen, [at(event.start), at(event.end)], HIT if event.hit else SOFT)
            case Flamed():
                draw_template(board, event.shape, burning=True)
            case Struck() if event.at:
                draw_marker(board, event.at, event.marker, struck=True)
                board.keep_open(event.at, event.radius * board.inch * 0.7)
            case Pinged():
                draw_ring(pen, at(event.at), event.radius * board.inch, TONES[event.line.tone], dashed=True)
            case CameDown() if len(event.path) > 1:
                draw_path(pen, [at(point) for point in event.path], board.aim_ink(event.side))
            case CameDown() if event.outcome == "obstructed" and apart(event.end, event.at):
                draw_ring(
                    pen, at(event.end), board.radius(board.state.craft[event.actor]), OBSTRUCTED, dashed=True
                )
                draw_dashed(pen, [at(event.end), at(event.at)], OBSTRUCTED, 2)


def draw_traces(board: SkirmishBoard, events: Sequence[Event], labelled: bool = True) -> None:
    """The part that lies over the models."""
    for event in events:
        if isinstance(event, Aimed) and event.dice:
            draw_aim(board.pen, board.at(event.aim), 11, board.aim_ink(event.side))
            board.keep_clear(event.aim, 13)
        elif isinstance(event, Scattered) and event.distance:
            draw_arrows(board, event)
    for name, words in fates(events).items():
        model = board.state.model(name)
        if isinstance(model, Fighter) and model.in_reserve:
            continue
        if words[0] == "hit":
            board.flag(" · ".join(words).upper(), model.at, HIT, board.radius(model), 0)
        elif labelled:
            board.note(words[0].upper(), model.at, SOFT, board.radius(model), 120)
    several = any(isinstance(each, Struck) and each.blasts > 1 for each in events)
    for event in events:
        _label(board, event, in_full=labelled and not several)


def _label(board: SkirmishBoard, event: Event, in_full: bool) -> None:
    match event:
        case CameDown() if event.rule != "landing.return":
            shift = round(apart(event.end, event.at), 1) if event.outcome == "obstructed" else 0
            text = event.line.verdict
            if shift:
                text += f" · shifts {inches(shift)}"
            board.flag(
                text, event.at, TONES[event.line.tone], board.radius(board.state.craft[event.actor]), 0
            )
        case Crashed():
            board.flag("CRASHED", event.at, HIT, board.radius(board.state.craft[event.actor]))
        case Struck() if event.at and event.blasts > 1:
            board.note(f"{event.blast}: {level(event.at[2])}", event.at, HIT, 8, 60)
        case Struck() if event.orbital and event.at:
            board.note(
                f"{event.line.title} · {level(event.at[2])}", event.at, HIT, event.radius * board.inch, 60
            )
        case Struck() if event.orbital:
            board.flag(
                event.line.verdict, crossing(board.state.table, event.aim, event.end), TONES[event.line.tone]
            )
        case Scattered() if in_full and event.distance:
            label_arrows(board, event)
