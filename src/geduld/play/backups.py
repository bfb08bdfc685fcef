"""Backs up and restores all games and settings of the one player of a private store."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, takewhile

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import Refusal
from geduld.engine.spelling import plain_name
from geduld.engine.variant import Variant
from geduld.play import patiences
from geduld.play.damage import naming
from geduld.play.events import Notice
from geduld.play.merging import Merger
from geduld.play.player import OWN_NAME, house_rules_key
from geduld.play.settings import SETTINGS
from geduld.store import Store, StoreError, backup_challenges, backup_file, backup_games
from geduld.store.backup_file import Backup, Head
from geduld.store.backup_games import BadGame
from geduld.store.challenges import ChallengeRow
from geduld.store.games import GameRow


class Saving:
    """A backup in the making. Each game is read by itself, so others can go on playing."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._bad_games: list[BadGame] = []

    def lines(self) -> Iterator[str]:
        """The lines of the file. Every game is replayed, and a damaged one is left out."""
        store, player = self._store, self._store.players.local().id
        current = _current_game(store, player)
        name = self._name_of(current) if current and not current.exercise else None
        head = Head(_known(store.players.settings(player)), name, store.exercises.solved(player))
        games = (self._entries(player, game) for game in range(1, store.games.last_id() + 1))
        friends = map(self._friends_entries, store.challenges.latest_first(player))
        has_more = any(store.challenges.latest_first(player)) or store.games.has_unusual(player)
        number = 2 if has_more or patiences.in_settings(head.settings) else 1
        return backup_file.write(head, filter(None, chain(games, friends)), number)

    @property
    def complaint(self) -> Notice | None:
        """Names the games that were left out, if any were."""
        return naming("backup_left_out", self._bad_games) if self._bad_games else None

    def _entries(self, player: int, game_id: int) -> dict[str, object] | None:
        store, row = self._store, None
        try:
            with store.database.transaction():
                row = store.games.get(game_id)
                if row is None or row.exercise or row.player != player:
                    return None
                steps, name = store.steps.read(game_id), self._name_of(row)
            return backup_games.entries_of(row._replace(uid=name), steps)
        except Refusal as why:
            if isinstance(why, StoreError) and why.code != "store_damaged":
                raise
        store.database.damaged()  # has the next start repair it
        self._bad_games.append(BadGame.of(game_id, row._asdict() if row else {}))
        return None

    def _friends_entries(self, row: ChallengeRow) -> dict[str, object] | None:
        try:
            return backup_challenges.entries_of(row)
        except Refusal:
            self._store.database.damaged()
            self._bad_games.append(BadGame.of(row.id, row._asdict()))
            return None

    def _name_of(self, row: GameRow) -> str:
        """A file tells the versions of a game apart by a number after the uid."""
        earlier = takewhile(lambda other: other.id != row.id, self._store.games.versions(row))
        return f"{row.uid}.{count + 1}" if (count := len([*earlier])) else row.uid


def restore(store: Store, backup: Backup, on_table: int | None = None) -> Notice:
    """Merge a backup that has been read, wholly or not at all, and say what has happened.

    `on_table` is the id of the game that the player sees, by default the one last played.
    """
    player, theirs = store.players.local().id, None
    with store.database.transaction():
        before = _open_game(store, on_table) or _current_game(store, player)
        merger = Merger(store, player)
        for game, was_on_table in backup.games():
            game_id = merger.merge(game)
            theirs = game_id if was_on_table else theirs
        merger.finish()
        news = _settle_table(store, player, merger, before, theirs)
        news += _add_challenges(store, player, backup)
        settings = _fill_in_settings(store, player, backup.head.settings)
        solved = {*backup.head.solved} - {*store.exercises.solved(player)}
        store.exercises.mark_solved(player, solved)
    if backup.bad_games:
        bad_games, whys = zip(*backup.bad_games, strict=True)
        news.append(naming("restore_left_out", bad_games, "line", why=whys[0]))
    counts: dict[str, object] = {
        "added": merger.added,
        "updated": merger.updated,
        "settings": settings,
    }
    if any(counts.values()) or news:
        return Notice("restored", counts, tuple(news))
    return Notice("restored_exercises" if solved else "nothing_to_restore", {"count": len(solved)})


def take_in(store: Store, other: Store) -> Notice:
    """Merge the games and settings of another store, as if through a backup."""
    with tempfile.TemporaryFile() as file, closing(Backup()) as backup:
        file.writelines(line.encode() for line in Saving(other).lines())
        file.seek(0)
        backup.read_at_once(file)
        return restore(store, backup)


def _current_game(store: Store, player: int) -> GameRow | None:
    return _open_game(store, store.players.current_game(player))


def _open_game(store: Store, game_id: int | None) -> GameRow | None:
    row = store.games.get(game_id) if game_id else None
    return row if row and row.outcome is None else None


def _settle_table(
    store: Store, player: int, merger: Merger, before: GameRow | None, theirs: int | None
) -> list[Notice]:
    """Say what has become of the game on the table, and of others that were open.

    The backup's game takes its place only if that one is new, and nothing was begun here.
    """
    news, ended = [], merger.ended
    here = store.games.get(before.id) if before else None
    if before and here and here.outcome:
        news.append(Notice("restore_won" if here.outcome == "won" else "restore_gave_up"))
        here, ended = None, ended - (before.revision > 0)
        if store.players.current_game(player) == before.id:
            store.players.set_current_game(player, None)
    elif before and here and here.revision != before.revision:
        news.append(Notice("restore_moved", {"count": here.moves}))
    if ended:
        news.append(Notice("restore_ended", {"count": ended}))
    is_begun = here and (here.revision or here.shelved or here.exercise)
    new = _open_game(store, theirs) if theirs and merger.has_changed(theirs) else None
    if new and not is_begun and not (here and here.id == new.id):
        store.players.set_current_game(player, new.id)
        store.players.set(player, "game", new.game)
        news.append(Notice("restore_laid", {"game": new.variant.patience.title}))
    return news


def _add_challenges(store: Store, player: int, backup: Backup) -> list[Notice]:
    """Take in the friends' games that are new here."""
    added = sum(store.challenges.add(row._replace(player=player)) for row in backup.challenges())
    return [Notice("restore_challenges", {"count": added})] if added else []


def _fill_in_settings(store: Store, player: int, theirs: dict[str, str]) -> int:
    """Take over the settings that have never been made here, and return how many they are."""
    ours = store.players.settings(player)
    new = {name: value for name, value in _known(theirs).items() if name not in ours}
    for name, value in new.items():
        store.players.set(player, name, value)
    return len(new)


def _known(settings: dict[str, str]) -> dict[str, str]:
    """The settings and house rules that mean something to this version of Geduld."""
    known = {name: settings[name] for name in SETTINGS if settings.get(name) in SETTINGS[name]}
    own = patiences.in_settings(settings)
    known |= {patiences.setting_for(patience): patience.key for patience in own}
    for game in (*CATALOGUE, *(patience.key for patience in own)):
        if isinstance(rules := settings.get(key := house_rules_key(game)), str):
            with suppress(Refusal):
                known[key] = Variant.of(game, rules=rules).rules
    if isinstance(name := settings.get(OWN_NAME), str) and plain_name(name):
        known[OWN_NAME] = plain_name(name)
    return known
