"""What a plan achieves, by itself or against the moves that a player made instead.

Both lines are judged as they stand just before the next new card, so no hidden card matters.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from geduld.engine.moves import Move
from geduld.engine.observation import UNSEEN, looks_for_free
from geduld.engine.position import Pile, Position
from geduld.engine.rules import Rules
from geduld.solver.explain.course import Course, card_in, misfits, not_up
from geduld.solver.results import Reason

MOST_GAINS = 3
"""A sentence names no more."""

_Gains = Iterator[tuple[float, Reason]]
"""Each gain with a weight, which only decides the order in which they are told."""


def achievement(
    rules: Rules, position: Position, plan: Sequence[Move], played: Sequence[Move] | None = None
) -> Reason:
    """One sentence on what `plan` achieves from `position`, or achieves better than `played`.

    Each of the two lines may show a new card with its last move only.
    """
    ours, theirs = _Outcome(rules, position, plan), _Outcome(rules, position, played or ())
    if ours.end.won:
        return Reason("plan.wins", {"count": len(plan)})
    weighed = [*_room(ours, theirs), *_order(ours, theirs), *_cards_up(ours, theirs)]
    weighed += _big_pile(ours, theirs, compared=played is not None)
    gains = [gain for _, gain in sorted(weighed, key=lambda pair: -pair[0])][:MOST_GAINS]
    if gains := gains or list(_other_free_cards(ours, theirs))[:1]:
        return Reason("plan.gains" if played is None else "plan.better", {"gains": tuple(gains)})
    return Reason("plan.goes_on" if played is None else "plan.alike")


def lesson(achieved: Reason) -> Reason | None:
    """The rule of thumb behind the greatest gain that `achievement` has named."""
    gains = achieved.details.get("gains")
    if not (isinstance(gains, tuple) and isinstance(gains[0], Reason)):
        return None
    return Reason(gains[0].code.replace("gain.", "lesson.").removesuffix("_more"))


def held_back(rules: Rules, position: Position, plan: Sequence[Move]) -> Reason | None:
    """A card that could go up now and that the plan leaves down, with a card that may need it."""
    ours = _Outcome(rules, position, plan)
    for move in rules.up_moves(position):
        card = position.piles[move.source].up[-1]
        if card not in ours.gone_up and (other := ours.waiting_for(card, 0, 0)) and move.source:
            return Reason("plan.holds_back", {"card": card_in(card, move.source), "other": other})
    return None


class _Outcome(Course):
    """A line without the draws at its end, and how it leaves the table."""

    def __init__(self, rules: Rules, position: Position, moves: Sequence[Move]) -> None:
        self.draws = bool(moves) and moves[-1].kind == "draw"
        while moves and moves[-1].kind in ("draw", "shuffle"):
            moves = moves[:-1]
        piles = (Pile((UNSEEN,) * len(down), up) for down, up in position.piles[1:])
        super().__init__(rules, position._replace(piles=(position.stock, *piles)), moves)
        self.start, self.end = self.positions[0], self.positions[-1]
        self.turned = moves[-1].source if moves and self.turns(len(moves) - 1) else 0
        self.empty = sum(not pile.up for pile in self.end.piles[1:])
        self.gone_up = Counter(not_up(rules, self.start)) - Counter(not_up(rules, self.end))
        self.taken = [self.carried(n)[0] for n in range(len(moves)) if self.takes_from(n, 0)]

    def buried(self, pile: int) -> int:
        """How many of the pile's first face-up cards never moved and lie under its last run."""
        if pile == self.turned:
            return 0
        up = self.end.piles[pile].up
        unmoved = min(len(position.piles[pile].up) for position in self.positions)
        return min(unmoved, len(up) - self.rules.run_length(up))

    def misfits(self) -> int:
        """How many cards end up on one that they do not fit."""
        return misfits(self.rules, self.end)


def _counted(code: str, count: int, other: int) -> Reason:
    if other:
        return Reason(f"{code}_more", {"count": count, "other": other})
    return Reason(code, {"count": count})


def _room(ours: _Outcome, theirs: _Outcome) -> _Gains:
    """Turned cards and empty piles."""
    if ours.turned and not theirs.turned:
        yield 9, Reason("gain.turns", {"pile": ours.turned})
    elif ours.turned:
        count, fewer = (len(ours.start.piles[side.turned].down) for side in (ours, theirs))
        if count > fewer:
            facts = {"pile": ours.turned, "count": count, "other": theirs.turned}
            yield 2, Reason("gain.turns_deeper", {**facts})
    if (more := ours.empty - theirs.empty) > 0:
        code = "gain.empty_for_deal" if ours.draws and not ours.has_big_pile else "gain.empty"
        yield 1 + 3 * more, _counted(code, ours.empty, theirs.empty)


def _order(ours: _Outcome, theirs: _Outcome) -> _Gains:
    """Cards that get free, and runs that are joined."""
    rules, start, freed = ours.rules, ours.start, []
    lacking = Counter(not_up(rules, theirs.end))
    for pile, (_, up) in enumerate(start.piles[1:], 1):
        for card in up[ours.buried(pile) : theirs.buried(pile)]:
            ranks = rules.patience.foundation_ranks
            before = ranks[: ranks.index(card.rank)]
            wait = sum(lacking[card._replace(rank=rank)] >= lacking[card] for rank in before)
            freed.append((wait, card, pile))
    if freed:
        wait, card, pile = min(freed)
        code = "gain.frees_next" if wait == 0 else "gain.frees"
        yield 4.5 if wait == 0 else 1.5, Reason(code, {"card": card_in(card, pile)})
    if (fewer := theirs.misfits() - ours.misfits()) > 0:
        yield 1 + fewer, Reason("gain.joins", {"count": ours.misfits(), "other": theirs.misfits()})
    for index, move in enumerate(ours.moves):
        if move.kind == "build" and move.source and ours.left(index):
            card = ours.carried(index)[0]
            alone = [sum(p.up[:1] == (card,) for p in s.end.piles[1:]) for s in (ours, theirs)]
            if card.rank == rules.pile_ranks[-1] and alone[0] > alone[1]:
                yield 3.5, Reason("gain.highest_alone", {"card": ours.mover(index, 0)})
                return


def _cards_up(ours: _Outcome, theirs: _Outcome) -> _Gains:
    """Cards that go up, and cards that stay down for a purpose."""
    if (more := ours.gone_up.total() - theirs.gone_up.total()) > 0:
        yield 1 + 0.6 * more, _counted("gain.up", ours.gone_up.total(), theirs.gone_up.total())
    for card in sorted(theirs.gone_up - ours.gone_up, reverse=True):
        for pile, (_, up) in enumerate(ours.end.piles[1:], 1):
            if card not in up[len(up) - ours.rules.run_length(up) :]:
                continue
            depth = up[::-1].index(card) + 1
            last = len(ours.moves)
            if depth > 1 and up[1 - depth] not in not_up(ours.rules, theirs.end):
                continue
            other = ours.named(last, pile, depth - 1, 0) if depth > 1 else None
            if other := other or ours.waiting_for(card, last, 0):
                facts = {"card": ours.named(last, pile, depth, 0), "other": other}
                yield 3 if more > 0 else 5, Reason("gain.keeps_down", {**facts})
                return


def _big_pile(ours: _Outcome, theirs: _Outcome, *, compared: bool) -> _Gains:
    if len(ours.taken) > len(theirs.taken):
        cards = tuple((Counter(ours.taken) - Counter(theirs.taken)).elements())
        if len(cards) <= 2:
            yield 2.5, Reason("gain.takes", {"cards": cards})
        else:
            yield 2.5, _counted("gain.takes_many", len(ours.taken), len(theirs.taken))
    elif spared := [card for card in theirs.taken if card not in ours.taken]:
        yield 0.5, Reason("gain.spares", {"card": spared[0]})
    looks = ours.draws and not ours.moves and looks_for_free(ours.rules, ours.start)
    if looks and (theirs.moves or not compared):
        yield 3, Reason("gain.looks")


def _other_free_cards(ours: _Outcome, theirs: _Outcome) -> Iterator[Reason]:
    """Where nothing else tells the lines apart: a card that only the plan leaves free."""
    free = [pile.up[-1] for pile in theirs.end.piles[1:] if pile.up]
    for pile, (_, up) in enumerate(ours.end.piles[1:], 1):
        if up and pile != ours.turned and up[-1] not in free:
            yield Reason("gain.leaves_free", {"card": ours.named(len(ours.moves), pile, 1, 0)})
    if ours.turned and ours.turned != theirs.turned:
        yield Reason("gain.turns", {"pile": ours.turned})
