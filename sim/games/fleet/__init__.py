"""The fleet action: starships above a planet."""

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
    from sim.window.play.view import Screens


class FleetBox(Box):
    name = "fleet"
    title = "Fleet action"

    def game(self) -> Wargame[Any]:
        from sim.games.fleet.game import FLEET

        return FLEET

    def bot(self, temperament: str) -> Player:
        from sim.games.fleet.bot import Bot

        return Bot(temperament)

    def reader(self) -> Reader:
        from sim.games.fleet.files.scenario import read

        return read

    def matchup(self, scenario: Scenario) -> Matchup:
        from sim.games.fleet.playtest import Games

        return Games(scenario)

    def seat(self) -> Seat[Any]:
        from sim.games.fleet.bot.options import SEAT

        return SEAT

    def pictures(self) -> Pictures[Any]:
        from sim.games.fleet.draw.picture import PICTURES

        return PICTURES

    def screens(self) -> Screens:
        from sim.games.fleet.window.view import SCREENS

        return SCREENS

    def teaching(self) -> Teaching[Any]:
        from sim.games.fleet.lessons import TEACHING

        return TEACHING

    def campaigning(self) -> Campaigning[Any, Any]:
        from sim.games.fleet.campaign import CAMPAIGNING

        return CAMPAIGNING

    def commands(self) -> Commands:
        from sim.games.fleet.commands import COMMANDS

        return COMMANDS
