"""The relatives and the house rules."""

import random

import pytest

from geduld import BadRecord, Game, IllegalMove, Move
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.games import rules_for
from geduld.engine.stuck import is_stuck
from geduld.engine.variant import Variant
from tests.support import board, cases, random_variant


@pytest.mark.parametrize(
    "case", cases("variants"), ids=lambda c: f"{c['game']}-{c['rules']}-{c['deal']}"
)
def test_reference_cases(case):
    game = Game.deal(case["game"], case["deal"], case.get("level"), case["rules"])
    assert " ".join(map(str, game.cards)) == case["cards"]
    for move in case["moves"].split():
        game.play(move)
    assert sorted(map(str, game.legal_moves())) == sorted(case["legal"])
    assert (game.status == "won") == case["won"]
    again = Game.loads(game.dumps())
    assert (again.variant, again.position) == (game.variant, game.position)


@pytest.mark.parametrize("seed", range(40))
def test_random_play_under_random_rules(seed):
    chance = random.Random(seed)
    variant = random_variant(chance, [*CATALOGUE][seed % len(CATALOGUE)])
    assert Variant.parse(str(variant)) == variant
    game, positions = Game.of(variant, seed + 1), []
    assert game.cards == Game.deal(variant.key, seed + 1).cards
    while game.move_count < 120 and (legal := game.legal_moves()):
        attempts = [
            Move(k, chance.randrange(12), chance.randrange(1, 12)) for k in ("build", "back")
        ]
        for move in {*attempts, Move("draw")} - {*legal}:
            with pytest.raises(IllegalMove) as refusal:
                game.play(move)
            assert str(refusal.value).endswith(".")
        positions.append(game.position)
        game.play(chance.choice([m for m in legal if m.kind in ("up", "draw")] * 3 + legal))
    down = [card for pile in game.position.piles for card in pile.down + pile.up]
    up = [card for cards in game.view().foundations for card in cards[variant.patience.aces_up :]]
    assert sorted(down + up) == sorted(game.cards)
    assert Game.loads(game.dumps()).positions == game.positions
    for position in reversed(positions):
        game.undo()
        assert game.position == position


@pytest.mark.parametrize(
    ("game", "rules", "message"),
    [
        ("kontraer", "jokers=2", 'no house rule "jokers". Konträr has: empty, runs, passes, back.'),
        ("kontraer", "rows=2", "rows does not fit Konträr, which does not begin by dealing rows"),
        ("gypsy", "passes=2", "passes does not fit Gypsy, whose talon is dealt only once"),
        ("koenigsbergerin", "runs=any", "runs does not fit Königsbergerin"),
        ("klondike", "passes=4", '"passes=4" is not possible. passes can be: unlimited, 1, 2, 3.'),
        ("klondike", "back", "back can be: yes, no."),
        ("klondike", "back=yes back=no", "back is given twice"),
    ],
)
def test_a_bad_house_rule_is_refused_by_name(game, rules, message):
    with pytest.raises(ValueError, match=r"rule|can be") as refusal:
        Game.deal(game, 1, rules=rules)
    assert message in str(refusal.value)
    with pytest.raises(BadRecord) as refusal:
        Game.loads(f"game: {game}\nrules: {rules}\ndeal: 1")
    assert (refusal.value.line, message in str(refusal.value)) == (2, True)


@pytest.mark.parametrize(
    "line", ["rules: back=yes rows=3", "Regeln: Reihen = 3, zurück=ja", "RULES: rows=3\n back=yes"]
)
def test_house_rules_as_people_write_them(line):
    game = Game.loads(f"{line}\ngame: Königsbergerin\ndeal: 7")
    assert game.house_rules == "rows=3 back=yes"


def test_a_house_rule_above_the_first_key_is_no_title():
    with pytest.raises(BadRecord, match='"back"'):
        Game.loads("back: yes\ngame: kontraer\ndeal: 7")


@pytest.mark.parametrize(
    ("game", "rules", "head"),
    [
        ("kontraer", "empty=any back=no", "geduld: 1\ngame: kontraer\nlevel: 3\ndeal: 1\n"),
        ("kontraer", "back=yes", "geduld: 2\ngame: kontraer\nlevel: 3\nrules: back=yes\ndeal: 1\n"),
        ("Die große Harfe", "", "geduld: 2\ngame: harfe\ndeal: 1\n"),
    ],
)
def test_a_game_that_needs_nothing_new_is_format_1(game, rules, head):
    assert Game.deal(game, 1, rules=rules).dumps().startswith(head)


@pytest.mark.parametrize(
    ("variant", "points"),
    [
        *[("klondike level=1", 10), ("klondike level=3 passes=1 back=no", 30), ("harfe", 40)],
        *[("harfe passes=2", 20), ("gypsy", 50), ("koenigsbergerin rows=3", 50)],
        *[("koenigsbergerin back=yes", 25), ("kontraer level=3 runs=any empty=highest", 15)],
    ],
)
def test_only_a_looser_rule_halves_the_points(variant, points):
    assert Variant.parse(variant).points == points


def test_limited_passes_end_the_drawing_and_forbid_shuffling():
    game = Game.deal("kontraer", 1, rules="passes=2")
    game.play_all("d d d d d d")
    assert game.view().passes_left == 0
    with pytest.raises(IllegalMove, match="all 2 passes are used up"):
        game.play("d")
    with pytest.raises(IllegalMove, match="only if the passes are unlimited"):
        game.play("s:9H")


def test_putting_a_card_up_again_is_not_progress():
    rules = rules_for("klondike")
    piles = "", "4C | 3S 2H", *[f"{n}C | {n}D" for n in (5, 6, 7, 8, 9, 10)]
    position = board((1, 0, 0, 0), *piles)
    assert not is_stuck(rules, position)
    assert is_stuck(rules, position, highest=(2, 0, 0, 0))


def test_a_card_coming_back_can_free_a_stuck_game():
    others = [f"{n}C | {n}D" for n in (2, 8, 9, 10, "J")]
    position = board((5, 0, 0, 0), "", "KC | 6S", "QC | 4S", *others)
    assert is_stuck(rules_for("klondike", rules="back=no"), position)
    assert not is_stuck(rules_for("klondike"), position)
