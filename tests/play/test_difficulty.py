import asyncio
import json

import pytest

import geduld
from geduld import Game
from geduld.console.completion import completions
from geduld.engine.deals import LAST_SHORT_DEAL
from geduld.engine.variant import Variant
from geduld.play import backups, first_deals
from geduld.play.actions.drawing import NEWCOMER_GAMES
from geduld.play.first_deals import RESERVED, Reserve, listed
from geduld.server.hall.upkeep import reserve_a_deal
from geduld.server.limits import ServerLimits
from geduld.solver.verdict.difficulty import PLAYERS, ease
from geduld.solver.verdict.winnable_deals import POSITIONS
from tests.visits import House, UnaskedPool

KONTRAER = Variant.of("kontraer")


@pytest.fixture(autouse=True)
def no_listed_deals():
    """Here the list is in use."""


def is_listed(visit):
    return visit.saved.row.deal in listed(visit.saved.row.variant)


@pytest.mark.parametrize("variant", first_deals.variants(), ids=str)
def test_the_listed_deals_are_very_easy(variant):
    games = [Game.of(variant, number) for number in listed(variant)]
    assert len({game.number for game in games}) >= NEWCOMER_GAMES
    assert {geduld.difficulty(game) for game in games} == {"easy"}
    assert min(ease(game).wins for game in games) > PLAYERS / 2
    assert {geduld.solve(game, positions=POSITIONS).verdict for game in games} == {"winnable"}


@pytest.mark.parametrize(
    ("line", "difficulty", "level"),
    [
        ("start leicht", "easy", 3),
        ("START Mittel 2", "medium", 2),
        ("neustart 1, schwer", "hard", 1),
        ("new hard level 2", "hard", 2),
    ],
)
def test_a_deal_of_a_difficulty_is_a_random_one_for_ep(me, line, difficulty, level):
    me("start", "d", "abbruch")
    assert f", {difficulty}: 0 moves, 0:00, {10 * level} EP" in me(line)
    game = me.saved.game
    assert (geduld.difficulty(game), game.level) == (difficulty, level)
    assert geduld.solve(game).verdict == "winnable"
    assert f", {difficulty}: " in me("nochmal")
    assert f", {difficulty}: " not in me("d", "neustart")


@pytest.mark.parametrize("line", ["start leicht schwer", "start leicth", "start leicht 1 2"])
def test_a_wrong_word_is_refused_with_the_right_ones(me, line):
    assert "start [easy|medium|hard] [1-3]" in me(line)
    assert me.saved is None


def test_the_setting_is_remembered_and_holds_under_house_rules(houses):
    assert "Difficulty of new deals: hard." in houses().enter()("schwierigkeit schwer")
    me = houses().enter()
    me("hausregeln passes=2", "start")
    assert (me.saved.game.house_rules, geduld.difficulty(me.saved.game)) == ("passes=2", "hard")
    me("neustart beliebig")
    assert me.saved.row.difficulty is None
    assert "Schwierigkeit neuer Blätter: schwer." in me("sprache de", "schwierigkeit")
    assert completions("start m", me.dialogue) == ["start mittel"]


def test_the_pages_message_may_name_a_difficulty(houses):
    page = houses().open_tab()
    assert '"tricky"' in page("start", difficulty="tricky")["text"]
    page("start", difficulty="medium")
    shown = page.last("state")["game"]
    assert shown["difficulty"] == "medium"
    assert geduld.difficulty(Game.deal("kontraer", int(shown["deal"]))) == "medium"


def test_a_backup_keeps_the_setting_and_the_deals_difficulty(me, tmp_path):
    me("schwierigkeit schwer", "start", "d")
    other = House(tmp_path / "other.sqlite3")
    backups.take_in(other.store, me.session.store)
    shown = other.enter()("difficulty", "show")
    other.close()
    assert "new deals: hard" in shown
    assert ", hard: 1 move" in shown


def test_a_newcomer_to_each_patience_gets_an_easy_deal_without_the_solver(houses):
    me = houses(pool=UnaskedPool()).enter()
    assert ", easy: 0 moves, 0:00, 30 EP" in me("start")
    assert is_listed(me)
    me("neustart leicht 1")
    assert is_listed(me)
    me("d", "neustart")
    assert me.saved.row.difficulty is None
    me("garantie an", "spiel koenigsbergerin", "start")
    assert is_listed(me)


def test_no_listed_deal_comes_twice(houses):
    me, numbers = houses(pool=UnaskedPool()).enter(), set()
    for _ in range(NEWCOMER_GAMES):
        me("neustart")
        numbers.add(me.saved.row.deal)
    assert len(numbers & set(listed(KONTRAER))) == NEWCOMER_GAMES
    me("neustart")
    assert me.saved.row.difficulty is None


def test_on_a_server_only_a_guest_gets_a_listed_deal(houses):
    club = houses(ServerLimits(), pool=UnaskedPool())
    guest, anna = club.enter("guest"), club.enter("Anna")
    assert "0 EP" in guest("start")
    assert is_listed(guest)
    assert "30 EP" in anna("start")
    assert anna.saved.row.deal > LAST_SHORT_DEAL


def test_an_accounts_first_deal_comes_from_the_reserve_and_stays_secret(club):
    club.call(reserve_a_deal, club.host)
    anna, bert = club.open_tab("Anna"), club.enter("Bert")
    anna("start")
    bert("start")
    saved = anna.session.table.saved
    assert (geduld.difficulty(saved.game), saved.row.reward) == ("easy", "points")
    assert anna.last("state")["game"]["difficulty"] == "easy"
    assert saved.row.deal > LAST_SHORT_DEAL
    assert str(saved.row.deal) not in json.dumps(anna.heard)
    assert bert.saved.row.deal != saved.row.deal


def test_on_a_server_a_hard_deal_keeps_its_number_secret(club):
    anna = club.enter("Anna")
    shown = anna("start schwer", "stand", "partien", "protokoll")
    assert "level 3, hard: 0 moves, 0:00, 30 EP" in shown
    assert anna.saved.row.deal > LAST_SHORT_DEAL
    assert str(anna.saved.row.deal) not in shown


def test_the_reserve_is_filled_evenly_and_then_rests_until_a_deal_is_taken():
    async def fill_and_take():
        reserve, order = Reserve(), []
        for number in range(1, RESERVED * len(first_deals.variants()) + 1):
            order.append(await reserve.shortage())
            reserve.add(order[-1], number)
        assert order == first_deals.variants() * RESERVED
        waiting = asyncio.create_task(reserve.shortage())
        await asyncio.sleep(0)
        assert not waiting.done()
        assert reserve.take(order[-1])
        assert await waiting == order[-1]

    asyncio.run(fill_and_take())
