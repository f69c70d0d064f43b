"""A bot for the fleet action. It reads the state, and never the dice."""

from sim.games.fleet.bot.player import Bot

__all__ = ["Bot"]
