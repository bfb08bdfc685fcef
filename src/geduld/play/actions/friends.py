"""Actions on what friends have sent: opening a link, and the list with the score."""

from datetime import date

from geduld.engine import challenges, links
from geduld.engine.errors import Refusal
from geduld.engine.links import DealLink
from geduld.engine.spelling import excerpt, fold
from geduld.play import rivals
from geduld.play.actions import comparing, daily, deals
from geduld.play.actions.access import own_table
from geduld.play.friends import FriendList, Ledger
from geduld.play.searches import record_of, replayed
from geduld.play.session import NeedsConfirmation, Session
from geduld.store.challenges import ChallengeRow

DUELS_PER_PAGE = 20


async def open_link(session: Session, text: str) -> None:
    """Follow the link in a text, whichever Geduld has made it."""
    if (link := links.find(text)) is None:
        raise Refusal("no_link")
    if not isinstance(link, DealLink):
        await _accept(session, link)
    elif link.day:
        await daily.follow_link(session, link.variant.key, link.day)
    else:
        await deals.follow_link(session, link.variant, link.number)


async def take_up(session: Session, challenge_id: int) -> None:
    """Play a challenge's deal, or compare the games if the player's own is over."""
    row = session.store.challenges.get(challenge_id)
    if row is None or row.player != session.player.id:
        raise Refusal("no_such_challenge")
    await _take_up(session, row)


async def take_up_latest(session: Session, name: str) -> None:
    """Like `take_up`, for a friend's latest open challenge, or else the latest of all."""
    duels = (await _ledger(session)).duels
    theirs = [duel for duel in duels if any(fold(each.name) == fold(name) for each in duel.rivals)]
    if not theirs:
        raise Refusal("no_such_friend", word=excerpt(name))
    await take_up(session, min(theirs, key=lambda duel: duel.own is not None).challenge)


async def list_all(session: Session, page: int = 0, per_page: int = DUELS_PER_PAGE) -> None:
    """The score against each friend, and one page of the deals that they have sent."""
    ledger, first = await _ledger(session), page * per_page
    duels = sorted(ledger.duels, key=lambda duel: duel.own is not None)
    more = len(duels) > first + per_page
    session.tell(FriendList(ledger.scores(), duels[first : first + per_page], page, more))


async def forget(session: Session, name: str, *, confirmed: bool = False) -> None:
    """Remove all games that a friend has sent. The player's own games stay."""
    store, slicer = session.store, session.services.slicer
    rows = store.challenges.latest_first(session.player.id)
    found = await slicer.collect(row.id if fold(row.name) == fold(name) else 0 for row in rows)
    if not (theirs := [*filter(None, found)]):
        raise Refusal("no_such_friend", word=excerpt(name))
    if not confirmed:
        raise NeedsConfirmation("confirm_forget", count=len(theirs))
    await slicer.collect(map(store.challenges.remove, theirs))
    if (table := session.host.table_of(session.player)) and table.saved:
        table.saved.meet_rivals()
        table.show()
    session.notify("friend_forgotten", count=len(theirs))


async def _accept(session: Session, code: str) -> None:
    services, store, player = session.services, session.store, session.player.id
    *_, challenge = await services.slicer.collect(challenges.reading(code))
    session.patience(challenge.game.variant.key)
    record = await record_of(challenge.game, services.slicer)
    row = ChallengeRow.of(challenge, record, player, services.clock.now())
    if rivals.has_sent(store, player, row.cards, row.mark):
        raise Refusal("own_challenge")
    with store.database.transaction():
        store.challenges.add(row, limited=True)
    await _take_up(session, row)


async def _take_up(session: Session, row: ChallengeRow) -> None:
    if own := rivals.first_result(session.store, row.player, row.cards, row.variant):
        table = own_table(session)
        if table.saved and table.saved.row.cards == row.cards:
            table.saved.meet_rivals()
            table.show()
        await comparing.compare(session, own.id, row.name)
        return
    game = (await replayed(row.record, session.services.slicer)).beginning()
    game.player = game.seconds = None
    await deals.go_to_deal(session, game, date.fromisoformat(row.daily) if row.daily else None)


async def _ledger(session: Session) -> Ledger:
    ledger = Ledger(session.store, session.player.id)
    await session.services.slicer.collect(ledger.read())
    return ledger
