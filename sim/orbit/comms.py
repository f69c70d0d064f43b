"""Getting a call through to a ship overhead."""

from collections.abc import Sequence

from sim.dice.rolls import Check, modifiers
from sim.engine.rulebook import rule
from sim.orbit.settings import OrbitRules

WEATHER = ("storm", "jamming", "machinery")


def weather(rules: OrbitRules) -> tuple[str, ...]:
    """The interference that lies over the whole table."""
    switches = {"storm": rules.storm, "jamming": rules.jamming, "machinery": rules.machinery}
    return tuple(name for name, switch in switches.items() if switch == "on")


@rule("call.comms")
def comms_check(rules: OrbitRules, communications: int, troubles: tuple[str, ...] = ()) -> Check:
    """The roll for a call to get through. `troubles` are among storm, jamming, machinery, pinned and roof."""
    named = ((trouble, int(rules.values[f"interference.{trouble}"])) for trouble in troubles)
    return Check(2, rules.call.target, modifiers(("comms", communications), *named))


def takes_a_roll(rules: OrbitRules, interference: Sequence[str]) -> bool:
    """A call on a clear channel, with no interference, always gets through."""
    return rules.channel == "noisy" or bool(interference)
