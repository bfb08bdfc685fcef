import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

from geduld.engine import deals
from geduld.play import costing, first_deals
from geduld.server.limits import ServerLimits
from geduld.solver.caches import forget_plans
from geduld.solver.coach import general, koenigsbergerin, kontraer
from geduld.solver.coach.race import Terms
from tests.support import cases
from tests.visits import House

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=20_000
)
settings.load_profile("quick")

gc.set_threshold(50_000)  # looking for garbage would take a tenth of the time

# A background job ignores Ctrl-C and `nohup` a hang-up, as would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def no_costing(monkeypatch):
    """Finished games are not judged in the background, unless a test's module overrides this."""
    monkeypatch.setattr(costing, "MOST_GAMES", 0)


@pytest.fixture(autouse=True)
def no_listed_deals(monkeypatch):
    """Nearly every test's player is a newcomer, whose deals would else come from a short list."""
    monkeypatch.setattr(first_deals, "listed", lambda variant: ())


@pytest.fixture
def small_effort():
    """The coach makes small searches, until a test calls `undo()` on this."""
    monkeypatch = pytest.MonkeyPatch()

    def smaller(heats, ways, glance):
        terms = Terms(trust=1, rounds=2)
        first, *later = (heat._replace(samples=3, glance=glance, terms=terms) for heat in heats)
        return first._replace(ways=ways), *(heat._replace(ways=2, depth=2) for heat in later)

    for name in "STOCK_SEEN", "FIRST_PASS", "DEALT":
        heats = smaller(getattr(general, name).heats, 3, 15)
        monkeypatch.setattr(general, name, general.Effort(150, heats))
    for name in "USUAL", "LAST_DEAL":
        monkeypatch.setattr(koenigsbergerin, name, smaller(getattr(koenigsbergerin, name), 4, 40))
    monkeypatch.setattr(koenigsbergerin, "NODES", 800)
    monkeypatch.setattr(kontraer, "SHORTLIST", 3)
    monkeypatch.setattr(kontraer, "RACE", kontraer.RACE._replace(rounds=1))
    forget_plans()
    yield monkeypatch
    monkeypatch.undo()
    forget_plans()


@pytest.fixture
def houses(tmp_path):
    """Opens hosts on the test's database, as separate processes would."""
    opened = []

    def open_house(limits=None, **options):
        opened.append(House(tmp_path / "geduld.sqlite3", limits, **options))
        return opened[-1]

    yield open_house
    for house in opened:
        house.close()


@pytest.fixture
def me(houses):
    """Someone who plays alone, in English, through a pipe."""
    visit = houses().enter()
    visit()
    return visit


@pytest.fixture
def club(houses):
    """A shared server's lobby."""
    return houses(ServerLimits())


@pytest.fixture
def lucky(monkeypatch):
    """Makes the next random deals that of a known win, and returns its moves."""

    def arrange(game="kontraer", level=3):
        case = next(c for c in cases("wins") if (c["game"], c.get("level")) == (game, level))
        monkeypatch.setattr(deals, "random_number", lambda last=0: case["deal"])
        return case["moves"].split()

    return arrange
