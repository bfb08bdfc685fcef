"""The typed commands of a race, and its news as lines that do not flood the screen."""

import re
from functools import lru_cache

from geduld.console.displays import Screen
from geduld.console.request import Request
from geduld.play.events import State
from geduld.play.races import OpenRace, RaceNews, RacerLine, Standings
from geduld.play.session import Session
from geduld.texts import races
from geduld.texts.sentences import variant
from geduld.texts.words import Words

QUIET_SECONDS = 20.0
"""Someone who only looks on is told the progress no more often than this."""
_GAME_AND_LEVEL = re.compile(r"(.*?)[ ,]*(?:(?:stufe|level) *)?([0-9]{1,3})?")
_OF_ENTRIES = {"joined", "left", "stopped"}


async def race(request: Request) -> None:
    """`wettlauf [SPIEL] [STUFE]`. Alone, the word shows the standings of a race that goes on."""
    desk = request.reader.room.races
    if not request.rest and desk.show(request.session):
        return
    if not (parts := _GAME_AND_LEVEL.fullmatch(request.rest)):
        raise request.misused()
    name, level = parts[1], request.number(parts[2] or "")
    await desk.open(request.session, name or None, level, confirmed=request.confirmed)


async def join(request: Request) -> None:
    """`mitmachen NAME`, or `mitmachen bei NAME`."""
    words = request.text.strip(" ,.!").split()
    if len(words) > 1 and words[0].lower() in ("bei", "mit", "with"):
        del words[0]
    if len(words) > 1:
        raise request.misused()
    name = next(iter(words), None)
    await request.reader.room.races.join(request.session, name, confirmed=request.confirmed)


def invitation(event: OpenRace, screen: Screen) -> list[str]:
    """That a race is open, and how to join it."""
    how = screen.words("race.typed.join", name=event.names[0])
    return [f"{races.invitation(event, screen.words)} {how}"]


def open_races(offers: list[OpenRace], screen: Screen) -> list[str]:
    """The lines under the list of tables."""
    words = screen.words
    lines = [
        words("race.typed.open", game=variant(offer.variant, words), names=offer.names)
        for offer in offers
    ]
    return [*lines, words("race.typed.join", name=offers[0].names[0])] if offers else []


class RacePrinter:
    """A racer reads the others' progress in one line under the table, after a move of their own.

    Unasked, that line comes only when the lead has gained another quarter of the cards.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last = RaceNews(None)
        self._shown: tuple[RacerLine, ...] = ()
        self._shown_at = 0.0

    def news(self, event: RaceNews, screen: Screen) -> list[str]:
        """What has happened, the standings if they are due, and what can be typed next."""
        before, self._last = self._last, event
        told = " ".join(races.news(event, self._session.player.name, screen.words))
        lines, now, then = [told] if told else [], event.standings, before.standings
        if now is None:
            return lines
        is_new = then is None or then.id != now.id
        if event.asked or is_new or (then and now.stage == "over" != then.stage):
            self._note_shown(now)
            lines += [*_standings(now, screen), *self._advice(event, screen)]
            is_guest = is_new and event.own and self._session.player.row.kind == "guest"
            return [*lines, screen.words("race.typed.guest")] if is_guest else lines
        has_ended = event.own and event.own.is_done and not (before.own and before.own.is_done)
        has_ended = has_ended or _can_compare(event) > _can_compare(before)
        codes = {happening.code for happening in event.happenings}
        if has_ended or "rematch" in codes or (codes & _OF_ENTRIES and now.stage == "gathering"):
            return [*lines, *self._advice(event, screen)]
        if "started" in codes:
            self._note_shown(now)
        is_due = not lines and then and now.stage == "running" and self._is_due(now, then)
        return self._progress(now, screen) if is_due else lines

    def under_table(self, state: State, screen: Screen, *, always: bool = False) -> list[str]:
        """The progress, if it has changed since it was last shown."""
        standings, own, game = self._last.standings, self._last.own, state.game
        if not (standings and own and game and game.racing and game.id == own.game_id):
            return []
        if not always and self._others(standings) == self._shown:
            return []
        left = sum([pile.hidden + len(pile.cards) for pile in game.view.piles])
        mine = own._replace(up=standings.cards - left)
        racers = tuple(mine if line is own else line for line in standings.racers)
        return self._progress(standings._replace(racers=racers), screen)

    def follows(self, game_id: int) -> bool:
        """Whether this is the reader's game in a running race, whose news says what comes next."""
        standings, own = self._last.standings, self._last.own
        return bool(standings and standings.stage == "running" and own and own.game_id == game_id)

    def _is_due(self, now: Standings, then: Standings) -> bool:
        if (own := self._last.own) and not own.is_done:
            is_time = self._quarters(now) > self._quarters(then)
        else:
            is_time = self._session.services.clock.monotonic() - self._shown_at >= QUIET_SECONDS
        return is_time and self._others(now) != self._shown

    def _quarters(self, standings: Standings) -> int:
        return 4 * max([0] + [line.up for line in self._others(standings)]) // standings.cards

    def _others(self, standings: Standings) -> tuple[RacerLine, ...]:
        name = self._session.player.name
        return tuple([line for line in standings.racers if line.name != name])

    def _note_shown(self, standings: Standings) -> None:
        self._shown = self._others(standings)
        self._shown_at = self._session.services.clock.monotonic()

    def _progress(self, standings: Standings, screen: Screen) -> list[str]:
        """One line. If it is too long, the last of the others are left out."""
        self._note_shown(standings)
        words, name, lines = screen.words, self._session.player.name, standings.ranked
        heading, more = _brief("heading", "", standings.cards, words), ""
        while True:
            parts = [
                _brief("own" if line.name == name else line.state, line.name, line.up, words)
                for line in lines
            ]
            text = f"{heading} {', '.join(parts)}{more}"
            if len(text) <= screen.width or len(lines) == 1:
                return [text]
            del lines[-2 if lines[-1].name == name else -1]
            more = words.fit(", …")

    def _advice(self, event: RaceNews, screen: Screen) -> list[str]:
        standings, own, words = event.standings, event.own, screen.words
        if not (standings and own):
            return []
        if standings.stage == "gathering":
            key = "race.typed.go" if len(standings.racers) > 1 else "race.typed.wait"
            return [words(key, name=own.name)]
        if _can_compare(event):
            return [words("race.typed.afterwards")]
        if own.is_done or standings.stage == "over":
            return [words("race.typed.rematch")]
        is_elsewhere = own.state == "away" and own.game_id
        return [words("race.typed.resume", id=own.game_id)] if is_elsewhere else []


@lru_cache(maxsize=4096)  # after nearly every move, each racer reads the same parts again
def _brief(key: str, name: str, up: int, words: Words) -> str:
    return words(f"race.brief.{key}", name=name, up=up)


def _can_compare(event: RaceNews) -> bool:
    standings, own = event.standings, event.own
    if not (standings and own and own.is_done):
        return False
    is_decided = standings.stage == "over" or standings.ranked[0].place is not None
    return is_decided and sum(line.is_done for line in standings.racers) > 1


def _standings(standings: Standings, screen: Screen) -> list[str]:
    words = screen.words
    game, summary = variant(standings.variant, words), races.summary(standings, words)
    heading = words("race.typed.heading", game=game, summary=summary)
    names = [words.fit(line.name) for line in standings.ranked]
    gap = 0 if screen.mode == "linear" else max(map(len, names)) + 1
    lines = []
    for name, line in zip(names, standings.ranked, strict=True):
        parts = [races.state(line, words)]
        if line.game_id:
            parts.insert(0, words("race.typed.up", up=line.up, cards=standings.cards))
        if line.table:
            parts.append(words("race.typed.table", table=line.table))
        lines.append(f"  {name + ':':<{gap}} {', '.join(parts)}")
    return [
        screen.paint(heading, "heading"),
        *lines,
        *filter(None, [races.rematch(standings, words)]),
    ]
