"""The game screen: lays out the panels, keeps time, and picks the tool that each decision calls for."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from sim.catalogue import box_of
from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.battle import Scenario
from sim.engine.history import Entry
from sim.engine.rulebook import shown
from sim.files.autosaves import AutosaveFile
from sim.files.save import Save
from sim.window.bars import LEFT, PAD, RIGHT, TOP, draw_hints, panels, undo_buttons
from sim.window.column import Column, scrolling
from sim.window.log import Log
from sim.window.play.announcing import announce, draw_banner, heading
from sim.window.play.autosave import Autosave
from sim.window.play.dialogs import Help, Pause, RuleCard
from sim.window.play.match import HUMAN, PLAYERS, Match
from sim.window.play.refereeing import Referee
from sim.window.play.reviewing import Ending, Reviewing
from sim.window.play.saving import Keeper, report, save_as
from sim.window.play.speed import choose_speed, next_speed
from sim.window.play.swapped import with_permission
from sim.window.play.tool import Aftermath, Tool
from sim.window.play.view import View
from sim.window.ruled import not_stock, rules_name
from sim.window.shell import SPEEDS, Message, Screen, Shell
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, card

FOLDED = 14
MOST_TOLD = 20  # lines of the tip about house rules
LEAST_LOG, TIMELINE, TALL = 96, 56, 38


class Note(NamedTuple):
    """A line above the decision, which says what the game is being played under."""

    name: str
    text: str
    click: Action
    tip: str = ""
    colour: theme.Colour = theme.CREAM


class GameScreen(Screen):
    bots_wait = False
    names_rules = True
    right_width = RIGHT
    rematch: Callable[[], object] | None = None  # begins the same game again, with new dice

    def __init__(self, shell: Shell, save: Save, file: AutosaveFile | None = None) -> None:
        """With no `file`, the game is not autosaved."""
        self.shell = shell
        view = box_of(save.history.start.scenario).screens().view
        players = [each if each in PLAYERS else HUMAN for each in save.players]
        self.match = Match(save.history, players, view.duration)
        self.match.real_dice = save.real_dice
        self.match.pending = save.pending
        self._view = view(shell, self.match)
        self.desk, self.area = self.view.desk, FRect()  # where the table is drawn
        self.log = Log(
            partial(heading, self.match.state), lambda line: shell.ask(RuleCard(shell, self.match, line))
        )
        self.keeper: Keeper = self.match  # what Save saves
        self.autosave = Autosave(shell, self.match, file) if file else None
        self.folded = {"left": False, "right": False}
        self.match.on_change = self._changed
        self.match.on_progress = self._keep
        self._watchers: dict[View[Any], Tool[Any]] = {}
        self._lasting: list[tuple[object, Tool[Any]]] = []
        self._usual: tuple[object, Tool[Any]] = None, self._watching

    @property
    def view(self) -> View[Any]:
        return self._view.on_show()

    @property
    def _watching(self) -> Tool[Any]:
        if self.view not in self._watchers:
            self._watchers[self.view] = self.view.watching()
        return self._watchers[self.view]

    def review(self, position: int | None = None, leave: Callable[[], object] | None = None) -> None:
        """Leaving the replay goes to the end of the game, unless `leave` leads elsewhere."""
        tool = Reviewing(self.desk, self.view.milestone, leave)
        self.shell.ask(None)
        self.desk.open(tool)
        tool.go_to(position or len(self.match.history.entries))

    def subject(self) -> Scenario:
        scenario: Scenario = self.match.state.scenario
        return scenario

    def before_leaving(self, go: Action) -> None:
        if self.autosave:
            self.autosave.leave(go)
        else:
            go()

    def _keep(self) -> None:
        if self.autosave:
            self.autosave.update()

    def _changed(self, entry: Entry[Any] | None) -> None:
        desk, match = self.desk, self.match
        self._keep()
        # A bot's whole turn stays on show, so that the player can see what it did.
        same_turn = entry and not entry.human and not match.entries[max(0, len(match.entries) - 2)].human
        events = match.events(-1) if entry else []
        desk.traces = desk.traces + events if same_turn else events
        self.view.changed(entry)

    @property
    def tool(self) -> Tool[Any]:
        match, opened = self.match, self.desk.opened
        if isinstance(opened, Reviewing):
            return opened
        if any(beat.rolls for beat in match.playback.queue) or (
            match.playback.queue and (match.playback.held or isinstance(opened, Aftermath))
        ):
            return self._watching
        if match.pending and match.pending.ask:
            return self._made(match.pending.ask, partial(self.view.typing, match.pending.ask))
        if opened:
            return opened
        if match.bots_turn or (
            match.playback.queue and (match.shown.side != match.state.side or match.state.result)
        ):
            return self._watching
        state = match.state
        key = state.turn, state.side, state.decision, self.view
        if state.result:
            return self._made(key, partial(self.view.ending, self._last_buttons))
        return self._made(key, partial(self.view.tool_for, state))

    def _made(self, key: object, make: Callable[[], Tool[Any]]) -> Tool[Any]:
        if self._usual[0] != key:
            kept = next((each for each in self._lasting if each[0] == key), None)
            self._usual = kept or (key, make())
            self.shell.ui.scrolled.pop("decision", None)
            if self._usual[1].lasting and not kept:
                self._lasting.append(self._usual)
        return self._usual[1]

    def tick(self, seconds: float) -> bool:
        match, opened = self.match, self.desk.opened
        if match.history.missing_rules and match.review is None and not match.state.result:
            self.review()
            with_permission(self.desk, match.play_on)
            return True
        match.hurrying &= (
            match.bots_turn and match.history.before(len(match.history.entries) - 1).side == match.state.side
        )
        speed = 0 if match.hurrying else self.shell.speed
        busy = self.view.tick(seconds) or (bool(match.playback.queue) and not match.playback.held)
        if speed:
            match.playback.advance(seconds * speed)
        else:
            match.playback.skip()
        if (
            match.bots_turn
            and not match.pending
            and not self.bots_wait
            and (opened is None or isinstance(opened, Aftermath))
        ):
            choice = match.think()
            if choice and not match.playback.queue and opened is None:
                match.give(choice.command, choice.reason, human=False)
            busy |= opened is None
        if match.playback.queue:
            return busy or not match.playback.held
        if isinstance(opened, Aftermath) and opened.left is not None:
            opened.left -= seconds * (speed or max(SPEEDS))
            if opened.left <= 0:
                opened.close()
            return True
        if isinstance(opened, Reviewing) and opened.playing:
            opened.step(1)
            return True
        return busy

    def draw(self, ui: Ui) -> None:
        whole, tool = ui.pen.area, self.tool
        has_table = self.view.has_table
        left_width = 0 if not has_table else FOLDED if self.folded["left"] else LEFT
        right_width = FOLDED if self.folded["right"] else self.right_width
        left, middle, right = panels(whole, left_width, right_width)
        if isinstance(tool, Reviewing):
            middle.height -= TIMELINE
        listed, self.area, playback = self.desk.pointed_in_list, middle, self.match.playback
        self.view.look(ui, middle)
        tool.update()
        self._draw_right(ui, right, tool)
        self.view.draw(ui, middle, tool, self.log.hovered)
        if has_table and playback.queue and not playback.held:
            announce(ui.pen, middle.inflate(-32, -32), playback, self.view.crowd())
        if self.autosave:
            self.autosave.draw_fault(ui.pen, middle)
        if isinstance(tool, Ending):
            draw_banner(ui.pen, middle, *tool.verdict(), middle.top + 70)
        if isinstance(tool, Reviewing):
            strip = FRect(middle.bottomleft, (middle.width, TIMELINE))
            ui.pen.box(strip, theme.BACKDROP)
            tool.draw_timeline(ui, strip.inflate(-28, 0))
        shown, desk = self.match.shown, self.desk
        looks = (
            shown,
            tool,
            tool.spent(),
            desk.selected,
            self.view.roster_looks(),
            self.match.viewer,
            ui.scrolled.get("roster"),
        )
        if has_table:
            self.draw_left(ui, left, tool, looks)
            self._draw_fold(ui, "left", left.right - FOLDED / 2, "[")
        self._draw_fold(ui, "right", right.left + FOLDED / 2, "]")
        bot, buttons = self.match.players[shown.side] != HUMAN, self._top_buttons()
        top = self, shown, bot, desk.opened, [(each.why_not, each.on) for each in buttons]
        draw_top = partial(self.view.draw_top, ui, shown, bot, buttons)
        ui.still("top", FRect(0, 0, whole.width, TOP), top, draw_top)
        hint = self.view.take_keys(ui) or tool.hint
        ui.key("A", partial(next_speed, self.shell))
        ui.key("?", self._help, "help")
        ui.key("Ctrl Shift Z", ui.keys.get("Ctrl Y"))
        self.draw_foot(ui, hint)
        self.shell.stale |= listed != self.desk.pointed_in_list

    def draw_foot(self, ui: Ui, hint: str) -> None:
        draw_hints(ui, hint)

    def _draw_right(self, ui: Ui, rect: FRect, tool: Tool[Any]) -> None:
        ui.pen.box(rect, theme.PANEL)
        inner = FRect(rect.left + PAD, rect.top + 10, self.right_width - 2 * PAD, rect.height - 16)
        for note in self._notes():
            strip = FRect(inner.left, inner.top - 4, inner.width, 22)
            card(ui, Hotspot(note.name, strip, note.click, note.tip))
            ui.pen.text(note.text, (strip.left + 8, strip.centery), 12.5, note.colour, room=strip.width - 16)
            inner = FRect(inner.left, inner.top + 24, inner.width, inner.height - 24)
        rows = tool.footer()
        inner.height -= (TALL + 6) * len(rows)
        foot = Column(ui, inner.move_to(top=inner.bottom + 4))
        for row in rows:
            foot.buttons(*row, height=TALL)
        # A folded panel is laid out off the screen, so that its keys still work.
        with scrolling(ui, "decision", inner) as column:
            tool.panel(column)
        self.log.hovered = None
        rest, lines = FRect(inner.left, column.y, inner.width, inner.bottom - column.y), self.match.lines()
        if rest.height < LEAST_LOG or self.folded["right"] or not self.desk.shows("log"):
            return
        if len(lines) > 1:
            self.log.draw(ui, rest, lines)
        elif self.view.has_table and (briefing := self.match.state.scenario.briefing):
            with scrolling(ui, "briefing", rest) as column:
                column.heading("Briefing")
                column.text(briefing, theme.MUTED, 12.5)

    def _notes(self) -> list[Note]:
        name = rules_name(self.match.state.scenario) if self.names_rules else ""
        if not name:
            return []
        changed = not_stock(self.match.state.rules)
        lines = [name, *(f"{key} = {shown(value)}" for key, value in changed.items())]
        tip = "\n".join(lines[:MOST_TOLD])
        return [Note("House rules in force", f"House rules: {name}", self._look_up, tip, theme.OBSTRUCTED)]

    def draw_left(self, ui: Ui, rect: FRect, tool: Tool[Any], looks: object) -> None:
        ui.still("roster", rect, looks, partial(self._draw_roster, ui, rect, tool))

    def _draw_roster(self, ui: Ui, rect: FRect, tool: Tool[Any]) -> None:
        ui.pen.box(rect, theme.PANEL)
        if not self.folded["left"]:
            inner = FRect(
                rect.left + 15, rect.top + 4, rect.width - 15 - PAD, rect.height - 10 - self.view.roster_foot
            )
            with scrolling(ui, "roster", inner) as column:
                self.view.fill_roster(column, tool)
            self.view.fill_roster_foot(Column(ui, inner.move_to(top=inner.bottom + 2)))

    def _draw_fold(self, ui: Ui, which: str, x: float, key: str) -> None:
        folded, flip = self.folded[which], partial(self.folded.__setitem__, which, not self.folded[which])
        rect = FRect(0, 0, FOLDED, 60).move_to(center=(x, ui.pen.area.centery))
        hovered = ui.add(
            Hotspot(f"Fold {which}", rect, flip, f"{'Show' if folded else 'Fold away'} this panel ({key})")
        )
        draw_icon(
            ui.pen,
            "left" if (which == "left") != folded else "right",
            rect.center,
            11,
            theme.TEXT if hovered or folded else theme.FAINT,
        )
        ui.key(key, flip)

    def _top_buttons(self) -> list[Button]:
        match, desk = self.match, self.desk
        refereeing = isinstance(desk.opened, Referee)
        busy = "Leave the replay first." if match.review is not None else None

        def referee() -> None:
            desk.open(None if refereeing else self.view.referee())

        return [
            *self.view.buttons(),
            Button("Referee", referee, "G", busy, icon="flag", on=refereeing or match.real_dice),
            *self._undo_buttons(busy),
            Button("Save", partial(save_as, self.shell, self.keeper), "Ctrl S", icon="save"),
            Button("Help", self._help, "F1", icon="help"),
            Button("Menu", lambda: self.shell.ask(Pause(self._fill_pause)), "Esc", icon="menu"),
        ]

    def _undo_buttons(self, busy: str | None) -> list[Button]:
        match = self.match
        can_undo = match.history.can_undo or bool(match.pending)
        return undo_buttons(match.undo, can_undo, match.redo, match.history.can_redo, busy)

    def _help(self) -> None:
        self.shell.ask(Help(self.view))

    def _look_up(self) -> None:
        self.shell.look_up()

    def _last_buttons(self) -> list[list[Button]]:
        again = Button("Watch the replay", partial(self.review, 1), icon="play")
        return [[again, Button("Battle report", partial(report, self.shell, self.match))], self._onward()]

    def _onward(self) -> list[Button]:
        onward = [Button(self.shell.home, self.shell.go_home, primary=True)]
        if self.rematch:
            tip = "The same forces, table and players, with new dice"
            onward.insert(0, Button("Rematch", self.rematch, icon="dice", tip=tip, share=0.7))
        return onward

    def _ways_out(self) -> list[Button]:
        shell = self.shell
        home = Button(shell.home, shell.go_home, tip="The game is autosaved: Continue brings it back.")
        return [home, *self._giving_up(), Button("Quit", shell.quit)]

    def _giving_up(self) -> list[Button]:
        """The button by which a player concedes, in a game that has one."""
        match = self.match
        giving_up = box_of(match.state.scenario).screens().giving_up
        if giving_up is None:
            return []
        label, command = giving_up

        def give_up() -> None:
            self.shell.ask(None)
            match.give(command)

        def confirm() -> None:
            text = f"{match.state.sides[match.state.side].name} will leave the field, and lose the game."
            stay = Button("Fight on", partial(self.shell.ask, None), "Enter", primary=True)
            self.shell.ask(Message(f"{label}?", text, Button(label, give_up, icon="flag"), stay))

        why_not = "It is the bot's turn." if match.bots_turn else command.refusal(match.state)
        return [
            Button(label, confirm, why_not=why_not, icon="flag", tip="Give the game up. Undo takes it back.")
        ]

    def _fill_pause(self, column: Column) -> None:
        shell, match = self.shell, self.match

        campaign = self.keeper.as_save().campaign
        column.heading("Players", f"seed {(campaign or match.history).seed}")
        for side, gang in enumerate(match.state.sides):
            column.choice(gang.name, PLAYERS, match.players[side], partial(match.seat, side))
        column.choice("Animation", SPEEDS, shell.speed, partial(choose_speed, shell))
        column.y += 8
        column.buttons(
            Button("Save", partial(save_as, shell, self.keeper), icon="save"),
            Button("Replay", self.review, icon="play"),
            Button("Battle report", partial(report, shell, match)),
            Button("Rules", self._look_up, "F2"),
        )
        column.buttons(*self._ways_out())
        column.buttons(Button("Resume", lambda: shell.ask(None), "Enter", primary=True))
