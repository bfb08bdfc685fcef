"""The manual on a text screen, a page at a time."""

import re
from functools import reduce
from typing import NamedTuple

from markdown_it.token import Token

from geduld.console import displays
from geduld.console.displays import Screen, short
from geduld.console.wrapping import flow, wrap
from geduld.engine.patience import Patience
from geduld.engine.spelling import fold
from geduld.texts import manual

_FRAME_LINES = 5
_WORKED_EXTRA_LINES = 5
"""A worked position gets shorter card names sooner, to leave room for its text."""
_FORWARDS = ("", ">", ">>", "+", "w", "weiter", "vor", "n", "next")
_BACKWARDS = ("<", "<<", "-", "z", "zurueck", "b", "back", "p")
_CLOSE = ("q", "x")
_GLUE = "\0"
"""Stands for a space at which no line may end."""


class _Block(NamedTuple):
    """Lines that stay together on a page, and the Markdown that they were made from."""

    lines: list[str]
    tokens: list[Token]
    about: "_Block | None" = None
    """The worked position that the lines discuss."""


class Pager:
    """The manual, cut to a screen's height, and the page at which it is open.

    If the patience `here` is somebody's own, its rules are the last chapter, and it opens there.
    """

    def __init__(self, screen: Screen, topic: str, here: Patience | None = None) -> None:
        self._screen = screen
        language, height = screen.words.language, screen.rows - _FRAME_LINES
        own = [manual.own_chapter(here, language)] if here and here.is_own else []
        pages = [
            (chapter, page)
            for chapter in (*manual.chapters(language), *own)
            for page in _paginate(_blocks(chapter, screen), height)
        ]
        self._pages = [(screen.words.fit(chapter.title), page.lines) for chapter, page in pages]
        sources = [manual.Chapter(chapter.title, page.tokens) for chapter, page in pages]
        first = next((n for n, (chapter, _) in enumerate(pages) if chapter in own), 0)
        self._page = manual.find_page(topic, sources, language) if topic else first
        self.open = True

    def page(self, index: int | None = None) -> list[str]:
        """A page with its heading; by default the open one."""
        index = self._page if index is None else index
        title, lines = self._pages[index]
        heading = f"{title} ({index + 1}/{len(self._pages)})"
        return ["", self._screen.paint(heading, "heading"), "", *lines]

    def everything(self) -> list[str]:
        """All pages at once."""
        return [line for index in range(len(self._pages)) for line in self.page(index)]

    def turn(self, line: str) -> bool:
        """Follow a line that was typed in the manual. False if it is meant for the game."""
        word = fold(line[:20]).strip()
        if word in _FORWARDS:
            self._page += 1
        elif word in _BACKWARDS:
            self._page = max(self._page - 1, 0)
        elif re.fullmatch(r"[0-9]{1,4}", word):
            self._page = min(max(int(word), 1), len(self._pages)) - 1
        else:
            self.open = False
            return word in _CLOSE
        self.open = self._page < len(self._pages)
        return True


def _blocks(chapter: manual.Chapter, screen: Screen) -> list[_Block]:
    """Paragraphs, list items and diagrams. Each begins with the blank line before it, if any."""
    blocks: list[_Block] = []
    lead, gap, heading, follows_heading = "", [""], False, False
    worked = None
    screen = screen._replace(words=chapter.words(screen.words))
    for token in chapter.tokens:
        if token.type == "fence":
            lines = [part for line in _table(token, screen) for part in wrap(line, screen.width)]
            blocks.append(_Block(["", *lines, *_invitation(token, screen)], [token]))
            worked = blocks[-1] if manual.drilled_theme(token) else None
        elif token.type == "inline":
            first, *more = flow(_words(token, screen, heading), screen.width - len(lead))
            lines = [lead + first, *(" " * len(lead) + line for line in more)]
            worked = None if heading else worked
            block = _Block(gap + [line.replace(_GLUE, " ") for line in lines], [token], worked)
            blocks.append(_joined(blocks.pop(), block) if follows_heading else block)
            follows_heading = heading
            gap = [] if lead else [""]
        elif token.type == "list_item_open":
            lead = f"{token.info}. " if token.info else "- "
        elif token.type.endswith("list_close"):
            lead, gap = "", [""]
        heading = token.type == "heading_open"
    return blocks


def _table(fence: Token, screen: Screen) -> list[str]:
    view = manual.diagram(fence)
    if screen.mode == "linear":
        return displays.draw(view, screen)
    if manual.drilled_theme(fence):
        return short.draw(view, screen, _WORKED_EXTRA_LINES)
    return displays.draw(view, screen._replace(mode="short"))


def _invitation(fence: Token, screen: Screen) -> list[str]:
    """The command that lays a worked position on the table."""
    if not (theme := manual.drilled_theme(fence)):
        return []
    words, game = screen.words, manual.diagram(fence).patience.name
    command = f"{words('exercise.word.command')} {game} {words(f'exercise.word.{theme}')} 1"
    return wrap(words("theme.worked.try", command=_typed(command, screen)), screen.width)


def _typed(command: str, screen: Screen) -> str:
    typed = command if screen.colour else screen.words("typed.quoted", command=command)
    return screen.paint(screen.words.fit(typed), "typed")


def _words(inline: Token, screen: Screen, heading: bool) -> list[str]:
    words = screen.words

    def card(mark: re.Match[str]) -> str:
        return screen.card(manual.card_of(mark)).replace(" ", _GLUE)

    text, strong = "", heading
    for child in inline.children or ():
        if child.type == "code_inline":
            text += _typed(child.content, screen).replace(" ", _GLUE)
        elif child.type == "text":
            parts = words.fit(child.content).split(" ")
            painted = " ".join(screen.paint(part, "strong") if strong else part for part in parts)
            text += manual.CARD.sub(card, painted)
        elif child.type == "softbreak":
            text += " "
        else:
            strong = child.type == "strong_open"
    return text.split()


def _paginate(blocks: list[_Block], height: int) -> list[_Block]:
    """A paragraph about a diagram is shown under it, even if that repeats the diagram."""
    pages: list[list[_Block]] = []
    for block in blocks:
        if pages and _height([*pages[-1], block]) <= height:
            pages[-1].append(block)
        elif block.about and _height([block.about, block]) <= height:
            if pages[-1][-1] is block.about:
                pages[-1].pop()
            pages.append([block.about, block])
        else:
            pages.append([block])
    return [piece for page in pages for piece in _pieces(_page(page), height)]


def _pieces(page: _Block, height: int) -> list[_Block]:
    """A diagram can be taller than a narrow screen."""
    step = max(height, 1)
    return [page._replace(lines=page.lines[n : n + step]) for n in range(0, len(page.lines), step)]


def _page(blocks: list[_Block]) -> _Block:
    lines, tokens, _ = reduce(_joined, blocks)
    return _Block(lines[lines[0] == "" :], tokens)


def _height(blocks: list[_Block]) -> int:
    return len(_page(blocks).lines)


def _joined(first: _Block, second: _Block) -> _Block:
    return _Block(first.lines + second.lines, first.tokens + second.tokens)
