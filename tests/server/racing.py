"""Sets races up inside the test's own process."""

import pytest

from geduld.server.hall.races import stewards
from geduld.server.limits import ServerLimits
from geduld.solver.verdict import winnable_deals
from tests.support import cases
from tests.visits import FakeClock

WIN = next(case for case in cases("wins") if case.get("level") == 3)
MOVES = WIN["moves"].split()


class Track:
    """A server whose time stands still. The deal of its first race is that of `WIN`."""

    def __init__(self, houses, monkeypatch: pytest.MonkeyPatch, **limits):
        known, draw = [WIN["deal"]], winnable_deals.random_number
        monkeypatch.setattr(
            winnable_deals, "random_number", lambda last: known.pop() if known else draw(last)
        )
        self.clock = FakeClock()
        self._open = lambda: houses(ServerLimits(**limits), clock=self.clock)
        self.restart()

    def restart(self):
        """A new server on the same database. The old one is told nothing, as if it were killed."""
        self.house = self._open()
        self.enter, self.open_tab = self.house.enter, self.house.open_tab
        self.store, self.stewards = self.house.store, self.house.room.races.stewards

    def wait(self, seconds=1):
        """Let time pass, and have the server make one round."""
        self.clock.time += seconds
        self.house.call(lambda: list(self.stewards.round()))

    def gather(self, first, *others):
        """Have these visits or pages enter one race of Konträr."""
        command(first, "race kontraer")
        for other in others:
            command(other, f"join {first.session.player.name}")

    def start(self, *racers):
        """Have them enter a race, and let it begin."""
        self.gather(*racers)
        command(racers[0], "go")
        self.wait(stewards.COUNTDOWN_SECONDS)


def command(someone, line):
    """Type a line, in a visit or in a page."""
    return someone("command", line=line) if hasattr(someone, "tab") else someone(line)


def standing(page):
    """Each racer's state and cards, as a page was last told."""
    return {
        each["name"]: (each["state"], each["up"]) for each in page.last("race")["race"]["racers"]
    }
