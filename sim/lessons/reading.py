"""Reads a lesson's file, and lists every fault in it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.catalogue import box_of, game_of
from sim.dice.sources import Faces
from sim.engine.battle import Scenario
from sim.engine.game import Command
from sim.engine.rulebook import Rulebook
from sim.errors import BrokenFile
from sim.files import values
from sim.files.forms import Form, Location, key_of
from sim.files.scenario import locate, scenario_of
from sim.files.text import parse_toml, read_text
from sim.files.values import LONGEST_NAME, Angle, Text, shown
from sim.lengths import with_unit
from sim.lessons.course import OPPONENTS, SEED, Course
from sim.lessons.cues import BLANK, Cue, blank_fault
from sim.lessons.lesson import MOST_COMMANDS, PANELS, WHOLE_TABLE, Commands, Lesson, Step
from sim.shipped import ASSETS, SCENARIOS
from sim.table.terrain import Point
from sim.words import count, find, listed, plain, suggest

LESSONS = ASSETS / "lessons"
MOST_STEPS, MOST_FACES, LONGEST_SAYING = 100, 40, 600
MOST_CHOICES = 10
OWN_TABLES = ("lesson", "step", "practice")
TERRAIN = ("table", "terrain", "ladder", "ground")


def _target(value: object) -> str | Point:
    return values.point(value) if isinstance(value, list) else values.text(value)


def _targets(value: object) -> tuple[str | Point, ...]:
    lone = not isinstance(value, list) or any(isinstance(each, int | float) for each in value)
    return values.several(_target, 10)([value] if lone else value)


def _word(value: object) -> str:
    return values.name(str(value) if isinstance(value, int) and not isinstance(value, bool) else value)


def _choices(value: object) -> dict[str, str]:
    """Each with the cue that makes it right, if they are given as a table."""
    words = values.several(_word, MOST_CHOICES)
    if isinstance(value, dict):
        return dict(zip(words(list(value)), map(values.text, value.values()), strict=True))
    return dict.fromkeys(words(value), "")


Cues = Annotated[tuple[str, ...], PlainValidator(values.several(values.text, 10))]
Panels = Annotated[tuple[str, ...], PlainValidator(values.several(values.name, 20))]


class TableForm(Form):
    terrain: Text = ""


class LessonForm(TableForm):
    recap: Text = ""
    opponent: Annotated[str, PlainValidator(values.choice("opponent", OPPONENTS))] = "idle"
    show: Panels = ()
    practice_after: Annotated[int, values.within(0, MOST_STEPS)] = 0


class StepForm(Form):
    say: Text = ""
    point: Annotated[tuple[str | Point, ...], PlainValidator(_targets)] = ()
    only_if: Cues = ()
    before: Text = ""
    choices: Annotated[Any, PlainValidator(_choices)] = ()
    answer: Annotated[str, PlainValidator(_word)] = ""
    because: Text = ""
    until: Cues = ()
    hint: Text = ""
    example: Any = None
    dice: Any = None
    bearing: Angle = 0
    show: Panels = ()
    verdict: Text = ""


def shipped_lessons() -> dict[str, Path]:
    """By id, in order. A file's name is its place in the order, then its id."""
    parts = {path: path.stem.partition("-") for path in LESSONS.glob("*.toml")}
    return {parts[path][2]: path for path in sorted(parts, key=lambda path: int(parts[path][0]))}


def is_lesson(path: Path) -> bool:
    return "step" in map(key_of, parse_toml(read_text(path), str(path)))


def load_lesson(given: str | Path) -> Lesson:
    """From a path, or a shipped lesson's id or number."""
    shipped = shipped_lessons()
    numbered = {str(number): path for number, path in enumerate(shipped.values(), 1)}
    path = numbered.get(str(given)) or locate(given, shipped, "lesson")
    tables = with_unit(parse_toml(read_text(path), str(path)))
    place = Location(str(path))
    own = {key_of(key): tables.pop(key) for key in list(tables) if key_of(key) in OWN_TABLES}
    form = LessonForm.read(own.get("lesson"), place.inside("lesson"))
    scenario = scenario_of(borrowed_table(form, path) | tables, place, path.stem)
    steps = _steps(own.get("step"), place, "step", scenario)
    practice = _steps(own.get("practice"), place, "practice", scenario)
    hidden: frozenset[str] = frozenset()
    paced = form.has("show") or any(step.shows for step in steps)
    if paced:
        hidden = frozenset(panels_of(scenario)).difference(_panels(form, scenario))
    if form.practice_after > (tasks := sum(bool(step.example) for step in steps)):
        form.fault("practice_after", f"The lesson has only {count(tasks, 'task')} with an example.")
    for fault in text_faults(form.recap, scenario.rules, "the recap"):
        form.fault("recap", fault)
    if not steps:
        place.fault("step", "A lesson needs at least one [[step]].")
    if len(scenario.sides) != 2:
        place.fault("side", "A lesson needs two [[side]] entries. The learner plays the first.")
    place.refuse_faults()
    name = next((name for name, each in shipped.items() if each == path), str(path.resolve()))
    lesson = Lesson(
        name,
        scenario.name,
        form.recap,
        scenario,
        steps,
        form.opponent,
        hidden,
        practice,
        form.practice_after,
        paced,
    )
    _check_points(lesson, place)
    course = Course(lesson)
    _rehearse(course, place, "step")
    if practice:
        _rehearse(course.practice(SEED), place, "practice")
    return lesson


def panels_of(scenario: Scenario) -> tuple[str, ...]:
    """All that a lesson of its game can hold back."""
    return *PANELS, *box_of(scenario).teaching().panels


def _panels(form: LessonForm | StepForm, scenario: Scenario) -> tuple[str, ...]:
    known = panels_of(scenario)
    for name in form.show:
        if not find(name, known):
            form.fault("show", f"No panel is called {shown(name)}. This game has {listed(known)}.")
    return tuple(filter(None, (find(name, known) for name in form.show)))


def borrowed_table(form: TableForm, path: Path) -> dict[str, Any]:
    if not form.terrain:
        return {}
    beside = {each.stem: each for folder in (SCENARIOS, LESSONS / "tables") for each in folder.glob("*.toml")}
    source = beside.get(find(form.terrain, beside) or "", path.parent / form.terrain)
    if not os.path.isfile(source):  # noqa: PTH113 (Path's raises if the name is too long)
        near = suggest(form.terrain[:LONGEST_NAME], beside)
        form.fault(
            "terrain", f"No shipped table, or file beside this one, is called {shown(form.terrain)}. {near}"
        )
        form.place.refuse_faults()
    try:
        tables = parse_toml(read_text(source), str(source))
    except BrokenFile as broken:
        raise BrokenFile([f"{form.place.where}: terrain: {fault}" for fault in broken.faults]) from None
    return {key: value for key, value in tables.items() if key_of(key) in TERRAIN}


def text_faults(text: str, rules: Rulebook, eventless: str = "") -> Iterator[str]:
    """`eventless` names a place for text where only settings can fill the blanks."""
    if len(text) > LONGEST_SAYING:
        yield f"This is {len(text):,} characters long, and the limit is {LONGEST_SAYING}."
        return
    if not set("{}").isdisjoint(BLANK.sub("", text)):
        yield "A { or } has no partner, or nothing between the two."
    for blank in BLANK.findall(text):
        if fault := blank_fault(blank, rules):
            yield fault
        elif eventless and not find(blank, rules.settings):
            yield f"{{{blank}}} tells of an event, which {eventless} cannot rely on."


def _steps(given: object, place: Location, table: str, scenario: Scenario) -> tuple[Step, ...]:
    forms = list(StepForm.each(given, place, table, MOST_STEPS))
    for form in forms:
        if table == "practice":
            for key in filter(form.has, ("dice", "bearing")):
                form.fault(key, "Practice is on fresh dice, so this key goes only in a [[step]].")
        elif form.has("verdict"):
            form.fault("verdict", "This key goes only in a [[practice]].")
    return tuple(_step(form, scenario) for form in forms)


def _step(form: StepForm, scenario: Scenario) -> Step:
    rules = scenario.rules
    game = box_of(scenario).teaching()
    if form.has("say") and not form.say:
        form.fault("say", "There is nothing in it.")
    form.need("say")
    choices = dict(form.choices)
    by_cue = any(choices.values())
    if not by_cue and (form.has("choices") or form.has("answer")):
        form.need("choices", "answer")
    eventless = "a step with `until`" if form.until else ""
    for key in "say", "answer", "because", "hint":
        for fault in text_faults(getattr(form, key), rules, eventless):
            form.fault(key, fault)
    cues = {key: tuple(map(Cue, texts)) for key, texts in (("only_if", form.only_if), ("until", form.until))}
    cues["before"] = (Cue(form.before),) if form.before else ()
    cues["choices"] = tuple(map(Cue, choices.values())) if by_cue else ()
    for key, given in cues.items():
        for fault in filter(None, (cue.fault(rules) for cue in given)):
            form.fault(key, fault)
    misplaced = ["example", "dice", "bearing"]
    if form.has("until"):
        misplaced = ["only_if", "before", "choices", "verdict"]
    elif not choices:
        misplaced.append("hint")
    for key in filter(form.has, misplaced):
        form.fault(key, f"This key goes in a step {'without' if form.has('until') else 'with'} `until`.")
    example = (
        each
        for entry in game.form.each(form.example, form.place, "example", MOST_COMMANDS)
        for each in commands_of(entry, game.commands)
    )
    return Step(
        say=form.say,
        points=form.point,
        only_if=cues["only_if"],
        before=next(iter(cues["before"]), None),
        choices=tuple(choices),
        answer=form.answer,
        right_if=cues["choices"],
        because=form.because,
        until=cues["until"],
        hint=form.hint,
        example=tuple(example),
        dice=dict(dice_by_rule(form.place.inside("dice"), form.dice, scenario)),
        bearing=form.bearing if form.has("bearing") else None,
        shows=_panels(form, scenario),
        verdict=form.verdict,
    )


def dice_by_rule(
    place: Location, given: object, scenario: Scenario, rule: str = ""
) -> Iterator[tuple[str, Faces]]:
    """TOML reads a rule's name with a dot in it as a table within a table."""
    for key, value in place.table(given).items():
        name = plain(f"{rule}.{key}" if rule else key)
        if isinstance(value, dict):
            yield from dice_by_rule(place, value, scenario, name)
        elif fault := Cue(name).fault(scenario.rules):
            place.fault(name, fault)
        else:
            read_faces = values.several(values.whole(1, box_of(scenario).teaching().biggest_die), MOST_FACES)
            try:
                if faces := read_faces(value if isinstance(value, list) else [value]):
                    yield name, faces
            except ValueError as error:
                place.fault(name, str(error))


def commands_of(form: Form, commands: Commands) -> list[Command[Any]]:
    named = list(filter(form.has, commands))
    if len(named) != 1:
        form.fault("", f"A command has just one of {listed(commands, 'or')}.")
        return []
    needs, make = commands[named[0]]
    form.need(*needs)
    return list(make(form))


def _check_points(lesson: Lesson, place: Location) -> None:
    game, rules = box_of(lesson.scenario).teaching(), lesson.scenario.rules
    known = [WHOLE_TABLE, *game.pointable(game_of(lesson.scenario).set_up(lesson.scenario))]
    steps = {f"step {number}": step for number, step in enumerate(lesson.steps, 1)}
    steps |= {f"practice {number}": step for number, step in enumerate(lesson.practice, 1)}
    for where, step in steps.items():
        here = place.inside(where)
        for name in (each for each in step.points if isinstance(each, str)):
            if BLANK.search(name):
                for fault in text_faults(name, rules):
                    here.fault("point", fault)
            elif not find(name, known) and Cue(name).fault(rules):
                near = suggest(name[:LONGEST_NAME], [*known, *rules.rules])
                here.fault("point", f"No model, piece, button or rule is called {shown(name)}. {near}")


def _rehearse(course: Course, place: Location, table: str) -> None:
    """Play the examples through, as Skip would."""
    while step := course.step:
        here, index, state = place.inside(f"{table} {course.index + 1}"), course.index, course.history.state
        if step.choices and course.answer_to(step) not in step.choices:
            here.fault("answer", f"It comes to '{course.answer_to(step)}', which is not among the choices.")
        course.next()
        if course.index == index:
            why = next(filter(None, (command.refusal(state) for command in step.example[:1])), "")
            wanted = listed(cue.text for cue in step.until)
            here.fault("example", f"With this step's dice, it does not bring about {wanted}. {why}")
            break
    place.refuse_faults()
