"""Reads a campaign's file, and the scenarios and gangs that it names, into a plan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.campaign.choosing import gang_name, with_gangs, with_options
from sim.campaign.consequences import LAST_BATTLE, MOST_BATTLES
from sim.campaign.finding import find_campaign, is_campaign, named_file
from sim.campaign.links import read_consequences, read_settings
from sim.catalogue import GAMES
from sim.engine.battle import Scenario
from sim.engine.campaign import SIDES, Branch, Party, Plan, PlannedBattle, Source
from sim.errors import BadInput, BrokenFile
from sim.files import values
from sim.files.forms import Form, Location, key_of
from sim.files.header import FORMAT, LAST
from sim.files.named import look_up
from sim.files.options import Options
from sim.files.saves.picture import carried, without_paths
from sim.files.scenario import parse_scenario, refuse_newer
from sim.files.text import parse_toml, read_text
from sim.files.values import Flag, Name, Names, Text, choice, within
from sim.words import find, listed, plain

MOST_IN_A_FILE = 40  # battles
DRAW = "draw"
END = "end"


class CampaignFile(Form):
    format: Annotated[int, within(1, FORMAT)] = FORMAT
    name: Name = None
    summary: Text = ""
    briefing: Text = ""
    order: Annotated[int, within(0, LAST)] = LAST
    victory: Annotated[str, PlainValidator(choice("victory", (MOST_BATTLES, LAST_BATTLE)))] = MOST_BATTLES
    side: Any = None
    battle: Any = None


class SideForm(Form):
    name: Name = None
    gang: Text = ""
    any_gang: Flag = False


class BattleForm(Form):
    name: Name = None
    scenario: Text = ""
    briefing: Text = ""
    sides: Names = None
    ends_round: Flag = False
    worth: Annotated[int, within(0, 100)] = 1
    fresh: Names = None
    options: Any = None
    next: Any = None
    consequence: Any = None


def load_campaign(
    path_or_name: str | Path, options: Mapping[str, object] = {}, gangs: Sequence[str] = ()
) -> Plan:
    """Read a campaign. Raises BrokenFile with every fault in its files.

    `options` may be `Options`. `gangs` are for the sides that take any, and `options` may name their models.
    """
    path = find_campaign(path_or_name)
    tables = parse_toml(read_text(path), str(path))
    refuse_newer(tables, str(path))
    place = Location(str(path))
    if not is_campaign(tables):
        place.fault("battle", "There is no battle in this file. Each starts with the header [[battle]].")
        place.refuse_faults()
    plan = _Reading(path, CampaignFile.read(tables, place)).plan()
    place.refuse_faults()
    plan = with_gangs(plan, gangs)
    return with_options(plan, options if isinstance(options, Options) else Options(options))


class _Reading:
    def __init__(self, path: Path, file: CampaignFile) -> None:
        self.path = path
        self.file = file
        self.sources: dict[str, Source] = {}
        self.scenarios: dict[Path, Scenario | None] = {}
        self.sides = list(SideForm.each(file.side, file.place, "side", len(SIDES)))
        self.side_names = _names(self.sides, "Side", [DRAW])
        if len(self.sides) != len(SIDES):
            if not any(each.startswith(f"{path}: side: ") for each in file.place.faults):
                file.fault("side", "A campaign needs two [[side]] entries.")
            self.side_names = ["Side 1", "Side 2"]
        self.endings = {
            END: Branch(),
            DRAW: Branch(decided=True),
            **{f"{self.side_names[side]} wins": Branch(None, True, side) for side in SIDES},
        }
        known = len(file.place.faults)
        self.forms = list(BattleForm.each(file.battle, file.place, "battle", MOST_IN_A_FILE))
        if not self.forms and len(file.place.faults) == known:
            file.fault("battle", "A campaign needs at least one [[battle]].")
        self.names = _names(self.forms, "Battle", list(self.endings))
        self.lost_way = False  # a branch is at fault, so there is no telling what can be reached

    def plan(self) -> Plan:
        """Its faults are left in the file's place."""
        file = self.file
        battles = tuple(self._battle(number, form) for number, form in enumerate(self.forms))
        games = list(dict.fromkeys(each.game for each in battles))
        parties = [
            self._party(form, name, games) for form, name in zip(self.sides, self.side_names, strict=False)
        ]
        parties += [Party(name) for name in self.side_names[len(parties) :]]
        if plain(parties[0].name) == plain(parties[1].name):
            parties[1] = replace(parties[1], name=f"{parties[1].name} II")
        plan = Plan(
            name=file.name or self.path.stem[: values.LONGEST_NAME],
            summary=file.summary,
            briefing=file.briefing,
            victory=file.victory,
            sides=(parties[0], parties[1]),
            battles=battles,
            scenarios=self.sources,
        )
        self._check_course(plan)
        linked = []
        for battle, form in zip(battles, self.forms, strict=True):
            settings = read_settings(form, "options", plan, [battle], self.side_names)
            consequences = read_consequences(form, plan, battle, self.side_names, self.lost_way)
            linked.append(replace(battle, settings=settings, consequences=consequences))
        return replace(plan, battles=tuple(linked))

    def _party(self, form: SideForm, name: str, games: Sequence[str]) -> Party:
        party = Party(name, any_gang=form.any_gang)
        takers = [GAMES[game].campaigning() for game in games if game and GAMES[game].has_library]
        if (form.gang or form.any_gang) and not takers and all(games):
            form.fault("gang" if form.gang else "any_gang", "No battle of this campaign is fought by gangs.")
        if not form.gang:
            return party
        try:
            path = named_file(form.gang, self.path, "gang")
            text = read_text(path)
            for game in takers:
                game.enlist(text, str(path))
            return replace(party, gang=text, name=gang_name(text, path) if form.any_gang else name)
        except BadInput as fault:
            _report(form, "gang", fault)
            return party

    def _battle(self, number: int, form: BattleForm) -> PlannedBattle:
        """Without its settings and consequences. If its scenario is at fault, it has no game."""
        key, scenario = self._scenario(form)
        fresh = [
            look_up(form, "fresh", "side", each, dict.fromkeys(self.side_names)) for each in form.fresh or ()
        ]
        return PlannedBattle(
            name=self.names[number],
            game=scenario.game if scenario else "",
            scenario=key,
            seats=_seats(form, scenario, self.side_names) if scenario else ("", ""),
            leads=self._leads(number, form),
            briefing=form.briefing,
            ends_round=form.ends_round,
            worth=form.worth,
            fresh=tuple(side for side in SIDES if self.side_names[side] in fresh),
        )

    def _scenario(self, form: BattleForm) -> tuple[str, Scenario | None]:
        if not form.scenario:
            form.fault("scenario", "Give the name of a shipped scenario, or of a file beside this one.")
            return "", None
        try:
            path = named_file(form.scenario, self.path, "scenario")
            if path not in self.scenarios:
                self.scenarios[path] = None  # so that its faults are listed once
                self.scenarios[path] = self._read(path, str(len(self.scenarios)))
        except BadInput as fault:
            _report(form, "scenario", fault)
            return "", None
        return str(list(self.scenarios).index(path) + 1), self.scenarios[path]

    def _read(self, path: Path, key: str) -> Scenario:
        text = read_text(path)
        scenario = parse_scenario(text, str(path))
        scenario.require_sides()
        GAMES[scenario.game].campaigning()
        picture = getattr(getattr(scenario, "table", None), "picture", "")
        if picture:
            from sim.images import open_picture

            picture = self._own_picture(Path(picture))
            open_picture(picture, f"{path}: table: picture: {picture.name}")
        self.sources[key] = Source(scenario.name, without_paths(text), carried(str(picture)))
        return scenario

    def _own_picture(self, picture: Path) -> Path:
        folder = self.path.absolute().parent
        if not (picture.is_relative_to(folder) and picture.resolve().is_relative_to(folder.resolve())):
            raise BadInput("Its table's picture is outside the campaign's folder. Put a copy in that folder.")
        return picture

    def _leads(self, number: int, form: BattleForm) -> tuple[Branch, Branch, Branch]:
        usual = Branch(self.names[number + 1] if number + 1 < len(self.names) else None)
        self.lost_way |= form.spoilt("next")
        if form.next is None:
            return usual, usual, usual
        if not isinstance(form.next, dict):
            branch = self._branch(form.place, "next", form.next)
            return branch, branch, branch
        place = form.place.inside("next")
        results = [*self.side_names, DRAW]
        leads = {}
        for typed, given in form.next.items():
            result = find(typed, results) or find(key_of(typed).removesuffix("_wins"), results)
            if result is None or result in leads:
                fault = "This result is given twice." if result else values.unknown("result", typed, results)
                place.fault(typed, fault)
            else:
                leads[result] = self._branch(place, typed, given)
        if missing := [each for each in results if each not in leads]:
            self.lost_way = True
            if len(leads) == len(form.next):
                names = listed(f"a win for {each}" if each != DRAW else "a draw" for each in missing)
                form.fault("next", f'There is no branch for {names}. Give each result a battle, or "end".')
        first, second, drawn = (leads.get(each, Branch()) for each in results)
        return first, second, drawn

    def _branch(self, place: Location, key: str, given: object) -> Branch:
        known = {name: Branch(name) for name in self.names} | self.endings
        try:
            return known[choice("battle or ending", known)(given)]
        except ValueError as fault:
            place.fault(key, f"This leads nowhere. {fault}")
            self.lost_way = True
            return Branch()

    def _check_course(self, plan: Plan) -> None:
        forms = dict(zip(self.names, self.forms, strict=True))
        after = {each.name: [lead.battle for lead in each.leads if lead.battle] for each in plan.battles}
        try:
            TopologicalSorter(after).prepare()
        except CycleError as error:
            loop = error.args[1][::-1]
            sentence = f"This could loop for ever: {' → '.join(loop)}. No battle may be fought twice."
            forms[loop[-2]].place.fault("next", sentence)
        if plan.battles and not self.lost_way:
            reached = plan.onward(self.names[0])
            for name in (each for each in self.names if each not in reached):
                forms[name].place.fault("", "No result leads to this battle, so it is never fought.")


def _names(forms: Sequence[SideForm | BattleForm], what: str, kept: list[str]) -> list[str]:
    """Each entry's name, with a stand-in for one that is at fault."""
    names: list[str] = []
    for number, form in enumerate(forms, 1):
        form.need("name")
        name = form.name
        if name and find(name, [*names, *kept]):
            form.fault("name", f"{name} is given twice." if find(name, names) else f'`next` uses "{name}".')
            name = None
        names.append(name or f"{what} {number}")
    return names


def _seats(form: BattleForm, scenario: Scenario, ours: Sequence[str]) -> tuple[str, str]:
    """Unless the battle says, a side takes the place of its own name, or else that of its number."""
    first, second = (each.name for each in scenario.sides)
    given = [find(ours[0], [first, second]), find(ours[1], [first, second])]
    if form.sides is not None:
        known = dict.fromkeys((first, second))
        given = [look_up(form, "sides", "side of that scenario", each, known) for each in form.sides]
        if all(given) and sorted(map(str, given)) != sorted(known):
            form.fault("sides", f"Name both {first} and {second}: first the one that {ours[0]} plays.")
    return (second, first) if given[:1] == [second] or given[1:] == [first] else (first, second)


def _report(form: Form, key: str, fault: BadInput) -> None:
    for each in fault.faults if isinstance(fault, BrokenFile) else [str(fault)]:
        form.fault(key, each)
