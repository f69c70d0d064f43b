"""The games on the engine. Each has a package in every layer, which is imported only when it is wanted."""

from importlib import import_module
from typing import Any, cast

from sim.engine.battle import Scenario, Wargame
from sim.engine.players import Player
from sim.engine.rulebook import Rulebook

GAMES = {"skirmish": "Skirmish", "massed": "Massed battle", "fleet": "Fleet action"}  # with menu names
USUAL_GAME = "skirmish"


def part(module: str, game: str) -> Any:
    """A game's own module, such as `files.{}.tags`. docs/architecture.md lists them."""
    return import_module(f"sim.{module.format(game)}")


def game_named(name: str) -> Wargame[Any]:
    return cast(Wargame[Any], part("{}.game", name).GAME)


def game_of(scenario: Scenario) -> Wargame[Any]:
    return game_named(scenario.game)


def bot_for(scenario: Scenario, temperament: str) -> Player:
    return cast(Player, part("{}.bot", scenario.game).Bot(temperament))


def every_rule() -> Rulebook:
    """All the games' books as one. Where two have a rule of one name, the first game's stands."""
    books = [game_named(name).rules for name in GAMES]

    def joined(what: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for book in books:
            found |= {name: each for name, each in getattr(book, what).items() if name not in found}
        return found

    return Rulebook(joined("rules"), joined("settings"), joined("values"))
