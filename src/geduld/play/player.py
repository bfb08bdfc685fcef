"""Someone who owns games and settings."""

from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.play.settings import SETTINGS
from geduld.store.players import PlayerRow

OWN_NAME = "name"
"""The stored setting with the name that the player gives in challenges."""


class Player:
    """All sessions of one person share one Player."""

    def __init__(self, row: PlayerRow, settings: dict[str, str]) -> None:
        self.row = row
        self.settings = settings

    @property
    def id(self) -> int:
        """The id in the store."""
        return self.row.id

    @property
    def name(self) -> str:
        """The name that others see; empty for someone who plays alone."""
        return self.row.name

    @property
    def name_for_friends(self) -> str:
        """The name under which the player sends challenges. It may be empty."""
        return self.settings.get(OWN_NAME) or self.name

    def setting(self, name: str) -> str:
        """A setting's value, or its default."""
        value, allowed = self.settings.get(name), SETTINGS[name]
        return value if value and value in allowed else allowed[0]

    def house_rules(self, name: str) -> str:
        """The changes to a game's rules with which the player's next deals are played."""
        try:
            return Variant.of(name, rules=self.settings.get(house_rules_key(name), "")).rules
        except Refusal:  # as with any other setting, a value that makes no sense is the default
            return ""


def house_rules_key(name: str) -> str:
    """The name under which a game's house rules are stored among the settings."""
    return f"house_rules.{name}"
