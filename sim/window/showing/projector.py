"""Plays one slide after another on any surface: the window's, or a recording's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pygame import FRect, Surface

from sim.catalogue import box_of
from sim.draw import theme
from sim.draw.pen import Pen
from sim.engine.events import TurnBegan
from sim.window.playback import SETTLED, Playback
from sim.window.showing.camera import GLIDE, Glide, covering
from sim.window.showing.captions import Band, draw_coming, draw_opening, mark_imagined, odds_of
from sim.window.showing.slides import Show, Slide
from sim.window.stage import TALL, Moment, Shot, Subject, framing, together

FALLEN = 0.5  # the share of a beat in which its dice come to rest
INSET = 0.42  # the share of the screen's width that a diagram takes
NARROWEST = 380  # points; a window taller than it is wide gets smaller type
LOOK_BACK = 12  # slides


class Projector:
    def __init__(self, show: Show, with_choices: bool = True) -> None:
        self.stage = show.stage
        self.with_choices = with_choices
        self.playback: Playback[Any] = Playback(box_of(show.history.start.scenario).screens().view.duration)
        self.shot: Shot | None = None
        self.glide: Glide | None = None
        self.band: Band | None = None
        self.clear = FRect()  # the part of the screen that is left for the action
        self._size = (0, 0)
        self.turn_to(show.slides, 0)

    def turn_to(self, slides: Sequence[Slide], number: int) -> None:
        """Begin a slide. Those beside it say where to look if it does not, and what will be rolled next."""
        self.slide = slide = slides[number]
        self.action = self._where(slides, number) or self.stage.whole
        # An ending keeps the last picture, with any wreck in it.
        self.began = slides[number - 1].state if slide.kind == "ending" else slide.state
        self.cast = [each for each in self._subjects(slide) if isinstance(each, str) and each]
        self.inset = self.stage.inset(slide.after, slide.events) if slide.kind == "event" else None
        self.coming = _coming(slide, slides[number + 1]) if number + 1 < len(slides) else ""
        beats = slide.beats
        self.playback.hold = beats[slide.last].event if slide.last < len(beats) else None
        self.playback.start(slide.state, beats[slide.first :], [each.event for each in beats[: slide.first]])
        self._aimed = False
        self._gliding = True
        self.glide = None

    def _subjects(self, slide: Slide) -> list[Subject]:
        subjects = [*slide.look, *(slide.forecast.subjects if slide.forecast else ())]
        if slide.event:
            subjects += self.stage.subjects(slide.event, slide.events)
        return subjects

    def _action(self, slide: Slide) -> FRect | None:
        """Where its subjects are as it begins, and as it ends."""
        moments = (slide.state, slide.events[: slide.first]), (slide.after, slide.events)
        subjects = self._subjects(slide)
        return together(self.stage.find(state, each, past) for state, past in moments for each in subjects)

    def _where(self, slides: Sequence[Slide], number: int) -> FRect | None:
        slide = slides[number]
        earlier = slides[max(0, number - LOOK_BACK) : number]
        if slide.kind == "ending":
            lately = [subject for each in earlier for subject in self._subjects(each)]
            lately = [] if slide.after.result and not slide.event else lately  # a whole game ends wide
            places = [self.stage.find(slide.after, each, slide.events) for each in lately]
            return together([*places, self._action(earlier[-1])]) if lately else None
        if slide.kind == "opening" or (isinstance(slide.event, TurnBegan) and not slide.look):
            return None
        later = slides[number + 1 : number + LOOK_BACK] if slide.kind == "before" else []
        return next(filter(None, map(self._action, [slide, *later, *reversed(earlier)])), None)

    @property
    def busy(self) -> bool:
        """Whether the slide has yet to come to rest."""
        moving = self.glide is not None or (self._gliding and not self._aimed)
        return moving or (bool(self.playback.queue) and not self.playback.held)

    def finish(self) -> None:
        self.playback.skip()
        self.glide = None
        self._gliding = False

    def tick(self, seconds: float) -> None:
        """The action waits until the camera has arrived."""
        if self.glide:
            self.glide.progress += seconds / GLIDE
            if self.glide.progress >= 1:
                self.glide = None
        elif self._aimed:
            self.playback.advance(seconds)

    def draw(self, surface: Surface, tall: int | None = None, like: Pen | None = None) -> Pen:
        """`tall` is the height of the whole screen in pixels, if the surface is only a part of it.

        With a pen `like` the window's, the caption's words can be pointed at.
        """
        scale = min((tall or surface.height) / TALL, surface.width / NARROWEST)
        pen = replace(like or Pen(surface), surface=surface, scale=scale)
        if surface.size != self._size:
            self._size = surface.size
            self.shot = None
            self.glide = None
            self._aimed = False
        if not self._aimed:
            self._aim(pen)
        if self.glide:
            self.glide.draw(pen)
        elif self.shot:
            self._draw_stage(pen, self.shot)
        if self.band is None:
            draw_opening(pen, self.slide)
            return pen
        rolled = self._rolled()
        told = rolled >= SETTLED or not self.band.roll
        if self.inset and not self.glide:
            self._draw_inset(pen, self.inset)
        if self.coming and self.shot and not self.busy:
            places = (self.stage.find(self.slide.after, name, self.slide.events) for name in self.cast)
            draw_coming(pen, self.band, self.coming, [self.shot.on_screen(each) for each in places if each])
        self.band.draw(pen, min(1, rolled / FALLEN), told)
        if self.slide.imagined:
            mark_imagined(pen)
        return pen

    def _rolled(self) -> float:
        """How far the slide's own event has played."""
        waiting = [beat.event for beat in self.playback.queue]
        if not any(each is self.slide.event for each in waiting):
            return 1
        return self.playback.progress if waiting[0] is self.slide.event else 0

    def _aim(self, pen: Pen) -> None:
        screen = pen.area
        was = self.shot
        if self.slide.kind == "opening":
            self.band = None
            self.clear = FRect()
            self.shot = covering(self.stage.whole, screen)
        else:
            self.band = Band(pen, self.slide, self.with_choices)
            self.clear = FRect(0, 0, screen.width * (1 - INSET * bool(self.inset)), self.band.rect.top)
            self.shot = framing(self.stage, self.action, self.clear, was)
        if was and was != self.shot and self._gliding:
            self.glide = Glide(pen, was, self.shot, self._draw_stage)
        self._aimed = True

    def _draw_stage(self, pen: Pen, shot: Shot, hurried: bool = False) -> None:
        playback = self.playback
        state = playback.before if playback.queue and playback.before else self.slide.after
        clear = self.clear.copy()
        if self.coming:
            clear.height = max(0, clear.height - 16)
        if self.slide.imagined:
            clear = clear.clip(clear.move(0, 22))
        slide = self.slide
        moment = Moment(state, self.began, playback, playback.past, self.cast, slide.forecast, clear, hurried)
        self.stage.draw(pen, shot, moment)

    def _draw_inset(self, pen: Pen, draw: Callable[[Pen, FRect], object]) -> None:
        rect = FRect(self.clear.right, 0, pen.area.width - self.clear.right - 8, 150)
        rect.centery = self.clear.centery - 6
        pen.box(rect.inflate(6, 6), theme.PANEL, 6)
        draw(pen, rect)


def _coming(slide: Slide, following: Slide) -> str:
    """The odds of the next roll, unless the slide gives odds of its own."""
    event = following.event
    if slide.forecast or not event or event is slide.event or following.imagined != slide.imagined:
        return ""
    odds = odds_of(event.roll)
    return f"Next: {event.line.title}, {odds}" if odds else ""
