"""The rates in docs/operating/server.md, at their edges, on a clock that the test moves."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest
from argon2 import PasswordHasher

from geduld.engine.errors import Refusal
from geduld.play.actions import verdicts
from geduld.server import limits
from geduld.server.accounts import passwords
from geduld.server.hall.admission import counted_address
from geduld.server.throttle import Throttle
from geduld.store.syncing import Disk

HOME, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


@pytest.fixture
def admission(club, monkeypatch):
    monkeypatch.setattr(passwords, "hasher", lambda: PasswordHasher(1, 8, 1))
    return club.room.admission


@pytest.fixture
def sign_in(club, admission):
    """Ada has an account. Returns her name, or the code of the refusal."""
    club.runner.run(admission.register("Ada", "geheimnis", HOME))

    def attempt(name, password, address):
        try:
            return club.runner.run(admission.sign_in(name, password, address)).name
        except Refusal as refusal:
            return refusal.code

    return attempt


def passes(action, *arguments):
    try:
        action(*arguments)
    except Refusal as refusal:
        if refusal.code != "too_many_attempts":
            raise
        return False
    return True


def assert_rate(clock, passed, most, seconds):
    """`most` pass at once, and then one every `seconds`."""
    assert [passed() for _ in range(most + 1)] == [True] * most + [False]
    clock.now += seconds * 0.99
    assert not passed()
    clock.now += seconds * 0.02
    assert [passed(), passed()] == [True, False]


def test_new_accounts(club, admission, clock):
    numbers = count()

    def register(address):
        club.runner.run(admission.register(f"Ada{next(numbers)}", "geheimnis", address))

    assert_rate(clock, lambda: passes(register, HOME), most=30, seconds=120)
    assert passes(register, ELSEWHERE)


def test_guests(admission, clock):
    assert_rate(clock, lambda: passes(admission.guest, HOME, "Gast"), most=100, seconds=1)
    assert passes(admission.guest, ELSEWHERE, "Gast")


def test_imports(admission, clock):
    assert_rate(clock, lambda: passes(admission.charge_upload, HOME), most=10, seconds=6)
    assert passes(admission.charge_upload, ELSEWHERE)


@pytest.mark.parametrize(
    ("name", "address", "most", "seconds"),
    [("Ada", HOME, 5, 30), ("Ida{}", HOME, 20, 10), ("Ada", "198.51.100.{}", 30, 10)],
)
def test_wrong_passwords(sign_in, clock, name, address, most, seconds):
    numbers = count()

    def checked():
        number = next(numbers)
        return sign_in(name.format(number), "geraten", address.format(number)) == "wrong_password"

    assert_rate(clock, checked, most, seconds)


def test_the_right_password_costs_no_attempt(sign_in):
    assert {sign_in("Ada", "geheimnis", HOME) for _ in range(40)} == {"Ada"}


def test_guesses_in_parallel_count_like_any_others(club, admission, sign_in):
    async def rush():
        guesses = [admission.sign_in("Ada", "geraten", HOME) for _ in range(7)]
        return [refusal.code for refusal in await asyncio.gather(*guesses, return_exceptions=True)]

    assert club.runner.run(rush()) == ["wrong_password"] * 5 + ["too_many_attempts"] * 2
    assert sign_in("Ada", "geheimnis", ELSEWHERE) == "Ada"


def test_a_refusal_names_a_wait_that_is_long_enough(admission, clock):
    for _ in range(10):
        admission.charge_upload(HOME)
    clock.now += 2.5
    with pytest.raises(Refusal) as refusal:
        admission.charge_upload(HOME)
    assert refusal.value.details == {"count": 4}


def test_tidying_up_lifts_no_limit(admission):
    assert all(passes(admission.charge_upload, HOME) for _ in range(10))
    list(admission.tidy())
    assert not passes(admission.charge_upload, HOME)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        (f"::ffff:{HOME}", HOME, True),
        (f"::ffff:{HOME}", f"::ffff:{ELSEWHERE}", False),
    ],
)
def test_what_counts_as_one_address(one, other, same):
    assert (counted_address(one) == counted_address(other)) == same


def test_talk(club, clock):
    ada = club.enter("Ada")
    assert_rate(clock, lambda: "Not so fast" not in ada("sage hallo"), most=10, seconds=1)


def test_messages_past_the_burst_wait_and_get_one_warning(clock):
    warnings = []
    throttle = Throttle(warnings.append, Disk())

    async def flood():
        for _ in range(400):
            await throttle.wait()
        assert warnings == []
        for _ in range(2):
            held = asyncio.create_task(throttle.wait())
            assert not (await asyncio.wait([held], timeout=0.05))[0]
            clock.now += 1.01 / 30
            await held

    asyncio.run(flood())
    assert [warning.code for warning in warnings] == ["too_fast"]


def test_four_searches_may_wait(club):
    ada = club.enter("Ada")
    ada("start")
    outcomes = []

    async def ask():
        try:
            await verdicts.winnable(ada.session)
        except Refusal as refusal:
            outcomes.append(refusal.code)
        else:
            outcomes.append("answered")

    async def rush():
        await asyncio.gather(*(ask() for _ in range(5)))

    club.runner.run(rush())
    assert outcomes == ["too_many_searches", *["answered"] * 4]
