"""The player's moves, with a warning before those that give much away if the player wants one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from geduld.engine import autoplay
from geduld.engine.errors import Refusal
from geduld.engine.moves import Move
from geduld.engine.trying import tried
from geduld.play import racing
from geduld.play.actions import moves
from geduld.play.actions.access import own_game
from geduld.play.session import NeedsConfirmation, Session
from geduld.play.trials import Cautioned, Trial
from geduld.solver.questions import PriceOf
from geduld.solver.results import Comparison

MUCH = 0.1
"""A move must give away at least this much of the win chance to be worth an interruption."""

Manner = Literal["ask", "tell", "confirmed"]
"""Whether a warning stops the move, only goes before it, or has been given already."""


class Warned(NeedsConfirmation):
    """The move would give much of the win chance away. `caution` goes before the question."""

    def __init__(self, caution: Cautioned) -> None:
        is_draw = caution.trial.moves[0].kind == "draw"
        super().__init__("confirm_draw" if is_draw else "confirm_move")
        self.caution = caution


def play(
    session: Session, move: Move, revision: str | None, manner: Manner
) -> Awaitable[None] | None:
    """Like `moves.play`. There is something to wait for only if the move has to be checked."""
    make = partial(moves.play, session, move)
    if move.kind == "shuffle" or not _is_wanted(session, revision, manner):
        return make(revision)
    game = own_game(session)[1].game
    game.rules.apply(game.position, move)  # a refusal comes before the warning
    return _checked(session, [move], make, manner)


def put_up_rest(session: Session, revision: str | None, manner: Manner) -> Awaitable[None] | None:
    """Like `moves.put_up_rest`, in the same way."""
    make = partial(moves.put_up_rest, session)
    if _is_wanted(session, revision, manner):
        game = own_game(session)[1].game
        rest = autoplay.the_rest(game.rules, game.position)
        if rest and not autoplay.finish(game.rules, game.position):
            return _checked(session, rest, make, manner)
    return make(revision)


def _is_wanted(session: Session, revision: str | None, manner: Manner) -> bool:
    if manner == "confirmed" or session.player.setting("warning") == "off":
        return False
    row = own_game(session, revision)[1].row
    return not (row.exercise or racing.is_raced(session.services, row))


async def _checked(
    session: Session, intended: Sequence[Move], make: Callable[[str], None], manner: Manner
) -> None:
    table, _ = own_game(session)
    revision = table.revision
    try:
        price = await _price(session, intended)
        saved = own_game(session, revision)[1]
        if price and price.cost >= MUCH:
            seen = saved.game.seen()
            session.trial = Trial.of(revision, seen, tried(seen, intended)[0], price)
            if manner == "ask":
                raise Warned(Cautioned(session.trial))
            session.tell(Cautioned(session.trial))
    except BaseException:
        table.restart_live_sign()
        raise
    make(revision)


async def _price(session: Session, intended: Sequence[Move]) -> Comparison | None:
    """Silence is help too. If there is no answer in time, the player is told so, once."""
    table, saved = own_game(session)
    # A person's searches run one at a time, and these are about the position being left.
    for task in filter(None, [table.live_sign, *table.searches]):
        task.cancel()
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(session.services.limits.warning_seconds):
            price = await session.solver.ask(PriceOf(saved.game.seen(), tuple(intended)))
        if table.running is saved:
            table.mark_helped()
        session.is_unchecked = False
        return price
    if not session.is_unchecked:
        session.is_unchecked = True
        session.notify("unchecked")
    return None
