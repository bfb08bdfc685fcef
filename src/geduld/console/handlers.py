"""What each typed command does: its words become an action at the table."""

import re
from dataclasses import replace

from geduld.console import (
    choosing,
    commands,
    dates,
    exercises,
    friends,
    helptext,
    listings,
    lookups,
    phrases,
    races,
    ranking_page,
    real_table,
    reviewing,
    trying,
)
from geduld.console.commands import SETTING_NAMES, VALUES
from geduld.console.house_rules import house_rules
from geduld.console.request import Handler, Request
from geduld.console.starting import start
from geduld.engine.catalogue import is_called
from geduld.engine.errors import Refusal
from geduld.engine.moves import DRAW, Move
from geduld.engine.numbers import whole_number
from geduld.engine.records import MAX_MOVES, read_number
from geduld.play.actions import (
    coach,
    daily,
    deals,
    giving_up,
    moves,
    own_patiences,
    preferences,
    removal,
    reports,
    review,
    verdicts,
    warning,
)
from geduld.play.actions.access import at_table, own_game
from geduld.play.actions.real_table import shuffle
from geduld.play.patiences import typed_name
from geduld.play.session import Session

_WITH_LEVEL = re.compile(r"(.*[0-9])[ ,]+(?:(?:stufe|level) *)?([0-9])")


async def _play(request: Request) -> None:
    words = phrases.words_of(request.rest)
    if phrases.is_rest(words):
        await _rest(request)
    elif readings := phrases.moves(words):
        await _move(request, readings)
    elif sources := phrases.sources(words):
        view = own_game(request.session)[1].game.view()
        raise choosing.ask_for_target(view, sources, request.reader.words)
    elif name := _named_game(request):
        await deals.switch(request.session, name)
    else:
        raise request.misused()


async def _up(request: Request) -> None:
    words = phrases.words_of(request.rest)
    readings = [(source, phrases.Target(foundation=0)) for source in phrases.sources(words)]
    readings = readings or [r for r in phrases.moves(words) if r[1].foundation is not None]
    if phrases.is_rest(words):
        await _rest(request)
    elif readings:
        await _move(request, readings)
    else:
        raise request.misused()


async def _move(request: Request, readings: list[tuple[phrases.Source, phrases.Target]]) -> None:
    view = own_game(request.session)[1].game.view()
    await make(request, choosing.choose(view, readings, request.reader.words))


async def make(request: Request, move: Move) -> None:
    """Make a typed move, with a warning first if one is due."""
    if checking := warning.play(request.session, move, None, request.manner):
        await checking


async def _rest(request: Request) -> None:
    if checking := warning.put_up_rest(request.session, None, request.manner):
        await checking


def _steps(request: Request) -> int:
    steps = MAX_MOVES if request.rest in ("alles", "alle", "all") else request.number()
    if steps == 0:
        raise request.misused()
    return steps or 1


async def _game(request: Request) -> None:
    """`spiel 3 5` is a move, unless the player has a patience of just that name."""
    words = phrases.words_of(request.rest)
    is_move = phrases.moves(words) or phrases.sources(words) or phrases.is_rest(words)
    if not request.rest:
        request.reader.say(listings.patiences(request.session.own_patiences, request.reader.words))
    elif is_move and not _own_patience(request):
        await _play(replace(request, command=commands.BY_NAME["play"]))
    else:
        await deals.switch(request.session, request.rest)


def _own_patience(request: Request) -> str | None:
    """The key of the listed patience whose whole name or title the request has."""
    text, own = request.rest, request.session.own_patiences
    return next((p.key for p in own if is_called(p, text) or typed_name(p) == text), None)


def _named_game(request: Request) -> str | None:
    """The key of the game that the request names, if it does."""
    try:
        return request.session.patience(request.rest).key
    except Refusal:
        return None


async def _number(request: Request) -> None:
    """Groups of digits have two digits or more, so a last digit that stands alone is the level."""
    text, level, session = request.rest, None, request.session
    if not text:
        raise request.misused()
    if whole_number(text) is None and (parts := _WITH_LEVEL.fullmatch(text)):
        text, level = parts[1], int(parts[2])
    await deals.start_deal(session, session.game_name, read_number(text), level)


async def _daily(request: Request) -> None:
    today = request.session.services.clock.today()
    day = dates.read_day(request.text, today) if request.rest else None
    await daily.start_daily(request.session, None, day)


async def _calendar(request: Request) -> None:
    today = request.session.services.clock.today()
    month = dates.read_month(request.text, today) if request.rest else None
    if month and not daily.FIRST_DAY.replace(day=1) <= month <= today:
        raise Refusal("no_such_day", first=daily.FIRST_DAY, last=today)
    await daily.calendar(request.session, None, month)


async def _again(request: Request) -> None:
    session, reader = request.session, request.reader
    elsewhere = _unless_on_the_table(session, session.reviewed)
    confirmed = request.confirmed or giving_up.is_plain(session)
    await deals.again(session, session.reviewed, request.number(), confirmed=confirmed)
    if elsewhere:
        reader.say([reader.words("reply.again_of", id=elsewhere)])


async def _record(request: Request) -> None:
    """The remark on whose record this is takes the form of a comment, so all of it still loads."""
    session, reader, named = request.session, request.reader, request.number()
    game_id = session.reviewed if named is None else named
    await reports.record(session, game_id, confirmed=request.confirmed)
    if _unless_on_the_table(session, game_id):
        key = "reply.record_of_reviewed" if named is None else "reply.record_of"
        reader.say(["# " + reader.words(key, id=game_id)])


async def _remove(request: Request) -> None:
    if own := _own_patience(request):
        own_patiences.forget(request.session, own, confirmed=request.confirmed)
    elif any(map(str.isalpha, request.rest)):
        await friends.forget(request)
    elif (game_id := request.number()) is None:
        raise request.misused()
    else:
        await removal.remove(request.session, game_id, confirmed=request.confirmed)


def _unless_on_the_table(session: Session, game_id: int | None) -> int | None:
    on_the_table = session.table.saved if session.table else None
    return None if on_the_table and on_the_table.row.id == game_id else game_id


def _show(request: Request) -> None:
    pile, table = request.number(), at_table(request.session)
    table.catch_up()
    if pile is not None and pile > table.patience.piles:
        raise Refusal("no_such_pile", pile=pile, last=table.patience.piles)
    request.reader.show_table(table.state(request.session.player), pile)


def _look(request: Request) -> None:
    request.reader.room.look(request.alone())
    if request.session.table:
        _show(request)


def _tell(request: Request) -> None:
    """`teile NAME mit TEXT` or `tell NAME TEXT`."""
    name, *words = request.text.split() or [""]
    words = words[1:] if words[:1] in (["mit"], ["mit:"], ["mit,"]) else words
    if not words:
        raise request.misused()
    request.reader.room.tell(request.session, name.rstrip(",:"), " ".join(words))


def _help(request: Request) -> None:
    reader, shared = request.reader, request.reader.room.shared
    if request.rest:
        command = commands.find(request.rest.split()[0], reader.words.language, shared=shared)
        reader.say(helptext.details(command, reader.words))
    else:
        reader.say(helptext.overview(reader.words, reader.width, shared=shared))


def _setting(request: Request) -> None:
    """Change the setting that belongs to the command, and name its value."""
    session, reader, name = request.session, request.reader, request.command.name
    setting = SETTING_NAMES.get(name, name)
    if request.rest:
        if request.rest not in VALUES[name]:
            raise request.misused()
        preferences.change_setting(session, setting, VALUES[name][request.rest])
    value = reader.words(f"value.{session.player.setting(setting)}")
    reader.say([reader.words(f"setting.{setting}", value=value)])
    if request.rest and setting == "mode" and (state := session.state()) and state.game:
        reader.show_table(state, None)


def _guarantee(request: Request) -> None:
    """Change between the difficulties `any` and `winnable`. The others are winnable anyway."""
    session, words = request.session, request.reader.words
    if request.rest and request.rest not in VALUES["guarantee"]:
        raise request.misused()
    if request.rest and session.player.setting("difficulty") in ("any", "winnable"):
        wanted = "winnable" if VALUES["guarantee"][request.rest] == "on" else "any"
        preferences.change_setting(session, "difficulty", wanted)
    value = words(f"value.{session.player.setting('difficulty')}")
    request.reader.say([words("setting.difficulty", value=value)])


HANDLERS: dict[str, Handler] = {
    "start": start,
    "play": _play,
    "up": _up,
    "draw": lambda r: warning.play(r.alone(), DRAW, None, r.manner),
    "shuffle": lambda r: shuffle(r.alone(), None, r.cards, confirmed=r.confirmed),
    "undo": lambda r: moves.undo(r.session, _steps(r)),
    "redo": lambda r: moves.redo(r.session, _steps(r)),
    "show": _show,
    "new": start,
    "abort": lambda r: r.reader.room.abort(
        r.alone(), confirmed=r.confirmed or giving_up.is_plain(r.session)
    ),
    "again": _again,
    "game": _game,
    "houserules": house_rules,
    "number": _number,
    "layout": real_table.lay_out,
    "correct": real_table.correct,
    "daily": _daily,
    "calendar": _calendar,
    "resume": lambda r: deals.resume(r.session, r.number()),
    "games": lambda r: reports.games(r.session, (r.number() or 1) - 1, r.reader.games_per_page),
    "remove": _remove,
    "stats": lambda r: reports.stats(r.alone(), exercises.seconds_for_costs(r)),
    "record": _record,
    "hint": lambda r: coach.hint(r.alone()),
    "why": trying.why,
    "plan": lambda r: coach.plan(r.alone()),
    "moves": lookups.legal_moves,
    "where": lookups.where,
    "winnable": lambda r: reviewing.live(r, "verdict") if r.rest else verdicts.winnable(r.session),
    "chance": lambda r: reviewing.live(r, "chance") if r.rest else verdicts.chance(r.session),
    "warning": _setting,
    "rescue": lambda r: verdicts.rescue(r.alone()),
    "solution": lambda r: verdicts.solution(r.alone(), confirmed=r.confirmed),
    "review": lambda r: review.review(r.session, r.number(), confirmed=r.confirmed),
    "better": reviewing.better,
    "position": reviewing.position,
    "exercise": exercises.exercise,
    "weaknesses": lambda r: reports.weaknesses(r.alone(), exercises.seconds_for_costs(r)),
    "share": friends.share,
    "challenge": friends.challenge,
    "compare": friends.compare,
    "friends": friends.list_or_take_up,
    "rules": lambda r: r.reader.show_manual(r.rest),
    "help": _help,
    **dict.fromkeys(("mode", "language", "charset", "colour", "autoplay"), _setting),
    "guarantee": _guarantee,
    **dict.fromkeys(("clock", "points", "difficulty"), _setting),
    "quit": lambda r: r.reader.hang_up(),
    "tables": lambda r: r.reader.room.tables(r.alone()),
    "table": lambda r: r.reader.room.sit(r.session, r.number()),
    "leave": lambda r: r.reader.room.stand_up(r.alone()),
    "race": races.race,
    "join": races.join,
    "go": lambda r: r.reader.room.races.go(r.alone()),
    "withdraw": lambda r: r.reader.room.races.withdraw(r.alone(), confirmed=r.confirmed),
    "rematch": lambda r: r.reader.room.races.rematch(r.alone(), confirmed=r.confirmed),
    "who": lambda r: r.reader.room.who(r.alone()),
    "say": lambda r: r.reader.room.say(r.session, r.text),
    "tell": _tell,
    "look": _look,
    "password": lambda r: r.reader.room.edit_account(r.alone()),
    "ranking": ranking_page.ranking,
}
