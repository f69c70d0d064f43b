"""One search through the glossaries and the rules of every game, and the glossary's page."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from sim.catalogue import GAMES, game_named
from sim.engine.rulebook import Rule, Rulebook
from sim.lessons.glossary import Glossary, Meaning, meanings, spelling
from sim.lessons.reference import search
from sim.words import plain

# How well a topic answers a search, best first.
THE_TERM, THE_RULE, ITS_RULE, A_FORM, IN_TITLE, IN_MEANING, IN_RULE = range(7)
SHORT = 2  # a term of so few letters, such as SU, is not also looked for inside other words


class Topic(NamedTuple):
    """A rule, or a term and the rule that it leads to."""

    game: str
    book: Rulebook
    rule: Rule
    meaning: Meaning | None = None

    @property
    def title(self) -> str:
        return self.meaning.term.title if self.meaning else self.rule.title


def game_with(book: Rulebook) -> str:
    return next(name for name in GAMES if type(game_named(name).rules) is type(book))


def books_with(first: Rulebook) -> dict[str, Rulebook]:
    """Every game's rules by its name. That book comes first, in place of its game's stock one."""
    own = game_with(first)
    return {own: first} | {name: game_named(name).rules for name in GAMES if name != own}


@lru_cache(4)
def glossary_for(book: Rulebook, names: frozenset[str], any_game: bool) -> Glossary:
    return Glossary(books_with(book).values() if any_game else [book], names)


def term_topics(game: str, book: Rulebook) -> list[Topic]:
    return [Topic(game, book, each.rule, each) for each in meanings(book)]


def look_up(books: Mapping[str, Rulebook], query: str) -> list[Topic]:
    """Best first. The first game's topics come before the others', except for the very term asked for."""
    query = query.strip()
    query = query.strip("\"'“”‘’") if query[:1] in "\"'“‘" and any(map(str.isalnum, query)) else query
    ranked = [
        ((rank != THE_TERM, place > 0, rank), topic)
        for place, (game, book) in enumerate(books.items())
        for rank, topic in _matches(game, book, query)
    ]
    if len(query) <= SHORT and any(rank == THE_TERM for (*_, rank), _ in ranked):
        ranked = [(order, topic) for order, topic in ranked if order[-1] <= ITS_RULE]
    found: dict[object, Topic] = {}
    for _, topic in sorted(ranked, key=lambda each: each[0]):
        # A term that games share is listed once, and a term's page holds the rule of the same title.
        shared = topic.meaning and len(topic.meaning.term.rules) > 1
        found.setdefault(topic.title if shared else (topic.rule.name, plain(topic.title)), topic)
    return list(found.values())


def _matches(game: str, book: Rulebook, query: str) -> Iterator[tuple[int, Topic]]:
    asked = spelling(query)
    for meaning in meanings(book):
        topic = Topic(game, book, meaning.rule, meaning)
        if meaning.term.is_called(query):
            yield THE_TERM, topic
            yield ITS_RULE, Topic(game, book, meaning.rule)
        elif any(f" {asked}" in f" {each}" for each in meaning.term.spellings):
            yield A_FORM, topic
        elif all(f" {word}" in f" {meaning.text.casefold()}" for word in asked.split()):
            yield IN_MEANING, topic
    for rule in search(book, query):
        title = spelling(rule.title)
        named = title == asked or rule.name == query
        yield THE_RULE if named else IN_TITLE if asked in title else IN_RULE, Topic(game, book, rule)


def glossary_page() -> str:
    lines = [
        "# Glossary",
        "",
        "<!-- Made by `python -m docs.make` from assets/rules. -->",
        "",
        "In the window, rest the mouse on any of these words to see what it means, and press F2 for its",
        "rule. `hotlz rules WORD` does the same in a terminal. Both follow your house rules; the numbers",
        "here are the stock ones.",
    ]
    for game, box in GAMES.items():
        lines += ["", f"## {box.title}", "", "| term | meaning | rule |", "|---|---|---|"]
        for meaning in meanings(game_named(game).rules):
            title = meaning.rule.title
            anchor = "".join(char for char in title.lower() if char.isalnum() or char in " -")
            link = f"[{title}](reference-{game}.md#{anchor.replace(' ', '-')})"
            lines.append(f"| **{meaning.term.title}** | {meaning.text} | {link} |")
    return "\n".join(lines) + "\n"
