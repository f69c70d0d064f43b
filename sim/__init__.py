"""Hot LZ. The names in `__all__` are its Python API, as docs/api.md describes it; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

import sim.games  # noqa: F401 (it hands the games to the catalogue)

__all__ = [
    "BadInput",
    "Check",
    "Game",
    "Roll",
    "best_lz",
    "best_strike",
    "comms_odds",
    "fight_odds",
    "house_rule",
    "landing_odds",
    "load",
    "ram_odds",
    "run_playtest",
    "shot_odds",
    "strike_odds",
    "suppression_odds",
    "swap_rule",
    "travel_odds",
]

if TYPE_CHECKING:
    from sim.api import (
        BadInput,
        Check,
        Game,
        Roll,
        best_lz,
        best_strike,
        comms_odds,
        fight_odds,
        house_rule,
        landing_odds,
        load,
        run_playtest,
        shot_odds,
        strike_odds,
        swap_rule,
        travel_odds,
    )
    from sim.games.fleet.api import ram_odds
    from sim.games.massed.api import suppression_odds
else:
    # A script about a skirmish need not wait for the other two games to load.
    _HOMES = {"ram_odds": "sim.games.fleet.api", "suppression_odds": "sim.games.massed.api"}

    def __getattr__(name: str) -> object:
        """Fetches the API on first use, so that importing one module of `sim` does not import them all."""
        if name not in __all__:
            raise AttributeError(f"module 'sim' has no attribute '{name}'")
        return getattr(import_module(_HOMES.get(name, "sim.api")), name)

    def __dir__() -> list[str]:
        return __all__
