"""What each of the coach's reasons, goals and purposes claims, as a check on the true positions.

`explanation_claims.py` does the same for explanations, and `review_claims.py` for whole reviews.
"""

from itertools import accumulate, pairwise
from typing import NamedTuple

from geduld import Move
from geduld.engine.stuck import big_pile_tops
from geduld.engine.view import View
from geduld.solver.results import Reason

DRAW = Move("draw")


def bare(fact):
    """A card without the words for its place."""
    return fact.details["card"] if isinstance(fact, Reason) else fact


class Moment(NamedTuple):
    """The rest of a plan from the move in question, with the true positions before and after."""

    rules: object
    moves: list
    positions: list

    def at(self, index):
        return Moment(self.rules, self.moves[index:], self.positions[index:])

    def sometime(self, when, claim):
        """Whether a claim holds for the very next move, or for one after that, as `when` says."""
        indexes = range(1, 2) if when.code == "when.next" else range(2, len(self.moves))
        return any(claim(self.at(index)) for index in indexes)

    @property
    def move(self):
        return self.moves[0]

    @property
    def taken(self):
        return View.of(self.rules, self.positions[0]).carried(self.move)

    def free(self, pile, index=1):
        return self.positions[index].piles[pile].up[-1:]

    def uncovers(self, card):
        return self.move.kind in ("build", "up") and self.free(self.move.source) == (bare(card),)

    def unblocks(self, card):
        return self.uncovers(card) and not self.rules.fits(self.taken[0], bare(card))

    def empties(self, pile):
        return self.free(pile, 0) and self.positions[1].piles[pile] == ((), ())

    def turns(self, pile):
        return len(self.positions[1].piles[pile].down) < len(self.positions[0].piles[pile].down)

    def puts_up(self, card):
        return self.move.kind == "up" and self.taken == (bare(card),)

    def lays(self, card, on):
        lands = self.move.kind in ("build", "back") and self.taken[0] == bare(card)
        return lands and self.free(self.move.target, 0) == on

    def takes(self, card=None):
        return self.move.source == 0 and self.taken and card in (None, self.taken[0])

    def deals(self):
        return self.move == DRAW and not self.rules.patience.big_pile

    def draws(self):
        return self.move == DRAW and self.rules.patience.big_pile

    def is_empty_for_deal(self, pile):
        last = self.at(len(self.moves) - 1)
        return self.empties(pile) and last.deals() and not last.free(pile, 0)

    def swaps_gap(self):
        return self.empties(self.move.source) and not self.free(self.move.target, 0)

    def comes_round(self):
        """Whether drawing alone leads back to this position, or to the end of a pass."""
        draws = [DRAW] * 60 if self.rules.variant.passes is None else []
        _, *later = accumulate(draws, self.rules.apply, initial=self.positions[0])
        return self.positions[0] in later or bool(later and not self.free(0, 0))

    def draws_to(self, card, count):
        draws = [index for index, move in enumerate(self.moves) if move == DRAW]
        return self.draws() and self.free(0, draws[count - 1] + 1) == (card,)

    def shifts(self, card):
        before, after = (set(big_pile_tops(self.rules, there)) for there in self.positions[:2])
        return self.takes() and card in after - before

    def opens(self, card):
        after = self.rules.foundations_for(self.positions[1], bare(card))
        return self.move.kind == "up" and after and self.taken[0].suit == bare(card).suit

    def could_go_on(self, card):
        down = [other for pile in self.positions[0].piles for other in pile.down + pile.up]
        up = self.rules.pack if self.rules.variant.cards_come_back else ()
        return [other for other in (*down, *up) if self.rules.fits(other, card)]

    def depend_on(self, card):
        """The cards that fit on this one, lie on no such card, and do not fit a foundation."""
        here, fits = self.positions[0], self.rules.fits
        down = [other for pile in here.piles for other in pile.down + pile.up if fits(other, card)]
        for lower, upper in (pair for pile in here.piles[1:] for pair in pairwise(pile.up)):
            if fits(upper, lower) and upper in down:
                down.remove(upper)
        return [other for other in down if not self.rules.foundations_for(here, other)]

    def run_of_ups(self):
        return next((n for n, move in enumerate(self.moves) if move.kind != "up"), len(self.moves))


REASONS = {
    "last_card": lambda m: m.positions[1].won,
    "only_move": lambda m: m.rules.legal_moves(m.positions[0]) == [m.move],
    "deal": Moment.deals,
    "deal_holding": lambda m, card, other: (
        m.deals()
        and m.rules.foundations_for(m.positions[0], bare(card))
        and bare(other) in m.depend_on(bare(card))
    ),
    "as_a_base": lambda m, card, other: m.uncovers(card) and bare(other) in m.at(1).depend_on(card),
    "draw_new": lambda m: m.draws() and len(m.moves) == 1,
    "look_first": lambda m: m.draws() and len(m.moves) == 1 and m.comes_round(),
    "draw_on": Moment.draws,
    "turns_card": lambda m, count: (
        m.turns(m.move.source) and len(m.positions[1].piles[m.move.source].down) == count
    ),
    "empties": lambda m, pile: (
        m.empties(pile) and not any(p.piles[pile].up for p in m.positions[1:])
    ),
    "empties_for_deal": Moment.is_empty_for_deal,
    "moves_gap": lambda m, pile: m.empties(pile) and m.swaps_gap(),
    "offers_base": lambda m: m.move.kind == "back",
    "unblocks": Moment.unblocks,
    "uncovers": Moment.uncovers,
    "uncovers_fitting": lambda m, card: (
        m.uncovers(card) and m.rules.foundations_for(m.positions[1], card)
    ),
    "swaps": lambda m, card, other: m.uncovers(card) and m.lays(m.taken[0], (other,)),
    "joins": lambda m, card, count: (
        m.unblocks(card) and m.rules.run_length(m.positions[1].piles[m.move.target].up) == count
    ),
    "highest_alone": lambda m, card: (
        m.unblocks(card) and not any(m.rules.fits(m.taken[0], base) for base in m.rules.pack)
    ),
    "up_unneeded": lambda m, card: m.puts_up(card) and not m.could_go_on(card),
    "up_not_waited_for": lambda m, card: m.puts_up(card) and not m.depend_on(card),
    "up_completes": lambda m: m.puts_up(m.rules.full_foundations[m.taken[0].suit][-1]),
    "up_prepares": lambda m, other: m.opens(other),
    "taken_in_time": lambda m, card: m.takes(card) and m.positions[0].stock.down,
    "taken_uncovers": lambda m, card: m.takes() and m.uncovers(card),
    "taken_last": lambda m: m.takes() and m.positions[1].stock == ((), ()),
    "for.up": lambda m, when, card: (
        m.uncovers(card) and m.sometime(when, lambda n: n.puts_up(card))
    ),
    "for.base": lambda m, when, card, other: (
        m.uncovers(card) and m.sometime(when, lambda n: n.lays(other, (card,)))
    ),
    "for.moves": lambda m, when, card: (
        m.uncovers(card) and m.sometime(when, lambda n: n.move.kind == "build" and card in n.taken)
    ),
    "for.gap": lambda m, when, pile, other: (
        m.empties(pile) and m.sometime(when, lambda n: n.lays(other, ()) and n.move.target == pile)
    ),
    "for.newcomer": lambda m, when, other: m.sometime(when, lambda n: n.lays(other, m.taken)),
    "for.follows": lambda m, when, other: (
        m.opens(other) and m.sometime(when, lambda n: n.puts_up(other))
    ),
    "for.beneath": lambda m, when, card: (
        m.takes() and m.uncovers(card) and m.sometime(when, lambda n: n.takes(card))
    ),
    "for.shifted": Moment.shifts,
    "for.drawn": Moment.draws_to,
}
"""Each is checked at the move that it is given for."""

GOALS = {
    "win": lambda m, count: m.run_of_ups() == count and m.positions[count].won,
    "turn": Moment.turns,
    "empty": Moment.empties,
    "up": Moment.puts_up,
    "cards_up": lambda m, count: m.run_of_ups() == count,
    "take": Moment.takes,
    "take_top": Moment.takes,
    "free": Moment.unblocks,
    "uncover": Moment.uncovers,
    "deal": Moment.deals,
    "draw": Moment.draws,
    "back": lambda m: m.move.kind == "back",
    "build": Moment.swaps_gap,
}
"""A goal is checked at the move that is said to reach it, and a purpose at the moves after that."""

IN_THE_BIG_PILE = ("for.shifted", "for.drawn", "goal.take", "purpose.take")
"""These say in their own words that their card is in the big pile."""


def aim_holds(moment, aim, distance):
    """Whether a goal is reached when it is said to be, and its purpose after that."""
    goal, purpose = aim.details.get("goal", aim), aim.details.get("purpose")
    reaching = moment.at(distance - 1)
    if not GOALS[goal.code.removeprefix("goal.")](reaching, **goal.details):
        return False
    if purpose and purpose.code == "purpose.deal":
        return reaching.is_empty_for_deal(goal.details["pile"])
    later = map(reaching.at, range(1, len(reaching.moves)))
    claim = purpose and GOALS[purpose.code.removeprefix("purpose.")]
    return not purpose or any(claim(then, **purpose.details) for then in later)
