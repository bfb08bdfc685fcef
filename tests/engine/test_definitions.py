"""Patiences of one's own: their files, their keys, and the records and links that carry them."""

import hashlib
import random
import re
from pathlib import Path

import pytest

import geduld
from geduld import Game
from geduld.engine import challenges, definition_files, links
from geduld.engine.catalogue import CATALOGUE, FOLDER, entered, find_patience
from geduld.engine.challenges import Challenge
from geduld.engine.errors import Refusal
from geduld.engine.links import DealLink
from tests.support import OMA, defined, is_, random_definition

KEY = (
    "oma~title=Omas_Sechs~packs=2~piles=0,0,0,0,0,0~stock=dealt~face_down=false~aces_up=true"
    "~rows=1~empty=any~back=no"
)


def read(data, name=""):
    return entered(definition_files.read(data.encode() if isinstance(data, str) else data, name))


def test_a_file_deals_by_the_formula_with_its_name(tmp_path):
    (file := tmp_path / "egal.toml").write_text(OMA, "utf-8")
    game = Game.deal(str(file), 7)
    pack = Game.deal("koenigsbergerin", 7).rules.pack
    order = sorted(range(96), key=lambda n: hashlib.sha256(f"oma:7:{n}".encode()).digest())
    assert game.cards == tuple(pack[n] for n in order)
    assert (game.name, game.variant.key) == ("oma", KEY)
    assert [len(pile.up) for pile in game.position.piles] == [0, *[1] * 6]
    assert Game.deal(file, 7, rules="rows=3").view().piles[0].hidden == 78


def test_the_name_is_by_default_the_files_and_else_the_title():
    nameless = OMA.partition("\n")[2]
    assert read(nameless, "C:\\Spiele\\Große Oma.TOML").name == "grosse-oma"
    assert read(nameless, "oma.toml.txt").name == "oma"
    assert read(nameless).name == "omas-sechs"
    assert read('piles = [1, 2]\nstock = "turned"', "klein.toml").title == "Klein"


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_copy_of_one_of_the_five_is_that_game_until_it_is_edited(name):
    text = (FOLDER / f"{name}.toml").read_text("utf-8")
    assert read(text, f"{name}.toml") is CATALOGUE[name]
    edited = read(text.replace("piles = [", "piles = [0, "), f"{name}.toml")
    assert (edited.is_own, edited.name, edited.original) == (True, name, False)
    assert find_patience(name) is CATALOGUE[name]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("latin-1"),
        lambda text: "Omas Lieblingsspiel: für sonntags\n\n" + text.replace("\n", "  \n\n\t"),
        lambda text: text.replace('"Omäs Sechs"', "„Omäs Sechs“").replace('"dealt"', "“dealt”"),
        lambda text: text.upper().replace("OMÄS SECHS", "Omäs Sechs"),
        lambda text: text.replace(" = ", ":\xa0").replace("0, ", "0; ").replace("_", "-"),
        lambda text: "```toml\n" + re.sub(r"(?<=[ \[])(\d|true)\b", r'"\1"', text) + "```",
        lambda text: text.replace("0, ", "0,\n  ").replace('"', "'"),
    ],
)
def test_a_definition_is_the_same_however_it_was_saved(save):
    text = OMA.replace("Omas", "Omäs")
    saved = save(text)
    assert read(saved) == read(text)
    assert definition_files.is_definition(saved.encode() if isinstance(saved, str) else saved)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("packs = 2", "packs = 3", '"packs" cannot be 3. The search has room'),
        ("packs = 2", "packs = true", '"packs" cannot be true'),
        ("[0, 0, 0, 0, 0, 0]", str([0] * 15), "2 to 14 piles"),
        ("[0, 0, 0, 0, 0, 0]", "[]", '"piles" cannot be []'),
        ("[0, 0, 0, 0, 0, 0]", "[1, -1]", '"piles" cannot be [1, -1]'),
        ("[0, 0, 0, 0, 0, 0]", "[50, 45]", "need 97 cards"),
        ('"dealt"', '"thrown"', '"stock" cannot be "thrown"'),
        ('stock = "dealt"', "", 'lacks "stock"'),
        ("aces_up = true", 'aces_up = "yes"', '"aces_up" cannot be "yes"'),
        ("aces_up", "ace_up", 'Did you mean "aces_up"?'),
        ("aces_up = true", "jokers = 2", 'no key "jokers"'),
        ("aces_up = true", "packs = 1", "Line 7 of the definition gives a key a second time"),
        ("aces_up = true", "levels = [1, 2]", '"levels" needs stock = "turned"'),
        ("aces_up = true", 'ranks = "2 3 4"', "begin with A and end with K"),
        ("aces_up = true", 'pile_ranks = "K Q A"', '"pile_ranks" cannot be "K Q A"'),
        ("aces_up = true", 'pile_ranks = "2 3 4 5 6 7 8 9 10 J Q K A"', "only with stock"),
        ("rows=1", "passes=2", "passes does not fit Omas Sechs"),
        ("rows=1", "rows=4", '"rows=4" is not possible'),
        ('"Omas Sechs"', '"' + "x" * 25 + '"', "up to 24 characters"),
        ('"oma"', '"Бабушка"', "Latin letters"),
        ('"Omas Sechs"', '"Omas', "cannot read line 2"),
        ("packs = 2", "packs = " + "[" * 3000, "too large"),
        ("packs = 2", "packs = " + "9" * 5000, "cannot read line"),
        ("packs = 2", "#" * 10_000, "10000 bytes"),
    ],
)
def test_a_bad_definition_is_refused_by_key_and_reason(old, new, said):
    with pytest.raises(Refusal) as refusal:
        read(OMA.replace(old, new))
    assert said in str(refusal.value)


def test_any_definition_comes_back_from_its_key_its_record_and_its_links():
    chance = random.Random(1)
    for number in range(1, 101):
        title = "".join(chance.choices("aZ9 _~=(),;:/<&%'ß–😀", k=chance.randint(1, 24)))
        variant = defined(random_definition(chance) + f'title = "{title}"')
        assert find_patience(variant.key) == variant.patience
        game = Game.of(variant, number)
        game.play_all(game.legal_moves()[:1])
        assert game.dumps().startswith("geduld: 3\n")
        link = f"See <https://example.org/{DealLink(variant, number)}>."
        assert links.find(link) == DealLink(variant, number)
        *_, code = challenges.writing(Challenge(game, 1))
        *_, sent = challenges.reading(links.find(code))
        for twin in Game.loads(game.dumps()), sent.game:
            assert (twin.variant, twin.position) == (variant, game.position)


def test_a_record_outlives_its_file_and_may_be_wrapped(tmp_path):
    (file := tmp_path / "oma.toml").write_text(OMA, "utf-8")
    record = Game.deal(file, 7).dumps()
    file.unlink()
    assert "game: oma\ndefinition: title=Omas_Sechs packs=2 piles=0,0,0,0,0,0 stock=" in record
    assert Game.loads(record.replace(" stock=", "\nstock=")).variant.key == KEY
    assert not definition_files.is_definition(record.replace(" stock=", "\nstock=").encode())
    with pytest.raises(Refusal, check=is_("definition.bad_packs")):
        Game.loads(record.replace("packs=2", "packs=9"))
    with pytest.raises(Refusal, check=is_("unreadable_file")):
        Game.deal(file, 7)


def test_a_stored_record_and_link_of_an_own_patiences_position_still_open():
    folder = Path(__file__).parents[1] / "fixtures"
    record = (folder / "format-3.geduld").read_text("utf-8")
    *_, sent = challenges.reading(links.find((folder / "own-position.link").read_text("ascii")))
    assert Game.loads(record).dumps() == sent.game.dumps() == record
    assert sent.game.variant.key == KEY.replace("Omas", "Omäs")


def test_a_record_cannot_name_a_file(tmp_path):
    (file := tmp_path / "oma.toml").write_text(OMA, "utf-8")
    with pytest.raises(Refusal, check=is_("unknown_game")):
        Game.loads(f"game: {file}\ndeal: 1")


def test_a_title_stays_text_and_there_is_no_deal_of_the_day():
    game = Game.of(defined(OMA.replace("Omas Sechs", "<b>\\u001b[1m&")), 1)
    assert "<title>&lt;b&gt;[1m&amp;</title>" in game._repr_svg_()
    with pytest.raises(Refusal, check=is_("no_daily_deal")):
        geduld.daily_deal(game.variant.key)
