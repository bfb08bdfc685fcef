"""Tells the player which games are damaged, and what a repair has done."""

from collections.abc import Sequence

from geduld.engine.catalogue import CATALOGUE
from geduld.play.events import Notice
from geduld.store.backup_games import BadGame
from geduld.store.repair import Repair

MOST_NAMED = 10


def naming(code: str, games: Sequence[BadGame], by: str = "id", **details: object) -> Notice:
    """A notice that counts the games and names the first of them, by their `id` or `line`."""
    names: list[object] = [
        Notice(f"game_by_{by}", {"number": number, "game": CATALOGUE[game].title, "deal": deal})
        if game
        else Notice(f"only_{by}", {"number": number})
        for number, game, deal in games[:MOST_NAMED]
    ]
    names += ["…"] * (len(games) > MOST_NAMED)
    return Notice(code, {"count": len(games), "games": names, **details})


def report(repair: Repair, advice: str) -> Notice:
    """What a repair has kept and lost. `advice` is the code of the sentence that ends it."""
    parts = [
        naming(code, games)
        for code, games in (("repair_cut", repair.cut_short), ("repair_lost", repair.lost))
        if games
    ]
    parts.append(Notice(advice, {"path": str(repair.damaged_file)}))
    return Notice("repaired", {"count": repair.games}, tuple(parts))
