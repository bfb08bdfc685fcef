import pytest

from tests.processes import Served
from tests.server.racing import Track


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a file's tests, which use different names and tables."""
    with Served(tmp_path_factory.mktemp("server"), "--max-per-address", 200, shared=True) as served:
        yield served


@pytest.fixture
def track(houses, monkeypatch):
    return Track(houses, monkeypatch)
