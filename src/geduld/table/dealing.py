"""Actions that change which game lies on a table."""

import time
from contextlib import nullcontext

from geduld.engine import deals
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.games import GAMES, find_game, rules_for
from geduld.engine.rules import Rules
from geduld.store.games import Barred, GameRow
from geduld.table import playing
from geduld.table.access import at_table, dealers_table, free_table, ration, readable_game
from geduld.table.match import Match
from geduld.table.people import Visitor
from geduld.table.table import Table


async def start(visitor: Visitor, level: int | None = None, *, give_up: bool = False) -> None:
    """Deal at random. A running game is in the way, unless it is stuck or `give_up` is set."""
    _refuse_start(visitor, give_up)
    name = visitor.game_name
    rules = rules_for(name, visitor.levels.get(name) if level is None else level)
    game = await _random_deal(visitor, rules, visitor.player.setting("winnable_only") == "on")
    _refuse_start(visitor, give_up)
    _begin(visitor, game, None, give_up=True)


async def start_winnable(visitor: Visitor, name: str, level: int | None = None) -> None:
    """Start a random deal that is proved winnable, and put a running game aside."""
    _begin(visitor, await _random_deal(visitor, rules_for(name, level), winnable=True), None)


async def start_daily(visitor: Visitor, name: str | None = None) -> None:
    """Start the deal of the day of a game, by default the table's, or go on with it."""
    table, day = dealers_table(visitor), deals.today()
    name, today = name or visitor.game_name, day.isoformat()
    for row in visitor.hall.store.games.open_games(visitor.player.id):
        if (row.game, row.daily) == (name, today):
            _pick_up(visitor, row)
            return
    with table.searching() if table else nullcontext():
        number = await visitor.hall.searches.daily_deal(visitor, name, day)
    _begin(visitor, Game.deal(name, number, None), "daily", daily=today)


def start_deal(visitor: Visitor, name: str, number: int, level: int | None = None) -> None:
    """Start a deal by its number, and put a running game aside."""
    game = Game.deal(name, number, rules_for(name, level).level)
    _begin(visitor, game, "chosen")


def follow_link(visitor: Visitor, name: str, number: int, level: int | None = None) -> None:
    """Like `start_deal`, but a link that is opened twice leads to the same game."""
    rules, table = rules_for(name, level), dealers_table(visitor)
    match = table.running if table else None
    if table and match and (match.game.rules, match.row.deal) == (rules, number):
        visitor.tell(table.state("resume"))
    else:
        start_deal(visitor, name, number, level)


def load(visitor: Visitor, game: Game) -> None:
    """Go on with a game from a record, and put a running game aside."""
    _begin(visitor, game, "loaded")


def again(visitor: Visitor, game_id: int | None = None, after: int | None = None) -> None:
    """The same deal from its start, or once more from the position `after` that many moves."""
    match = readable_game(visitor, game_id)
    if match.row.player != visitor.player.id and after:
        raise Refusal("no_such_game", id=match.row.id)
    last = match.game.move_count - match.game.position.won
    if after is not None and not 0 <= after <= last:
        raise Refusal("no_such_move", last=last)
    if match.open and after is not None:
        playing.go_back_to(visitor, after)
        return
    game = match.game.beginning(after or 0)
    daily = match.row.daily if match.row.daily == deals.today().isoformat() else None
    _begin(visitor, game, "repeated", daily, give_up=match.open)


def abort(visitor: Visitor) -> None:
    """Give up one's own game, or put aside that of a player who is not present."""
    table = visitor.table or dealers_table(visitor) or at_table(visitor)
    if table.catch_up():
        raise Refusal("stale")
    match, owner = table.running, table.owner
    if not match or not owner:
        raise Refusal("no_game")
    own = visitor.plays
    if not own:
        _refuse_while_present(table)
    with table.changing():
        if own:
            match.give_up()
        table.lay(owner, None)
    for reader in {*table.visitors, *visitor.hall.visitors_of(owner.id)}:
        code = ("gave_up" if own else "cleared") + ("_own" if reader.player.id == owner.id else "")
        reader.notify(code, name=visitor.player.name, owner=owner.name)
    table.announce("clear")


def switch(visitor: Visitor, name: str) -> None:
    """Change to another game, and go on with one of that kind that was put aside."""
    name = find_game(name)
    table, store = dealers_table(visitor), visitor.hall.store
    if table and table.running and table.layout.name == name:
        visitor.tell(table.state("resume"))
        return
    for row in store.games.open_games(visitor.player.id):
        if row.game == name:
            _pick_up(visitor, row)
            return
    table = free_table(visitor)
    aside = table.running
    with table.changing():
        table.lay(visitor.player, None)
        table.layout = GAMES[name].layout
        store.players.set(visitor.player.id, "game", name)
    _mention_aside(visitor, aside)
    table.announce("clear")


def resume(visitor: Visitor, game_id: int | None = None) -> None:
    """Pick up a game that was put aside: the one with this id, or the one last played."""
    here = visitor.table.running if visitor.table else None
    rows = visitor.hall.store.games.open_games(visitor.player.id)
    if game_id is None:
        wanted = [row for row in rows if not here or row.id != here.row.id]
    else:
        wanted = [row for row in rows if row.id == game_id]
    if not wanted:
        raise Refusal("nothing_aside") if game_id is None else Refusal("not_aside", id=game_id)
    dealers_table(visitor)
    _pick_up(visitor, wanted[0])


async def _random_deal(visitor: Visitor, rules: Rules, winnable: bool) -> Game:
    last = deals.LAST_DEAL if visitor.hall.shared else deals.LAST_SHORT_DEAL
    if winnable:
        with visitor.table.searching() if visitor.table else nullcontext():
            number = await visitor.hall.searches.winnable_deal(visitor, rules, last)
    else:
        number = deals.random_number(last)
    return Game.deal(rules.layout.name, number, rules.level)


def _refuse_start(visitor: Visitor, give_up: bool) -> None:
    table = dealers_table(visitor)
    if table and table.running and not give_up and table.running.game.status != "stuck":
        raise Refusal("already_running")


def _refuse_while_present(table: Table) -> None:
    limit = table.hall.rules.idle_seconds
    idle = min((time.monotonic() - v.last_active for v in table.owners_visitors()), default=limit)
    if idle < limit and table.owner:
        raise Refusal("player_is_present", name=table.owner.name, count=int(limit - idle) // 60 + 1)


def _begin(
    visitor: Visitor,
    game: Game,
    barred: Barred | None,
    daily: str | None = None,
    *,
    give_up: bool = False,
) -> None:
    table, hall, player = free_table(visitor), visitor.hall, visitor.player
    games, before = hall.store.games, _running_game(visitor)
    with table.changing():
        if table.running and give_up:
            table.running.give_up()
        if barred != "loaded" and games.was_dealt(player.id, game):
            barred = "repeated"
        elif barred in (None, "daily") and player.row.kind == "guest":
            barred = "guest"
        row = games.add(player.id, game, barred, daily)
        games.bar_copies(row)
        table.lay(player, Match(games, row, game))
    _mention_aside(visitor, before)
    hall.vacate_others(table)
    table.announce("start")


def _pick_up(visitor: Visitor, row: GameRow) -> None:
    ration(visitor, row)
    games, before = visitor.hall.store.games, _running_game(visitor)
    match = before if before and before.row.id == row.id else Match(games, row)
    table = free_table(visitor)
    if table.match is not match:
        with table.changing():
            match.refresh()
            table.lay(visitor.player, match)
        _mention_aside(visitor, None if before is match else before)
        visitor.hall.vacate_others(table)
    table.announce("resume")


def _running_game(visitor: Visitor) -> Match | None:
    """The player's running game, on whichever table."""
    table = visitor.hall.table_of(visitor.player)
    return table.running if table else None


def _mention_aside(visitor: Visitor, match: Match | None) -> None:
    if match and match.open:
        visitor.notify("put_aside", game=match.game.rules.layout.title)
