"""The start of a race: everybody gets the deal, at a table of their own if they are here."""

import secrets

from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.play.player import Player
from geduld.play.saved_game import SavedGame
from geduld.play.table import Table
from geduld.server.hall.lobby import Lobby
from geduld.server.hall.races.race import Race, Racer
from geduld.store.games import GameRow


def deal(lobby: Lobby, race: Race, now: float) -> None:
    """Store all games in one transaction, so that a crash starts the race for all or for none."""
    store, game = lobby.store, Game.of(race.variant, race.contest.deal)
    contest = race.contest._replace(stage="running", starts=now)
    rows: dict[Racer, GameRow] = {}
    with store.database.transaction():
        store.contests.update(contest)
        for racer in race.racers:
            if player := store.players.get(racer.id):
                row = _new_row(Player(player, {}), game, contest.id, now)
                rows[racer] = store.games.add(row)
                _make_current(lobby, racer.player, rows[racer])
    race.contest, race.since, race.racers = contest, now, [*rows]
    for racer, row in rows.items():
        racer.row, racer.last_sign = row, now
        racer.count(game)


def lay_out(lobby: Lobby, race: Race) -> list[Table]:
    """Seat the racers at their games, and return the tables, which have yet to announce them."""
    game, tables = Game.of(race.variant, race.contest.deal), []
    for racer in race.racers:
        assert racer.row
        try:
            tables.append(
                _lay(lobby, racer.player, SavedGame(lobby.services, racer.row, game.copy()))
            )
        except Refusal:
            for session in lobby.sessions_of(racer.id):
                session.notify("race_game_waits", id=racer.row.id)
    return [*filter(None, tables)]


def _lay(lobby: Lobby, player: Player, saved: SavedGame) -> Table | None:
    """Someone who is neither here nor has a table finds the game on coming back."""
    sessions, own = lobby.sessions_of(player.id), lobby.table_of(player)
    lobby.forget_watched_table(player)
    latest = max(sessions, key=lambda session: session.last_active, default=None)
    if not (table := own or (latest and lobby.table_for(latest))):
        return None
    before = table.running
    with table.changing():
        table.lay(player, saved)
    for session in sessions:
        session.cancel()
        lobby.take_table(session, table)
        if before and before.row.shelved:
            session.notify("put_aside", game=before.game.rules.patience.title)
    return table


def _make_current(lobby: Lobby, player: Player, row: GameRow) -> None:
    """A game that runs on no table is put aside here, and one on a table by that table."""
    store = lobby.store
    before = store.games.get(store.players.current_game(player.id) or 0)
    is_begun = before and before.revision and not (before.outcome or before.exercise)
    if before and is_begun and not lobby.table_of(player):
        store.games.update(before, before._replace(shelved=row.began))
    store.players.set_current_game(player.id, row.id)


def _new_row(player: Player, game: Game, contest: int, now: float) -> GameRow:
    return GameRow(
        *(0, secrets.token_hex(16), player.id, game.variant.key, game.level, game.number),
        cards=game.cards_in_one_line,
        origin="random",
        reward=None if player.row.kind == "guest" else "points",
        daily=None,
        began=now,
        touched=now,
        house_rules=game.house_rules,
        contest=contest,
    )
