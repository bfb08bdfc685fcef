"""Looks at everything that one player has stored, in a way that every release understands."""

STATE = "id level deal daily status piles foundations move_count points can_undo can_redo"
LISTED = "id game level deal state moves points"
RESULTS = "game level played won streak best_streak best_seconds points"
SETTINGS = (
    "language theme autoplay difficulty live four_colours left_handed pointing mode colour charset"
)


def picked(message, keys):
    return {key: message[key] for key in keys.split()}


def ask(page, kind, **fields):
    answer = page.send(kind, confirmed=True, **fields)
    assert answer["type"] == "done", answer


def type_lines(page, *lines):
    for line in lines:
        ask(page, "command", line=line)
        if page.heard[-2].get("asking"):
            ask(page, "command", line="ja")


def observe(page):
    """Settings, results, each finished game's record, and each open game with its redo steps."""
    ask(page, "stats")
    ask(page, "games")
    stats, games = page.last("stats"), page.last("games")["games"]
    seen = {
        "settings": picked(page.last("settings")["values"], SETTINGS),
        "on_table": (page.last("state")["game"] or {}).get("id"),
        "points": stats["points"],
        "results": [picked(row, RESULTS) for row in stats["rows"] if row["played"]],
        "games": {str(game["id"]): picked(game, LISTED) for game in games},
    }
    for number, game in seen["games"].items():
        if game["state"] in ("running", "aside"):
            game |= _open_game(page, number)
        else:
            ask(page, "record", game_id=int(number))
            game["record"] = " ".join(page.last("record")["text"].split())
    return seen


def _open_game(page, number):
    if str((page.last("state")["game"] or {}).get("id")) != number:
        type_lines(page, f"weiter {number}")
    seen = {"table": picked(page.last("state")["game"], STATE)}
    for line in "vor alles", "zurueck":
        page.send("command", line=line)
        seen[line] = picked(page.last("state")["game"], "piles foundations move_count")
    return seen
