"""Actions that make something to send to friends: a result, or a challenge."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from geduld.engine import challenges
from geduld.engine.challenges import Challenge
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.links import DealLink
from geduld.engine.spelling import plain_name
from geduld.play import courses, rivals, secrecy
from geduld.play.actions.results import finished_game, own_part
from geduld.play.actions.review import subject_of
from geduld.play.friends import ChallengeMade, Shared
from geduld.play.player import OWN_NAME
from geduld.play.rivals import Feat
from geduld.play.searches import record_of
from geduld.play.session import Session
from geduld.solver.questions import RateDeal
from geduld.solver.results import Yardstick
from geduld.store.games import GameRow


async def share(session: Session, game_id: int | None = None, *, confirmed: bool = False) -> None:
    """Tell a finished game's result. Without a solver, it lacks its yardstick and its marks."""
    saved = await finished_game(session, game_id, confirmed=confirmed)
    row, game, subject = saved.row, own_part(saved), subject_of(session, saved)
    has_link = subject.deal or row.daily
    result = Shared(
        subject,
        Feat.of_game(session.store, row),
        game.cards_up(),
        DealLink(row.variant, subject.deal, _day(row)) if has_link else None,
        Refusal("challenge_of_unknown_cards") if game.unknown else _obstacle(session, row),
        session.player.name_for_friends,
    )
    session.tell(result)
    with suppress(Refusal):
        result = replace(result, yardstick=None if game.unknown else await yardstick(session, game))
        record = await record_of(game, session.services.slicer)
        result = replace(result, course=await courses.course_of(record, session.store, session))
    session.tell(replace(result, complete=True))


async def challenge(
    session: Session,
    game_id: int | None = None,
    name: str | None = None,
    *,
    confirmed: bool = False,
) -> None:
    """Make the link that challenges a friend. A `name` is kept for the next ones."""
    saved = await finished_game(session, game_id, confirmed=confirmed)
    row, game, player = saved.row, own_part(saved), session.player
    secrecy.refuse_if_secret(session.services, row)
    if name is not None and plain_name(name) != player.name_for_friends:
        session.store.players.set(player.id, OWN_NAME, plain_name(name))
        player.settings[OWN_NAME] = plain_name(name)
    feat = Feat.of_game(session.store, row)
    game.player, game.seconds = player.name_for_friends, feat.seconds
    made = Challenge(game, rivals.mark_of(row), feat.helped, feat.again, _day(row))
    *_, code = await session.services.slicer.collect(challenges.writing(made))
    session.tell(ChallengeMade(subject_of(session, saved), feat, game.player, code))


async def yardstick(session: Session, game: Game) -> Yardstick:
    """The difficulty and the par of a game's deal."""
    return await session.ask(RateDeal(game.beginning().dumps(), session.services.limits.live_sign))


def _day(row: GameRow) -> date | None:
    return date.fromisoformat(row.daily) if row.daily else None


def _obstacle(session: Session, row: GameRow) -> Refusal | None:
    try:
        secrecy.refuse_if_secret(session.services, row)
    except Refusal as why:
        return why
    return None
