"""The skirmish game: gangs on the ground, with support from orbit."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.catalogue import Box

if TYPE_CHECKING:
    from sim.campaign.joining import Campaigning
    from sim.draw.pictures import Pictures
    from sim.engine.battle import Battle, Scenario, Wargame
    from sim.engine.options import Seat
    from sim.engine.players import Player
    from sim.files.scenario import Reader
    from sim.lessons.lesson import Teaching
    from sim.playtest.matchup import Matchup
    from sim.terminal.commands import Commands
    from sim.window.editor.forces import Forces
    from sim.window.play.setup import Start
    from sim.window.play.view import QuickBattle, Screens
    from sim.window.shell import Shell


class SkirmishBox(Box):
    name = "skirmish"
    title = "Skirmish"
    editable = True
    has_library = True

    def game(self) -> Wargame[Any]:
        from sim.games.skirmish.game import SKIRMISH

        return SKIRMISH

    def bot(self, temperament: str) -> Player:
        from sim.games.skirmish.bot import Bot

        return Bot(temperament)

    def reader(self) -> Reader:
        from sim.games.skirmish.files.scenario import read

        return read

    def matchup(self, scenario: Scenario) -> Matchup:
        from sim.games.skirmish.playtest.matchup import Games

        return Games(scenario)

    def waiting_for(self, state: Battle) -> str | None:
        from sim.games.skirmish.rules.landing.landing import ChooseLZ
        from sim.games.skirmish.rules.landing.passengers import Passengers
        from sim.games.skirmish.rules.strikes.strikes import ChooseAim

        questions = {ChooseLZ: "lz", ChooseAim: "aim", Passengers: "passengers"}
        asked = (word for step, word in questions.items() if isinstance(state.decision, step))
        return next(asked, state.phase)

    def seat(self) -> Seat[Any]:
        from sim.games.skirmish.bot.options import SEAT

        return SEAT

    def pictures(self) -> Pictures[Any]:
        from sim.games.skirmish.draw.picture import PICTURES

        return PICTURES

    def screens(self) -> Screens:
        from sim.games.skirmish.rules.turn.victory import BottleOut
        from sim.games.skirmish.window.view import SCREENS

        return SCREENS._replace(
            quick_battle=_quick_battle, holds_force=_holds_gang, giving_up=("Bottle out", BottleOut())
        )

    def teaching(self) -> Teaching[Any]:
        from sim.games.skirmish.lessons import TEACHING

        return TEACHING

    def campaigning(self) -> Campaigning[Any, Any]:
        from sim.games.skirmish.campaign import GANGS

        return GANGS

    def editor(self) -> type[Forces]:
        from sim.games.skirmish.editor import Forces as GameForces

        return GameForces

    def commands(self) -> Commands:
        from sim.games.skirmish.commands import COMMANDS

        return COMMANDS

    def library(self) -> list[tuple[str, str, Path]]:
        from sim.games.skirmish.files.gangs import library
        from sim.words import count

        gangs = [(each.gang, each.path) for each in library() if each.gang and each.gang.fighters]
        return [
            (gang.name, f"{count(len(gang.fighters), 'fighter')}. {gang.summary}".strip(), path)
            for gang, path in gangs
        ]

    def force_file(self, path_or_name: str) -> tuple[Path, str]:
        from sim.files.text import read_text
        from sim.games.skirmish.files.battles import is_roster
        from sim.games.skirmish.files.gangs import find_gang
        from sim.games.skirmish.files.imports.gang import gang_text

        path = find_gang(path_or_name)
        return path, gang_text(path) if is_roster(path) else read_text(path)

    def checked_force(self, path: Path) -> tuple[str, str] | None:
        from sim.games.skirmish.files.gangs import is_gang_file, load_gang
        from sim.words import count

        if not is_gang_file(path):
            return None
        gang = load_gang(path)
        return gang.name, f"A gang of {count(len(gang.fighters), 'fighter')}"


def _quick_battle(shell: Shell, start: Start) -> QuickBattle:
    from sim.games.skirmish.editor.quick_battle import QuickBattleScreen  # the menu comes sooner without it

    return QuickBattleScreen(shell, start)


def _holds_gang(path: Path) -> bool:
    from sim.games.skirmish.files.battles import holds_gang

    return holds_gang(path)
