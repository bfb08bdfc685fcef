"""The commands for playing with friends, and a link that is pasted as a line."""

import re

from geduld.console.request import Request
from geduld.engine import links
from geduld.engine.errors import Refusal
from geduld.engine.numbers import whole_number
from geduld.engine.spelling import fold
from geduld.play.actions import comparing, friends, sharing
from geduld.play.session import Session

_ONESELF = ("ich", "du", "me", "you")
_MORE_OF_A_LINK = re.compile(r"[> ]*[0-9A-Za-z]+\W*")
_MOST_LINES = 100


class LinkLines:
    """Opens pasted links. One that a mail program has wrapped comes as several lines."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._begun: list[str] = []

    def drop(self) -> None:
        """Stop waiting for the rest of a link."""
        self._begun = []

    async def take(self, line: str) -> bool:
        """Follow the link that this line holds or completes. False if it is no part of one."""
        goes_on = 0 < len(self._begun) < _MOST_LINES and _MORE_OF_A_LINK.fullmatch(line)
        lines, self._begun = [*self._begun, line] if goes_on else [line], []
        try:
            if links.find("\n".join(lines)) is None:
                return False
        except Refusal as why:
            if why.code != "link_cut":
                raise
            self._begun = lines
            if not goes_on:
                raise Refusal("link_goes_on") from None
        else:
            await friends.open_link(self._session, "\n".join(lines))
        return True


async def share(request: Request) -> None:
    """`ergebnis [NR]`."""
    await sharing.share(request.session, request.number(), confirmed=request.confirmed)


async def challenge(request: Request) -> None:
    """`fordere [NR] [als NAME]`. Other words, as in `fordere Anna heraus`, change nothing."""
    before, *name = re.split(r"(?i)\b(?:als|as) +", request.text, maxsplit=1)
    number = request.number(before.split()[0]) if before[:1].isdecimal() else None
    await sharing.challenge(request.session, number, *name, confirmed=request.confirmed)


async def compare(request: Request) -> None:
    """`vergleich [NR] [NAME]`, or `vergleich NAME ZUG` for a table of the last comparison."""
    session, words = request.session, request.text.replace(",", " ").split()
    if len(words) > 1 and (after := whole_number(words[-1])) is not None:
        name = " ".join(words[:-1])
        wanted = None if fold(name) in _ONESELF else _friend(request, name)
        await comparing.replay_by_name(session, wanted, after)
        return
    number = request.number(words.pop(0)) if words and words[0].isdecimal() else None
    rival = _friend(request, " ".join(words)) if words else None
    await comparing.compare(session, number, rival, confirmed=request.confirmed)


async def list_or_take_up(request: Request) -> None:
    """`freunde [SEITE]`, or `freunde NAME` for that friend's latest challenge."""
    if request.rest and not request.rest.isdecimal():
        await friends.take_up_latest(request.session, _friend(request, request.text))
    else:
        page = (request.number() or 1) - 1
        await friends.list_all(request.session, page, request.reader.games_per_page)


async def forget(request: Request) -> None:
    """`entferne NAME`."""
    name = _friend(request, request.text)
    await friends.forget(request.session, name, confirmed=request.confirmed)


def _friend(request: Request, typed: str) -> str:
    """The name that is stored for the friend whom the player has named."""
    name = " ".join(typed.split())
    return "" if fold(name) == fold(request.reader.words("friends.nameless")) else name
