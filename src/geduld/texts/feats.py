"""What games achieved and who is ahead, in words."""

from collections.abc import Sequence

from geduld.play.rivals import Feat, Rival
from geduld.texts.narration import clock
from geduld.texts.words import Words

RIVALS_NAMED = 3
_STANDINGS = "ahead", "level", "behind"


def name(given: str, words: Words) -> str:
    """A friend's name, or what stands for a missing one."""
    return given or words("friends.nameless")


def aid(feat: Feat, words: Words) -> str:
    """`ohne Hilfe`, `mit Hilfe`, or that the cards were known."""
    return words(f"feat.{'again' if feat.again else 'helped' if feat.helped else 'unaided'}")


def result(feat: Feat, words: Words) -> str:
    """`gewonnen` or `verloren`."""
    return words("feat.won" if feat.won else "feat.lost")


def figures(feat: Feat, words: Words) -> str:
    """`gewonnen, 56 Züge, 3:12, ohne Hilfe`."""
    moves = words("status.moves", count=feat.moves)
    return ", ".join([result(feat, words), moves, clock(feat.seconds), aid(feat, words)])


def to_beat(rivals: Sequence[Rival], words: Words) -> list[str]:
    """Who has sent a challenge, with each of the best results."""
    lines = [
        words("friends.to_beat", name=name(each.name, words), feat=figures(each.feat, words))
        for each in rivals[:RIVALS_NAMED]
    ]
    more = len(rivals) - RIVALS_NAMED
    return lines + ([words("friends.more_to_beat", count=more)] if more > 0 else [])


def standings(own: Feat, rivals: Sequence[Rival], words: Words) -> list[str]:
    """Whom the reader has beaten, and by whom they are beaten."""
    groups = {
        standing: [name(each.name, words) for each in rivals if own.against(each.feat) == standing]
        for standing in _STANDINGS
    }
    told = (
        words(f"friends.{standing}", count=len(names), names=joined(names, words))
        for standing, names in groups.items()
        if names
    )
    return [sentence.rstrip(".") + "." for sentence in told]  # a name may end in a full stop


def joined(names: Sequence[str], words: Words) -> str:
    """`Anna, Ben und Carl`."""
    *first, last = names
    return words("move.pair", first=first, last=last) if first else last
