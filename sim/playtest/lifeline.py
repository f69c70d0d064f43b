"""Ties a worker process's life to its parent's."""

import os
import threading
import time

import psutil

GLANCE = 0.2  # seconds between looks at the parent


def die_with_parent(parent: int) -> None:
    """Ends this process soon after `parent`, however that ends, and whatever this one is busy with.

    It is for a pool: `initializer=die_with_parent, initargs=(os.getpid(),)`. The parent gives its own
    number, because it may be gone before the worker starts, and on Windows a launcher stands between them.
    """
    threading.Thread(target=_watch, args=(parent,), name="lifeline", daemon=True).start()


def _watch(parent: int) -> None:
    try:
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(GLANCE)
    except psutil.NoSuchProcess:
        pass
    os._exit(1)
