"""Backups, and merging the games of two devices."""

import hashlib
import json
import random
from pathlib import Path

import pytest

from geduld.engine.errors import Refusal
from geduld.play.actions import backup
from geduld.store import backup_file
from geduld.store.games import GameRow
from geduld.texts.words import words_in
from tests.visits import FakeClock, House, Page

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.geduld-backup"


def holds_the_fixture(backup):
    """Whether a backup has the fixture's two finished games, with all that was stored of them."""
    saved = [json.loads(line) for line in backup.splitlines()]
    finished = [json.loads(line) for line in FIXTURE.read_bytes().splitlines()[1:3]]
    return all(any(game.items() <= line.items() for line in saved) for game in finished)


class Device:
    """A private table with a database of its own. Each message takes a second on `clock`."""

    def __init__(self, house, clock):
        self.house, self.clock = house, clock
        self.page: Page = house.open_tab()

    def __call__(self, kind, **fields):
        self.clock.time += 1
        answer = self.page(kind, **fields)
        assert answer["type"] == "done", answer
        return self

    def play(self, moves):
        for move in moves:
            self("move", move=move)
        return self

    def ask(self, kind):
        return self(kind).page.last(kind)

    def backup(self):
        return self.ask("backup")["text"].encode()

    def restore(self, data):
        """Returns the notice's code. A second restore of the same file must change nothing."""
        self.house.call(backup.restore, self.page.session, data)
        code, once = self.page.last("notice")["code"], self.backup()
        self.house.call(backup.restore, self.page.session, data)
        assert self.page.last("notice")["code"] == "nothing_to_restore"
        assert self.backup() == once
        return code

    @property
    def game(self):
        return self.page.last("state")["game"]

    @property
    def lines(self):
        """The moves in force of every game, sorted."""
        games = map(json.loads, self.backup().splitlines()[1:-1])
        return sorted(" ".join(game["steps"]) for game in games)

    @property
    def score(self):
        """Games played, games won and EP."""
        stats = self.ask("stats")
        played, won = (sum(row[key] for row in stats["rows"]) for key in ("played", "won"))
        return played, won, stats["points"]


@pytest.fixture
def devices(tmp_path):
    clock, houses = FakeClock(), []

    def new_device():
        houses.append(House(tmp_path / f"{len(houses)}.sqlite3", clock=clock))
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


def exchange(one, other):
    for _ in range(2):
        one.restore(other.backup())
        other.restore(one.backup())


def resealed(data, change):
    """A backup whose objects went through `change`, with a checksum that is right again."""
    objects = [json.loads(line) for line in data.splitlines()[:-1]]
    change(objects)
    body = "".join(json.dumps(each) + "\n" for each in objects).encode()
    return body + json.dumps({"sha256": hashlib.sha256(body).hexdigest()}).encode()


def test_a_new_device_gets_games_results_settings_and_the_table(devices, lucky):
    desk, moves = devices(), lucky()
    desk("set", name="felt", value="blue")("set", name="language", value="de")
    desk("start").play(moves)
    desk("deal", game="kontraer", deal="1").play(["7-f"])("abort")
    desk("deal", game="koenigsbergerin", deal="11").play(["d", "d"])("undo")
    phone = devices()("set", name="felt", value="wine")("deal", game="kontraer", deal="2")

    assert phone.restore(desk.backup()) == "restored"
    assert phone.page.last("notice")["text"] == "Alles aus dieser Sicherung hast du schon."
    assert phone.page.last("settings")["values"]["felt"] == "wine"
    assert phone.ask("stats") == desk.ask("stats")
    assert phone.score == (2, 1, 30)
    assert (phone.game["deal"], phone.game["move_count"]) == ("11", 1)
    assert phone("redo").game["piles"] == desk("redo").game["piles"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_backup_that_an_editor_saved_in_another_encoding_is_restored(devices, encoding):
    device = devices()
    assert device.restore(FIXTURE.read_text("utf-8").encode(encoding)) == "restored"
    assert holds_the_fixture(device.backup())


def test_house_rules_travel_with_their_games_and_as_a_setting(devices):
    desk = devices()("house_rules", game="koenigsbergerin", rules="rows=3")
    desk("start", game="koenigsbergerin").play(["d"])
    phone = devices()
    phone.restore(desk.backup())
    assert phone.game["piles"] == desk.game["piles"]
    assert len(phone("new").game["piles"][1]["cards"]) == 3


def test_a_game_begun_here_stays_on_the_table(devices):
    desk = devices()("deal", game="kontraer", deal="1").play(["d"])
    phone = devices()("deal", game="kontraer", deal="2").play(["d"])
    phone.restore(desk.backup())
    assert phone.game["deal"] == "2"
    assert phone("resume").game["deal"] == "1"


def test_a_game_travels_back_and_forth_and_is_won_once(pair):
    desk, phone, moves = pair
    old = desk.play(moves[:5]).backup()
    phone.restore(old)
    desk.restore(phone.play(moves[5:20]).backup())
    assert desk.game["move_count"] == 20
    assert desk.restore(old) == "nothing_to_restore"
    phone.restore(desk.play(moves[20:]).backup())
    assert phone.game["status"] == "won"
    assert phone.score == desk.score == (1, 1, 30)
    assert phone.lines == [" ".join(moves)]


def test_giving_up_travels_too_unless_the_game_was_played_on(pair):
    desk, phone, moves = pair
    phone.restore(desk.play(moves[:2]).backup())
    at_move_2, at_move_3 = phone.backup(), phone.play(moves[2:3]).backup()
    desk("abort")
    assert desk.restore(at_move_2) == "nothing_to_restore"
    desk.restore(at_move_3)
    assert (desk.game["move_count"], desk.score) == (3, (0, 0, 0))
    phone.restore(desk("abort").backup())
    assert (phone.game, phone.score) == (None, (1, 0, 0))


def test_a_game_played_differently_keeps_both_lines_and_one_chance_of_points(pair):
    desk, phone, moves = pair
    other = next(move["move"] for move in desk.game["legal"] if move["move"] != moves[0])
    desk.play([other])
    phone.play(moves[:3])
    exchange(desk, phone)
    assert desk.lines == phone.lines == sorted([other, " ".join(moves[:3])])
    assert (desk.game["points"], phone.game["points"]) == (0, 30)
    desk.restore(phone.play(moves[3:]).backup())
    assert desk.lines == sorted([other, " ".join(moves)])
    assert desk.score == (1, 1, 30)


def test_a_deal_won_on_two_devices_counts_once_with_the_better_points(devices, lucky):
    moves, desk, phone = lucky(), devices(), devices()
    desk("start")("move", move="d")("undo").play(moves)
    phone("start").play(moves)
    assert (desk.score, phone.score) == ((1, 1, 15), (1, 1, 30))
    exchange(desk, phone)
    assert desk.score == phone.score == (1, 1, 30)
    assert len(desk.lines) == 2


def test_a_win_elsewhere_and_help_elsewhere_lower_what_is_at_stake(pair, devices):
    desk, phone, moves = pair
    desk.restore(phone("record", confirmed=True).backup())
    assert desk.game["points"] == 0
    tablet, laptop = devices()("start").play(moves[:1]), devices()("start").play(moves)
    tablet.restore(laptop.backup())
    assert tablet.game["points"] == 0
    assert tablet.play(moves[1:]).score == (1, 1, 30)


@pytest.mark.parametrize("seed", range(6))
def test_random_play_on_two_devices_loses_no_move(devices, seed):
    chance, both = random.Random(seed), [devices(), devices()]
    both[1].restore(both[0]("deal", game="kontraer", deal="1").backup())
    for _ in range(50):
        here, there = chance.sample(both, 2)
        if not here.game:
            here("deal", game="kontraer", deal=str(chance.randint(1, 2)))
        elif (roll := chance.random()) < 0.55:
            here.play([chance.choice(here.game["legal"])["move"]])
        elif roll < 0.7 and here.game["can_undo"]:
            here("undo")
        elif roll < 0.75:
            here("abort")
        else:
            wanted = [*here.lines, *there.lines]
            here.restore(there.backup())
            games = map(json.loads, here.backup().splitlines()[1:-1])
            kept = [" ".join(game["steps"] + game["undone"]) for game in games]
            assert all(any(line.startswith(moves) for line in kept) for moves in wanted)
    exchange(*both)
    assert [both[0].restore(both[1].backup())] == ["nothing_to_restore"]


def test_the_fixture_of_format_1_is_read_also_after_a_trip_through_mail(devices):
    device, data = devices(), FIXTURE.read_bytes()
    device.restore(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))
    assert device.score == (2, 1, 30)
    assert (device.game["deal"], device.game["move_count"]) == ("11", 1)
    assert device.game["can_redo"]
    assert device.page.last("settings")["values"]["felt"] == "blue"
    assert len(device.backup().splitlines()) == len(data.splitlines())


def refusal_of(device, data):
    before = device.backup()
    with pytest.raises(Refusal) as caught:
        device.house.call(backup.restore, device.page.session, data)
    assert device.backup() == before
    return words_in("en").refusal(caught.value)


def test_a_bad_file_is_named_and_changes_nothing(devices):
    device, good = devices()("deal", game="kontraer", deal="3"), FIXTURE.read_bytes()
    for data, cause in [
        (b"", "not a backup"),
        (bytes(range(256)), "not a backup"),
        (b"geduld: 1\ngame: kontraer\ndeal: 1", "record of one game"),
        (good[: len(good) // 2], "damaged"),
        (good[: good.rindex(b"{")], "damaged"),
        (good.replace(b'"points": 30', b'"points": 20'), "damaged"),
        (b'{"geduld_backup": 1}\n' + b"[" * 100_000, "damaged"),
        (b'{"geduld_backup": 2, something else', "newer Geduld"),
        (good + b" " * backup_file.MAX_BYTES, "50 MB"),
    ]:
        assert cause in refusal_of(device, data), data[:40]

    for entries, cause in [
        ({"steps": ["1-f"]}, "cannot go up yet"),
        ({"deal": 12}, "disagree"),
        ({"game": "bridge"}, "no game"),
        ({"outcome": "won"}, '"outcome"'),
        ({"points": 50}, '"points"'),
        ({"daily": "2026-13-01"}, '"daily"'),
        ({"touched": float("nan")}, '"touched"'),
    ]:
        text = refusal_of(device, resealed(good, lambda lines, e=entries: lines[-1].update(e)))
        assert "line 4" in text
        assert cause in text


def test_no_wrong_value_gets_past_the_checks(devices):
    device, good = devices(), FIXTURE.read_bytes()
    for key in json.loads(good.splitlines()[-2]):
        for value in ([[]], {}, "\ud800\n", -(10**400)):
            data = resealed(good, lambda lines, e={key: value}: lines[-1].update(e))
            assert "line 4" in refusal_of(device, data), (key, value)


def test_a_shared_server_has_no_backup_for_players(club):
    page = club.open_tab("anna")
    assert page("backup")["code"] == "no_backup_on_server"
    with pytest.raises(Refusal, match="whoever runs it"):
        club.call(backup.restore, page.session, FIXTURE.read_bytes())


def test_a_backup_holds_every_column_of_a_game(devices):
    """A new column needs an entry in the file, and so a new format."""
    line = devices()("start").backup().splitlines()[1]
    once_judged, of_exercises = {"cost", "mistakes"}, {"exercise", "given_moves"}
    missing = set(GameRow._fields) - json.loads(line).keys()
    assert missing - once_judged - of_exercises == {"id", "player", "moves"}
