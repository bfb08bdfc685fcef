"""A definition as one word, the key under which a patience of one's own is stored and sent.

`oma~title=Omas_Sechs~packs=2~piles=0,0,0,0,0,0~stock=dealt~rows=1~empty=any~back=no` holds the name
and then the keys that differ from their defaults. Keys are stored, so neither may ever change.
"""

import re

from geduld.engine import definitions
from geduld.engine.cards import RANKS
from geduld.engine.errors import Refusal
from geduld.engine.house_rules import is_rule
from geduld.engine.patience import ACE_TO_KING, Patience
from geduld.engine.spelling import excerpt

JOINT = "~"
LONGEST = 600
_WORDS: dict[str, object] = {"true": True, "false": False}


def spelt(patience: Patience) -> str:
    """The key of a patience."""
    ranks, on_piles = patience.foundation_ranks, patience.pile_ranks
    parts = {
        "title": "".join(map(_escaped, patience.title)),
        "packs": patience.packs,
        "piles": ",".join(map(str, patience.pile_sizes)),
        "stock": patience.stock,
        "face_down": not patience.face_down and "false",
        "aces_up": patience.aces_up and "true",
        "levels": ",".join(map(str, patience.levels)),
        "first_turned": patience.first_turned,
        "shuffles": patience.shuffles and "true",
        "ranks": ranks != ACE_TO_KING and ",".join(RANKS[rank] for rank in ranks),
        "pile_ranks": patience.ace_high and ",".join(RANKS[rank] for rank in on_piles),
        **patience.own_rules.values,
    }
    return JOINT.join([patience.name, *(f"{key}={value}" for key, value in parts.items() if value)])


def read(key: str) -> Patience:
    """The patience of a key. It is checked like a file."""
    if len(key) > LONGEST:
        raise Refusal("definition.too_long", limit=LONGEST)
    name, *parts = key.split(JOINT)
    facts: dict[str, object] = {"name": name}
    rules = []
    for part in parts:
        word, _, value = part.partition("=")
        if is_rule(word):
            rules.append(part)
        elif word.lower() in facts:
            raise Refusal("definition.key_twice", key=excerpt(word))
        else:
            facts[word.lower()] = _value(word.lower(), value)
    return definitions.checked({**facts, "rules": " ".join(rules)})


def is_part(word: str) -> bool:
    """Whether a part of a key can begin with this word."""
    return word.lower() in definitions.KEYS or is_rule(word)


def _escaped(letter: str) -> str:
    return letter if letter.isalnum() else "_" if letter == " " else f"({ord(letter):x})"


def _value(key: str, text: str) -> object:
    if key == "title":
        spaced = text.replace("_", " ")
        return re.sub(r"\(([0-9a-fA-F]{1,5})\)", lambda code: chr(int(code[1], 16)), spaced)
    if re.fullmatch(r"[0-9]+(,[0-9]+)*", text):
        numbers = [*map(int, text.split(","))]
        return numbers if key in ("piles", "levels") or numbers[1:] else numbers[0]
    return _WORDS.get(text.lower(), text)
