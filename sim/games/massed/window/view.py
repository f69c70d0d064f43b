"""The massed battle on the game screen: which tool each decision calls for, and what goes in each panel."""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

from pygame import FRect

from sim.dice.sources import Ask
from sim.engine.events import Event
from sim.engine.history import Entry
from sim.games.massed.bot import Bot
from sim.games.massed.rules.events import WipedOut
from sim.games.massed.rules.referee import Change, PlaceUnit
from sim.games.massed.rules.state import Massed
from sim.games.massed.window import animation
from sim.games.massed.window.barrage import Calling
from sim.games.massed.window.firing import Firing
from sim.games.massed.window.moving import Moving
from sim.games.massed.window.ordering import Ordering
from sim.games.massed.window.psychic import Terrifying
from sim.games.massed.window.refereeing import Refereeing
from sim.games.massed.window.roster import fill_objectives, fill_roster, objectives_height
from sim.games.massed.window.setup import Setup
from sim.games.massed.window.stage import MassedStage
from sim.games.massed.window.table import TableView
from sim.games.massed.window.tool import Activating, Desk
from sim.lessons.cues import Cue
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.log import LogRow
from sim.window.play import view
from sim.window.play.match import Match
from sim.window.play.real_dice import TypingDice
from sim.window.play.scattering import TypingBearings
from sim.window.play.tool import Tool
from sim.window.play.view import Screens
from sim.window.shell import Shell
from sim.window.ui import Ui
from sim.window.widgets import Button
from sim.words import find

SPOT = 5.0  # cm round a point that a lesson points at
REST = 0.12  # seconds after which the mouse is at rest
TOOLS: dict[str | None, Callable[[Desk], Tool[Massed]]] = {
    "orders": Ordering,
    "movement": Moving,
    "barrage": Calling,
    "psychic": Terrifying,
}


class MassedView(view.View[Massed]):
    desk: Desk
    setup = Setup
    about = (
        "Each turn: give every unit an order; then take turns with the enemy to move a unit, and to fire "
        "one. Aim as many dice at a unit as it has stands, and it gains a yellow counter, hit or miss: it "
        "must then pass a morale check to move or shoot. So suppress those that have yet to fire."
    )
    keys: ClassVar = {
        "Playing": {
            "Click": "choose a unit, a place or a target",
            "Right click": "face that way; take dice back",
            "1–3": "first fire, advance, charge",
            "Q  W  R": "wheel left and right; ranks",
            "Enter": "give the orders; fire",
            "B": "what the bot would do",
            "V": "the bot moves or fires all the rest",
            "H  E": "hold with one unit; with all",
            "Space": "next unit; skip the animation",
        },
        "Looking": {
            "Wheel": "zoom to the mouse (or + and −)",
            "Drag": "pan (or the arrow keys)",
            "Home": "the whole table",
            "M": "ruler, with line of sight",
        },
    }
    duration = staticmethod(animation.duration)

    def __init__(self, shell: Shell, match: Match[Massed]) -> None:
        self.desk = Desk(shell, match)
        self.table = TableView(self.desk)
        self.roster_foot = objectives_height(match.state)
        self._orders: Hashable = None
        self._offered: Massed | None = None  # the state in which the player was last shown a unit to use
        self._mouse = shell.ui.mouse
        self._still = REST  # seconds since the mouse moved

    def tool_for(self, state: Massed) -> Tool[Massed]:
        return TOOLS.get(state.phase, Firing)(self.desk)

    def changed(self, entry: Entry[Massed] | None) -> None:
        desk = self.desk
        if entry and isinstance(entry.command, PlaceUnit | Change):
            return
        desk.open(None)
        if entry:
            desk.selected = ""
        else:
            desk.at_will = None

    def look(self, ui: Ui, area: FRect) -> None:
        if self.table.ruler.on:
            ui.key("Esc", self.table.ruler.flip, "put the ruler away")
        self.table.look(ui, area)

    def draw(self, ui: Ui, area: FRect, tool: Tool[Massed], line: LogRow | None) -> None:
        self._orders = tuple(self.table.orders(tool).items())
        self._offered = tool.state if isinstance(tool, Activating) else None
        self.table.draw(ui, area, tool, line)

    def fill_roster(self, column: Column, tool: Tool[Massed]) -> None:
        fill_roster(column, self.desk, tool, self.table.orders(tool))

    def fill_roster_foot(self, column: Column) -> None:
        fill_objectives(column, self.desk.match.shown)

    def roster_looks(self) -> Hashable:
        return self._orders, self.desk.ui.scrolled.get("objectives")

    def tick(self, seconds: float) -> bool:
        desk = self.desk
        self._still = self._still + seconds if desk.ui.mouse == self._mouse else 0
        self._mouse = desk.ui.mouse
        waking = not desk.resting
        desk.resting = self._still >= REST or desk.match.state.phase != "movement"
        return desk.view.tick(seconds) | self._play_at_will() | waking | (not desk.resting)

    def _play_at_will(self) -> bool:
        """Take the player's next go, if this phase has been left to the bot."""
        desk = self.desk
        match = desk.match
        state = match.state
        if desk.at_will != (state.turn, state.side, state.phase) or state.result:
            return False
        if self._offered is not state or match.playback.queue or match.pending or desk.opened:
            return False
        choice = Bot().decide(state)
        match.give(choice.command, choice.reason)
        return True

    def buttons(self) -> list[Button]:
        return [Button("Ruler", self.table.ruler.flip, "M", icon="ruler", on=self.table.ruler.on)]

    def take_keys(self, ui: Ui) -> str:
        self.desk.view.keys(ui, levels=False)
        return "Click two points to measure between them." if self.table.ruler.on else ""

    def milestone(self, events: Sequence[Event]) -> Event | None:
        for event in events:
            failed = event.roll and not event.roll.passed
            if isinstance(event, WipedOut) or (failed and event.rule in ("massed.break", "massed.rout")):
                return event
        return None

    def typing(self, ask: Ask) -> TypingDice[Massed]:
        return TypingBearings(self.desk, ask)

    def referee(self) -> Tool[Massed]:
        return Refereeing(self.desk)

    def locate(self, point: str | Point, events: Sequence[Event]) -> FRect | None:
        board = self.table.board
        if not isinstance(point, str):
            return self.desk.view.around(point, SPOT)
        event = Cue(point).first(events)
        name = find(point, board.tags) or (event and (event.target or event.actor))
        if name in board.tags:
            return board.bounds[name].union(board.tags[name]).inflate(8, 8)
        objectives = {each.name: each.at for each in board.state.scenario.objectives}
        name = find(point, objectives)
        return self.desk.view.around(objectives[name], SPOT) if name else None

    def crowd(self) -> list[Point]:
        board = self.table.board
        busy = {
            name
            for each in self.desk.match.playback.queue[:1]
            for name in (each.event.actor, each.event.target)
        }
        return [
            point
            for name, tag in board.tags.items()
            for point in [tag.center, board.bounds[name].center] * (4 if name in busy else 1)
        ]


SCREENS = Screens(MassedView, stage=MassedStage)
