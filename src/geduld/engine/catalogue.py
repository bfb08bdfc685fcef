"""The five games that Geduld comes with, and how any patience is found by its name or its key."""

import tomllib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from geduld.engine import definitions, patience_keys
from geduld.engine.errors import Refusal
from geduld.engine.patience import Patience
from geduld.engine.spelling import excerpt, fold

FOLDER = Path(__file__).with_name("patiences")
_ORIGINALS = ("kontraer", "koenigsbergerin")
_RELATIVES = ("klondike", "harfe", "gypsy")


def _built_in(name: str) -> Patience:
    facts = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    defined = definitions.checked({"name": name, **facts})
    return replace(defined, original=name in _ORIGINALS, key=name)


CATALOGUE = {name: _built_in(name) for name in (*_ORIGINALS, *_RELATIVES)}
"""In the order of every menu."""
DEFAULT_GAME = next(iter(CATALOGUE))


def entered(defined: Patience) -> Patience:
    """A definition with its key. One that defines a game of the catalogue is that game."""
    known = CATALOGUE.get(defined.name)
    if known and replace(known, original=False, key="") == defined:
        return known
    return replace(defined, key=patience_keys.spelt(defined))


def find_patience(name: str) -> Patience:
    """The patience with this key, or with any spelling of this name, such as `Konträr`."""
    if known := CATALOGUE.get(name := str(name)):
        return known
    if patience_keys.JOINT in name and "=" in name:
        return _of_key(name)
    for patience in CATALOGUE.values():
        if is_called(patience, name):
            return patience
    raise Refusal("unknown_game", word=excerpt(name), games=list(CATALOGUE))


def is_called(patience: Patience, text: str) -> bool:
    """Whether `text` is the name or the title of a patience, with or without umlauts."""
    wanted, name = " ".join(fold(text).split()), patience.name
    spellings = name, name.replace("ae", "a").replace("oe", "o"), fold(patience.title)
    return wanted in spellings or wanted.removeprefix("die ") in spellings


@lru_cache(maxsize=256)
def _of_key(key: str) -> Patience:
    return entered(patience_keys.read(key))
