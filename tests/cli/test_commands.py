"""The command line, as scripts outside the project use it."""

import json
import subprocess
from datetime import date, timedelta

import pytest

import geduld
from tests.processes import GEDULD, environment, run
from tests.support import OMA, cases, played

LOSING = played(next(case for case in cases("turning-points") if case["deal"] == 639))


def answer(home, *arguments, **options):
    done = run(home, *arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_show(tmp_path):
    shown = answer(
        tmp_path, "show", "-", stdin="game: Konträr\ndeal: 1\nmoves: 7-f".encode("utf-16")
    )
    assert shown.pop("cards")[:3] == ["JH", "10C", "KD"]
    assert sorted(shown.pop("legal")) == ["0-2", "1-3", "3-2", "5-3", "7-4", "7-6", "7-f", "d"]
    assert shown == {
        "game": "kontraer",
        "level": 3,
        "deal": 1,
        "rules": None,
        "moves": ["7-f"],
        "status": "playing",
    }
    assert answer(tmp_path, "show", "koenigsbergerin")["level"] is None
    assert list(tmp_path.iterdir()) == []


def test_hint_judges_the_moves_to_try(tmp_path):
    game = "koenigsbergerin", "--deal", 4101
    found = geduld.judge(geduld.Game.deal("koenigsbergerin", 4101), "d", "en")
    judged = answer(tmp_path, "hint", *game, "--try", "d")
    assert judged == {**vars(found), "better": [str(move) for move in found.better]}
    assert judged.keys() >= {"cost", "mistake", "better", "reason", "theme"}
    refused = run(tmp_path, "hint", *game, "--try", "1-1")
    assert (refused.returncode, "Move 1 (1-1) is illegal." in refused.stderr) == (2, True)


def test_solve_hint_and_review(tmp_path):
    (record := tmp_path / "lost.geduld").write_text(LOSING.dumps())
    lost = answer(tmp_path, "solve", record, "--seconds", 20)
    assert (lost["verdict"], lost["moves"], lost["positions"] > 0) == ("lost", None, True)
    game = geduld.Game.deal("kontraer", 1, level=2)
    game.play_all(answer(tmp_path, "solve", "kontraer", "--deal", 1, "--level", 2)["moves"])
    assert game.status == "won"
    advice = geduld.hint(geduld.Game.deal("kontraer", 1), "de")
    assert answer(tmp_path, "hint", "kontraer", "--deal", 1, "--lang", "de") == {
        "moves": [str(move) for move in advice.moves],
        "reason": advice.reason,
        "aim": advice.aim,
    }
    review = answer(tmp_path, "review", record)
    assert (review["last_winnable"], review["first_lost"]) == (4, 5)
    decisions = geduld.review(LOSING, 0).decisions
    assert review["decisions"] == [
        {**vars(one), "better": [str(move) for move in one.better]} for one in decisions
    ]
    assert "Move 5 lost the game" in run(tmp_path, "review", record).stdout


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("show skat", "", '"skat" is neither a game'),
        ("show .", "", "cannot be read"),
        ("show /dev/zero", "", "too large"),
        ("show kontraer --deal 0", "", '"0" is not a deal number'),
        ("show kontraer --level 4", "", 'no level "4"'),
        ("show - --deal 1", "game: kontraer\ndeal: 1", "A record brings all that"),
        ("show - --lang de", "game: kontraer\ndeal: 1\n\nmoves: d 2-7", "Zeile 4: Zug 2 (2-7)"),
        ("play koenigsbergerin --level 2", "", "has no levels"),
        ("show kontraer --deal daily --level 1", "", "always played at level 3"),
        ("solve kontraer --seconds nan", "", "nan"),
        ("serve --certificate missing.pem", "", "missing.pem"),
        ("serve --public-url karten", "", "not an address"),
        ("admin ban Ada", "", "No server has run"),
    ],
)
def test_bad_input_exits_with_2_and_the_cause(tmp_path, arguments, stdin, cause):
    done = run(tmp_path, *arguments.split(), stdin=stdin)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_play_resumes_or_puts_aside(tmp_path):
    assert 'Konträr: type "start"' in run(tmp_path, "play").stdout
    assert "level 1" in run(tmp_path, "play", "kontraer", "--level", 1, stdin="start\nd").stdout
    assert "1 move," in run(tmp_path, "play", "kontraer").stdout
    (record := tmp_path / "lost.geduld").write_text(LOSING.dumps())
    loaded = run(tmp_path, "play", record, stdin="weiter\nende\nstand").stdout
    assert [word in loaded for word in ("put aside", "5 moves,", "1 move,")] == [True] * 3
    assert loaded.endswith("Your game is saved. See you soon!\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_command_file_in_any_encoding(tmp_path, encoding):
    script = (
        "blatt 1\r\n\r\n# Probe\r\n2 7\r\nspiele pik dame, karo könig\r\nd\r\nzurück\r\nprotokoll"
    )
    assert run(tmp_path, "play", stdin=script.encode(encoding)).stdout.endswith("moves: 3-2\n")


def test_nonsense_and_a_huge_line_do_no_harm(tmp_path):
    script = b"blatt 1\n" + bytes(range(256)) + b"\n" + b"x" * 1_000_000 + b"\nd\nprotokoll\n"
    done = run(tmp_path, "play", stdin=script)
    assert (done.returncode, "too long" in done.stdout, "\x1b" in done.stdout) == (0, True, False)
    assert done.stdout.endswith("moves: d\n")


def test_the_locale_chooses_language_and_characters(tmp_path):
    german = run(tmp_path, "show", "kontraer", "--deal", 1, LANG="de_DE.UTF-8", PYTHONUTF8="1")
    assert "Karo König" in german.stdout
    plain = run(tmp_path, "--lang", "de", "play", stdin="blatt 1\nregeln\nhilfe", LC_ALL="C")
    assert (plain.stdout.isascii(), "Karo Koenig" in plain.stdout) == (True, True)


@pytest.mark.parametrize("mishap", ["closed pipe", "interrupt"])
def test_replies_are_flushed_and_a_sudden_end_is_quiet(tmp_path, mishap):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*GEDULD, "play"], env=environment(tmp_path), bufsize=0, **pipes) as game:
        game.stdin.write(b"blatt 1\nd\n")
        while not game.stdout.readline().startswith(b"Turned up"):
            assert game.poll() is None
        if mishap == "interrupt":
            game.send_signal(2)
        else:
            game.stdout.close()
            game.stdin.write(b"stand\nstand\n")
        assert game.stderr.read() == b""
    assert "1 move," in run(tmp_path, "play").stdout


def test_version_and_shell_completion(tmp_path):
    assert run(tmp_path, "--version").stdout == f"geduld {geduld.__version__}\n"
    asked = {"_GEDULD_COMPLETE": "bash_complete", "COMP_WORDS": "geduld s", "COMP_CWORD": "1"}
    assert sorted(run(tmp_path, **asked).stdout.split()) == [
        f"plain,{name}" for name in ("serve", "show", "solve", "survey")
    ]
    asked |= {"COMP_WORDS": "geduld play ko", "COMP_CWORD": "2"}
    assert run(tmp_path, **asked).stdout.split() == ["plain,kontraer", "plain,koenigsbergerin"]


def test_the_deal_of_the_day_and_winnable_deals(tmp_path):
    daily = answer(tmp_path, "show", "kontraer", "--deal", "daily")["deal"]
    days = [date.today() - timedelta(back) for back in (0, 1)]  # the test may run over midnight
    assert daily in [geduld.daily_deal("Konträr", day).number for day in days]
    begun = run(tmp_path, "play", "kontraer", "--deal", "daily", stdin="d").stdout
    assert "deal of the day" in begun
    assert answer(tmp_path, "solve", "kontraer", "--deal", "winnable")["verdict"] == "winnable"
    started = run(tmp_path, "play", "--deal", "winnable", "--level", 2, stdin="loesbar").stdout
    assert [text in started for text in ("put aside", "20 EP", "can still be won")] == [True] * 3


def test_deals_of_a_difficulty(tmp_path):
    number = answer(tmp_path, "show", "klondike", "--deal", "Schwer", "--level", 1)["deal"]
    assert geduld.difficulty(geduld.Game.deal("klondike", int(number), 1)) == "hard"
    assert ", easy: 0 moves, 0:00, 50 EP" in run(tmp_path, "play", "gypsy", "--deal", "easy").stdout


def test_a_printed_position_is_read_back_with_or_without_its_hidden_cards(tmp_path):
    whole, seen = (
        run(tmp_path, "show", "kontraer", "--deal", "1", option).stdout
        for option in ("--position", "--seen")
    )
    assert answer(tmp_path, "solve", "-", stdin=whole)["verdict"] == "winnable"
    assert answer(tmp_path, "show", "-", stdin=whole)["cards"] is None
    game, advice = geduld.Game.deal("kontraer", 1), answer(tmp_path, "hint", "-", stdin=seen)
    assert advice["moves"] == [*map(str, geduld.hint(game).moves)]
    assert advice["chance"] == geduld.chance(game)
    refused = run(tmp_path, "solve", "-", stdin=seen)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "win chance" in refused.stderr


def test_a_file_stands_for_a_game_and_stays_in_the_list_once_it_is_played(tmp_path):
    (file := tmp_path / "oma.toml").write_text(OMA, "utf-8")
    shown = answer(tmp_path, "show", str(file), "--deal", "7")
    assert (shown["game"], shown["cards"]) == ("oma", [*map(str, geduld.Game.deal(file, 7).cards)])
    assert "Omas Sechs" in run(tmp_path, "play", str(file), "--deal", "7", stdin="deal\n").stdout
    file.unlink()
    again = run(tmp_path, "play", stdin="game kontraer\ngame oma\nrecord\n").stdout
    assert again.endswith("moves: d\n")
