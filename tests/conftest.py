import os

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def worker_at_hand():
    """Starting a process for each window would take too long. Its jobs are still pickled both ways."""
    from tests.workers import at_once

    with at_once():
        yield


@pytest.fixture(autouse=True, scope="session")
def nobody_s_home(tmp_path_factory):
    """Keeps the tests away from the saves and scenarios of whoever runs them."""
    os.environ["HOTLZ_HOME"] = str(tmp_path_factory.mktemp("home"))
