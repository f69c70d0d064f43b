import ast
import re
from pathlib import Path

from docs.make import generated
from sim.lessons.reference import STANDINGS, search
from sim.skirmish.kit import STOCK_RULES
from sim.skirmish.movement import RULES

ROOT = Path(__file__).parents[2]


def test_every_rule_that_an_event_can_carry_has_an_entry():
    """Any text in the rules' code that is shaped like a rule's name must be a rule or a setting."""
    from sim.skirmish import events

    makers = {"Event", "Wording", "TurnBegan", "GameOver", *vars(events)}
    named = set(RULES.values())
    for path in (ROOT / "sim" / "skirmish").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in makers and node.args:
                named |= {node.args[0].value} if isinstance(node.args[0], ast.Constant) else set()
            elif isinstance(node, ast.Constant) and re.fullmatch(r"[a-z-]+\.[a-z-]+", str(node.value)):
                named |= {node.value} - STOCK_RULES.settings.keys() - {"support.toml", "ground.toml"}
    assert len(named) > 40
    assert named <= STOCK_RULES.rules.keys()


def test_every_entry_is_whole():
    for rule in STOCK_RULES.rules.values():
        assert rule.title and rule.chapter and "{" not in STOCK_RULES.explain(rule.name)
        assert set(rule.standing.split(", ")) <= STANDINGS.keys()


def test_a_search_puts_titles_first_and_finds_switches():
    assert search(STOCK_RULES, "Overshoot")[0].name == "landing.overshoot"
    assert search(STOCK_RULES, "pot_shots_at")[0].name == "landing.pot-shot-sight"
    assert search(STOCK_RULES, "zeppelin") == []


def test_the_docs_are_made_from_the_rulebook():
    for path, text in generated().items():
        assert path.read_text("utf-8") == text, "run `python -m docs.make pages`"
