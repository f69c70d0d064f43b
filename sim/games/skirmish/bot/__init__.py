"""The computer's player. docs/bot.md says how it decides."""

from sim.engine.players import Choice
from sim.games.skirmish.bot.player import Bot, play_out
from sim.games.skirmish.bot.temperament import TEMPERAMENTS

__all__ = ["TEMPERAMENTS", "Bot", "Choice", "play_out"]
