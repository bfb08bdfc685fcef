"""House rules in a player's words."""

from geduld.engine.cards import RANKS
from geduld.engine.variant import Variant
from geduld.texts.words import Words, catalogue


def in_force(played: Variant, words: Words) -> list[str]:
    """A phrase for each rule that is not the game's own, the same as the page has."""
    patience = played.patience
    rank = words(f"card.rank.{RANKS[patience.pile_ranks[-1]]}")
    changed = played.house.differences(patience.own_rules).items()
    return [words(f"web.house.{rule}.in_force.{value}", rank=rank) for rule, value in changed]


def cautions(played: Variant, words: Words) -> list[str]:
    """What the game's own texts have to say against any of these rules."""
    keys = (f"game.{played.key}.caution.{r}.{v}" for r, v in played.house.values.items())
    return [words(key) for key in keys if key in catalogue(words.language)]
