"""Moves between the window's screens."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.campaign.finding import names_campaign
from sim.catalogue import GAMES, box_of, game_of, usual_game
from sim.engine.battle import Battle, Scenario
from sim.engine.history import History
from sim.errors import BadInput, BrokenFile
from sim.files.autosaves import AutosaveFile
from sim.files.house import is_house_file, read_house
from sim.files.kinds import MAPS, ROSTERS, WORKBOOKS
from sim.files.save import Save, is_save, read_save
from sim.files.saves.picture import private_picture
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.files.terrain import PICTURES
from sim.lessons.lesson import Lesson
from sim.lessons.reading import is_lesson, load_lesson
from sim.scenes.reading import is_scene, load_scene
from sim.scenes.scene import Scene
from sim.window.campaign.legs import LegScreen, PastLeg
from sim.window.campaign.playing import Playing
from sim.window.campaign.screen import CampaignScreen
from sim.window.campaign.starting import Starting
from sim.window.front import Front, Uses
from sim.window.house.files import refuse_python, take_file
from sim.window.menu import Menu
from sim.window.play.match import Match
from sim.window.play.screen import GameScreen
from sim.window.play.setup import USUAL_PLAYERS, Setup
from sim.window.play.speed import recall_speed
from sim.window.play.view import QuickBattle
from sim.window.reference import Reference, look_up_in
from sim.window.ruled import Ruled
from sim.window.saves import ask_about_picture
from sim.window.shell import Dialog, Fault, Message, Screen, Shell
from sim.window.showing.screen import ShowScreen
from sim.window.teaching.contents import Contents
from sim.window.teaching.lesson import LessonScreen
from sim.window.teaching.show_me import ShowMe
from sim.window.ui import Action
from sim.window.widgets import Button

if TYPE_CHECKING:
    from sim.window.editor.screen import EditorScreen

SEEDS = 10**6


class WayBack(NamedTuple):
    """What was on the screen when a scene was asked for."""

    screen: Screen
    dialog: Dialog | None
    home: str


def _new_game(first: Battle, seed: int | None) -> History[Any]:
    return History(game_of(first.scenario), first, secrets.randbelow(SEEDS) if seed is None else seed)


def _mendable(path: Path) -> bool:
    from sim.window.editor.work import checked

    try:
        return bool(checked(path))
    except BadInput:
        return False


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.shell = Shell(size)
        self.shell.open_file, self.shell.go_home = self.open_file, self.go_home
        self.shell.play = self.start
        self.shell.look_up = partial(look_up_in, self.shell)
        self.shell.show_scenes = self.play_scenes
        self.shell.guard = self._guard
        recall_speed(self.shell)
        self.editor: EditorScreen | None = None  # it waits while its table is tried out
        self._playtests: dict[object, Screen] = {}  # the last one
        self._labs: dict[object, Screen] = {}  # and the last scatter lab
        self._quick: QuickBattle | None = None  # as it was last left
        self._menu: Menu | None = None  # as it was last left
        self._at_front = True  # whether the way home leads to the front page, and not to the battles
        self._kept: dict[str, Ruled] = {}  # by game, what last had its house rules chosen
        self._way_back: WayBack | None = None  # from the scenes that are on show

    def _leave_game(self, go: Action) -> None:
        """Every way out of a game comes through here, so that its last command is on disk."""
        self.shell.screen.before_leaving(go)

    def go_home(self) -> None:
        if back := self._end_scenes():
            self.shell.show(back.screen)
            self.shell.ask(back.dialog)
        else:
            self._leave_game(self._show_home)

    def _show_home(self) -> None:
        self._end_scenes()
        if self.editor:
            self.shell.finish_files()
            self.shell.show(self.editor)
        elif self._at_front:
            self.show_front()
        else:
            self.show_menu()

    def _guard(self, leave: Action) -> None:
        self._leave_game(partial(self._leave_editor, leave))

    def _leave_editor(self, leave: Action) -> None:
        """After a fault the question may not be drawn, and the editor's spare copy must do."""
        if self.editor and not isinstance(self.shell.dialog, Fault):
            self._show_home()
            self.editor.leave(leave)
        else:
            leave()

    def edit(self, path: Path | None = None, game: str = "") -> "EditorScreen":
        from sim.window.editor.screen import EditorScreen, Ways

        self._end_scenes()
        self.editor = EditorScreen(
            self.shell, path, game or usual_game(), Ways(self.start, self.lab, self._close_editor)
        )
        self.shell.home = "Back to the editor"
        self.shell.show(self.editor)
        self.editor.offer_left_over()
        return self.editor

    def _come_home(self, at_front: bool) -> None:
        self._end_scenes()
        self.editor = None
        self.shell.home = "Main menu"
        self._at_front = at_front
        self.shell.finish_files()  # so that Continue finds the last autosave

    def show_front(self) -> Front:
        self._come_home(at_front=True)
        uses = Uses(
            battles=self.show_menu,
            campaigns=self.show_campaigns,
            quick_battle=self.quick_battle,
            scatter_lab=lambda: self.lab(self._usual_scenario()),
            playtest_lab=lambda: self.playtest(self._usual_scenario()),
            new_table=self.edit,
            show_me=self.show_me,
        )
        self.shell.show(front := Front(self.shell, self.contents(), uses))
        return front

    def _usual_scenario(self) -> Scenario:
        """The usual game's last, under its house rules; or else its first."""
        if kept := self._kept.get(usual_game()):
            return kept.scenario
        return load_scenario(next(each.path for each in shipped_scenarios() if each.game == usual_game()))

    def show_campaigns(self, path: Path | None = None) -> Starting:
        screen = Starting(self.shell, self.resume_campaign, path)
        self._come_home(at_front=True)
        self.shell.show(screen)
        return screen

    def resume_campaign(self, save: Save, file: AutosaveFile | None = None) -> Playing:
        self._end_scenes()
        self._at_front = True
        playing = Playing(self.shell, save, file or AutosaveFile())
        playing.resume()
        return playing

    def show_menu(self) -> Menu:
        self._come_home(at_front=False)
        menu = Menu(self.shell, self.begin, self._ways, self.edit, self._kept, self.show_front)
        self.shell.show(menu)
        if self._menu and self._menu.chosen.is_file():
            menu.return_to(self._menu.chosen)
        self._menu = menu
        return menu

    def quick_battle(self) -> QuickBattle:
        """The usual game's screen, which is made once."""
        if self._quick is None:
            make = GAMES[usual_game()].screens().quick_battle
            if make is None:
                raise BadInput("This game has no quick battle.")
            self._quick = make(self.shell, self.begin)
        return self._quick

    def _ways(self, scenario: Scenario) -> list[Button]:
        """What else can be done with the scenario chosen on the menu."""
        lab = Button(
            "Scatter lab",
            partial(self.lab, scenario),
            icon="crosshair",
            tip="Exact odds on this table, with no game running",
        )
        return [
            *([lab] if box_of(scenario).screens().lab else []),
            Button(
                "Playtest lab",
                partial(self.playtest, scenario),
                icon="dice",
                tip="Bots play it many times, to compare rules",
            ),
            Button(
                "Demo", partial(self.demo, scenario), icon="play", tip="Watch it play itself, in large type"
            ),
            Button("Rules", Reference(self.shell, scenario.rules).open, "F2", icon="help"),
        ]

    def contents(self) -> Contents:
        self.shell.finish_files()  # so that it shows the lesson just finished
        return Contents(self.learn)

    def learn(self, lesson: str | Path | Lesson) -> None:
        loaded = lesson if isinstance(lesson, Lesson) else load_lesson(lesson)
        self._end_scenes()
        self.shell.show(LessonScreen(self.shell, loaded, self.contents))

    def show_me(self, game: str = "") -> None:
        self.shell.ask(ShowMe(self.shell, game))

    def play_scenes(self, names: Sequence[str | Path]) -> None:
        """Show them, and then come back to what is on the screen now."""
        scenes = [load_scene(name) for name in names]
        shell = self.shell
        dialog = shell.dialog if isinstance(shell.dialog, ShowMe | Reference) else None
        back = self._way_back or WayBack(shell.screen, dialog, shell.home)

        def go() -> None:
            self.show_scenes(scenes)
            self._way_back = back
            shell.home = "Other scenes" if isinstance(back.dialog, ShowMe) else "Close the scene"

        self._leave_game(go)

    def show_scenes(self, scenes: Sequence[Scene]) -> ShowScreen:
        self.shell.show(screen := ShowScreen(self.shell, scenes, self.resume))
        return screen

    def _end_scenes(self) -> WayBack | None:
        """Every way out of a scene comes through here."""
        back = self._way_back
        self._way_back = None
        if back:
            self.shell.home = back.home
        return back

    def lab(self, scenario: Scenario) -> None:
        """The last lab is found as it was left, with what was pinned, under the rules now chosen."""
        open_lab = box_of(scenario).screens().lab
        if open_lab is None:
            return
        key = scenario.name, scenario.source
        if key not in self._labs:
            self._labs = {key: open_lab(self.shell, scenario)}
        self.shell.show(self._labs[key])
        if ruled := self._labs[key].ruled():
            ruled.use_rules(scenario)
            if not self.editor:
                self._kept[scenario.game] = ruled

    def keep_rules(self, scenario: Scenario) -> None:
        """Have that scenario's house rules in force on the menu."""
        self._kept[scenario.game] = Setup(self.shell, scenario, self.begin)

    def playtest(self, scenario: Scenario) -> None:
        from sim.window.playtest.screen import PlaytestScreen  # the first frame comes sooner without it

        def watch(save: Save) -> None:
            self.resume(save).review(1, partial(self.shell.show, self._playtests[key]))

        # Its results may have taken minutes, so it is found as it was left.
        key = scenario.source, scenario.house, (*scenario.rules.values.items(), *scenario.numbers.items())
        if key not in self._playtests:
            self._playtests = {key: PlaytestScreen(self.shell, scenario, watch, self.start)}
        self.shell.show(self._playtests[key])

    def demo(self, scenario: Scenario, seed: int | None = None) -> ShowScreen:
        self._end_scenes()
        first = game_of(scenario).set_up(scenario)
        self.shell.show(screen := ShowScreen(self.shell, _new_game(first, seed), self.resume))
        return screen

    def start(
        self, scenario: Scenario, seed: int | None = None, players: tuple[str, ...] = USUAL_PLAYERS
    ) -> None:
        setup = box_of(scenario).screens().view.setup(self.shell, scenario, self.begin)
        self.begin(setup.first_state(), seed, players)

    def _rematch(self, match: Match[Any]) -> None:
        again = Save(_new_game(match.history.start, None), tuple(match.players), match.real_dice)
        self.resume(again).match.replay_last()

    def begin(self, first: Battle, seed: int | None, players: tuple[str, ...]) -> None:
        self.resume(Save(_new_game(first, seed), players)).match.replay_last()

    def resume(self, save: Save, file: AutosaveFile | None = None) -> GameScreen:
        self._end_scenes()
        self._at_front = True
        self.shell.show(screen := GameScreen(self.shell, save, file or AutosaveFile()))
        screen.rematch = partial(self._leave_game, partial(self._rematch, screen.match))
        if file and file.opened and (picture := private_picture(save.history.start.scenario)):
            ask_about_picture(self.shell, file.opened, picture, self.resume)
        return screen

    def open_file(self, path: Path) -> None:
        screen = self.shell.screen
        if path.suffix.lower() == ".py":
            refuse_python(self.shell, path)
        elif isinstance(screen, Starting) and screen.takes(path):
            screen.take(path)
        elif not self.editor and GAMES[usual_game()].screens().holds_force(path):
            self._leave_game(partial(self.quick_battle().open_file, path))
        elif path.suffix.lower() != ".toml" or not is_house_file(path):
            self._leave_game(partial(self._open, path))
        elif ruled := (self.show_menu() if isinstance(screen, Front) else screen).ruled():
            take_file(self.shell, ruled, path)
        elif isinstance(screen, CampaignScreen | LegScreen | PastLeg):
            raise BadInput("A campaign keeps its rules to the end. Drop these on Campaigns to begin another.")
        elif isinstance(screen, GameScreen | ShowScreen):
            self._offer_new_game(screen, path)

    def _offer_new_game(self, screen: GameScreen | ShowScreen, path: Path) -> None:
        """A game keeps its rules to the end, so a house-rule file can only begin another."""
        house = read_house(path)
        history = screen.show.history if isinstance(screen, ShowScreen) else screen.match.history
        old = history.start.scenario
        playable = [each for each in old.house if not each.swaps or old.rules.functions]
        setup = Setup(self.shell, replace(old, house=tuple(playable)), self.begin)
        setup.take_up(house)

        def begin() -> None:
            self._kept[old.game] = setup
            if isinstance(screen, ShowScreen):
                self.demo(setup.scenario)
            else:
                self.start(setup.scenario, players=tuple(screen.match.players))

        text = f"A game keeps its rules to the end. {old.name} can begin again under these."
        if isinstance(screen, GameScreen) and screen.autosave:
            text += "\nThis game is autosaved, and Load a game brings it back."
        stay = Button("Keep playing", lambda: self.shell.ask(None))
        again = Button("Begin again", partial(self._leave_game, begin), "Enter", primary=True)
        self.shell.ask(Message(f"Play under {house.name}?", text, stay, again))

    def _open(self, path: Path) -> None:
        if path.suffix.lower() in (*ROSTERS, *WORKBOOKS, *MAPS, *PICTURES):
            self.shell.show(editor := self.editor or self.edit())
            editor.open_file(path)
        elif is_save(path):
            file = AutosaveFile(path)
            save = read_save(path)
            (self.resume_campaign if save.campaign else self.resume)(save, file)
        elif names_campaign(path):
            self._leave_editor(partial(self.show_campaigns, path))
        elif is_scene(path):
            self.play_scenes([path])
        elif is_lesson(path):
            self.learn(path)
        elif self.editor:
            self._show_home()
            self.editor.open_file(path)
        else:
            self._open_scenario(path)

    def _open_scenario(self, path: Path) -> None:
        try:
            scenario = load_scenario(path)
        except BrokenFile as broken:
            mend = Button("Mend it in the editor", partial(self.edit, path), "Enter", primary=True)
            choices = [mend] if _mendable(path) else []
            self.shell.ask(Message("That cannot be used", str(broken), *choices))
            return
        if len(scenario.sides) < 2:
            self.edit(path)
        else:
            self.show_menu().choose(path, scenario)

    def _close_editor(self, playable: Path | None) -> None:
        menu = self.show_menu()
        if playable:
            menu.choose(playable, load_scenario(playable))
