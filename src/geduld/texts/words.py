"""The catalogues, and putting their texts together."""

import locale
import os
import tomllib
import unicodedata
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, Protocol, runtime_checkable

from geduld.engine.cards import RANKS, SUITS, SYMBOLS, Card
from geduld.engine.spelling import excerpt

LANGUAGES = ("de", "en")
FOLDER = Path(__file__).parent

_FROM_THE_SYSTEM = {"path", "file", "cause"}
"""Details that hold file names or the system's error texts, and so may have control characters."""

_FORMS: dict[object, str] = {0: ".zero", 1: ".one"}

_PLAIN = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss", "…": "..."}
    | dict(zip("ŁłØøĐđÐðĦħıŊŋƏə", "LlOoDdDdHhiNnEe", strict=True))
    | {"Æ": "Ae", "æ": "ae", "Œ": "Oe", "œ": "oe", "Þ": "Th", "þ": "th", "ẞ": "SS"}
    | dict.fromkeys("„“”«»", '"')
    | dict.fromkeys("‚‘’", "'")
    | dict.fromkeys("–—·", "-")
)


def to_ascii(text: str) -> str:
    """`text` with umlauts spelt out, accents dropped, and `?` for whatever else is not ASCII."""
    if text.isascii():
        return text
    parts = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    bare = "".join(char for char in parts if not unicodedata.combining(char))
    return bare.encode("ascii", "replace").decode("ascii")


def system_language() -> str:
    """The language of this computer's locale: German, or else English."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    chosen = os.environ.get("LANGUAGE") or next(filter(None, names), None) or _native_locale()
    return "de" if chosen.lower().startswith(("de", "german")) else "en"


def _native_locale() -> str:
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""


@cache
def catalogue(language: str) -> dict[str, str]:
    """All of a language's texts, under dotted keys."""
    texts: dict[str, str] = {}
    for path in sorted((FOLDER / language).glob("*.toml")):
        _flatten(tomllib.loads(path.read_text("utf-8")), "", texts)
    return texts


def page_catalogue(language: str) -> dict[str, str]:
    """The texts that the browser's page puts together itself."""
    shown = "web.", "card.", "game."
    return {key: text for key, text in catalogue(language).items() if key.startswith(shown)}


def _flatten(table: dict[str, Any], prefix: str, into: dict[str, str]) -> None:
    for key, value in table.items():
        if isinstance(value, dict):
            _flatten(value, f"{prefix}{key}.", into)
        else:
            into[prefix + key] = value


Size = Literal["full", "short", "tiny"]


class Topic(Protocol):
    """What the wording depends on in a `Patience`."""

    @property
    def key(self) -> str: ...

    @property
    def ace_high(self) -> bool: ...

    @property
    def shuffles(self) -> bool: ...

    @property
    def is_own(self) -> bool: ...

    @property
    def big_pile(self) -> bool: ...

    def __hash__(self) -> int: ...


@runtime_checkable
class Refused(Protocol):
    """A `Refusal`. That class words itself through this module, so it is not imported here."""

    code: str
    details: dict[str, Any]


class Words:
    """Texts for one reader, about one game. `{noun}` in a text is the word for a numbered pile.

    A text that depends on `count` has the forms KEY.one and KEY.other, and may have KEY.zero.
    A text under `game.NAME.KEY` replaces KEY in that game, and one under `dealt.KEY` in all
    games whose stock is dealt onto the piles; likewise `ace_high`, `shuffling` and
    `own_patience`. With `page`, a text under `page.KEY` does, for someone who has buttons in
    place of typed commands.

    >>> words_in("de")("status.moves", count=1)
    '1 Zug'
    """

    def __init__(self, language: str, ascii_only: bool, topic: Topic | None, page: bool) -> None:
        self._page = page
        self.language = language
        self.ascii_only = ascii_only
        self._texts = catalogue(language)
        is_dealt = bool(topic and not topic.big_pile)
        of_game = [f"game.{topic.key}."] if topic else []
        if topic:
            of_game += ["ace_high."] * topic.ace_high + ["shuffling."] * topic.shuffles
            of_game += ["own_patience."] * topic.is_own
        self._prefixes = ["page."] * page + of_game + ["dealt."] * is_dealt
        self._noun = self._texts["noun.column" if is_dealt else "noun.pile"]
        self._fixed: dict[str, str] = {}
        self._templates: dict[tuple[str, str], str] = {}
        self._cards: dict[tuple[Card, Size], str] = {}

    def __call__(self, key: str, /, **details: object) -> str:
        if not details and key in self._fixed:
            return self._fixed[key]
        wanted = key, _FORMS.get(details.get("count"), ".other")
        if (template := self._templates.get(wanted)) is None:
            template = self._templates[wanted] = self._template(*wanted)
        values: dict[str, object] = {"noun": self._noun}
        for name, value in details.items():
            spelt = value if type(value) is str else self._spelt(value)
            values[name] = excerpt(spelt, 1000) if name in _FROM_THE_SYSTEM else spelt
        text = self.fit(template.format_map(values))
        return text if details else self._fixed.setdefault(key, text)

    def about(self, topic: Topic) -> "Words":
        """The same reader's words for this game."""
        return words_in(self.language, self.ascii_only, topic, self._page)

    def fit(self, text: str) -> str:
        """`text` in the characters that this reader can show."""
        return to_ascii(text) if self.ascii_only else text

    def card(self, card: Card, size: Size = "full") -> str:
        """`Pik Dame`, `Pik D` or `♠D`. Each of them can be typed."""
        if (name := self._cards.get((card, size))) is None:
            rank = self(f"card.{'rank' if size == 'full' else 'index'}.{RANKS[card.rank]}")
            key = "card.name" if size == "full" else f"card.{size}"
            name = self._cards[card, size] = self(key, rank=rank, suit=self.suit(card.suit, size))
        return name

    def suit(self, suit: int, size: Size) -> str:
        """A suit as it appears in a card's name of this size."""
        if size == "tiny" and not self.ascii_only:
            return SYMBOLS[suit]
        names = {"full": "suit", "short": "label", "tiny": "letters"}[size]
        return self(f"card.{names}.{SUITS[suit]}")

    def short_date(self, day: date) -> str:
        """A date in digits, in a form that can be typed."""
        return day.strftime(self("date.short"))

    def decimal(self, number: float, places: int) -> str:
        """A number with the language's decimal mark."""
        return f"{number:.{places}f}".replace(".", self("number.decimal_mark"))

    def sentence(self, key: str, /, **details: object) -> str:
        """A text with a capital at its start, even where that is a card's name in English."""
        text = self(key, **details)
        return text[0].upper() + text[1:] if not self._begins_with_name(key) else text

    def refusal(self, refusal: Refused) -> str:
        """The reason for a refusal, as one line."""
        if not hasattr(refusal, "line"):  # only a BadRecord has one
            return self.sentence(f"refused.{refusal.code}", **refusal.details)
        details = {name: self._as_written(value) for name, value in refusal.details.items()}
        text = self.sentence(f"refused.{refusal.code}", **details)
        return self("record.line", line=refusal.line, text=text) if refusal.line else text

    def _template(self, key: str, form: str) -> str:
        if f"{key}.other" in self._texts:
            key += form if key + form in self._texts else ".other"
        replacements = (self._texts.get(prefix + key) for prefix in self._prefixes)
        return next(filter(None, replacements), None) or self._texts[key]

    def _as_written(self, value: object) -> object:
        """Name a card by its code too, because that is what its record holds."""
        if isinstance(value, Card):
            return self("record.card", code=str(value), name=value)
        return [*map(self._as_written, value)] if isinstance(value, list) else value

    def _begins_with_name(self, key: str) -> bool:
        template = self._texts.get(key) or self._texts.get(f"{key}.other", "")
        return template.startswith(("{name}", "{path}"))

    def _spelt(self, value: object) -> str:
        if type(value) is int:
            return str(value)
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, Exception) and isinstance(value, Refused):
            return self.refusal(value)
        if isinstance(value, date):
            month = self(f"date.month.{value.month}")
            return self("date.long", day=value.day, month=month, year=value.year)
        if isinstance(value, list | tuple):
            return ", ".join(map(self._spelt, value))
        return str(value)


@lru_cache(maxsize=512)
def words_in(
    language: str, ascii_only: bool = False, topic: Topic | None = None, page: bool = False
) -> Words:
    """The shared Words for a kind of reader."""
    return Words(language, ascii_only, topic, page)
