"""Checks the keys that define a patience. docs/playing/own-patiences.md describes them."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from geduld.engine.cards import ACE, KING, RANKS
from geduld.engine.errors import Refusal
from geduld.engine.house_rules import HouseRules
from geduld.engine.patience import ACE_TO_KING, Patience
from geduld.engine.spelling import LONGEST_NAME, excerpt, fold, plain_name

KEYS = (
    *("name", "title", "packs", "piles", "stock", "face_down", "aces_up", "rules"),
    *("levels", "first_turned", "shuffles", "ranks", "pile_ranks"),
)
FEWEST_PILES, MOST_PILES = 2, 14
"""The compiled searches have room for no more."""
FEWEST_RANKS = 3
_NEEDED = ("piles", "stock")
_FOR_A_BIG_PILE = ("levels", "first_turned", "shuffles")
_RANKS = {fold(name): rank for rank, name in enumerate(RANKS) if rank} | {"t": 10, "b": 11, "d": 12}


def checked(facts: Mapping[str, object]) -> Patience:
    """The patience that these keys define. Refuses a key that is wrong, with the reason."""
    for key in facts:
        if key not in KEYS:
            near = difflib.get_close_matches(key[:LONGEST_NAME], KEYS, 1)
            code = "definition.mistyped_key" if near else "definition.unknown_key"
            raise Refusal(code, word=excerpt(key), keys=near or list(KEYS))
    for key in _NEEDED:
        if key not in facts:
            raise Refusal(f"definition.{key}_missing")
    stock = fold(str(facts["stock"])).strip()
    _require(stock in ("dealt", "turned"), "stock", facts)
    for key in _FOR_A_BIG_PILE:
        if stock == "dealt" and facts.get(key):
            raise Refusal("definition.needs_big_pile", key=key)
    name, title = _names(facts)
    aces_up, ranks = _flag(facts, "aces_up"), _foundation_ranks(facts)
    patience = Patience(
        name=name,
        title=title,
        packs=_number(facts, "packs", (1, 2)),
        pile_sizes=_numbers(facts, "piles", _is_a_row, least=FEWEST_PILES, most=MOST_PILES),
        stock="dealt" if stock == "dealt" else "turned",
        own_rules=_rules(facts, title, is_dealt=stock == "dealt"),
        levels=_numbers(facts, "levels", lambda given: given == sorted({*given} & {1, 2, 3})),
        foundation_ranks=ranks,
        pile_ranks=_pile_ranks(facts, ranks, aces_up=aces_up),
        aces_up=aces_up,
        face_down=_flag(facts, "face_down", usual=True),
        first_turned=_number(facts, "first_turned", (0, 1)),
        shuffles=_flag(facts, "shuffles"),
    )
    _check_as_a_whole(patience)
    return patience


def name_from(text: str) -> str:
    """A name for the formula of deal numbers, which is ASCII.

    >>> name_from("Omas Große Sechs")
    'omas-grosse-sechs'
    """
    plain = unicodedata.normalize("NFKD", fold(text[:200])).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9_]+", plain))[:LONGEST_NAME].strip("-")


def _require(condition: object, key: str, facts: Mapping[str, object], **more: object) -> None:
    if not condition:
        value = facts.get(key)
        word = excerpt(str(value).lower() if isinstance(value, bool) else value, 60)
        raise Refusal(f"definition.bad_{key}", word=word, **more)


def _names(facts: Mapping[str, object]) -> tuple[str, str]:
    name, title = facts.get("name"), facts.get("title")
    is_short = isinstance(title, str) and len(title.strip()) <= LONGEST_NAME
    _require(title is None or is_short, "title", facts, most=LONGEST_NAME)
    if name is None and title is None:
        raise Refusal("definition.name_missing")
    _require(isinstance(name, str | None), "name", facts)
    plain = name_from(str(title if name is None else name))
    _require(plain, "title" if name is None else "name", facts, most=LONGEST_NAME)
    return plain, plain_name(str(title or "")) or plain.capitalize()


def _flag(facts: Mapping[str, object], key: str, *, usual: bool = False) -> bool:
    if not isinstance(value := facts.get(key, usual), bool):
        raise Refusal("definition.bad_flag", key=key, word=excerpt(value))
    return value


def _number(facts: Mapping[str, Any], key: str, allowed: tuple[int, ...]) -> int:
    """By default the first that is allowed."""
    value: int = facts.get(key, allowed[0])
    _require(type(value) is int and value in allowed, key, facts)
    return value


def _numbers(
    facts: Mapping[str, Any], key: str, is_good: Callable[[list[int]], bool], **limits: int
) -> tuple[int, ...]:
    value = facts.get(key, [])
    are_numbers = isinstance(value, list) and all(type(each) is int for each in value)
    _require(are_numbers and is_good(value), key, facts, **limits)
    return tuple(value)


def _is_a_row(sizes: list[int]) -> bool:
    return FEWEST_PILES <= len(sizes) <= MOST_PILES and min(sizes) >= 0


def _ranks(value: object) -> tuple[int, ...]:
    """A word that is no rank gives 0."""
    words = re.findall(r"\w+", fold(str(value)))
    return tuple(_RANKS.get(word, 0) for word in words)


def _foundation_ranks(facts: Mapping[str, object]) -> tuple[int, ...]:
    ranks = _ranks(facts["ranks"]) if "ranks" in facts else ACE_TO_KING
    is_rising = len(ranks) >= FEWEST_RANKS and [*ranks] == sorted({*ranks})
    _require(is_rising and (ranks[0], ranks[-1]) == (ACE, KING), "ranks", facts, least=FEWEST_RANKS)
    return ranks


def _pile_ranks(
    facts: Mapping[str, object], ranks: tuple[int, ...], *, aces_up: bool
) -> tuple[int, ...]:
    """The ace may be the highest card. The searches' prunings are proved for no other order."""
    orders = ranks, (*ranks[1:], ACE), *[ranks[1:]] * aces_up
    given = _ranks(facts["pile_ranks"]) if "pile_ranks" in facts else ranks
    low, high = (" ".join(RANKS[rank] for rank in order) for order in orders[:2])
    _require(given in orders, "pile_ranks", facts, low=low, high=high)
    return ranks[1:] if aces_up else given


def _rules(facts: Mapping[str, object], title: str, *, is_dealt: bool) -> HouseRules:
    """A dealt stock has the rule `rows` only if the definition names it."""
    text = facts.get("rules", "")
    _require(isinstance(text, str), "rules", facts)
    if is_dealt:
        has_rows = re.search("rows|reihen", fold(str(text)))
        usual = HouseRules(rows="1" if has_rows else None, empty="any", back="no")
    else:
        usual = HouseRules(empty="any", runs="any", passes="unlimited", back="no")
    try:
        return usual.changed(str(text), title)
    except Refusal as why:
        raise Refusal("definition.bad_rule", why=why) from None


def _check_as_a_whole(patience: Patience) -> None:
    rows = int(patience.own_rules.rows or 0)
    needed = sum(patience.pile_sizes) + rows * patience.piles + patience.first_turned
    if needed > len(patience.pack):
        raise Refusal("definition.too_few_cards", needed=needed, there=len(patience.pack))
    if patience.ace_high and not patience.big_pile:
        raise Refusal("definition.ace_high_when_dealt")
    if patience.shuffles and patience.levels[:1] not in ((), (1,)):
        raise Refusal("definition.shuffles_without_level_1")
