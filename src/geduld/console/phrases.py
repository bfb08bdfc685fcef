"""Reads what follows `spiele` and `rauslege`: cards, piles and targets, in both languages.

A phrase can have several readings (`as` is the ace of spades, or any ace), so each function
returns all of them. `choosing` then picks the one that is legal on the table.
"""

import re
from typing import NamedTuple

from geduld.engine.card_words import RANK_WORDS, readings
from geduld.engine.cards import Card
from geduld.engine.spelling import fold, lengths

_FOUNDATION = {*lengths("a[blage]"), "ablagen", "endablage", "f", "foundation", "up"}
_FROM = {"aus", "von", "vom", "from"}
_FILLERS = {"auf", "nach", "an", "in", "on", "onto", "to", "of", "the", "der", "die", "das", "den"}
_FILLERS |= {"stapel", "spalte", "pile", "column"}
_FROM_FOUNDATION = re.compile(r"(?:ablage|foundation|f) ?([0-9]{1,2})")
_PILE = re.compile(r"([0-9]{1,3})(?:x([1-9][0-9]{0,2}))?")


class Source(NamedTuple):
    """The cards to move. A field is None if the player did not name it."""

    pile: int | None = None
    size: int | None = None
    rank: int | None = None
    suit: int | None = None
    foundation: int | None = None

    def names(self, card: Card) -> bool:
        """Whether the words fit this card."""
        return self.rank == card.rank and self.suit in (None, card.suit)


class Target(NamedTuple):
    """Where cards are to go: a pile, the pile that ends in a card, or a foundation (0 for any)."""

    pile: int | None = None
    card: Card | None = None
    foundation: int | None = None


def words_of(text: str) -> list[str]:
    """The words of a phrase, with commas as words of their own and without fillers."""
    text = re.sub(r"(?<=\d)\s*[x×]\s*(?=\d)", "x", fold(text))
    text = re.sub(r"\b(gross(e[rnm]?)? stapel|big pile)\b", "0", text)
    spaced = re.sub(r"[-.!<>'\"\ufe0e\ufe0f]", " ", text).replace(",", " , ")
    return [word for word in spaced.split() if word not in _FILLERS]


def is_rest(words: list[str]) -> bool:
    """Whether the phrase is `rest`, with or without the foundation as its target."""
    first, *others = [word for word in words if word != ","] or [""]
    return first in ("rest", "all", "alle", "alles") and _FOUNDATION.issuperset(others)


def sources(words: list[str]) -> list[Source]:
    """The readings of KARTE."""
    if len(words) > 2 and words[-2] in _FROM and (match := _PILE.fullmatch(words[-1])):
        return [Source(int(match[1]), None, *card) for card in _cards(words[:-2])]
    words = words[1:] if words and words[0] in _FROM else words
    if match := _FROM_FOUNDATION.fullmatch(" ".join(words)):
        return [Source(foundation=int(match[1]))]
    if len(words) == 1 and (match := _PILE.fullmatch(words[0])):
        return [Source(int(match[1]), int(match[2]) if match[2] else None)]
    return [Source(None, None, *card) for card in _cards(words)]


def moves(words: list[str]) -> list[tuple[Source, Target]]:
    """The readings of `KARTE, ZIEL`, with or without the comma."""
    if words.count(",") == 1 and words[0] != "," and words[-1] != ",":
        cuts = [words.index(",")]
    else:
        cuts = list(range(min(len(words) - 1, 4), 0, -1))
    words = [word for word in words if word != ","]
    return [(s, t) for cut in cuts for s in sources(words[:cut]) for t in _targets(words[cut:])]


def _targets(words: list[str]) -> list[Target]:
    if len(words) == 1 and re.fullmatch(r"[0-9]{1,3}", words[0]):
        return [Target(pile=int(words[0]))]
    match = re.fullmatch(r"([a-z]+) ?([1-9][0-9]?)?", " ".join(words))
    if match and match[1] in _FOUNDATION:
        return [Target(foundation=int(match[2] or 0))]
    return [Target(card=Card(rank, suit)) for rank, suit in _cards(words) if suit is not None]


def _cards(words: list[str]) -> list[tuple[int, int | None]]:
    """Ranks and suits: `karo a`, `queen spades`, `QS`, `pikdame`, or a rank's name alone."""
    found: list[tuple[int, int | None]] = [*readings(*words)]
    if len(words) == 1 and len(words[0]) > 1 and words[0].isalpha() and words[0] in RANK_WORDS:
        found.append((RANK_WORDS[words[0]], None))
    return found
