"""A scene or a bot game, cut into the steps at which a presenter stops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal

from sim.catalogue import box_of, game_of
from sim.engine.battle import Battle
from sim.engine.events import Event, GameOver, Line, TurnBegan
from sim.engine.game import Beat
from sim.engine.history import Entry, History
from sim.engine.players import Choice
from sim.scenes.scene import Caption, Scene
from sim.window.log import is_told
from sim.window.stage import Forecast, Subject

LETTERS_A_SECOND = 24  # how fast an audience reads
LEAST_PAUSE = 0.9


@dataclass(frozen=True, eq=False)
class Slide:
    kind: Literal["opening", "before", "event", "ending"]
    line: Line  # its caption
    state: Battle  # as it begins
    entry: int  # of the history: the command that is being played, or is about to be
    side: int = 0
    event: Event | None = None  # that it tells of
    beats: tuple[Beat[Any], ...] = ()  # all of that command's
    first: int = 0  # the slide plays from this beat
    last: int = 0  # up to this one
    look: tuple[Subject, ...] = ()
    forecast: Forecast | None = None
    captioned: bool = False  # by a scene's author
    imagined: bool = False

    @property
    def after(self) -> Battle:
        state: Battle = self.beats[self.last - 1].state if self.last > self.first else self.state
        return state

    @property
    def events(self) -> list[Event]:
        """Its command's, up to its own."""
        return [beat.event for beat in self.beats[: self.last]]

    @property
    def seconds(self) -> float:
        """How long it takes to read."""
        return max(LEAST_PAUSE, len(self.line.title + self.line.verdict + self.line.text) / LETTERS_A_SECOND)


def _sentence(text: str) -> str:
    return text if not text or text.endswith((".", "!", "?")) else f"{text}."


def _line(event: Event, state: Battle) -> Line:
    if isinstance(event, TurnBegan):
        return Line(game_of(state.scenario).heading(state, event))
    return event.line._replace(text=_sentence(event.line.text))


def event_slides(
    index: int, before: Battle, entry: Entry[Any], captions: Sequence[Caption] = ()
) -> Iterator[Slide]:
    """One for each event of a command that has words. Silent events play with the one before."""
    beats = entry.beats
    captioned = {each.beat for each in captions}
    stops = [
        number
        for number, beat in enumerate(beats)
        if is_told(beat.event) or isinstance(beat.event, TurnBegan) or number in captioned
    ]
    first = 0
    for stop, last in zip(stops, [*stops[1:], len(beats)], strict=False):
        event = beats[stop].event
        state = beats[first - 1].state if first else before
        line = _line(event, beats[stop].state)
        slide = Slide("event", line, state, index, event.side, event, beats, first, last)
        own = [each for each in captions if each.beat == stop]
        if not own:
            yield slide
        for caption in own:
            yield replace(slide, line=line._replace(text=caption.text), look=caption.look, captioned=True)
            slide = replace(slide, state=slide.after, first=last)  # a second caption does not play it again
        first = last


class Show:
    """The slides of one history. Nothing that is only imagined is ever put in either."""

    def __init__(self, history: History[Any], title: str) -> None:
        self.history = history
        self.title = title
        self.stage = box_of(history.start.scenario).screens().stage(history.start)
        self.slides: list[Slide] = []

    @property
    def finished(self) -> bool:
        return self.slides[-1].kind == "ending"

    def up_to(self, slide: Slide) -> History[Any]:
        """A copy of the real game, as far as the command that a slide shows."""
        history = self.history
        played = slide.entry + bool(slide.beats)
        return History(history.game, history.start, history.seed, history.entries[: max(1, played)])

    def instead(self, index: int, imagined: Sequence[Entry[Any]]) -> list[Slide]:
        """Slides for what might have come of that entry, from where it parts from what did."""
        entry = imagined[-1]
        before = imagined[-2].state if len(imagined) > 1 else self.history.before(index)
        pairs = zip(self.history.entries[index].beats, entry.beats, strict=False)
        alike = len(list(takewhile(lambda pair: pair[0].event == pair[1].event, pairs)))
        slides = [replace(each, imagined=True) for each in event_slides(index, before, entry)]
        return [each for each in slides if each.last > alike] or slides

    def _odds(self, index: int) -> Slide | None:
        state = self.history.before(index)
        forecast = self.stage.forecast(state, self.history.entries[index].command)
        if forecast is None:
            return None
        line = Line("", forecast.headline, forecast.about)
        return Slide("before", line, state, index, state.side, forecast=forecast)


class SceneShow(Show):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.history, scene.title)
        self.captions = scene.captions
        start = scene.captions[0]
        told = [
            slide for index in range(start.entry, len(self.history.entries) + 1) for slide in self._of(index)
        ]
        told = self._trimmed(told)
        opening = Slide("opening", Line(scene.title, "", scene.opening), told[0].state, told[0].entry)
        last = told[-1]
        recap = Line(scene.title, "", scene.recap)
        ending = Slide(
            "ending", recap, last.after, last.entry, last.side, last.event, last.beats, last.last, last.last
        )
        self.slides = [opening, *told, ending]

    def _of(self, index: int) -> Iterator[Slide]:
        history = self.history
        state = history.before(index)
        captions = [each for each in self.captions if each.entry == index]
        before = [
            Slide("before", Line(text=each.text), state, index, state.side, look=each.look, captioned=True)
            for each in captions
            if each.beat is None
        ]
        if index == len(history.entries):
            yield from before
            return
        odds = self._odds(index)
        if odds and before:
            said = before.pop()
            odds = replace(said, line=odds.line._replace(text=said.line.text), forecast=odds.forecast)
        yield from before
        if odds:
            yield odds
        yield from event_slides(index, state, history.entries[index], captions)

    def _trimmed(self, slides: list[Slide]) -> list[Slide]:
        """From the first caption to the end of the last one's turn, without its housekeeping."""
        said = [number for number, slide in enumerate(slides) if slide.captioned]
        rest = takewhile(
            lambda each: not isinstance(each.event, TurnBegan | GameOver), slides[said[-1] + 1 :]
        )
        told = [*slides[said[0] : said[-1] + 1], *rest]
        return [each for each in told if each.captioned or not _concerns_no_one(each.event)]


def _concerns_no_one(event: Event | None) -> bool:
    """As a new turn does, or a roll for the initiative."""
    return event is not None and not event.actor and not event.target


class BotShow(Show):
    """It grows as the bots play."""

    def __init__(self, history: History[Any]) -> None:
        start = history.start
        scenario = start.scenario
        super().__init__(history, scenario.name)
        why = scenario.briefing or game_of(scenario).aim(start)
        self.slides = [Slide("opening", Line(scenario.name, "", why), start, 0)]
        for index in range(len(history.entries)):
            self._add(index)

    def play(self, choice: Choice) -> None:
        self.history.play(choice.command, human=False, reason=choice.reason)
        self._add(len(self.history.entries) - 1)

    def _add(self, index: int) -> None:
        entry = self.history.entries[index]
        slides = list(event_slides(index, self.history.before(index), entry))
        slides = [each for each in slides if not isinstance(each.event, GameOver)]
        if odds := self._odds(index):
            slides.insert(0, odds)
        elif slides and entry.reason and _is_plain_deed(slides[0], self.history.before(index).side):
            line = slides[0].line
            slides[0] = replace(slides[0], line=line._replace(text=f"{line.text} {_sentence(entry.reason)}"))
        self.slides += slides
        state = entry.state
        if result := state.result:
            verdict = "A draw" if result.winner is None else f"Victory for {state.sides[result.winner].name}"
            line = Line(verdict, "", _sentence(result.reason))
            self.slides.append(Slide("ending", line, state, index + 1, result.winner or 0))


def _is_plain_deed(slide: Slide, side: int) -> bool:
    """Whether it shows what a bot chose to do, so that the bot's reason belongs with it."""
    event = slide.event
    return bool(event and event.actor and not event.roll and event.side == side)
