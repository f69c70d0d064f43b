"""`[stunt.NAME]`: a stunt of the file's own, or changes to one that is known."""

import re
from collections.abc import Mapping
from typing import Annotated, NamedTuple

from sim.engine.rulebook import Rule, Setting
from sim.errors import BadInput
from sim.files.forms import Form, Location
from sim.files.own_rules import OWN, is_taken, with_own_rules
from sim.files.values import Flag, Name, Text, within
from sim.games.skirmish.rules.landing.stunts import CHAPTER, setting_of, stunts_of
from sim.games.skirmish.rules.settings import Rules
from sim.words import find, plain

MOST_STUNTS = 20  # with the stock ones
RESERVED = "none", "stunts", "temperament"  # these stand beside the stunts' names in figures and playtests


class Effect(NamedTuple):
    about: str
    sentence: str  # in the rule's text, where {} is the value
    most: int = 0  # to either side of 0; a switch has none


EFFECTS = {
    "modifier": Effect("Added to the landing check", "Adds {} to the check.", most=12),
    "deviation": Effect(
        "Deviation dice added or removed", "The deviation dice change by {}, but never to below 0.", most=6
    ),
    "to_hit": Effect(
        "Modifier on shots at the ship", "Until its next turn, all shots at the ship are at {}.", most=6
    ),
    "lifts_off": Effect(
        "The ship can unload and lift off in the same turn",
        "If the total is no more than Leadership, and the ship neither overshoots nor crashes, "
        "fighters get out or board and it lifts off in the same turn.",
    ),
    "precise": Effect(
        "Dead on target if the dice are under Leadership",
        "If the two dice alone are under Leadership, the ship lands dead on the LZ. "
        "The modifier is added only if they are over.",
    ),
    "under_cover": Effect(
        "The LZ may be under a roof",
        "The LZ may be under a roof, if the ship can fly in on the level. Any deviation misses the gap.",
    ),
}


def _within(key: str) -> object:
    return within(-EFFECTS[key].most, EFFECTS[key].most)


class StuntForm(Form):
    title: Name = None
    text: Text = ""
    modifier: Annotated[int, _within("modifier")] = 0
    deviation: Annotated[int, _within("deviation")] = 0
    to_hit: Annotated[int, _within("to_hit")] = 0
    lifts_off: Flag = False
    precise: Flag = False
    under_cover: Flag = False


def own_text(rule: Rule) -> str:
    """What the writer said of a stunt. The last line of its text is made from its effects."""
    return rule.text.rpartition("\n")[0]


def with_stunt(rules: Rules, typed: str, entry: object, place: Location) -> Rules:
    """The rulebook with one entry read into it. An entry with a known name changes only the keys it gives."""
    form = StuntForm.read(entry, place)
    name = plain(typed)
    is_new = name not in stunts_of(rules)
    if is_new and (fault := _fault_in_name(rules, name)):
        place.fault("", fault)
        return rules
    effects = form.given(*EFFECTS)
    if is_new:
        effects.setdefault("modifier", 0)
    # What a new stunt is given is its usual value. For a known one, it is a change.
    settings = [_setting(name, key, effects[key] if is_new else 0) for key in EFFECTS if key in effects]
    changed = with_own_rules(rules, [], settings)
    for key, value in effects.items():
        try:
            changed = changed.changed({setting_of(name, key): value})
        except BadInput as error:
            form.fault(key, str(error))
    if (
        not is_new
        and not form.given("title", "text")
        and _sentences(changed, name) == _sentences(rules, name)
    ):
        return changed
    return with_own_rules(changed, [_rule(changed, typed, form)], [])


def _fault_in_name(rules: Rules, name: str) -> str | None:
    if len(stunts_of(rules)) >= MOST_STUNTS:
        return f"There are too many stunts. The limit is {MOST_STUNTS}, with the stock ones."
    if not re.fullmatch(r"\w[\w-]*", name):
        return "A stunt's name has only letters, digits, spaces and hyphens. Its title may have more."
    if name in RESERVED or is_taken(rules, name):
        return f"The rules already use the name {name}. Give the stunt another."
    return None


def _setting(stunt: str, key: str, usual: int) -> Setting:
    name = setting_of(stunt, key)
    effect = EFFECTS[key]
    if effect.most:
        return Setting(name, stunt, effect.about, usual, low=-effect.most, high=effect.most)
    return Setting(name, stunt, effect.about, "on" if usual else "off", choices=("off", "on"))


def _sentences(rules: Rules, stunt: str) -> str:
    """A sentence for each effect that the stunt has."""
    settings = {setting_of(stunt, key): effect for key, effect in EFFECTS.items()}
    return " ".join(
        effect.sentence.format(f"{{{name}}}")
        for name, effect in settings.items()
        if rules.values.get(name, "off") != "off"
    )


def _rule(rules: Rules, typed: str, form: StuntForm) -> Rule:
    name = plain(typed)
    before = rules.rules.get(name)
    title = form.title or (before.title if before else _title_from(typed))
    others = [each.title for each in stunts_of(rules).values() if each.name != name]
    if find(title, others):
        form.fault("title", f"Another stunt has the title {title}.")
    text = own_text(before) if before else ""
    if form.has("text"):
        text = _checked_text(form, rules.values)
    return Rule(name, title, "House", f"{text}\n{_sentences(rules, name)}".strip(), OWN, CHAPTER)


def _title_from(typed: str) -> str:
    words = typed.replace("-", " ").replace("_", " ")
    return words.title() if words.islower() else words


def _checked_text(form: StuntForm, settings: Mapping[str, object]) -> str:
    """As in any rule's text, a name in braces stands for that setting's value."""
    text = " ".join(form.text.split())
    for name in re.findall(r"\{(.+?)\}", text):
        if name not in settings:
            form.fault("text", f"Braces stand for a setting's value, and no setting is called '{name}'.")
            return ""
    return text
