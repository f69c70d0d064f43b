"""How the skirmish's commands say what they were asked."""

from rich.text import Text

from sim.games.skirmish.lab.plan import pattern_of
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.stunts import declared
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import surface_name
from sim.games.skirmish.rules.state import Skirmish
from sim.table.terrain import Spot
from sim.terminal.printing import coordinates, heading
from sim.words import listed


def where(state: Skirmish, at: Spot) -> str:
    return f"{coordinates(at)} on {surface_name(state, at)}"


def landing_heading(state: Skirmish, ship: Craft, lz: Spot, stunts: tuple[str, ...]) -> Text:
    flown = [stunt.title for stunt in declared(state.rules, stunts)]
    notes = state.scenario.name, ship.name, f"Ld {ship.ld}", listed(flown) or "no stunts"
    return heading(f"Landing at {where(state, lz)}", ", ".join(notes))


def strike_heading(state: Skirmish, weapon: SupportWeapon, aim: Spot, strip_heading: float) -> Text:
    targeting = state.hq(state.side).targeting
    notes = f"Targeting {targeting}, deviation {weapon.deviation}, {pattern_of(weapon, strip_heading)}"
    return heading(f"{weapon.name.capitalize()} at {where(state, aim)}", f"{state.scenario.name}, {notes}")
