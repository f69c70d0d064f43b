"""Watching: a replay with its timeline, a bot's turn, and the end of the game."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_balance
from sim.draw.theme import side_ink
from sim.engine.battle import B
from sim.engine.events import Event, TurnBegan
from sim.engine.hits import wounding_hits
from sim.engine.luck import luck
from sim.engine.players import TEMPERAMENTS
from sim.window.column import Column
from sim.window.play.match import HUMAN, PLAYERS
from sim.window.play.speed import next_speed
from sim.window.play.swapped import with_permission
from sim.window.play.tool import Desk, Tool
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button, button

WIDEST_LUCK = 3  # standard deviations at each end of the meter


class Watching(Tool[B]):
    """While dice fall, or a bot plays."""

    def update(self) -> None:
        self.hint = "The dice wait for you." if self.match.playback.held else "Space skips ahead."

    def click(self) -> None:
        self.match.playback.skip()

    def panel(self, column: Column) -> None:
        match, shown = self.match, self.match.shown
        player, entry = match.players[shown.side], match.entries[-1]
        if player == HUMAN:
            column.title("Paused" if match.playback.held else "Rolling…")
            column.byline(f"{shown.sides[shown.side].name}, {shown.phase or 'end of the game'}")
        else:
            column.title(shown.sides[shown.side].name, side_ink(shown.side))
            column.byline(
                entry.reason if match.playback.queue and entry.reason else "Thinking…",
                PLAYERS.get(player, ""),
            )
        buttons = [
            Button("Skip", match.skip, "Space"),
            Button("Speed", partial(next_speed, self.desk.shell), "A"),
        ]
        if player in TEMPERAMENTS:
            buttons.append(
                Button(
                    "Take over",
                    partial(match.seat, shown.side, HUMAN),
                    icon="person",
                    share=1.2,
                )
            )
        if not match.playback.held:
            column.buttons(*buttons)


class Ending(Tool[B]):
    hint = "The game is over."

    def __init__(self, desk: Desk[B], buttons: Callable[[], list[list[Button]]]) -> None:
        super().__init__(desk)
        self.buttons = buttons

    def verdict(self) -> tuple[str, theme.Colour]:
        winner = self.state.result.winner if self.state.result else None
        if winner is None:
            return "A draw", theme.TEXT
        return f"{self.state.sides[winner].name} win", side_ink(winner)

    def panel(self, column: Column) -> None:
        state, events, result = self.state, self.match.events(0), self.state.result
        assert result
        column.title(*self.verdict())
        column.text(f"{self.match.game.turn} {state.turn}: {result.reason}.")
        tallies = [self.match.game.tally(state, side) for side in range(len(state.sides))]
        for side, gang in enumerate(state.sides):
            tally = tallies[side]
            dice = self.keep(f"luck {side}", None, partial(luck, events, side))
            column.heading(gang.name, tally.score, side_ink(side))
            column.figure(*tally.losses)
            if hits := self.keep(f"hits {side}", None, partial(wounding_hits, events, tallies, side)):
                column.figure("Wounding hits", str(sum(hits.values())))
                column.text(", ".join(f"{name} {many}" for name, many in hits.items()), theme.MUTED, 12.5)
            column.figure(
                "Luck", dice.verdict, note=f"{dice.passed} of {dice.rolls} rolls; par {dice.expected:.1f}"
            )
            if dice.judged:
                draw_balance(column.pen, column.take(14).inflate(0, -8), dice.sigmas / WIDEST_LUCK)
        column.y += 6
        for row in self.buttons():
            column.buttons(*row)


class Reviewing(Tool[B]):
    hint = "Drag along the timeline, or step with the arrow keys."

    def __init__(
        self,
        desk: Desk[B],
        milestone: Callable[[Sequence[Event]], Event | None],
        leave: Callable[[], object] | None,
    ) -> None:
        super().__init__(desk)
        self.playing, self.milestone, self.leave = False, milestone, leave or self._leave

    @property
    def position(self) -> int:
        return len(self.match.entries)

    def go_to(self, position: int, animated: bool = False) -> None:
        match = self.match
        match.review = max(1, min(len(match.history.entries), position))
        self.desk.traces, self.desk.selected = match.events(-1), ""
        match.playback.skip()
        if animated:
            match.replay_last()

    def step(self, by: int) -> None:
        """To the next command at which something happened."""
        entries, position = self.match.history.entries, self.position + by
        while 1 < position < len(entries) and not entries[position - 1].beats:
            position += by
        if position > len(entries):
            self.playing = False
        self.go_to(position, by > 0 and position <= len(entries))

    def flip(self) -> None:
        self.playing = not self.playing
        if self.playing and self.position == len(self.match.history.entries):
            self.go_to(1)

    def panel(self, column: Column) -> None:
        match = self.match
        column.title("Replay")
        column.byline(
            match.entries[-1].reason or "As it was played", f"{self.position} of {len(match.history.entries)}"
        )
        over = "The game is over here. Go back to play on." if self.state.result else None
        column.buttons(
            Button(
                "Play on from here",
                partial(with_permission, self.desk, self._play_on),
                "Enter",
                match.sealed or over,
                primary=True,
                tip="Undo brings back what came after.",
            )
        )
        column.buttons(Button("Leave the replay", self.leave, "Esc"))

    def _play_on(self) -> None:
        if HUMAN not in self.match.players:
            self.match.players[self.state.side] = HUMAN
        self.match.play_on()

    def _leave(self) -> None:
        self.match.review = len(self.match.history.entries)
        self.match.play_on()

    def draw_timeline(self, ui: Ui, rect: FRect) -> None:
        pen, entries, shared = ui.pen, self.match.history.entries, self.match.game.shared_turns
        controls = [
            Button("Back", partial(self.step, -1), "Left", icon="left"),
            Button(
                "Pause" if self.playing else "Play",
                self.flip,
                "Space",
                icon="pause" if self.playing else "play",
            ),
            Button("Forward", partial(self.step, 1), "Right", icon="right"),
        ]
        for index, control in enumerate(controls):
            button(ui, FRect(rect.left + 38 * index, rect.centery - 16, 34, 32), control, bare=True)
        track = FRect(rect.left + 128, rect.centery + 2, rect.width - 138, 10)

        def x_of(position: int) -> float:
            return track.left + track.width * (position - 1) / max(1, len(entries) - 1)

        def scrub(*_: object) -> None:
            self.playing = False
            self.go_to(1 + round((ui.mouse[0] - track.left) / track.width * (len(entries) - 1)))

        ui.add(Hotspot("timeline", track.inflate(16, 36), scrub, drag=scrub))
        pen.box(track, theme.CARD, 3)
        for position, entry in enumerate(entries, 1):
            x, events = x_of(position), [beat.event for beat in entry.beats]
            if position < len(entries):
                pen.box(
                    FRect(x, track.top, x_of(position + 1) - x, track.height),
                    theme.mix(theme.CARD, theme.SIDES[entry.state.side], 0.6),
                )
            if began := next(
                (each for each in events if isinstance(each, TurnBegan) and (shared or not each.side)), None
            ):
                pen.text(f"{self.match.game.turn[0]}{began.turn}", (x, track.top - 11), 11, theme.MUTED)
            if fallen := self.milestone(events):
                pen.disc((x, track.bottom + 7), 3, theme.TONES[self.match.as_seen(fallen).line.tone])
        pen.disc((x_of(self.position), track.centery), 9, theme.INK)
        pen.disc((x_of(self.position), track.centery), 7.5, theme.CREAM)
