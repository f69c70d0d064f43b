"""`hotlz rules`."""

from collections.abc import Iterable
from dataclasses import asdict

import click
from rich.table import Column, Table
from rich.text import Text

from sim.catalogue import GAMES, game_named
from sim.engine.rulebook import SWAPPABLE, Rule, Rulebook, Setting, shown
from sim.files.given import named
from sim.lessons.signatures import signature_of
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import COLOURS, heading, show, table, words
from sim.words import listed


@click.command()
@click.argument("name", required=False)
@click.option("--game", type=click.Choice(list(GAMES), False), help="Only this game's.")
@options.common
def rules(name: str | None, game: str | None, options: Options, as_json: bool) -> None:
    """List every switch and number, or explain one rule.

    NAME is a rule, such as landing.check, or one of its switches and numbers.
    """
    book = options.over(game_named(game).rules if game else every_rule())
    if name is None:
        settings = list(book.settings.values())
        show(
            as_json,
            {"settings": _facts(book, settings), "rules": [_rule(book, each) for each in book.rules]},
            _settings(book, "Switch", [each for each in settings if each.choices]),
            _settings(book, "Number", [each for each in settings if not each.choices]),
            heading("Rules", ", ".join(sorted(book.rules))),
            "Set one with --rule NAME=VALUE, or under [options]. `hotlz rules NAME` explains a rule.",
        )
        return
    name = named("rule, switch or number", name, [*book.rules, *book.settings])
    rule = book.rules[name if name in book.rules else book.settings[name].rule]
    settings = [each for each in book.settings.values() if each.rule == rule.name]
    signature = signature_of(rule.name)
    python = signature._asdict() if signature else None
    show(
        as_json,
        _rule(book, rule.name) | {"settings": _facts(book, settings), "python": python},
        heading(rule.title, f"{rule.name}, standing: {rule.standing}"),
        book.explain(rule.name),
        _settings(book, "Setting", settings) if settings else None,
        _in_python(book, rule.name),
    )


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
