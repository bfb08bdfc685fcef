"""The typed commands for the live sign, and for looking around in a review."""

from geduld.console.commands import VALUES
from geduld.console.request import Request
from geduld.console.trying import EXAMPLE
from geduld.play.actions import preferences, review
from geduld.play.forks import Way

_STEPS = {"": 1, "+": 1, "-": -1}
_ENDS: dict[str, Way] = {"ende": "better", "end": "better", **dict.fromkeys(EXAMPLE, "guess")}


def live(request: Request, part: str) -> None:
    """Switch the live sign's `verdict` or its `chance`."""
    value, words = VALUES[request.command.name].get(request.rest), request.reader.words
    if value is None:
        raise request.misused()
    preferences.switch_live_sign(request.session, part, on=value == "on")
    request.reader.say([words(f"setting.live_{part}", value=words(f"value.{value}"))])


async def position(request: Request) -> None:
    """A number means the game itself. A step stays on a better plan, if one is being shown."""
    session = request.session
    if request.rest in _STEPS:
        after = session.shown_position + _STEPS[request.rest]
        plan = session.shown_plan if session.reviewed else None
        await review.show_past(session, session.reviewed, after, plan)
    else:
        await review.show_past(session, session.reviewed, request.number() or 0)


async def better(request: Request) -> None:
    """`besser 2` compares a lesson's lines; `ende` and `beispiel` show where each of them leads."""
    session, words = request.session, request.rest.split()
    way = _ENDS.get(words[-1]) if words else None
    numbers = words[:-1] if way else words
    if len(numbers) > 1:
        raise request.misused()
    number = request.number(numbers[0]) if numbers else None
    if number is None:
        commentary = session.commentary_on(session.reviewed or 0)
        number = session.shown_plan or (commentary.costliest if commentary else 0)
    await (review.show_end(session, number, way) if way else review.compare(session, number))
