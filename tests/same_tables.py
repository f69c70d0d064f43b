"""Gives the tests one object for each large table, however often its file or its save is read.

Paths, sight lines and paintings are kept on a table, and working them out is most of what a short game costs.
"""

import pickle
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import cloudpickle

from sim.files.saves import decode
from sim.files.scenario import parse_scenario
from sim.files.terrain import read_table
from sim.shipped import SCENARIOS
from sim.table.table import Table
from sim.window import worker

FEWEST_THINGS = 8  # a smaller table is quick to work out again


@lru_cache(64)
def _alike(holder, contents):
    return []


def _contents(table):
    """Every field, by value. Pieces and tables themselves compare by identity."""
    return tuple(
        tuple(tuple(vars(thing).values()) for thing in value) if isinstance(value, tuple) else value
        for value in table.__getstate__().values()
    )


def same(table, fewest=FEWEST_THINGS, holder="tests"):
    """The first table that was equal to this one. A picture's file may change, so its table is left alone."""
    if table.picture or len(table.pieces + table.ground) < fewest:
        return table
    alike = _alike(holder, _contents(table))
    if not alike:
        alike.append(table)
    return alike[0]


def _unpickled(fields):
    return same(Table(**fields), fewest=0)


class _Packer(cloudpickle.Pickler):
    def reducer_override(self, value):
        if isinstance(value, Table):
            return _unpickled, (value.__getstate__(),)
        return super().reducer_override(value)


def with_same_tables(packed):
    """That pickle, made to give tables that have been met before."""
    file = BytesIO()
    _Packer(file).dump(pickle.loads(packed))
    return file.getvalue()


_parsed_once = cache(parse_scenario)


def _parsed(text, label="scenario", options={}):  # noqa: B006
    """A scenario never changes, so one reading of a shipped file does for all."""
    if Path(label).parent == SCENARIOS and not options and not getattr(options, "house", ()):
        return _parsed_once(text, label)
    return parse_scenario(text, label, options)


@contextmanager
def same_tables():
    read_record = decode._record
    receive = worker._Unpacker.persistent_load

    def from_a_file(*given):
        table, lost = read_table(*given)
        return same(table), lost

    def from_a_save(*given, **named):
        record = read_record(*given, **named)
        return same(record) if isinstance(record, Table) else record

    def in_the_worker(unpacker, token):
        copy = receive(unpacker, token)
        if isinstance(token, tuple) and isinstance(copy, Table):
            copy = same(copy, holder="worker")  # never the window's own
            unpacker._known[token[0]] = copy
        return copy

    with ExitStack() as stack:
        for game in "skirmish", "massed":
            stack.enter_context(patch(f"sim.games.{game}.files.scenario.read_table", from_a_file))
        stack.enter_context(patch.object(decode, "_record", from_a_save))
        stack.enter_context(patch.object(worker._Unpacker, "persistent_load", in_the_worker))
        stack.enter_context(patch("sim.files.scenario.parse_scenario", _parsed))
        yield
