"""Units in words."""

from collections import Counter

from sim.engine.rulebook import shown
from sim.games.massed.odds import chance_to_act
from sim.games.massed.rules.field import COVERS
from sim.games.massed.rules.fighting.aiming import dice_of
from sim.games.massed.rules.fighting.barrage import Ship
from sim.games.massed.rules.fighting.firing import still_to_fire
from sim.games.massed.rules.fighting.sight import engagements
from sim.games.massed.rules.fighting.suppression import as_target, dice_needed, in_use, share_kept
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.victory import fate
from sim.games.massed.rules.units import Profile, Unit, Weapon
from sim.games.massed.wording import effect_in_words
from sim.words import centimetres, count, listed, signed


def weapon_line(weapon: Weapon) -> str:
    line = f"{centimetres(weapon.range)}, hits on {weapon.to_hit}+"
    return f"{line}, save {shown(weapon.save)}" if weapon.save else line


def profile_line(profile: Profile) -> str:
    save = f"save {profile.save}+" if profile.save else "no save"
    return f"{save}, assault {signed(profile.assault)}"


def cover_of(state: Massed, unit: Unit, brief: bool = False) -> str:
    """The cover that a unit's stands have, or nothing if all are in the open."""
    covers = Counter(COVERS[each] for each in state.field.cover(unit.points).tolist() if each)
    among = f" of {unit.models}" if not brief and len(covers) == 1 else ""
    return ", ".join(
        f"{many}{among} in {cover} cover" if many < unit.models else f"{cover} cover"
        for cover, many in covers.items()
    )


def doing(state: Massed, unit: Unit) -> str:
    """What a unit is doing in the fire phases."""
    if unit.falling_back:
        return "falling back"
    if unit.may_act is False:
        return "pinned"
    if still_to_fire(state, unit):
        return "passed its check" if unit.may_act else "yet to fire"
    return "charging" if unit.order == "charge" else "done firing"


def dossier(state: Massed, unit: Unit) -> str:
    lines = [f"{unit.name} · {unit.models} of {count(len(unit.stands), 'stand')}"]
    if not unit.models:
        return f"{lines[0]}\n{fate(unit)[0]}"
    lines.append(f"Moves {centimetres(unit.move)}, morale {unit.morale}+")
    kinds = Counter(each.profile for each in unit.alive)
    lines += [f"{many} × {kind.name}: {profile_line(kind)}" for kind, many in kinds.items()]
    lines += [f"{many} × {each.name}: {weapon_line(each)}" for each, many in unit.dice.items()]
    if cover := cover_of(state, unit):
        lines.append(cover.capitalize())
    if unit.counters:
        may_act = float(chance_to_act(state.rules, unit))
        effect = effect_in_words(may_act, share_kept(state.rules, unit.counters))
        lines.append(f"{count(unit.counters, 'counter')}: {effect}")
    if unit.fresh:
        lines.append(f"{count(unit.fresh, 'counter')} cannot be removed until next turn")
    if in_use(state.rules):
        target = as_target(state.rules, unit)
        armour = ", and small arms count for less" if target.armoured else ""
        lines.append(f"Its next counter takes {dice_of(dice_needed(state.rules, target))}{armour}")
    if foes := engagements(state).get(unit.name):
        lines.append(f"In close combat with {listed(sorted(foes))}")
    if unit.falling_back:
        lines.append("Broken: it must rally or rout" if unit.broken else "Falling back from a psychic attack")
    return "\n".join(lines)


def ship_line(rules: Rules, ship: Ship) -> str:
    orbits = {dice: name.replace("-", " ") for name, dice in rules.settings["side-1.orbit"].named.items()}
    orbit = orbits.get(ship.orbit, f"deviation {ship.orbit}")
    return f"{orbit.capitalize()}, Targeting {ship.targeting}"
