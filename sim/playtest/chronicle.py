"""A campaign's chronicle: one HTML file that tells each battle, what followed it, and who was left."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from sim.campaign.course import joining, seated
from sim.campaign.running import Running
from sim.campaign.staging import spelt
from sim.catalogue import GAMES, game_of
from sim.engine.battle import Fate, Tally, Wargame
from sim.engine.campaign import SIDES, Fought, PlannedBattle
from sim.engine.events import Event, Tone
from sim.engine.history import History
from sim.engine.hits import wounding_hits
from sim.engine.luck import Luck, likelihood, luck, turning_points
from sim.files.save import Save
from sim.files.saves.campaign import Played
from sim.playtest.pages import write_page
from sim.playtest.report import Chapter, chapters_of, picture_size, turn_picture
from sim.words import listed

UPSETS = 3  # the most turning points that it lists for a battle
UNLIKELY = 0.34  # a roll that goes this way oftener is no turning point
WORST_FIRST: tuple[Tone, ...] = ("harm", "away", "warning", "good", "plain")


class News(NamedTuple):
    name: str
    text: str
    tone: Tone


class Blow(NamedTuple):
    """Those of a side who met one fate in one turn."""

    side: int
    fate: str
    names: list[str]


class Fighting(NamedTuple):
    """How a battle went. Sides are in the campaign's order, but an event's `side` is one of `seats`."""

    seats: tuple[int, int]
    begun: bool
    turn: str  # the game's word for one
    turns: int
    aim: str
    tallies: Sequence[Tally]
    hits: Sequence[dict[str, int]]
    luck: Sequence[Luck]
    blows: dict[int, list[Blow]]  # by turn
    scores: dict[int, list[str]]  # at the end of each turn that changed them
    upsets: list[tuple[Event, int]]  # each with its turn
    picture: str
    caption: str


@dataclass
class Episode:
    """One battle, and all that came of it."""

    battle: PlannedBattle
    fought: Fought | None  # None while it has no result
    fighting: Fighting | None = None  # None if it was given up
    interlude: str = ""  # its name, if there was one
    unsettled: bool = False  # whether the interlude is still being played
    news: Sequence[Sequence[News]] = ((), ())
    fallen: Sequence[Sequence[Fate]] = ((), ())

    @property
    def fork(self) -> str:
        """Where its result led, if another would have led elsewhere."""
        if not self.fought:
            return ""
        taken = self.battle.branch(self.fought.winner).battle
        others = dict.fromkeys(each.battle or "the end" for each in self.battle.leads if each.battle != taken)
        if not others:
            return ""
        led = f"So the road led to {taken}" if taken else "So the campaign ended here"
        return f"{led}. Another result would have led to {listed(others, 'or')}."


def write_chronicle(save: Save, path: str | Path) -> None:
    """Of a campaign's save, finished or not. Raises BadInput if the file cannot be written."""
    running = Running(save)
    # A battle that has just ended is told with its consequences.
    while running.leg_is_over and not running.result:
        running.go_on()
    plan = running.plan
    standing = running.standing
    names = [each.name for each in plan.sides]
    episodes = _episodes(running)
    games = list(dict.fromkeys(each.battle.game for each in episodes))
    write_page(
        "chronicle.html",
        Path(path),
        {"likelihood": likelihood, "listed": listed},
        plan=plan,
        names=names,
        seed=running.campaign.seed,
        players=running.players,
        standing=standing,
        settings=[(spelt(name, names), spelt(value, names)) for name, value in plan.settings],
        episodes=episodes,
        titles={game: GAMES[game].title for game in games},
        tolls={joining(game).toll[1]: _toll(episodes, game) for game in games},
        rosters={game: [_survivors(running, side, game) for side in SIDES] for game in games},
    )


def _episodes(running: Running) -> list[Episode]:
    plan = running.plan
    episodes = {each.battle: Episode(plan.battle(each.battle), each) for each in running.standing.fought}
    episodes.setdefault(running.battle.name, Episode(running.battle, None))
    size = picture_size(len(episodes))
    for leg in running.legs():
        episode = episodes[leg.standing.battle]
        game = joining(episode.battle.game)
        if leg.standing.interlude:
            episode.interlude = game.interlude_name
            episode.unsettled = not leg.history.state.result
            episode.news = [_news(leg.history, seat) for seat in leg.standing.seats]
        else:
            episode.fighting = _fighting(leg, size)
        # An interlude has the last word on who fell, in place of its battle.
        episode.fallen = [_fallen(leg, side) if leg.history.state.result else () for side in SIDES]
    return list(episodes.values())


def _fighting(leg: Played, size: int) -> Fighting:
    history = leg.history
    seats = leg.standing.seats
    game = game_of(history.state.scenario)
    state = history.state
    chapters = chapters_of(history)
    events = history.events
    tallies = [game.tally(state, seat) for seat in SIDES]
    turn_of = {id(event): chapter.state.turn for chapter in chapters for event in chapter.events}
    told = [event for chapter in chapters for event in chapter.events if event.line.title]
    telling = {each.line.title: each for each in told if _is_telling(each)}  # no two that read alike
    upsets = {id(each) for each in turning_points(telling.values(), UPSETS)}
    begun = len(history.entries) > 1 or state.result is not None
    fiercest = max(reversed(chapters), key=_harm_in)
    return Fighting(
        seats=seats,
        begun=begun,
        turn=game.turn,
        turns=state.turn,
        aim=game.aim(history.start),
        tallies=seated(tallies, seats),
        hits=[wounding_hits(events, tallies, seat) for seat in seats],
        luck=[luck(events, seat) for seat in seats],
        blows=_blows(game, chapters, seats),
        scores=_scores(game, chapters, seats),
        upsets=[(each, turn_of[id(each)]) for each in told if id(each) in upsets],
        picture=turn_picture(fiercest, state.scenario, size),
        caption=_caption(game, fiercest) if begun else "Before the first shot.",
    )


def _caption(game: Wargame[Any], chapter: Chapter) -> str:
    when = f"{game.turn} {chapter.began.turn}" if chapter.began else "Setting up"
    return f"{when}, when the fighting was fiercest." if _harm_in(chapter) else f"{when}."


def _is_telling(event: Event) -> bool:
    return event.line.tone not in ("plain", "warning") and likelihood(event) < UNLIKELY


def _harm_in(chapter: Chapter) -> int:
    return sum(each.line.tone == "harm" for each in chapter.events)


def _blows(game: Wargame[Any], chapters: Sequence[Chapter], seats: Sequence[int]) -> dict[int, list[Blow]]:
    """When each model or unit was put out of the fight."""
    names: dict[tuple[int, int, str], list[str]] = defaultdict(list)
    for side in SIDES:
        gone: set[str] = set()
        for chapter in chapters:
            for each in game.tally(chapter.state, seats[side]).roster:
                if each.tone == "harm" and each.name not in gone:
                    gone.add(each.name)
                    if chapter.began:
                        names[chapter.began.turn, side, each.fate].append(each.name)
    blows = defaultdict(list)
    for turn, side, fate in sorted(names):
        blows[turn].append(Blow(side, fate, names[turn, side, fate]))
    return dict(blows)


def _scores(game: Wargame[Any], chapters: Sequence[Chapter], seats: Sequence[int]) -> dict[int, list[str]]:
    ends = {each.began.turn if each.began else 0: each.state for each in chapters}
    scores = {turn: [game.tally(state, seat).score for seat in seats] for turn, state in ends.items()}
    return {turn: now for (_, before), (turn, now) in pairwise(scores.items()) if now != before}


def _news(interlude: History[Any], seat: int) -> list[News]:
    """A sentence for each of a side's models that has any, the worst first."""
    game = joining(interlude.game.name)
    events = defaultdict(list)
    for event in interlude.events:
        if event.side == seat and game.news(event):
            events[event.actor].append(event)
    found = []
    for name, told in events.items():
        text = in_one_sentence(map(game.news, told))
        found.append(News(name, text, min((each.line.tone for each in told), key=WORST_FIRST.index)))
    return sorted(found, key=lambda each: WORST_FIRST.index(each.tone))


def in_one_sentence(phrases: Iterable[str]) -> str:
    """Each phrase starts with a verb, which is said only once: "gained +1 BS twice and +1 Strength"."""
    by_verb = defaultdict(list)
    for phrase, times in Counter(phrases).items():
        verb, _, rest = phrase.partition(" ")
        by_verb[verb].append(rest + {1: "", 2: " twice"}.get(times, f" {times} times"))
    *first, last = (f"{verb} {listed(rests)}".strip() for verb, rests in by_verb.items())
    if any(" and " in each for each in (*first, last)) and first:
        return f"{', '.join(first)}, and {last}"
    return listed([*first, last])


def _fallen(leg: Played, side: int) -> Sequence[Fate]:
    """Those that a side has lost for good in that leg, which is over."""
    name = leg.history.game.name
    game = joining(name)
    before = leg.standing.forces[name][side]
    after = game.force_after(leg.history.state, leg.standing.seats[side], before)
    fallen = list(game.fallen(after))
    for each in game.fallen(before):
        if each in fallen:
            fallen.remove(each)
    return fallen


def _toll(episodes: Sequence[Episode], game: str) -> list[int]:
    fought = [each.fought for each in episodes if each.fought and each.battle.game == game]
    return [sum(each.lost[side] for each in fought) for side in SIDES]


def _survivors(running: Running, side: int, game: str) -> list[Fate]:
    fallen = joining(game).fallen(running.standing.forces[game][side])
    return [each for each in running.roster(side, game) if each not in fallen]
