"""`page/protocol.js` describes the messages that a host really sends, field by field."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from geduld.play import costing
from geduld.server.limits import ServerLimits
from tests.support import cases
from tests.visits import FakeClock

ROOT = Path(__file__).parents[2]
TYPESCRIPT = ROOT / "node_modules/typescript/bin/tsc"
OPTIONS = "--allowJs --checkJs --noEmit --strict --skipLibCheck --lib es5"


def play(page, moves):
    for move in moves.split():
        assert page("move", move=move)["type"] == "done"


def ask(page, *kinds, **fields):
    for kind in kinds:
        assert page(kind, confirmed=True, **fields)["type"] == "done", page.heard[-1]


def alone(page):
    """A visit that meets every event of a private table, most of them in several forms."""
    ask(page, "deal", game="kontraer", deal="639")
    ask(page, "hint", "hint", "why", "plan", "chance", "winnable", "record")
    play(page, "7-2 4-5 4-f 1-f 5-1x2")
    ask(page, "review", "undo", "redo", "shuffle", "abort")
    ask(page, "deal", game="koenigsbergerin", deal="4101")
    play(page, "d d d")
    ask(page, "try", "why_not", "try", moves="6-f d")
    ask(page, "follow", way="better", after=1)
    ask(page, "follow", way="guess", after=2)
    play(page, "d")
    ask(page, "review")
    review = page.last("review")
    ask(page, "position", game_id=review["game_id"], after=1)
    ask(page, "position", game_id=review["game_id"], after=review["lessons"][0]["start"], plan=1)
    ask(page, "position", after=review["lessons"][0]["guess"][1], plan=1, way="guess")
    ask(page, "solution", "abort")
    won = next(case for case in cases("wins") if case.get("level") == 3)
    ask(page, "deal", game="kontraer", deal=str(won["deal"]))
    play(page, won["moves"])
    ask(page, "start", game="klondike")
    play(page, "d")
    ask(page, "daily", game="kontraer")
    play(page, "d")
    ask(
        page, "abort", "calendar", "stats", "costs", "exercises", "games", "backup", "damaged_files"
    )
    ask(page, "damaged_file", name=page.last("damaged_files")["names"][0], piece=0)
    for line in "schwaechen", "uebung", "uebung", "stand", "regeln":
        ask(page, "command", line=line)
    ask(page, "complete", line="sp")
    ask(page, "deal", game="oma~packs=1~piles=1,2,3~stock=turned", deal="1")
    ask(page, "own_rules", game=page.last("state")["name"])
    ask(page, "lay_out", game="kontraer", cards="JH KD QS 7S JD 7C AD QC")
    ask(page, "set", name="live", value="both")


def with_a_friend(page, friend):
    """Each sends the other a lost game of one deal."""
    for each, moves in (friend, "d"), (page, "7-f d"):
        ask(each, "deal", game="kontraer", deal="1")
        play(each, moves)
        ask(each, "abort", "share", "challenge")
    ask(friend, "link", text=page.last("challenge")["link"])
    ask(page, "link", text=friend.last("challenge")["link"])
    ask(page, "replay", key="own", after=1)
    ask(page, "friends", "again")


def in_company(page, other, moves):
    """The events that only a shared server has."""
    ask(page, "table", number=1)
    ask(page, "start", game="kontraer")
    play(page, moves)
    ask(page, "say", text="Hallo")
    ask(page, "command", line="passwort")
    ask(page, "daily")
    ask(other, "table", number=1)
    ask(other, "tables", "ranking")
    ask(page, "abort", "ranking")
    ask(page, "ranking", week=True)


def racing(club, page, other):
    """A race at each of its stages."""
    ask(page, "race")
    ask(other, "tables", "join", name="Anna")
    ask(page, "go")
    club.host.services.clock.time += 5
    club.call(list, club.room.races.stewards.round())
    ask(other, "withdraw")
    ask(page, "abort", "rematch")


def complaints(folder, messages):
    """What TypeScript says to these messages. It finds missing, surplus and mistyped fields."""
    shutil.copy(ROOT / "src/geduld/page/protocol.js", folder)
    events = 'import("./protocol.js").Events'
    kinds = dict.fromkeys((message["type"] for message in messages), 1)
    values = [(f"Record<keyof {events}, 1>", kinds)] + [
        (f'{events}["{message["type"]}"] & {{type: string}}', message) for message in messages
    ]
    lines = {f"/** @type {{{kind}}} */ const NAME = {json.dumps(value)};" for kind, value in values}
    source = (line.replace("NAME", f"m{n}", 1) for n, line in enumerate(sorted(lines)))
    (folder / "heard.js").write_text("\n".join(source), "utf-8")
    command = ["node", TYPESCRIPT, *OPTIONS.split(), "heard.js"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert bool(done.returncode) == bool(done.stdout), done.stderr
    return set(re.findall(r"error TS\d+: (.*)", done.stdout))


def test_every_event_has_the_shape_that_the_page_expects(houses, lucky, monkeypatch, tmp_path):
    monkeypatch.setattr(costing, "MOST_GAMES", 5)
    (tmp_path / "damaged-1-geduld.sqlite3").touch()
    alone(page := houses().open_tab())
    club = houses(ServerLimits(), clock=FakeClock())
    with_a_friend(page, club.open_tab("Bea"))
    pages = club.open_tab("Anna"), club.open_tab("guest")
    in_company(*pages, " ".join(lucky()))
    racing(club, *pages)
    heard = [message for each in (page, *pages) for message in each.heard]
    events = [message for message in heard if message["type"] not in ("done", "refused")]
    assert complaints(tmp_path, events) == set()


def test_a_wrong_shape_would_be_noticed(tmp_path):
    wrong = [
        {"type": "progress", "share": "half"},
        {"type": "manual"},
        {"type": "notice", "code": "", "text": "", "tone": ""},
    ]
    found = " ".join(complaints(tmp_path, wrong))
    for named in "'string' is not assignable to type 'number'", "page: number", "tone", "hello":
        assert named in found
