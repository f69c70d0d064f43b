"""A study as a list of figures for people, and as plain data for scripts and spreadsheets."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from sim.engine.rulebook import Value
from sim.games.skirmish.lab.best import Survey, tapes
from sim.games.skirmish.lab.drops import expected
from sim.games.skirmish.lab.goals import hits
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.lab.study import Study
from sim.games.skirmish.lab.stunts import LEADERSHIPS, Ranked, by_best_lz, by_leadership
from sim.games.skirmish.odds.scatter import LandingOdds, StrikeOdds
from sim.table.terrain import Point, Spot
from sim.words import inches, level, percent

OUTCOMES = {
    "on_target": "On target",
    "clear": "Off target but clear",
    "obstructed": "Obstructed",
    "overshoot": "Overshoot",
    "scatters": "Off target",
    "off_table": "Off the table",
    "sloppy": "Sloppy approach",
    "crash": "Crash",
}
ANY_HIT = {"any_enemy": "Hits any enemy", "any_friend": "Hits any friend"}
EDGES = "Lost over an edge"
POT_SHOTS = "Pot shots, if sloppy"
ARRIVAL = "Arrival, after the call"
Facts = dict[str, object]


class Figure(NamedTuple):
    value: float
    unit: Literal["chance", "inches", "number"] = "chance"
    approximate: bool = False

    def __str__(self) -> str:
        if self.unit == "chance":
            if not self.approximate:
                return percent(self.value)
            text = percent(min(0.999, max(0.001, self.value)), 0)
        elif self.unit == "inches":
            text = inches(self.value)
        else:
            text = "<0.01" if 0 < self.value < 0.005 else f"{round(self.value, 2) + 0:.2f}".replace("-", "−")
        if self.approximate and text[0] not in "<>":
            return f"≈{text}"
        return text


def change(before: Figure, after: Figure) -> str:
    """How a figure has changed: in percentage points, for a chance."""
    if after.unit == "chance":
        places = 0 if after.approximate else 1
        by = round(100 * (after.value - before.value), places)
    else:
        places = 2 if after.unit == "number" else 1
        by = round(after.value - before.value, places)
    if not by:
        return "–"
    unit = "″" if after.unit == "inches" else ""
    return f"{by:+.{places}f}{unit}".replace("-", "−")


def scored(plan: Plan, score: float) -> Figure:
    return Figure(score, "number" if plan.is_strike else "chance", plan.approximate)


def any_hit(odds: StrikeOdds) -> str:
    return f"Hits any enemy {percent(odds.any_enemy)}, any friend {percent(odds.any_friend)}"


def harm_facts(odds: StrikeOdds) -> Facts:
    return {"any_enemy": odds.any_enemy, "any_friend": odds.any_friend, "out": odds.out}


def position(at: Point | Spot) -> str:
    text = f"{round(at[0], 2):g}, {round(at[1], 2):g}"
    if len(at) == 3 and at[2]:
        text += f" ({level(at[2])})"
    return text


def house_rules(plan: Plan) -> dict[str, Value]:
    """The switches and numbers that are not at their defaults."""
    rules = plan.state.rules
    return {name: value for name, value in rules.values.items() if value != rules.settings[name].default}


def figures(study: Study) -> dict[str, dict[str, Figure]]:
    """The chief figures, by heading and label."""
    plan = study.plan
    odds = study.odds
    fire = study.fire
    outcomes = {OUTCOMES[name]: Figure(chance) for name, chance in expected(plan, odds).items()}
    found = {
        "Goal": {plan.aim_of: scored(plan, study.score)},
        "Outcome": outcomes | {"Mean miss": Figure(odds.mean_distance, "inches")},
        EDGES: {edge.capitalize(): Figure(chance) for edge, chance in odds.edges.items()},
    }
    if isinstance(odds, StrikeOdds):
        counts = zip(("Enemies", "Friends"), hits(plan.state, odds), strict=True)
        found["Hit, on average"] = {name: Figure(count, "number") for name, count in counts}
        found["Hits at least one"] = {"Enemy": Figure(odds.any_enemy), "Friend": Figure(odds.any_friend)}
    if fire and isinstance(odds, LandingOdds):
        found[POT_SHOTS] = {
            "Shots, on average": Figure(sum(fire.fires.values()), "number", fire.approximate),
            "Hull points lost": Figure(fire.hull_lost, "number", fire.approximate),
            "Shot down": Figure(fire.shot_down, "chance", fire.approximate),
        }
    turns = sum(1 - each for each in (0, *study.arrival)) if study.arrival else 0
    return found | {ARRIVAL: {"Turns, on average": Figure(turns, "number")}}


def plan_facts(plan: Plan) -> Facts:
    facts: Facts = {"scenario": plan.state.scenario.name, "load": plan.load.name}
    if plan.ship:
        facts |= {"ld": plan.ship.ld, "damage": plan.ship.damage, "stunts": list(plan.stunts)}
    else:
        facts |= {"targeting": plan.targeting, "deviation": plan.deviation, "radius": plan.load.radius}
    if plan.is_strike:
        facts |= {"blasts": plan.blasts, "length": plan.marker.length, "heading": plan.marker.heading}
    facts["goal"] = plan.strike_goal if plan.is_strike else plan.goal
    if facts["goal"] == "near":
        facts |= {"objective": list(plan.objective), "reach": plan.reach}
    return facts | {"rules": house_rules(plan)}


def survey_facts(survey: Survey) -> Facts:
    plan = survey.plan
    best = []
    for place in survey.best:
        facts: Facts = {"at": list(place.at[:2]), "height": place.at[2]}
        if isinstance(place.odds, StrikeOdds):
            foes, friends = hits(plan.state, place.odds)
            facts |= {"score": place.score, "enemies": foes, "friends": friends, **harm_facts(place.odds)}
        else:
            facts["probability"] = place.score
        best.append(facts | {"tape": {each.edge: each.length for each in tapes(plan.state.table, place.at)}})
    return {"best": best, "approximate": plan.approximate}


def study_facts(study: Study) -> Facts:
    plan = study.plan
    odds = study.odds
    fire = study.fire
    facts = plan_facts(plan) | {"at": list(odds.aim), "score": study.score, **expected(plan, odds)}
    facts |= {
        "mean_distance": odds.mean_distance,
        "edges": odds.edges,
        "levels": [{"height": height, "probability": chance} for height, chance in study.levels.items()],
        "distances": dict(enumerate(odds.distances)),
        "arrived_by": dict(enumerate(study.arrival, 1)),
        "fighters": [
            {"name": each.name, "side": each.side, "at": list(each.at)} for each in plan.state.on_table
        ],
    }
    if isinstance(odds, StrikeOdds):
        facts |= {"hit": odds.hit, **harm_facts(odds)}
    if fire:
        shooters = [
            {"name": name, "fires": fire.fires[name], "damage": lost} for name, lost in fire.damage.items()
        ]
        facts["pot_shots"] = {"hull_lost": fire.hull_lost, "shot_down": fire.shot_down, "by": shooters}
    rough = {"score": plan.approximate, "levels": not plan.is_strike, "pot_shots": fire and fire.approximate}
    return facts | {"approximate": [name for name, so in rough.items() if so]}


def stunt_facts(plan: Plan, ranking: list[Ranked]) -> Facts:
    assert plan.ship
    rows = [
        {
            "stunts": list(row.stunts),
            "score": row.score,
            "hull_lost": row.hull_lost,
            **expected(plan, row.odds),
        }
        for row in ranking
        if row.odds
    ]
    pilots = {
        stunt or "none": {ld: skill._asdict() for ld, skill in zip(LEADERSHIPS, skills, strict=True)}
        for stunt, skills in by_leadership(plan, plan.ship).items()
    }
    at_best = [
        {"stunts": list(row.stunts), "at": list(row.best.at), "score": row.best.score}
        for row in by_best_lz(plan, ranking)
        if row.best
    ]
    return {"ranking": rows, "at_best_lz": at_best, "by_leadership": pilots}


def flattened(facts: Mapping[str, object]) -> Iterator[tuple[str, str, object]]:
    """Rows of figure, name and value. The name is the path to a value within its figure."""

    def leaves(value: object, *path: object) -> Iterator[tuple[str, object]]:
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            value = " ".join(value)
        elif isinstance(value, list) and not isinstance(value[0], dict):
            value = dict(zip("xyz", value, strict=False))
        if isinstance(value, dict | list):
            for key, each in value.items() if isinstance(value, dict) else enumerate(value, 1):
                yield from leaves(each, *path, key)
        else:
            yield " ".join(map(str, path)), value

    return ((figure, name, value) for figure, each in facts.items() for name, value in leaves(each))
