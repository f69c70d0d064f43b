"""The massed battle: units of stands, and the optional suppression rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sim.catalogue import Box

if TYPE_CHECKING:
    from sim.campaign.joining import Campaigning
    from sim.draw.pictures import Pictures
    from sim.engine.battle import Scenario, Wargame
    from sim.engine.options import Seat
    from sim.engine.players import Player
    from sim.files.scenario import Reader
    from sim.lessons.lesson import Teaching
    from sim.playtest.matchup import Matchup
    from sim.terminal.commands import Commands
    from sim.window.editor.forces import Forces
    from sim.window.play.view import Screens


class MassedBox(Box):
    name = "massed"
    title = "Massed battle"
    unit = "cm"
    editable = True

    def game(self) -> Wargame[Any]:
        from sim.games.massed.game import MASSED

        return MASSED

    def bot(self, temperament: str) -> Player:
        from sim.games.massed.bot import Bot

        return Bot(temperament)

    def reader(self) -> Reader:
        from sim.games.massed.files.scenario import read

        return read

    def matchup(self, scenario: Scenario) -> Matchup:
        from sim.games.massed.playtest import Games

        return Games(scenario)

    def seat(self) -> Seat[Any]:
        from sim.games.massed.bot.options import SEAT

        return SEAT

    def pictures(self) -> Pictures[Any]:
        from sim.games.massed.draw.picture import PICTURES

        return PICTURES

    def screens(self) -> Screens:
        from sim.games.massed.window.view import SCREENS

        return SCREENS

    def teaching(self) -> Teaching[Any]:
        from sim.games.massed.lessons import TEACHING

        return TEACHING

    def campaigning(self) -> Campaigning[Any, Any]:
        from sim.games.massed.campaign import ARMIES

        return ARMIES

    def editor(self) -> type[Forces]:
        from sim.games.massed.editor import Forces as GameForces

        return GameForces

    def commands(self) -> Commands:
        from sim.games.massed.commands import COMMANDS

        return COMMANDS
