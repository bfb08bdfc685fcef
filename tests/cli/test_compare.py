"""`geduld compare`, and links wherever a record may stand."""

import json

import geduld
from geduld import Game
from geduld.engine import challenges
from tests.processes import run


def test_records_and_links_are_compared(tmp_path):
    own, theirs = (Game.loads(f"game: kontraer\ndeal: 1\nmoves: 7-f {m}") for m in ("d", "3-2 d"))
    theirs.player, theirs.seconds = "Anna", 75
    (tmp_path / "mine.geduld").write_text(own.dumps())
    link = "https://example.org/" + [*challenges.writing(challenges.Challenge(theirs, 1))][-1]
    sources = str(tmp_path / "mine.geduld"), link
    games = json.loads(run(tmp_path, "compare", *sources, "--json").stdout)["games"]
    assert [(game["player"], game["status"], game["moves"]) for game in games] == [
        (None, "playing", ["7-f", "d"]),
        ("Anna", "playing", ["7-f", "3-2", "d"]),
    ]
    review = geduld.review(theirs, seconds=0.01)
    assert (games[1]["cost"], games[1]["luck"]) == (review.cost, review.luck)
    told = run(tmp_path, "compare", *sources).stdout
    assert "mine, move 2: " in told
    assert "Anna, move 2: " in told
    (tmp_path / "mail.txt").write_text(f"Betreff: 3 Spiele\n\nHallo!\n{link[:50]}\n{link[50:]}.")
    assert "Anna challenges you" in run(tmp_path, "play", str(tmp_path / "mail.txt")).stdout


def test_games_of_different_deals_are_refused(tmp_path):
    deal = "https://example.org/?game=kontraer&deal="
    for sources, cause in [
        ([f"{deal}1"], "takes 2 to"),
        ([f"{deal}1", f"{deal}2"], "different cards"),
        ([f"{deal}1", f"{deal}1&level=1"], "same level and rules"),
        ([f"{deal}1", "https://example.org/#vs11a"], "cut short"),
    ]:
        done = run(tmp_path, "compare", *sources)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
