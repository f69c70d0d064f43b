"""The rules reference. The window, the docs and the printed page all read the rulebook through this."""

from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from sim.catalogue import GAMES
from sim.engine.battle import Wargame
from sim.engine.rulebook import Rule, Rulebook, Setting, shown
from sim.lessons.signatures import Signature, signature_of
from sim.shipped import ASSETS
from sim.words import listed, plain

STANDINGS = {
    "Text": "the source text says so",
    "Base": "from the game that the source builds on",
    "Base?": "from the game that the source builds on, unchecked against a published page",
    "House": "our ruling, where the text is silent",
}
SYNONYMS = {"scatter": "deviat", "deviation": "scatter", "ld": "leadership"}


def settings_of(rules: Rulebook, rule: Rule) -> list[Setting]:
    return [each for each in rules.settings.values() if each.rule == rule.name]


def chapters(rules: Rulebook) -> dict[str, list[Rule]]:
    found: dict[str, list[Rule]] = {}
    for rule in rules.rules.values():
        found.setdefault(rule.chapter, []).append(rule)
    return found


class _Searchable(NamedTuple):
    """A rule's words, without case or separators."""

    rule: Rule
    title: str
    names: str  # its title and its name
    settings: str  # their names
    whole: str


@lru_cache(8)
def _index(rules: Rulebook) -> list[_Searchable]:
    index = []
    for rule in rules.rules.values():
        settings = settings_of(rules, rule)
        about = (f"{each.name} {each.about}" for each in settings)
        whole = " ".join([rule.name, rule.title, rule.standing, rules.explain(rule.name), *about])
        texts = rule.title, f"{rule.title} {rule.name}", " ".join(each.name for each in settings), whole
        index.append(_Searchable(rule, *map(plain, texts)))
    return index


def search(rules: Rulebook, query: str) -> list[Rule]:
    """The rules that have every word of the query, those with them in the title first."""
    asked = plain(query)
    words = asked.split("-")

    def has(text: str) -> bool:
        return all(word in text or SYNONYMS.get(word, word) in text for word in words)

    found = [each for each in _index(rules) if has(each.whole)]
    found.sort(
        key=lambda each: (not each.title.startswith(asked), not has(each.names), not has(each.settings))
    )
    return [each.rule for each in found]


def choices_of(setting: Setting) -> str:
    return (
        listed(setting.choices, "or") if setting.choices else f"{shown(setting.low)} to {shown(setting.high)}"
    )


def markdown(game: Wargame[Any]) -> str:
    rules = game.rules
    lines = [
        f"# {GAMES[game.name].title}: rules reference",
        "",
        "<!-- Made by `python -m docs.make` from assets/rules. -->",
        "",
    ]
    lines += [f"{game.credit} [The rules page](rules.md) explains standings, settings and Python."]
    for chapter, members in chapters(rules).items():
        lines += ["", f"## {chapter}"]
        for rule in members:
            lines += [
                "",
                f"### {rule.title}",
                "",
                f"`{rule.name}` · {rule.standing}",
                "",
                rules.explain(rule.name),
            ]
            if settings := settings_of(rules, rule):
                lines += ["", "| setting | default | may be | |", "|---|---|---|---|"]
                lines += [
                    f"| `{each.name}` | {shown(each.default)} | {choices_of(each)} | {each.about} |"
                    for each in settings
                ]
            if signature := signature_of(rule.name):
                lines += ["", *_swapping(signature)]
    return "\n".join(lines + _records(rules)) + "\n"


def _swapping(signature: Signature) -> list[str]:
    lines = [f"In Python: `{signature.call}`. {signature.about}".strip()]
    if links := [f"[{name}](#{name.lower()}-record)" for name in signature.record_lines]:
        lines.append(f"See {listed(links)}.")
    return lines


def _records(rules: Rulebook) -> list[str]:
    """The last chapter: each record that a swappable rule takes or returns."""
    held: dict[str, str] = {}
    for signature in filter(None, map(signature_of, rules.rules)):
        held |= signature.record_lines
    lines = ["", "## Records in Python"] if held else []
    for name in sorted(held):
        lines += ["", f"### {name} record", "", f"`{held[name]}`"]
    return lines


def quick_reference(game: Wargame[Any]) -> str:
    """One printable page of the support rules, as HTML."""
    rules, parts = game.rules, []
    for chapter, members in chapters(rules).items():
        if members[0].book == "support":
            parts.append(f"<h2>{escape(chapter)}</h2>")
            for rule in members:
                title, text, standing = map(escape, (rule.title, rules.explain(rule.name), rule.standing))
                parts.append(f"<p><b>{title}.</b> {text} <i>{standing}</i></p>")
    key = " ".join(f"{name}: {meaning}." for name, meaning in STANDINGS.items())
    page = (ASSETS / "rules" / "quick-reference.html").read_text("utf-8")
    return page.replace("{rules}", "\n".join(parts)).replace("{credit}", escape(f"{game.credit} {key}"))
