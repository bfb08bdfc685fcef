"""A race as the page gets it."""

from functools import lru_cache

from geduld.play.races import OpenRace, RaceNews, Standings
from geduld.play.session import Session
from geduld.protocol.shapes import Json
from geduld.texts import races, sentences
from geduld.texts.words import Words


def news(event: RaceNews, session: Session, words: Words) -> Json:
    """The standings for one reader, with what has just happened."""
    standings, own, race = event.standings, event.own, None
    if standings:
        wait = standings.starts - session.services.clock.now()
        race = {
            **_standings(standings, words),
            "starts_in": max(wait, 0) if standings.stage == "countdown" else None,
            "entered": own is not None,
            "game_id": own and own.game_id,
        }
    return {
        "type": "race",
        "race": race,
        "asked": event.asked,
        "codes": [happening.code for happening in event.happenings],
        "text": " ".join(races.news(event, session.player.name, words)),
    }


def offer(race: OpenRace, words: Words) -> Json:
    """A race that can be joined."""
    return {"id": race.id, "title": sentences.variant(race.variant, words), "names": race.names}


def invitation(race: OpenRace, words: Words) -> Json:
    """That someone nearby has opened a race."""
    return {"type": "invitation", "name": race.names[0], "text": races.invitation(race, words)}


@lru_cache(maxsize=16)  # a race's readers are told one after the other
def _standings(standings: Standings, words: Words) -> Json:
    racers = [
        {
            "name": line.name,
            "state": line.state,
            "up": line.up,
            "place": line.place,
            "table": line.table,
            "text": races.state(line, words),
        }
        for line in standings.racers
    ]
    notes = races.summary(standings, words), races.rematch(standings, words)
    return {
        "id": standings.id,
        "title": sentences.variant(standings.variant, words),
        "stage": standings.stage,
        "cards": standings.cards,
        "racers": racers,
        "summary": " ".join(filter(None, notes)),
    }
