"""Units in words."""

from collections import Counter

from sim.engine.rulebook import shown
from sim.games.massed.rules.field import COVERS
from sim.games.massed.rules.fighting.aiming import dice_of
from sim.games.massed.rules.fighting.firing import FIRES_IN, as_target
from sim.games.massed.rules.fighting.sight import engagements
from sim.games.massed.rules.fighting.suppression import dice_needed, in_use
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.morale import chance_to_act
from sim.games.massed.rules.turn.victory import fate
from sim.games.massed.rules.units import Profile, Unit, Weapon
from sim.words import centimetres, count, listed, percent, signed


def weapon_line(weapon: Weapon) -> str:
    return f"{centimetres(weapon.range)}, hits on {weapon.to_hit}+" + f", save {shown(weapon.save)}" * bool(
        weapon.save
    )


def profile_line(profile: Profile) -> str:
    save = f"save {profile.save}+" if profile.save else "no save"
    return f"{save}, assault {signed(profile.assault)}"


def cover_of(state: Massed, unit: Unit, brief: bool = False) -> str:
    """Nothing if it is all in the open."""
    covers = Counter(COVERS[each] for each in state.field.cover(unit.points).tolist() if each)
    among = f" of {unit.models}" * (not brief and len(covers) == 1)
    return ", ".join(
        f"{many}{among} in " * (many < unit.models) + f"{cover} cover" for cover, many in covers.items()
    )


def still_to_fire(state: Massed, unit: Unit) -> bool:
    """Whether suppressing it now could stop a shot this turn."""
    if unit.order not in FIRES_IN or FIRES_IN[unit.order] in unit.done:
        return False
    return unit.order == "advance" or state.phase != "advance fire"


def doing(state: Massed, unit: Unit) -> str:
    """In the fire phases."""
    if unit.falling_back or unit.may_act is False:
        return "falling back" if unit.falling_back else "pinned"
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
        lines.append(
            f"{count(unit.counters, 'counter')}: {percent(chance_to_act(state.rules, unit), 0)} to act"
        )
    if in_use(state.rules):
        armour = ", and small arms count for less" * unit.armoured
        lines.append(f"Its next counter takes {dice_of(dice_needed(state.rules, as_target(unit)))}{armour}")
    if foes := engagements(state).get(unit.name):
        lines.append(f"In close combat with {listed(sorted(foes))}")
    if unit.falling_back:
        lines.append("Broken: it must rally or rout" if unit.broken else "Falling back from a psychic attack")
    return "\n".join(lines)
