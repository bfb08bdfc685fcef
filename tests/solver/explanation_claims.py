"""What each sentence of an explanation claims, as a check on the true cards. See `claims.py`."""

from itertools import accumulate, pairwise

import geduld
from geduld import Card
from geduld.engine.changes import foreseen
from geduld.engine.position import Pile
from geduld.solver.results import Reason
from tests.solver.claims import DRAW, Moment, aim_holds
from tests.solver.lines import lies_there, parts

EMPTY = Pile((), ())


def distinct(position):
    """Each card an object of its own, so that `is` tells twins apart."""
    piles = (Pile(*(tuple(Card(*card) for card in part) for part in p)) for p in position.piles)
    return position._replace(piles=tuple(piles))


class Line:
    """Moves from a true position. `end` is the table before the draws at their end."""

    def __init__(self, rules, start, moves):
        self.rules, self.start, self.moves = rules, start, moves
        self.positions = list(accumulate(moves, rules.apply, initial=start))
        made = max((n for n, move in enumerate(moves, 1) if move != DRAW), default=0)
        self.end, self.draws = self.positions[made], made < len(moves)
        self.deals = self.draws and not rules.patience.big_pile
        self.steps = [
            (move, rules.carried(there, move)[0], (there.piles[move.target].up or [None])[-1], n)
            for n, (move, there) in enumerate(zip(moves, self.positions, strict=False))
            if move != DRAW
        ]
        self.gaps = self.end.piles[1:].count(EMPTY)
        self.up = max(0, sum(self.end.foundations) - sum(start.foundations))
        self.taken = sum(map(len, start.stock)) - sum(map(len, self.end.stock))
        pairs = [pair for pile in self.end.piles[1:] for pair in pairwise(pile.up)]
        self.tangles = [(upper, lower) for lower, upper in pairs if not rules.fits(upper, lower)]

    def when(self, card, onto="anywhere", pile=None):
        """The indexes of the moves that take this very card there. None is an empty pile."""
        return [
            index
            for move, taken, under, index in self.steps
            if (taken is card or (taken == card and not self.was_down(taken, card)))
            and pile in (None, move.target)
            and (onto == "anywhere" or (move.kind != "up" and under is onto))
        ]

    def was_down(self, *cards):
        """Whether one of these very cards began in the piles, and not on a foundation."""
        down = [other for pile in self.start.piles for other in pile.down + pile.up]
        return any(other is card for other in down for card in cards)

    def puts_up(self, card):
        return any(self.moves[index].kind == "up" for index in self.when(card))

    def covers(self, card):
        return any(move.kind != "up" and under is card for move, _, under, _ in self.steps)

    def takes(self, card):
        return any(self.moves[index].source == 0 for index in self.when(card))

    def tangled(self, card, other):
        return any(upper is card and lower is other for upper, lower in self.tangles)

    def is_free(self, card):
        return any(pile.up and pile.up[-1] is card for pile in self.end.piles[1:])

    def is_down(self, card):
        return any(other is card for pile in self.end.piles for other in pile.down + pile.up)

    def hidden(self, pile):
        return len(self.start.piles[pile].down)

    def turns(self, pile):
        return len(self.end.piles[pile].down) < self.hidden(pile)

    def turned(self):
        return [pile for pile in range(1, len(self.end.piles)) if self.turns(pile)]

    def regains_gap(self, card):
        before, *later = (
            p.piles[1:].count(EMPTY) for p in self.positions[self.when(card, None)[0] :]
        )
        return before <= max(later)

    def has_no_base(self, card):
        """At some time after the first move, some such card lies on none that it fits."""

        def based(position):
            pairs = [pair for pile in position.piles[1:] for pair in pairwise(pile.up)]
            return sum(upper == card and self.rules.fits(upper, lower) for lower, upper in pairs)

        def down(position):
            return sum((pile.down + pile.up).count(card) for pile in position.piles)

        return any(based(there) < down(there) for there in self.positions[1:])


def gap_needed(own, coach, pile, card, other):
    return own.when(card, None, pile) and coach.when(other, None) and not own.when(other, None)


def place_wanted(own, coach, other, onto):
    return own.covers(onto) and own.rules.fits(other, onto) and own.has_no_base(other)


def tangled(own, coach, card, other):
    return own.deals and own.tangled(card, other) and not coach.tangled(card, other)


def unturned(own, coach, pile, card, count=None):
    is_right = count in (None, own.hidden(pile)) and own.start.piles[pile].up[0] is card
    return is_right and coach.turns(pile) and not own.turns(pile)


def empties(own, coach, pile):
    steps = pairwise(coach.positions)
    return any(before.piles[pile] != EMPTY == after.piles[pile] for before, after in steps)


def unlooked(own, coach, count):
    return own.unseen_in_stock == count and coach.draws


FAULTS = {
    "base_needed": lambda own, coach, card, other: (
        own.puts_up(card) and coach.when(other, card) and not own.when(other, card)
    ),
    "base_wanted": lambda own, coach, card, other: (
        own.puts_up(card) and own.rules.fits(other, card) and own.has_no_base(other)
    ),
    "twin": lambda own, coach, card, other: (
        card == other and own.puts_up(card) and own.is_down(other) and coach.puts_up(other)
    ),
    "place_needed": lambda own, coach, card, other, onto: (
        own.when(card, onto) and coach.when(other, onto) and not own.when(other, onto)
    ),
    "place_taken": lambda own, coach, card, other, onto: (
        own.when(card, onto) and other is not card and place_wanted(own, coach, other, onto)
    ),
    "place_wanted": place_wanted,
    "pins": lambda own, coach, onto: own.covers(onto),
    "covers": lambda own, coach, card, other: (
        own.when(card, other) and coach.puts_up(other) and own.is_down(other)
    ),
    "gap_for_king": lambda own, coach, pile, card, other: (
        gap_needed(own, coach, pile, card, other) and other.rank == 13 == own.rules.pile_ranks[-1]
    ),
    "gap_for_good": lambda own, coach, pile, card, other: (
        gap_needed(own, coach, pile, card, other)
        and coach.regains_gap(other)
        and not own.regains_gap(card)
    ),
    "gap_regained": empties,
    "gap_lent": empties,
    "gap_needed": gap_needed,
    "gap_used_up": lambda own, coach, pile, card: (
        own.when(card, None, pile)
        and own.end.piles[pile].up
        and own.gaps < coach.gaps
        and (own.deals or own.rules.patience.big_pile)
    ),
    "gap_not_made": lambda own, coach, pile: (
        coach.end.piles[pile] == EMPTY != own.end.piles[pile]
        and (own.deals or own.rules.patience.big_pile)
    ),
    "before_looking": lambda own, coach, count, card: (
        unlooked(own, coach, count)
        and own.when(card)
        and not own.takes(card)
        and not coach.when(card)
    ),
    "unlooked": unlooked,
    "taken": lambda own, coach, card: own.takes(card) and not coach.when(card),
    "reorders": lambda own, coach: own.taken and own.rules.variant.cards_turned > 1,
    "commits": lambda own, coach, card: own.when(card) and not coach.when(card),
    "misplaced": lambda own, coach, card: own.when(card) and coach.when(card),
    "too_soon": lambda own, coach, card: own.when(card) and any(coach.when(card)),
    "unmoved": lambda own, coach, card: DRAW in own.moves and coach.when(card),
    "unturned": lambda own, coach, **facts: unturned(own, coach, **facts) and not own.turned(),
    "turns_elsewhere": lambda own, coach, **facts: unturned(own, coach, **facts) and own.turned(),
    "passed_over": lambda own, coach, card: coach.takes(card) and not own.when(card),
    "left_down": lambda own, coach, card: (
        coach.puts_up(card) and own.is_down(card) and (own.deals or own.rules.patience.big_pile)
    ),
    "king_blocks": lambda own, coach, card, other: (
        tangled(own, coach, card, other) and card.rank == 13 and coach.when(card, None)
    ),
    "tangled": tangled,
    "not_free": lambda own, coach, card: (
        coach.is_free(card) and own.is_down(card) and not own.is_free(card)
    ),
    "stays_in_stock": lambda own, coach, plain: plain in own.end.stock.down + own.end.stock.up,
    "stays_on_hidden": lambda own, coach, pile, plain: (
        own.end.piles[pile].down and own.end.piles[pile].up[0] == plain
    ),
    "stays_alone": lambda own, coach, pile, plain: (
        not own.end.piles[pile].down and own.end.piles[pile].up[0] == plain
    ),
    "stays_on": lambda own, coach, plain, other: any(
        upper == plain and lower is other for upper, lower in own.tangles
    ),
}


def more(figure):
    return lambda ours, theirs, count, other=0: (
        getattr(ours, figure) == count > other == getattr(theirs, figure)
    )


GAINS = {
    "turns": lambda ours, theirs, pile: ours.turns(pile) and not theirs.turned(),
    "joins": lambda ours, theirs, count, other: (
        len(ours.tangles) == count < other == len(theirs.tangles)
    ),
    "empty": more("gaps"),
    "empty_for_deal": lambda ours, theirs, **facts: (
        ours.deals and more("gaps")(ours, theirs, **facts)
    ),
    "up": more("up"),
    "takes": more("taken"),
}


def readings(facts, start):
    """The facts with a true card for each named one, in each way that twins allow."""
    found = [{}]
    for name, fact in facts.items():
        choices = [fact]
        if isinstance(fact, Reason):
            card = fact.details["card"]
            pile = start.piles[fact.details.get("pile", 0)]
            is_placed = fact.code in ("place.pile", "place.big_pile")
            cards = pile.up if fact.code == "place.pile" else pile.down + pile.up
            choices = [other for other in cards if other == card] if is_placed else [card]
        found = [{**reading, name: choice} for reading in found for choice in choices]
    return found


def false_gains(said, ours, theirs):
    """The parts of a sentence on what a plan achieves that are not true of it."""
    for part in parts(said):
        kind, _, code = part.code.partition(".")
        if part.code == "plan.wins" and not ours.positions[-1].won:
            yield part
        if kind == "gain" and not GAINS[code.removesuffix("_more")](ours, theirs, **part.details):
            yield part


def lines(game, played, better):
    start = distinct(game.position)
    own, coach = Line(game.rules, start, played), Line(game.rules, start, better)
    own.unseen_in_stock = game.observe().piles[0].down.count(None)
    return own, coach


def false_faults(game, said, own, coach):
    """The parts of the sentences on a fault that are not true of these two lines."""
    for part in parts(said):
        kind, _, code = part.code.partition(".")
        if kind == "place" and not lies_there(part, game.rules, game.seen().position):
            yield part
        if kind == "fault" and code != "told":
            facts = readings(part.details, own.start)
            if not any(FAULTS[code](own, coach, **each) for each in facts):
                yield part


def false_parts(game, why):
    """What is untrue in an explanation of moves that begin with the one to blame, in `game`."""
    own, coach = lines(game, why.played, why.better)
    if why.better != geduld.coach(game.observe()) or why.better[0] == why.played[0]:
        yield "the better plan is not the hint, or begins with the move that is blamed"
    yield from false_faults(game, why.fault, own, coach)
    yield from false_remedy(why, own, coach)
    yield from false_dead_end(game, why)
    if why.example:
        yield from false_example(game, why)


def false_remedy(why, own, coach):
    rules, shared = own.rules, why.shared
    instead, *others = why.remedy.details["sentences"]
    there = coach.positions[shared]
    if instead.details != {"move": foreseen(rules, there, why.better[shared]), "count": shared}:
        yield instead
    made = [(move.kind, card) for move, card, _, index in own.steps if index < why.own]
    if not all((move.kind, card) in made for move, card, _, index in coach.steps if index < shared):
        yield instead
    for sentence in others:
        if sentence.code == "aim":
            moment = Moment(rules, why.better, coach.positions).at(shared)
            if not aim_holds(moment, sentence.details["goal"], sentence.details["count"]):
                yield sentence
        yield from false_gains(sentence, coach, own)


def false_dead_end(game, why):
    after = game.copy()
    after.play_all(why.played)
    for part in parts(why.consequence) if why.consequence else ():
        if (
            part.code == "consequence.lost"
            and geduld.solve(after, positions=10**6).verdict == "winnable"
        ):
            yield part
        if part.code == "consequence.no_way_on" and geduld.coach(after.observe()):
            yield part


def false_example(game, why):
    """The example begins with the player's moves, is legal, and ends as it is said to."""
    example, rules = why.example, game.rules
    start, *_, end = example.positions
    if start != game.seen().position or example.moves[: len(why.played)] != why.played:
        yield "the example does not begin with the player's way"
    for move, (before, after) in zip(example.moves, pairwise(example.positions), strict=True):
        if [[*map(len, pile)] for pile in rules.apply(before, move).piles] != [
            [*map(len, pile)] for pile in after.piles
        ]:
            yield f"the example's move {move} does not lead to its next position"
    said = example.outcome
    if said.code == "example.buried":
        ((pile, height),) = example.places
        cards = end.piles[pile].down + end.piles[pile].up
        is_run = all(rules.fits(upper, lower) for lower, upper in pairwise(cards[height:]))
        if cards[height] != said.details["card"] or is_run:
            yield said
    pile = said.details.get("pile")
    if said.code == "example.unturned" and end.piles[pile].down != start.piles[pile].down:
        yield said
