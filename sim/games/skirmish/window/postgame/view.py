"""The post-game on the game screen: the roll that is being made, above both gangs."""

from collections.abc import Sequence
from typing import ClassVar, get_args

from pygame import FRect

from sim.draw import theme
from sim.draw.dice import draw_tumbling
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.theme import TONES, side_ink
from sim.engine.events import Event, Line
from sim.games.skirmish.rules.postgame.advances import ChooseTable
from sim.games.skirmish.rules.postgame.events import Part, PartBegan
from sim.games.skirmish.rules.postgame.injuries import ChooseTreatment
from sim.games.skirmish.rules.postgame.ledger import post_game_of
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.postgame.sheet import Sheet
from sim.games.skirmish.window.postgame.tools import Buttons, Closing, Learning, Opening, Rolling, Treating
from sim.games.skirmish.window.results import headline
from sim.window.bars import TOP, draw_bar, draw_phases, draw_top_buttons, phases_width
from sim.window.log import LogRow, is_told
from sim.window.play.tool import Desk, Tool
from sim.window.play.view import View
from sim.window.playback import SETTLED
from sim.window.ui import Ui
from sim.window.widgets import Button

PARTS: tuple[str, ...] = get_args(Part)
STAGE, TRAY = 84, 150  # the height of the card on which the dice fall, and the width of their part of it


class PostGameView(View[Skirmish]):
    has_table = False
    about = (
        "Each gang in turn rolls for its casualties, gains experience and advances, and sees to its ships. "
        "A fighter's line changes as its dice fall, and its bar shows the way to its next advance. "
        "The dice stop only for a choice."
    )
    keys: ClassVar = {
        "Playing": {
            "Enter": "roll the dice",
            "1–9": "choose a skill table; keep a gang",
            "P": "pause",
            "Space": "skip to the next choice",
            "E": "skip to the end",
        },
    }

    def __init__(self, desk: Desk[Skirmish]) -> None:
        self.desk = desk

    def tool_for(self, state: Skirmish) -> Tool[Skirmish]:
        match state.decision:
            case ChooseTable():
                return Learning(self.desk, state.decision)
            case ChooseTreatment():
                return Treating(self.desk, state.decision)
        return Opening(self.desk)

    def watching(self) -> Tool[Skirmish]:
        return Rolling(self.desk)

    def ending(self, buttons: Buttons) -> Tool[Skirmish]:
        return Closing(self.desk, buttons)

    def milestone(self, events: Sequence[Event]) -> Event | None:
        return headline(events)

    def _told(self) -> list[Event]:
        """The post-game's events whose dice have settled."""
        match = self.desk.match
        told = [beat.event for entry in match.entries if entry.state.post_game for beat in entry.beats]
        return [match.as_seen(each) for each in told[: len(told) - match.playback.untold]]

    def _settled(self) -> bool:
        """Whether the beat on show can be read."""
        playback = self.desk.match.playback
        return bool(playback.queue) and playback.progress >= SETTLED

    def draw_top(self, ui: Ui, state: Skirmish, bot: bool, buttons: Sequence[Button]) -> None:
        pen = ui.pen
        left = draw_bar(pen, "Post-game")
        start = draw_top_buttons(ui, buttons) - 16 - phases_width(pen, PARTS)
        pen.text(f"after {state.scenario.name}", (left - 6, TOP / 2 + 1), 14, theme.MUTED, room=start - left)
        parts = [PARTS.index(each.part) for each in self._told() if isinstance(each, PartBegan)]
        draw_phases(pen, PARTS, len(PARTS) if state.result else (parts or [-1])[-1], state.side, start)

    def draw(self, ui: Ui, area: FRect, tool: Tool[Skirmish], line: LogRow | None) -> None:
        match = self.desk.match
        playback = match.playback
        ui.pen.box(area, theme.BACKDROP)
        inner = area.inflate(-32, -24)
        told = self._told()
        state = playback.queue[0].state if self._settled() else match.shown
        falling = playback.queue[0].event if playback.queue and not playback.held else None
        if falling and not is_told(falling):
            falling = None
        last = next(filter(is_told, reversed(told)), None)
        actor = falling.actor if falling else self._waited_for()
        stage = FRect(inner.topleft, (inner.width, STAGE))
        if falling:
            self._draw_roll(ui.pen, stage, falling, min(1, playback.progress / SETTLED))
        elif isinstance(tool, Treating):
            self._draw_roll(ui.pen, stage, tool.as_rolled(), 1)
        elif last and not state.result:
            self._draw_roll(ui.pen, stage, last, 1)
        else:
            self._draw_result(ui.pen, stage, state)
        pointed = line.event.actor if line and line.event else ""
        gangs = FRect(inner.left, stage.bottom + 10, inner.width, inner.bottom - stage.bottom - 10)
        sheet = Sheet(ui, state, told, pointed or actor, match.foes)
        sheet.draw(gangs, follow=bool(falling or pointed))

    def _waited_for(self) -> str:
        """Who the choice or the real dice are for."""
        match = self.desk.match
        if match.playback.queue:
            return ""
        if match.pending and match.pending.ask:
            return match.pending.ask.actor
        step = match.state.decision
        return step.fighter if isinstance(step, ChooseTable | ChooseTreatment) else ""

    def _draw_roll(self, pen: Pen, rect: FRect, event: Event, progress: float) -> None:
        line = self.desk.match.as_seen(event).line
        tray = _draw_stage(pen, rect, line if progress == 1 else Line(line.title), theme.SIDES[event.side])
        if event.roll:
            with pen.clipped(tray):
                draw_tumbling(pen, event.roll.faces, tray.center, 42, progress, event.roll.sides)
        else:
            draw_icon(pen, "page", tray.center, 34, side_ink(event.side))

    def _draw_result(self, pen: Pen, rect: FRect, state: Skirmish) -> None:
        result = post_game_of(state).result
        winner = result.winner
        verdict = "A draw" if winner is None else f"{state.sides[winner].name} won"
        tray = _draw_stage(pen, rect, Line(state.scenario.name, verdict, result.reason), theme.DIVIDER)
        draw_icon(pen, "flag", tray.center, 38, theme.MUTED if winner is None else side_ink(winner))


def _draw_stage(pen: Pen, rect: FRect, line: Line, edge: theme.Colour) -> FRect:
    """Returns the room for the dice."""
    pen.box(rect, theme.PANEL, 10, edge)
    tray = FRect(rect.left + 7, rect.top + 7, TRAY, rect.height - 14)
    pen.box(tray, theme.BACKDROP, 7)
    left = tray.right + 18
    right = rect.right - 22
    at = right, rect.top + 27
    verdict = pen.text(line.verdict, at, 22, TONES[line.tone], bold=True, anchor="midright", room=380)
    pen.text(line.title, (left, at[1]), 20, bold=True, room=verdict.left - left - 16)
    lines = pen.wrap(line.text, right - left, 14.5)[:2]
    for index, words in enumerate(lines):
        pen.text(words, (left, rect.top + 63 - 8 * len(lines) + 18 * index + 2), 14.5, theme.SOFT)
    return tray
