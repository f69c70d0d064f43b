"""Damage, the critical chart, and how wings lose fighters."""

from dataclasses import replace

from sim.dice.rolls import Cup, Roll, modifiers
from sim.engine.events import Event, Tone
from sim.engine.rolling import cup_of, on
from sim.engine.rulebook import rule
from sim.games.fleet.rules.events import Critical, Damaged, Destroyed, Result, Turning
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import FRAME, SYSTEMS, Ship
from sim.games.fleet.rules.state import Play, change, put
from sim.words import count

D8 = 8
VERDICTS: dict[Result, tuple[str, Tone]] = {
    "explodes": ("Explodes", "harm"),
    "system": ("System hit", "warning"),
    "shaken": ("Shaken", "warning"),
    "ignored": ("Ignored", "good"),
}
EFFECTS = {
    "engines": "It is dead in the water",
    "weapons": "It cannot fire",
    "jump drive": "It cannot jump",
    "screens": "It is easier to hit",
    "sensors": "Its aim is worse",
    "communications": "It cannot launch wings",
    FRAME: "Its critical rolls are worse",
}


@rule("wing.losses")
def holed(rules: Rules, ship: Ship, points: int) -> Ship:
    hull = max(0, ship.hull - points)
    return ship.but(hull=hull, fighters=min(ship.fighters, hull // ship.fighter_hull + 1))


@rule("fleet.critical")
def chart(rules: Rules, cup: Cup, shaken: bool, larger: bool = False) -> tuple[Roll, Result]:
    """`larger` is for the roll of the larger ship in a collision."""
    roll = Roll(
        cup.roll("fleet.critical", 1, D8), modifiers(("shaken", rules.critical.shaken * shaken)), sides=D8
    )
    total = max(1, roll.total)
    if larger and str(total) in rules.ram_larger_ignores.split("-"):
        return roll, "ignored"
    if total <= rules.critical.explodes:
        return roll, "explodes"
    return roll, "system" if total <= rules.critical.system else "shaken"


def after_critical(ship: Ship, result: Result) -> Ship:
    """All that bears on its next critical roll."""
    if result == "shaken" and not ship.shaken:
        return ship.but(damaged=(*ship.damaged, FRAME))
    if result != "explodes":
        return ship
    if ship.fighters > 1:
        return _down_to(ship, ship.fighters - 1)
    return ship.but(stage="destroyed", hull=0)


def is_casualty(rules: Rules, face: int) -> bool:
    """Whether this roll loses one of a shaken crew."""
    return face >= rules.critical.crew_lost


def after_casualties(ship: Ship, lost: int) -> Ship:
    """A wing loses each fighter that is left with no pilot, except the last, which drifts."""
    left = ship.hands - lost
    fighters = max(1, min(ship.fighters, left))
    return _down_to(ship, fighters).but(crew=min(ship.crew, left))


def _down_to(wing: Ship, fighters: int) -> Ship:
    hull = wing.hull - wing.fighter_hull * (wing.fighters - fighters)
    return wing.but(fighters=fighters, hull=max(0, hull))


def damage(play: Play, name: str, roll: Roll, points: int, rule: str, how: str = "") -> bool:
    """Say whether that calls for a critical roll."""
    before = play.state.ships[name]
    put(play, ship := holed(play.state.rules, before, points))
    text = f"{roll}{how}. Hull {ship.hull} of {ship.design.hull}"
    verdict = f"−{points} hull" if points else "No harm"
    tone: Tone = "harm" if points else "plain"
    play.emit(
        Damaged(
            rule,
            f"Damage to {name}",
            verdict,
            text,
            tone,
            side=ship.side,
            target=name,
            roll=roll,
            points=points,
        )
    )
    lose_fighters(play, before, ship, "wing.losses")
    return bool(points) and not ship.hull


def critical(play: Play, name: str, rule: str = "fleet.critical", larger: bool = False) -> None:
    before = play.state.ships[name]
    if before.stage == "destroyed":
        return
    roll, result = chart(play.state.rules, cup_of(play, before), before.shaken, larger)
    ship, (verdict, tone) = after_critical(before, result), VERDICTS[result]
    if ship.stage != "destroyed":  # else the ship stays on show until its dice have fallen
        put(play, ship)
    text = f"{roll}" + ", which the larger ship ignores" * (result == "ignored")
    rule = "ram.larger" if result == "ignored" else rule
    play.emit(on(ship, Critical(rule, f"Critical on {name}", verdict, text, tone, roll=roll, result=result)))
    if ship.stage == "destroyed":
        destroy(play, name, "It blows apart")
    elif result == "explodes":
        lose_fighters(play, before, ship, "wing.collisions")
    elif result == "system":
        _system(play, ship)
    elif result == "shaken":
        _shake(play, ship)


def destroy(play: Play, name: str, text: str, rule: str = "fleet.critical") -> None:
    ship = change(play, name, stage="destroyed", hull=0)
    inside = [each for each in play.state.held(ship) if each.docked]
    untangle(play)
    play.emit(on(ship, Destroyed(rule, name, "Destroyed", text, "harm")))
    for each in inside:
        destroy(play, each.name, f"It was docked in {name}", "dock")


def untangle(play: Play) -> None:
    """Drop every grapple and boarding that can no longer be kept up, and cutting that is not needed."""
    ships = play.state.ships
    for ship in ships.values():
        if ship.held_by:
            holder = ships[ship.held_by]
            kept = holder.stage != "destroyed" if ship.docked else holder.powered
            if not kept or not ship.dead or ship.stage == "destroyed":
                change(play, ship.name, held_by="", docked=False, allowed=False)
        if ship.boarding:
            target = ships[ship.boarding]
            if not (
                ship.exposed and target.exposed and ship.crew and not ship.off and ship.side != target.side
            ):
                change(play, ship.name, boarding="", cutting=0)
            elif target.dead and ship.cutting:
                change(play, ship.name, cutting=0)


def _system(play: Play, ship: Ship) -> None:
    roll = Roll(cup_of(play, ship).roll("fleet.systems"))
    system = SYSTEMS[roll.total - 1]
    text = EFFECTS[system]
    if system in ship.damaged or (system == "jump drive" and not ship.design.jumps):
        text = "That was damaged already" if system in ship.damaged else "It has none to lose"
    else:
        change(play, ship.name, damaged=(*ship.damaged, system))
        untangle(play)
    title = f"{ship.name}'s systems"
    play.emit(on(ship, Turning("fleet.systems", title, system.capitalize(), text, "warning", roll=roll)))


def _shake(play: Play, before: Ship) -> None:
    if not before.crew:
        return
    rules = play.state.rules
    faces = cup_of(play, before).roll("fleet.critical", before.hands)
    lost = sum(is_casualty(rules, face) for face in faces)
    ship = after_casualties(before, lost).but(wounded=bool(before.captain))
    put(play, ship)
    untangle(play)
    text = f"Each {rules.critical.crew_lost} loses one, leaving {ship.hands}"
    if ship.wounded:
        text += f". {ship.captain} is wounded"
    verdict = f"{lost} lost" if lost else "None lost"
    tone: Tone = "harm" if lost else "plain"
    play.emit(
        on(ship, Turning("fleet.critical", f"{ship.name}'s crew", verdict, text, tone, roll=Roll(faces)))
    )
    lose_fighters(play, before, ship, "wing.pilots")


def lose_fighters(play: Play, before: Ship, wing: Ship, rule: str) -> None:
    """Log each fighter that a wing has lost since `before`. A named pilot leaves the wing instead."""
    for left in range(before.fighters - 1, wing.fighters - 1, -1):
        wingmen = play.state.ships[wing.name].wingmen
        if len(wingmen) < left:
            text = f"It is down to {count(left, 'fighter')}"
            play.emit(on(wing, Destroyed(rule, wing.name, "Fighter lost", text, "harm")))
            continue
        pilot, design = wingmen[-1], replace(wing.design, name="fighter", hull=wing.fighter_hull, fighters=1)
        own = {key: getattr(wing, key) for key in ("station", "quality", "piloted", "fired")}
        alone = Ship.new(pilot, wing.side, design, wing.su, hull=0, captain=pilot, **own)
        put(play, play.state.ships[wing.name].but(wingmen=wingmen[:-1]), alone)
        text = f"Falls out of {wing.name} with 0 hull points, and rolls on the critical chart"
        play.emit(on(alone, Event("wing.named-pilot", pilot, "Leaves the wing", text, "warning")))
        critical(play, pilot)
