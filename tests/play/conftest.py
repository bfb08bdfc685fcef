import shutil

import pytest

from tests.devices import Device
from tests.visits import FakeClock, House


@pytest.fixture
def devices(tmp_path):
    clock, houses = FakeClock(), []

    def new_device(database=None):
        """It has a copy of the database, if one is given."""
        path = tmp_path / f"{len(houses)}.sqlite3"
        if database:
            shutil.copy(database, path)
        houses.append(House(path, clock=clock))
        return Device(houses[-1], clock)

    yield new_device
    for house in houses:
        house.close()


@pytest.fixture
def pair(devices, lucky):
    """Two devices with the same untouched game for 30 EP, and the moves that win it."""
    moves, desk, phone = lucky(), devices()("start"), devices()
    phone.restore(desk.backup())
    return desk, phone, moves
