"""Actions that change which game lies on a table."""

import time

from geduld.engine import deals
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.games import GAMES, find_game, rules_for
from geduld.engine.rules import Rules
from geduld.store.games import Barred, GameRow
from geduld.table import playing
from geduld.table.access import at_table, free_table, ration, readable_game
from geduld.table.match import Match
from geduld.table.people import Visitor
from geduld.table.table import Table


async def start(visitor: Visitor, level: int | None = None, *, give_up: bool = False) -> None:
    """Deal at random. A running game is in the way, unless it is stuck or `give_up` is set."""
    table = _table_for_start(visitor, give_up)
    name = table.layout.name
    rules = rules_for(name, visitor.levels.get(name) if level is None else level)
    game = await _random_deal(visitor, rules, visitor.player.setting("winnable_only") == "on")
    _begin(visitor, _table_for_start(visitor, give_up), game, None, give_up=True)


async def start_winnable(visitor: Visitor, name: str, level: int | None = None) -> None:
    """Start a random deal that is proved winnable, and put a running game aside."""
    game = await _random_deal(visitor, rules_for(name, level), winnable=True)
    _begin(visitor, free_table(visitor), game, None)


async def start_daily(visitor: Visitor, name: str | None = None) -> None:
    """Start the deal of the day of a game, by default the table's, or go on with it."""
    table, day = free_table(visitor), deals.today()
    name, today = name or table.layout.name, day.isoformat()
    for row in visitor.hall.store.games.open_games(visitor.player.id):
        if (row.game, row.daily) == (name, today):
            _pick_up(visitor, table, row)
            return
    with table.searching():
        number = await visitor.hall.searches.daily_deal(visitor, name, day)
    _begin(visitor, free_table(visitor), Game.deal(name, number, None), "daily", daily=today)


def start_deal(visitor: Visitor, name: str, number: int, level: int | None = None) -> None:
    """Start a deal by its number, and put a running game aside."""
    game = Game.deal(name, number, rules_for(name, level).level)
    _begin(visitor, free_table(visitor), game, "chosen")


def follow_link(visitor: Visitor, name: str, number: int, level: int | None = None) -> None:
    """Like `start_deal`, but a link that is opened twice leads to the same game."""
    table, rules = free_table(visitor), rules_for(name, level)
    if table.running and (table.running.game.rules, table.running.row.deal) == (rules, number):
        visitor.tell(table.state("resume"))
    else:
        start_deal(visitor, name, number, level)


def load(visitor: Visitor, game: Game) -> None:
    """Go on with a game from a record, and put a running game aside."""
    _begin(visitor, free_table(visitor), game, "loaded")


def again(visitor: Visitor, game_id: int | None = None, after: int | None = None) -> None:
    """The same deal from its start, or once more from the position `after` that many moves."""
    match = readable_game(visitor, game_id)
    if match.row.player != visitor.player.id and after:
        raise Refusal("no_such_game", id=match.row.id)
    if after is not None and not 0 <= after <= match.game.move_count:
        raise Refusal("no_such_move", last=match.game.move_count)
    if match.open and after is not None:
        playing.go_back_to(visitor, after)
        return
    game = match.game.beginning(after or 0)
    _begin(visitor, free_table(visitor), game, "repeated", match.row.daily, give_up=match.open)


def abort(visitor: Visitor) -> None:
    """Give up one's own game, or put aside that of a player who is not present."""
    table = at_table(visitor)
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
    table, store = free_table(visitor), visitor.hall.store
    if table.running and table.layout.name == name:
        visitor.tell(table.state("resume"))
        return
    for row in store.games.open_games(visitor.player.id):
        if row.game == name:
            _pick_up(visitor, table, row)
            return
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
    _pick_up(visitor, free_table(visitor), wanted[0])


async def _random_deal(visitor: Visitor, rules: Rules, winnable: bool) -> Game:
    last = deals.LAST_DEAL if visitor.hall.shared else deals.LAST_SHORT_DEAL
    if winnable:
        with at_table(visitor).searching():
            number = await visitor.hall.searches.winnable_deal(visitor, rules, last)
    else:
        number = deals.random_number(last)
    return Game.deal(rules.layout.name, number, rules.level)


def _table_for_start(visitor: Visitor, give_up: bool) -> Table:
    table = free_table(visitor)
    if table.running and not give_up and table.running.game.status != "stuck":
        raise Refusal("already_running")
    return table


def _refuse_while_present(table: Table) -> None:
    limit = table.hall.rules.idle_seconds
    idle = min((time.monotonic() - v.last_active for v in table.owners_visitors()), default=limit)
    if idle < limit and table.owner:
        raise Refusal("player_is_present", name=table.owner.name, count=int(limit - idle) // 60 + 1)


def _begin(
    visitor: Visitor,
    table: Table,
    game: Game,
    barred: Barred | None,
    daily: str | None = None,
    *,
    give_up: bool = False,
) -> None:
    games, player, before = visitor.hall.store.games, visitor.player, table.running
    with table.changing():
        if before and give_up:
            before.give_up()
        if barred != "loaded" and games.was_dealt(player.id, game):
            barred = "repeated"
        elif barred in (None, "daily") and player.row.kind == "guest":
            barred = "guest"
        table.lay(player, Match(games, games.add(player.id, game, barred, daily), game))
    _mention_aside(visitor, before)
    visitor.hall.vacate_others(table)
    table.announce("start")


def _pick_up(visitor: Visitor, table: Table, row: GameRow) -> None:
    if not (before := table.running) or before.row.id != row.id:
        ration(visitor, row)
        games = visitor.hall.store.games
        with table.changing():
            table.lay(visitor.player, Match(games, games.get(row.id) or row))
        _mention_aside(visitor, before)
        visitor.hall.vacate_others(table)
    table.announce("resume")


def _mention_aside(visitor: Visitor, match: Match | None) -> None:
    if match and match.open:
        visitor.notify("put_aside", game=match.game.rules.layout.title)
