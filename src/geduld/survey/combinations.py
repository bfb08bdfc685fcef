"""Every combination of some games, levels, players and house rules, each with its baseline."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from geduld.engine.house_rules import VALUES
from geduld.engine.spelling import fold
from geduld.engine.variant import Variant

_OWN_RULES = "own", "off", "eigene", "aus"
_EACH_RULE = "each", "jede"


class Combination(NamedTuple):
    """One row of a comparison."""

    variant: Variant
    player: str
    baseline: int | None
    """The index of an earlier combination. Only the first one has none."""


def combinations(
    games: Sequence[str],
    levels: Sequence[int | None],
    players: Sequence[str],
    rules: Sequence[str],
) -> list[Combination]:
    """All that differ, in the order of the arguments. Raises Refusal if any cannot be played.

    A combination differs from its baseline in one thing, so that a difference has one cause. The
    baseline has the first rules; if the combination has those too, the first player; and so on
    through the levels to the games.
    """
    found: dict[tuple[Variant, str], Combination] = {}
    indexes: dict[tuple[int, ...], int] = {}
    for choices in product(enumerate(games), enumerate(levels), enumerate(players)):
        (g, game), (v, level), (p, player) = choices
        own = Variant.of(game, level)
        for r, variant in enumerate(each for text in rules for each in _variants(own, text)):
            baseline = indexes.get(_one_step_back(place := (g, v, p, r)))
            found.setdefault((variant, player), Combination(variant, player, baseline))
            indexes[place] = list(found).index((variant, player))
    return list(found.values())


def _one_step_back(place: tuple[int, ...]) -> tuple[int, ...]:
    """The same choices, but for the last one that is not a first choice."""
    last = max((index for index, choice in enumerate(place) if choice), default=0)
    return (*place[:last], 0, *place[last + 1 :])


def _variants(own: Variant, text: str) -> list[Variant]:
    if (word := fold(text).strip()) in _OWN_RULES:
        return [own]
    if word in _EACH_RULE:
        changes = [f"{rule}={value}" for rule in own.house.values for value in VALUES[rule]]
        return [own, *map(own.changed, changes)]
    return [own.changed(text)]
