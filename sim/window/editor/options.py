"""House rules in the editor, where they are written into the scenario itself."""

from collections.abc import Iterator, Mapping

from sim.engine.battle import House, Scenario
from sim.engine.rulebook import Rulebook, Value
from sim.files.editing.draft import Draft
from sim.files.editing.keys import option_address
from sim.files.editing.statements import Address
from sim.files.forms import Location
from sim.files.layers import is_named_table, layer_of, rules_under
from sim.files.scenario import scenario_of
from sim.window.editor.work import Work
from sim.window.ruled import Ruled, not_stock


def _values(table: Mapping[str, object], address: Address = ()) -> Iterator[tuple[Address, object]]:
    """Every value in a table and in the tables inside it, with its address."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _values(value, (*address, key))
        else:
            yield (*address, key), value


class Options(Ruled):
    own_title = "The stock rules"

    def __init__(self, work: Work) -> None:
        self.work = work

    @property
    def scenario(self) -> Scenario:
        return self.work.scenario

    @property
    def is_own(self) -> bool:
        return not not_stock(self.scenario.rules)

    def set(self, name: str, value: object) -> None:
        self.work.edit(self._written(self.work.draft, {name: value}, self.scenario.rules))

    def take_up(self, house: House) -> None:
        """Its settings, stunts and kit are copied in, as one step of undo."""
        layer = layer_of(house, self.scenario.game, [])
        rules = rules_under(self.scenario.rules, [house])
        before = self.scenario.rules.values
        changes = {name: value for name, value in rules.values.items() if value != before.get(name)}
        draft = self.work.draft
        for address, value in _values(layer.tables):
            draft = draft.begin(address[:-1]).put(address, value)
        self.work.edit(self._written(draft, changes, rules))
        self.work.shell.notify(f"{house.name} is now written into the scenario.")

    def restore(self) -> None:
        rules = self.scenario.rules
        stock = {name: rules.settings[name].default for name in not_stock(rules)}
        self.work.edit(self._written(self.work.draft, stock, rules))

    def saved_as(self, house: House) -> None:
        """The scenario keeps its own copy of the settings."""

    def _value_in(self, draft: Draft, name: str) -> Value | None:
        """What a setting comes to under the draft's stunts, with no options."""
        tables = {key: value for key, value in draft.tables.items() if is_named_table(key)}
        tables["game"] = self.scenario.game
        return scenario_of(tables, Location(""), "").rules.values.get(name)

    def _written(self, draft: Draft, changes: Mapping[str, object], rules: Rulebook) -> Draft:
        """A stock value needs no line, unless it overrules a stunt's own key."""
        for name, given in changes.items():
            setting = rules.settings[name]
            value = setting.read(given)
            address = option_address(draft, name)
            if value == setting.default:
                draft = draft.remove(address)
            if value != setting.default or self._value_in(draft, name) not in (value, None):
                draft = draft.begin(("options",)).put(address, value)
        return draft
