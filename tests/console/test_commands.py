"""Typed commands, as the Konträr sheet and docs/playing/commands.md spell them."""

import pytest

from geduld.console import choosing, phrases
from geduld.console.commands import COMMANDS
from geduld.console.completion import completions
from geduld.console.request import MAX_LINE
from geduld.engine.games import rules_for
from geduld.engine.view import View
from geduld.texts.words import words_in
from tests.support import VARIANTS, board, random_play
from tests.visits import typed


@pytest.mark.parametrize(
    ("line", "move"),
    [
        *((line, "7-f") for line in ("rausl karo a", "rausle 7", "rausleg Karo As", "rauslege AD")),
        *((f"spiele karo ass, {to}", "7-f") for to in ("a", "ab", "ablag", "ablage", "f")),
        *((line, "7-f") for line in ("spiele karo a a", "up ace of diamonds", "rausl as", "7-f")),
        *((line, "7-f") for line in ("up A♦", "rausl karoas")),
        *((line, "7-f 7-f") for line in ("rauslege rest", "spiele rest, a")),
        *((line, "3-2") for line in ("spiele 3, 2", "spiel 3 2", "3 2", "  SPIELE  3 ,2 ", "3,2")),
        *((line, "3-2") for line in ("spiele pik dame, 2", "play queen of spades, 2", "QS 2")),
        *((line, "3-2") for line in ("pik d auf karo könig", "play QS on KD", "spiele 3x1, 2")),
        *((f"spiele herz {jack}, 3", "1-3") for jack in ("bauer", "bube", "b")),
        *((line, "0-2") for line in ("spiele 0, 2", "spiele kreuz dame 2.", "großer Stapel 2")),
        *((line, "d") for line in ("8 Karten aus Talon geben", "abheben", "Karten geben")),
        *((line, "d") for line in ("aufdeck", "aufdecke", "aufdecken", "geben", "draw", "deal")),
    ],
)
def test_spellings(me, line, move):
    me("blatt 1", line)
    assert me.moves == move


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("spiele 4, 6", "Pik 7 passt nicht auf Kreuz 7: Darauf passt nur Herz 6 oder Karo 6."),
        ("2 7", "Karo König passt nicht auf Karo As: Beide sind rot."),
        ("rausl 2", "Karo König kann noch nicht auf die Ablage: Zuerst muss Karo As dorthin."),
        ("rausl pik as", "Pik As liegt nirgends offen zum Spielen."),
        ("spiele 3, 0", "Auf den großen Stapel kann man nichts legen."),
        ("spiele 8, 1", "Stapel 8 gibt es nicht: Die Nummern gehen von 1 bis 7."),
        ("spiele pik dame", "Wohin? Möglich ist „spiele pik dame aus 3, 2“."),
        ("aufdekcen", "„aufdekcen“ kenne ich nicht. Meinst du „aufdecken“?"),
        ("abb", "„abb“ kenne ich nicht. Meinst du „abbruch“?"),
        ("\x1b[2Jxyzzy", "„?[2Jxyzzy“ kenne ich nicht. „kommandos“ zeigt, was geht."),
        ("start", "Es läuft schon ein Spiel. „neustart“ gibt es auf und beginnt ein neues."),
        ("neustart 4", "Die Stufe „4“ gibt es nicht. Zur Wahl stehen: 1, 2, 3."),
        ("modus breit", "Das habe ich nicht verstanden. So geht es: modus kurz|lang|linear"),
        ("abbruch bitte", "Das habe ich nicht verstanden. So geht es: abbr[uch]"),
        ("tablo", "„tablo“ kenne ich nicht. Meinst du „talon“?"),
        ("ja", "Im Moment ist keine Frage offen."),
        ("zurück", "Es gibt keinen Zug zum Zurücknehmen."),
        ("sage hallo", "Das geht nur auf einem Server mit anderen Leuten („geduld serve“)."),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(me, line, reply):
    me("sprache de", "blatt 1")
    before = me.saved.row
    assert me(line) == reply
    assert me.saved.row == before


def test_the_limit_on_a_line(me):
    me("blatt 1")
    assert "too long" in me("draw".ljust(MAX_LINE + 1))
    me("draw".ljust(MAX_LINE))
    assert me.moves == "d"


@pytest.mark.parametrize("word", ["abbr", "abbru", "abbruc", "abbruch", "abort"])
def test_abort(me, word):
    me("start")
    assert "You have ended the game." in me(word)
    assert me.saved is None


def test_start_and_new_take_a_level(me):
    assert "pack is shuffled" in me("mischen")
    assert "level 3" in me("start")
    assert "level 1" in me("neustart 1")
    assert "level 3" in me("neustart")


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_command_has_help(me, language):
    overview = me(f"language {language}", "help")
    for command in COMMANDS:
        assert (command.word(language)[:4] in overview) or command.group == "server"
        assert len(me(f"hilfe {command.word(language)}").splitlines()) == 3


def chosen(view, line, language="de"):
    readings = phrases.moves(phrases.words_of(line))
    return choosing.choose(view, readings, words_in(language, topic=view.patience))


TWINS = View.of(
    rules_for("koenigsbergerin"),
    board((1,) * 8, "", "KS 9H 8S 7D", "JC", "QH", "", "JC", "9D", "AS", "2H"),
)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("1, 6", "1-6x2"),
        ("1, 4", "1-4x3"),
        ("1x2, 4", "1-4x2"),
        ("pik 8, 4", "1-4x2"),
        ("kreuz bube aus 5, 3", "5-3"),
        ("8, ablage 5", "8-f5"),
    ],
)
def test_how_many_cards_move(line, move):
    assert str(chosen(TWINS, line)) == move


def test_twins_are_asked_about():
    with pytest.raises(ValueError, match="aus 2, 3“ oder „spiele kreuz bube aus 5, 3"):
        chosen(TWINS, "kreuz bube, 3")


def test_as_is_asked_about_when_both_readings_are_legal():
    view = View.of(rules_for("kontraer"), board((0,) * 4, "", "AS", "AH", *[""] * 5))
    with pytest.raises(ValueError, match=r"rauslege pik as aus 1.*rauslege herz as aus 2"):
        chosen(view, "as, a")


@pytest.mark.parametrize(("name", "level"), VARIANTS)
def test_every_legal_move_can_be_typed(name, level):
    for game in random_play(name, level, 7, 120):
        view = game.view()
        for move in [move for move in view.legal if move.kind != "draw"]:
            goal = "a" if move.kind == "up" else move.target
            lines = [f"{move.source}x{move.count}, {goal}"] + [
                f"{words_in(language, plain, view.patience).card(view.carried(move)[0], size)}"
                f" aus {move.source} {goal}"
                for language in ("de", "en")
                for plain in (False, True)
                for size in ("full", "short", "tiny")
            ]
            assert {chosen(view, line) for line in lines} == {move}


def test_undo_takes_back_a_command_with_all_that_it_set_off(me):
    me("blatt 1 1", "auto an", "rauslege 7")
    assert me.moves == "7-f 7-f"
    me("zurueck")
    assert me.moves == ""
    me("vor")
    assert me.moves == "7-f 7-f"


def test_the_rest_finishes_a_certain_game(me, lucky):
    moves = lucky(level=1)
    assert '"up rest" finishes' in me("start 1", *map(typed, moves[:-12]))
    assert "You have won!" in me("rauslege rest")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("au", ["aufdecken", "auslegen", "automatik"]),
        ("rausl k", ["rausl karo as"]),
        ("spiele pi", ["spiele pik dame, 2"]),
        ("modus l", ["modus lang", "modus linear", "modus long"]),
        ("spiel kö", ["spiel koenigsbergerin"]),
    ],
)
def test_completion(me, line, options):
    me("sprache de", "blatt 1")
    assert completions(line, me.dialogue) == options
