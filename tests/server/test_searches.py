"""No search runs for ever, and long ones hold up no quick one."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
import pytest

from geduld.engine.errors import Refusal
from geduld.server.hall.solver_time import SolverTime
from geduld.solver.budget import Limit
from geduld.workers import process, sharing
from geduld.workers.sharing import PUT_BACK, SharedPool
from tests.server.searches import Until
from tests.support import is_
from tests.visits import LIMITS

AT_ONCE = Until(Path(__file__))


@asynccontextmanager
async def pool_of(workers):
    pool = SharedPool(workers)
    try:
        yield pool
    finally:
        await pool.close()


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(sharing, "QUICK_SECONDS", 0.02)


def test_a_quick_question_passes_long_ones_which_all_end(tmp_path):
    go = tmp_path / "go"

    async def crowd(pool):
        heard, searches = [asyncio.Queue() for _ in range(3)], []
        for news in heard:
            searches.append(asyncio.create_task(pool.ask(Until(go), news.put_nowait)))
            assert await news.get() == 0
        await pool.ask(AT_ONCE)
        assert not any(search.done() for search in searches)
        return heard, searches

    async def twice():
        async with pool_of(2) as pool:
            _, given_up = await crowd(pool)
            for search in given_up:
                search.cancel()
            await asyncio.wait(given_up)
            heard, searches = await crowd(pool)
            go.touch()
            await asyncio.gather(*searches)
            return [[news.get_nowait() for _ in range(news.qsize())] for news in heard]

    assert asyncio.run(twice()) == [[], [PUT_BACK, 0], [PUT_BACK, 0]]


@pytest.mark.parametrize("heeds", [True, False])
def test_a_search_that_outruns_its_allowance_is_stopped(tmp_path, monkeypatch, heeds):
    monkeypatch.setattr(process, "STOP_SECONDS", 60 if heeds else 0.05)

    async def overrun():
        async with pool_of(1) as pool:
            time = SolverTime(pool, 0.1)
            time.seconds["Ada"].wait = lambda: 0  # a tenth of a second would buy no search
            worker = await time.free.ask(AT_ONCE)
            with pytest.raises(Refusal, check=is_("search_too_long")):
                await time.share_of("Ada").ask(Until(tmp_path / "never", heeds))
            assert not time.seconds["Ada"].full
            return await time.free.ask(AT_ONCE) == worker, psutil.pid_exists(worker)

    assert asyncio.run(overrun()) == (heeds, heeds)


def test_a_search_that_was_put_back_is_neither_charged_nor_stopped_while_it_waits():
    class PuttingBack:
        async def ask(self, question, on_progress):
            on_progress(0.0), on_progress(PUT_BACK)
            await asyncio.sleep(0.05)
            return "answer"

    time, shown = SolverTime(PuttingBack(), 0.01), []
    time.seconds["Ada"].wait = lambda: 0
    answer = asyncio.run(time.share_of("Ada").ask(AT_ONCE, shown.append))
    assert (answer, shown, time.seconds["Ada"].full) == ("answer", [0.0], True)


def test_when_no_winnable_deal_turns_up_the_game_stays_on_the_table(houses):
    me = houses(searches=LIMITS._replace(winnable_deal=Limit(positions=5))).enter()
    me("blatt 1", "d", "hausregeln empty=highest passes=1", "schwierigkeit loesbar")
    assert "I have not found such a deal in time" in me("neustart")
    assert (me.moves, me.saved.open) == ("d", True)
