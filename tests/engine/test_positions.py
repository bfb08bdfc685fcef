"""Positions and unknown cards, in records and in the Python interface."""

import random

import pytest

import geduld
from geduld import BadRecord, Game, Observation
from geduld.engine import challenges, links
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.challenges import Challenge
from tests.lookalikes import wander
from tests.support import cards, is_, random_variant

KLONDIKE = """game: klondike
level: 3
f: - AD - -
0: ?x20 <9C> 4H QC
1: JH
2: ? KD
3: <5S> ? QS
4: ?x3 7S
5: ?x4 JD
6: ?x5 7C
7: ?x6 6D
"""
SHEET = """Spiel: Königsbergerin
Ablagen: Herz As, Karo As, Pik As, Herz 3, Kreuz 2, Pik As, Kreuz 4, Karo As
1: Karo Bube, Herz 4
2: Kreuz 7, Karo 6, Pik 5
3: Pik König, Herz 8
4: Karo 2
5: Kreuz 3
6: Pik Dame, Herz Bube
7: Pik 9, Kreuz 6
8: Karo König
"""


def middles(name):
    for seed in range(1, 25):
        chance = random.Random(seed)
        game = Game.of(random_variant(chance, name), seed)
        game.play_all(geduld.solve(game, positions=2000).moves[: 4 * seed])
        yield wander(game, chance, chance.randrange(40), 0.0), chance


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_position_from_the_middle_of_a_game_is_read_back_as_that_game(name):
    verdicts = set()
    for game, chance in middles(name):
        twin = Game.loads(written := game.dumps_position())
        assert (twin.position, twin.legal_moves()) == (game.position, game.legal_moves())
        ours, theirs = (geduld.solve(each, positions=3000).verdict for each in (game, twin))
        verdicts.add(ours)
        assert ours == theirs
        seen = Observation.loads(game.dumps_position(only_seen=True))
        assert twin.observe() == game.observe() == seen
        assert seen.unseen == game.observe().unseen
        assert seen.sample(chance).observe() == seen
        assert twin.dumps_position() == written
        wander(twin, chance, 10, 0.1)
        assert Game.loads(twin.dumps()).dumps() == twin.dumps()
        assert twin.observe().sample(chance).observe() == twin.observe()
        assert Game.from_one_line(twin.variant, twin.cards_in_one_line).frame == twin.frame
    assert "winnable" in verdicts


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_coach_says_the_same_without_the_hidden_cards(name):
    for game, _ in [*middles(name)][:4]:
        whole = Game.loads(game.dumps_position())
        seen = Observation.loads(game.dumps_position(only_seen=True))
        assert geduld.hint(seen, "en") == geduld.hint(whole, "en")
        assert geduld.chance(seen) == geduld.chance(game)
        for move in seen.legal_moves()[-1:]:
            assert geduld.judge(seen, move, "de") == geduld.judge(whole, move, "de")


def test_the_example_on_the_sheet_has_the_moves_that_the_sheet_names():
    seen = Observation.loads(SHEET)
    assert {"1-2", "2-3x3", "4-5", "4-f", "6-8x2", "d"} <= {*map(str, seen.legal_moves())}
    assert len(seen.unseen) == 76
    game = seen.sample(random.Random(1))
    game.play_all("d " * 10)
    assert [len(pile.up) for pile in game.position.piles[4:6]] == [11, 10]
    assert geduld.hint(seen).moves
    assert 0 < geduld.chance(seen) < 1


def test_single_known_face_down_cards_stay_where_they_are_and_leave_the_coach_unmoved():
    seen, blank = Observation.loads(KLONDIKE), KLONDIKE.replace("<9C>", "?").replace("<5S>", "?")
    assert (seen.piles[0].down[-1], seen.piles[3].down) == (*cards("9C"), (*cards("5S"), None))
    assert len(seen.unseen) == 40
    assert seen != Observation.loads(blank)
    assert geduld.hint(seen, "en") == geduld.hint(Observation.loads(blank), "en")
    assert geduld.coach(seen) == geduld.hint(seen).moves
    position = seen.sample(random.Random(1)).position
    assert (position.stock.down[-1], position.piles[3].down[0]) == cards("9C 5S")
    assert Observation.loads(KLONDIKE + "moves: 1-3").piles[3].down == seen.piles[3].down


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.lower().replace("\n", "\r\n").encode("utf-16"),
        lambda text: "12:30 bei Oma\n\n" + text.replace("\n", "\n\n").replace(" ?x", "\t?? × "),
        lambda text: text.replace("JH", "Herz Bube").replace("<5S>", "‹Pik 5›").replace("KD", "♦K"),
        lambda text: text.replace("4H QC", "4 of hearts;queen of clubs").replace("JD", "♦B"),
        lambda text: text.replace("\n0", "\nTalon").replace("\n2", "\nStapel 2").replace("-", "–"),
        lambda text: text.replace("f: - AD - -", "F = Karo As").replace("?x3", "?,?\n  ?"),
    ],
)
def test_a_position_is_the_same_however_it_was_saved(save):
    assert Observation.loads(save(KLONDIKE)) == Observation.loads(KLONDIKE)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("1: JH", "1: KD", "Line 6: KD (king of diamonds) is a card too many"),
        ("1: JH", "1: AD", "Line 5: AD (ace of diamonds) is a card too many: it is on the"),
        ("1: JH", "1: ?", "Line 5: Pile 1 has a face-down card on top"),
        ("? KD", "KD <2C>", "Line 6: In pile 2 a face-down card lies on top of KD"),
        ("?x20", "?x21", "there is one too many"),
        ("?x20", "?x17", "3 are missing"),
        ("0: ?x20 <9C> 4H QC\n1: JH\n2: ? KD\n", "", "26 are left for the big pile"),
        ("1: JH\n2: ? KD", "2: ? KD JH", "JH (jack of hearts) cannot lie on KD"),
        ("1: JH", "8: JH", "There is no pile 8"),
        ("1: JH", "1: Herz Bubi", 'Line 5: "Herz Bubi" is not a card'),
        ("- AD - -", "2D AD", "its suit has only one foundation"),
        ("level: 3", "deal: 3", 'cannot be given together with "deal"'),
        ("level: 3", "rules: passes=2\npass: 3", "only 2 passes"),
        ("1: JH", "1: JH\n1: JH", "given in line 5 already"),
        ("?x3", "???", "Line 8: Put spaces between the question marks"),
        ("1: JH", "1: Pik", '"Pik" is not a card'),
        ("?x20", "?x999", "far too many cards"),
        ("1: JH", "1: " + "JH " * 500, "far too many cards"),
        ("1: JH", "1: " + "? " * 3000, "4000 characters"),
        ("7: ?x6 6D", "7: ?x6 6D\nmoves: 1-3 4-1", "Move 2 (4-1) is illegal"),
        ("7: ?x6 6D", "7: ?x6 6D\nmoves: d", "It shows a card that is not known"),
    ],
)
def test_an_impossible_position_names_its_cause(old, new, said):
    with pytest.raises(BadRecord) as refusal:
        Observation.loads(KLONDIKE.replace(old, new))
    assert said in str(refusal.value)


def test_the_visible_cards_of_a_real_deal_are_enough():
    game = Game.deal("koenigsbergerin", 7)
    first, second = (" ".join(map(str, game.cards[start : start + 8])) for start in (0, 8))
    assert Observation.loads(f"game: koenigsbergerin\ncards: {first}") == game.observe()
    game.play_all("d")
    for rest in "", "?x80", "?? " * 80:
        text = f"game: koenigsbergerin\ncards: {first} {second} {rest}\nmoves: d"
        assert Observation.loads(text) == game.observe() == Observation.loads(game.dumps())
    with pytest.raises(BadRecord, check=is_("cards_miscounted")):
        Observation.loads(f"game: koenigsbergerin\ncards: {first} ?x87")
    with pytest.raises(BadRecord, check=is_("face_up_unknown")):
        Observation.loads("game: koenigsbergerin\ncards: ?x96")
    seen = Observation.loads("game: kontraer\ncards: JH KD QS 7S JD 7C AD QC")
    assert seen == Game.deal("kontraer", 1).observe()


def test_a_verdict_on_unknown_cards_is_refused_with_a_pointer_to_the_chance():
    for ask in Game.loads, lambda text: geduld.solve(Observation.loads(text)):
        with pytest.raises(ValueError, match="win chance"):
            ask(KLONDIKE)


def test_a_whole_position_is_a_game_to_win_review_and_send():
    game = Game.deal("kontraer", 1)
    game.play_all("7-f d")
    game = Game.loads(game.dumps_position())
    game.play_all(geduld.solve(game, positions=10_000).moves)
    assert (game.status, game.number) == ("won", None)
    assert geduld.review(game).last_winnable == game.move_count
    *_, code = challenges.writing(Challenge(game, 1))
    *_, sent = challenges.reading(links.find(code))
    sent.game.seconds = None
    assert sent.game.dumps() == game.dumps()
