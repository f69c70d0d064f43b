"""Findings for other programs: as JSON's plain data, and as a sheet with a row a game."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sim.files.atomic import write_whole
from sim.files.spreadsheet import csv_bytes
from sim.playtest.findings import WINS, ArmFindings, Findings
from sim.playtest.matchup import Failure, Matchup, Row, key_of
from sim.playtest.stats import Difference
from sim.playtest.verdicts import balance, first_turn, sway_method, sway_verdict, verdict, warnings


def facts(findings: Findings) -> dict[str, Any]:
    """The baseline's figures are at the top."""
    plan = findings.plan
    return {
        "scenario": plan.base.name,
        "seed": plan.seeds[0],
        "players": dict(zip(findings.sides, plan.policies, strict=True)),
        "stopped": findings.stopped,
        "stopped_by": findings.fault or None,
        **_arm(findings, findings.base, balance(findings)),
        "balance": _balance(findings),
        "measure": plan.measure or None,
        "first_turn": None if findings.first is None else _first_turn(findings, findings.first),
        "versus": [_variant(findings, arm) for arm in findings.variants],
    }


def _balance(findings: Findings) -> dict[str, Any] | None:
    found = findings.balance
    if not found:
        return None
    side = findings.sides[found.side]
    return {"state": found.state, "side": side, **found.share._asdict(), "games_needed": found.needed}


def _variant(findings: Findings, arm: ArmFindings) -> dict[str, Any]:
    changes = arm.planned.changes
    return _arm(findings, arm, verdict(findings, arm)) | {
        "changes": {**arm.matchup.changes, **{each.name: each.value for each in changes}},
        "differences": [each.text for each in changes],
        "games_changed": arm.parted,
        "hardly_fired": {each.rule: each.after._asdict() for each in findings.hardly_fired(arm)},
        "warnings": warnings(findings, arm),
    }


def _first_turn(findings: Findings, side: int) -> dict[str, Any]:
    won = findings.base.estimates.get(WINS[side])
    advantage = findings.first_turn
    return {
        "side": findings.sides[side],
        "wins": won.value if won else None,
        "advantage": _difference(advantage) if advantage else None,
        "failed": _failed(findings.arms[-1]) if findings.plan.first_turn else [],
        "verdict": first_turn(findings),
    }


def _difference(found: Difference) -> dict[str, Any]:
    return {
        "change": found.change,
        "luck": found.luck,
        "real": found.real,
        "detectable": found.detectable,
        "worth_seeing": found.matters,
        "games_needed": found.needed,
    }


def _failed(arm: ArmFindings) -> list[dict[str, Any]]:
    return [each._asdict() for each in arm.failures]


def _house(matchup: Matchup) -> dict[str, list[str]]:
    return {"house": [each.name for each in matchup.house], "swapped": sorted(matchup.rules.functions)}


def _arm(findings: Findings, arm: ArmFindings, said: tuple[str, str]) -> dict[str, Any]:
    measures = {}
    for measure, estimate in arm.estimates.items():
        figures = estimate._asdict()
        if measure in arm.differences:
            figures |= _difference(arm.differences[measure])
        measures[key_of(measure, findings.sides)] = figures
    return {
        "changes": dict(arm.matchup.changes),
        **_house(arm.matchup),
        "games": len(arm.rows),
        "wins": {name: arm.outcomes[side] for side, name in enumerate(findings.sides)},
        "draws": arm.outcomes[None],
        "failed": _failed(arm),
        "verdict": ". ".join(said).strip(),
        "measures": measures,
        "rules": {name: firing._asdict() for name, firing in arm.fired.items()},
        "never_fired": arm.never_fired,
        **(_campaign(findings, arm) if findings.of_campaign else {}),
        "rows": [_row(findings, arm, row) for _, row in sorted(arm.results.items())],
    }


def _campaign(findings: Findings, arm: ArmFindings) -> dict[str, Any]:
    sways = [
        {
            "battle": each.battle,
            "on": each.on,
            "later": list(each.later),
            "side": findings.sides[0],
            "after_win": each.after_win._asdict(),
            "after_loss": each.after_loss._asdict(),
            "sway": each.size,
            "low": each.low,
            "high": each.high,
            "real": each.real,
            "games_needed": each.needed,
            "verdict": sway_verdict(each),
        }
        for each in arm.sways
    ]
    return {"campaign": arm.matchup.name, "sways": sways, "sways_note": sway_method(findings, arm)}


def _row(findings: Findings, arm: ArmFindings, row: Row | Failure) -> dict[str, Any]:
    """A game, under the titles that the sheet gives it."""
    if isinstance(row, Failure):
        return {"seed": row.seed, "result": "failed", "winner": None, "reason": row.reason, "turns": None}
    keys = (key_of(each, findings.sides) for each in arm.matchup.measures)
    return {
        "seed": row.seed,
        "result": "draw" if row.winner is None else "win",
        "winner": None if row.winner is None else findings.sides[row.winner],
        "reason": row.reason,
        "turns": row.turns,
        **dict(zip(keys, map(float, row.totals), strict=True)),
    }


def write_games(findings: Findings, path: Path) -> None:
    write_whole(path, csv_bytes(_sheet(findings)))


def _sheet(findings: Findings) -> Iterator[list[object]]:
    keys = [[key_of(each, findings.sides) for each in arm.matchup.measures] for arm in findings.arms]
    measures = list(dict.fromkeys(key for own in keys for key in own))
    titles = ["arm", "seed", "result", "winner", "reason", "turns", *measures]
    blanks = [""] * (1 + len(measures))  # for the turns and measures of a game that failed
    # Each of these columns is there only if some arm has something in it.
    last = [key for key in ("house", "swapped") if any(_house(arm.matchup)[key] for arm in findings.arms)]
    yield [*titles, *last]
    for arm, own in zip(findings.arms, keys, strict=True):
        house = [", ".join(_house(arm.matchup)[key]) for key in last]
        for seed, row in sorted(arm.results.items()):
            if isinstance(row, Failure):
                yield [arm.label, seed, "failed", "", row.reason, *blanks, *house]
            else:
                result = ("draw", "") if row.winner is None else ("win", findings.sides[row.winner])
                found = dict(zip(own, row.totals, strict=True))
                totals = [f"{found[each]:g}" if each in found else "" for each in measures]
                yield [arm.label, seed, *result, row.reason, row.turns, *totals, *house]
