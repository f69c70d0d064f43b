"""The bot's piloting: what each ship does, in order of urgency."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.errors import refusal
from sim.games.fleet.bot.prize import flee, guard, head_for, hunt
from sim.games.fleet.bot.stakes import Piece, Stakes
from sim.games.fleet.bot.stations import station
from sim.games.fleet.bot.worth import Temperament, fighting_worth
from sim.games.fleet.rules.boarding import Board, CastOff, Dock, small_enough_to_land
from sim.games.fleet.rules.orders import Plot, check_wake
from sim.games.fleet.rules.piloting import Ram, within_move
from sim.games.fleet.rules.ships import ATMOSPHERE, SURFACE, Ship

HOLD = None
SMALL = 2  # the largest class that is spared to hunt one person
LAST_ROUNDS = 3  # in which a side that is losing takes greater risks
DESPERATE = 0.5  # the share of its usual margin that it then asks of a ram
CRIPPLED = 0.25  # the share of its hull at which a ship leaves a first battle


class Helm:
    def __init__(self, stakes: Stakes, temperament: Temperament) -> None:
        self.stakes = stakes
        self.state = stakes.state
        self.temperament = temperament
        self.prize = stakes.state.ships.get(stakes.goal.ship)

    def order(self, ship: Ship) -> Choice | None:
        """The ship's most urgent idea that the rules allow, or None to hold its station."""
        for idea in self._ideas(ship):
            if idea is HOLD or not idea.command.refusal(self.state):
                return idea
        return HOLD

    def _ideas(self, ship: Ship) -> Iterator[Choice | None]:
        stakes = self.stakes
        prize = self.prize
        hulk = self.state.tow(ship)
        if prize and prize is not ship:
            yield from (hunt if ship.side == stakes.goal.side else guard)(stakes, ship, prize)
        if ship.boarding:
            yield HOLD
        if hulk:
            yield Choice(CastOff(ship.name, hulk.name), f"Leaves {hulk.name}, to get back to the fight")
        if not self.state.last_battle:
            yield from self._save_for_later(ship)
        yield from self._repel(ship)
        if prize is ship:
            yield from flee(stakes, ship)
        if self.state.sites:
            yield from self._hunt_leader(ship)
        piece = stakes.piece(ship)
        yield from self._ram(piece)
        if not prize and ship.design.tools:
            yield from self._board(ship)
        yield head_for(ship, *station(stakes, piece, self.temperament))

    def _save_for_later(self, ship: Ship) -> Iterator[Choice]:
        """In a first battle: take a cripple out of it, and keep hulks from the likely winner."""
        state = self.state
        if not self.stakes.rounds_left:
            if self.stakes.pressed:
                hulks = (each for each in state.ships.values() if each.dead and each.design.jumps)
                for hulk in sorted(hulks, key=lambda each: each.size, reverse=True):
                    yield Choice(
                        Dock(ship.name, hulk.name), f"Takes {hulk.name} aboard, or the winner will have it"
                    )
        elif not ship.jumping and (ship.hull <= CRIPPLED * ship.full_hull or "weapons" in ship.damaged):
            yield Choice(Plot(ship.name), "Is badly hurt: saves the ship for the next battle")

    def _repel(self, ship: Ship) -> Iterator[Choice]:
        """With the initiative, it rams a craft whose party could land on it and take it."""
        if self.state.first != ship.side:
            return
        for enemy in self.stakes.threats:
            craft = enemy.ship
            if self._could_take(craft, ship):
                yield Choice(Ram(ship.name, craft.name), f"Rams {craft.name} before it can land its boarders")

    def _could_take(self, craft: Ship, ship: Ship) -> bool:
        if not craft.design.tools or craft.size >= ship.size or craft.hands < ship.hands:
            return False
        return small_enough_to_land(self.state.rules, craft, ship)

    def _hunt_leader(self, ship: Ship) -> Iterator[Choice | None]:
        """A small ship that is already down among the batteries goes for whoever leads an evacuation."""
        enemy = 1 - ship.side
        if ship.size > SMALL or ship.su > ATMOSPHERE or "weapons" in ship.damaged:
            return
        for site in self.state.ground(enemy):
            if site.kind == "person" and self.state.cities(enemy):
                yield head_for(ship, SURFACE, f"Lands to hunt {site.name}")

    def _ram(self, piece: Piece) -> Iterator[Choice]:
        """The rams that pay, best first."""
        ship = piece.ship
        rated = piece.rating
        # The threat of a ram is worth nothing to a ship that never carries it out.
        threat = fighting_worth(rated.menace, ship.hull) - fighting_worth(rated.punch, ship.hull)
        at_stake = piece.worth - threat * (1 - self.stakes.on_class)
        margin = self.temperament.ram_margin
        if self.stakes.rounds_left < LAST_ROUNDS and self.state.last_battle and self.stakes.pressed:
            margin *= DESPERATE
        gains = {}
        for enemy in self.stakes.enemies:
            other = enemy.ship
            wanted_whole = other is self.prize and ship.side == self.stakes.goal.side
            if enemy.worth > at_stake and within_move(ship, other.su) and not wanted_whole:
                ours = at_stake * piece.share_lost(other) * margin
                gains[other.name] = enemy.worth * enemy.share_lost(ship) - ours
        for name in sorted(gains, key=gains.__getitem__, reverse=True):
            if gains[name] > 0:
                yield Choice(Ram(ship.name, name), f"A collision would cost {name} more than {ship.name}")

    def _board(self, ship: Ship) -> Iterator[Choice]:
        """A wreck is out of the fight already. A ship that has only powered down could come back into it."""
        state = self.state
        for each in state.ships.values():
            if (
                each.off
                and each.side != ship.side
                and each.design.jumps
                and not refusal(check_wake, state, each)
            ):
                yield Choice(Board(ship.name, each.name), f"Takes {each.name} before it can power up again")
