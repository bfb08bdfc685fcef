"""Games for the fit of the win chance, with all the raw opinions that the chance is made from.

Nothing here depends on the calibration, so the fit can try many without searching again.
"""

from random import Random
from typing import NamedTuple

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.game import Game
from geduld.engine.games import rules_of
from geduld.engine.house_rules import VALUES
from geduld.engine.variant import Variant
from geduld.solver.coach.calibration import family_of
from geduld.solver.coach.chance import appraisal, glance, prospects
from geduld.solver.coach.knowledge import Knowledge
from scripts.fit_coach.playouts import play_into, play_out

OTHER_RULES = 0.25
"""The share of games that have other house rules, or are other games of the family."""
OTHER_LEVELS = 0.5
"""The share of the remaining games that have any of their game's levels."""
FROM_THE_START = 0.4
"""The share of games that the coach plays alone. It takes the others over from another player."""


class Opinions(NamedTuple):
    """What short searches say of positions that differ only in their newest cards."""

    example: Knowledge
    values: list[float]
    """Appraisals, or glances if all cards are seen. With no way on, that is one lost position."""

    @classmethod
    def on(cls, positions: list[Knowledge], otherwise: Knowledge) -> "Opinions":
        """Judge these positions."""
        if not positions:
            return cls(otherwise, [float("-inf")])
        return cls(positions[0], [*map(appraisal if positions[0].unseen else glance, positions)])


class Evidence(NamedTuple):
    """One playout. Each list has an entry for each of its stops."""

    here: list[Opinions]
    """On the position itself. This list goes on to the position after the last stop."""
    prospects: list[Opinions]
    alternatives: list[Opinions]
    won: bool
    alone: bool
    """Whether the coach played from the first move."""


def evidence(own: Variant, seed: int, number: int) -> Evidence | None:
    """A playout of a random shuffle, in this variant or another one with the same weights."""
    rng = Random(f"fit {seed} {number}")
    rules = rules_of(_variant_like(own, rng))
    game = Game(rules, tuple(rng.sample(rules.pack, len(rules.pack))))
    alone = rng.random() < FROM_THE_START
    if not alone and not play_into(game, rng):
        return None
    stops, last, won = play_out(game)
    return Evidence(
        [Opinions.on([known], known) for known, _ in stops]
        + [Opinions.on([last] if stops[-1].end else [], last)],
        [Opinions.on(prospects(known), known) for known, _ in stops],
        [Opinions.on(stop.alternatives(rng), stop.known) for stop in stops],
        won,
        alone,
    )


def _variant_like(own: Variant, rng: Random) -> Variant:
    if rng.random() < OTHER_RULES:
        while family_of(variant := _any_variant(rng)) != family_of(own):
            pass
        return variant
    if own.patience.levels and rng.random() < OTHER_LEVELS:
        return Variant.of(own.patience.name, rng.choice(own.patience.levels))
    return own


def _any_variant(rng: Random) -> Variant:
    patience = rng.choice(list(CATALOGUE.values()))
    rules = [rule for rule in patience.own_rules.values if rng.random() < 0.5]
    changes = " ".join(f"{rule}={rng.choice(VALUES[rule])}" for rule in rules)
    return Variant.of(patience.name, rng.choice(patience.levels or [None]), changes)
