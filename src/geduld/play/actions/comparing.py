"""Actions that set a finished game beside other people's games of its deal.

Those are the friends' challenges, the other games of its race, and any ranked attempt by name.
"""

from dataclasses import replace
from typing import NamedTuple

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.spelling import excerpt, fold
from geduld.play import courses, racing, secrecy
from geduld.play.actions import sharing
from geduld.play.actions.results import finished_game, own_part
from geduld.play.actions.review import subject_of
from geduld.play.friends import OWN, Entry, Replayed, SideBySide
from geduld.play.rivals import Feat
from geduld.play.saved_game import SavedGame
from geduld.play.searches import record_of, replayed
from geduld.play.session import Session
from geduld.solver.questions import Partings
from geduld.store.challenges import MOST_PER_DEAL, ChallengeRow
from geduld.store.games import GameRow


class _Other(NamedTuple):
    """Somebody else's game before it is replayed."""

    name: str
    row: GameRow | ChallengeRow

    @property
    def key(self) -> str:
        return f"{'game' if isinstance(self.row, GameRow) else 'link'}-{self.row.id}"


async def compare(
    session: Session,
    game_id: int | None = None,
    rival: str | None = None,
    *,
    confirmed: bool = False,
) -> None:
    """Tell the figures at once, and again whenever another game is judged.

    The game of the `rival`, if one is named, comes right after the player's own.
    """
    saved = await finished_game(session, game_id, confirmed=confirmed)
    others = _others(session, saved.row, rival)
    pairs = [await _loaded(session, saved, other) for other in (None, *others)]
    found = SideBySide(subject_of(session, saved), tuple(entry for entry, _ in pairs))
    session.compared = saved.row.id
    session.tell(found)
    try:
        records = [await record_of(game, session.services.slicer) for _, game in pairs]
        partings = (None, *await session.ask(Partings(tuple(records))))
        entries = [e._replace(parting=p) for e, p in zip(found.entries, partings, strict=True)]
        found = replace(found, entries=tuple(entries), has_partings=True)
        found = replace(found, yardstick=await sharing.yardstick(session, pairs[0][1]))
        for number, record in enumerate(records):
            session.tell(found := replace(found, stage=number + 1))
            course = await courses.course_of(record, session.store, session)
            entries[number] = entries[number]._replace(course=course)
            found = replace(found, entries=tuple(entries))
    except Refusal as why:
        found = replace(found, obstacle=why)
    session.tell(replace(found, stage=len(pairs) + 1, complete=True))


async def replay(session: Session, game_id: int | None, key: str, after: int) -> None:
    """Show the table of one of the compared games after that many of its moves."""
    saved = await finished_game(session, game_id, confirmed=False)
    other = None if key == OWN else _other_with(session, saved.row, key)
    if not (session.replaying and session.replaying[0] == (saved.row.id, key)):
        session.replaying = (saved.row.id, key), *await _loaded(session, saved, other)
    _, entry, game = session.replaying
    if not 0 <= after <= game.move_count:
        raise Refusal("no_such_move", count=game.move_count)
    following = game.change(after) if after < game.move_count else None
    session.tell(Replayed(subject_of(session, saved), entry, after, game.view(after), following))


async def replay_by_name(session: Session, name: str | None, after: int) -> None:
    """Like `replay`, for the comparison that was last asked for. No name means the own game."""
    row = (await finished_game(session, session.compared, confirmed=False)).row
    await replay(
        session, row.id, OWN if name is None else _others(session, row, name)[0].key, after
    )


def _others(session: Session, own: GameRow, rival: str | None) -> list[_Other]:
    store = session.store
    sent = store.challenges.of_deal(own.player, own.cards, own.variant)
    found = [_Other(row.name, row) for row in sent]
    if own.contest and not own.daily:
        if racing.is_undecided(session.services, own):
            raise Refusal("racers_still_playing")
        attempts = store.games.attempts(own.contest, MOST_PER_DEAL)
        found += filter(None, (_attempt(session, own, row) for row in attempts if row.outcome))
    if rival is not None:
        named = [other for other in found if fold(other.name) == fold(rival)]
        named = named or [_attempt_of(session, own, rival)]
        return named + [other for other in found if other not in named]
    if not found:
        if own.contest and own.daily:
            raise Refusal("whom_to_compare")
        raise Refusal("racers_still_playing" if own.contest else "nobody_to_compare")
    return found


def _attempt_of(session: Session, own: GameRow, name: str) -> _Other:
    """The game with which that player has taken part in the contest of these cards."""
    store, player = session.store, session.store.players.named(name)
    of_day = store.contests.of_day(own.game, own.daily) if own.daily else None
    contest = own.contest or (of_day.id if of_day else None)
    row = store.games.attempt(contest, player.id) if contest and player else None
    if not (row and (other := _attempt(session, own, row))):
        raise Refusal("no_such_rival", word=excerpt(name))
    if not row.outcome:
        raise Refusal("rival_still_playing", name=other.name)
    return other


def _attempt(session: Session, own: GameRow, row: GameRow) -> _Other | None:
    """Another player's game, if it is an attempt at the same deal in a contest."""
    player = session.store.players.get(row.player)
    is_alike = row.is_attempt and (row.cards, row.variant) == (own.cards, own.variant)
    if not (player and is_alike) or player.banned or player.id == own.player:
        return None
    secrecy.refuse_if_veiled(session.services, row, own.player)
    return _Other(player.name, row)


def _other_with(session: Session, own: GameRow, key: str) -> _Other:
    store, (kind, _, number) = session.store, key.partition("-")
    wanted = int(number) if number.isascii() and number.isdecimal() and len(number) < 16 else 0
    for sent in store.challenges.of_deal(own.player, own.cards, own.variant):
        if (kind, wanted) == ("link", sent.id):
            return _Other(sent.name, sent)
    row = store.games.get(wanted) if kind == "game" else None
    if row and row.outcome and (other := _attempt(session, own, row)):
        return other
    raise Refusal("no_such_rival", word=excerpt(key))


async def _loaded(session: Session, own: SavedGame, other: _Other | None) -> tuple[Entry, Game]:
    if other and isinstance(other.row, ChallengeRow):
        game = await replayed(other.row.record, session.services.slicer)
        game.player = game.seconds = None
        feat = Feat.of_challenge(other.row)
    else:
        row = other and isinstance(other.row, GameRow) and other.row
        saved = await SavedGame.load(session.services, row) if row else own
        game, feat = own_part(saved), Feat.of_game(session.store, saved.row)
    key, name = (other.key, other.name) if other else (OWN, "")
    return Entry(key, name, feat, game.cards_up()), game
