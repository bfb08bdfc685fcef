"""What is said of two lines is checked against the tables that they really leave."""

import random
from functools import cache

import pytest

from geduld import Game, Move
from geduld.engine.games import rules_for
from geduld.solver.explain.achievements import achievement, advantage
from geduld.solver.explain.faults import fault_of
from geduld.solver.explain.ways import Way, traced
from geduld.solver.themes import themes_of
from geduld.texts import narration
from geduld.texts.words import catalogue, words_in
from tests.solver.explanation_claims import FAULTS, GAINS, false_faults, false_gains, lines
from tests.solver.lines import hasty_decision, is_worded, parts, variants
from tests.support import board

TALON = "2H 2H 2D 2D 4C 4C 3D 3D |"


def ways(rules, position, *moves):
    start = traced(position)
    return [Way(rules, start, line) for line in moves]


@cache
def pairs():
    """Different lines from the same position, each up to the next new card."""
    found = []
    for variant, seed in variants(5):
        game, chance = Game.of(variant, seed), random.Random(seed)
        for _ in range(12 if variant.patience.twins else 24):
            before = game.copy()
            others = [hasty_decision(game.copy(), chance, careless) for careless in (0, 0.3, 0.6)]
            own = hasty_decision(game, chance)
            for other in others:
                if own and other and own[0] != other[0]:
                    found += [(before, own, other), (before, other, own)]
    game = Game.deal("kontraer", 1)
    game.play("1-3")
    return [*found, (game, (Move.parse("7-1"),), (Move.parse("d"),))]


def codes(kind):
    keys = (key.split(".") for key in catalogue("en") if key.startswith(f"reason.{kind}."))
    return {key[2].removesuffix("_more") for key in keys} - {"told"}


def test_every_fault_is_true_and_has_a_theme_of_its_game():
    given, wrong = set(), []
    for game, played, better in pairs():
        fault = fault_of(*ways(game.rules, game.seen().position, played, better))
        for part in false_faults(game, fault.reason, *lines(game, played, better)):
            wrong.append(f"{game.variant}\n{game.observe()}\n{played}\n{better}\n{part}")
        assert fault.theme in themes_of(game.rules.patience), fault
        assert is_worded(fault.reason, game.rules)
        given.update(part.code.removeprefix("fault.") for part in parts(fault.reason))
    assert not wrong, "\n".join(wrong[:5])
    assert codes("fault") == set(FAULTS)
    assert set(FAULTS) - given == set()


def test_the_checks_see_through_a_fault_that_is_told_of_the_other_line():
    told = [
        (game, fault_of(*ways(game.rules, game.seen().position, played, better)), played, better)
        for game, played, better in pairs()[::10]
    ]
    caught = [
        any(false_faults(game, fault.reason, *lines(game, better, played)))
        for game, fault, played, better in told
    ]
    assert sum(caught) > 0.8 * len(caught)


def test_every_gain_is_true():
    given = set()
    for game, played, better in pairs()[::3]:
        position = game.seen().position
        alone = achievement(game.rules, position, better)
        for said, other in (
            (advantage(*ways(game.rules, position, better, played)), played),
            (alone, ()),
        ):
            if said:
                assert not list(false_gains(said, *lines(game, better, other))), game.observe()
                assert is_worded(said, game.rules)
                given.update(part.code.removeprefix("gain.") for part in parts(said))
    assert codes("gain") == set(GAINS) <= given


@pytest.mark.parametrize(
    ("columns", "played", "better", "theme", "text"),
    [
        (
            ("9C 4S", "10H 5H", "KS"),
            "2-f d",
            "1-2 d",
            "base",
            "Once the 5 of hearts (column 2) is up, the 4 of spades (column 1) can no longer go on "
            "it. Your way leaves the 4 of spades blocking the 9 of clubs (column 1).",
        ),
        (
            ("9C 4S", "2C KH", ""),
            "1-3 d",
            "2-3 d",
            "king",
            "The 4 of spades (column 1) takes up the empty column 3. The king of hearts (column 2) "
            "needs it more, because a king fits on no card. Your way leaves the king of hearts "
            "blocking the 2 of clubs (column 2).",
        ),
        (
            ("6S 5H", "9C 5H", "KS"),
            "1-f d",
            "2-f d",
            "choice",
            "You put up the 5 of hearts (column 1), so its twin, the 5 of hearts (column 2), stays "
            "down. Your way leaves the 5 of hearts blocking the 9 of clubs (column 2).",
        ),
        (
            ("3C 9S", "QD 10H", "KS"),
            "d",
            "1-2 d",
            "order",
            "You deal while the 9 of spades (column 1) still lies out of sequence on the 3 of "
            "clubs (column 1). The new row lands on top, so there is even more to clear away.",
        ),
    ],
)
def test_each_kind_of_fault_names_its_cards(columns, played, better, theme, text):
    rules = rules_for("koenigsbergerin")
    position = board((4, 1, 1, 1, 1, 1, 1, 1), TALON, *columns, "KS", "KC", "KC", "KD", "KD")
    moves = ([*map(Move.parse, line.split())] for line in (played, better))
    fault = fault_of(*ways(rules, position, *moves))
    assert fault.theme == theme
    assert narration.reason(fault.reason, words_in("en", topic=rules.patience)) == text


def test_moves_in_another_order_are_no_fault_and_count_as_shared():
    rules = rules_for("koenigsbergerin")
    columns = "3C 9S", "QD 10H", "8D 5H", "JC 7S", "2S 8H", "KC", "KD", "KD"
    position = board((4, 1, 1, 1, 1, 1, 1, 1), TALON, *columns)
    moves = ([*map(Move.parse, line.split())] for line in ("3-f 1-2 d", "1-2 3-f 4-5 d"))
    played, better = ways(rules, position, *moves)
    assert [better.allows(played, count) for count in (1, 2, 3)] == [True, True, False]
    assert better.shared_with(played) == 2
    assert fault_of(played, better).cards == position.piles[4].up[::-1]
