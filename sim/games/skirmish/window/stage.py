"""The skirmish on a projector."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.marks import draw_aim, draw_dashed, draw_ring
from sim.draw.pen import Pen
from sim.draw.scatter.distances import within
from sim.draw.scatter.forecast import LIKELY
from sim.draw.terrain import raise_tags
from sim.engine.events import Event
from sim.engine.game import Command
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.forecast import draw_spread
from sim.games.skirmish.draw.markers import draw_shots_on_their_way
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.draw.side_view import Beam
from sim.games.skirmish.draw.traces import draw_traces, draw_trails, fates
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds, landing_odds, pod_odds, strike_odds
from sim.games.skirmish.rules.calling.calls import CallStrike
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.events.support import CameDown, Caught, Crashed, MishapRolled, Pinged, Struck
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import shot_odds
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.pods import DropPod
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim
from sim.games.skirmish.window.animation import animate, displaced
from sim.orbit.events import Aimed, Scattered
from sim.orbit.odds import ScatterOdds
from sim.table.terrain import Point, Spot, toward
from sim.window.stage import (
    FEW,
    LEGIBLE,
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
from sim.words import percent

ROOM = 1.5  # inches round a point or a fighter


class SkirmishStage(Stage[Skirmish]):
    closest = 15

    @property
    def whole(self) -> FRect:
        return FRect(0, 0, self.start.table.width, self.start.table.depth)

    def find(self, state: Skirmish, subject: Subject, past: Sequence[Event]) -> FRect | None:
        table = state.table
        if not isinstance(subject, str):
            return around(table, subject, ROOM)
        if model := _standing(state, subject):
            return around(table, model.at, model.radius + 0.5 if isinstance(model, Craft) else ROOM)
        zones = (each.shape.bounds for each in state.scenario.objective.zones if each.name == subject)
        zone = together(around(table, corner, ROOM) for each in zones for corner in (each[:2], each[2:]))
        return zone or (around_piece(table, subject) if subject else None)

    def subjects(self, event: Event, past: Sequence[Event]) -> list[Subject]:
        subjects: list[Subject] = [event.actor, event.target, getattr(event, "zone", ""), *_places(event)]
        subjects += getattr(event, "fighters", ())
        if isinstance(event, Aimed | MishapRolled):
            aims = [each.aim for each in past if isinstance(each, Aimed)]
            subjects += [point for aim in aims[-1:] for point in ring_of(aim, 6)]
        elif isinstance(event, Scattered | CameDown):
            subjects += ring_of(event.end, 2.5)
        elif isinstance(event, Caught):
            blasts = [each for each in past if isinstance(each, Struck)]
            subjects += [point for blast in blasts[-1:] for point in _places(blast)]
        # The camera holds both ends of a shot until its harm is told, and a ship while it draws fire.
        shots = [each for each in past if isinstance(each, Fired)]
        if shots and shots[-1].target in (event.actor, event.target):
            subjects += [shots[-1].actor, *_places(shots[-1])]
        if event.rule.startswith("landing."):
            subjects += [each.at for each in past if isinstance(each, CameDown)][-1:]
        return subjects

    def inset(self, state: Skirmish, events: Sequence[Event]) -> Callable[[Pen, FRect], object] | None:
        """From above, no one can see why a roof gave shelter."""
        told = [each for each in events if each.line.title]
        blasts = [each for each in events if isinstance(each, Struck)]
        if not told or not blasts or not isinstance(told[-1], Struck | Caught):
            return None
        blast = blasts[-1]
        sheltered = any(isinstance(each, Caught) and each.fate == "sheltered" for each in events)
        if not blast.orbital or not blast.at or blast.blasts > 1 or not (blast.at[2] or sheltered):
            return None
        notes = {name: ("HIT", theme.HIT) for name, words in fates(events).items() if words[0] == "hit"}
        beam = Beam(blast.at, blast.marker.east_west, blast.penetrating, True)
        cut = Cutaway(toward(blast.at, 270, 7), toward(blast.at, 90, 7), beam, notes=notes)
        return partial(draw_cutaway, state=state, cut=cut)

    def forecast(self, state: Skirmish, command: Command[Skirmish]) -> Forecast | None:
        decision = state.decision
        if isinstance(command, Shoot):
            return _shot_forecast(state, command)
        if isinstance(command, Land) and isinstance(decision, ChooseLZ):
            odds = landing_odds(state, state.craft[decision.ship], command.lz, command.stunts)
            return _scatter_forecast(decision.ship, odds)
        if isinstance(command, Aim) and isinstance(decision, DropPod):
            return _scatter_forecast(decision.name, pod_odds(state, state.craft[decision.name], command.at))
        if isinstance(command, Aim) and isinstance(decision, ChooseAim):
            return _strike_forecast(state, decision.name, command.at, command.heading)
        if isinstance(command, CallStrike) and command.aim:
            return _strike_forecast(state, command.weapon, command.aim, command.heading)
        return None

    def draw(self, pen: Pen, shot: Shot, moment: Moment[Skirmish]) -> None:
        state = moment.state
        playback = moment.playback
        board = SkirmishBoard(pen, camera_for(state.table, pen.area, shot), state)
        board.labels = moment.labels(pen)
        raise_tags(board.labels, pen, board.camera)
        for model in board.models():
            board.keep_clear(model.at, board.radius(model) + 2)
        self.still(pen, (shot, moment.hurried, state), partial(_draw_ground, board, moment.hurried))
        traces = _in_view(board, moment)
        with pen.clipped(board.view):
            if moment.forecast:
                moment.forecast.under(board)
            draw_shots_on_their_way(board, state.side)
            draw_trails(board, traces)
        away = displaced(playback)
        board.draw_models(moved=away)
        if playback.queue:
            animate(board, playback)
        if moment.hurried:
            return
        if moment.forecast:
            moment.forecast.over(board)
        if aim := _awaited(moment):
            draw_aim(pen, board.at(aim), 11, theme.ON_TARGET)
        _name(board, moment, [name for name in away if not playback.held])
        under_fire = any(isinstance(each, Fired) and each.target in state.craft for each in moment.traces)
        draw_traces(board, traces, labelled=not under_fire)
        board.name_things(but=moment.cast)
        board.labels.draw()


def _draw_ground(board: SkirmishBoard, hurried: bool) -> None:
    board.pen.surface.fill(theme.BACKDROP)
    with board.pen.clipped(board.view):
        board.draw_ground(hurried)


def _standing(state: Skirmish, name: str) -> Fighter | Craft | None:
    """The model of that name if it is on the table, or else the craft there that it is aboard."""
    fighter = state.fighters.get(name)
    if fighter and fighter.place == "table":
        return fighter
    craft = state.craft.get(fighter.craft if fighter else name)
    return craft if craft and craft.on_table else None


def _places(event: Event) -> list[Point | Spot]:
    places = [getattr(event, name, None) for name in ("aim", "start", "end", "at")]
    found: list[Point | Spot] = [each for each in places if each]
    if isinstance(event, Moved | CameDown):
        found += event.path
    if isinstance(event, Struck | Pinged) and event.at:
        found += ring_of(event.at, event.radius + getattr(event, "length", 0) / 2)
    return found


def _awaited(moment: Moment[Skirmish]) -> Spot | None:
    """The aim of something that has yet to come down."""
    playback = moment.playback
    playing = [] if playback.held else [beat.event for beat in playback.queue[:1]]
    events = [*moment.traces, *playing]
    last = next((each for each in reversed(events) if isinstance(each, Aimed | Struck | CameDown)), None)
    return last.aim if isinstance(last, Aimed) else None


def _in_view(board: SkirmishBoard, moment: Moment[Skirmish]) -> list[Event]:
    """The traces worth drawing: a label for something out of view would only puzzle."""
    table = board.state.table
    shots = [each for each in moment.traces if isinstance(each, Fired)]
    crashed = any(isinstance(each, Crashed) for each in moment.traces)
    view = moment.clear.inflate(40, 50)

    def shows(event: Event) -> bool:
        model = board.state.fighters.get(event.target)
        places = _places(event) or ([model.at] if model and not model.in_reserve else [])
        if isinstance(event, Fired) and not event.hit and event is not shots[-1]:
            return False
        if isinstance(event, CameDown) and (crashed or shots):
            return False
        return all(view.collidepoint(board.at(each)) for each in places if table.holds(each[:2]))

    return list(filter(shows, moment.traces))


def _name(board: SkirmishBoard, moment: Moment[Skirmish], moving: Sequence[str]) -> None:
    for craft in board.state.craft.values():
        if craft.on_table and craft.name in moment.cast and craft.name not in moving:
            board.note(craft.name, craft.at, theme.side_ink(craft.side), board.radius(craft), 90)
    seen = [each for each in board.state.on_table if moment.clear.collidepoint(board.at(each.at))]
    for fighter in sorted(seen, key=lambda each: each.name not in moment.cast):
        acting = fighter.name in moment.cast
        if fighter.name in moving or not (acting or len(seen) <= FEW):
            continue
        at = board.at(fighter.at)
        ink = theme.side_ink(fighter.side)
        if acting:
            draw_ring(board.pen, at, board.token + 3, theme.CREAM)
        tries = None if acting else 12
        board.labels.add(fighter.name, at, theme.INK, ink, clear=board.token + 2, size=LEGIBLE, tries=tries)


def _shot_forecast(state: Skirmish, command: Shoot) -> Forecast:
    shot = command.shot(state)
    odds = shot_odds(state, shot)
    shooter = shot.shooter
    target = shot.target
    about = (
        f"{shooter.name} fires at {target.name} ({shot.weapon.label}). "
        f"The chance of taking the target out is {percent(odds.taken_out, 0)}."
    )

    def draw(board: SkirmishBoard) -> None:
        draw_dashed(board.pen, [board.at(shooter.at), board.at(target.at)], theme.CREAM)

    return Forecast(f"{percent(odds.hit, 0)} to hit", about, (shooter.name, target.name), under=draw)


def _strike_forecast(state: Skirmish, name: str, aim: Point, heading: float) -> Forecast:
    weapon = state.battery(state.side, name).weapon
    odds = strike_odds(state, weapon, state.hq(state.side).targeting, aim, heading)
    return _scatter_forecast(f"the {name}", odds)


def _scatter_forecast(name: str, odds: ScatterOdds) -> Forecast:
    headline = f"{percent(odds.on_target, 0)} on target"
    if isinstance(odds, LandingOdds) and odds.crash:
        headline += f", {percent(odds.crash, 0)} to crash"
    if odds.off_table >= LIKELY:
        headline += f", {percent(odds.off_table, 0)} off the table"

    def draw(board: SkirmishBoard) -> None:
        draw_aim(board.pen, board.at(odds.aim), 11, theme.ON_TARGET)
        board.keep_clear(odds.aim, 13)
        for model in board.models():
            if isinstance(odds, StrikeOdds) and odds.hit.get(model.name, 0) >= 5 * LIKELY:
                board.flag(percent(odds.hit[model.name], 0), model.at, theme.HIT, board.radius(model), 0)

    about = f"The colours show where {name} may come down: the brighter, the likelier."
    reach = min(7, max(5, within(odds.distances, 0.8)))
    return Forecast(headline, about, tuple(ring_of(odds.aim, reach)), partial(draw_spread, odds=odds), draw)
