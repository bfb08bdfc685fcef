"""The texts that a player sends to friends: a result, and the words of a challenge."""

from geduld.play.courses import Mark
from geduld.play.friends import ChallengeMade, Shared
from geduld.solver.results import Yardstick
from geduld.texts import feats, sentences
from geduld.texts.words import Words

_SIGNS: dict[Mark, str] = {
    "good": "🟩+",
    "slip": "🔶o",
    "blunder": "❌x",
    "hopeless": "⬜.",
    "resigned": "🚩!",
}
"""Each mark's sign, and that for ASCII. They differ in shape as well as in colour."""


def result(event: Shared, words: Words) -> list[str]:
    """The lines to paste, without the link."""
    words, (up, pack) = words.about(event.subject.variant.patience), event.cards_up
    achieved = feats.figures(event.feat, words)
    marks = event.course.marks(won=event.feat.won) if event.course else []
    lines = [
        words("sharing.title", heading=sentences.heading(event.subject, words)),
        achieved[0].upper() + achieved[1:],
        "" if event.feat.won else words("sharing.cards_up", up=up, pack=pack),
        "".join(_sign(mark, words) for mark in marks),
        yardstick(event.yardstick, words) if event.yardstick else "",
    ]
    return [*filter(None, lines)]


def legend(event: Shared, words: Words) -> str:
    """What the marks and the par in a result mean."""
    marks = event.course.marks(won=event.feat.won) if event.course else []
    meanings = [f"{_sign(m, words)} {words(f'sharing.mark.{m}')}" for m in _SIGNS if m in marks]
    parts = [words("sharing.legend", marks=meanings)] if meanings else []
    parts += [words("sharing.par_means")] if event.yardstick and event.yardstick.par else []
    return " ".join(parts)


def yardstick(found: Yardstick, words: Words) -> str:
    """`Schwierigkeit: mittel, Par: 48 Züge`."""
    parts = [words("sharing.difficulty", value=words(f"value.{found.difficulty}"))]
    parts += [words("sharing.par", moves=words("status.moves", count=found.par))] * bool(found.par)
    parts += [words("sharing.unwinnable")] * (found.verdict == "lost")
    return ", ".join(parts)


def invitation(event: ChallengeMade, words: Words) -> str:
    """What stands before a challenge's link."""
    heading = sentences.heading(event.subject, words)
    return words("sharing.invitation", heading=heading, feat=feats.figures(event.feat, words))


def _sign(mark: Mark, words: Words) -> str:
    return _SIGNS[mark][words.ascii_only]
