import ast
import re
from pathlib import Path

import pytest

from docs.make import generated
from sim.catalogue import GAMES, game_named
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.lessons.reference import STANDINGS, search
from sim.saved import KINDS

ROOT = Path(__file__).parents[2]


def nodes_of(*packages):
    paths = (path for package in packages for path in (ROOT / "sim" / package).rglob("*.py"))
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def outcomes(node):
    """The texts that an expression can plainly come to."""
    if isinstance(node, ast.IfExp):
        return outcomes(node.body) | outcomes(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_an_event_can_carry_has_an_entry(game):
    """Whatever an event is made with, and any text shaped like a rule's name that is not a setting."""
    rules, nodes, makers, named = (
        game_named(game).rules,
        nodes_of(f"games/{game}/rules"),
        {"Event"},
        set(),
    )
    classes = [node for node in (*nodes_of("engine"), *nodes) if isinstance(node, ast.ClassDef)]
    for _ in range(3):  # subclasses of subclasses
        makers |= {each.name for each in classes if makers & {getattr(base, "id", "") for base in each.bases}}
    for node in nodes:
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in makers and node.args:
            named |= outcomes(node.args[0])
        elif isinstance(node, ast.Constant) and re.fullmatch(r"[a-z-]+\.(?!toml)[a-z-]+", str(node.value)):
            named |= {node.value} - rules.settings.keys() - KINDS.keys()
    assert len(named) > 15
    assert named - rules.rules.keys() == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_is_whole(game):
    rules = game_named(game).rules
    for rule in rules.rules.values():
        assert rule.title and rule.chapter and "{" not in rules.explain(rule.name)
        assert set(rule.standing.split(", ")) <= STANDINGS.keys()


def test_a_search_puts_titles_first_and_finds_switches():
    assert search(STOCK_RULES, "Overshoot")[0].name == "landing.overshoot"
    assert search(STOCK_RULES, "pot_shots_at")[0].name == "landing.pot-shot-sight"
    assert search(STOCK_RULES, "pot shot")[0].title == "Pot shots"
    assert search(STOCK_RULES, "zeppelin") == []


def test_the_docs_are_made_from_the_rulebook():
    for path, text in generated().items():
        assert path.read_text("utf-8") == text, "run `python -m docs.make pages`"
