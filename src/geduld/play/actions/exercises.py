"""Actions that begin, repeat and end exercises. A running game waits meanwhile, unchanged."""

import secrets

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play.actions import laying
from geduld.play.actions.access import own_game, table_to_deal_on
from geduld.play.exercises import attempt, choice, shipped
from geduld.play.exercises.attempt import Kind
from geduld.play.exercises.choice import Offer
from geduld.play.exercises.shipped import Line
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.solver.questions import Advise
from geduld.store.games import GameRow

INTERRUPTED = "interrupted"
"""The stored setting with the id of the game that was running when the exercises began."""
COSTING_SECONDS = 15.0


async def begin_next(session: Session, kind: Kind | None = None, name: str | None = None) -> None:
    """Lay out the next exercise, by default of any kind and in the table's game."""
    name = name or table_to_deal_on(session).patience.name
    offer = _next_offer(session, name, kind)
    is_endgame = offer and attempt.kind_of(offer.name) == "endgame"
    if kind in (None, "decision") and (is_endgame or not offer):
        # The last games may hold decisions that nobody has looked at yet.
        session.costing.start(name)
        with table_to_deal_on(session).searching():
            await session.wait_for_costs(COSTING_SECONDS, games=1)
        offer = _next_offer(session, name, kind)
    if offer is None:
        raise Refusal("no_guide" if kind == "guide" else "no_exercise")
    await _lay(session, offer.name, await _opening(session, name, offer), offer.cost)


async def try_again(session: Session, saved: SavedGame) -> None:
    """Lay an exercise out as it began."""
    row = saved.row
    if row.player != session.player.id or row.exercise is None:
        raise Refusal("no_such_game", id=row.id)
    await _lay(session, row.exercise, saved.game.beginning(row.given_moves), row.cost)


async def end(session: Session) -> None:
    """Go back from an exercise to the game that it interrupted, or else clear the table."""
    table = table_to_deal_on(session)
    if not _on_the_table(session):
        raise Refusal("not_in_exercise")
    if row := interrupted_game(session):
        await laying.pick_up(session, row)
        return
    with laying.replacing(session, table):
        table.lay(session.player, None)
    table.announce("clear")


def interrupted_game(session: Session) -> GameRow | None:
    """The game that waits for the end of the exercise on the table."""
    store, player = session.store, session.player.id
    game_id = store.players.settings(player).get(INTERRUPTED) if _on_the_table(session) else None
    row = store.games.get(int(game_id)) if game_id else None
    return row if row and row.outcome is None else None


async def solution(session: Session) -> tuple[Game, Line]:
    """A copy of the running exercise at its beginning, and a good way from there."""
    table, saved = own_game(session)
    row, game = saved.row, saved.game.beginning(saved.row.given_moves)
    if guide := attempt.guide_of(row):
        return game, guide.solution
    for endgame in shipped.endgames(row.game):
        if endgame.name == row.exercise:
            return game, shipped.line(endgame.solution)
    with table.searching():
        advice = await session.ask(Advise(game.seen()))
    if not advice.moves:
        raise Refusal("no_way_known")
    return game, advice.moves


def _on_the_table(session: Session) -> str | None:
    """The name of the player's exercise on the table, solved or not."""
    table = session.table or session.host.table_of(session.player)
    is_own = table and table.belongs_to(session.player)
    return table.saved.row.exercise if table and table.saved and is_own else None


def _next_offer(session: Session, name: str, kind: Kind | None) -> Offer | None:
    return choice.next_offer(session.store, session.player.id, name, kind, _on_the_table(session))


async def _opening(session: Session, name: str, offer: Offer) -> Game:
    if offer.source:
        return (await SavedGame.load(session.services, offer.source)).game.beginning(offer.start)
    if (guide := shipped.guide(name)) and guide.name == offer.name:
        return guide.opening.copy()
    endgame = next(each for each in shipped.endgames(name) if each.name == offer.name)
    game = Game.deal(name, endgame.deal)
    await session.services.slicer.collect(map(game.play, endgame.moves.split()))
    return game


async def _lay(session: Session, name: str, game: Game, cost: float | None) -> None:
    """Each given move of `game` is a step of its own. The exercise before it is dropped."""
    steps = await session.services.slicer.collect(game.history.written_steps())
    table, store, player = table_to_deal_on(session), session.store, session.player.id
    running, before, now = (
        laying.running_game(session),
        _on_the_table(session),
        session.services.clock.now(),
    )
    row = GameRow(
        *(0, secrets.token_hex(16), player, game.name, game.level),
        deal=None,
        cards=" ".join(map(str, game.cards)),
        origin="exercise",
        reward=None,
        daily=None,
        began=now,
        steps=len(steps),
        moves=game.move_count,
        touched=now,
        house_rules=game.house_rules,
        cost=cost,
        exercise=name,
        given_moves=game.move_count,
    )
    with laying.replacing(session, table):
        if before is None:
            store.players.set(player, INTERRUPTED, str(running.row.id) if running else "")
        elif before != name:
            store.exercises.mark_passed(player, before, now)
        row = store.games.add(row)
        store.steps.write(row.id, 0, steps)
        table.lay(session.player, SavedGame(session.services, row, game))
        store.games.drop_other_exercises(row)
    table.announce("start")
