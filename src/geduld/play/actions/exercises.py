"""Actions that begin, repeat and end exercises. A running game waits meanwhile, unchanged."""

import asyncio
import secrets
from contextlib import suppress

from geduld.engine.catalogue import CATALOGUE, find_patience
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play import costs
from geduld.play.actions import laying
from geduld.play.actions.access import own_game, table_to_deal_on
from geduld.play.events import ExerciseList
from geduld.play.exercises import attempt, choice, shipped, tasks
from geduld.play.exercises.choice import Mistake, Offer, Wish
from geduld.play.exercises.shipped import Line
from geduld.play.saved_game import SavedGame
from geduld.play.session import Session
from geduld.solver.questions import Advise
from geduld.store.games import GameRow

INTERRUPTED = "interrupted"
"""The stored setting with the id of the game that was running when the exercises began."""
COSTING_SECONDS = 15.0


async def begin(session: Session, wish: Wish) -> None:
    """Lay out the exercise that the player asks for, by default the next in the table's game.

    A theme without a kind means a drill, in another patience if this one has none on it.
    """
    meant = find_patience(wish.game or laying.game_to_deal(session))
    if meant.is_own and not wish.theme:
        raise Refusal("no_exercises_for_own", game=meant.title)
    game = session.built_in_game(meant.key)
    if wish.theme and wish.kind in (None, "drill"):
        game = game if wish.game else shipped.drilled_in(game, wish.theme) or game
        wish = wish._replace(kind="drill")
    offer = _numbered(session, game, wish) if wish.number is not None else None
    offer = offer or await _next(session, game, wish)
    source = offer.source
    cost = source.own.cost if isinstance(source, Mistake) else None
    task = tasks.for_exercise(offer.task) if offer.task else None
    await _lay(session, offer.name, await _opening(session, game, offer), cost, task)


async def list_all(
    session: Session, name: str | None = None, seconds: float = 0.0, *, search: bool = True
) -> None:
    """Tell a patience's exercises, with those that a search of its games yields in that time."""
    game, player = session.built_in_game(name), session.player.id
    if search:
        session.costing.start(game, with_tasks=True)
    await session.wait_for_costs(seconds)
    groups = choice.groups(session.store, player, game)
    weak = [each.theme for each in costs.weaknesses_in(session.store, player, game)]
    session.tell(ExerciseList(game, groups, weak, session.costing.waiting))


async def try_again(session: Session, saved: SavedGame) -> None:
    """Lay an exercise out as it began."""
    row = saved.row
    if row.player != session.player.id or row.exercise is None:
        raise Refusal("no_such_game", id=row.id)
    await _lay(session, row.exercise, saved.game.beginning(row.given_moves), row.cost, row.tasks)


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
    if task := tasks.of_exercise(row):
        return game, task.solution
    with table.searching():
        advice = await session.ask(Advise(game.seen()))
    if not advice.moves:
        raise Refusal("no_way_known")
    return game, advice.moves


def _on_the_table(session: Session) -> str | None:
    """The name of the player's exercise on the table, solved or not."""
    table = session.table if session.plays else session.host.table_of(session.player)
    return table.saved.row.exercise if table and table.saved else None


def _numbered(session: Session, game: str, wish: Wish) -> Offer:
    if wish.kind is None or (wish.kind == "drill" and wish.theme is None):
        raise Refusal("number_of_what")
    fitting = list(filter(wish.fits, choice.offers(session.store, session.player.id, game)))
    if not fitting:
        raise _none_like(game, wish)
    for offer in fitting:
        if offer.number == wish.number:
            return offer
    raise Refusal("no_such_exercise", count=fitting[-1].number)


async def _next(session: Session, game: str, wish: Wish) -> Offer:
    """Before a drill or an endgame comes unasked, the last games are searched for decisions."""
    store, player, current = session.store, session.player.id, _on_the_table(session)

    def is_fresh(offer: Offer | None) -> bool:
        """Whether it is new to the player, and no later game may yet give a better one."""
        if offer is None or offer.name == current or offer.kind not in ("guide", "decision"):
            return False
        if isinstance(offer.source, Mistake):
            waiting = costs.unfinished(store, player, game, with_tasks=True)
            if waiting and waiting[0].touched > offer.source.game.touched:
                return False
        return not any(store.exercises.acquaintance(player, offer.name))

    offer = choice.next_offer(store, player, game, wish, current)
    is_in_series = attempt.kind_of(current or "") in ("drill", "endgame")
    if wish.kind == "decision" or not (wish.kind or is_in_series):
        session.costing.start(game, with_tasks=True)
        with table_to_deal_on(session).searching(), suppress(TimeoutError):
            async with asyncio.timeout(COSTING_SECONDS):
                while session.costing.waiting and not is_fresh(offer):
                    await session.wait_for_costs(COSTING_SECONDS, games=1)
                    offer = choice.next_offer(store, player, game, wish, current)
    if offer is None:
        raise _none_like(game, wish)
    return offer


def _none_like(game: str, wish: Wish) -> Refusal:
    if wish.kind == "drill":
        return Refusal("no_drills", title=CATALOGUE[game].title)
    return Refusal("no_guide" if wish.kind == "guide" else "no_exercise")


async def _opening(session: Session, name: str, offer: Offer) -> Game:
    if isinstance(source := offer.source, Mistake):
        saved = await SavedGame.load(session.services, source.game)
        return saved.game.beginning(source.own.start)
    if source is None:
        guide = shipped.guide(name)
        assert guide
        return guide.opening.copy()
    game = Game.deal(name, source.deal)
    await session.services.slicer.collect(map(game.play, source.moves.split()))
    return game


async def _lay(
    session: Session, name: str, game: Game, cost: float | None, task: str | None
) -> None:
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
        cards=game.cards_in_one_line,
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
        tasks=task,
        contest=store.games.contest_of(player, game.cards_in_one_line),
    )
    with laying.replacing(session, table):
        if before is None:
            store.players.set(player, INTERRUPTED, str(running.row.id) if running else "")
        last = before or store.players.settings(player).get(laying.LAST_EXERCISE, name)
        if last != name:
            store.exercises.mark_passed(player, last, now)
        store.players.set(player, laying.LAST_EXERCISE, name)
        row = store.games.add(row)
        store.steps.write(row.id, 0, steps)
        table.lay(session.player, SavedGame(session.services, row, game))
        store.games.drop_other_exercises(row)
    table.announce("start")
