"""Random histories on three devices. Each seed is one history."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import permutations

import pytest


class History:
    """Plays at random, and notes each result and the most EP that a win of each deal has earned."""

    def __init__(self, seed, devices, winning):
        self.chance, self.devices, self.winning = random.Random(seed), devices, winning
        self.results = set()
        self.points = Counter()

    def step(self):
        here, there = self.chance.sample(self.devices, 2)
        roll = self.chance.random()
        if roll < 0.22:
            self.restore(here, there)
        elif not (here.game and here.game["status"] != "won") or roll < 0.27:
            self.begin(here)
        elif roll < 0.42 and here.game["can_undo"]:
            here("undo")
        elif roll < 0.46 and here.game["can_redo"]:
            here("redo")
        elif roll < 0.52:
            self.finish(here, lambda: here("abort"))
        elif roll < 0.62:
            self.win(here)
        else:
            here.play([self.chance.choice(here.game["legal"][:2])["move"]])

    def begin(self, here):
        if self.chance.random() < 0.6 and here.page("resume")["type"] == "done":
            return
        if self.chance.random() < 0.5:
            here("deal", game="kontraer", deal=str(self.chance.randint(1, 2)))
        else:  # the lucky deal, which is played for EP
            here("switch", game="koenigsbergerin")("switch", game="kontraer")
            self.finish(here, lambda: here("new", game="kontraer"))

    def win(self, here):
        if int(here.game["deal"]) not in (1, 2):
            while here.game["can_undo"]:
                here("undo")
            self.finish(here, lambda: here.play(self.winning))

    def finish(self, here, action):
        action()
        for game in here.games:
            self.results |= {result_of(game)} - {None}
            self.points[game["deal"]] = max(self.points[game["deal"]], game["points"])

    def restore(self, here, there):
        before, shown = [*here.games, *there.games], here.game
        told = here.restore(there.backup())
        assert_holds(here.games, before)
        is_same = [game and (game["id"], game["piles"]) for game in (shown, here.game)]
        assert is_same[0] == is_same[1] or "table" in told


def line_of(game):
    return tuple(" ".join(game["steps"] + game["undone"]).split())


def result_of(game):
    is_result = game["outcome"] in ("won", "lost")
    return (game["uid"][:32], game["outcome"], line_of(game)) if is_result else None


def assert_holds(games, others):
    """No move and no result of the others is missing, and nothing is there twice."""
    for other in others:
        line, same = (
            line_of(other),
            [game for game in games if game["uid"][:32] == other["uid"][:32]],
        )
        assert any(line_of(game)[: len(line)] == line for game in same)
    assert {*map(result_of, games), None} == {*map(result_of, others), None}
    versions = Counter((game["uid"][:32], line_of(game), game["outcome"]) for game in games)
    assert max(versions.values(), default=1) == 1


def summary(device):
    """All that a player can see of the games: their moves, results, EP and what is at stake."""
    games = {
        (game["uid"], game["outcome"], line_of(game), len(game["steps"]), game["points"])
        for game in device.games
    }
    stakes = {
        (game["uid"], game["reward"] and not game["revealed"] and (game["helped"],))
        for game in device.games
        if game["outcome"] is None
    }
    return games, stakes, device.score


def clone(device, devices, path):
    with closing(sqlite3.connect(path)) as copy:
        device.house.store.database._connection.backup(copy)
    return devices(path)


@pytest.mark.parametrize("seed", range(8))
def test_exchanges_lose_and_double_nothing_in_any_order(devices, lucky, tmp_path, seed):
    winning, three = lucky(), [devices() for _ in range(3)]
    history = History(seed, three, winning)
    three[0]("start")
    three[1].restore(three[0].backup())
    three[2]("start")  # the same deal for EP, but a game of its own
    for _ in range(50):
        history.step()

    files, summaries = [device.backup() for device in three], []
    for first, *others in permutations(range(3)):
        merged = clone(three[first], devices, tmp_path / "clone")
        for other in others:
            merged.restore(files[other])
        summaries.append(summary(merged))
    for here, there in [*permutations(three, 2)] * 2:  # passing on what others have merged
        here.restore_once(there.backup())
    summaries += map(summary, three)
    assert all(each == summaries[0] for each in summaries)

    assert {*map(result_of, three[0].games)} - {None} == history.results
    assert three[0].score[2] == history.points.total()
    for here, there in permutations(three, 2):
        assert "already have" in here.restore_once(there.backup())
