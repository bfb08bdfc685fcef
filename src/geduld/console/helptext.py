"""The replies to `kommandos` and `hilfe KOMMANDO`."""

from geduld.console.commands import COMMANDS, Command
from geduld.texts.words import Words

_USAGE_WIDTH = 26
_ON_THE_SHEET = ("new", "abort", "mode", "help")


def overview(words: Words, *, shared: bool) -> list[str]:
    """The commands for playing with a line each, and the others by name."""
    explained = [c for c in COMMANDS if c.group == "play" or c.name in _ON_THE_SHEET]
    lines = [
        f"{words(f'command.{c.name}.usage'):<{_USAGE_WIDTH}}{words(f'command.{c.name}.brief')}"
        for c in explained
    ]
    lines.append("")
    for group in ("games", "coach", "settings", "server")[: 4 if shared else 3]:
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
