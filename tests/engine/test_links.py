"""Links carry whole games, survive messengers, and are refused clearly when they do not."""

import random
import textwrap
from datetime import date
from urllib.parse import quote

import pytest

from geduld import Game, Move
from geduld.engine import challenges, digits, links
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.challenges import Challenge
from geduld.engine.errors import Refusal
from geduld.engine.links import DealLink
from geduld.engine.variant import Variant
from tests.support import case_id, cases, is_, played, random_variant

ADDRESS = "https://example.org/games/geduld/"
FIRST_FORMAT = "#vs1103amECFdj1H7MbwJGzfSnAjbWPBJnD3UTIjDtu57lpnXGBw8miKJq35XTIpCDMtTpUY"
"""A link as the first release of challenges wrote it."""


def code_of(game, **facts):
    return [*challenges.writing(Challenge(game, **{"mark": 7} | facts))][-1]


def opened(text):
    return [*challenges.reading(links.find(text))][-1]


def sealed(letters):
    return f"#vs1{digits.spelt(len(letters), 2)}{letters}{challenges._checksum(letters)}"


@pytest.fixture
def game():
    found = played(cases("wins")[0])
    found.player, found.seconds = "Änne 🃏", 192.25
    return found


@pytest.mark.parametrize("case", cases("wins"), ids=case_id)
def test_a_whole_win_fits_into_a_short_link(case):
    game = played(case)
    game.player, game.seconds = "Ä" * 24, 86400
    link = ADDRESS + code_of(game, helped=True, day=date(2026, 12, 31))
    assert len(link) < 400
    again = opened(link)
    assert (again.game.dumps(), *again[1:]) == (game.dumps(), 7, True, False, date(2026, 12, 31))


@pytest.mark.parametrize("name", CATALOGUE)
def test_any_moves_under_any_rules_come_back(name):
    chance = random.Random(name)
    for number in range(1, 7):
        game = Game.of(random_variant(chance, name), number)
        game = game if number % 2 else Game(game.rules, game.cards)
        for _ in range(500):
            options = challenges._options(game.rules, game.position)
            stock = [*game.position.stock.down, *game.position.stock.up]
            if game.variant.shuffles and stock and chance.random() < 0.03:
                game.play(Move("shuffle", cards=tuple(chance.sample(stock, len(stock)))))
            elif options:
                game.play(chance.choice([move for move in options if "-f" in move] or options))
        game.seconds = 0
        assert len(code := code_of(game)) < 900
        assert opened(code).game.dumps() == game.dumps()


def test_a_link_of_the_first_format_always_opens():
    found = opened(FIRST_FORMAT)
    game = found.game
    assert (game.name, game.number, game.player, game.seconds) == (
        "koenigsbergerin",
        7,
        "Oma",
        61.5,
    )
    assert (
        " ".join(map(str, game.moves)) == "2-f 4-8 5-1 7-4 d 2-f 7-f 6-f 8-1 8-5x2 6-3 5-2x3 d 8-2"
    )
    assert found[1:] == (123456789, True, False, date(2026, 12, 31))


def wrapped(link, prefix=""):
    return "\r\n".join(prefix + line for line in textwrap.wrap(link, 37))


MESSENGERS = {
    "a full stop": lambda link: f"Schau mal: {link}.",
    "brackets and words after it": lambda link: f"(<{link}>) Viel Spaß, bis morgen #geduld",
    "a line after it": lambda link: f"{link}\nbis morgen dann",
    "wrapped": wrapped,
    "wrapped and quoted": lambda link: wrapped(link, "> "),
    "inside another link": lambda link: f"https://l.example.com/l?u={quote(link, '')}&h=AT0",
    "as HTML": lambda link: link.replace("&", "&amp;"),
}


@pytest.mark.parametrize("messenger", MESSENGERS)
def test_a_link_opens_after_what_messengers_do(game, messenger):
    change = MESSENGERS[messenger]
    assert opened(change(ADDRESS + code_of(game))).game.dumps() == game.dumps()
    for link in (
        DealLink(Variant.of("kontraer"), day=date(2026, 12, 31)),
        DealLink(Variant.of("kontraer", 1, "empty=highest back=yes"), 123456789),
    ):
        assert links.find(change(f"{ADDRESS}{link}")) == link


def test_a_browser_may_escape_the_breaks_in_a_challenge(game):
    code = code_of(game)
    assert opened(f"{code[:30]}%0D%0A%20{code[30:60]}\u200b{code[60:]}").game.moves == game.moves


def test_every_cut_and_every_changed_letter_is_noticed(game):
    code = code_of(game)
    for end in range(len(challenges.OPENING), len(code)):
        with pytest.raises(Refusal, check=is_("link_cut")):
            links.find(code[:end] + ".")
    for place in range(6, len(code)):
        with pytest.raises(Refusal, check=is_("link_damaged")):
            links.find(code[:place] + "AB"[code[place] == "A"] + code[place + 1 :])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("#vs1zz" + "a" * 4000, "link_too_long"),
        ("#vs1" + "a" * 1_000_000, "link_too_long"),
        ("#vs2abc", "link_newer"),
        ("?game=kontraer&day=2026-12", "link_bad_day"),
        ("?game=skat&day=2026-12-31", "unknown_game"),
        ("?game=kontraer&deal=0", "bad_deal_number"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_names_its_cause(text, code):
    with pytest.raises(Refusal, check=is_(code)):
        links.find(ADDRESS + text)


def test_a_forged_link_is_a_legal_game_or_is_refused(game):
    chance, facts = random.Random(1), [*challenges._facts(Challenge(game, 7))]
    outcomes = set()
    for _ in range(300):
        moves = [(chance.randrange(8), challenges.MOST_MOVES + 1), (chance.randrange(500), 500)]
        number = chance.choice([digits.packed(facts + moves), chance.getrandbits(400)])
        try:
            found = opened(sealed(digits.spelt(number))).game
            outcomes.add(Game.loads(found.dumps()).moves == found.moves)
        except Refusal as why:
            outcomes.add(why.code)
    assert outcomes == {True, "link_damaged", "link_newer"}


def test_a_name_stays_one_line_of_text(game, monkeypatch):
    game.player = "\x1b[2J\u202e<b>\nmoves: d #" + "x" * 100
    monkeypatch.setattr(challenges, "plain_name", str)
    code = code_of(game)
    monkeypatch.undo()
    found = opened(code).game
    assert found.player == "[2J<b> moves: d xxxxxxxx"
    assert Game.loads(found.dumps()).dumps() == found.dumps()


def test_an_endless_game_is_refused():
    game = Game.deal("kontraer", 1)
    game.play_all(["d"] * (challenges.MOST_MOVES + 1))
    with pytest.raises(Refusal, check=is_("too_long_for_link")):
        code_of(game)


@pytest.mark.parametrize(
    ("lines", "player", "seconds"),
    [
        ("player: Anna\nseconds: 192", "Anna", 192),
        ("Sekunden: 3:12\nSpieler: Oma Erna", "Oma Erna", 192),
        ("SECONDS = 1:00:01,5", None, 3601.5),
    ],
)
def test_a_record_names_its_player_and_the_time(lines, player, seconds):
    game = Game.loads(f"game: kontraer\ndeal: 1\n{lines}\nmoves: d")
    again = Game.loads(game.dumps())
    assert (again.player, again.seconds, again.move_count) == (player, seconds, 1)
    assert game.dumps().startswith("geduld: 3\n")
