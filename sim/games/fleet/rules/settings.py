"""The fleet action's switches and numbers, as mypy sees them.

Do not edit: `python -m docs.make pages` writes this from assets/rules, where their ranges and texts are.
"""

from typing import Literal, Protocol

from sim.engine.rulebook import Rulebook


class _Check(Protocol):
    average: int
    good: int
    elite: int
    wounded: int


class _Gunnery(Protocol):
    range: int
    per_su: int


class _Critical(Protocol):
    explodes: int
    system: int
    shaken: int
    crew_lost: int


class _Systems(Protocol):
    screens: int
    sensors: int


class _Victory(Protocol):
    rounds: int


class _Wing(Protocol):
    bonus: int


class _Tow(Protocol):
    smaller: int


class _Dock(Protocol):
    larger: int


class _Ram(Protocol):
    run_up: int


class _Board(Protocol):
    smaller: int
    modifier: int


class _Surface(Protocol):
    scale: int
    at_rest: int
    in_flight: int


class _Bombardment(Protocol):
    deaths: int


class _Evacuation(Protocol):
    percent: int
    marshal: int


class _Repair(Protocol):
    weeks: int
    in_space: int
    recruits: int


class Rules(Rulebook):
    ram_larger_ignores: Literal["7-8", "1-2"]
    yard: Literal["first-class", "ordinary", "none"]
    check: _Check
    gunnery: _Gunnery
    critical: _Critical
    systems: _Systems
    victory: _Victory
    wing: _Wing
    tow: _Tow
    dock: _Dock
    ram: _Ram
    board: _Board
    surface: _Surface
    bombardment: _Bombardment
    evacuation: _Evacuation
    repair: _Repair
