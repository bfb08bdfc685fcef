"""A game with its level and its house rules: all that there is to say about how it is played."""

from dataclasses import dataclass, replace
from functools import cached_property

from geduld.engine.catalogue import find_patience
from geduld.engine.errors import Refusal
from geduld.engine.house_rules import HouseRules
from geduld.engine.patience import Patience
from geduld.engine.spelling import excerpt


@dataclass(frozen=True)
class Variant:
    """`str(variant)` is its canonical string, which names only the rules that were changed.

    >>> str(Variant.of("Konträr", rules="back=yes, empty=any"))
    'kontraer level=3 back=yes'
    """

    patience: Patience
    level: int | None
    house: HouseRules

    @classmethod
    def of(cls, name: str, level: int | None = None, rules: str = "") -> "Variant":
        """A game at a level, by default its last, with these changes to its own rules."""
        patience = find_patience(name)
        if level is None:
            level = patience.levels[-1] if patience.levels else None
        elif not patience.levels:
            raise Refusal("no_levels", game=patience.title)
        elif type(level) is not int or level not in patience.levels:
            raise Refusal("unknown_level", word=excerpt(level), levels=list(patience.levels))
        return cls(patience, level, patience.own_rules.changed(rules, patience.title))

    @classmethod
    def parse(cls, text: str) -> "Variant":
        """The variant of a canonical string."""
        name, *parts = text.split() or [""]
        level = parts.pop(0)[6:] if parts and parts[0].startswith("level=") else None
        if level is not None and not (level.isdecimal() and len(level) < 9):
            raise Refusal("unknown_level", word=excerpt(level), levels=[])
        return cls.of(name, None if level is None else int(level), " ".join(parts))

    def __str__(self) -> str:
        level = f"level={self.level}" if self.level else ""
        return " ".join(filter(None, [self.key, level, self.rules]))

    @property
    def key(self) -> str:
        """The one word from which `of` finds the game again."""
        return self.patience.key

    @cached_property
    def rules(self) -> str:
        """The rules that differ from the game's own, as a record writes them."""
        differences = self.house.differences(self.patience.own_rules)
        return " ".join(f"{rule}={value}" for rule, value in differences.items())

    @property
    def has_own_rules(self) -> bool:
        """Whether no rule is changed."""
        return not self.rules

    @cached_property
    def cards_turned(self) -> int | None:
        """How many cards the big pile turns at a time, or None if the stock is dealt."""
        return (self.level or 1) if self.patience.big_pile else None

    @cached_property
    def passes(self) -> int | None:
        """How often the player may go through the big pile; None if there is no limit."""
        return None if self.house.passes in (None, "unlimited") else int(str(self.house.passes))

    @cached_property
    def any_run_moves(self) -> bool:
        """Whether every run that ends at the free card may move. If not, the top card or all do."""
        return self.house.runs != "top-or-all"

    @cached_property
    def only_highest_into_empty(self) -> bool:
        """Whether an empty pile takes only a card of the highest rank, with the cards on it."""
        return self.house.empty == "highest"

    @cached_property
    def cards_come_back(self) -> bool:
        """Whether a foundation's top card may go to a pile."""
        return self.house.back == "yes"

    @property
    def shuffles(self) -> bool:
        """Whether the big pile may be shuffled during a game."""
        return self.patience.shuffles and self.passes is None

    @cached_property
    def is_looser(self) -> bool:
        """Whether any rule allows more than the game's own."""
        return self.house.is_looser_than(self.patience.own_rules)

    @cached_property
    def points(self) -> int:
        """The EP for an unaided win. Looser rules halve them."""
        points = self.patience.points[self.patience.levels.index(self.level) if self.level else 0]
        return points // 2 if self.is_looser else points

    def changed(self, rules: str) -> "Variant":
        """This variant with further changes to its rules."""
        return replace(self, house=self.house.changed(rules, self.patience.title))

    def counted(self, *, shuffled: bool) -> "Variant":
        """The variant that a game is scored as. A shuffle brings every card within reach."""
        return replace(self, level=self.patience.levels[0]) if shuffled and self.level else self
