"""The replies to `kommandos` and `hilfe KOMMANDO`."""

from geduld.console.commands import COMMANDS, Command
from geduld.console.wrapping import definitions
from geduld.texts.words import Words

_ALSO_EXPLAINED = ("new", "abort", "mode", "help")
"""With those for playing, these are the commands that Konträr's original instructions list."""


def overview(words: Words, width: int, *, shared: bool) -> list[str]:
    """The commands for playing with a line each, and the others by name."""
    explained = [c for c in COMMANDS if c.group == "play" or c.name in _ALSO_EXPLAINED]
    rows = [(words(f"command.{c.name}.usage"), words(f"command.{c.name}.brief")) for c in explained]
    lines = [*definitions(rows, width), ""]
    for group in ("games", "coach", "friends", "settings", *["server"] * shared):
        names = [
            c.word(words.language) for c in COMMANDS if c.group == group and c not in explained
        ]
        lines.append(words(f"group.{group}", names=names))
    return lines


def details(command: Command, words: Words) -> list[str]:
    """All about one command."""
    spellings = command.spellings("de") + command.spellings("en")
    return [
        words(f"command.{command.name}.usage"),
        words(f"command.{command.name}.details"),
        words("reply.spellings", names=list(dict.fromkeys(spellings))),
    ]
