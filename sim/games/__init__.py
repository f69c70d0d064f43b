"""The list of games. Each has a folder here, and none imports another."""

from sim.catalogue import offer
from sim.games.fleet import FleetBox
from sim.games.massed import MassedBox
from sim.games.skirmish import SkirmishBox

offer(SkirmishBox(), MassedBox(), FleetBox())
