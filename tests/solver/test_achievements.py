"""What a plan is said to achieve is checked against the tables that the two lines really leave."""

import random
from collections import Counter
from itertools import accumulate, chain, pairwise

from geduld import Game, Move
from geduld.engine.games import rules_for
from geduld.engine.view import View
from geduld.solver.explain.achievements import achievement, held_back, lesson
from geduld.texts import narration
from geduld.texts.words import catalogue, words_in
from tests.solver.lines import hasty_decision, is_worded, lies_there, parts, variants
from tests.support import board


class Ending:
    """The true table after a line, without a draw at its end."""

    def __init__(self, game, moves):
        self.rules, self.start, self.moves = game.rules, game.position, list(moves)
        self.draws = self.moves[-1:] == [Move("draw")]
        while self.moves[-1:] == [Move("draw")]:
            self.moves.pop()
        self.positions = list(accumulate(self.moves, self.rules.apply, initial=self.start))
        self.piles = self.positions[-1].piles
        self.empty = sum(pile == ((), ()) for pile in self.piles[1:])
        before, self.foundations = (
            Counter(chain(*View.of(self.rules, self.positions[n]).foundations)) for n in (0, -1)
        )
        self.up = list((self.foundations - before).elements())
        self.stock = [*self.piles[0].down, *self.piles[0].up]
        self.taken = sum(map(len, self.start.stock)) - len(self.stock)
        pairs = [pair for pile in self.piles[1:] for pair in pairwise(pile.up)]
        self.breaks = sum(not self.rules.fits(upper, lower) for lower, upper in pairs)

    def turns(self, pile):
        return len(self.piles[pile].down) < len(self.start.piles[pile].down)

    def buried(self, pile):
        """The cards of a pile that have never moved and lie under its last run."""
        up = self.piles[pile].up
        under = up[: len(up) - self.rules.run_length(up)]
        return under[: min(len(position.piles[pile].up) for position in self.positions)]

    def alone(self, card):
        return sum(pile.up[:1] == (card,) for pile in self.piles[1:])

    def free(self, card):
        return any(pile.up[-1:] == (card,) for pile in self.piles[1:])


def card_of(place):
    return place.details["card"]


def frees(a, b, card):
    pile, card = card.details["pile"], card_of(card)
    return a.buried(pile).count(card) < b.buried(pile).count(card)


def empty(a, b, count, other=0):
    return a.empty == count > other == b.empty


def goes_up(a, b, count, other=0):
    return len(a.up) == count > other == len(b.up)


def takes(a, b, count, other=0):
    return a.taken == count > other == b.taken


TRUTHS = {
    "turns": lambda a, b, pile: a.turns(pile) and not b.turns(pile),
    "turns_deeper": lambda a, b, pile, count, other: (
        a.turns(pile)
        and b.turns(other)
        and len(a.start.piles[pile].down) == count > len(a.start.piles[other].down)
    ),
    "empty": empty,
    "empty_more": empty,
    "empty_for_deal": lambda a, b, **facts: a.draws and empty(a, b, **facts),
    "empty_for_deal_more": lambda a, b, **facts: a.draws and empty(a, b, **facts),
    "frees": frees,
    "frees_next": lambda a, b, card: (
        frees(a, b, card)
        and (
            card_of(card).rank == 1
            or any(
                below.suit == card_of(card).suit
                and (below, card_of(card)) in pairwise(a.rules.full_foundations[below.suit])
                for below in b.foundations
            )
        )
    ),
    "joins": lambda a, b, count, other: a.breaks == count < other == b.breaks,
    "highest_alone": lambda a, b, card: a.alone(card_of(card)) > b.alone(card_of(card)),
    "up": goes_up,
    "up_more": goes_up,
    "keeps_down": lambda a, b, card, other: (
        a.up.count(card_of(card)) < b.up.count(card_of(card))
        and a.rules.fits(card_of(other), card_of(card))
    ),
    "takes": lambda a, b, cards: all(a.stock.count(c) < b.stock.count(c) for c in cards),
    "takes_many": takes,
    "takes_many_more": takes,
    "spares": lambda a, b, card: a.stock.count(card) > b.stock.count(card),
    "looks": lambda a, b: a.draws and not a.moves and a.rules.variant.passes is None,
    "leaves_free": lambda a, b, card: a.free(card_of(card)) and not b.free(card_of(card)),
}


def comparisons():
    """Pairs of lines from the same position, each up to the next new card."""
    for variant, seed in variants(3):
        game, chance = Game.of(variant, seed), random.Random(seed)
        for turn in range(12 if variant.patience.twins else 24):
            before = game.copy()
            other, own = hasty_decision(game.copy(), chance, 0.3), hasty_decision(game, chance)
            yield from ((before, own, other), (before, other, own if turn % 3 else None))


def test_every_gain_is_true_needs_no_hidden_card_and_has_a_lesson():
    given = set()
    for game, plan, played in comparisons():
        seen = game.observe()
        said = achievement(game.rules, seen.position, plan, played)
        if game.rules.patience.big_pile:
            true = game.position.with_pile(0, seen.position.stock)
        else:
            true = game.position
        assert said == achievement(game.rules, true, plan, played)
        ours, theirs = Ending(game, plan), Ending(game, played or ())
        for part in parts(said):
            kind, _, code = part.code.partition(".")
            if kind == "gain":
                assert TRUTHS[code](ours, theirs, **part.details), (part, game.dumps(), plan)
                given.add(code)
            elif kind == "place":
                assert lies_there(part, game.rules, seen.position), (part, game.dumps(), plan)
        assert is_worded(said, game.rules)
        assert "gains" not in said.details or is_worded(lesson(said), game.rules)
    keys = [key.split(".") for key in catalogue("en") if key.startswith("reason.gain.")]
    assert set(TRUTHS) == {key[2] for key in keys}
    assert {code.removesuffix("_more") for code in TRUTHS} <= given


def test_a_card_that_went_up_too_early_is_named():
    rules, talon = rules_for("koenigsbergerin"), "2H 2H 2D 2D 4C 4C 3D 3D |"
    position = board(
        (4, 1, 1, 1, 1, 1, 1, 1), talon, "4S", "10H 5H", "KS", "KS", "KC", "KC", "KD", "KD"
    )
    plan, played = ([*map(Move.parse, line.split())] for line in ("1-2 d", "2-f d"))
    said = achievement(rules, position, plan, played)
    assert narration.reason(said, words_in("de", topic=rules.patience)) == (
        "Der bessere Plan behält Herz 5 (Spalte 2) als Platz für Pik 4 (Spalte 1) unten "
        "und geht mit einer leeren Spalte ins Geben."
    )
    assert lesson(said).code == "lesson.keeps_down"
    assert narration.reason(held_back(rules, position, plan), words_in("en")).startswith(
        "The 5 of hearts (pile 2) fits the foundation but stays down: the 4 of spades (pile 1)"
    )
    assert held_back(rules, position, played) is None
