"""Private tables that exchange backups."""

import hashlib
import io
import json
from pathlib import Path

from geduld.play.actions import backup
from tests.visits import Page

FIXTURE = Path(__file__).parent / "fixtures" / "format-1.geduld-backup"


def holds_the_fixture(backup):
    """Whether a backup has the fixture's two finished games, with all that was stored of them."""
    saved = [json.loads(line) for line in backup.splitlines()]
    finished = [json.loads(line) for line in FIXTURE.read_bytes().splitlines()[1:3]]
    return all(any(game.items() <= line.items() for line in saved) for game in finished)


class Device:
    """A private table with a database of its own. Each message takes a second on `clock`."""

    def __init__(self, house, clock, name=None):
        self.house, self.clock = house, clock
        self.page: Page = house.open_tab(name)

    def __call__(self, kind, **fields):
        self.clock.time += 1
        answer = self.page(kind, **{"confirmed": True, **fields})
        assert answer["type"] == "done", answer
        return self

    def play(self, moves):
        for move in moves:
            self("move", move=move)
        return self

    def ask(self, kind):
        return self(kind).page.last(kind)

    def backup(self):
        return self.ask("backup")["text"].encode()

    def restore_once(self, data):
        """Returns what the player is told."""
        self.house.call(backup.restore, self.page.session, io.BytesIO(data))
        return self.page.last("notice")["text"]

    def restore(self, data):
        """A second restore of the same file must change nothing."""
        told, once = self.restore_once(data), self.backup()
        self.restore_once(data)
        assert self.page.last("notice")["code"] == "nothing_to_restore"
        assert self.backup() == once
        return told

    @property
    def games(self):
        return [json.loads(line) for line in self.backup().splitlines()[1:-1]]

    @property
    def game(self):
        return self.page.last("state")["game"]

    @property
    def lines(self):
        """The moves in force of every game, sorted."""
        return sorted(" ".join(game["steps"]) for game in self.games)

    @property
    def score(self):
        """Games played, games won and EP."""
        stats = self.ask("stats")
        played, won = (sum(row[key] for row in stats["rows"]) for key in ("played", "won"))
        return played, won, stats["points"]


def exchange(one, other):
    for _ in range(2):
        one.restore(other.backup())
        other.restore(one.backup())


def resealed(data, change):
    """A backup whose objects went through `change`, with a checksum that is right again."""
    objects = [json.loads(line) for line in data.splitlines()[:-1]]
    change(objects)
    body = "".join(json.dumps(each) + "\n" for each in objects).encode()
    return body + json.dumps({"sha256": hashlib.sha256(body).hexdigest()}).encode()
