"""The massed battle on a projector."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.pen import Pen
from sim.engine.events import Event, TurnBegan
from sim.engine.game import Command
from sim.games.massed.draw.barrage import draw_forecast, draw_spread
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.traces import TESTS, draw_shares, draw_traces, draw_trails
from sim.games.massed.odds import barrage_odds, forecast
from sim.games.massed.rules.events import Ordered, Scored
from sim.games.massed.rules.fighting.barrage import ACTOR, Barrage
from sim.games.massed.rules.fighting.firing import Fire, by_target
from sim.games.massed.rules.state import Massed
from sim.games.massed.window.animation import animate, marching
from sim.orbit.events import Aimed, Scattered
from sim.table.terrain import Point
from sim.window.stage import (
    FEW,
    Forecast,
    Moment,
    Shot,
    Stage,
    Subject,
    around,
    around_piece,
    camera_for,
    ring_of,
    together,
)
from sim.words import count, percent

ROOM = 3  # cm round a stand or a point


class MassedStage(Stage[Massed]):
    closest = 36

    @property
    def whole(self) -> FRect:
        return FRect(0, 0, self.start.table.width, self.start.table.depth)

    def find(self, state: Massed, subject: Subject, past: Sequence[Event]) -> FRect | None:
        table = state.table
        if not isinstance(subject, str):
            return around(table, subject, ROOM)
        if unit := state.units.get(subject):
            return together(around(table, each.at, ROOM) for each in unit.alive or unit.stands)
        for objective in state.scenario.objectives:
            if objective.name == subject:
                return around(table, objective.at, state.rules.massed.objective_range)
        return around_piece(table, subject) if subject else None

    def subjects(self, event: Event, past: Sequence[Event]) -> list[Subject]:
        if isinstance(event, Ordered):
            return [name for name, _ in event.orders]
        if isinstance(event, Scored) and event.objective:
            return [event.objective]
        if event.actor == ACTOR:
            return [event.target, *self._barrage_places([*past, event])]
        return [event.actor, event.target, getattr(event, "foe", ""), *getattr(event, "units", ())]

    def _barrage_places(self, events: Sequence[Event]) -> list[Point]:
        """Round the aim of the last barrage, and round its impact once that is known."""
        points: list[Point] = []
        for event in events:
            if isinstance(event, Aimed):
                points = [event.aim[:2]]
            elif isinstance(event, Scattered):
                points.append(event.end)
        return [each for point in points for each in ring_of(point, self.start.rules.barrage.radius)]

    def forecast(self, state: Massed, command: Command[Massed]) -> Forecast | None:
        if isinstance(command, Barrage):
            return _barrage_forecast(state, command.aim)
        if not isinstance(command, Fire):
            return None
        unit = state.units[command.unit]
        shares = [
            (state.units[name], sum(dice.values()), forecast(state, unit, state.units[name], dice))
            for name, dice in by_target(unit, command.shares).items()
        ]

        def draw(board: MassedBoard) -> None:
            for share in shares:
                draw_shares(board, unit, *share)

        subjects = (unit.name, *(target.name for target, *_ in shares))
        counters = sum(found.pressure.gained for *_, found in shares)
        losses = f"{sum(found.mean_losses for *_, found in shares):.1f} stands should fall"
        if not counters:
            about = "That is the average, over all the ways that the dice can go."
            return Forecast(losses, about, subjects, over=draw)
        about = "As many dice as the target has stands will suppress it, hit or miss."
        return Forecast(f"{count(counters, 'counter')}, and {losses}", about, subjects, over=draw)

    def draw(self, pen: Pen, shot: Shot, moment: Moment[Massed]) -> None:
        state = moment.state
        playback = moment.playback
        board = MassedBoard(pen, camera_for(state.table, pen.area, shot), state)
        away = "" if playback.held else marching(playback)
        looks = shot, moment.hurried, state.units, away, moment.cast
        self.still(pen, looks, partial(_draw_units, board, moment, away))
        traces = _traces(moment)
        if moment.forecast:
            with pen.clipped(board.view):
                moment.forecast.under(board)
        draw_trails(board, traces)
        if playback.queue and not playback.held:
            animate(board, playback)
        if moment.hurried:
            return
        seen = [name for name, rect in board.bounds.items() if moment.clear.collidepoint(rect.center)]
        named = seen if len(seen) <= FEW else moment.cast
        board.tags = {name: tag.clamp(moment.clear) for name, tag in board.tags.items() if name in named}
        board.labels = moment.labels(pen)
        board.labels.avoid(*board.tags.values(), *(board.bounds[name] for name in board.tags))
        if moment.forecast:
            moment.forecast.over(board)
        secret = dict.fromkeys(state.units) if state.phase == "orders" and not moment.traces else {}
        board.draw_tags(but=away, orders=secret)
        draw_traces(board, traces)
        board.name_things()
        board.labels.draw()


def _traces(moment: Moment[Massed]) -> list[Event]:
    """Those of the units that are acting. A test's verdict goes as soon as something else is told."""
    told = [each for each in moment.traces if each.line.title or isinstance(each, TurnBegan)]
    theirs = (each for each in moment.traces if {each.actor, each.target} & {ACTOR, *moment.cast})
    return [each for each in theirs if each.rule not in TESTS or each in told[-1:]]


def _barrage_forecast(state: Massed, aim: Point) -> Forecast:
    odds = barrage_odds(state, aim)
    chances = f"{percent(odds.any_enemy, 0)} to hit an enemy, and {percent(odds.any_friend, 0)} a friend"
    about = "The brighter the ground, the likelier the barrage is to fall there."
    subjects = tuple(ring_of(aim, 4 * odds.radius))
    under = partial(draw_spread, odds=odds)
    return Forecast(chances, about, subjects, under, partial(draw_forecast, odds=odds))


def _draw_units(board: MassedBoard, moment: Moment[Massed], away: str) -> None:
    board.pen.surface.fill(theme.BACKDROP)
    with board.pen.clipped(board.view):
        board.draw_ground(moment.hurried)
        board.draw_units(dict.fromkeys(moment.cast, theme.CREAM), but=away)
