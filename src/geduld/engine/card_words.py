"""Cards as people write them, in both languages: `QS`, `Pik Dame`, `queen of spades`, `♠D`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from geduld.engine.cards import Card, read_card
from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt, fold, lengths


def _meanings(*groups: str, start: int) -> dict[str, int]:
    return {
        word: value
        for value, group in enumerate(groups, start)
        for pattern in group.split()
        for word in lengths(pattern)
    }


_SUITS = _meanings(
    "he[rz] he[arts] ♥ ♡",
    "ka[ro] di[amonds] diams ♦ ♢",
    "pi[k] sp[ades] ♠ ♤",
    "kr[euz] cl[ubs] ♣ ♧",
    start=0,
)
RANK_WORDS = _meanings(
    *("a as ass ace", "2 zwei two", "3 drei three", "4 vier four", "5 fuenf five", "6 sechs six"),
    *("7 sieben seven", "8 acht eight", "9 neun nine", "10 t zehn ten"),
    *("b bube buben bauer bauern j jack", "d dame q queen", "k koenig konig king"),
    start=1,
)
_LONGEST_WORD = 12
MOST_WORDS = 400
"""In a list of cards. That is room for 104 of them in three words each."""


@lru_cache(maxsize=1024)
def readings(*words: str) -> tuple[Card, ...]:
    """The cards that one or two folded words can mean: `karo a`, `qs` or `pikdame`."""
    if len(words) == 2:
        pairs = [(words[0], words[1])]
    elif len(words) != 1:
        return ()
    elif card := read_card(word := words[0]):
        return (card,)
    else:
        pairs = [(word[:cut], word[cut:]) for cut in range(1, min(len(word), _LONGEST_WORD))]
    found = (
        Card(RANK_WORDS[rank], _SUITS[suit])
        for pair in pairs
        for rank, suit in (pair, pair[::-1])
        if rank in RANK_WORDS and suit in _SUITS
    )
    return tuple(dict.fromkeys(found))


def cards_in(text: str) -> list[Card]:
    """The cards of a list, with or without commas. Refuses one that can be read in two ways.

    >>> cards_in("Herz Bube AS, As Pik 7C")
    [<Card JH>, <Card AS>, <Card AS>, <Card 7C>]
    """
    groups = [re.findall(r"[^\s.!\ufe0e\ufe0f-]+", part) for part in re.split("[,;]", text)]
    if sum(map(len, groups)) > MOST_WORDS:
        raise Refusal("too_many_cards_listed")
    return [card for words in groups for card in _cards([w for w in words if fold(w) != "of"])]


def _cards(written: Sequence[str]) -> tuple[Card, ...]:
    """`ways[n]` has up to two readings of the first n words."""
    words = [*map(fold, written)]
    ways: list[list[tuple[Card, ...]]] = [[()]]
    for end in range(1, len(words) + 1):
        found = (
            (*before, card)
            for start in range(max(end - 2, 0), end)
            for before in ways[start]
            for card in readings(*words[start:end])
            if end - start == 2 or words[start] not in _SUITS  # `Pik` is not `Pi K` here
        )
        ways.append([*dict.fromkeys(found)][:2])
    if len(ways[-1]) > 1:
        raise Refusal("ambiguous_cards", word=excerpt(" ".join(written)))
    if not ways[-1]:
        stop = max(n for n, way in enumerate(ways) if way)
        is_half = words[stop] in _SUITS or words[stop] in RANK_WORDS
        raise Refusal("not_a_card", word=excerpt(" ".join(written[stop : stop + 1 + is_half])))
    return ways[-1][0]
