"""Whatever arrives at one of our parsers, the answer is a result or a refusal with a text.

`pytest tests/test_fuzz.py --hypothesis-profile=long --timeout=0` searches for minutes.
"""

import json
import re
import socket
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geduld import BadRecord, Game
from geduld.console.commands import COMMANDS, VALUES
from geduld.console.completion import completions
from geduld.console.lines import LineDecoder
from geduld.protocol.handlers import AT_THE_TABLE, IN_THE_ROOM
from geduld.server.limits import ServerLimits
from geduld.texts.words import words_in
from tests.clients import CHARSET, DO, DONT, ECHO, EOR, NAWS, TTYPE, WILL, WONT, Raw, sub
from tests.processes import Served
from tests.visits import House

RECORD = (Path(__file__).parent / "fixtures" / "format-1.geduld").read_text("utf-8")
ODD = [
    "",
    "²",
    "٣",
    "-1",
    "0",
    "9" * 20,
    "{x}",
    "%s",
    "\x1b[2J",
    "\x9b",
    "\ud800",
    "ß",
    "ﷺ",
    "'",
    ",",
]
WORDS = [
    *(command.word(language) for command in COMMANDS for language in ("de", "en")),
    *(word for values in VALUES.values() for word in values),
    *("1", "2", "3", "5", "7", "8", "5x2", "3x9", "3-5", "3-f", "0-f9", "1-2x3", "a", "f6", "+"),
    *("aus", "rest", "alles", "ja", "karo", "pik", "as", "dame", "10", "QS", "♥"),
    *("kontraer", "koenigsbergerin", *ODD),
]
words = st.sampled_from(WORDS) | st.text(max_size=6)
lines = st.lists(words, min_size=1, max_size=5).map(" ".join)


@pytest.fixture(scope="module", params=[None, ServerLimits(solver_seconds_per_minute=1e6)])
def house(request):
    with tempfile.TemporaryDirectory() as folder:
        house = House(Path(folder, "geduld.sqlite3"), request.param)
        yield house
        house.close()


@given(st.lists(lines, max_size=12), st.sampled_from(["kontraer", "koenigsbergerin"]))
def test_typed_commands(house, script, game):
    me = house.enter("guest" if house.room.shared else None, interactive=True)
    me(f"spiel {game}", "blatt 1", "farbe aus", "loesbar aus")
    for line in script:
        completions(line, me.dialogue)
        assert re.sub(r"\n|\x1b\[[0-9;]+m", "", me(line)).isprintable()
    if me.session.table and me.saved:
        assert house.store.steps.replay(me.saved.row).position == me.saved.game.position
    me.leave()


edits = st.tuples(st.integers(0, len(RECORD)), st.integers(0, 12), words | st.sampled_from("\n:#"))


@given(
    st.lists(edits, max_size=4), st.sampled_from([None, "utf-8", "utf-16", "latin-1"]), st.binary()
)
def test_records(changes, encoding, junk):
    text = RECORD
    for start, length, word in changes:
        text = text[:start] + word + text[start + length :]
    for record in text.encode(encoding, "replace") if encoding else text, junk:
        try:
            game = Game.loads(record)
        except BadRecord as refusal:
            assert words_in("de").refusal(refusal).isprintable()  # noqa: PT017
        else:
            assert Game.loads(game.dumps()).position == game.position


pieces = st.sampled_from([b"\r", b"\n", b"\0", b"\b", b"\x1b[", b"\xc3", b"\xa4"]) | st.binary()


@given(st.lists(pieces))
def test_lines_do_not_depend_on_packets(packets):
    whole, split = LineDecoder(), LineDecoder()
    expected = whole.feed(b"".join(packets)) + whole.finish()
    assert [line for packet in packets for line in split.feed(packet)] + split.finish() == expected
    assert not set("".join(expected)) & set("\r\n\0\b\x1b")


values = (
    words | lines | st.integers(-1, 9) | st.integers() | st.booleans() | st.none() | st.floats()
)
FIELDS = [
    *("id", "confirmed", "revision", "move", "game", "deal", "level", "game_id", "after"),
    *("number", "name", "value", "present", "line", "text", "page", "day", "month"),
    *("moves", "way", "plan"),
]
messages = st.builds(
    lambda kind, fields: {**fields, "type": kind},
    st.sampled_from([*AT_THE_TABLE, *IN_THE_ROOM, "command", "complete"]),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=4),
)


@given(st.lists(messages | st.binary(max_size=20), max_size=10))
def test_socket_messages(house, script):
    page = house.open_tab("guest" if house.room.shared else None, "de")
    tab, sent = page.tab, page.heard

    async def visit():
        for message in [{"type": "deal", "game": "kontraer", "deal": "1"}, *script]:
            table = tab.session.table
            known = {"revision": table.revision if table else "", "move": "d", "after": 0}
            await tab.receive(
                message if isinstance(message, bytes) else json.dumps(known | message)
            )
            for task in list(tab.session.tasks):
                await task
        tab.close()

    house.runner.run(visit())
    assert sum(message["type"] in ("done", "refused") for message in sent) == len(script) + 1


option = st.sampled_from([ECHO, TTYPE, EOR, NAWS, CHARSET]) | st.binary(min_size=1, max_size=1)
answers = st.sampled_from(
    [b"\0MTTS 2825", b"\0MTTS \xb2", b"\x02UTF-8", b"\x01;UTF-8;x", b"\0\0\0\1"]
)
negotiation = st.builds(bytes.__add__, st.sampled_from([DO, DONT, WILL, WONT]), option) | st.builds(
    sub, option, answers | st.binary(max_size=6)
)
typing = lines.map(lambda line: line.encode("utf-8", "replace") + b"\r\n")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("fuzzed"), shared=True) as served:
        yield served


streams = st.tuples(st.lists(negotiation | typing | pieces, max_size=12), st.integers(2, 250))


@settings(max_examples=settings().max_examples // 10)
@given(st.lists(streams, min_size=10, max_size=10))
def test_telnet_streams(server, batch):
    """Ten at a time, because the server gives each client a quarter of a second to negotiate."""
    declining = WONT + TTYPE + WONT + NAWS + DONT + CHARSET + DONT + EOR
    clients = [
        Raw(server, declining, source=f"127.2.{n}.{host}") for n, (_, host) in enumerate(batch)
    ]
    for client, (stream, _) in zip(clients, batch, strict=True):
        client.socket.sendall(b"gast\r\n" + b"".join(stream))
        client.socket.shutdown(socket.SHUT_WR)
    for client in clients:
        with client.socket:
            while data := client.socket.recv(65536):
                client.received += data
        assert b"Welcome" in client.received
    assert "Traceback" not in server.log
