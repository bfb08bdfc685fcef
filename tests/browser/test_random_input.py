"""A seeded random run of taps, drags and keys moves no cards but those that the player chose."""

import json
import random

import pytest

from tests.browser.pages import DESK, SIDEWAYS, UPRIGHT
from tests.browser.positions import k7, kontraer

GESTURES = 120
KEYS = [*"12345678" * 2, *["Enter"] * 8, *"0fadz", "ArrowUp", "ArrowLeft", "Space", "Escape"]

# A choice of cards is written as "zone:index of its highest card".
_LOOK = """() => {
    const name = (spot) => spot && `${spot.parentElement.dataset.zone}:${spot.dataset.index}`;
    const middle = (spot) => {
        const {x, y, width, height} = spot.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
        held: name(document.querySelector(".spot[aria-pressed=true]")),
        cursor: name(document.querySelector(".spot[tabindex='0']")),
        spots: all(".spot").map(middle),
        promising: all(".spot").filter((spot) => /can move|fitting/.test(spot.ariaLabel))
            .map(middle),
    };
}"""
_HIT = """([x, y]) => {
    const hit = document.elementFromPoint(x, y);
    if (!hit.closest("#board")) return "control";
    return hit.matches(".spot") ? `${hit.parentElement.dataset.zone}:${hit.dataset.index}` : null;
}"""


class Witness:
    """Reads on the socket which cards each move took."""

    def __init__(self, page):
        self.moved, self._piles = [], []
        page.on("websocket", lambda socket: socket.on("framereceived", self._read))

    def _read(self, frame):
        event = json.loads(frame)
        if event["type"] != "state" or not event["game"]:
            return
        for move in event["moves"] if event["cause"] == "move" else ():
            index = len(self._piles[move["source"]]["cards"]) - move["count"]
            self.moved.append(
                "stock:-1" if move["kind"] == "draw" else f"p{move['source']}:{index}"
            )
        self._piles = event["game"]["piles"]


def point(tab, seen, chance):
    """A point on the board, mostly on a card that can move or take cards, and what it hits."""
    while True:
        x, y = chance.choice(
            chance.choice([seen["spots"], *[seen["promising"] or seen["spots"]] * 3])
        )
        if chance.random() < 0.2:
            y = chance.uniform(60, tab.page.viewport_size["height"] - 60)
        if (hit := tab.page.evaluate(_HIT, [x, y])) != "control":
            return (x, y), hit


def gesture(tab, chance):
    """Do something at random. Return its name and the choices of cards that it may move."""
    seen, kind = (
        tab.page.evaluate(_LOOK),
        chance.choice(["tap"] * 4 + ["key"] * 3 + ["double", "drag"]),
    )
    if kind == "key":
        tab.page.keyboard.press(key := chance.choice(KEYS))
        on_stock = key in ("Enter", "Space") and seen["cursor"] == "stock:-1"
        if key == "d" or on_stock:
            return key, {"stock:-1"}
        return key, {seen["held"] or (seen["cursor"] if key == "a" else None)}
    start, hit = point(tab, seen, chance)
    if kind == "drag":
        end = start
        while abs(end[0] - start[0]) < 30:
            end, _ = point(tab, seen, chance)
        tab.drag(start, end)
        return kind, {hit}
    tab.press(*start, times=1 if kind == "tap" else chance.choice([2, 3]))
    plays_what_it_hits = kind == "double" or hit == "stock:-1"
    return kind, {seen["held"], hit if plays_what_it_hits else None}


@pytest.mark.parametrize(
    ("game", "size", "touch"),
    [(k7(25), DESK, False), (k7(131), SIDEWAYS, True), (kontraer(), UPRIGHT, True)],
    ids=["mouse", "sideways", "upright"],
)
def test_random_input_moves_only_the_chosen_cards(visit, server, game, size, touch):
    tab, chance = visit(server.url, size=size, touch=touch), random.Random(1)
    witness = Witness(tab.page)
    tab.go(server.url).load(game)
    moves = 0
    for step in range(GESTURES):
        name, chosen = gesture(tab, chance)
        tab.settle()
        assert len(witness.moved) <= 1, (step, name)
        assert set(witness.moved) <= chosen, (step, name)
        moves += len(witness.moved)
        witness.moved.clear()
    assert moves >= 10
