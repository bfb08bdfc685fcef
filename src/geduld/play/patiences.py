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
    every = [*CATALOGUE.values(), *own]
    by_title = [each for each in every if fold(each.title) == fold(text)]
    word = fold(text).removeprefix("die ").removesuffix(" patience")
    begun = [each for each in every if len(word) >= _LEAST_TYPED and each.name.startswith(word)]
    for found in (
        by_title,
        [each for each in every if is_called(each, text)],
        begun * (not begun[1:]),
    ):
        if found:
            return found[0]
    try:
        return find_patience(text)
    except Refusal as why:
        if why.code != "unknown_game":
            raise
    raise Refusal("unknown_game", word=excerpt(text), games=typed_names(own))


def typed_names(own: list[Patience]) -> list[str]:
    """What to type for each game. One with the name of a built-in game goes by its title."""
    return [
        *CATALOGUE,
        *(fold(each.title) if each.name in CATALOGUE else each.name for each in own),
    ]
