"""Actions that ask the coach or the solver. Help marks the game before it is given."""

from geduld.engine import changes
from geduld.engine.errors import Refusal
from geduld.solver.results import Advice, Solution
from geduld.table import playing, scoring
from geduld.table.access import at_table, own_game, ration, readable_game
from geduld.table.events import Hint, Judged, Past, Progress, Reviewed, Solved
from geduld.table.match import Match
from geduld.table.people import NeedsConfirmation, Visitor
from geduld.table.table import Table
from geduld.texts.narration import turning_moves

VERDICT_SECONDS = 5.0
REVIEW_SECONDS = 4.0


async def hint(visitor: Visitor) -> None:
    """The first hint on a position says where to look; the next gives the move."""
    table, match = _game_to_search(visitor)
    if (advice := match.rest_of_plan()) is None:
        with table.searching():
            advice = await visitor.hall.searches.advise(visitor, match.game)
        match.keep_plan(advice)
    table.mark_helped()
    asked_before, match.hinted = match.hinted == match.row.revision, match.row.revision
    visitor.tell(_hint(match, advice, asked_before))


async def winnable(visitor: Visitor) -> None:
    """Say whether the game can still be won."""
    visitor.tell(Judged((await _solve(visitor)).verdict))


async def solution(visitor: Visitor, *, confirmed: bool = False) -> None:
    """Lay a winning line out as redo steps. The game then earns nothing."""
    table, match = _game_to_search(visitor)
    ask_before_revealing(match, "solution", confirmed)
    found = await _solve(visitor)
    if found.verdict != "winnable":
        visitor.tell(Judged(found.verdict))
        return
    with table.changing():
        match.offer(found.moves)
    table.announce("sync")
    visitor.tell(Solved(tuple(map(str, found.moves))))


async def rescue(visitor: Visitor) -> None:
    """Go back to the last position that is known to be winnable."""
    table, match = _game_to_search(visitor)
    with table.searching():
        last = await visitor.hall.searches.last_winnable(visitor, match.game, REVIEW_SECONDS)
    table.mark_helped()
    if last is None:
        raise Refusal("no_winnable_position")
    if last == match.game.move_count:
        visitor.tell(Judged("winnable"))
        return
    playing.go_back_to(visitor, last)
    visitor.notify("rescued", count=match.game.move_count)


async def review(visitor: Visitor, game_id: int | None = None) -> None:
    """Find where a game turned. On a running game that counts as a verdict."""
    match = readable_game(visitor, game_id)
    if game_id is None and match.open and not match.game.move_count:
        match = _game_before(visitor)  # the one that was just given up is meant
    game = match.game.copy()
    search = visitor.hall.searches.review(
        visitor, game, REVIEW_SECONDS, lambda share: visitor.tell(Progress(share))
    )
    if match.open:
        with (table := at_table(visitor)).searching():
            found = await search
        table.mark_helped()
    else:
        found = await search
    losing, better = turning_moves(game, found)
    visitor.reviewed = match.row.id
    own = match.row.player == visitor.player.id
    visitor.tell(Reviewed(match.row.id, game.rules.layout, found, losing, better, can_retry=own))


def show_past(visitor: Visitor, game_id: int | None, after: int) -> None:
    """Show a game's table as it was after some of its moves."""
    match = readable_game(visitor, game_id)
    game = match.game
    if not 0 <= after <= game.move_count:
        raise Refusal("no_such_move", last=game.move_count)
    following = game.change(after) if after < game.move_count else None
    visitor.tell(Past(match.row.id, after, game.view(after), following))


def ask_before_revealing(match: Match, what: str, confirmed: bool) -> bool:
    """Whether showing hidden cards costs this game anything. Unless `confirmed`, ask first."""
    costs = match.open and match.row.barred in (None, "daily")
    if costs and not confirmed:
        if match.row.daily:
            raise NeedsConfirmation("confirm_daily")
        raise NeedsConfirmation(f"confirm_{what}", points=scoring.stake(match.row).points)
    return costs


def _game_before(visitor: Visitor) -> Match:
    latest = visitor.hall.store.games.latest(visitor.player.id, 10)
    for row in latest:
        if row.outcome and row.moves:
            return readable_game(visitor, row.id)
    raise Refusal("nothing_to_review")


def _game_to_search(visitor: Visitor) -> tuple[Table, Match]:
    table, match = own_game(visitor)
    ration(visitor, match.row)
    return table, match


async def _solve(visitor: Visitor) -> Solution:
    table, match = _game_to_search(visitor)
    with table.searching():
        found = await visitor.hall.searches.solve(visitor, match.game, VERDICT_SECONDS)
    if table.catch_up():
        raise Refusal("stale")
    if found.verdict != "unknown":
        table.mark_helped()
    return found


def _hint(match: Match, advice: Advice, asked_before: bool) -> Hint:
    if not advice.moves:
        return Hint(2, None, None, advice.reasons[0])
    move = advice.moves[0]
    if not asked_before:
        return Hint(1, move.source, None, None)
    change = changes.foreseen(match.game.rules, match.game.position, move)
    return Hint(2, move.source, change, advice.reasons[0])
