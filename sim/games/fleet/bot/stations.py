"""Where a ship does best to stand: what it could hit from each row, against what could hit it or ram it."""

from functools import lru_cache

from sim.games.fleet.bot.stakes import Piece, Stakes
from sim.games.fleet.bot.worth import Temperament
from sim.games.fleet.rules.gunnery import span
from sim.games.fleet.rules.piloting import toward, within_move
from sim.games.fleet.rules.ships import ATMOSPHERE, Ship

LOW_ORBIT = 1
FIRE_DRAWN = 0.15  # the share of the enemy's guns that a ship expects to be aimed at it
RAMS_DRAWN = 0.5  # the same for rams, if the enemy has still to move this round
RAMS_DRAWN_LATER = 0.1  # and if it has moved, so that it needs the next initiative
LEFT_ALONE = 0.5  # how often a ship expects to be free to bombard
PRESSED = 0.25  # the share of its caution that a side keeps when it would lose by waiting
SETTLED = 0.15  # how much better than its present shot a move must be, so that ships do not dither
CLOSING = 0.02  # what each SU nearer to its mark is worth, so that ships out of range close in


def station(stakes: Stakes, piece: Piece, temperament: Temperament) -> tuple[int, str]:
    """The best row within one move, and why."""
    state = stakes.state
    ship = piece.ship
    floor = LOW_ORBIT if state.sites and state.ground(1 - ship.side) else ATMOSPHERE
    rows = range(toward(ship, floor), toward(ship, state.scenario.depth) + 1)
    marks = [each for each in stakes.enemies if each.worth]
    if not marks or not rows:
        return ship.su, ""
    mark = max(marks, key=lambda each: each.loss_to(1) / (ship.design.move + 1 + abs(each.ship.su - ship.su)))
    gains = _gains(stakes, piece, rows)
    risks = _risks(stakes, piece, rows)
    caution = temperament.caution * PRESSED if stakes.pressed else temperament.caution
    raiding = bool(state.sites and piece.rating.blow and state.cities(1 - ship.side))
    aim = floor if raiding else mark.ship.su
    scores = {
        su: gain - caution * risk - CLOSING * abs(su - aim)
        for su, gain, risk in zip(rows, gains, risks, strict=True)
    }
    if ship.su in scores:
        scores[ship.su] += SETTLED * gains[rows.index(ship.su)]
    best = max(rows, key=scores.__getitem__)
    if best == ship.su:
        return best, ""
    if raiding and floor <= best < ship.su:
        return best, "Comes in closer to bombard"
    return best, _reason(stakes, piece, mark.ship, best)


@lru_cache(4096)
def _by_row(by_range: tuple[float, ...], rows: range, su: int) -> tuple[float, ...]:
    """The chance of a shot between each of the rows and that SU."""
    ranges = (span(row, su) for row in rows)
    return tuple(by_range[away] if away < len(by_range) else 0 for away in ranges)


def _gains(stakes: Stakes, piece: Piece, rows: range) -> list[float]:
    """The worth of its best shot from each row."""
    blow = piece.rating.blow
    gains = [0.0] * len(rows)
    if not blow:
        return gains
    if stakes.state.sites:
        gains = [LEFT_ALONE * stakes.bombardment(piece, su) for su in rows]
    for enemy in stakes.enemies:
        loss = enemy.loss_to(blow)
        stopped = stakes.bombardment(enemy, enemy.ship.su)
        chances = _by_row(piece.rating.hit_chances(enemy.rating), rows, enemy.ship.su)
        for index, chance in enumerate(chances):
            gain = chance * loss + stopped
            if chance and gain > gains[index]:
                gains[index] = gain
    return gains


def _risks(stakes: Stakes, piece: Piece, rows: range) -> list[float]:
    """The worth that it can expect to lose in each row."""
    ship = piece.ship
    rams_drawn = RAMS_DRAWN if stakes.state.first == ship.side else RAMS_DRAWN_LATER
    if not stakes.rounds_left and stakes.state.first != ship.side:
        rams_drawn = 0
    risks = [0.0] * len(rows)
    for enemy in stakes.enemies:
        other = enemy.ship
        if other.dead or other.boarding:
            continue
        loss = FIRE_DRAWN * piece.loss_to(enemy.rating.blow)
        chances = _by_row(enemy.rating.hit_chances(piece.rating), rows, other.su)
        for index, chance in enumerate(chances):
            risks[index] += chance * loss
        if rams_drawn and enemy.worth < piece.worth:
            lost = piece.worth * piece.share_lost(other) - enemy.worth * enemy.share_lost(ship) / 2
            ram = rams_drawn * enemy.rating.ram_chance * max(0, lost)
            for su in range(toward(other, rows[0]), toward(other, rows[-1]) + 1):
                if su in rows:
                    risks[su - rows.start] += ram
    return risks


def _reason(stakes: Stakes, piece: Piece, mark: Ship, to: int) -> str:
    ship = piece.ship
    for enemy in stakes.enemies:
        other = enemy.ship
        if enemy.worth < piece.worth and within_move(other, ship.su) and not within_move(other, to):
            return f"Keeps out of ramming reach of {other.name}"
    if not piece.rating.blow:
        return (
            "Cannot fire, and keeps clear"
            if abs(to - mark.su) > abs(ship.su - mark.su)
            else "Cannot fire, and looks for a ram"
        )
    if any(stakes.bombardment(each, each.ship.su) for each in stakes.enemies):
        return "Takes station where it can engage the ships that would bombard"
    if abs(to - mark.su) < abs(ship.su - mark.su):
        return f"Closes on {mark.name}"
    return "Moves to where its guns count for most against the enemy's"
