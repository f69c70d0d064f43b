"""The computer's player. docs/bot.md says how it decides."""

from sim.skirmish.bot.choice import Choice
from sim.skirmish.bot.player import Bot, Player, play_out
from sim.skirmish.bot.temperament import TEMPERAMENTS

__all__ = ["TEMPERAMENTS", "Bot", "Choice", "Player", "play_out"]
