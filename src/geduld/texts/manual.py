"""The manual: one Markdown file per language, shown by the terminal and by the browser.

Each `# heading` starts a chapter. `[QS]` is a card. A fenced block whose info string is
`board GAME` is a diagram, written like `print(game)`: `f: AH - - -`, `0: #x4 9H`, `1: # # 7C`.
"""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from geduld.engine.cards import Card, read_card
from geduld.engine.errors import Refusal, excerpt
from geduld.engine.games import GAMES, fold, rules_for
from geduld.engine.position import Pile, Position
from geduld.engine.view import View
from geduld.texts.words import FOLDER, Words

CARD = re.compile(r"\[((?:10|[2-9AJQK])[HDSC])\]")
MARKDOWN = MarkdownIt("commonmark", {"html": False})


class Chapter(NamedTuple):
    """A title and the Markdown under it."""

    title: str
    tokens: list[Token]

    def words(self, general: Words) -> Words:
        """The words of the game that the title names, if it names one."""
        layouts = [rules.layout for rules in GAMES.values() if rules.layout.title in self.title]
        return general.about(layouts[0]) if layouts else general


@cache
def chapters(language: str) -> list[Chapter]:
    """The manual in a language."""
    source = (FOLDER / language / "manual.md").read_text("utf-8")
    parts = [part.partition("\n") for part in re.split(r"^# ", source, flags=re.MULTILINE)[1:]]
    return [Chapter(title, MARKDOWN.parse(body)) for title, _, body in parts]


def find_page(topic: str, titles: list[str]) -> int:
    """The index of the page that a number, or a word of its title, names."""
    if re.fullmatch(r"[0-9]{1,4}", topic) and 1 <= int(topic) <= len(titles):
        return int(topic) - 1
    for index, title in enumerate(titles):
        if fold(topic) in fold(title):
            return index
    raise Refusal("no_such_page", word=excerpt(topic), last=len(titles))


def card_of(mark: re.Match[str]) -> Card:
    """The card in a match of CARD."""
    return _card(mark[1])


def diagram(fence: Token) -> View:
    """The table that a fenced block describes."""
    rules = rules_for(fence.info.split()[1])
    tops, *rows = [line.split()[1:] for line in fence.content.splitlines()]
    ranks = rules.layout.foundation_ranks
    heights = tuple(0 if top == "-" else ranks.index(_card(top).rank) + 1 for top in tops)
    piles = []
    for row in rows:
        hidden = sum(int(word[2:] or 1) for word in row if word.startswith("#"))
        piles.append(Pile(rules.pack[:hidden], tuple(_card(w) for w in row if w[0] != "#")))
    return View.of(rules, Position(tuple(piles), heights))


def _card(word: str) -> Card:
    card = read_card(word)
    assert card, f"the manual names no card with {word}"
    return card
