"""The shipped scenes as a menu lists them, and finding one by its name, by a rule or by any words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sim.catalogue import game_named, usual_game
from sim.files.text import parse_toml, read_text
from sim.lessons.reference import search
from sim.shipped import ASSETS
from sim.words import plain

SCENES = ASSETS / "scenes"


class Billing(NamedTuple):
    """What can be said of a scene without playing it."""

    id: str
    game: str
    title: str
    rules: tuple[str, ...]

    @property
    def rule_titles(self) -> list[str]:
        rules = game_named(self.game).rules.rules
        return [rules[name].title for name in self.rules]


def shipped_scenes() -> dict[str, Path]:
    """By id, in order. A file's name is its place in the order, then its id."""
    return {path.stem.partition("-")[2]: path for path in sorted(SCENES.glob("*.toml"))}


@cache
def billings() -> tuple[Billing, ...]:
    files = {name: parse_toml(read_text(path), name) for name, path in shipped_scenes().items()}
    return tuple(
        Billing(name, file.get("game", usual_game()), file["name"], tuple(file["scene"]["shows"]))
        for name, file in files.items()
    )


def showing(rule: str) -> Billing | None:
    """The scene that makes most of a rule: the one that names it soonest."""
    found = (each for each in billings() if rule in each.rules)
    return min(found, key=lambda each: each.rules.index(rule), default=None)


def matching(query: str) -> list[Billing]:
    """Those with every word in their title, then in their rules' titles, then in those rules' text."""
    words = plain(query).split("-")

    def has(texts: Sequence[str]) -> bool:
        starts = plain(" ".join(texts)).replace(".", "-")
        return all(f"-{word}" in f"-{starts}" for word in words)

    every = billings()
    games = {each.game for each in every}
    told_of = {rule.name for game in games for rule in search(game_named(game).rules, query)}
    by_title = [each for each in every if has([each.title, each.id])]
    by_rule = [each for each in every if has([each.title, *each.rules, *each.rule_titles])]
    by_text = [each for each in every if told_of.intersection(each.rules)]
    return list(dict.fromkeys([*by_title, *by_rule, *by_text]))
