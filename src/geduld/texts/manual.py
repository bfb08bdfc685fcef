"""The manual: one Markdown file per language, shown by the terminal and by the browser.

Each `# heading` starts a chapter, and `{GAME}` at its end names the game that it is about.
A word in bold is defined where it stands, and `regeln WORT`
looks there first. Both languages have the same chapters. `[QS]` is a card.
A fenced block whose info string is `board GAME` is a diagram, written like `print(game)`:
`f: AH - - -`, `0: #x4 9H`, `1: # # 7C`. With `board GAME THEME` it is that theme's first drill.
`{THEME.name}` and `{THEME.rule}` are filled in from the catalogue.

`{{typed|tapped}}` has one wording for those who type commands and one for those who have buttons.
For the latter, commands in round brackets are left out, and the verbs for dealing are plain words.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from geduld.engine.cards import Card, read_card
from geduld.engine.catalogue import find_patience
from geduld.engine.errors import Refusal
from geduld.engine.games import rules_for
from geduld.engine.patience import Patience
from geduld.engine.position import Pile, Position
from geduld.engine.spelling import excerpt, fold
from geduld.engine.view import View
from geduld.texts import own_rules
from geduld.texts.words import FOLDER, LANGUAGES, Words, words_in

CARD = re.compile(r"\[((?:10|[2-9AJQK])[HDSC])\]")
_QUOTED = re.compile(r"\{(\w+\.(?:name|rule))\}")
_HEADING = re.compile(r"^# (.*?)(?: \{(\w+)\})?$", re.MULTILINE)
_EITHER = re.compile(r"\{\{(.*?)\|(.*?)\}\}", re.DOTALL)
_TYPED = re.compile(r"\s\(`[^`]+`(?:,\s`[^`]+`)*\)|`(deal|draw|geben)`")
MARKDOWN = MarkdownIt("commonmark", {"html": False})


class Chapter(NamedTuple):
    """A title, the Markdown under it, and the name of the game that it is about, if any."""

    title: str
    tokens: list[Token]
    game: str | None = None

    def words(self, general: Words) -> Words:
        """The words of the chapter's game."""
        return general.about(find_patience(self.game)) if self.game else general


@cache
def chapters(language: str, *, typed: bool = True) -> list[Chapter]:
    """The manual in a language, for someone who types commands or else for one who taps."""
    source = (FOLDER / language / "manual.md").read_text("utf-8")
    source = _EITHER.sub(r"\1", source) if typed else _TYPED.sub(r"\1", _EITHER.sub(r"\2", source))
    parts = _HEADING.split(source)
    found = zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
    return [_chapter(title, game, body, words_in(language)) for title, game, body in found]


def own_chapter(patience: Patience, language: str) -> Chapter:
    """The rules of a patience of one's own."""
    text = own_rules.markdown(patience, words_in(language, topic=patience))
    return Chapter(patience.title, MARKDOWN.parse(text), patience.key)


def _chapter(title: str, game: str | None, body: str, general: Words) -> Chapter:
    words = Chapter(title, [], game).words(general)
    filled = _QUOTED.sub(lambda key: words(f"theme.{key[1]}"), body)
    return Chapter(title, MARKDOWN.parse(filled), game)


def find_page(topic: str, pages: Sequence[Chapter], language: str) -> int:
    """The index of the page that a number names, or that explains a word of either language.

    `pages` are the chapters in `language`, or pieces of them under their chapters' titles.
    """
    if re.fullmatch(r"[0-9]{1,4}", topic):
        if not 1 <= int(topic) <= len(pages):
            raise Refusal("no_such_page", word=topic, last=len(pages))
        return int(topic) - 1
    if (index := _explaining(topic, pages)) is not None:
        return index
    for other in set(LANGUAGES) - {language}:
        if (index := _explaining(topic, chapters(other))) is not None:
            return [page.title for page in pages].index(chapters(language)[index].title)
    raise Refusal("not_in_manual", word=excerpt(topic))


def _explaining(topic: str, pages: Sequence[Chapter]) -> int | None:
    """A word is looked for as it stands, then with another ending, and then inside other words.

    Each time, titles and the terms that a page defines count for more than any other mention.
    """
    words = re.findall(r"\w+", fold(topic))
    stems = [re.sub(r"(?<=\w{4})(en|er|es|e|n|s)$", "", word) for word in words]
    stem = r"\w{0,3} ".join(stems)
    whole, inflected = rf"\b{' '.join(words)}\b", rf"\b{stem}\w{{0,3}}\b"
    titles = [fold(page.title) for page in pages]
    terms = [fold("|".join(_terms(page))) for page in pages]
    texts = [fold(" ".join(token.content for token in _prose(page))) for page in pages]
    searches = [(whole, titles), (whole, terms)]
    searches += [(inflected, titles), (inflected, terms)] * (len(stem) > 3) + [(whole, texts)]
    searches += [(stem, titles), (stem, terms), (stem, texts)]
    found = (
        index
        for pattern, contents in searches
        for index, content in enumerate(contents)
        if re.search(pattern, " ".join(content.split()))
    )
    return next(found, None)


def _prose(page: Chapter) -> list[Token]:
    return [token for token in page.tokens if token.type == "inline"]


def _terms(page: Chapter) -> list[str]:
    """The words in bold. A whole sentence in bold is a piece of advice and defines nothing."""
    bold = [term for token in _prose(page) for term in token.content.split("**")[1::2]]
    return [term for term in bold if not term.endswith(".")]


def card_of(mark: re.Match[str]) -> Card:
    """The card in a match of CARD."""
    return _card(mark[1])


def diagram(fence: Token) -> View:
    """The table that a fenced block describes."""
    rules = rules_for(fence.info.split()[1])
    tops, *rows = [line.split()[1:] for line in fence.content.splitlines()]
    ranks = rules.patience.foundation_ranks
    heights = tuple(0 if top == "-" else ranks.index(_card(top).rank) + 1 for top in tops)
    piles = []
    for row in rows:
        hidden = sum(int(word[2:] or 1) for word in row if word.startswith("#"))
        piles.append(Pile(rules.pack[:hidden], tuple(_card(w) for w in row if w[0] != "#")))
    return View.of(rules, Position(tuple(piles), heights))


def drilled_theme(fence: Token) -> str | None:
    """The theme whose first drill a diagram shows, if it shows one."""
    return next(iter(fence.info.split()[2:]), None)


def _card(word: str) -> Card:
    card = read_card(word)
    assert card, f"the manual names no card with {word}"
    return card
