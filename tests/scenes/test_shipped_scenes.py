"""Every rule from the source text has a scene, and it really happens there."""

from functools import cache

import pytest

from sim.catalogue import GAMES, bot_for
from sim.games.fleet.rules.piloting import Ram
from sim.games.skirmish.rules.calling.calls import CallCraft
from sim.scenes.programme import billings, showing
from sim.scenes.reading import load_scene

scene_called = cache(load_scene)
TEXT_RULES = [
    (game, rule.name)
    for game, box in GAMES.items()
    for rule in box.game().rules.rules.values()
    if "Text" in rule.standing.split(", ")
]
CLAIMS = [(each.id, rule) for each in billings() for rule in each.rules]


def state_at(scene, caption):
    if caption.beat is None:
        return scene.history.before(caption.entry)
    return scene.history.entries[caption.entry].beats[caption.beat].state


def refused(words):
    return lambda scene, caption: words in (caption.refusal or "")


def modified_by(name, amount):
    return lambda scene, caption: (name, amount) in caption.event.roll.modifiers


def the_best_leadership_calls(scene, caption):
    fighters = state_at(scene, caption).deployed(0)
    worst, best = sorted(fighters, key=lambda each: each.profile.ld)
    assert not best.is_leader
    return best.profile.ld > worst.profile.ld and caption.event.actor == best.name


def a_reserve_cannot_move(scene, caption):
    return state_at(scene, caption).fighters["Ada"].place == "hq" and "Ada is not on" in caption.refusal


def reserves_need_a_transport(scene, caption):
    if caption.refusal:
        return "has room for 2" in caption.refusal
    called = isinstance(scene.history.entries[caption.entry].command, CallCraft)
    return called and state_at(scene, caption).fighters["Ada"].place == "aboard"


def the_orbit_sets_the_target(scene, caption):
    return (
        caption.event.rule == "travel.roll" and caption.event.roll.target == scene.scenario.rules.travel.time
    )


def precision_cancels_the_scatter(scene, caption):
    check = caption.event
    return check.precise and check.roll.total == 7 and check.dice == 0  # usually, 7 leaves one die


def one_volley_suppresses_two(scene, caption):
    entry = scene.history.entries[caption.entry]
    return len({beat.event.target for beat in entry.beats if getattr(beat.event, "suppressed", False)}) == 2


def rifles_count_half_against_saves(scene, caption):
    target = state_at(scene, caption).units[caption.event.target]
    return target.with_saves == target.models and caption.event.counted == caption.event.dice / 2


def three_fighters_move_as_one(scene, caption):
    wing = state_at(scene, caption).ships[caption.event.actor]
    return (wing.fighters, wing.hull, wing.su) == (3, 15, caption.event.to)


def the_bot_would_ram_too(scene, caption):
    state = scene.history.before(caption.entry)
    command = scene.history.entries[caption.entry].command
    return isinstance(command, Ram) and bot_for(scene.scenario, "steady").decide(state).command == command


# Rules that have no event of their own, and the fact that shows each at work.
FACTS = {
    "call.once": refused("have made this turn's call"),
    "call.caller": the_best_leadership_calls,
    "travel.time": the_orbit_sets_the_target,
    "landing.zone": refused("is overhead"),
    "hot-and-heavy": modified_by("Hot and Heavy", -2),
    "precise-placement": precision_cancels_the_scatter,
    "pod.drop": lambda scene, caption: state_at(scene, caption).craft[caption.event.actor].kind == "pod",
    "reserves.location": a_reserve_cannot_move,
    "reserves.transport": reserves_need_a_transport,
    "suppression.split": one_volley_suppresses_two,
    "suppression.armoured": rifles_count_half_against_saves,
    "suppression.penalty": modified_by("suppression", -2),
    "wing.one-ship": three_fighters_move_as_one,
    "grapple.held": refused("cannot power up without its leave"),
    "board.defence": the_bot_would_ram_too,
}


@pytest.mark.parametrize(("game", "rule"), TEXT_RULES)
def test_every_text_rule_has_a_scene(game, rule):
    assert showing(rule).game == game


@pytest.mark.parametrize(("name", "rule"), CLAIMS)
def test_a_rule_really_fires_in_each_scene_that_claims_it(name, rule):
    scene = scene_called(name)
    captions = [each for each in scene.captions if each.rule == rule]
    if rule in FACTS:
        assert any(FACTS[rule](scene, each) for each in captions)
    else:
        beats = [scene.history.entries[each.entry].beats[each.beat] for each in captions if each.event]
        assert rule in {beat.event.rule for beat in beats}


@pytest.mark.parametrize("billing", billings(), ids=lambda each: each.id)
def test_a_scene_is_as_it_is_billed_and_brief(billing):
    scene = scene_called(billing.id)
    assert (scene.id, scene.game, scene.title, scene.rules) == billing
    assert len(scene.captions) <= 10
    assert max(len(each.text) for each in scene.captions) <= 130
    for entry in scene.history.entries:
        for beat in entry.beats:
            faces = beat.event.roll.faces if beat.event.roll else ()
            assert len(faces) < 3 or len(set(faces)) > 1, "These dice do not look like a real roll."


def test_the_three_platoons_need_six_eight_and_ten_dice():
    told = [each.event for each in scene_called("three-platoons").captions if each.event]
    assert [(each.dice, each.needed) for each in told[:3]] == [(10, 6), (10, 8), (10, 10)]
