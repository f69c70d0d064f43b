"""Fighters, ships and zones on the editor's table."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

import shapely

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.pen import Pen
from sim.draw.tokens import draw_token
from sim.errors import Refused
from sim.files import values
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.outlines import number
from sim.files.editing.statements import Address
from sim.files.editing.things import Thing, thing_of
from sim.games.skirmish.draw.board import HEADROOM, glyph, token_radius
from sim.games.skirmish.draw.craft import draw_craft
from sim.games.skirmish.files.kit import USUAL_PROFILE, stock_kit
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import can_stand, check_spot, room_for
from sim.games.skirmish.rules.state import Skirmish, fighter_body
from sim.table.decks import Walker
from sim.table.network import Node, network
from sim.table.standing import roof
from sim.table.terrain import Point, Spot, toward
from sim.window.editor.forces import Forces
from sim.window.editor.hooks import Survey
from sim.window.editor.sprites import draw_outline
from sim.words import plain

NEARBY = 0.4, 0.8, 1.2  # how far a fighter is moved, if it cannot stand just where it was put
WALKED = "building", "floor", "walkway", "pad"  # no one expects a ladder on a crate
LEAST_FLOOR, MOST_WALKED = 6, 300  # square inches; pieces, beyond which the paths are too slow to find


class Gangs(Forces):
    """The models and zones, as the scenario now has them."""

    state: Skirmish
    models: dict[Address, Fighter | Craft]

    def things(self) -> Iterator[Thing]:
        draft, self.state, self.models = self.work.draft, Skirmish.of(self.work.scenario), {}
        for side, gang in enumerate(self.state.sides):
            # Not the state's, where two of one name would be one.
            fighters = [each for each in self.state.scenario.fighters if each.side == side]
            ships = [each for each in self.state.scenario.craft if each.side == side and each.kind == "ship"]
            self.models |= {("side", side, "ship", n): each for n, each in enumerate(ships)}
            self.models |= {("side", side, "fighter", n): each for n, each in enumerate(fighters)}
            if entry := draft.entry(("side", side, "deploy")):
                yield thing_of(("side", side, "deploy"), "zone", entry, f"{gang.name} deployment")
        for index, (address, entry) in enumerate(draft.entries(("objective", "zone")), 1):
            yield thing_of(address, "zone", entry, f"Zone {index}")
        for address, model in self.models.items():
            if "at" in (entry := draft.entry(address)):
                (x, y, z), radius = model.at, self.state.body(model).radius
                yield Thing(
                    address,
                    "model",
                    model.name,
                    entry | {"facing": number(entry, "facing")},
                    shapely.Point(x, y).buffer(radius),
                    z,
                    z,
                )

    def draw(self, pen: Pen, hidden: Collection[Address]) -> None:
        camera, cut = self.work.view.camera, self.work.view.cut
        shown = [e for e in self.work.things if e.address not in hidden and e.base <= cut + HEADROOM]
        for zone in (each for each in shown if each.sort == "zone" and not each.shape.is_empty):
            ink = theme.side_ink(int(zone.address[1])) if zone.address[0] == "side" else theme.CREAM
            if zone.address[0] == "side":
                draw_outline(pen, camera, zone.shape, ink, dashed=True)
            else:
                draw_area(pen, camera, zone.shape, ink, 0.1, hatched=True)
            west, south, east, north = zone.shape.bounds
            if zone.address[0] == "side":  # inside the corner that is furthest from the table's edge
                low = south + north < camera.table.depth
                x, y = camera.to_screen((max(0, west), north if low else south))
                pen.chip(zone.name, (x + 5, y + (15 if low else -15)), theme.INK, ink, 11, anchor="midleft")
            else:
                x, y = camera.to_screen(((west + east) / 2, max(1, south)))
                pen.chip(f"⚑ {zone.name}", (x, y + 12), theme.INK, ink, 11)
        for model in sorted((each for each in shown if each.sort == "model"), key=lambda each: each.base):
            self.draw_model(pen, model.address, {})

    def _model(self, address: Address, role: str = USUAL_PROFILE) -> Fighter | Craft:
        """Or a new fighter, if there is none at that address."""
        profile = stock_kit().profiles[USUAL_PROFILE]
        return self.models.get(address) or Fighter("", int(address[1]), role, profile, ())

    def draw_model(self, pen: Pen, address: Address, keys: Entry) -> None:
        model, view = self._model(address, keys.get("profile", USUAL_PROFILE)), self.work.view
        at = values.spot(keys["at"]) if "at" in keys else model.at
        centre, inch = view.camera.to_screen(at), view.camera.inch
        facing = number(keys, "facing", model.heading if isinstance(model, Craft) else model.facing)
        if isinstance(model, Craft):
            draw_craft(pen, centre, model.radius * inch, model.side, model.kind, heading=facing)
        else:
            over, radius = roof(self.work.table, at), token_radius(self.state.rules, inch)
            covered = over is not None and over.base <= view.cut
            draw_token(pen, centre, radius, model.side, glyph(model), facing=facing, covered=covered)

    def stand(self, address: Address, point: Point) -> Entry:
        model, table = self._model(address), self.work.table
        if isinstance(model, Craft):
            if reason := room_for(self.state, model).refusal(point):
                raise Refused(reason)
            return {"at": _written((*point, table.highest(point).height)), "start": None, "rolls": None}
        return {"at": _written(self.footing(self.state, model, point)), "aboard": None}

    def footing(self, state: Skirmish, fighter: Fighter, point: Point) -> Spot:
        """On the highest floor in view, or with Shift on the lowest."""
        view, low = self.work.view, self.work.shell.ui.shift
        near = [point, *(toward(point, way, far) for far in NEARBY for way in range(0, 360, 45))]
        spots = (at for x, y in near for at in view.spots((round(x, 2), round(y, 2)), low))
        if not (spot := next((at for at in spots if can_stand(state, fighter, at)), None)):
            check_spot(state, fighter, spot := view.spots(point, low)[0])
        return spot

    def gang_at(self, side: int, points: list[Point]) -> Iterator[list[float] | None]:
        """Room for several at once; None for any that has none."""
        state, fighter = self.state, self._model(("side", side, "fighter"))
        assert isinstance(fighter, Fighter)
        for index, point in enumerate(points):
            try:
                at = self.footing(state, fighter, point)
            except Refused:
                yield None
            else:
                there = replace(fighter, name=f" {index}", at=at, place="table")
                state = replace(state, fighters={**state.fighters, there.name: there})
                yield _written(at)

    def without(self, draft: Draft, address: Address) -> Draft:
        """Passengers go back to the reserve, and a side's last ship is not replaced by the stock one."""
        model = self.models.get(address)
        if isinstance(model, Craft):
            draft = self.rebooked(draft, model, None).remove(address)
            if not draft.entries(address[:3]):
                return draft.change(address[:2], {"ship": False})
            return draft
        draft = draft.remove(address)
        if address[:2] == ("objective", "zone") and not draft.entries(address[:2]):
            return draft.change(("objective",), {"kind": None})
        return draft

    def rebooked(self, draft: Draft, ship: Craft, name: str | None) -> Draft:
        fighters = draft.entries(("side", ship.side, "fighter"))
        aboard = (address for address, each in fighters if plain(str(each.get("aboard"))) == plain(ship.name))
        return draft.changed({address: {"aboard": name} for address in aboard})

    def names(self) -> list[str]:
        return [*self.state.fighters, *self.state.craft]

    def unready(self) -> str | None:
        bare = [side.name for index, side in enumerate(self.state.sides) if not self.state.gang(index)]
        return f"{bare[0]} have no fighters yet. Add some under Forces." if bare else None

    def survey(self) -> tuple[object, Callable[[], Survey]]:
        ships = (each for each in self.models.values() if isinstance(each, Craft))
        ship = next(ships, None) or Craft.stock_ship(self.state.rules)
        body = fighter_body(self.state.rules, (0, 0, 0))
        walker = Walker(self.work.table, body.radius, body.height, self.state.rules.move.step)
        difficult = self.state.rules.move.difficult
        return (room_for(self.state, ship), walker), partial(_survey, self.state, ship, walker, difficult)


def _survey(state: Skirmish, ship: Craft, walker: Walker, difficult: float) -> Survey:
    return Survey(room_for(state, ship).region.geometry, list(_cut_off(walker, difficult)))


def _cut_off(walker: Walker, difficult: float) -> Iterator[Spot]:
    """A spot on each roof or walkway that no walk from the ground can reach."""
    table = walker.table
    if len(table.pieces) > MOST_WALKED:
        return
    paths = network(walker, difficult)
    ground = [Node(deck, (0, 0)) for deck in paths.decks if 0 in deck.floors]
    floors = [each for each in table.pieces if each.walkable and each.kind in WALKED]
    for deck in paths.decks:
        if deck.area.area > LEAST_FLOOR and not paths.connects(ground, [Node(deck, (0, 0))]):
            (x, y), z = deck.area.representative_point().coords[0][:2], min(deck.floors)
            if any(each.top == z and each.shape.intersects(deck.area) for each in floors):
                yield x, y, z


def _written(at: Spot) -> list[float]:
    return list(at if at[2] else at[:2])
