"""`hotlz rules`."""

from collections.abc import Iterable
from dataclasses import asdict, replace

import click
from rich.table import Column, Table
from rich.text import Text

from sim.catalogue import GAMES, game_named
from sim.engine.rulebook import SWAPPABLE, Rule, Rulebook, Setting, shown
from sim.files.given import named
from sim.lessons.looking_up import Topic, look_up
from sim.lessons.signatures import signature_of
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import COLOURS, heading, show, table, words
from sim.words import find, listed

MOST_FOUND = 12  # rows of a search that are printed


@click.command()
@click.argument("asked", metavar="[NAME]", nargs=-1)
@click.option("--game", type=click.Choice(list(GAMES), False), help="Only this game's.")
@options.common
def rules(asked: tuple[str, ...], game: str | None, options: Options, as_json: bool) -> None:
    """List every switch and number, or explain one rule or word.

    NAME is a rule, such as landing.check, or one of its switches and numbers.
    Anything else, such as pinned or 3d6, is looked up in the glossary and the rules.
    """
    book = options.over(game_named(game).rules if game else every_rule())
    name = " ".join(asked)
    if not asked:
        settings = list(book.settings.values())
        show(
            as_json,
            {"settings": _facts(book, settings), "rules": [_rule(book, each) for each in book.rules]},
            _settings(book, "Switch", [each for each in settings if each.choices]),
            _settings(book, "Number", [each for each in settings if not each.choices]),
            heading("Rules", ", ".join(sorted(book.rules))),
            "Set one with --rule NAME=VALUE, or under [options].",
            "`hotlz rules NAME` explains a rule, or a word such as pinned.",
        )
        return
    found = look_up(_books(book, game), name) if name.strip() else []
    terms = [each for each in found if each.meaning and each.meaning.term.is_called(name)]
    if found and not find(name, [*book.rules, *book.settings]):
        _show_found(as_json, name, terms, [each for each in found if each not in terms])
        return
    name = named("rule, switch or number", name, [*book.rules, *book.settings])
    rule = book.rules[name if name in book.rules else book.settings[name].rule]
    settings = [each for each in book.settings.values() if each.rule == rule.name]
    signature = signature_of(rule.name)
    python = signature._asdict() if signature else None
    show(
        as_json,
        _rule(book, rule.name)
        | {"settings": _facts(book, settings), "python": python, "terms": _found(name, terms)},
        heading(rule.title, f"{rule.name}, standing: {rule.standing}"),
        book.explain(rule.name),
        _settings(book, "Setting", settings) if settings else None,
        _in_python(book, rule.name),
        *(_term(name, each) for each in terms),
    )


def _books(book: Rulebook, game: str | None) -> dict[str, Rulebook]:
    """Each game's own book, with the values of that one."""
    stock = {name: game_named(name).rules for name in ([game] if game else GAMES)}
    return {
        name: replace(each, values={key: book.values[key] for key in each.values})
        for name, each in stock.items()
    }


def _show_found(as_json: bool, asked: str, terms: list[Topic], others: list[Topic]) -> None:
    rows = [(each.title, GAMES[each.game].title, each.rule.name) for each in others[:MOST_FOUND]]
    more = len(others) - MOST_FOUND
    show(
        as_json,
        {"terms": _found(asked, terms), "others": _found(asked, others)},
        *(_term(asked, each) for each in terms),
        table(("See also" if terms else "Found", "Game", "Rule"), rows) if rows else None,
        f"And {more} more. Add a word to narrow the search." if more > 0 else None,
        "`hotlz rules RULE` gives a rule in full.",
    )


def _said(asked: str, topic: Topic) -> tuple[str, str]:
    return topic.meaning.of(asked) if topic.meaning else (topic.title, topic.book.explain(topic.rule.name))


def _term(asked: str, topic: Topic) -> Text:
    title, text = _said(asked, topic)
    where = f"{GAMES[topic.game].title}, rule: {topic.rule.name}"
    return Text("\n").join([heading(title, where), words(text)])


def _found(asked: str, topics: Iterable[Topic]) -> list[dict[str, str]]:
    return [
        {"title": each.title, "game": each.game, "rule": each.rule.name, "text": _said(asked, each)[1]}
        for each in topics
    ]


def _in_python(book: Rulebook, name: str) -> Text | None:
    """How a house rule for this rule begins, if it can be swapped."""
    signature = signature_of(name)
    if signature is None:
        return None
    title = "In Python (swapped now)" if name in book.functions else "In Python"
    lines = [words(title, "bold"), words(f'@sim.house_rule("{name}")'), words(f"def mine{signature.call}")]
    lines.append(words(signature.about))
    lines += [words(f"{record} has {held}", "dim") for record, held in signature.record_lines.items()]
    return Text("\n").join(lines)


def every_rule() -> Rulebook:
    """All the games' books as one. Where two have a rule of one name, the first game's stands."""
    rules: dict[str, Rule] = {}
    settings: dict[str, Setting] = {}
    for name in GAMES:
        book = game_named(name).rules
        rules |= {key: rule for key, rule in book.rules.items() if key not in rules}
        settings |= {key: setting for key, setting in book.settings.items() if key not in settings}
    return Rulebook(rules, settings, {name: setting.default for name, setting in settings.items()})


def _rule(book: Rulebook, name: str) -> dict[str, object]:
    return asdict(book.rules[name]) | {"text": book.explain(name), "swappable": name in SWAPPABLE}


def _facts(book: Rulebook, settings: Iterable[Setting]) -> list[dict[str, object]]:
    return [
        {key: getattr(each, key) for key in ("name", "rule", "about", "default")}
        | {"value": book.values[each.name]}
        | (
            {"choices": each.choices}
            if each.choices
            else {"range": [each.low, each.high], "named": each.named}
        )
        for each in settings
    ]


def _settings(book: Rulebook, title: str, settings: Iterable[Setting]) -> Table:
    def row(each: Setting) -> tuple[str, Text, Text]:
        default, value = words(shown(each.default), COLOURS["plain"]), book.values[each.name]
        if value != each.default:
            default += words(f", now {shown(value)}", COLOURS["warning"])
        allowed = each.choices or (f"{shown(each.low)} to {shown(each.high)}", *each.named)
        return each.name, default, words(f"{each.about} ") + words(f"({listed(allowed, 'or')})", "dim")

    return table((Column(title, no_wrap=True, style="bold"), "Default", "What it sets"), map(row, settings))
