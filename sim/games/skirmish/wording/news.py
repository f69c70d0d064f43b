"""What a chronicle says of the post-game: only what lasts, and no dice."""

from sim.engine.events import Event
from sim.games.skirmish.rules.postgame import events
from sim.games.skirmish.rules.postgame.events import Serious
from sim.games.skirmish.wording.postgame import CHARACTERISTICS
from sim.words import signed

INJURIES: dict[Serious, str] = {
    "dead": "died",
    "chest": "took a chest wound",
    "leg": "took a leg wound",
    "arm": "took an arm wound",
    "head": "took a head wound",
    "eye": "lost an eye",
    "deafened": "was partly deafened",
    "shock": "was left with shell shock",
    "hand": "hurt a hand",
    "old wound": "took a wound that will never quite heal",
    "captured": "was captured",
    "scars": "came away with scars",
    "survivor": "survived against the odds",
}


def news(event: Event) -> str:
    """Words to follow the name of the event's actor, or none."""
    match event:
        case events.SeriouslyInjured(ignored=False):
            return _injury(event)
        case events.Freed():
            return "was freed"
        case events.Improved():
            return f"gained +1 {CHARACTERISTICS[event.characteristic]}"
        case events.Learnt() if event.skill:
            return f"learnt {event.skill}"
        case events.Promoted():
            return f"was made {event.role}"
        case events.Recruited():
            return "joined the gang"
        case events.HQRepaired():
            return f"{'still had damage to' if event.left else 'mended'} its {event.system.capitalize()}"
        case events.Replaced(what="ship"):
            return "was replaced by a new ship" if event.back else "was left a wreck"
        case events.FitnessTested() if event.roll and not event.roll.passed:
            return "was unfit for the next battle"
    return ""


def _injury(event: events.SeriouslyInjured) -> str:
    if event.thanks_to:
        return "escaped capture"
    if event.retired:
        return "lost the other eye, and retired"
    told = INJURIES.get(event.injury, "")
    return f"{told} ({signed(event.by)} {CHARACTERISTICS[event.changed]})" if event.changed else told
