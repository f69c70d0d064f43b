"""A table's caches belong to that table and to one thread."""

import copy
import dataclasses
import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from sim import frozen
from sim.table.decks import Walker
from sim.table.kept import kept, planned_once
from tests.tables import table_of


@kept(2)
def fresh(owner, key=0):
    return [owner, key]


def in_a_thread(job, *arguments):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(job, *arguments).result()


def test_the_latest_results_are_kept():
    table = table_of()
    first = fresh(table, 1)
    second = fresh(table, 2)
    fresh(table, 3)
    assert fresh(table, 2) is second
    assert fresh(table, 1) is not first


def test_whatever_has_a_table_keeps_its_results_there():
    table = table_of()
    assert fresh(Walker(table, 1, 1, 1)) is fresh(Walker(table, 1, 1, 1))
    assert fresh(Walker(table, 2, 1, 1))[0].radius == 2


def test_each_thread_has_its_own():
    table = table_of()
    assert in_a_thread(fresh, table) is not fresh(table)


def test_the_results_go_with_the_table():
    gc.freeze()  # so that the sweep below passes over all that earlier tests have left
    table = table_of()
    fresh(table)
    left = weakref.ref(table)
    del table
    gc.collect()
    assert left() is None


@pytest.mark.parametrize(
    "copied",
    [frozen.replace, dataclasses.replace, copy.copy, lambda table: pickle.loads(pickle.dumps(table))],
)
def test_a_copy_starts_with_none(copied):
    table = table_of()
    fresh(table)
    assert not copied(table).caches.by_function


def test_a_plan_holds_for_one_command_one_state_and_one_thread():
    plan = planned_once(lambda command, state: [command, state])
    command = object()
    state = Walker(table_of(), 1, 1, 1)
    first = plan(command, state)
    assert plan(command, state) is first
    assert in_a_thread(plan, command, state) is not first
    later = state._replace(radius=2)
    assert plan(command, later)[1] is later
    assert plan("another", later)[0] == "another"
