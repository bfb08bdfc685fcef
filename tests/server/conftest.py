import pytest

from tests.processes import Served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a file's tests, which use different names and tables."""
    with Served(tmp_path_factory.mktemp("server"), "--max-per-address", 200, shared=True) as served:
        yield served
