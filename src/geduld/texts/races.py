"""A race in sentences, for the terminal and the page alike."""

from geduld.play.races import Happening, OpenRace, RaceNews, RacerLine, Standings
from geduld.texts.feats import joined
from geduld.texts.narration import clock
from geduld.texts.sentences import variant
from geduld.texts.words import Words

_OF_A_RACER = ("opened", "opened_rematch", "joined", "left", "won", "finished", "gave_up")
"""These happenings have another sentence for the one who has done it."""


def news(event: RaceNews, reader: str, words: Words) -> list[str]:
    """What has just happened."""
    return [_happening(happening, reader, words) for happening in event.happenings]


def invitation(race: OpenRace, words: Words) -> str:
    """That someone has opened a race."""
    return words("race.invitation", name=race.names[0], game=variant(race.variant, words))


def summary(standings: Standings, words: Words) -> str:
    """How the race stands as a whole."""
    first, stage = standings.ranked[0], standings.stage
    if first.place:
        return words("race.summary.won", name=first.name)
    if stage == "gathering" and len(standings.racers) == 1:
        return words("race.summary.alone")
    return words(f"race.summary.{stage}", count=len(standings.racers))


def state(line: RacerLine, words: Words) -> str:
    """`spielt`, or `1. Platz in 3:12`."""
    return words(f"race.state.{line.state}", place=line.place, time=clock(line.seconds))


def rematch(standings: Standings, words: Words) -> str:
    """Who is waiting for a rematch, if anyone is."""
    names = standings.rematch
    return words("race.rematch", count=len(names), names=joined(names, words)) if names else ""


def _happening(happening: Happening, reader: str, words: Words) -> str:
    code, name, seconds = happening
    group = "own" if name == reader and code in _OF_A_RACER else "news"
    return words(f"race.{group}.{code}", name=name, time=clock(seconds), count=round(seconds))
