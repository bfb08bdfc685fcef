"""A patience of one's own at the table: in the list, in the store, and on a server."""

import pytest

from geduld import Game
from geduld.engine.errors import Refusal
from geduld.engine.links import DealLink
from geduld.play import patiences
from geduld.server.limits import ServerLimits
from tests.play.test_real_table import take_in
from tests.support import OMA, defined, is_

SEVEN = OMA.replace("[0, ", "[0, 0, ")


def test_an_imported_file_joins_the_list_and_is_played_like_any_game(houses):
    me = houses().enter()
    take_in(me._house, me.session, OMA)
    assert "Omas Sechs is now in your list" in me()
    assert "oma: Omas Sechs. It has 104 cards, which are dealt onto 6 columns." in me("game")
    assert "Type: " in me("deal", "hint", "hint")
    assert "rough estimate" in me("chance")
    assert "Konträr" in me("game kontraer", "start")
    again = houses().enter()
    assert "Omas Sechs" in again("game omas sechs")
    assert again.moves == "d"
    assert "no deal of the day" in again("daily")
    assert "rows=3" in again("houserules rows=3")
    assert "Omas Sechs (three rows" in again("new")
    assert "Omas Sechs" in again("stats") + again("games")
    assert "Konträr" in again("calendar")
    assert "has no exercises" in again("exercise")
    assert "Konträr" in again("exercise kontraer")


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", ["Each of the 6 columns starts with one card.", "15 times in all", "50 EP"]),
        ("de", ["Jede der 6 Spalten hat zu Beginn eine Karte.", "insgesamt 15-mal", "Asse liegen"]),
    ],
)
def test_its_rules_are_written_from_its_definition(houses, language, said):
    me = houses().enter(language=language, interactive=True, rows=60)
    take_in(me._house, me.session, OMA.replace("Omas Sechs", "*{x}* [AS]"))
    me()
    page = " ".join(me("rules").split())
    assert page.startswith("*{x}* [AS] (")
    assert [each for each in said if each not in page] == []


def test_an_edited_file_changes_the_list_but_no_stored_game(houses):
    me = houses().enter()
    take_in(me._house, me.session, OMA)
    me("deal")
    first, record = me.saved.row.id, me.saved.game.dumps()
    take_in(me._house, me.session, SEVEN)
    assert "now has its new definition" in me()
    assert me.saved.game.rules.patience.piles == 7
    me(f"resume {first}")
    assert me.saved.game.dumps() == record
    take_in(me._house, me.session, record)
    assert "has other rules than the one in your list" in me()
    assert [each.piles for each in me.session.own_patiences] == [7]
    assert "no longer in your list" in me("remove oma")
    assert "There is no game" in me("game oma")
    assert "Omas Sechs" in houses().enter()("games")


def test_records_links_and_backups_bring_the_definition_along(devices):
    variant, (desk, friend, phone) = defined(OMA), (devices() for _ in range(3))
    desk("link", text=f"https://example.org/{DealLink(variant, 7)}").play(["d"])
    desk("start", game="kontraer")("new", game="oma", rules="rows=2", keep_rules=True).play(["d"])
    desk("abort")("challenge")
    friend("link", text=desk.page.last("challenge")["link"])
    assert (friend.game["game"], friend.game["rules"]) == (variant.key, "rows=2")
    phone.restore(desk.backup())
    assert phone.games == desk.games
    for device in friend, phone:
        heard = [message["type"] for message in device.page.heard]
        assert device.page.last("settings")["patiences"] == [{"game": variant.key}]
        assert heard.count("layouts") == 1
        assert variant.key not in str(device.page.heard[: heard.index("layouts")])
    assert phone.page.last("settings")["house_rules"][variant.key] == "rows=2"


def test_one_with_the_name_of_a_built_in_game_can_be_typed_too(me):
    take_in(me._house, me.session, 'piles = [1, 2, 3]\nstock = "turned"', "klondike.toml")
    assert "klondike-2: Klondike. It has 52 cards, 3 piles" in me("game")
    for name, piles in ("klondike", 7), ("klondike-2", 3):
        me(f"game {name}")
        assert me.session.table.patience.piles == piles


def test_the_list_has_a_limit(me, monkeypatch):
    monkeypatch.setattr(patiences, "MOST", 1)
    take_in(me._house, me.session, OMA)
    with pytest.raises(Refusal, check=is_("too_many_patiences")):
        take_in(me._house, me.session, OMA.replace('"oma"', '"opa"'))
    assert me.saved.game.name == "oma"


def test_a_server_offers_only_what_its_operator_names(houses):
    club = houses(ServerLimits(patiences=(defined(OMA).patience,)))
    anna, other = club.enter("Anna"), Game.of(defined(SEVEN), 1)
    assert "New game. Omas Sechs" in anna("game oma", "start")
    anna("deal")
    for text in SEVEN, other.dumps(), str(DealLink(other.variant, 1)):
        with pytest.raises(Refusal, check=is_("patience_not_offered")):
            take_in(club, anna.session, text)
    assert "does not offer" in anna(f"https://example.org/{DealLink(other.variant)}")
    assert "not in your own list" in anna("remove oma")
    assert "Omas Sechs" in anna("tables")
    assert "Omas Sechs" in club.enter("Bea")("race oma")
    anna.leave()
    later = houses(ServerLimits()).enter("Anna")
    assert later.moves == "d"
    assert "does not offer" in later("new")
