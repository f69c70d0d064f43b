"""What a game gives the projector: where its action is, and a picture of it that a room can read."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from pygame import FRect, Surface

from sim.draw.camera import Camera
from sim.draw.labels import Labels
from sim.draw.pen import Pen
from sim.engine.battle import B
from sim.engine.events import Event
from sim.engine.game import Command
from sim.table.table import Table
from sim.table.terrain import Point, Spot, toward
from sim.window.playback import Playback

# The projector's screen is this many points tall, so that a capital of this size is over 2.5% of it.
TALL = 308
LEGIBLE = 11
FEW = 6  # with no more models than this in view, all are named
MARGIN = 20  # points round the action, for its labels
NEAR_ENOUGH = 0.7  # of the best zoom: the camera stays put rather than gain less

Subject = str | Point | Spot  # a name, or a point of the table


class Forecast(NamedTuple):
    """The odds of a command, for an audience. `under` and `over` draw as a tool's do."""

    headline: str
    about: str
    subjects: tuple[Subject, ...]
    under: Callable[[Any], object] = lambda board: None
    over: Callable[[Any], object] = lambda board: None


class Shot(NamedTuple):
    """What the screen shows of a stage, whose own lengths run right and down."""

    left: float
    top: float
    zoom: float  # points for each of those lengths

    def on_screen(self, rect: FRect) -> FRect:
        left = (rect.left - self.left) * self.zoom
        top = (rect.top - self.top) * self.zoom
        return FRect(left, top, rect.width * self.zoom, rect.height * self.zoom)

    def seen(self, screen: FRect) -> FRect:
        left = self.left + screen.left / self.zoom
        top = self.top + screen.top / self.zoom
        return FRect(left, top, screen.width / self.zoom, screen.height / self.zoom)


class Moment(NamedTuple, Generic[B]):
    """All that one picture of a stage shows."""

    state: B
    began: B  # as the step did
    playback: Playback[B]
    traces: Sequence[Event]  # what the command has done so far
    cast: Sequence[str]  # whom to name
    forecast: Forecast | None
    clear: FRect  # the part of the screen that no caption covers
    hurried: bool = False  # it will be seen only while the camera moves

    def labels(self, pen: Pen) -> Labels:
        return Labels(pen, self.clear)


class Stage(Generic[B]):
    closest: ClassVar[float]  # the least height that the camera takes in
    overscan: ClassVar[float] = 0.12  # the share of the screen that may lie beyond an edge
    _still: ClassVar[tuple[object, Surface] | None] = None  # one for all, or a line-up would keep dozens

    def __init__(self, start: B) -> None:
        self.start = start

    @property
    def whole(self) -> FRect:
        raise NotImplementedError

    def find(self, state: B, subject: Subject, past: Sequence[Event]) -> FRect | None:
        """Where a thing is after those of a command's events, with some room round it."""
        raise NotImplementedError

    def draw(self, pen: Pen, shot: Shot, moment: Moment[B]) -> None:
        """Fill the pen's surface."""
        raise NotImplementedError

    def subjects(self, event: Event, past: Sequence[Event]) -> list[Subject]:
        """What must be in view while an event plays."""
        return [event.actor, event.target]

    def inset(self, state: B, events: Sequence[Event]) -> Callable[[Pen, FRect], object] | None:
        """What draws a diagram beside the table, if the last of a command's events so far needs one."""
        return None

    def forecast(self, state: B, command: Command[B]) -> Forecast | None:
        return None

    def still(self, pen: Pen, looks: object, draw: Callable[[], object]) -> None:
        """Draw the whole surface, or put back the last picture if all that it `looks` like is the same."""
        looks = self, pen.surface.size, looks
        if self._still and self._still[0] == looks:
            pen.surface.blit(self._still[1])
        else:
            draw()
            Stage._still = looks, pen.surface.copy()


def around(table: Table, at: Point | Spot, radius: float) -> FRect:
    """On a stage that is a table. A point far beyond the edge counts as just beyond it."""
    x = min(table.width + radius, max(-radius, at[0]))
    y = min(table.depth + radius, max(-radius, at[1]))
    return FRect(x - radius, table.depth - y - radius, 2 * radius, 2 * radius)


def ring_of(at: Point | Spot, radius: float) -> list[Point]:
    """Four points that bring a circle into view."""
    return [toward(at, bearing, radius) for bearing in (0, 90, 180, 270)]


def around_piece(table: Table, name: str) -> FRect | None:
    bounds = (each.shape.bounds for each in table.pieces if each.name == name)
    return together(around(table, corner, 1) for each in bounds for corner in (each[:2], each[2:]))


def together(rects: Iterable[FRect | None]) -> FRect | None:
    found = [each for each in rects if each]
    return found[0].unionall(found[1:]) if found else None


def camera_for(table: Table, screen: FRect, shot: Shot) -> Camera:
    whole = Camera(table, (screen.left, screen.top, screen.width, screen.height))
    x, y = shot.seen(screen).center
    return Camera(table, whole.view, shot.zoom / whole.inch, (x - table.width / 2, table.depth / 2 - y))


def framing(stage: Stage[Any], action: FRect, clear: FRect, now: Shot | None = None) -> Shot:
    """The shot that puts the action in the `clear` part of the screen: the present one, if it will do."""
    room = clear.inflate(-2 * MARGIN, -2 * MARGIN)
    whole = stage.whole
    widest = min(clear.width / whole.width, clear.height / whole.height)
    zoom = min(room.width / action.width, room.height / action.height, clear.height / stage.closest)
    # The margin gives way sooner than leave the sides of the screen bare.
    filling = min(
        clear.width / whole.width, room.width / action.width, (clear.height - MARGIN) / action.height
    )
    zoom = max(zoom, widest, filling)
    if now and now.zoom >= NEAR_ENOUGH * zoom and room.inflate(2, 2).contains(now.on_screen(action)):
        return now
    x = _centre(action.centerx, clear.width / zoom, whole.width, action.width, stage.overscan)
    y = _centre(action.centery, clear.height / zoom, whole.height, action.height, stage.overscan)
    return Shot(x - clear.centerx / zoom, y - clear.centery / zoom, zoom)


def _centre(wanted: float, seen: float, whole: float, action: float, overscan: float) -> float:
    """Along one axis. The stage fills the view, unless that would leave the action at its very edge."""
    if seen >= whole:
        return whole / 2
    filling = min(whole - seen / 2, max(seen / 2, wanted))
    slack = max(0, (seen - action) / 2 - seen * overscan)
    beyond = max(0, abs(wanted - filling) - slack)
    return filling + min(beyond, seen * overscan) * (1 if wanted > filling else -1)
