"""The view and the options that a player's own bot has in a skirmish."""

from sim.engine.options import Seat
from sim.games.skirmish.bot.options.facts import describe
from sim.games.skirmish.bot.options.offers import offers
from sim.games.skirmish.bot.options.view import known, view
from sim.games.skirmish.rules.state import Skirmish

SEAT = Seat[Skirmish](known=known, view=view, offers=offers, describe=describe)
