"""Sharing a result, challenges between two devices, the comparison and the score."""

import json
import re
from datetime import date, timedelta, timezone

import pytest

import geduld
from geduld import Game
from geduld.play.actions import deals
from geduld.play.courses import Course, Step
from geduld.server.limits import ServerLimits
from geduld.solver.review.parting import parting
from geduld.store import Store, challenges
from geduld.store.database import damage_note
from tests.devices import FIXTURE, exchange, resealed
from tests.support import cases, played
from tests.visits import FakeClock, RefusingPool

pytestmark = pytest.mark.usefixtures("small_effort")

WIN = next(case for case in cases("wins") if case.get("level") == 3)
DEAL, MOVES = str(WIN["deal"]), WIN["moves"].split()
TODAY = date(2027, 1, 15)
CARD = re.compile(r'"(10|[2-9JQKA])[HDSC]"| of (hearts|diamonds|spades|clubs)')


def challenge_by(device, name, moves=MOVES, deal=DEAL):
    """The link to a game with these moves, which is given up unless they win."""
    device("deal", game="kontraer", deal=deal).play(moves)
    if device.game["status"] != "won":
        device("abort")
    return device("challenge", name=name).page.last("challenge")["link"]


def scores(device):
    rows = device.ask("friends")["scores"]
    return {row["name"]: (row["ahead"], row["behind"], row["level"], row["open"]) for row in rows}


@pytest.mark.parametrize("way", ["day", "number", "typed", "challenge"])
def test_todays_deal_counts_as_that_however_it_is_opened(devices, way):
    daily, me = geduld.daily_deal("kontraer", TODAY), devices()
    number = daily.number
    if way == "typed":
        me("command", line=f"blatt {number}")
    elif way == "challenge":
        me("link", text=challenge_by(devices(), "Anna", ["d"], str(number)))
    else:
        me("link", text=f"?game=kontraer&{'day=2027-01-15' if way == 'day' else f'deal={number}'}")
    first = me.game["id"]
    assert me("daily").game["id"] == first
    me.play(map(str, geduld.solve(daily).moves))
    assert (me.game["daily"], me.game["points"]) == ("2027-01-15", 30)
    assert me.ask("calendar")["streak"] == 1
    assert me("share").page.last("result")["link"] == "?game=kontraer&day=2027-01-15"


def test_the_days_cards_at_another_level_are_not_the_day(devices):
    number = geduld.daily_deal("kontraer", TODAY).number
    assert devices()("link", text=f"?game=kontraer&deal={number}&level=1").game["daily"] is None


def test_a_friend_further_east_does_not_spoil_tomorrow(houses):
    clock = FakeClock(timezone(timedelta(hours=-10)))
    page = houses(clock=clock).open_tab()
    assert page("link", text="?game=kontraer&day=2027-01-16")["code"] == "no_such_day"
    page("link", text="?game=kontraer&day=2027-01-15")
    begun = page.last("state")["game"]
    clock.time += 86400
    page("daily")
    assert (page.last("state")["game"]["id"], begun["points"]) == (begun["id"], 30)


def test_a_result_has_its_figures_and_no_card(devices):
    me = devices()("deal", game="kontraer", deal=DEAL).play(MOVES)
    heard = len(me.page.heard)
    title, figures, marks, yardstick = me("share").page.last("result")["lines"]
    deal = Game.deal("kontraer", WIN["deal"])
    par = len(geduld.solve(deal, positions=30_000).moves)
    assert title == f"Geduld: Konträr, level 3, deal {DEAL}"
    assert re.fullmatch(rf"Won, {len(MOVES)} moves, \d:\d\d, no help", figures)
    assert re.fullmatch("[🟩🔶❌⬜]{12}", marks)
    assert yardstick == f"Difficulty: {geduld.difficulty(deal)}, par: {par} moves"
    assert not CARD.search(json.dumps(me.page.heard[heard:]))


def test_marks_follow_the_mistakes_and_praise_no_hopeless_stretch():
    facts = [(0.9, 0.02, False), (0.9, 0.1, True), (0.8, 0.78, True), (0.02, 0.0, False)]
    course = Course(
        tuple(Step(n, n + 1, c, cost, 0, is_) for n, (c, cost, is_) in enumerate(facts))
    )
    assert course.marks(won=False) == ["good", "slip", "blunder", "hopeless"]
    assert len(Course(course.steps * 10).marks(won=True)) == 12
    assert Course(course.steps[:1]).marks(won=False) == ["good", "resigned"]


def test_only_a_finished_game_of_ones_own_is_shared(me):
    assert "not finished a game" in me("ergebnis")
    assert "has to wait" in me("blatt 1", "d", "ergebnis", "fordere").splitlines()[-1]
    told = me("tipp", "rausl 7", "abbruch", "start", "ergebnis")
    assert "Lost, 2 moves, 0:00, with help\n1 of 36 cards put up" in told


def test_a_win_by_the_solution_is_no_win_to_boast_of(me):
    told = me(f"blatt {DEAL}", MOVES[0], "loesung", "vor alles", "ergebnis")
    assert "Lost, 1 move, 0:00, with help" in told


def test_a_stuck_game_is_given_up_for_its_result_only_after_a_yes(devices):
    game = Game.deal("koenigsbergerin", 1)
    game.play_all(["d"] * 11)
    while game.status != "stuck":
        legal = game.legal_moves()
        game.play(next((m for m in legal if m.kind == "up"), legal[game.move_count % len(legal)]))
    me = devices()("deal", game="koenigsbergerin", deal="1").play(map(str, game.moves))
    assert me.page("share")["confirm"]
    assert me.game["status"] == "stuck"
    assert me("share").page.last("result")["lines"][1].startswith("Lost")
    assert me.game is None


def test_without_a_solver_a_result_and_a_comparison_keep_their_figures(houses, devices):
    me = houses(pool=RefusingPool()).enter()
    me(challenge_by(devices(), "Anna"), "d", "abbruch")
    assert me("ergebnis").splitlines()[1:] == [
        "Lost, 1 move, 0:00, no help",
        "0 of 36 cards put up",
    ]
    told = me("vergleich")
    assert "Anna is ahead of you" in told
    assert "Not all games have been judged" in told
    assert "same way" not in told


def test_a_friend_sees_what_to_beat_and_nothing_else_until_the_end(devices):
    link, me = challenge_by(devices(), "Anna"), devices()
    game = me("link", text=link).game
    assert (game["move_count"], game["points"], game["rivals"]["names"]) == (0, 30, ["Anna"])
    assert game["rivals"]["text"].startswith(f"Anna challenges you: won, {len(MOVES)} moves, ")
    me.play(["d"])
    for kind, fields in ("compare", {}), ("replay", {"key": "link-1", "after": 9}):
        for game_id in None, game["id"]:
            assert (
                me.page(kind, game_id=game_id, confirmed=True, **fields)["code"] == "not_finished"
            )
    assert not CARD.search(json.dumps(me.ask("friends")))
    assert me("link", text=link).game["move_count"] == 1
    assert scores(me) == {"Anna": (0, 0, 0, 1)}
    me("abort")
    assert me.page.last("state")["given_up"] == {"id": game["id"], "can_compare": True}
    assert scores(me) == {"Anna": (0, 1, 0, 0)}


def test_the_comparison_has_the_reviews_figures_and_replays_where_they_part(devices):
    me, won = devices()("link", text=challenge_by(devices(), "Anna")), played(WIN)
    common = won.history.moves_at_reveals()[2]
    other = next(str(m) for m in won.beginning(common).legal_moves() if str(m) != MOVES[common])
    me.play([*MOVES[:common], other])("abort")
    found = me("compare").page.last("side_by_side")
    own, theirs = found["games"]
    assert (found["verdict"], found["complete"]) == ("Anna is ahead of you.", True)
    assert theirs["parts_after"] == [common, common]
    assert [line.split(":")[0] for line in theirs["parting"]] == [
        f"{name}, move {common + 1}" for name in ("You", "Anna")
    ]
    decisions = geduld.review(won, seconds=0.01).decisions
    assert theirs["curve"] == [*([d.start, d.chance] for d in decisions), [len(MOVES), 1]]
    assert int(theirs["cost"]) == -5 * round(20 * sum(d.cost for d in decisions))
    for entry, move in (own, other), (theirs, MOVES[common]):
        shown = me("replay", key=entry["key"], after=common).page.last("replay")
        assert shown["next"]["move"].startswith(move)
    assert me.page("replay", key="link-9", after=0)["code"] == "no_such_rival"


def test_another_order_of_the_same_moves_is_no_parting():
    def game(moves):
        return Game.loads(f"game: koenigsbergerin\ndeal: 4101\nmoves: d d d {moves}")

    start = game("")
    first, second = next(
        (a, b)
        for a in start.legal_moves()
        for b in start.legal_moves()
        if "draw" not in (a.kind, b.kind) and not {a.source, a.target} & {b.source, b.target}
    )
    one, other = game(f"{first} {second} d d"), game(f"{second} {first} d d")
    assert parting(one, other) is None
    found = parting(one, game(f"{second} {first} d"))
    assert (found.after, found.moves[0].move.kind, found.moves[1]) == ((6, 6), "draw", None)


def test_further_friends_join_and_each_has_a_score(devices):
    slow, me = devices(), devices()
    slow("deal", game="kontraer", deal=DEAL).clock.time += 200
    links = [challenge_by(slow, "Anna"), challenge_by(devices(), "<b>Bo</b>", ["d"])]
    me("link", text=links[0]).play(MOVES)
    assert me.game["rivals"]["text"] == "You are ahead of Anna."
    games = me("link", text=links[1]).page.last("side_by_side")["games"]
    assert [game["name"] for game in games] == ["You", "<b>Bo</b>", "Anna"]
    me("link", text=links[0])("link", text=challenge_by(slow, "ANNA", ["d"], "1"))
    assert me.play(["d"])("abort").ask("friends")["duels"][0]["text"] == "You are level with ANNA."
    assert scores(me) == {"ANNA": (1, 0, 1, 0), "<b>Bo</b>": (1, 0, 0, 0)}
    assert me.page("forget", name="anna")["confirm"]
    assert scores(me("forget", name="anna")) == {"<b>Bo</b>": (1, 0, 0, 0)}


def test_a_second_attempt_changes_no_score(devices):
    anna, me = devices(), devices()
    me("link", text=challenge_by(anna, "Anna", ["d"])).play(["d"])("again")
    assert me.page.last("notice")["code"] == "comparison_waits"
    assert me("compare").page.last("side_by_side")["verdict"] == "You are level with Anna."
    me.play(MOVES)("link", text=challenge_by(anna, "Anna"))
    assert scores(me) == {"Anna": (0, 0, 1, 0)}
    aids = [game["aid"] for game in me.page.last("side_by_side")["games"]]
    assert aids == ["no help", "no help", "knew the cards"]


def test_ones_own_link_is_known_and_a_deal_has_a_limit(devices, monkeypatch):
    me = devices()
    assert me.page("link", text=challenge_by(me, "Anna", ["d"]))["code"] == "own_challenge"
    monkeypatch.setattr(challenges, "MOST_PER_DEAL", 1)
    me("link", text=challenge_by(devices(), "Anna", ["d"]))
    assert me.page("link", text=challenge_by(devices(), "Bo", ["d"]))["code"] == "too_many_rivals"


def test_challenges_and_the_name_are_in_backups(devices):
    desk, phone = devices(), devices()
    assert json.loads(desk.backup().splitlines()[0])["geduld_backup"] == 1
    desk("link", text=challenge_by(devices(), "Anna")).play(["d"])("abort")("challenge", name="Ich")
    phone("link", text=challenge_by(devices(), "", ["d"], "1"))
    assert "1 challenge from a friend was added" in phone.restore(desk.backup())
    exchange(desk, phone)
    assert scores(desk) == scores(phone) == {"Anna": (0, 1, 0, 0), "": (0, 0, 0, 1)}
    assert phone("share", game_id=2).page.last("result")["name"] == "Ich"
    illegal = {"challenge": "game: kontraer\ndeal: 1\nmoves: 1-f"}
    bad = resealed(desk.backup(), lambda lines: lines[-1].update(illegal))
    assert "cannot go up" in devices().restore_once(bad)


def test_a_link_is_pasted_as_a_command_even_in_several_lines(me, devices):
    link = "http://127.0.0.1:1/" + challenge_by(devices(), "Anna")
    assert "cut short" in me(link[:40])
    assert "Anna challenges you" in me(f"> {link[40:80]}", f"> {link[80:]}.")
    me("d", "abbruch")
    told = me("freunde", "vergleich", "vergleich anna 3", "fordere Anna als Oma Erna")
    for part in "Anna is ahead of you", "Where the ways part", "Anna: after move 3 of", "8435/#vs1":
        assert part in told
    assert devices()("link", text=told).game["rivals"]["names"] == ["Oma Erna"]


def test_on_a_server_a_challenge_earns_nothing_and_watchers_learn_no_names(houses, devices):
    club = houses(ServerLimits())
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    ada("link", text=challenge_by(devices(), "Anna"))
    bob("table", number=ada.last("state")["table"])
    assert (ada.last("state")["game"]["points"], bob.last("state")["game"]["rivals"]) == (0, None)
    ada("move", move="d"), ada("abort", confirmed=True)
    assert bob.last("state")["given_up"] is None
    assert bob("take_up", challenge=1)["code"] == "no_such_challenge"
    assert bob("compare", game_id=ada.last("state")["given_up"]["id"])["code"] == "no_such_game"


def test_somebody_elses_game_is_shown_as_theirs(devices):
    me, won = devices(), played(WIN)
    me.house.call(deals.load, me.page.session, won.copy())
    assert me.page.last("state")["text"].endswith(f"game was won: {len(MOVES)} moves.")
    won.player, won.seconds = "Anna", 192
    me.house.call(deals.load, me.page.session, won.copy())
    assert me.page.last("state")["text"].endswith(f"Anna won this game: {len(MOVES)} moves, 3:12.")
    assert me.page("share")["code"] == "not_own_result"
    assert me.ask("record")["text"] == won.dumps()
    assert me.ask("review")["summary"].startswith("“You” means Anna here.")
    me.house.call(deals.load, me.page.session, won.beginning(len(MOVES) - 1))
    assert me.play(MOVES[-1:]).score == (0, 0, 0)
    other = devices()
    other.restore(me.backup())
    assert other.ask("games")["games"][0]["note"] == "Does not count: this game was played by Anna."


def test_a_backup_of_format_2_opens_whole(devices):
    me = devices()
    me.restore(FIXTURE.with_name("format-2.geduld-backup").read_bytes())
    assert scores(me) == {"Anna": (0, 1, 0, 0)}
    assert me("share").page.last("result")["name"] == "Ben"
    theirs = me("compare").page.last("side_by_side")["games"][1]
    assert (theirs["moves"], theirs["seconds"], theirs["aid"]) == (len(MOVES), 192.5, "with help")


def test_a_repair_keeps_the_sound_challenges(devices):
    me = devices()
    for name, deal in ("Anna", "1"), ("Bo", "2"):
        me("link", text=challenge_by(devices(), name, ["d"], deal))
    database = me.house.store.database
    database.rows("UPDATE challenges SET record = 'moves: ?' WHERE name = 'Bo'")
    database.rows("UPDATE challenges SET game = 'skat', moves = 'x'")
    copy = database.path.with_name("copy.sqlite3")
    database.rows("VACUUM INTO ?", str(copy))
    assert me.page("friends")["code"] == "store_damaged"
    damage_note(copy).touch()
    Store.local(copy).close()
    assert scores(devices(copy)) == {"Anna": (0, 0, 0, 1)}
