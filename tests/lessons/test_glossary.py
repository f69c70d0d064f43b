import re

import pytest

from sim.catalogue import GAMES, game_named
from sim.files.scenario import load_scenario
from sim.lessons.glossary import Glossary, every_term, meanings, names_in
from sim.lessons.looking_up import books_with, look_up

ASKED_FOR = [
    "3d6",
    "″",
    "bearing",
    "Leadership",
    "pinned",
    "bottle",
    "4+",
    "save",
    "broken",
    "SU",
    "class",
    "grapple",
    "dock",
]


def book(game):
    return game_named(game).rules


def terms_in(text, game="skirmish", names=()):
    mentions = Glossary([book(game)], names).mentions(text)
    return [(text[start:end], meaning.term.title) for start, end, meaning in mentions]


def test_every_term_leads_to_rules_that_exist_and_is_brief():
    known = {name for game in GAMES for name in book(game).rules}
    assert {name for term in every_term() for name in term.rules} <= known
    for meaning in (each for game in GAMES for each in meanings(book(game))):
        assert 1 <= len(re.findall(r"\.( |$)", meaning.text)) <= 2, meaning.text


@pytest.mark.parametrize("game", GAMES)
def test_the_search_finds_every_term_first(game):
    for meaning in meanings(book(game)):
        assert look_up({game: book(game)}, meaning.term.title)[0].meaning == meaning


@pytest.mark.parametrize("game", GAMES)
def test_every_form_of_a_term_is_that_term_and_no_other(game):
    glossary = Glossary([book(game)])
    for meaning in meanings(book(game)):
        for form in meaning.term.title, *meaning.term.forms, *meaning.term.labels:
            assert glossary.mentions(form) == [(0, len(form), meaning)]
            assert meaning.term.is_called(form)


@pytest.mark.parametrize("game", GAMES)
def test_a_term_is_found_from_any_game(game):
    for word in ASKED_FOR:
        assert look_up(books_with(book(game)), word)[0].title.lower() == word.lower()


@pytest.mark.parametrize(
    ("game", "query", "title", "rule"),
    [
        ("skirmish", "PINS", "Pinned", "pinning"),
        ("massed", " pinned ", "Pinned", "suppression.effect"),
        ("fleet", "2d6", "3d6", "ram.damage"),
        ("massed", '"5+"', "4+", "massed.fire"),
        ("skirmish", '"', "″", "move.walk"),
        ("skirmish", "docked", "Dock", "dock"),
        ("skirmish", "leaders", "Leader", "nerve"),
        ("skirmish", "overw", "Overwatch", "move.overwatch"),
    ],
)
def test_the_best_match_is_the_games_own(game, query, title, rule):
    best = look_up(books_with(book(game)), query)[0]
    assert (best.title, best.rule.name) == (title, rule)


def test_a_house_rule_shows_in_a_meaning():
    rules = book("skirmish").changed({"bottle.percent": 40})
    assert "Once 40% of a gang" in look_up(books_with(rules), "bottle")[0].meaning.text


def test_terms_are_found_in_their_forms_and_the_longest_wins():
    assert terms_in("2d6 or a d6, 5+ to 3.5″: pins, pot-shots at 045°") == [
        ("2d6", "3d6"),
        ("d6", "d6"),
        ("5+", "4+"),
        ("3.5″", "″"),
        ("pins", "Pinned"),
        ("pot-shots", "Pot shot"),
        ("045°", "Bearing"),
    ]
    assert terms_in("Armour class 14, DOCKED", "fleet") == [("Armour class", "AC"), ("DOCKED", "Dock")]


@pytest.mark.parametrize("text", ["Save the game", "It comes down", "A spinning top", "2+3", "I move"])
def test_everyday_words_are_not_terms(text):
    assert terms_in(text) == []


def test_a_name_is_not_a_term():
    assert terms_in("Hulk rams Old Ram, a hulk", "fleet", ["Hulk", "Old Ram"]) == [
        ("rams", "Ram"),
        ("hulk", "Hulk"),
    ]
    for scenario, name in ("vesper-evacuation", "Talon Wing"), ("kessel-orchards", "Jackal"):
        assert name in set(names_in(load_scenario(scenario)))
