"""The relatives and house rules in typed play."""

import json
import random

import pytest

from geduld import Game, Move
from geduld.console import displays
from geduld.console.choosing import command_for
from geduld.console.completion import completions
from geduld.engine.catalogue import CATALOGUE
from geduld.texts import manual
from geduld.texts.words import words_in
from tests.console.test_commands import chosen
from tests.processes import run
from tests.support import cases, random_variant

COMES_BACK = next(
    case for case in cases("variants") if case["game"] == "klondike" and "f2-1" in case["legal"]
)


def test_the_games_are_described_with_the_originals_first(me):
    names = [line.partition(":")[0] for line in me("spiel").splitlines()[:-1]]
    assert names == ["kontraer", "koenigsbergerin", "klondike", "harfe", "gypsy"]
    assert "New game. Große Harfe, deal" in me("spiel die große Harfe", "start")


def test_house_rules_are_shown_changed_kept_and_switched_off(houses):
    me = houses().enter()
    assert "back=no: Cards stay on their foundations. (Or: yes.)" in me("start", "hausregeln")
    reply = me("hausregeln zurück=ja", "houserules empty=highest").splitlines()[-7:]
    assert reply[0] == "empty=highest, changed: An empty pile takes only an ace. (Or: any.)"
    assert "half the EP" in reply[-3]
    assert reply[-2].startswith("Few deals can be won")
    assert "The running game keeps its rules" in reply[-1]
    assert "does not fit Konträr" in me("hausregeln rows=2")
    later = houses().enter()
    assert "3 (only aces fill a space, cards may come back from the foundations), deal" in later(
        "blatt 5"
    )
    assert "rules: empty=highest back=yes" in later("protokoll")
    assert "(" not in later("spiel gypsy", "start").splitlines()[1]
    assert "level 3, deal 6" in later("spiel kontraer", "hausregeln aus", "blatt 6")
    assert completions("houserules b", later.dialogue) == ["houserules back=yes"]


@pytest.mark.parametrize("line", ["f2-1", "spiele ablage 2, 1", "play foundation 2 1", "{card}, 1"])
def test_a_card_comes_back(me, line):
    me("spiel klondike", f"blatt {COMES_BACK['deal']} {COMES_BACK['level']}")
    me(*COMES_BACK["moves"].split())
    card = me.saved.game.view().foundations[1][-1]
    assert "from foundation 2" in me("automatik an", line.format(card=card))
    assert me.saved.game.moves[-1] == Move.parse("f2-1")


def test_a_card_that_may_not_come_back_is_refused_with_the_reason(me):
    me("blatt 1", "7-f")
    assert me("spiele ablage 2, 1") == "In this game no card comes back from the foundations."
    assert me("rausl ablage 2") == "That card is on a foundation already."


def test_the_passes_that_are_left_are_shown(me):
    assert "7 face down, 1 more pass" in me("hausregeln passes=2", "blatt 1")
    assert "last pass" not in me("d", "d", "d")
    assert "5 face down, last pass" in me("d")


@pytest.mark.parametrize("seed", range(10))
def test_every_legal_move_can_be_typed_and_every_table_fits_80_columns(seed):
    chance = random.Random(seed)
    game = Game.of(random_variant(chance, [*CATALOGUE][seed % len(CATALOGUE)]), seed + 1)
    words = words_in("de", topic=game.variant.patience)
    while game.move_count < 100 and (legal := game.legal_moves()):
        view = game.view()
        for move in legal:
            if cards := view.carried(move):
                line = command_for(move, cards[0], words)
                if line.startswith("spiele"):
                    assert chosen(view, line.removeprefix("spiele ")) == move, line
        for mode in "short", "long":
            lines = displays.draw(view, displays.Screen(words, mode=mode))
            assert max(map(len, lines)) < 80
            assert mode == "long" or len(lines) <= 22
        game.play(chance.choice([m for m in legal if m.kind in ("up", "draw")] * 3 + legal))


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_manual_shows_each_relatives_second_deal(language):
    fences = [t for c in manual.chapters(language) for t in c.tokens if t.type == "fence"]
    views = {view.variant.key: view for view in map(manual.diagram, fences)}
    for name in "klondike", "harfe", "gypsy":
        assert views[name] == Game.deal(name, 2).view()


def test_rules_on_the_command_line(tmp_path):
    options = "koenigsbergerin", "--deal", 7, "--rules", "rows=3 back=yes"
    assert (
        json.loads(run(tmp_path, "show", *options, "--json").stdout)["rules"] == "rows=3 back=yes"
    )
    assert (
        "(three rows at the start, cards may come back from the foundations), deal 7"
        in run(tmp_path, "play", *options).stdout
    )
    refused = run(tmp_path, "show", "gypsy", "--rules", "passes=2")
    assert (refused.returncode, "It has: empty, back." in refused.stderr) == (2, True)
