"""What `check` and `play` do with a campaign or its save."""

from pathlib import Path

from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.catalogue import GAMES
from sim.engine.campaign import Branch, Plan, PlannedBattle
from sim.errors import BadInput
from sim.files import given
from sim.files.save import Save, read_save
from sim.terminal.options import Options
from sim.terminal.printing import heading, show, table, words
from sim.words import count, listed


def new_campaign(source: str, seed: int | None, options: Options, gangs: tuple[str, ...]) -> Save:
    plan = load_campaign(source, options, gangs)
    return Running.start(plan, given.seed(seed), code=options.code).as_save()


def resumed_campaign(path: Path, saved: Save, options: Options, stock_rules: bool) -> Save:
    """With its house rules in Python given again, or else given up."""
    running = Running(saved)
    running.use_house(options)
    if stock_rules:
        running.use_stock_rules()
    if not running.result and (missing := running.missing_house()):
        again = " ".join(f"--house {name}" for name in missing)
        raise BadInput(
            f"{path}: This campaign has house rules in Python, and a save does not hold their code. "
            f"Add {again} to play on with them, or --stock-rules to play on without them."
        )
    return running.as_save()


def check_campaign(source: str, options: Options, gangs: tuple[str, ...], as_json: bool) -> None:
    plan = load_campaign(source, options, gangs)
    Running.start(plan, 0, code=options.code)
    course = ((each.name, GAMES[each.game].title, _leads(plan, each)) for each in plan.battles)
    show(
        as_json,
        _passed(plan),
        heading(f"{plan.name}: no faults", f"A campaign of {count(len(plan.battles), 'battle')}"),
        words(f"House rules: {listed(each.name for each in plan.house)}") if plan.house else None,
        table(("Battle", "Game", "Leads to"), course),
    )


def check_campaign_save(path: Path, as_json: bool) -> None:
    running = Running(read_save(path))
    for _ in running.legs():  # each is checked as it is unpacked
        pass
    plan = running.plan
    reached = f"{'after' if running.in_interlude else 'at'} {running.battle.name}"
    about = running.result.reason if running.result else f"A saved campaign, {reached}"
    facts = _passed(plan) | {"battle": running.battle.name, "finished": running.result is not None}
    show(as_json, facts, heading(f"{plan.name}: no faults", about))


def _passed(plan: Plan) -> dict[str, object]:
    return {
        "ok": True,
        "faults": [],
        "name": plan.name,
        "battles": [each.game for each in plan.battles],
        "playable": True,
        "house": [each.name for each in plan.house],
    }


def _leads(plan: Plan, battle: PlannedBattle) -> str:
    places = [_place(plan, each) for each in battle.leads]
    if len(set(places)) == 1:
        return places[0]
    results = [*(f"Won by {each.name}" for each in plan.sides), "Drawn"]
    return "\n".join(f"{result}: {place}" for result, place in zip(results, places, strict=True))


def _place(plan: Plan, branch: Branch) -> str:
    if not branch.decided:
        return branch.battle or f"The end, decided by the {plan.victory}"
    if branch.winner is None:
        return "The end, in a draw"
    return f"The end, won by {plan.sides[branch.winner].name}"
