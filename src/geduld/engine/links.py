"""The links that players send each other: to a deal, to a day's deal, or with a challenge."""

import html
import re
from datetime import date
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from geduld.engine import challenges
from geduld.engine.decoding import decode
from geduld.engine.errors import BadRecord, Refusal
from geduld.engine.records import read_number
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant

OWN_TABLE = "http://127.0.0.1:8435/"
"""Where a link leads if Geduld has no address that others can reach."""
LONGEST_TEXT = 20_000
"""Characters of a link with the message around it."""
_QUERY = re.compile(r"\?((?:\w+=[^&\s]*&)*game=[^\s#]*)")
_WRAPPED = re.compile(r"[ \t]*\r?\n[> \t]*(?=[^\s>]+[ \t]*(?:\r?\n|$))")
"""A line break before a line of one word, which can only be more of the link."""


class DealLink(NamedTuple):
    """A link to a deal by its number or its day, or with neither to a random one."""

    variant: Variant
    number: int | None = None
    day: date | None = None

    def __str__(self) -> str:
        """What follows Geduld's address. A day's link holds no number."""
        variant = self.variant
        numbered = {"deal": self.number, "level": variant.level, "rules": variant.rules}
        fields = {"game": variant.key, **({"day": self.day} if self.day else numbered)}
        return "?" + urlencode({name: value for name, value in fields.items() if value})


def find(text: str) -> DealLink | str | None:
    """The link in a text: to a deal, or the code of a challenge. None if there is none.

    >>> find("Try this: <https://example.org/?game=kontraer&deal=5&level=1>.").number
    5
    """
    if len(text) > LONGEST_TEXT:
        if challenges.OPENING in text:
            raise Refusal("link_too_long", limit=challenges.MOST_LETTERS)
        return None
    # Mail programs and social networks put a link inside one of their own.
    unwrapped = unquote(unquote(html.unescape(text)))
    if (code := challenges.code_in(unwrapped)) is not None:
        return code
    found = _QUERY.search(_WRAPPED.sub("", html.unescape(text).strip())) or _QUERY.search(unwrapped)
    return _deal_link(dict(parse_qsl(found[1].rstrip(".,;:!?)]>\"'»“”*")))) if found else None


def in_place_of_record(data: bytes, why: BadRecord) -> str | None:
    """A file's text, if it has failed as a record because it is a message with a link."""
    if len(data) > LONGEST_TEXT or why.code not in ("game_missing", "unknown_key", "key_twice"):
        return None
    text = decode(data) or ""
    return text if find(text) else None


def _deal_link(fields: dict[str, str]) -> DealLink:
    name, level, day = fields.get("game", ""), fields.get("level", ""), fields.get("day")
    if day:
        try:
            return DealLink(Variant.of(name), day=date.fromisoformat(day))
        except Refusal:
            raise
        except ValueError:
            raise Refusal("link_bad_day", word=excerpt(day)) from None
    wanted = int(level) if re.fullmatch("[0-9]{1,9}", level) else 0
    variant = Variant.of(name, wanted or None, fields.get("rules", ""))
    return DealLink(variant, read_number(fields["deal"]) if fields.get("deal") else None)
