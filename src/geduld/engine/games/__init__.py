"""The games on offer. A new game is one module here and one entry in GAMES."""

import unicodedata
from functools import cache

from geduld.engine.errors import Refusal, excerpt
from geduld.engine.games.koenigsbergerin import Koenigsbergerin
from geduld.engine.games.kontraer import Kontraer
from geduld.engine.rules import Rules

GAMES: dict[str, type[Rules]] = {rules.layout.name: rules for rules in (Kontraer, Koenigsbergerin)}
DEFAULT_GAME = next(iter(GAMES))

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def fold(text: str) -> str:
    """`text` in the form in which typed words are compared: lower case, `ae` for `ä`."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)


def find_game(name: str) -> str:
    """A game's name as records write it, from any spelling such as `Konträr` or `kontrar`."""
    wanted = fold(str(name)).strip()
    for known in GAMES:
        if wanted in (known, known.replace("ae", "a").replace("oe", "o")):
            return known
    raise Refusal("unknown_game", word=excerpt(name), games=list(GAMES))


def rules_for(name: str, level: int | None = None) -> Rules:
    """The rules of a game at a level, or at its default level."""
    layout = GAMES[find_game(name)].layout
    if level is None:
        return _rules(layout.name, layout.levels[-1] if layout.levels else None)
    if not layout.levels:
        raise Refusal("no_levels", game=layout.title)
    if type(level) is not int or level not in layout.levels:
        raise Refusal("unknown_level", word=excerpt(level), levels=list(layout.levels))
    return _rules(layout.name, level)


@cache
def _rules(name: str, level: int | None) -> Rules:
    return GAMES[name](level)
