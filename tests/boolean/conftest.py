import pytest

import twinlex


@pytest.fixture(scope="session")
def starter():
    """Without the decisions of whoever runs the tests."""
    return twinlex.load().with_decisions(None)
