"""Where a ship does best to stand: what it could hit from each row, against what could hit it or ram it."""

from sim.games.fleet.bot.stakes import Piece, Stakes
from sim.games.fleet.bot.worth import Temperament
from sim.games.fleet.rules.piloting import toward, within_move
from sim.games.fleet.rules.ships import ATMOSPHERE, Ship

LOW_ORBIT = 1
FIRE_DRAWN = 0.15  # the share of the enemy's guns that a ship expects to be aimed at it
RAMS_DRAWN = 0.5  # the same for rams, if the enemy has still to move this round
RAMS_DRAWN_LATER = 0.1  # and if it has moved, so that it needs the next initiative
LEFT_ALONE = 0.5  # how often a ship expects to be free to bombard
PRESSED = 0.25  # the share of its caution that a side keeps when it would lose by waiting
SETTLED = 0.15  # how much better than its present shot a move must be, so that ships do not dither
MARKS = 3  # the enemies that it weighs as targets
RAMMER = 1.25  # a ship fears a ram from one that it is worth this many times over
CLOSING = 0.02  # what each SU nearer to its mark is worth, so that ships out of range close in


def station(stakes: Stakes, piece: Piece, temperament: Temperament) -> tuple[int, str]:
    """The best row within one move, and why."""
    state = stakes.state
    ship = piece.ship
    floor = LOW_ORBIT if state.sites and state.ground(1 - ship.side) else ATMOSPHERE
    rows = range(toward(ship, floor), toward(ship, state.scenario.depth) + 1)
    marks = _marks(stakes, ship)
    if not marks or not rows:
        return ship.su, ""
    gains = _gains(stakes, piece, marks, rows)
    if ship.su in rows:
        gains[rows.index(ship.su)] *= 1 + SETTLED
    caution = temperament.caution * PRESSED if stakes.pressed else temperament.caution
    raiding = bool(state.sites and piece.rating.blow and state.cities(1 - ship.side))
    aim = floor if raiding else marks[0].ship.su
    weighed = zip(rows, gains, _risks(stakes, piece, rows), strict=True)
    _, best = max([(gain - caution * risk - CLOSING * abs(su - aim), su) for su, gain, risk in weighed])
    if best == ship.su:
        return best, ""
    if raiding and floor <= best < ship.su:
        return best, "Comes in closer to bombard"
    return best, _reason(stakes, piece, marks[0].ship, best)


def _marks(stakes: Stakes, ship: Ship) -> list[Piece]:
    """The enemies that it is likeliest to fire on, likeliest first. Near a planet, any may need engaging."""
    near = ship.design.move + 1
    marks = [each for each in stakes.enemies if each.worth]
    marks.sort(key=lambda each: each.fragility / (near + abs(each.ship.su - ship.su)), reverse=True)
    return marks if stakes.state.sites else marks[:MARKS]


def _gains(stakes: Stakes, piece: Piece, marks: list[Piece], rows: range) -> list[float]:
    """The worth of its best shot from each row."""
    blow = piece.rating.blow
    gains = [0.0] * len(rows)
    if not blow:
        return gains
    if stakes.state.sites:
        gains = [LEFT_ALONE * stakes.bombardment(piece, su) for su in rows]
    for enemy in marks:
        loss = enemy.loss_to(blow)
        stopped = stakes.bombardment(enemy, enemy.ship.su)
        chances = piece.rating.hit_chances(enemy.rating, enemy.ship.su)
        for index, su in enumerate(rows):
            gain = chances[su] * loss + stopped
            if chances[su] and gain > gains[index]:
                gains[index] = gain
    return gains


def _risks(stakes: Stakes, piece: Piece, rows: range) -> list[float]:
    """The worth that it can expect to lose in each row."""
    if stakes.state.first == piece.ship.side:
        rams_drawn = RAMS_DRAWN
    else:
        rams_drawn = RAMS_DRAWN_LATER if stakes.rounds_left else 0
    risks = dict.fromkeys(rows, 0.0)
    for enemy in stakes.threats:
        other = enemy.ship
        loss = FIRE_DRAWN * piece.loss_to(enemy.rating.blow)
        chances = enemy.rating.hit_chances(piece.rating, other.su)
        for su in rows:
            risks[su] += chances[su] * loss
        if rams_drawn and enemy.worth * RAMMER < piece.worth:
            lost = piece.worth * piece.share_lost(other) - enemy.worth * enemy.share_lost(piece.ship) / 2
            ram = rams_drawn * enemy.rating.ram_chance * max(0, lost)
            for su in range(toward(other, rows[0]), toward(other, rows[-1]) + 1):
                if su in risks:
                    risks[su] += ram
    return list(risks.values())


def _reason(stakes: Stakes, piece: Piece, mark: Ship, to: int) -> str:
    ship = piece.ship
    for enemy in stakes.threats:
        other = enemy.ship
        if enemy.worth * RAMMER < piece.worth and within_move(other, ship.su) and not within_move(other, to):
            return f"Keeps out of ramming reach of {other.name}"
    if not piece.rating.blow:
        return (
            "Cannot fire, and keeps clear"
            if abs(to - mark.su) > abs(ship.su - mark.su)
            else "Cannot fire, and looks for a ram"
        )
    if stakes.state.sites and any(stakes.bombardment(each, each.ship.su) for each in stakes.enemies):
        return "Takes station where it can engage the ships that would bombard"
    if abs(to - mark.su) < abs(ship.su - mark.su):
        return f"Closes on {mark.name}"
    return "Moves to where its guns count for most against the enemy's"
