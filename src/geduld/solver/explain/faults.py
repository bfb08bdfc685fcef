"""What is wrong with a player's way: its theme, and the card or pile that suffers.

The first move that is no part of the coach's way uses something up: a base, an empty pile, the
place on a card. If the coach's way needs just that, it is the fault. Otherwise the fault is the
weightiest thing that the player's way leaves undone, which `omissions.py` finds.
"""

from collections.abc import Iterator

from geduld.engine.cards import ACE, UNSEEN, Card
from geduld.engine.position import Pile
from geduld.solver.explain.omissions import Fault, covered, fault, omissions
from geduld.solver.explain.ways import Step, Way, named, origin, place_of
from geduld.solver.results import Reason
from geduld.solver.themes import Theme

EMPTY = Pile((), ())


def fault_of(played: Way, better: Way) -> Fault:
    """Both ways start from the same traced position, and `played` has at least one move."""
    index = next((n for n in range(len(played.steps)) if not better.allows(played, n + 1)), 0)
    return next(_Contrast(played, better, index).faults())


class _Contrast:
    """The player's move with this index, against the coach's way."""

    def __init__(self, played: Way, better: Way, index: int) -> None:
        self.played, self.better, self.index = played, better, index
        self.rules, self.step = played.rules, played.steps[index]

    def faults(self) -> Iterator[Fault]:
        """The most telling first. There is always one."""
        step, undone = self.step, list(omissions(self.played, self.better))
        if step.move.kind == "draw":
            yield from undone + list(covered(self.played, self.better))
            first = next(each for each in self.better.steps if each.card != UNSEEN)
            yield fault("choice", "unmoved", card=first.card)
        yield from self._conflicts()
        yield from (each for each in undone if each.theme == "turn")
        if self.played.has_big_pile:
            yield from self._risks()
        yield from undone
        yield from self._risks()
        yield from covered(self.played, self.better)
        if any(each.key == step.key for each in self.better.steps[1:]):
            yield fault("choice", "too_soon", card=step.card)
        code = "misplaced" if self.better.moves_card(step.card) else "commits"
        yield fault("choice", code, card=step.card)

    def _conflicts(self) -> Iterator[Fault]:
        """The coach's way has another use for what the move takes."""
        step, better, played = self.step, self.better, self.played
        card, onto = step.card, step.onto
        if step.move.kind == "up":
            if other := self._rival(card):
                theme: Theme = "choice" if card.rank == ACE else "base"  # aces mostly go up at once
                yield self._harming(fault(theme, "base_needed", card=card, other=other))
            twins = (each for each in better.gone_up if each == card and not played.puts_up(each))
            if not better.puts_up(card) and (twin := next(twins, None)):
                yield self._harming(fault("choice", "twin", card=card, other=twin))
        elif onto is None:
            yield from self._for_gap()
        elif other := self._rival(onto):
            yield self._harming(fault("choice", "place_needed", card=card, other=other, onto=onto))
        elif better.puts_up(onto) and not played.puts_up(onto):
            theme = "choice" if played.has_big_pile else "up"
            yield fault(theme, "covers", card=card, other=onto)

    def _for_gap(self) -> Iterator[Fault]:
        if self.played.empties(self.index):
            return  # the gap has only moved
        if other := self._rival(None):
            yield self._harming(self._gap_lost_to(other))
        pile, played, better = self.step.move.target, self.played, self.better
        is_used_up = len(played.gaps) < len(better.gaps) and pile not in played.gaps
        if is_used_up and (played.has_big_pile or (played.draws and better.draws)):
            unseen = self._unseen()
            told = fault(self._gap_theme(bool(unseen)), "gap_used_up", pile, card=self.step.card)
            yield told.with_more(fault("look", "unlooked", count=unseen)) if unseen else told

    def _gap_lost_to(self, other: Card) -> Fault:
        """The coach has another card for the empty pile."""
        card, pile = self.step.card, self.step.move.target
        if card.rank != self.rules.pile_ranks[-1] == other.rank and not self.played.has_big_pile:
            return fault("king", "gap_for_king", pile, card=card, other=other)
        theme = self._gap_theme(any(other is each for each in self.better.taken))
        regained = _regained_gap(self.better, other)
        if not regained or _regained_gap(self.played, card):
            return fault(theme, "gap_needed", pile, card=card, other=other)
        how = fault(theme, "gap_lent" if regained == pile else "gap_regained", regained)
        return fault(theme, "gap_for_good", pile, card=card, other=other).with_more(how)

    def _gap_theme(self, big_pile_wants_it: bool) -> Theme:
        """Beside a big pile, an empty pile is for turning cards, so that is no waste of it."""
        if self.played.has_big_pile and self.played.turns(self.index):
            return "look" if big_pile_wants_it else "choice"
        return "space"

    def _risks(self) -> Iterator[Fault]:
        """The move rules out something that the coach's way keeps open."""
        step, played, better = self.step, self.played, self.better
        card, onto, is_taken = step.card, step.onto, played.takes_from(self.index, 0)
        if any(each.key == step.key for each in better.steps):
            return
        if step.move.kind == "up" and card.rank != ACE and (other := self._wanting(card)):
            yield fault("stock" if is_taken else "base", "base_wanted", card=card, other=other)
        rival = self._wanting(onto, besides=card) if onto else None
        if (unseen := self._unseen()) and not better.moves_card(card):
            told = fault("look", "before_looking", count=unseen, card=card)
            if onto and rival:
                told = told.with_more(fault("look", "place_wanted", other=rival, onto=onto))
            elif onto:
                told = told.with_more(fault("look", "pins", onto=onto))
            yield told
        if is_taken and not better.moves_card(card):
            told = fault("stock", "taken", card=card)
            if onto and rival:
                told = told.with_more(fault("stock", "place_wanted", other=rival, onto=onto))
            elif self.rules.variant.cards_turned != 1 and played.positions[self.index].stock.down:
                told = told.with_more(fault("stock", "reorders"))
            yield told
        if onto and rival:
            yield fault("choice", "place_taken", card=card, other=rival, onto=onto)

    def _unseen(self) -> int:
        """How many cards of the big pile are unseen, if the coach looks before such a move."""
        played = self.played
        looks = played.has_big_pile and self.better.draws and not played.takes_from(self.index, 0)
        return played.start.stock.down.count(UNSEEN) if looks else 0

    def _rival(self, onto: Card | None) -> Card | None:
        """Another card that only the coach's way lays on this one, or else in an empty pile.

        One that the player's way leaves stranded comes first.
        """
        made = {step.key for step in self.played.steps}

        def is_rival(step: Step) -> bool:
            there = step.fills_gap if onto is None else step.onto is onto
            return there and step.card is not self.step.card and step.key not in made

        cards = [step.card for step in self.better.steps if is_rival(step) and origin(step.card)]
        return min(cards, key=lambda card: not self._harm(card), default=None)

    def _wanting(self, base: Card, besides: Card | None = None) -> Reason | None:
        """A card that fits on `base` and has no such base after the player's move."""
        waiting = self.played.waiting_for(base, self.index + 1, 0)
        return None if waiting and besides and waiting == named(besides) else waiting

    def _harming(self, found: Fault) -> Fault:
        harm = self._harm(found.cards[1])
        return found.with_more(harm) if harm else found

    def _harm(self, card: Card) -> Fault | None:
        """What it means that the player's way leaves this card where it is."""
        place = origin(card)
        if not place or self.played.moves_card(card):
            return None
        if not place[0]:
            return fault("stock", "stays_in_stock", plain=card)
        pile, height = place_of(card, self.played.end) or place
        down, up = self.played.end.piles[pile]
        if height == len(down):
            return fault("turn", "stays_on_hidden" if down else "stays_alone", pile, plain=card)
        under = up[height - len(down) - 1]
        if self.rules.fits(card, under):
            return None
        return fault("order", "stays_on", plain=card, other=under)


def _regained_gap(way: Way, card: Card) -> int | None:
    """The pile whose emptying makes up for the one that this card has filled, if there is one."""
    index = next(n for n, step in enumerate(way.steps) if step.card is card and step.fills_gap)
    before = way.positions[index].piles[1:].count(EMPTY)
    for move, after in zip(way.moves[index:], way.positions[index + 1 :], strict=True):
        if after.piles[1:].count(EMPTY) >= before:
            return move.source
    return None
