"""Draws a random deal of the kind that the player wants. The actions in `deals` lay it out."""

import secrets
from typing import Literal, NamedTuple, cast

from geduld.engine import deals
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.variant import Variant
from geduld.play import first_deals
from geduld.play.actions.access import own_table
from geduld.play.player import Player
from geduld.play.session import Session
from geduld.play.settings import SETTINGS
from geduld.solver.questions import WinnableDeal
from geduld.solver.results import Difficulty, checked_difficulty

Wish = Literal["any", "winnable", Difficulty]
"""What kind of random deal is wanted. One of any difficulty is winnable too."""
NEWCOMER_GAMES = 20
"""Whoever has been dealt so many games is no newcomer to any patience."""


class Drawn(NamedTuple):
    """A new game, and its difficulty if it was drawn for that."""

    game: Game
    difficulty: Difficulty | None


def wish_of(player: Player, difficulty: str | None = None) -> Wish:
    """What the settings ask for, with `difficulty` in place of the stored one."""
    wanted = player.setting("difficulty") if difficulty is None else difficulty
    return cast(Wish, wanted) if wanted in SETTINGS["difficulty"] else checked_difficulty(wanted)


async def draw(session: Session, variant: Variant, wish: Wish) -> Drawn:
    """A newcomer gets an easy deal at once, unless a harder one is wanted."""
    if wish not in ("medium", "hard") and (game := _first_deal(session, variant)):
        return Drawn(game, "easy")
    last = session.services.policy.last_deal
    if wish == "any":
        return Drawn(Game.of(variant, deals.random_number(last)), None)
    difficulty = None if wish == "winnable" else wish
    question = WinnableDeal(variant, last, session.services.limits.winnable_deal, difficulty)
    try:
        with own_table(session).searching():
            number = await session.ask(question)
    except Refusal as refusal:
        raise Refusal("no_such_deal") if refusal.code == "no_winnable_deal" else refusal from None
    return Drawn(Game.of(variant, number), difficulty)


def _first_deal(session: Session, variant: Variant) -> Game | None:
    """An easy deal that needs no search, for a player who has made no move in this patience."""
    services, player = session.services, session.player
    dealt = session.store.games.some_of(player.id, NEWCOMER_GAMES)
    alike = [row for row in dealt if row.game == variant.key]
    has_moved = any(row.moves or row.outcome == "lost" for row in alike)
    if has_moved or len(dealt) == NEWCOMER_GAMES:
        return None
    if services.policy.guards_points and player.row.kind != "guest":
        number = services.reserve.take(variant)
    else:
        known = {row.deal for row in alike}
        fresh = [number for number in first_deals.listed(variant) if number not in known]
        number = secrets.choice(fresh) if fresh else None
    return Game.of(variant, number) if number else None
