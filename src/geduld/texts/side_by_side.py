"""Games of one deal, compared in words."""

from collections.abc import Sequence

from geduld.engine.patience import Patience
from geduld.play.friends import OWN, Entry, Replayed, SideBySide
from geduld.play.rivals import Rival
from geduld.solver.review.commentary import in_steps
from geduld.texts import chances, feats, narration, sharing
from geduld.texts.words import Words


def name(entry: Entry, words: Words) -> str:
    """Whose game it is."""
    return words("compare.you") if entry.key == OWN else feats.name(entry.name, words)


def verdict(event: SideBySide, words: Words) -> str:
    """Whom the reader is ahead of, and whom behind."""
    own, *others = event.entries
    return " ".join(feats.standings(own.feat, [Rival(e.name, e.feat) for e in others], words))


def notes(event: SideBySide, words: Words) -> list[str]:
    """Who gave up early, the yardstick, how to read cost and luck, and why they may be missing."""
    lines = [
        words("compare.resigned", name=name(entry, words), chance=chances.about(left, words))
        for entry in event.entries
        if entry.course and (left := entry.course.left_unused(won=entry.feat.won))
    ]
    lines += [f"{sharing.yardstick(event.yardstick, words)}."] if event.yardstick else []
    lines += [words("compare.legend")] if any(entry.course for entry in event.entries) else []
    return lines + ([words("compare.unjudged", why=event.obstacle)] if event.obstacle else [])


def outcome(entry: Entry, words: Words) -> str:
    """`gewonnen`, or how many cards a lost game put up."""
    up, pack = entry.cards_up
    return words("feat.won") if entry.feat.won else words("compare.cards_up", up=up, pack=pack)


def cost(entry: Entry) -> str:
    """What the moves gave away, in percentage points. Empty until the game is judged."""
    return _signed(-entry.course.cost) if entry.course else ""


def luck(entry: Entry) -> str:
    """What the cards added or took, in percentage points. Empty until the game is judged."""
    return _signed(entry.course.luck) if entry.course else ""


def parting(first: Entry, other: Entry, patience: Patience, words: Words) -> list[str]:
    """What each of two players did at the first decision that they made differently."""
    if other.parting is None:
        return [words("compare.alike", first=name(first, words), second=name(other, words))]
    lines = []
    for entry, after, move in zip((first, other), *other.parting, strict=True):
        what = narration.move_phrase(move, patience, words) if move else words("compare.gave_up")
        lines.append(words("compare.way", name=name(entry, words), move=after + 1, what=what))
        if points := in_steps(entry.course.mistake_at(after) if entry.course else 0):
            lines[-1] += " " + words("compare.mistake", points=points)
    return lines


def place(event: Replayed, words: Words) -> str:
    """Whose table this is, and after how many moves."""
    facts = {"name": name(event.entry, words), "count": event.after}
    return words("compare.place", **facts, length=event.entry.feat.moves)


def next_move(event: Replayed, words: Words) -> str:
    """The move that was made on that table, or how the game ended there."""
    if event.following is None:
        return words("compare.ends_won" if event.entry.feat.won else "compare.ends_lost")
    what = narration.move_phrase(event.following, event.view.patience, words)
    return words("compare.next", what=what)


def longest(entries: Sequence[Entry]) -> int:
    """How many moves a chart of these games has to hold."""
    return max(1, *(entry.feat.moves for entry in entries))


def _signed(share: float) -> str:
    points = in_steps(share)
    return f"{'-' if share < 0 else '+'}{points}" if points else "0"
