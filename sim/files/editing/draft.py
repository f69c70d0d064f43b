"""A scenario's text, and the edits that can be made to it. Each edit gives a new draft."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from sim.files.editing.statements import (
    Address,
    Statement,
    dotted,
    line,
    rewritten,
    statements,
    within,
    written,
)
from sim.files.forms import key_of
from sim.files.text import parse_toml
from sim.lengths import with_unit

Entry = dict[str, Any]
Changes = dict[Address, Entry]  # for each table, the keys to set


def entry_of(given: object) -> Entry:
    """A table, with its keys as the reader knows them."""
    entry: Entry = {}
    for key, value in given.items() if isinstance(given, dict) else ():
        entry.setdefault(key_of(key), value)
    return entry


def _same(old: object, new: object) -> bool:
    return old == new and isinstance(old, bool) == isinstance(new, bool)


class Draft:
    """Keys are matched as the reader matches them, and a lone table stands for a list of one."""

    def __init__(self, text: str, label: str = "The edit cannot be made") -> None:
        self.text = text
        self.tables = with_unit(parse_toml(text, label))

    def get(self, address: Address) -> Any:
        return self._find(address)[1]

    def spelt(self, address: Address) -> Address:
        """The address as the file spells it, which is how its lines know it."""
        return self._find(address)[0]

    def entry(self, address: Address) -> Entry:
        return entry_of(self.get(address))

    def entries(self, address: Address) -> list[tuple[Address, Entry]]:
        found = self.get(address)
        if isinstance(found, dict):
            found = [found]
        if not isinstance(found, list):
            return []
        return [((*address, index), entry_of(each)) for index, each in enumerate(found)]

    def change(self, address: Address, keys: Mapping[str, object]) -> "Draft":
        """Set keys of one table, which is begun if need be. None removes a key."""
        return self.changed({address: dict(keys)})

    def changed(self, changes: Changes) -> "Draft":
        """Set keys of several tables. It writes what it can in one go, since each new draft is parsed."""
        lines = self.lines
        rest = []
        texts = [each.text for each in lines]
        added = [""] * len(lines)
        own = {each.address: index for index, each in enumerate(lines) if each.value_at}
        ends = {each.section: index for index, each in enumerate(lines) if each.address}
        for address, keys in changes.items():
            for key, value in keys.items():
                spelt, old = self._find((*address, key))
                if _same(old, value):
                    continue
                if spelt in own:
                    texts[own[spelt]] = "" if value is None else rewritten(lines[own[spelt]], spelt, value)
                elif old is None and spelt[:-1] in ends:
                    added[ends[spelt[:-1]]] += line(spelt[-1:], value)
                else:
                    rest.append((address, key, value))
        texts = [text + more for text, more in zip(texts, added, strict=True)]
        draft = self if texts == [each.text for each in self.lines] else self.with_text("".join(texts))
        for address, key, value in rest:
            if value is not None:
                draft = draft.begin(address)
            draft = draft.put((*address, key), value)
        return draft

    def put(self, address: Address, value: object) -> "Draft":
        if value is None:
            return self.remove(address)
        address, old = self._find(address)
        if _same(old, value):
            return self
        if (index := self._holder(address)) is not None:
            return self._spliced(index, index + 1, rewritten(self.lines[index], address, value))
        if old is not None:
            return self.remove(address).put(address, value)
        headers = (each.address for each in self.lines if each.is_header and within(address, each.address))
        section = max(headers, key=len, default=())
        own = [index for index, each in enumerate(self.lines) if each.address and each.section == section]
        index = own[-1] + 1 if own else 0
        return self._spliced(index, index, line(address[len(section) :], value))

    def remove(self, *addresses: Address) -> "Draft":
        """Remove what is at each address. Comments on lines of their own stay."""
        found = [spelt for spelt, old in map(self._find, addresses) if old is not None]
        holders = {each.address for each in self.lines if each.value_at}
        if inline := [each for each in found if any(each[:n] in holders for n in range(len(each)))]:
            # The last first, so that the places of the rest stay as they were.
            last = max(inline, key=lambda each: [(isinstance(key, int), key) for key in each])
            index = self._holder(last) or 0
            draft = self._spliced(index, index + 1, rewritten(self.lines[index], last, None))
            return draft.remove(*(each for each in found if each != last))
        kept: list[str] = []
        doomed = set(found)
        for each in self.lines:
            if not any(each.address[: n + 1] in doomed for n in range(len(each.address))):
                kept.append(each.text)
            elif each.is_header and kept[-1:] == ["\n"]:
                kept.pop()
        return self.with_text("".join(kept)) if found else self

    def begin(self, address: Address) -> "Draft":
        """Make sure that there is a table at an address."""
        address, old = self._find(address)
        if not address:
            return self
        if isinstance(old, dict):
            implied = self._beneath(address)
            if implied and all(len(self.lines[index].section) > len(address) for index in implied):
                return self._spliced(implied[0], implied[0], f"[{dotted(address)}]\n\n")
            return self
        if old is None and isinstance(address[-1], int):
            return self.append(address[:-1], {})
        if self._holder(address[:-1]) is not None or isinstance(address[-1], int):
            return self.put(address, {})
        if old is not None:
            return self.remove(address).begin(address)
        return self._after(address[:-1], f"[{dotted(address)}]\n")

    def append(self, address: Address, entry: Mapping[str, object], after: Address = ()) -> "Draft":
        """Add an entry to a list. A new list at the top level goes `after` that table."""
        address, old = self._find(address)
        if isinstance(old, dict):
            for index, each in enumerate(self.lines):
                if each.is_header and each.address == address:
                    return self._spliced(index, index + 1, f"[[{dotted(address)}]]\n").append(address, entry)
            return self.remove(address).append(address, old).append(address, entry)
        if old is not None and not (isinstance(old, list) and old):
            return self.remove(address).append(address, entry, after)
        if self._holder(address) is not None:
            return self.put((*address, len(old)), entry) if old else self.put(address, [entry])
        near = address if old else address[:-1] or self._find(after)[0]
        return self._after(near, f"[[{dotted(address)}]]\n{written(entry)}")

    def extend(self, address: Address, entries: Sequence[Entry]) -> "Draft":
        draft = self.append(address, entries[0])
        address, old = draft._find(address)
        if draft._holder(address) is not None:
            return draft.put(address, [*old, *entries[1:]])
        sections = [f"[[{dotted(address)}]]\n{written(entry)}" for entry in entries[1:]]
        return draft._after(address, "\n".join(sections)) if sections else draft

    def _find(self, address: Address) -> tuple[Address, Any]:
        """The address as the file spells it, and what is there."""
        node: Any = self.tables
        spelt: list[str | int] = []
        for key in address:
            if isinstance(key, str):
                keys = node if isinstance(node, dict) else {}
                key = key if key in keys else next((k for k in keys if key_of(k) == key_of(str(key))), key)
                node = keys.get(key)
            elif isinstance(node, dict) and key == 0:
                continue
            else:
                node = node[key] if isinstance(node, list) and key < len(node) else None
            spelt.append(key)
        return tuple(spelt), node

    @cached_property
    def lines(self) -> list[Statement]:
        text = re.sub(r"\r\n?", "\n", self.text.removeprefix("\ufeff"))
        return list(statements(text.removesuffix("\n") + "\n"))

    def _holder(self, address: Address) -> int | None:
        """The statement whose value is at an address, or holds what is."""
        for index, each in enumerate(self.lines):
            if each.value_at and within(address, each.address):
                return index
        return None

    def _beneath(self, address: Address) -> list[int]:
        return [
            index for index, each in enumerate(self.lines) if each.address and within(each.address, address)
        ]

    def _after(self, address: Address, section: str) -> "Draft":
        """Add a section after the last one that has any part of an address."""
        lines = self.lines
        index = (self._beneath(address) or self._beneath(()) or [len(lines) - 1])[-1]
        rest = (
            at
            for at in range(index, len(lines))
            if lines[at].value_at and lines[at].section == lines[index].section
        )
        index = max(rest, default=index) + 1
        return self._spliced(index, index, f"\n{section}")

    def _spliced(self, start: int, end: int, text: str) -> "Draft":
        texts = [each.text for each in self.lines]
        return self.with_text("".join([*texts[:start], text, *texts[end:]]))

    def with_text(self, text: str) -> "Draft":
        """A draft of another text, with this one's line endings."""
        return Draft(text.replace("\n", "\r\n") if "\r\n" in self.text else text)
