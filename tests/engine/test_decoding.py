"""A file reads the same in each encoding that people save it in, however short it is."""

import io
import random

import pytest

from geduld import BadRecord, Game
from geduld.console.pipe import lines_of
from geduld.engine.decoding import decode

LINES = (
    *("Spiel: Konträr", "game: königsbergerin", "Blatt: 1", "Züge: 7-f d", "moves: 3–5", "d"),
    *("zurück", "lösbar", "spiele pik dame, karo könig", "# Grüße für Oma", "# „Sonntag“ – 3 €"),
    *("blatt 4711", "2 7", "rausl 7", "GROSSE HARFE", "große Harfe", "hilfe", "Karten: 10H QS"),
)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_short_files_are_read_as_they_were_written(encoding):
    chance = random.Random(1)
    for _ in range(150):
        ending = chance.choice(["\n", "\r\n"])
        text = "".join(line + ending for line in chance.sample(LINES, chance.randint(1, 6)))
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_single_piped_line_needs_no_line_end(encoding):
    for line in LINES:
        assert list(lines_of(io.BytesIO(line.encode(encoding)))) == [line]


def refusal_of(record):
    with pytest.raises(BadRecord) as refused:
        Game.loads(record)
    return refused.value.code


@pytest.mark.parametrize("empty", [b"", b"\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_refused_as_an_empty_text_is(empty):
    assert refusal_of(empty) == refusal_of("")


def test_a_file_that_is_no_text_is_refused_as_such():
    assert refusal_of(b"\x81\xd8\xd8\x81\x8d") == "record_not_text"
