"""The manual as HTML."""

import json
import re
from collections.abc import Sequence
from functools import cache
from html import escape

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from geduld.engine.patience import Patience
from geduld.protocol import shapes
from geduld.texts import manual
from geduld.texts.words import words_in


class _Renderer(RendererHTML):
    def text(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        def card(mark: re.Match[str]) -> str:
            name = env["words"].card(manual.card_of(mark))
            return f'<span data-card="{mark[1]}">{escape(name)}</span>'

        return manual.CARD.sub(card, escape(tokens[idx].content))

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        view = manual.diagram(tokens[idx])
        board = json.dumps({**shapes.board(view), "game": view.patience.key})
        facts = f'data-board="{escape(board)}" data-game="{escape(view.patience.key)}"'
        if theme := manual.drilled_theme(tokens[idx]):
            facts += f' data-theme="{theme}"'
        return f"<figure {facts}></figure>\n"


@cache
def pages(language: str) -> list[dict[str, str | None]]:
    """Each chapter's title and game, and its HTML for those who tap and for those who type."""
    both = zip(manual.chapters(language, typed=False), manual.chapters(language), strict=True)
    return [_page(tapped, typed, language) for tapped, typed in both]


def own_page(patience: Patience, language: str) -> dict[str, str | None]:
    """The same for a patience of one's own."""
    chapter = manual.own_chapter(patience, language)
    return _page(chapter, chapter, language)


def _page(tapped: manual.Chapter, typed: manual.Chapter, language: str) -> dict[str, str | None]:
    return {
        "title": tapped.title,
        "game": tapped.game,
        "html": _html(tapped, language),
        "typed_html": _html(typed, language),
    }


def _html(chapter: manual.Chapter, language: str) -> str:
    environment = {"words": chapter.words(words_in(language))}
    return _Renderer().render(chapter.tokens, manual.MARKDOWN.options, environment)
