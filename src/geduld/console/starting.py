"""The typed commands `start` and `neustart`, which take a difficulty and a level in any order."""

from geduld.console.commands import VALUES
from geduld.console.request import Request
from geduld.play.actions import deals, giving_up

_FILLERS = ("stufe", "level")


async def start(request: Request) -> None:
    """Deal at random. `neustart` gives up the running game for it."""
    words, known = request.rest.replace(",", " ").split(), VALUES["difficulty"]
    named = [known[word] for word in words if word in known]
    if len(named) > 1:
        raise request.misused()
    level = request.number(" ".join(w for w in words if w not in known and w not in _FILLERS))
    difficulty, give_up = next(iter(named), None), request.command.name == "new"
    confirmed = request.confirmed or giving_up.is_plain(request.session)
    await deals.start(
        request.session, level, difficulty=difficulty, give_up=give_up, confirmed=confirmed
    )
