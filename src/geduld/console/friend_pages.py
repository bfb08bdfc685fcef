"""A shared result, a challenge, the list of friends and a comparison as lines of text."""

from bisect import bisect_right
from collections.abc import Sequence
from string import ascii_uppercase

from geduld.console import displays
from geduld.console.displays import Screen
from geduld.console.listings import columns, spoken
from geduld.engine.links import OWN_TABLE
from geduld.engine.patience import Patience
from geduld.play.friends import ChallengeMade, Entry, FriendList, Replayed, Shared, SideBySide
from geduld.texts import feats, sentences, sharing, side_by_side
from geduld.texts.friends import duel_told, score_told
from geduld.texts.narration import clock

_ROWS = "100%", "", "50%", "", "0%"
_WIDEST, _MARGIN = 64, 6


def result(event: Shared, screen: Screen, address: str) -> list[str]:
    """The lines to paste. A link to one's own computer would be of no use among them."""
    if not event.complete:
        return []
    link = [f"{address}{event.link}"] if event.link and address != OWN_TABLE else []
    return [*sharing.result(event, screen.words), *link]


def challenge(event: ChallengeMade, screen: Screen, address: str) -> list[str]:
    """The link on a line of its own, and what a friend does with it."""
    words = screen.words
    advice = [words("sharing.paste_it")] * (address == OWN_TABLE)
    advice += [words("sharing.unnamed")] * (not event.name)
    return [sharing.invitation(event, words), address + event.code, *advice]


def friend_list(event: FriendList, screen: Screen) -> list[str]:
    """The score against each friend, and a page of their challenges."""
    words = screen.words
    if not event.scores:
        return [words("friends.none")]
    rows = [(feats.name(score.name, words), *score[1:]) for score in event.scores]
    scores = columns("friends.columns", rows, "<>>>>", screen)
    lines = scores or spoken([score_told(score, words) for score in event.scores], screen)
    lines += ["", *spoken([": ".join(duel_told(duel, words)) for duel in event.duels], screen)]
    more = [words("friends.more", page=event.page + 2)] if event.more else []
    return [*lines, *more, words("friends.how", name=rows[0][0])]


def comparison(event: SideBySide, screen: Screen) -> list[str]:
    """The heading and the verdict at once, and the rest when all games are judged."""
    patience = event.subject.variant.patience
    screen = screen._replace(words=(words := screen.words.about(patience)))
    if not event.stage:
        title = words("compare.title", heading=sentences.heading(event.subject, words))
        return [screen.paint(title, "heading"), side_by_side.verdict(event, words)]
    if not event.complete:
        return []
    lines = [*games(event.entries, screen), *side_by_side.notes(event, words)]
    if event.has_partings:
        lines += partings(event.entries, patience, screen)
    other = event.entries[1]
    after = other.parting.after[1] if other.parting else 0
    return [*lines, words("compare.how", name=side_by_side.name(other, words), move=after)]


def games(entries: Sequence[Entry], screen: Screen, *, timed: bool = True) -> list[str]:
    """Each game's figures, and their chances on one chart."""
    words = screen.words
    rows = [
        (
            *(letter, side_by_side.name(entry, words), side_by_side.outcome(entry, words)),
            entry.feat.moves,
            clock(entry.feat.seconds) if entry.feat.seconds or timed else "",
            feats.aid(entry.feat, words) if timed else "",
            *(side_by_side.cost(entry), side_by_side.luck(entry)),
        )
        for letter, entry in zip(ascii_uppercase, entries, strict=False)
    ]
    table = columns("compare.columns", rows, "<<<>><>>", screen)
    return (table or spoken([_row_told(row, screen) for row in rows], screen)) + _chart(
        entries, screen
    )


def partings(entries: Sequence[Entry], patience: Patience, screen: Screen) -> list[str]:
    """Where each of the other games parts from the first."""
    words, (first, *others) = screen.words, entries
    told = [
        line for other in others for line in side_by_side.parting(first, other, patience, words)
    ]
    return [screen.paint(words("compare.parting"), "heading"), *spoken(told, screen)]


def table(event: Replayed, screen: Screen) -> list[str]:
    """A compared game's table."""
    screen = screen._replace(words=(words := screen.words.about(event.view.patience)))
    heading = screen.paint(side_by_side.place(event, words), "heading")
    return [heading, *displays.draw(event.view, screen), side_by_side.next_move(event, words)]


def _row_told(row: Sequence[object], screen: Screen) -> str:
    letter, name, outcome, moves, time, aid, cost, luck = row
    words = screen.words
    parts = [outcome, words("status.moves", count=moves), time, aid]
    parts += [words("compare.judged", cost=cost, luck=luck)] if cost else []
    who = name if screen.mode == "linear" else f"{letter} {name}"
    return f"{who}: {', '.join(map(str, filter(None, parts)))}"


def _chart(entries: Sequence[Entry], screen: Screen) -> list[str]:
    """Each game is drawn with its letter, and a star is where several meet."""
    curves = [entry.course.curve if entry.course else [] for entry in entries]
    if screen.mode == "linear" or not any(curves):
        return []
    last = side_by_side.longest(entries)
    width = min(_WIDEST, screen.width - _MARGIN, 4 * (last + 1))
    cells = [[" "] * width for _ in _ROWS]
    for letter, curve in zip(ascii_uppercase, curves, strict=False):
        moves = [after for after, _ in curve]
        for column in range(width):
            after = round(column * last / (width - 1))
            if curve and moves[0] <= after <= moves[-1]:
                chance = curve[bisect_right(moves, after) - 1][1]
                row = cells[round((1 - chance) * (len(_ROWS) - 1))]
                row[column] = letter if row[column] == " " else "*"
    lines = [
        f"{label:>4} |{''.join(row)}".rstrip() for label, row in zip(_ROWS, cells, strict=True)
    ]
    begins = screen.words("review.axis", move=0)
    ends = f"{last:>{max(width - len(begins), len(str(last)) + 1)}}"
    return [*lines, f"{'+':>{_MARGIN}}{'-' * width}", " " * _MARGIN + begins + ends]
