"""A battle report: one HTML file with the rosters, the luck, and a picture and a log of each turn."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from sim.catalogue import game_of
from sim.engine.battle import Battle, Scenario
from sim.engine.events import Event, TurnBegan
from sim.engine.game import Beat
from sim.engine.history import Entry, History
from sim.engine.hits import wounding_hits
from sim.engine.luck import likelihood, luck, turning_points
from sim.engine.refereeing import SettingChanged
from sim.files.saves.picture import shareable
from sim.playtest.pages import embedded, write_page

PICTURE = 1000  # pixels
UPSETS = 5  # the most turning points that it lists
FULL_SIZE = 18  # more pictures than this are drawn smaller, to keep the file to a few megabytes


class LogRow(NamedTuple):
    """An event, or else the reason that a bot gave for a command."""

    event: Event | None
    marks: tuple[str, ...] = ()
    reason: str = ""


@dataclass
class Chapter:
    """One side's turn, or the setting up before the first."""

    began: TurnBegan | None
    state: Battle  # at its end
    events: list[Event] = field(default_factory=list)
    lines: list[LogRow] = field(default_factory=list)


def write_report(history: History[Any], path: str | Path) -> None:
    """Raises BadInput if the file cannot be written."""
    chapters = chapters_of(history)
    state = chapters[-1].state
    events = [event for chapter in chapters for event in chapter.events]
    game = game_of(state.scenario)
    size = picture_size(len(chapters))
    tallies = [game.tally(state, side) for side in range(len(state.sides))]
    at_first = history.start.rules
    write_page(
        "battle.html",
        Path(path),
        {"likelihood": likelihood},
        state=state,
        seed=history.seed,
        game=game,
        tallies=tallies,
        hits=[wounding_hits(events, tallies, side) for side in range(len(tallies))],
        at_first=at_first,
        changed=[each for each in at_first.settings.values() if at_first.values[each.name] != each.default],
        refereed=[each for each in events if isinstance(each, SettingChanged)],
        house=house_names(history),
        numbers=state.scenario.numbers,
        swapped=[*state.rules.functions, *history.missing_rules],
        dropped=history.dropped_rules,
        luck=[luck(events, side) for side in range(len(state.sides))],
        upsets=[(event, _chapter_with(event, chapters)) for event in turning_points(events, UPSETS)],
        chapters=chapters,
        pictures=[turn_picture(chapter, state.scenario, size) for chapter in chapters],
    )


def house_names(history: History[Any]) -> list[str]:
    """The house-rule files that the game was played under, for all or part of it."""
    scenario = history.start.scenario
    absent = {*history.missing_rules, *history.dropped_rules}
    in_force = scenario.house_names
    return [each.name for each in scenario.house if each.name in in_force or absent.intersection(each.swaps)]


def chapters_of(history: History[Any]) -> list[Chapter]:
    chapters = [Chapter(None, history.start)]
    for entry in history.entries:
        if entry.reason:
            chapters[-1].lines.append(LogRow(None, reason=entry.reason))
        for beat in entry.beats:
            chapter = chapters[-1]
            if isinstance(beat.event, TurnBegan):
                chapter.state = replace(beat.state, turn=chapter.state.turn, side=chapter.state.side)
                chapters.append(Chapter(beat.event, beat.state))
                continue
            chapter.events.append(beat.event)
            if beat.event.line.title:
                chapter.lines.append(LogRow(beat.event, _marks(entry, beat)))
        chapters[-1].state = entry.state
    return chapters


def _chapter_with(event: Event, chapters: list[Chapter]) -> int:
    """The index of the chapter that has this very event. Another may have one equal to it."""
    return next(
        index for index, chapter in enumerate(chapters) if any(each is event for each in chapter.events)
    )


def _marks(entry: Entry[Any], beat: Beat[Any]) -> tuple[str, ...]:
    keys = {ask.key for ask, _ in beat.rolls}
    marks = {
        "typed dice": keys.intersection(entry.typed).difference(entry.rerolled),
        "re-rolled": keys.intersection(entry.rerolled),
        "referee": beat.event.rule == "referee",
    }
    return tuple(mark for mark, earned in marks.items() if earned)


def picture_size(pictures: int) -> int:
    return round(PICTURE * min(1, math.sqrt(FULL_SIZE / pictures)))


def turn_picture(chapter: Chapter, scenario: Scenario, size: int) -> str:
    from sim.draw.pictures import encoded, picture_of

    state = replace(chapter.state, scenario=shareable(scenario))
    return embedded(encoded(picture_of(state, size, chapter.events)))
