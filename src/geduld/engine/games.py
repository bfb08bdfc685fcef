"""Finds a game's rules by its name."""

import copyreg
from functools import cache

from geduld.engine.rules import Rules
from geduld.engine.variant import Variant


def rules_for(name: str, level: int | None = None, rules: str = "") -> Rules:
    """The rules of a game at a level, by default its last, with these house rules."""
    return rules_of(Variant.of(name, level, rules))


@cache
def rules_of(variant: Variant) -> Rules:
    """The one Rules object of a variant."""
    return Rules(variant)


# The solver's caches go by the object, so a copy in another process must be its one object too.
copyreg.pickle(Rules, lambda rules: (rules_of, (rules.variant,)))
