"""The process in which the window's bots think and its figures are worked out.

Shapely's prepared geometry crashes when two threads are inside it, so no job that asks about a table runs in
the window's own process. A job is pickled on its way out, and its answer on the way back: nothing is shared.
"""

import os
import pickle
import signal
from collections.abc import Callable, Mapping, MutableMapping
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from copyreg import __newobj__  # type: ignore[attr-defined]
from dataclasses import fields, is_dataclass
from io import BytesIO
from multiprocessing import get_context
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import psutil

from sim.catalogue import game_named
from sim.engine.battle import Scenario, Wargame
from sim.engine.rulebook import Rulebook
from sim.playtest.lifeline import die_with_parent
from sim.table.table import Table

T = TypeVar("T")
# Caches hang on these. Each is sent once, and the worker keeps its copy for as long as the window does.
LASTING = (Scenario, Table, Rulebook)

_copies: dict[int, object] = {}  # in the worker, by the id of the window's original


class Answer(Generic[T]):
    """What a job will give. It is unpacked on the frame loop, like everything else that the window holds."""

    def __init__(self, packed: Future[bytes], originals: dict[int, object]) -> None:
        self._packed = packed
        self._originals = originals
        self._values: list[T] = []

    def done(self) -> bool:
        return self._packed.done()

    def result(self) -> T:
        """Waits for the job, and raises whatever it raised."""
        if not self._values:
            self._values.append(_Unpacker(self._packed.result(), self._originals).load())
        return self._values[0]


class Worker:
    """It does one job at a time, in order. If it dies, the next job starts another."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._sent: WeakValueDictionary[int, object] = WeakValueDictionary()

    def start(self) -> "Process":
        """Starting takes a moment, which is best spent before the first job."""
        if self._process is None:
            self._process = Process()
        return self._process

    def submit(self, job: Callable[[], T]) -> Answer[T]:
        """`job` must pickle: a `partial` of a module's function, and not a closure."""
        try:
            return self._submit(job)
        except BrokenExecutor:
            self.stop()
            return self._submit(job)

    def stop(self) -> None:
        """Drop whatever it is doing."""
        if self._process:
            self._process.kill()
        self._process = None
        self._sent.clear()

    def _submit(self, job: Callable[[], T]) -> Answer[T]:
        originals = dict(self._sent)
        packer = _Packer({token: token for token in originals}, fresh=originals)
        packed = self.start().submit(_do, packer.pack(job), set(originals))
        self._sent.update(originals)
        return Answer(packed, originals)


WORKER = Worker()


class Process(ProcessPoolExecutor):
    """One fresh interpreter. loky's would not do: it replaces one that has grown, and its copies with it."""

    def __init__(self) -> None:
        super().__init__(1, get_context("spawn"), initializer=_begin, initargs=(os.getpid(),))
        self.pid = self.submit(os.getpid)

    def kill(self) -> None:
        with suppress(BrokenExecutor, psutil.NoSuchProcess):
            psutil.Process(self.pid.result()).kill()
        self.shutdown(cancel_futures=True)


def _begin(window: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl C here too
    die_with_parent(window)


def _do(packed: bytes, alive: set[int]) -> bytes:
    """In the worker: forget what the window has let go of, and do a job."""
    for token in _copies.keys() - alive:
        del _copies[token]
    job = _Unpacker(packed, _copies).load()
    return _Packer({id(copy): token for token, copy in _copies.items()}).pack(job())


def _fields_of(value: Any) -> dict[str, object]:
    """A dataclass's own values, without anything that it has worked out and remembered."""
    return {each.name: getattr(value, each.name) for each in fields(value) if each.init or each.compare}


class _Packer(pickle.Pickler):
    """Writes a token for each lasting value that the other side has. Others join `fresh`, if given."""

    def __init__(self, tokens: dict[int, int], fresh: dict[int, object] | None = None) -> None:
        self._file = BytesIO()
        super().__init__(self._file)
        self._tokens = tokens
        self._fresh = fresh

    def pack(self, value: object) -> bytes:
        self.dump(value)
        return self._file.getvalue()

    def persistent_id(self, value: object) -> object:
        if not isinstance(value, LASTING):
            return None
        if id(value) in self._tokens:
            return self._tokens[id(value)]
        if self._fresh is None:
            return None
        self._tokens[id(value)] = id(value)
        self._fresh[id(value)] = value
        return id(value), type(value), _fields_of(value)

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Wargame):
            return game_named, (value.name,)
        if is_dataclass(value) and not isinstance(value, type | Rulebook):
            return __newobj__, (type(value),), _fields_of(value)
        return NotImplemented


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, known: MutableMapping[int, object]) -> None:
        super().__init__(BytesIO(packed))
        self._known = known

    def persistent_load(self, token: int | tuple[int, type, Mapping[str, object]]) -> object:
        if isinstance(token, tuple):
            token, kind, values = token
            self._known[token] = kind(**values)
        return self._known[token]
