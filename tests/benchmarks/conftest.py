import pytest


@pytest.fixture(autouse=True, scope="session")
def worked_out_once():
    """In place of the tests' fixture. A benchmark must read each file and table afresh, as a player does."""
