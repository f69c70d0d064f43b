"""Keeping a gang in the library after a post-game: which gang it is there, and what would be written."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sim.errors import Refused
from sim.files.editing.draft import Draft
from sim.files.text import read_text
from sim.frozen import replace
from sim.games.skirmish.files import earlier
from sim.games.skirmish.files.carding import with_changes
from sim.games.skirmish.files.enlisting import unused
from sim.games.skirmish.files.gangs import (
    MOST_POST_GAMES,
    Gang,
    add_gang,
    free_name,
    is_shipped,
    library,
    parse_gang,
)
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame.gang import LastingGang, card_of
from sim.words import plain

Case = Literal[
    "new",  # the library has no such gang of the player's
    "same",  # it has the gang as it went into the battle
    "changed",  # it has a gang of that name, whose cards are not those
    "written",  # it has the gang with this very post-game
    "counted",  # it has the gang with this battle, and has changed since or had other rolls
]


@dataclass(frozen=True)
class Veterans:
    """A gang that has come through a battle, or a campaign."""

    filed: Gang  # as it was fielded, before any house rule
    before: Sequence[Fighter]  # the cards of `filed` in its order, and then of any who stayed away
    after: LastingGang
    mark: str  # tells this battle from every other


@dataclass(frozen=True)
class Writing:
    was: Gang
    gang: Gang  # as it would be written
    over: Gang | None  # the library's gang that it would take the place of

    def write(self) -> None:
        if self.over is None:
            path = add_gang(self.gang.name, self.gang.text)
            as_it_was = Draft(self.was.text).change((), {"name": self.gang.name})
            earlier.keep_version(path, as_it_was.text.encode())
            return
        assert self.over.path
        if not self.over.path.is_file() or read_text(self.over.path) != self.over.text:
            raise Refused(f"{self.over.name} has just been changed in the library. Nothing was written.")
        earlier.supersede(self.over.path, self.gang.text.encode())


@dataclass(frozen=True)
class Keeping:
    case: Case
    ways: tuple[Writing, ...]  # the one that changes least comes first


def mark_of(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:10]


def keeping(veterans: Veterans) -> Keeping:
    """Reads the library, and writes nothing."""
    filed = veterans.filed
    gangs = [each.gang for each in library() if each.gang]
    own = [each for each in gangs if each.path and not is_shipped(each.path)]
    if counted := next((each for each in own if veterans.mark in each.post_games), None):
        again = _writing(veterans, _before_it(veterans, counted), counted)
        if again.gang.fighters == counted.fighters and again.gang.damage == counted.damage:
            return Keeping("written", (again,))
        return Keeping("counted", (again,))
    source = _source(filed, gangs)
    if source and source in own:
        return Keeping("same", (_writing(veterans, source, source),))
    apart = _writing(veterans, source or filed, None)
    namesake = next((each for each in own if plain(each.name) == plain(filed.name)), None)
    if namesake and not source:
        return Keeping("changed", (apart, _writing(veterans, namesake, namesake)))
    return Keeping("new", (apart,))


def with_those_at_home(gang: LastingGang, filed: Gang, taken: set[str]) -> LastingGang:
    """A battle's gang with what only its file knows: who stayed away, and its HQ ship's old damage."""
    source = _source(filed, [each.gang for each in library() if each.gang])
    if source is None:
        return gang
    away = source.absent if len(source.fighters) > len(filed.fighters) else []
    fighters = *gang.fighters, *(replace(card_of(each), name=unused(each.name, taken)) for each in away)
    hq = gang.hq and replace(gang.hq, **{system: getattr(source.hq, system) for system in source.damage})
    return replace(gang, fighters=fighters, size=len(fighters), hq=hq, damage=source.damage)


def _source(filed: Gang, gangs: Sequence[Gang]) -> Gang | None:
    """The first of those gangs that has the name and the cards that went into the battle."""
    namesakes = (each for each in gangs if plain(each.name) == plain(filed.name))
    return next((each for each in namesakes if _order(each, filed)), None)


def _order(gang: Gang, filed: Gang) -> list[Fighter]:
    """The gang's fighters, with those who were fielded first. Empty if theirs are not the filed cards."""
    fit = [each for each in gang.fighters if each not in gang.absent]
    for fielded, away in (list(gang.fighters), []), (fit, gang.absent):
        if len(fielded) == len(filed.fighters) and all(map(_alike, fielded, filed.fighters)):
            return fielded + away
    return []


def _alike(one: Fighter, fielded: Fighter) -> bool:
    """In all that a post-game writes. A skill of the gang's own may have been renamed for the battle."""

    def card(fighter: Fighter) -> object:
        return fighter.role, fighter.profile, fighter.injuries, fighter.xp, len(fighter.skills)

    skills = zip(one.skills, fielded.skills, strict=False)
    same_skills = all(plain(theirs.name).startswith(plain(ours.name)) for ours, theirs in skills)
    return card(one) == card(fielded) and same_skills and _stands_for(fielded.name, one.name)


def _stands_for(in_battle: str, name: str) -> bool:
    """A name that the enemy had too was given a number."""
    return re.fullmatch(rf"{re.escape(name)}( \d+)?", in_battle) is not None


def _before_it(veterans: Veterans, gang: Gang) -> Gang:
    """The version of a gang into which this battle was first written."""
    assert gang.path
    marks = gang.post_games[: gang.post_games.index(veterans.mark)]
    versions = (each.gang for each in earlier.earlier_versions(gang.path))
    return next((each for each in versions if each and each.post_games == marks), veterans.filed)


def _cards(gang: Gang, veterans: Veterans) -> dict[int, Fighter]:
    """The card that went into the battle for each fighter of a file, by its place there."""
    pairs = zip(_order(gang, veterans.filed), veterans.before, strict=False)
    cards = {gang.fighters.index(one): card for one, card in pairs if _stands_for(card.name, one.name)}
    if cards:
        return cards
    left = list(veterans.before)
    for fits in str.__eq__, _stands_for:
        for index, fighter in enumerate(gang.fighters):
            card = next((each for each in left if fits(each.name, fighter.name)), None)
            if card and index not in cards:
                cards[index] = card
                left.remove(card)
    return cards


def _writing(veterans: Veterans, was: Gang, over: Gang | None) -> Writing:
    after = veterans.after
    names = [each.name for each in veterans.before]
    joined = [each for each in after.fighters if each.name not in names]
    draft = with_changes(was, _cards(was, veterans), after, joined)
    draft = draft.change(
        (),
        {
            "name": over.name if over else free_name(was.name),
            "hq_damage": dict(after.damage) or None,
            "post_games": [*was.post_games, veterans.mark][-MOST_POST_GAMES:],
        },
    )
    return Writing(was, parse_gang(draft.text, was.name), over)
