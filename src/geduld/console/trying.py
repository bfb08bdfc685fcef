"""`warum nicht`: reads several typed moves in a row, and prints the coach's answer."""

import re
from collections.abc import Iterator
from contextlib import suppress

from geduld.console import choosing, displays, phrases
from geduld.console.commands import BY_WORD, SAYINGS
from geduld.console.displays import Screen
from geduld.console.request import Request
from geduld.engine.errors import IllegalMove, Refusal
from geduld.engine.moves import DRAW, Move
from geduld.engine.observation import Seen
from geduld.engine.spelling import excerpt
from geduld.engine.view import View
from geduld.play.actions import coach, trying
from geduld.play.actions.access import game_to_advise_on
from geduld.play.forks import Sight, is_showing
from geduld.play.trials import Weighed
from geduld.texts import trials
from geduld.texts.words import Words

EXAMPLE = ("beispiel", "example")
MOST_TYPED = 60
"""Reading more moves in one line would hold up the other tables."""
_LONGEST_MOVE = 10
"""Words, as in `spiele pik dame aus spalte 3 , auf herz koenig`."""
_NOT = re.compile(r"(?:nicht|not)\b")
_BETWEEN = re.compile(r";|\b(?:und|dann|danach|and|then)\b")

_Meaning = Move | list[tuple[phrases.Source, phrases.Target]]
"""A move, or the readings among which the table decides."""


async def why(request: Request) -> None:
    """`warum` alone is about the coach's move, and with moves about the player's."""
    session, text = request.session, request.rest.rstrip("? ")
    if not text:
        await coach.why(session)
    elif text in EXAMPLE:
        trying.follow(session, "guess", None)
    else:
        seen = game_to_advise_on(session)[1].game.seen()
        if not (typed := split(_NOT.sub("", text, 1))):
            raise request.misused()
        await trying.why_not(session, _chosen(seen, typed, request.reader.words))


def split(text: str) -> list[tuple[str, _Meaning]]:
    """Each move in a folded line, with its words. Refuses words that make none."""
    for saying, command in SAYINGS.items():
        text = text.replace(saying, command)
    found: list[tuple[str, _Meaning]] = []
    for part in _BETWEEN.split(text):
        found += _split(part.replace(",", " , ").split(), len(found))
    return found


def answer(event: Weighed, screen: Screen) -> list[str]:
    """The moves as they were understood, their cost and its reason, and the coach's way."""
    words, fork = screen.words, event.trial.fork
    moves = trials.in_short(event.changes, fork.rules.patience, words, MOST_TYPED)
    price, *reasons = trials.answer(event, words)
    lines = [words("trial.moves", count=len(event.changes), moves=moves)]
    if not (fork.why and event.trial.comparison.mistake):
        return [*lines, price, *reasons]
    theme = words("trial.theme", theme=trials.theme(fork.why, words))
    lines += [screen.paint(f"{price} {theme}", "strong"), *reasons]
    lines += [trials.plan_in_short(fork, words)] * (len(fork.better) > fork.shared + 1)
    return lines + [words("trial.how_example")] * bool(fork.example)


def guess(sight: Sight, screen: Screen) -> list[str]:
    """A whole guess: its moves, the table at its end, and what has gone wrong there."""
    words, fork = screen.words.about(sight.view.patience), sight.fork
    changes = fork.changes("guess")
    moves = trials.in_short(changes, sight.view.patience, words, len(changes))
    return [
        screen.paint(words("trial.guess"), "heading"),
        words("trial.guessed_moves", moves=moves),
        *displays.draw(sight.view, screen),
        *(screen.paint(line, "strong") for line in trials.step(sight, words)),
        words("trial.unchanged"),
    ]


def _split(words: list[str], before: int) -> list[tuple[str, _Meaning]]:
    """Each move takes as many words as it can, provided that the rest are moves too."""
    dead_ends: set[int] = set()
    furthest = 0, 0

    def from_word(start: int, count: int) -> list[tuple[str, _Meaning]] | None:
        nonlocal furthest
        while words[start : start + 1] == [","]:
            start += 1
        if start == len(words):
            return []
        if before + count == MOST_TYPED:
            raise Refusal("too_many_tried", most=MOST_TYPED)
        if start in dead_ends:
            return None
        furthest = max(furthest, (start, count))
        for end in range(min(start + _LONGEST_MOVE, len(words)), start, -1):
            meaning = words[end - 1] != "," and _meaning(words[start:end])
            if meaning and (rest := from_word(end, count + 1)) is not None:
                return [(_joined(words[start:end]), meaning), *rest]
        dead_ends.add(start)
        return None

    if (found := from_word(0, 0)) is None:
        start, count = furthest
        raise Refusal(
            "unread_move", number=before + count + 1, text=excerpt(_joined(words[start:]))
        )
    return found


def _joined(words: list[str]) -> str:
    return " ".join(words).replace(" ,", ",")


def _meaning(words: list[str]) -> _Meaning | None:
    name = command.name if (command := BY_WORD.get(words[0])) else None
    if len(words) == 1:
        with suppress(IllegalMove):
            return {"draw": DRAW, "shuffle": Move("shuffle")}.get(name or "") or Move.parse(
                words[0]
            )
    if any(word != "," and "-" in word[1:-1] for word in words[1:]):
        return None  # a move in notation stands alone
    phrase = phrases.words_of(" ".join(words[name in ("play", "game", "up") :]))
    if not phrase:
        return None
    if name != "up":
        return phrases.moves(phrase)
    up = [(source, phrases.Target(foundation=0)) for source in phrases.sources(phrase)]
    return up or [each for each in phrases.moves(phrase) if each[1].foundation is not None]


def _chosen(seen: Seen, typed: list[tuple[str, _Meaning]], words: Words) -> Iterator[Move | str]:
    """The moves that are meant on the seen cards. Those after a new card are not looked at."""
    position = seen.position
    for number, (text, meaning) in enumerate(typed, 1):
        if is_showing(position):
            yield text
            return
        try:
            if isinstance(meaning, list):
                move = choosing.choose(View.of(seen.rules, position), meaning, words)
            elif (move := meaning).kind == "shuffle":
                raise IllegalMove("shuffle_not_tried")
            position = seen.rules.apply(position, move)
        except Refusal as why:
            raise IllegalMove("illegal_move", number=number, move=excerpt(text), why=why) from None
        yield move
