"""How a fighter's card, or a whole gang, differs from what it was."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sim.engine.events import Tone
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame.gang import CAPTURED, LAID_UP
from sim.games.skirmish.rules.postgame.injuries import NAMES
from sim.words import signed

MILDER: dict[str, Tone] = {CAPTURED: "away", LAID_UP: "warning", NAMES["scars"][0]: "plain"}
RETURNS = {CAPTURED: "Freed", LAID_UP: "Fit again"}


class Change(NamedTuple):
    words: str
    tone: Tone = "plain"


def short_name(characteristic: str) -> str:
    return "Ld" if characteristic == "ld" else characteristic.upper()


def card_changes(was: Fighter, now: Fighter) -> list[Change]:
    """All but experience, with the gains last."""
    suffered = (Counter(now.injuries) - Counter(was.injuries)).elements()
    healed = (Counter(was.injuries) - Counter(now.injuries)).elements()
    changes = [Change(each, MILDER.get(each, "harm")) for each in suffered]
    changes += [Change(RETURNS.get(each, f"No {each.lower()}"), "good") for each in healed]
    for key, value in vars(now.profile).items():
        if by := value - getattr(was.profile, key):
            changes.append(Change(f"{signed(by)} {short_name(key)}", "good" if by > 0 else "harm"))
    known = [each.name for each in was.skills]
    kept = [each.name for each in now.skills]
    changes += [Change(each.title, "good") for each in now.skills if each.name not in known]
    changes += [Change(f"No {each.title}", "warning") for each in was.skills if each.name not in kept]
    if now.role != was.role:
        changes.append(Change(f"Now {now.role}", "good"))
    return sorted(changes, key=lambda each: each.tone == "good")


def damage_changes(was: Collection[str], now: Mapping[str, int]) -> list[Change]:
    """Of an HQ ship, given the systems that were damaged, and the points that each has lost now."""
    changes = [Change(f"{system.capitalize()} −{lost}", "harm") for system, lost in now.items()]
    return changes + [Change(f"{system.capitalize()} mended", "good") for system in was if system not in now]
