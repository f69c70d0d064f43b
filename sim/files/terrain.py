"""The table, its terrain, its ladders and its ground, which every game writes in the same way."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

import shapely
from pydantic import PlainValidator

from sim.files import ruins, values
from sim.files.forms import Form, Location
from sim.files.shapes import Shape
from sim.files.values import At, Flag, Height, Name, choice, several, within
from sim.table.standing import floors, nearby
from sim.table.table import Table, Unit
from sim.table.terrain import Ground, GroundKind, Ladder, Land, Piece, PieceKind, Point, Spot

LARGEST_TABLE = 250  # in centimetres, a little over 8 feet
MOST_PIECES = 5000
MOST_CORNERS = 100_000
MOST_LADDERS = 500
MOST_PATCHES = 500
STOREY = 3.0
LOWEST_STOREY = 1.5  # a slab, and a fighter under it
LONGEST_RUIN = 400
LADDER_SLACK = 0.5
USUAL_LAND: dict[Unit, Land] = {"in": "wasteland", "cm": "grass"}  # armies fight in open country
PICTURES = (".png", ".jpg", ".jpeg", ".webp")

Compass = Annotated[tuple[str, ...], PlainValidator(several(choice("compass point", ruins.COMPASS), 8))]
Extent = Annotated[float | None, PlainValidator(values.number(1, LARGEST_TABLE))]


def _posts(value: object) -> bool | tuple[Point, ...]:
    return several(values.point, 100)(value) if isinstance(value, list) else values.flag(value)


def _picture(value: object) -> str:
    values.text(value)
    path = str(value).strip().replace("\\", "/")
    if path.startswith("//") or "://" in path or (path and not path.lower().endswith(PICTURES)):
        raise ValueError(f"{values.shown(value)} is not a PNG, JPEG or WebP file on this computer.")
    return path


class TableForm(Form):
    width: Extent = None
    depth: Extent = None
    picture: Annotated[str, PlainValidator(_picture)] = ""
    land: Annotated[Land | None, PlainValidator(choice("kind of land", get_args(Land)))] = None


class TerrainForm(Shape):
    name: Name = None
    base: Height = None
    top: Height = None
    walkable: Flag = True
    kind: Annotated[PieceKind | None, PlainValidator(choice("kind of terrain", get_args(PieceKind)))] = None
    ladders: Compass = ()
    pillars: Annotated[bool | tuple[Point, ...], PlainValidator(_posts)] = False
    storeys: Annotated[int, within(1, 12)] = 0
    open: Compass = ()


class LadderForm(Form):
    name: Name = None
    at: At = None
    base: Height = None
    top: Height = None


class GroundForm(Shape):
    name: Name = None
    kind: Annotated[GroundKind, PlainValidator(choice("kind of ground", get_args(GroundKind)))] = "road"
    difficult: Flag = False


class TableKeys(Form):
    """The top-level keys that describe the table."""

    table: Any = None
    terrain: Any = None
    ladder: Any = None
    ground: Any = None


class Lost(NamedTuple):
    """A piece that a fault kept off the table. What could not be read of it is None."""

    shape: shapely.Polygon | None = None
    heights: tuple[float, ...] | None = None

    def might_carry(self, at: Spot) -> bool:
        over = self.shape is None or self.shape.intersects(shapely.Point(at[:2]))
        return over and (self.heights is None or at[2] in self.heights)


def read_table(file: TableKeys, unit: Unit = "in") -> tuple[Table, list[Lost]]:
    """The table, and what is missing from it. Whatever stands on a missing piece cannot be judged."""
    size = TableForm.read(file.table, file.place.inside("table"))
    if not file.has("table"):
        file.fault("table", "This is missing. Add [table], with its width and depth.")
    elif not file.spoilt("table"):
        size.need("width", "depth")
    before = len(file.place.faults)
    pieces: list[Piece] = []
    climbs: list[tuple[TerrainForm, Piece, Point]] = []
    lost: list[Lost] = []
    corners = 0
    for number, form in enumerate(TerrainForm.each(file.terrain, file.place, "terrain", MOST_PIECES), 1):
        shape = form.polygon()
        piece = _piece(form, shape, number)
        if piece is None:
            # Its base counts too, in case the two heights were swapped.
            heights = None if form.top is None or form.has("storeys") else (form.top, form.base or 0.0)
            lost.append(Lost(None if form.spoilt("rotate") else shape, heights))
        else:
            parts, feet = _expand(form, piece)
            pieces += parts
            climbs += [(form, piece, at) for at in feet]
            corners += sum(int(shapely.get_num_coordinates(part.shape)) for part in parts)
        if len(pieces) > MOST_PIECES or corners > MOST_CORNERS or len(climbs) > MOST_LADDERS:
            limits = f"{MOST_PIECES:,} pieces, {MOST_CORNERS:,} corners and {MOST_LADDERS} ladders"
            form.place.fault("", f"This takes the terrain past its limit of {limits}.")
            file.place.refuse_faults()
    if file.spoilt("terrain") or (len(file.place.faults) > before and not pieces and not lost):
        lost.append(Lost())  # the list itself is at fault
    table = Table(size.width or LARGEST_TABLE, size.depth or LARGEST_TABLE, tuple(pieces), unit=unit)
    table = replace(table, land=size.land or USUAL_LAND[unit])
    ladders = [_fitted_ladder(table, form, piece, at) for form, piece, at in climbs]
    for entry in LadderForm.each(file.ladder, file.place, "ladder", MOST_LADDERS):
        ladders.append(_free_ladder(table, entry, whole=not lost))
    ground = _ground(file.ground, file.place)
    picture = size.picture and str(Path(file.place.where).absolute().parent / size.picture)
    return replace(table, ladders=tuple(filter(None, ladders)), ground=ground, picture=picture), lost


def _piece(form: TerrainForm, shape: shapely.Polygon | None, number: int) -> Piece | None:
    base = form.base or 0.0
    top = base + form.storeys * STOREY if form.top is None and form.storeys else form.top
    if not form.has("storeys"):
        form.need("top")
        if form.open:
            form.fault("open", "Only a ruin has open sides. Give it storeys.")
    if form.pillars and (form.storeys or not (base or form.spoilt("base"))):
        form.fault("pillars", "Pillars go under a piece whose base is above 0, and a ruin has its own.")
    if form.ladders and not form.walkable:
        form.fault("ladders", "A ladder cannot climb a piece that is not walkable.")
    if top is not None and top <= base:
        form.fault("top", f"The top, {top:g}, must be above the base, {base:g}.")
    elif top is not None and top - base < form.storeys * LOWEST_STOREY:
        form.fault("top", f"Each storey must be at least {LOWEST_STOREY:g} high.")
    elif shape and form.storeys and shape.exterior.length > LONGEST_RUIN:
        form.fault("storeys", f"A ruin may be at most {LONGEST_RUIN} round.")
    elif shape and top is not None and not form.spoilt("base", "top", "storeys", "rotate"):
        kind = form.kind or _looks_like(form, shape, base, top)
        name = form.name or f"{'Ruin' if form.storeys else kind.capitalize()} {number}"
        return Piece(name, shape, top, base, form.walkable, kind)
    return None


def _looks_like(form: TerrainForm, shape: shapely.Polygon, base: float, top: float) -> PieceKind:
    """The kind to draw a piece as when the file gives none, judged by its size."""
    across = form.width or 2 * shapely.maximum_inscribed_circle(shape, 0.05).length
    tall = top - base
    if base and tall <= 0.5 and across > 1:
        return "walkway" if across <= 3.1 else "canopy"
    if across <= 1.5 and shape.area <= 1.5 * across**2 and tall > 1.5:
        return "pillar"
    if across <= 1.05 and tall > 1.5:
        return "wall"
    if across <= 1.05:
        return "pipe" if base and form.line else "barricade"
    if tall <= 1 and across > 3:
        return "canopy" if base else "pad"
    if form.circle:
        return "tank"
    return "container" if tall <= 3 and across <= 3.1 and shape.area <= 24 else "building"


def _expand(form: TerrainForm, piece: Piece) -> tuple[list[Piece], list[Point]]:
    """The pieces that an entry stands for, and where its ladders are."""
    feet = [ruins.edge_point(piece.shape, side) for side in dict.fromkeys(form.ladders)]
    if form.storeys:
        if not form.has("ladders") and piece.walkable:
            feet = [ruins.edge_point(piece.shape, "south")]
        parts, feet = ruins.ruin(piece, form.storeys, form.open, feet)
        floor = form.kind or "floor"
        return [replace(each, kind=floor) if each.kind == "floor" else each for each in parts], feet
    posts = ruins.corner_posts(piece.shape) if form.pillars is True else form.pillars or ()
    for at in posts:
        if not piece.shape.dwithin(shapely.Point(at), ruins.PILLAR):
            form.fault("pillars", f"[{at[0]:g}, {at[1]:g}] is not under the piece.")
    return [piece, *ruins.pillars(piece.name, posts, 0, piece.base)], feet


def _fitted_ladder(table: Table, form: TerrainForm, piece: Piece, at: Point) -> Ladder | None:
    """A ladder that a piece's own entry asks for."""
    if not table.holds(at):
        if form.ladders:
            form.fault("ladders", f"The ladder at [{at[0]:g}, {at[1]:g}] would be off the table.")
        return None
    below = piece.base + LOWEST_STOREY if form.storeys else piece.top
    return Ladder(f"{piece.name} ladder", at, piece.top, _foot(table, piece, at, below))


def _free_ladder(table: Table, form: LadderForm, whole: bool) -> Ladder | None:
    """The ladder of a [[ladder]] entry. `whole` is whether every piece could be read."""
    form.need("at")
    at = form.at
    if at is None:
        return None
    if not table.holds(at):
        form.fault("at", "The ladder is off the table.")
        return None
    beside = [
        piece
        for _, piece in nearby(table, at, LADDER_SLACK)
        if piece.walkable and piece.shape.boundary.dwithin(shapely.Point(at), LADDER_SLACK)
    ]
    if not beside:
        if whole:
            form.fault("at", f"No walkable piece has its edge within {LADDER_SLACK:g} of the ladder.")
        return None
    piece = max(beside, key=lambda piece: piece.top)
    top = piece.top if form.top is None else form.top
    base = _foot(table, piece, at, top) if form.base is None else form.base
    if top <= base:
        form.fault("top", f"The top, {top:g}, must be above the base, {base:g}.")
    return Ladder(form.name or f"{piece.name} ladder", at, top, base)


def _foot(table: Table, piece: Piece, at: Point, below: float) -> float:
    """The height of the floor that a ladder stands on, a pace out from the piece that it climbs."""
    around = piece.shape.buffer(LADDER_SLACK / 2).boundary
    x, y = shapely.shortest_line(around, shapely.Point(at)).coords[0]
    return max((floor.height for floor in floors(table, (x, y)) if floor.height < below), default=0.0)


def _ground(given: object, place: Location) -> tuple[Ground, ...]:
    patches = []
    for number, form in enumerate(GroundForm.each(given, place, "ground", MOST_PATCHES), 1):
        if shape := form.polygon():
            name = form.name or f"{form.kind.capitalize()} {number}"
            patches.append(Ground(name, shape, form.kind, form.difficult))
    return tuple(patches)
