"""The skirmish on the game screen: which tool each decision calls for, and what goes in each panel."""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

from pygame import FRect

from sim.dice.sources import Ask
from sim.engine.battle import Scenario
from sim.engine.events import Event
from sim.engine.game import Command
from sim.engine.history import Entry
from sim.games.skirmish.draw.traces import fates
from sim.games.skirmish.rules.landing.landing import ChooseLZ
from sim.games.skirmish.rules.landing.passengers import Passengers
from sim.games.skirmish.rules.referee import Ruling
from sim.games.skirmish.rules.scenario import skirmish
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.pods import DropPod
from sim.games.skirmish.rules.strikes.strikes import Aim, ChooseAim
from sim.games.skirmish.window import animation
from sim.games.skirmish.window.deploying import Deploying
from sim.games.skirmish.window.landing import Landing
from sim.games.skirmish.window.moving import Moving
from sim.games.skirmish.window.orbital import PodAiming, StrikeAiming
from sim.games.skirmish.window.postgame.keeping import keep_after_campaign
from sim.games.skirmish.window.postgame.tools import BattleEnding, Buttons
from sim.games.skirmish.window.postgame.view import PostGameView
from sim.games.skirmish.window.real_dice import TypingScatter
from sim.games.skirmish.window.refereeing import Refereeing
from sim.games.skirmish.window.results import Result, Unloading, headline
from sim.games.skirmish.window.roster import Roster
from sim.games.skirmish.window.setup import Setup
from sim.games.skirmish.window.shooting import Shooting
from sim.games.skirmish.window.stage import SkirmishStage
from sim.games.skirmish.window.supposing import SkirmishSupposing
from sim.games.skirmish.window.table import TableView
from sim.games.skirmish.window.tool import Desk
from sim.lessons.cues import Cue, place_of
from sim.orbit.events import Scattered
from sim.table.terrain import Point, Spot
from sim.window.column import Column
from sim.window.log import LogRow
from sim.window.play.match import HUMAN, Match
from sim.window.play.real_dice import TypingDice
from sim.window.play.tool import Tool
from sim.window.play.view import Screens, View
from sim.window.shell import Screen, Shell
from sim.window.ui import Ui
from sim.window.widgets import Button
from sim.words import find

SPOT = 2.0  # inches round a point that a lesson points at


class SkirmishView(View[Skirmish]):
    desk: Desk
    setup, roster_foot = Setup, 66
    supposing = SkirmishSupposing
    about = (
        "Each turn: whatever has arrived from orbit comes down; you move, then shoot; fights and "
        "recovery roll by themselves. Once a turn you may call your HQ ship for a strike or for "
        "reserves. The right panel always shows the next decision and its exact odds."
    )
    keys: ClassVar = {
        "Playing": {
            "Click": "choose a fighter, a spot or a target",
            "Right click": "turn a fighter to face that way",
            "Shift": "point at the level below",
            "Enter": "land, fire or unload",
            "E": "end the phase",
            "Space": "next fighter; skip the animation",
            "C": "call the HQ ship",
            "1–9  R": "stunts, and turn the ship",
            "U  L": "unload, lift off",
            "W  J": "add a waypoint, jump down",
            "H  O  B": "hide, overwatch, board",
        },
        "Looking": {
            "Wheel": "zoom to the mouse (or + and −)",
            "Drag": "pan (or the arrow keys)",
            "Home": "the whole table",
            "Tab": "cut away the upper levels",
            "M": "ruler, with line of sight",
            "S": "what a fighter sees",
            "V": "side view",
            "H  B": "heat map and best LZ, when aiming",
        },
    }
    duration = staticmethod(animation.duration)

    def __init__(self, shell: Shell, match: Match[Skirmish]) -> None:
        self.desk = Desk(shell, match)
        self.table = TableView(self.desk)
        self._commands: dict[int, Command[Skirmish]] = {}  # by their place in the game, even once undone
        self.post_game = PostGameView(self.desk)

    def on_show(self) -> View[Skirmish]:
        return self.post_game if self.desk.match.shown.post_game else self

    def ending(self, buttons: Buttons) -> Tool[Skirmish]:
        """A campaign's battle, which has no text of its own, leads on to the campaign's post-game."""
        if not self.desk.match.state.scenario.source:
            return super().ending(buttons)
        return BattleEnding(self.desk, buttons)

    def tool_for(self, state: Skirmish) -> Tool[Skirmish]:
        match state.decision:
            case ChooseLZ():
                return Landing(self.desk, state.decision)
            case ChooseAim(name=name):
                aiming = PodAiming if isinstance(state.decision, DropPod) else StrikeAiming
                return aiming(self.desk, name, Aim)
            case Passengers():
                return Unloading(self.desk, state.decision)
        tools: dict[str | None, Callable[[Desk], Tool[Skirmish]]] = {
            "deployment": Deploying,
            "movement": Moving,
        }
        return tools.get(state.phase, Shooting)(self.desk)

    def changed(self, entry: Entry[Skirmish] | None) -> None:
        desk, match = self.desk, self.desk.match
        if entry:
            self._commands[len(match.entries) - 1] = entry.command
        elif isinstance(undone := self._commands.get(len(match.entries)), Shoot):
            desk.selected = undone.fighter
        if entry and isinstance(entry.command, Ruling):
            return
        events = match.events(-1) if entry else []
        fallen, waits = headline(events), isinstance(match.state.decision, Passengers) and not match.bots_turn
        # A bot's landing or strike waits for a player only if it hurt someone.
        matters = HUMAN in match.players and not match.hurrying and bool(fates(events))
        timed = bool(entry and not entry.human and match.bots_turn and not matters)
        desk.open(Result(desk, events, fallen, timed) if fallen and not waits else None)
        if desk.selected not in [each.name for each in match.state.gang(match.state.side)]:
            desk.selected = ""

    def look(self, ui: Ui, area: FRect) -> None:
        if self.table.ruler.on:
            ui.key("Esc", self.table.ruler.flip, "put the ruler away")
        self._board = self.table.look(ui, area)

    def draw(self, ui: Ui, area: FRect, tool: Tool[Skirmish], line: LogRow | None) -> None:
        self.table.draw(ui, area, self._board, tool, line)

    def fill_roster(self, column: Column, tool: Tool[Skirmish]) -> None:
        match = self.desk.match
        Roster(self.desk, column, match.shown, tool.pick, tool.spent()).draw(match.viewer)

    def fill_roster_foot(self, column: Column) -> None:
        self.desk.view.draw_levels(column)

    def roster_looks(self) -> Hashable:
        return self.desk.view.cut

    def tick(self, seconds: float) -> bool:
        return self.desk.view.tick(seconds)

    def buttons(self) -> list[Button]:
        return self.table.buttons()

    def take_keys(self, ui: Ui) -> str:
        self.desk.view.keys(ui)
        return "Click two points to measure between them." if self.table.ruler.on else ""

    def milestone(self, events: Sequence[Event]) -> Event | None:
        return headline(events)

    def referee(self) -> Tool[Skirmish]:
        return Refereeing(self.desk)

    def typing(self, ask: Ask) -> TypingDice[Skirmish]:
        return TypingScatter(self.desk, ask)

    def locate(self, point: str | Point, events: Sequence[Event]) -> FRect | None:
        state, around = self.desk.match.shown, self.desk.view.around
        if not isinstance(point, str):
            return around(point, SPOT)
        bodies = {each.name: each for each in state.bodies()}
        pieces = {each.name: each for each in state.table.pieces}
        if name := find(point, bodies):
            return around(bodies[name].at, bodies[name].radius + 0.2)
        if name := find(point, pieces):
            middle = pieces[name].shape.representative_point()
            return around((middle.x, middle.y), SPOT)
        event = Cue(point).first(events)
        at: Point | Spot | None = (
            event.end if isinstance(event, Scattered) else place_of(event) if event else None
        )
        return around(at, SPOT) if at else None

    def crowd(self) -> list[Point]:
        match = self.desk.match
        traces = match.playback.past if match.playback.queue else self.desk.traces
        places = *(each.at for each in match.shown.bodies()), *filter(None, map(place_of, traces))
        return [self.desk.view.camera.to_screen(each) for each in places]


def _lab(shell: Shell, scenario: Scenario) -> Screen:
    from sim.games.skirmish.window.lab.screen import LabScreen  # a game starts sooner without it

    return LabScreen(shell, skirmish(scenario))


SCREENS = Screens(SkirmishView, lab=_lab, stage=SkirmishStage, keep_force=keep_after_campaign)
