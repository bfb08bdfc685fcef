"""`warum nicht`: reads several typed moves in a row, and prints the coach's answer."""

import re
from collections.abc import Generator, Iterator
from contextlib import suppress

from geduld.console import choosing, displays, phrases
from geduld.console.commands import BY_WORD, SAYINGS
from geduld.console.displays import Screen
from geduld.console.request import Request
from geduld.engine.errors import IllegalMove, Refusal
from geduld.engine.moves import DRAW, Move
from geduld.engine.seen import Seen
from geduld.engine.spelling import excerpt
from geduld.engine.view import View
from geduld.play.actions import coach, trying
from geduld.play.actions.access import game_to_advise_on
from geduld.play.forks import Sight
from geduld.play.trials import Weighed
from geduld.texts import trials
from geduld.texts.words import Words

EXAMPLE = ("beispiel", "example")
MOST_TYPED = 60
"""Moves in one line."""
_LONGEST_MOVE = 10
"""Words, as in `spiele pik dame aus spalte 3 , auf herz koenig`."""
_NOT = re.compile(r"(?:nicht|not)\b")
_BETWEEN = re.compile(r";|\b(?:und|dann|danach|and|then)\b")

_Meaning = Move | list[tuple[phrases.Source, phrases.Target]]
"""A move, or the readings among which the table decides."""
_Typed = list[tuple[str, _Meaning]]


async def why(request: Request) -> None:
    """`warum` alone is about the coach's move, and with moves about the player's."""
    session, text = request.session, request.rest.rstrip("? ")
    if not text:
        await coach.why(session)
    elif text in EXAMPLE:
        trying.follow(session, "guess", None)
    else:
        game_to_advise_on(session)
        steps = await session.services.slicer.collect(_reading(_NOT.sub("", text, 1)))
        if not (typed := [each for step in steps for each in step]):
            raise request.misused()
        seen = game_to_advise_on(session)[1].game.seen()
        await trying.why_not(session, _chosen(seen, typed, request.reader.words))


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


def _reading(text: str) -> Iterator[_Typed]:
    """The moves of a folded line, in small steps of which most find none yet."""
    for saying, command in SAYINGS.items():
        text = text.replace(saying, command)
    count = 0
    for part in _BETWEEN.split(text):
        found = yield from _split(part.replace(",", " , ").split(), count)
        count += len(found)
        yield found


def _split(words: list[str], before: int) -> Generator[_Typed, None, _Typed]:
    """Each move takes as many words as it can, provided that the rest are moves too."""
    reached: dict[int, int] = {}
    """For each word with which a move was to begin, that move's number."""

    def from_word(start: int, number: int) -> Generator[_Typed, None, _Typed | None]:
        while words[start : start + 1] == [","]:
            start += 1
        if start == len(words):
            return []
        if number > MOST_TYPED:
            raise Refusal("too_many_tried", most=MOST_TYPED)
        if start in reached:
            return None
        reached[start] = number
        yield []
        for end in range(min(start + _LONGEST_MOVE, len(words)), start, -1):
            if words[end - 1] != "," and (meaning := _meaning(words[start:end])):
                rest = yield from from_word(end, number + 1)
                if rest is not None:
                    return [(_joined(words[start:end]), meaning), *rest]
        return None

    if (found := (yield from from_word(0, before + 1))) is None:
        last = max(reached)
        raise Refusal("unread_move", number=reached[last], text=excerpt(_joined(words[last:])))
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
    if "up" in phrase:
        return None  # the next move begins there
    up = [(source, phrases.Target(foundation=0)) for source in phrases.sources(phrase)]
    return up or [each for each in phrases.moves(phrase) if each[1].foundation is not None]


def _chosen(seen: Seen, typed: _Typed, words: Words) -> Iterator[Move | str]:
    """The moves that are meant on the seen cards. Those after a new card are not looked at."""
    position = seen.position
    for number, (text, meaning) in enumerate(typed, 1):
        if position.shows_unseen:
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
