"""The computer's player. docs/massed.md says how it decides."""

from sim.games.massed.bot.player import Bot

__all__ = ["Bot"]
