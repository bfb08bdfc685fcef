"""Finds a game's rules by its name or its key."""

import copyreg
from functools import lru_cache

from geduld.engine.rules import Rules
from geduld.engine.variant import Variant


def rules_for(name: str, level: int | None = None, rules: str = "") -> Rules:
    """The rules of a game at a level, by default its last, with these house rules."""
    return rules_of(Variant.of(name, level, rules))


@lru_cache(maxsize=1024)  # anybody can send a definition, so there is no end to variants
def rules_of(variant: Variant) -> Rules:
    """The one Rules object of a variant."""
    return Rules(variant)


# The solver's caches go by the object, so a copy in another process must be its one object too.
copyreg.pickle(Rules, lambda rules: (rules_of, (rules.variant,)))
