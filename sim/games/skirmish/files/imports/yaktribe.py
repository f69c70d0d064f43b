"""A first-edition gang as YakTribe exports it. Its figures already include injuries and advances."""

from pathlib import Path
from xml.etree.ElementTree import Element

from sim.errors import BrokenFile
from sim.files import values
from sim.files.forms import Location
from sim.files.markup import elements
from sim.files.text import read_bytes
from sim.games.skirmish.files.imports.edition import later_edition
from sim.games.skirmish.files.imports.made import as_name, title
from sim.games.skirmish.files.imports.recruits import FIGURES, NOTHING, Cells, Roster
from sim.words import listed

MOST_OF_ONE = 40
SINGLE = ("name", "type", "xp", *FIGURES)
READ = ("gang_name", "gangers", "equipment", "skills", "injuries", *SINGLE)
HEADINGS = {tag: f"<{tag}>" for tag in SINGLE}


def read_yaktribe(path: Path) -> Roster:
    *_, gang = elements(read_bytes(path).lstrip(), str(path))
    gangers = gang.findall("gangers/ganger")
    if not gangers:
        fault = "There is no <ganger> in <gangers>. The only XML that is read is a gang from YakTribe."
        raise BrokenFile([f"{path}: <{gang.tag[: values.LONGEST_NAME]}>: {fault}"])
    if later := later_edition(each.tag for each in gangers[0]):
        raise BrokenFile([f"{path}: {later}"])
    name = _text(gang.find("gang_name"))
    roster = Roster(path, as_name(name) if name else title(path.stem), [], [])
    place = Location(str(path))
    for number, ganger in enumerate(gangers, 1):
        where = f"<ganger> {number}"
        place.faults.extend(roster.enlist(where, _cells(ganger, place.inside(where)), HEADINGS))
    place.refuse_faults()
    filled = [each.tag for parent in (gang, *gangers) for each in parent if _text(each)]
    if unread := [as_name(tag) for tag in dict.fromkeys(filled) if tag not in READ]:
        roster.notes.append(f"Elements that are not used: {listed(unread[:20])}.")
    return roster


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _cells(ganger: Element, place: Location) -> Cells:
    cells = [(tag, _text(ganger.find(tag))) for tag in SINGLE]
    for item in ganger.findall("equipment/*"):
        name = _text(item.find("equipment_name") if len(item) else item)
        try:
            many = values.whole(0, MOST_OF_ONE)(_text(item.find("equipment_qty")) or "1")
        except ValueError as fault:
            place.fault("<equipment_qty>", str(fault))
            continue
        cells += [("equipment", name)] * many
    for tag in "skills", "injuries":
        cells += [(tag, _text(each)) for each in ganger.findall(f"{tag}/*")]
    return [(key, cell) for key, cell in cells if key == "name" or not NOTHING.fullmatch(cell)]
