"""Hot LZ. The names in `__all__` are its Python API, as docs/api.md describes it; all else is private."""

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
    "house_rule",
    "landing_odds",
    "load",
    "ram_odds",
    "run_playtest",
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
        house_rule,
        landing_odds,
        load,
        ram_odds,
        run_playtest,
        strike_odds,
        suppression_odds,
        swap_rule,
        travel_odds,
    )
else:

    def __getattr__(name: str) -> object:
        """Fetches the API on first use, so that importing one module of `sim` does not import them all."""
        if name not in __all__:
            raise AttributeError(f"module 'sim' has no attribute '{name}'")
        from sim import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
