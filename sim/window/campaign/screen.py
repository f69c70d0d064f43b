"""The campaign screen: the route, the rosters, and the briefing or the result of any one battle."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from sim.campaign.consequences import LAST_BATTLE
from sim.campaign.course import joining, seated
from sim.catalogue import GAMES, game_of
from sim.draw import theme
from sim.draw.theme import side_ink
from sim.draw.tokens import draw_token
from sim.engine.battle import Battle, Fate, Scenario
from sim.engine.campaign import SIDES, Fought, PlannedBattle
from sim.window.bars import PAD, TOP, draw_bar, draw_hints, undo_buttons
from sim.window.campaign.bots import Bots
from sim.window.campaign.briefing import (
    Tables,
    draw_table,
    fill_changes,
    fill_stakes,
    how_it_is_won,
    under_route,
)
from sim.window.campaign.roster import draw_fate, forces_in
from sim.window.campaign.route import END, Route, verdict
from sim.window.campaign.sitting import Sitting
from sim.window.column import Column, scrolling
from sim.window.play.announcing import draw_banner
from sim.window.play.match import HUMAN, PLAYERS
from sim.window.play.saving import report, save_as
from sim.window.shell import Screen
from sim.window.ui import Action, Ui
from sim.window.widgets import Button, button, segments

BUSY = "Wait for the bots, or cancel."
ROW = 40  # the height of a row of buttons


class CampaignScreen(Screen):
    def __init__(self, sitting: Sitting, route: Route, tables: Tables) -> None:
        self.sitting = sitting
        self.shell = sitting.shell
        self.running = sitting.running
        self.plan = sitting.running.plan
        self.route = route
        self.tables = tables
        self.bots: Bots | None = None
        self.games = {each.game: GAMES[each.game].title for each in self.plan.battles}
        self.game = self.running.battle.game  # whose rosters are on show
        self.side = self.running.players.index(HUMAN) if HUMAN in self.running.players else 0
        self.chosen = self.present
        self._rosters: dict[str, list[Sequence[Fate]]] = {}

    @property
    def present(self) -> str:
        return END if self.running.result else self.running.battle.name

    def subject(self) -> Scenario:
        return self._table().scenario

    def before_leaving(self, go: Action) -> None:
        self.sitting.autosave.leave(go)

    def choose(self, stop: str) -> None:
        self.chosen = stop
        self.game = self.plan.battle(stop).game if stop != END else self.game
        self.shell.ui.scrolled.pop("briefing", None)

    def tick(self, seconds: float) -> bool:
        # If they fail, they are not asked again.
        bots = self.bots
        self.bots = None
        if bots is None:
            return self.tables.read_another()
        if bots.play():
            history = self.running.history
            history.make_real(len(history.entries), bots.played)
            self.running.pending = None
            self.sitting.autosave.update()
            self.sitting.go_on(to_interlude=False)
        else:
            self.bots = bots
        return True

    def _leave_to_bots(self) -> None:
        running = self.running
        self.choose(self.present)
        self.bots = Bots(running.history, seated(running.players, running.standing.seats))

    def _fought(self, name: str) -> Fought | None:
        return next((each for each in self.running.standing.fought if each.battle == name), None)

    def _table(self) -> Battle:
        """The chosen battle as it ended, as it stands, or as its scenario has it."""
        running = self.running
        name = self.chosen or running.battle.name
        if self.bots and name == running.battle.name and not running.in_interlude:
            return self.bots.shown
        if played := self.running.played(name):
            state: Battle = played.history.state
            return state
        return self.tables.start(name)

    def draw(self, ui: Ui) -> None:
        pen = ui.pen
        running = self.running
        band, left, middle, right = under_route(pen.area, self.route.height)
        draw_table(ui, middle, self._table())
        if running.result and self.chosen == END:
            draw_banner(pen, middle, *self._victory(), middle.top + 60)
        self.sitting.autosave.draw_fault(pen, middle)
        self._draw_rosters(ui, left)
        self._draw_briefing(ui, right)
        self.route.draw(ui, band, running.standing, self.tables, self.chosen, self.choose)
        self._draw_top(ui)
        draw_hints(ui, "Click a battle on the route for its briefing, or to look back at it.")

    def _victory(self) -> tuple[str, theme.Colour]:
        winner = self.running.result.winner if self.running.result else None
        if winner is None:
            return "The campaign is drawn", theme.TEXT
        return f"{self.plan.sides[winner].name} win the campaign", side_ink(winner)

    def _draw_top(self, ui: Ui) -> None:
        pen = ui.pen
        sitting = self.sitting
        running = self.running
        busy = BUSY if self.bots else None
        draw_bar(pen)
        tip = "One web page that tells the whole campaign so far"
        buttons = [
            *undo_buttons(sitting.undo, running.can_undo, sitting.redo, running.can_redo, busy),
            Button("Save", partial(save_as, self.shell, sitting), "Ctrl S", icon="save"),
            Button("Chronicle", self._write_chronicle, icon="page", tip=tip),
            Button("Main menu", self.shell.go_home, "Esc", icon="menu", tip="The campaign is autosaved."),
        ]
        edge = pen.area.right - 2
        for each in reversed(buttons):
            wide = pen.width(each.label, 13.5) + 42
            edge -= wide + 6
            button(ui, FRect(edge, 7, wide, 30), each)
        room = (edge - 150) / 4
        left = pen.text(self.plan.name, (150, TOP / 2), 16, bold=True, room=1.6 * room).right + 36
        for side, points in zip(SIDES, running.score, strict=True):
            draw_token(pen, (left, TOP / 2), 10, side, "person" if running.players[side] == HUMAN else "bot")
            name = self.plan.sides[side].name
            left = pen.text(name, (left + 17, TOP / 2), 14, side_ink(side), bold=True, room=room - 40).right
            if self.plan.victory != LAST_BATTLE:
                left = pen.text(str(points), (left + 9, TOP / 2), 16, bold=True).right
            left += 32

    def _write_chronicle(self) -> None:
        report(self.shell, self.sitting)

    def _draw_rosters(self, ui: Ui, rect: FRect) -> None:
        ui.pen.box(rect, theme.PANEL)
        top = Column(ui, rect.inflate(-2 * PAD, -14))
        if self.game not in self._rosters:
            forces = forces_in(self.running, self.game)
            self._rosters[self.game] = [joining(self.game).roster(each) for each in forces]
        standing = self.running.standing
        fought = (each for each in standing.fought if self.plan.battle(each.battle).game == self.game)
        lost = sum(each.lost[self.side] for each in fought)
        note = f"{lost} lost" if lost else ""
        if self.game == self.running.battle.game and not (self.running.result or self._is_to_come()):
            note = "as this battle began"
        top.heading("Roster", note if self.game in standing.forces else "yet to fight")
        if len(self.games) > 1:
            segments(ui, top.take(28), "Roster", self.games, self.game, partial(setattr, self, "game"))
        names = {side: self.plan.sides[side].name for side in SIDES}
        segments(ui, top.take(28, 8), "Roster of", names, self.side, partial(setattr, self, "side"))
        with scrolling(ui, "roster", top.rest()) as column:
            for fate in self._rosters[self.game][self.side]:
                draw_fate(column, fate)

    def _is_to_come(self) -> bool:
        """Whether the present battle has yet to begin."""
        return self.sitting.untouched and not self.running.in_interlude

    def _draw_briefing(self, ui: Ui, rect: FRect) -> None:
        ui.pen.box(rect, theme.PANEL)
        inner = rect.inflate(-2 * PAD, -20)
        rows = self._buttons()
        inner.height -= (ROW + 6) * (len(rows) + bool(self.bots))
        foot = Column(ui, inner.move_to(top=inner.bottom + 6))
        if self.bots:
            self._draw_progress(foot, self.bots.history.state)
        for row in rows:
            foot.buttons(*row, height=ROW)
        with scrolling(ui, "briefing", inner) as column:
            if self.chosen == END:
                self._fill_end(column)
            elif fought := self._fought(self.chosen):
                self._fill_result(column, fought)
            else:
                self._fill_battle(column, self.plan.battle(self.chosen))

    def _draw_progress(self, column: Column, state: Battle) -> None:
        game = game_of(state.scenario)
        last = game.last_turn(state)
        turn = "" if self.running.in_interlude else f"{game.turn} {max(1, state.turn)} of {last}"
        column.figure("The bots are playing", turn)
        bar = column.take(10, 14)
        column.pen.box(bar, theme.CARD, 5)
        share = min(1, max(0.03, state.turn / (last + 1)))
        column.pen.box(bar.move_to(width=bar.width * share), theme.ON_TARGET, 5)

    def _buttons(self) -> list[list[Button]]:
        sitting = self.sitting
        running = self.running
        if self.bots:
            return [[Button("Cancel", partial(setattr, self, "bots", None), "Esc")]]
        replays = [self._replays()] if self._fought(self.chosen) and self.running.played(self.chosen) else []
        if self.chosen != self.present:
            label = "Back to the ending" if running.result else f"Next: {self.present}"
            return [*replays, [Button(label, partial(self.choose, self.present), "Enter", primary=True)]]
        if running.result:
            chronicle = Button("Write the chronicle", self._write_chronicle, "Enter", primary=True)
            return [*([each] for each in self._keeping()), [chronicle]]
        if running.leg_is_over:
            return [[Button("On with the campaign", sitting.go_on, "Enter", primary=True)]]
        what = f"the {sitting.interlude}" if running.in_interlude else "the battle"
        verb = "Watch" if HUMAN not in running.players else "Play" if running.in_interlude else "Fight"
        label = f"{verb} {what}" if sitting.untouched else f"Back to {what}"
        leave = partial(sitting.with_its_rules, self._leave_to_bots)
        tip = "The steady bot plays for you, with the program's dice. Undo takes it back."
        bots = Button("Leave it to the bots", leave, "B", icon="bot", tip=tip, share=1.5)
        first = [replays[0][0]._replace(label="Replay"), bots] if replays else [bots]
        return [first, [Button(label, sitting.fight, "Enter", primary=True)]]

    def _keeping(self) -> list[Button]:
        """For each force that the player has led, and that a library could take."""
        running = self.running
        offers = filter(None, (GAMES[game].screens().keep_force for game in running.standing.forces))
        return [
            Button(f"Keep {party.name} in the library", partial(keep, self.shell, running.as_save(), side))
            for keep in offers
            for side, party in enumerate(self.plan.sides)
            if running.players[side] == HUMAN or HUMAN not in running.players
        ]

    def _replays(self) -> list[Button]:
        name = joining(self.plan.battle(self.chosen).game).interlude_name
        return [
            Button(label, partial(self.sitting.look_back, played), key, icon="play")
            for label, key, interlude in (("Watch the replay", "R", False), (f"Its {name}", "", True))
            if (played := self.running.played(self.chosen, interlude)) and played.history.state.result
        ]

    def _fill_heading(self, column: Column, battle: PlannedBattle) -> None:
        column.title(battle.name)
        table = self.plan.scenarios[battle.scenario].name
        about = GAMES[battle.game].title if table == battle.name else f"{GAMES[battle.game].title}: {table}"
        number = self.route.rounds.get(battle.name)
        column.byline(about, f"Round {number}" if number else "")

    def _fill_battle(self, column: Column, battle: PlannedBattle) -> None:
        running = self.running
        is_next = battle.name == self.present
        state = self._table()
        self._fill_heading(column, battle)
        if is_next and state.result and not self.bots:
            column.text(f"This battle is over: {state.result.reason}.", theme.TEXT, bold=True)
        if changes := running.standing.changes_in(battle.name):
            fill_changes(column, "What has changed", changes, felt=False)
            column.heading("Briefing")
        column.text(battle.briefing or state.scenario.briefing)
        column.heading("To win")
        column.text(game_of(state.scenario).aim(state), size=13)
        fill_stakes(column, self.plan, battle)
        if is_next and not self.bots:
            self._fill_players(column, state)

    def _fill_players(self, column: Column, state: Battle) -> None:
        running = self.running
        for side, seat in zip(SIDES, running.standing.seats, strict=True):
            name = self.plan.sides[side].name
            there = state.sides[seat].name
            colours = "" if seat == side else f", in {('blue', 'orange')[seat]}"
            column.heading(name, f"as {there}{colours}" if there != name or colours else "", side_ink(side))
            choose = partial(self._seat, side)
            segments(column.ui, column.take(28), name, PLAYERS, running.players[side], choose)

    def _seat(self, side: int, player: str) -> None:
        first, second = self.running.players
        self.running.players = (first, player) if side else (player, second)
        self.sitting.autosave.update()

    def _fill_result(self, column: Column, fought: Fought) -> None:
        battle = self.plan.battle(fought.battle)
        standing = self.running.standing
        self._fill_heading(column, battle)
        column.text(*verdict(self.plan, fought.winner), 17, bold=True)
        column.text(f"{'It was not fought. ' * fought.forfeit}{fought.reason.removesuffix('.')}.")
        if fought.battle == self.present:
            game = joining(battle.game)
            column.heading(f"Next: the {game.interlude_name}", colour=theme.ON_TARGET)
            column.text(game.interlude_about)
        elif not fought.forfeit:
            column.heading(joining(battle.game).toll[1])
            for side in SIDES:
                column.figure(self.plan.sides[side].name, str(fought.lost[side]), theme.SIDES[side])
        fill_changes(column, "What it changed", standing.changes_after(battle.name), felt=True)

    def _fill_end(self, column: Column) -> None:
        result = self.running.result
        if result:
            column.title(*self._victory())
            column.text(f"{result.reason}.")
        else:
            column.title("The end")
            column.text(how_it_is_won(self.plan), theme.TEXT)
            column.text(self.plan.briefing)
        for number, fought in enumerate(self.running.standing.fought, 1):
            words, colour = verdict(self.plan, fought.winner)
            choose = partial(self.choose, fought.battle)
            at, _ = column.item(f"{number}. {fought.battle}", f"{words}: {fought.reason}", choose, inset=40)
            if fought.winner is None:
                column.pen.disc(at, 8, colour, 2)
            else:
                draw_token(column.pen, at, 10, fought.winner, "flag")
