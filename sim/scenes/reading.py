"""Finds and reads a scene's file, and lists every fault in it."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.catalogue import box_of
from sim.engine.battle import Scenario
from sim.engine.game import Command
from sim.errors import BrokenFile
from sim.files import values
from sim.files.forms import Form, Location, key_of
from sim.files.scenario import find_scenario, locate, scenario_of
from sim.files.text import parse_toml, read_text
from sim.files.values import LONGEST_NAME, Angle, At, Text
from sim.lengths import with_unit
from sim.lessons.cues import BLANK, Cue, filled
from sim.lessons.lesson import MOST_COMMANDS
from sim.lessons.reading import MOST_STEPS, TableForm, borrowed_table, commands_of, dice_by_rule, text_faults
from sim.scenes.programme import matching, shipped_scenes, showing
from sim.scenes.scene import Scene
from sim.scenes.staging import Misstep, Stage, Step, loaded
from sim.words import find, listed, plain

MOST_RULES = 20
MOST_SUGGESTED = 4


class SceneForm(TableForm):
    opening: Text = ""
    recap: Text = ""
    shows: Annotated[tuple[str, ...], PlainValidator(values.several(values.text, MOST_RULES))] = ()
    dice: Any = None


class StepForm(Form):
    say: Text = ""
    look: At = None
    rule: Text = ""
    on: Text = ""
    refused: Any = None
    do: Any = None
    until: Text = ""
    dice: Any = None
    bearing: Angle = 0


def is_scene(path: Path) -> bool:
    return "scene" in map(key_of, parse_toml(read_text(path), str(path)))


def names_scene(given: str) -> bool:
    """Whether something that might be a scenario is a scene's file or id."""
    try:
        return is_scene(find_scenario(given))
    except BrokenFile:
        return not os.path.isfile(given) and find(given, shipped_scenes()) is not None  # noqa: PTH113


def find_scene(given: str | Path) -> Path:
    """From a path, a shipped scene's id, or the name of a rule that one shows."""
    shipped = shipped_scenes()
    try:
        return locate(given, shipped, "scene")
    except BrokenFile:
        name = str(given)[:LONGEST_NAME]
        if billing := showing(plain(name)):
            return shipped[billing.id]
        if len(Path(given).parts) > 1 or name.lower().endswith(".toml"):
            raise
    near = [*get_close_matches(plain(name), shipped), *(each.id for each in matching(name))]
    near = list(dict.fromkeys(near))[:MOST_SUGGESTED]
    hint = f"Did you mean {listed(near, 'or')}? " if near else ""
    raise BrokenFile([f"{name}: No scene is called that. {hint}`hotlz demo --list` lists them all."])


def load_scene(given: str | Path) -> Scene:
    """Read it and play it through. Raises BrokenFile."""
    shipped = shipped_scenes()
    path = find_scene(given)
    tables = with_unit(parse_toml(read_text(path), str(path)))
    place = Location(str(path))
    own = {key_of(key): tables.pop(key) for key in list(tables) if key_of(key) in ("scene", "step")}
    if "scene" not in own:
        place.fault("", "This is not a scene: it has no [scene] table.")
        place.refuse_faults()
    form = SceneForm.read(own["scene"], place.inside("scene"))
    scenario = scenario_of(borrowed_table(form, path) | tables, place, path.stem)
    _check_header(form, scenario)
    steps = [_step(each, scenario) for each in StepForm.each(own.get("step"), place, "step", MOST_STEPS)]
    dice = dict(dice_by_rule(form.place.inside("dice"), form.dice, scenario))
    if not any(step.say for step in steps):
        place.fault("step", "A scene needs at least one [[step]] with something to `say`.")
    if len(scenario.sides) != 2:
        place.fault("side", "A scene needs two [[side]] entries.")
    place.refuse_faults()
    stage = Stage(scenario, loaded(dice))
    _take_all(stage, steps, place)
    rules = tuple(map(plain, form.shows))
    for rule in rules:
        if all(caption.rule != rule for caption in stage.captions):
            form.fault("shows", f"No step tells of {rule}.")
    place.refuse_faults()
    return Scene(
        id=next((name for name, each in shipped.items() if each == path), str(path.resolve())),
        file=path,
        game=scenario.game,
        title=scenario.name,
        rules=rules,
        opening=filled(form.opening, scenario.rules, []) or "",
        recap=filled(form.recap, scenario.rules, []) or "",
        history=stage.history,
        captions=tuple(stage.captions),
    )


def _check_header(form: SceneForm, scenario: Scenario) -> None:
    form.need("opening")
    for key in "opening", "recap":
        for fault in text_faults(getattr(form, key), scenario.rules, f"the {key}"):
            form.fault(key, fault)
    for fault in filter(None, (Cue(rule).fault(scenario.rules) for rule in form.shows)):
        form.fault("shows", fault)


def _step(form: StepForm, scenario: Scenario) -> Step:
    rules = scenario.rules
    plays = form.has("do") or form.has("until")
    if not plays:
        form.need("say")
    for key in filter(form.has, ("on", "refused") if plays else ("dice", "bearing")):
        form.fault(key, f"This key goes in a step {'without' if plays else 'with'} `do` or `until`.")
    if form.has("on") and form.has("refused"):
        form.fault("refused", "This key goes in a step without `on`.")
    if form.has("rule") and not (form.has("on") or form.has("refused")):
        form.fault("rule", "Only a step with `on` or `refused` can show a rule.")
    for key in "on", "until", "rule":
        if getattr(form, key) and (fault := Cue(getattr(form, key)).fault(rules)):
            form.fault(key, fault)
    for fault in text_faults(BLANK.sub("", form.say), rules):  # its blanks are judged as it is played
        form.fault("say", fault)
    return Step(
        say=form.say,
        look=(form.look,) if form.look else (),
        rule=plain(form.rule),
        on=Cue(form.on) if form.on else None,
        refused=next(iter(_commands(form, "refused", scenario, 1)), None),
        do=_commands(form, "do", scenario, MOST_COMMANDS),
        until=Cue(form.until) if form.until else None,
        dice=dict(dice_by_rule(form.place.inside("dice"), form.dice, scenario)),
        bearing=form.bearing if form.has("bearing") else None,
    )


def _commands(form: StepForm, key: str, scenario: Scenario, most: int) -> tuple[Command[Any], ...]:
    game = box_of(scenario).teaching()
    entries = game.form.each(getattr(form, key), form.place, key, most)
    return tuple(command for entry in entries for command in commands_of(entry, game.commands))


def _take_all(stage: Stage, steps: list[Step], place: Location) -> None:
    for number, step in enumerate(steps, 1):
        try:
            stage.take(step)
        except Misstep as misstep:
            place.inside(f"step {number}").fault(misstep.key, str(misstep))
            place.refuse_faults()
