"""The first screen: play, see a scatter or learn; or go back to a saved game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.folders import own_scenarios
from sim.window import covers
from sim.window.bars import BOTTOM, TOP, draw_bar, draw_hints
from sim.window.browse import choose_to_open
from sim.window.column import Column
from sim.window.play.view import QuickBattle
from sim.window.saves import Saves, about, last_game
from sim.window.shell import Screen, Shell
from sim.window.teaching.contents import Contents
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, button, split

WIDEST, TALLEST = 1380, 700  # of the three cards and the row beneath them
WORDS, FOOT, GAP = 214, 56, 24  # the height of a card's lower part, and of that row


class Uses(NamedTuple):
    """Where the front page leads."""

    battles: Action
    campaigns: Action
    quick_battle: Callable[[], QuickBattle]
    scatter_lab: Action
    playtest_lab: Action
    new_table: Action
    show_me: Action


class Card(NamedTuple):
    title: str
    text: str
    cover: covers.Cover
    main: Button
    others: list[Button]


class Front(Screen):
    any_game = True

    def __init__(self, shell: Shell, lessons: Contents, uses: Uses) -> None:
        self.shell = shell
        self.lessons = lessons
        self.uses = uses
        self.last_game = last_game()
        self._shown = covers.painted.cache_info().currsize  # how many covers are on show

    def _cards(self) -> list[Card]:
        uses = self.uses
        done = len(self.lessons.finished)
        progress = (
            f"You have finished {done} of {len(self.lessons.titles)}." if done else "New here? Start here."
        )
        return [
            Card(
                "Play",
                "A skirmish, a massed battle or a fleet action, against a bot or a friend. "
                "Or one war across all three.",
                covers.PLAY,
                Button("Choose a battle", uses.battles, "Enter"),
                [
                    Button("Campaigns", uses.campaigns, "W", tip="Linked battles, with forces that last"),
                    Button(
                        "Quick battle",
                        lambda: uses.quick_battle().enter(),
                        "Q",
                        tip="Two gangs, any table and a mission",
                    ),
                ],
            ),
            Card(
                "See a scatter",
                "Point at a table, and see exactly where a drop ship or an orbital strike may come down.",
                covers.SCATTER,
                Button("Scatter lab", uses.scatter_lab, "S"),
                [
                    Button(
                        "Playtest lab", uses.playtest_lab, "P", tip="Bots play many games, to compare rules"
                    ),
                    Button("New table", uses.new_table, "N", tip="Build it, trace a photo, or generate one"),
                ],
            ),
            Card(
                "Learn",
                f"Guided games of two or three minutes, from your first landing on. {progress}",
                covers.LEARN,
                Button("Lessons", partial(self.shell.ask, self.lessons), "T"),
                [
                    Button("Show me", uses.show_me, "M", tip="Any rule, in a short scene"),
                    Button("Rules", self.shell.look_up, "F2", tip="The rules and the glossary"),
                ],
            ),
        ]

    def draw(self, ui: Ui) -> None:
        pen = ui.pen
        whole = pen.area
        pen.box(whole, theme.BACKDROP)
        draw_bar(pen)
        pen.text("Drop ships, orbital strikes and exact odds", (150, TOP / 2), 15, theme.SOFT)
        room = FRect(0, TOP, whole.width, whole.height - TOP - BOTTOM)
        size = min(WIDEST, room.width - 2 * GAP), min(TALLEST, room.height - 2 * GAP)
        page = FRect((0, 0), size).move_to(center=room.center)
        rects = split(FRect(page.topleft, (page.width, page.height - FOOT - GAP)), [1, 1, 1], GAP)
        for number, (rect, card) in enumerate(zip(rects, self._cards(), strict=True)):
            _draw_card(ui, rect, card, painted=number < self._shown)
        if self._shown < len(rects):  # they are painted one a frame, so that the first frame comes at once
            self._shown += 1
            self.shell.stale = True
        self._draw_foot(ui, FRect(page.left, page.bottom - FOOT, page.width, FOOT))
        draw_hints(ui, "Or drop a file here: a scenario, a campaign, a save, a roster, a map or a photo.")

    def _draw_foot(self, ui: Ui, rect: FRect) -> None:
        shell = self.shell
        first, *rest = split(rect, [1, 1, 1], GAP)
        if self.last_game:
            path, summary = self.last_game
            resume = partial(shell.open_file, path)
            title = f"{'Your last game' if summary.finished else 'Continue'}: {summary.name}"
            at, _ = Column(ui, first).item(title, about(summary), resume, note="C", chip=theme.SOFT, inset=44)
            draw_icon(ui.pen, "play", at, 18, theme.ON_TARGET)
            ui.key("C", resume, "continue")
        row = rest[0].union(rest[1]) if self.last_game else rect
        browse = partial(choose_to_open, shell, "Open a file", own_scenarios(), [".toml"], shell.open_file)
        buttons = [
            Button("Load a game", lambda: shell.ask(Saves(shell, self._look_again)), "L", icon="save"),
            Button("Open a file", browse, "O", icon="folder", tip="A scenario or a campaign of your own"),
            Button("Gangs", lambda: self.uses.quick_battle().show_library(), "G", icon="person"),
            Button("Quit", shell.quit, icon="close"),
        ]
        for place, each in zip(split(row.move_to(height=40), [1] * len(buttons), 8), buttons, strict=True):
            button(ui, place, each)

    def _look_again(self) -> None:
        self.last_game = last_game()


def _draw_card(ui: Ui, rect: FRect, card: Card, painted: bool) -> None:
    pen = ui.pen
    picture = FRect(rect.topleft, (rect.width, rect.height - WORDS)).inflate(-16, -8).move(0, 4)
    hovered = ui.add(Hotspot(card.title, rect, card.main.press))
    pen.box(rect, theme.PANEL, 12, theme.ACCENT if hovered else theme.DIVIDER)
    pen.box(picture, theme.CARD)
    if painted:
        pen.stamp(covers.painted(card.cover, pen.pixels(picture).size, pen.scale), picture.center)
    words = Column(ui, FRect(rect.left + 20, picture.bottom + 14, rect.width - 40, 0))
    pen.text(card.title, words.take(34, 4).midleft, 26, bold=True)
    words.text(card.text, size=14)
    words.y = rect.bottom - 98
    words.buttons(card.main._replace(primary=True))
    words.y += 2
    words.buttons(*card.others)
