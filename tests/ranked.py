"""A server whose ranked deals are known to the test, and ways to play them."""

import random
from functools import cache

import geduld
from geduld import Game
from geduld.server.hall import midnight
from geduld.server.limits import ServerLimits
from geduld.solver.verdict import winnable_deals
from tests.visits import FakeClock

HOUR, DAY = 3600, 86400
UNTIL_MIDNIGHT = 16 * HOUR
"""From the start of a `FakeClock`, which is on Friday, 15 January 2027."""


def seed_deals(monkeypatch, seed):
    """Makes the secret deals the same in every run."""
    chance = random.Random(seed)
    monkeypatch.setattr(winnable_deals, "random_number", lambda last: chance.randint(1, last))


def open_club(houses, monkeypatch):
    """A server with a clock that stands still."""
    seed_deals(monkeypatch, 1)
    return houses(ServerLimits(), clock=FakeClock())


def wait(club, seconds):
    """Lets time pass, and has the server notice a new day."""
    clock = club.host.services.clock
    today, clock.time = clock.today(), clock.time + seconds
    if clock.today() != today:
        club.call(midnight.close_days, club.host)


@cache
def solution(name, number):
    """The moves that win a deal."""
    return [*map(str, geduld.solve(Game.deal(name, number), seconds=100).moves)]


def win(page):
    """Wins the untouched game on a page's table."""
    game = page.session.table.saved.game
    for move in solution(game.name, game.number):
        assert page("move", move=move)["type"] == "done"
    return page.last("state")["game"]


def board(page, /, *fields, **wish):
    """Some fields of each line in the ranking of the first patience."""
    assert page("ranking", **wish)["type"] == "done", page.heard[-1]
    ranking = page.last("ranking")
    boards = ranking["days"] + ranking["weeks"]
    return [tuple(line[field] for field in fields) for each in boards[:1] for line in each["lines"]]
