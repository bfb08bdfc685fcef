"""The patiences of their own that players have in the list of games.

In private play that list is among the player's settings. On a server it is the operator's.
"""

from collections.abc import Mapping
from contextlib import suppress

from geduld.engine.catalogue import CATALOGUE, find_patience, is_called
from geduld.engine.errors import Refusal
from geduld.engine.patience import Patience
from geduld.engine.spelling import excerpt, fold

MOST = 50
_PREFIX = "patience."
_LEAST_TYPED = 3


def setting_for(patience: Patience) -> str:
    """The name of the setting that holds its key. An edited definition takes the same one."""
    return _PREFIX + patience.name


def in_settings(settings: Mapping[str, object]) -> list[Patience]:
    """The patiences that these settings list, by title."""
    found = []
    for name, key in settings.items():
        if name.startswith(_PREFIX) and isinstance(key, str):
            with suppress(Refusal):  # as with any other setting that makes no sense
                found.append(find_patience(key))
    return sorted((each for each in found[:MOST] if each.is_own), key=lambda each: fold(each.title))


def find(text: str, own: list[Patience]) -> Patience:
    """The patience that a key, a name or a title means, or the first three letters of a name."""
    names = dict(zip(typed_names(own), [*CATALOGUE.values(), *own], strict=True))
    word = fold(text).removeprefix("die ").removesuffix(" patience")
    called = [each for name, each in names.items() if name == word or is_called(each, text)]
    begun = [each for name, each in names.items() if name.startswith(word)]
    if called or (len(begun) == 1 and len(word) >= _LEAST_TYPED):
        return (called or begun)[0]
    try:
        return find_patience(text)
    except Refusal as why:
        if why.code != "unknown_game":
            raise
    raise Refusal("unknown_game", word=excerpt(text), games=[*names])


def typed_name(patience: Patience) -> str:
    """What to type for a game. An own one with the name of one of the five gets a suffix."""
    return patience.name + "-2" * (patience.is_own and patience.name in CATALOGUE)


def typed_names(own: list[Patience]) -> list[str]:
    """The same for the five and for these."""
    return [*CATALOGUE, *map(typed_name, own)]
