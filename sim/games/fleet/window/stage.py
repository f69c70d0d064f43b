"""The fleet action on a projector. The map has one layout, and the camera enlarges a part of it."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.draw.labels import Labels
from sim.draw.marks import draw_arrow
from sim.draw.pen import Pen
from sim.engine.events import Event
from sim.engine.game import Command
from sim.games.fleet.draw.badges import WORD, status
from sim.games.fleet.draw.chart import GUTTER, Chart
from sim.games.fleet.draw.hulls import draw_ship, length_of
from sim.games.fleet.draw.starmap import FOOT, NAME, Starmap
from sim.games.fleet.odds import shot_odds
from sim.games.fleet.rules.boarding import Board
from sim.games.fleet.rules.events import Closed, Damaged, Destroyed, Jumped
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.piloting import Ram
from sim.games.fleet.rules.ships import ATMOSPHERE, SURFACE, Ship
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.window import animation
from sim.games.fleet.window.charts import moving_chart
from sim.games.fleet.window.forecast import in_brief
from sim.window.playback import SETTLED, ease
from sim.window.stage import FEW, LEGIBLE, Forecast, Moment, Shot, Stage, Subject
from sim.words import percent

ROW = 44  # the mean height of a row, in the map's own points
SHAPE = 2.25  # its width to its height, as of the screen above a caption
LANE = 100  # the width that a ship is given
NAME_BELOW = 14  # how far names lie below the middle of their cells
SKY_SCALE = 1.5


@lru_cache(2)
def _enlarged(sky: Surface, part: tuple[int, ...], size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(sky.subsurface(part), size)


class _CloseMap(Starmap):
    """Its sky is painted once and enlarged, since a close view shows little of it."""

    sky: Surface

    def draw_sky(self) -> None:
        place = self.pen.pixels(self.chart.rect)
        seen = place.clip(self.pen.surface.get_rect())
        gain = self.sky.width / place.width
        part = pygame.Rect([side * gain for side in seen.move(-place.left, -place.top)])
        part = part.clip(self.sky.get_rect())
        self.pen.surface.blit(_enlarged(self.sky, tuple(part), seen.size), seen)


class FleetStage(Stage[Fleet]):
    closest = 190
    overscan = 0

    def __init__(self, start: Fleet) -> None:
        super().__init__(start)
        self._charts: list[tuple[Fleet, tuple[str, ...], Chart]] = []
        chart = _moved(self.chart(start), GUTTER, 0)
        self._sky = Surface([round(side * SKY_SCALE) for side in chart.rect.size], 0, 32)
        Starmap(Pen(self._sky, SKY_SCALE), chart, start).draw_sky()

    @property
    def whole(self) -> FRect:
        tall = ROW * (self.start.scenario.depth - SURFACE + 2)
        return FRect(0, 0, SHAPE * tall, tall)

    def chart(self, state: Fleet, meeting: tuple[str, ...] = ()) -> Chart:
        """A few ships keep to the middle. The map's own small row numbers lie beyond the left edge."""
        for known, met, chart in self._charts:
            if known.ships is state.ships and met == meeting:
                return chart
        whole = self.whole
        width = min(whole.width - 2 * GUTTER, LANE * (len(self.start.models()) + 1.5))
        chart = Chart.of(state, FRect(whole.centerx - width / 2, 0, width, whole.height), meeting)
        rect = FRect(-GUTTER, 0, whole.width + GUTTER, whole.height)
        rows = {su: row.move_to(left=rect.left, width=rect.width) for su, row in chart.rows.items()}
        chart = Chart(rect, chart.zoom, rows, chart.spots)
        self._charts = [(state, meeting, chart), *self._charts[:11]]
        return chart

    def find(self, state: Fleet, subject: Subject, past: Sequence[Event]) -> FRect | None:
        chart = self.chart(state, _meeting(past))
        if not isinstance(subject, str) or subject not in chart.spots:
            return None
        return chart.cell(state.model(subject)).inflate(20, 24)

    def subjects(self, event: Event, past: Sequence[Event]) -> list[Subject]:
        return [event.actor, event.target, *_meeting(past)]

    def forecast(self, state: Fleet, command: Command[Fleet]) -> Forecast | None:
        if isinstance(command, Fire):
            actor = command.firer
            check, harm = shot_odds(state.rules, state.model(actor), state.model(command.target))
            headline = f"{percent(check.chance, 0)} to hit"
            fatal = percent(check.chance * harm.destroyed, 0)
            about = f"{actor} fires on {command.target}. The chance of destroying it is {fatal}."
        elif isinstance(command, Ram | Board):
            actor = command.ship
            ramming = isinstance(command, Ram)
            headline, about = in_brief(state, state.ships[actor], state.ships[command.target], ramming)
        else:
            return None
        target = command.target

        def mark(board: Starmap) -> None:
            draw_arrow(board.pen, *board.line_between(state.model(actor), state.model(target)), theme.CREAM)

        return Forecast(headline, about, (actor, target), over=mark)

    def draw(self, pen: Pen, shot: Shot, moment: Moment[Fleet]) -> None:
        playback = moment.playback
        state = moment.state
        meeting = _meeting(moment.traces)
        chart = self.chart(state, meeting)
        beat = playback.queue[0] if playback.queue and not playback.held else None
        fading = "", 1.0
        displaced = animation.displaced(beat.event) if beat else ()
        if beat:
            chart = moving_chart(self.chart, state, playback, parting=False)
            if isinstance(beat.event, Destroyed | Jumped):
                fading = beat.event.target or beat.event.actor, 1 - ease(playback.progress, 0, 0.5)
            elif playback.progress >= SETTLED:
                state = beat.state
        close = Pen(pen.surface, pen.scale * shot.zoom)
        board = _CloseMap(close, _moved(chart, -shot.left, -shot.top), state)
        board.sky = self._sky
        board.least = LEGIBLE / shot.zoom
        traces = [each for each in moment.traces if {each.actor, each.target} & {*moment.cast}]

        def draw_still() -> None:
            pen.surface.fill(theme.BACKDROP)
            board.draw_space()
            board.draw_trails(traces)
            board.draw_models(fading=fading, displaced=displaced)
            board.draw_losses([each for each in traces if isinstance(each, Closed)])

        self.still(pen, (shot, state, chart, traces, fading, displaced), draw_still)
        if beat:
            animation.animate(board, beat.event, playback.progress)
        if moment.forecast:
            moment.forecast.over(board)
        if not moment.hurried:
            acting = [shot.on_screen(chart.cell(each)) for each in board.models if each.name in moment.cast]
            _number_rows(pen, shot, chart, moment.clear, acting)
            labels = moment.labels(pen)
            _name(pen, labels, shot, chart, state, moment)
            _mark_gone(pen, labels, shot, self.chart(moment.began, meeting), state, moment.began)
            labels.draw()


def _meeting(past: Sequence[Event]) -> tuple[str, ...]:
    """The two ships of a command's ram or landing, which stay together while it is told."""
    return next(((each.actor, each.target) for each in past if isinstance(each, Closed)), ())


def _moved(chart: Chart, right: float, down: float) -> Chart:
    rows = {su: row.move(right, down) for su, row in chart.rows.items()}
    spots = {name: (x + right, y + down) for name, (x, y) in chart.spots.items()}
    return Chart(chart.rect.move(right, down), chart.zoom, rows, spots)


def _number_rows(pen: Pen, shot: Shot, chart: Chart, clear: FRect, acting: list[FRect]) -> None:
    """At the screen's edge, wherever the camera is. A number gives way to a ship that is acting."""
    taken = list(acting)
    for su, row in chart.rows.items():
        words = f"{su} SU" if su > ATMOSPHERE else FOOT[su]
        plate = FRect(0, shot.on_screen(row).centery - 7, pen.width(words, LEGIBLE, True) + 12, 14)
        if clear.contains(plate) and plate.collidelist(taken) < 0:
            pen.box(plate, theme.BACKDROP, 3)
            pen.text(words, (6, plate.centery), LEGIBLE, theme.MUTED, bold=True)
            taken.append(plate)


def _name(pen: Pen, labels: Labels, shot: Shot, chart: Chart, state: Fleet, moment: Moment[Fleet]) -> None:
    """Large names, and the actors' states, where the map's own would be too small for a room."""
    models = [each for each in state.models() if each.name in chart.spots]
    cells = {each.name: shot.on_screen(chart.cell(each)) for each in models}
    seen = [each for each in models if moment.clear.collidepoint(cells[each.name].center)]
    for model in sorted(seen, key=lambda each: each.name not in moment.cast):
        cell = cells[model.name]
        zoom = chart.zoom * shot.zoom
        acting = model.name in moment.cast
        legible = NAME * zoom >= LEGIBLE and pen.width(model.name, NAME * zoom, True) <= cell.width
        if not legible and (acting or len(seen) <= FEW):
            size = max(LEGIBLE, NAME * zoom)
            at = cell.centerx, cell.centery + NAME_BELOW * zoom - pen.chip_size("", size)[1] / 2 - 3
            ink = theme.side_ink(model.side)
            labels.add(model.name, at, theme.INK, ink, size=size, tries=None if acting else 1)
        said = status(model) if acting and isinstance(model, Ship) else None
        if said and WORD * zoom < LEGIBLE:
            labels.add(said[0].capitalize(), cell.midbottom, theme.INK, said[1], size=LEGIBLE)
    for model in seen:
        hits = (each for each in moment.traces if isinstance(each, Damaged) and each.target == model.name)
        if lost := sum(each.points for each in hits):
            labels.add(f"−{lost:,}", cells[model.name].midtop, theme.HIT, theme.INK, prefer=0)


def _mark_gone(pen: Pen, labels: Labels, shot: Shot, was: Chart, state: Fleet, began: Fleet) -> None:
    """A ship that has just left the map would otherwise leave only stars to look at."""
    for ship in state.ships.values():
        if ship.name in was.spots and not ship.exposed:
            x, y = was.spots[ship.name]
            if ship.su != began.ships[ship.name].su:  # it moved first, as a ship that rams does
                y = was.rows[ship.su].centery
            at = shot.on_screen(FRect(x, y, 0, 0)).center
            colour = theme.HIT if ship.stage == "destroyed" else theme.OVERSHOOT
            draw_ship(pen, began.ships[ship.name], at, length_of(ship) * was.zoom * shot.zoom, 0.25)
            draw_icon(pen, "close" if ship.stage == "destroyed" else "teleport", at, 26, colour)
            labels.add(f"{ship.name} · {ship.stage}", at, colour, theme.INK, clear=16)
