"""A TOML text as a list of statements, each of which tomlkit can rewrite alone.

Given a whole file, tomlkit gathers each [[list]] into one place, which parts entries from their comments.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import tomlkit

Address = tuple[str | int, ...]  # keys and places in lists, from the top of the file

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|'''
    r"""'''.*?'{3,5}|'[^']*'|#[^\n]*|[][{}=\n]""",
    re.DOTALL,
)
PLACES = 4


class Statement(NamedTuple):
    """A header, a key with its value, or (with no address) a comment or an empty line."""

    text: str
    address: Address = ()
    section: Address = ()
    value_at: int = 0  # just after its `=`

    @property
    def is_header(self) -> bool:
        return bool(self.address) and not self.value_at


def within(address: Address, outer: Address) -> bool:
    return address[: len(outer)] == outer


def statements(text: str) -> Iterator[Statement]:
    """The statements of a text, which must be valid TOML and end with a line feed."""
    lengths: Counter[Address] = Counter()
    section: Address = ()
    start = depth = value_at = 0
    for token in _TOKEN.finditer(text):
        if token[0] in "[{":
            depth += 1
        elif token[0] in "]}":
            depth -= 1
        elif token[0] == "=" and not depth:
            value_at = token.end() - start
        elif token[0] == "\n" and not depth:
            line = text[start : token.end()]
            if value_at:
                yield Statement(line, section + _keys(line[:value_at] + "0"), section, value_at)
            elif line.lstrip().startswith("["):
                *outer, last = _keys(line)
                section = ()
                for key in outer:
                    section += (key, lengths[*section, key] - 1) if lengths[*section, key] else (key,)
                section += (last,)
                if line.lstrip().startswith("[["):
                    lengths[section] += 1
                    section += (lengths[section] - 1,)
                yield Statement(line, section, section)
            else:
                yield Statement(line)
            start = token.end()
            value_at = 0


@lru_cache(1024)
def _keys(line: str) -> tuple[str, ...]:
    node = tomllib.loads(line)
    keys = []
    while isinstance(node, dict) and node:
        ((key, node),) = node.items()
        keys.append(key)
    return tuple(keys)


def dotted(address: Address) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in address if isinstance(key, str))


def written(keys: Mapping[str, object]) -> str:
    return "".join(line((key,), value) for key, value in keys.items() if value is not None)


def line(key: Address, value: object) -> str:
    return f"{dotted(key)} = {_item(value).as_string()}\n"


def _item(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, float):
        value = round(float(value), PLACES)
        value = int(value) if value.is_integer() else value
    return tomlkit.item(value)


def rewritten(statement: Statement, address: Address, value: object) -> str:
    """A statement's text with the value at an address set, or removed if that is None.

    The index just past the end of a list adds to the list.
    """
    node: Any = tomlkit.parse("v=" + statement.text[statement.value_at :])
    document = node
    *outer, last = "v", *address[len(statement.address) :]
    for depth, key in enumerate(outer):
        if isinstance(key, str) and key not in node:
            for inner in reversed([*outer[depth + 1 :], last]):
                value = [value] if isinstance(inner, int) else {inner: value}
            last = key
            break
        node = node[key]
    if value is None:
        del node[last]
    elif isinstance(node, list) and last == len(node):
        node.append(_item(value))
    else:
        _set(node, last, value)
    return statement.text[: statement.value_at] + str(document.as_string()).removeprefix("v=")


def _set(node: Any, key: str | int, value: object) -> None:
    """A list is changed entry by entry if it can be, which keeps its layout and the comments in it."""
    old = node[key] if isinstance(key, int) or key in node else None
    if isinstance(old, list) and isinstance(value, list | tuple) and len(old) == len(value):
        for index, each in enumerate(value):
            _set(old, index, each)
    else:
        node[key] = _item(value)
