import pytest

from tests import monkey


@pytest.mark.parametrize("screen", monkey.screens())
def test_random_input_breaks_nothing(screen, tmp_path):
    assert monkey.run(screen, 1, 40, tmp_path).total() >= 40
