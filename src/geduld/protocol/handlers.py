"""What each of the page's messages does: its fields become an action at the table."""

from collections.abc import Awaitable, Callable

from geduld.engine.moves import Move
from geduld.engine.records import read_number
from geduld.engine.variant import Variant
from geduld.play.actions import (
    backup,
    coach,
    comparing,
    daily,
    deals,
    exercises,
    friends,
    laying,
    moves,
    own_patiences,
    preferences,
    removal,
    reports,
    review,
    sharing,
    trying,
    verdicts,
    warning,
)
from geduld.play.room import Room
from geduld.play.session import Session
from geduld.protocol import ranking_shapes, real_table
from geduld.protocol.exercises import wish_in
from geduld.protocol.messages import Message
from geduld.protocol.trial_shapes import way_in


def _move(session: Session, message: Message) -> Awaitable[None] | None:
    move = Move.parse(message.required("move", str))
    return warning.play(session, move, _revision(message), _manner(message))


def _manner(message: Message) -> warning.Manner:
    return "confirmed" if message.flag("confirmed") else "ask"


async def _position(session: Session, message: Message) -> None:
    after, plan = message.required("after", int), message.optional("plan", int)
    await review.show_past(session, _game_id(message), after, plan, way_in(message))


async def _start(session: Session, message: Message) -> None:
    level, name = message.optional("level", int), message.optional("game", str)
    await deals.start(
        session,
        level,
        name,
        rules=message.optional("rules", str),
        difficulty=message.optional("difficulty", str),
        give_up=message.required("type", str) == "new",
        confirmed=_agrees(session, message),
    )
    _keep_choices(session, message)


async def _follow_link(session: Session, message: Message) -> None:
    name, level = message.required("game", str), message.optional("level", int)
    variant = Variant.of(name, level, message.optional("rules", str) or "")
    number = message.optional("deal", str)
    await deals.follow_link(session, variant, None if number is None else read_number(number))
    _keep_choices(session, message)


def _keep_choices(session: Session, message: Message) -> None:
    """What the player has chosen for a deal becomes a setting only once it is dealt."""
    if message.flag("keep_rules"):
        preferences.set_house_rules(
            session, session.game_name, message.optional("rules", str) or ""
        )
    if message.flag("keep_difficulty") and (wish := message.optional("difficulty", str)):
        preferences.change_setting(session, "difficulty", wish)


async def _again(session: Session, message: Message, after: int | None) -> None:
    await deals.again(session, _game_id(message), after, confirmed=_agrees(session, message))


def _agrees(session: Session, message: Message) -> bool:
    """A yes holds for the game that was asked about, not for one that has come since."""
    running = laying.running_game(session)
    is_meant = running and message.optional("giving_up", int) in (None, running.row.id)
    return message.flag("confirmed") and bool(is_meant)


def _revision(message: Message) -> str:
    return message.required("revision", str)


def _game_id(message: Message) -> int | None:
    return message.optional("game_id", int)


AT_THE_TABLE: dict[str, Callable[[Session, Message], Awaitable[None] | None]] = {
    "move": _move,
    "undo": lambda s, m: moves.undo(s, revision=_revision(m)),
    "redo": lambda s, m: moves.redo(s, revision=_revision(m)),
    "rest": lambda s, m: warning.put_up_rest(s, _revision(m), _manner(m)),
    "shuffle": real_table.shuffle,
    "lay_out": real_table.lay_out,
    "came": real_table.came,
    "correct": real_table.correct,
    "forget_patience": lambda s, m: own_patiences.forget(
        s, m.required("game", str), confirmed=m.flag("confirmed")
    ),
    "start": _start,
    "new": _start,
    "again": lambda s, m: _again(s, m, None),
    "retry": lambda s, m: _again(s, m, m.required("after", int)),
    "deal": _follow_link,
    "daily": lambda s, m: daily.start_daily(s, m.optional("game", str), m.day("day")),
    "offer_daily": lambda s, m: daily.offer(s),
    "calendar": lambda s, m: daily.calendar(s, m.optional("game", str), m.day("month")),
    "switch": lambda s, m: deals.switch(s, m.required("game", str)),
    "resume": lambda s, m: deals.resume(s, _game_id(m)),
    "hint": lambda s, m: coach.hint(s),
    "why": lambda s, m: coach.why(s),
    "try": lambda s, m: trying.show(s, m.required("moves", str), _revision(m)),
    "why_not": lambda s, m: trying.why_not(s, m.required("moves", str)),
    "follow": lambda s, m: trying.follow(s, way_in(m), m.required("after", int), _revision(m)),
    "keep": lambda s, m: trying.keep(s, m.required("moves", str), _revision(m)),
    "plan": lambda s, m: coach.plan(s),
    "winnable": lambda s, m: verdicts.winnable(s),
    "chance": lambda s, m: verdicts.chance(s),
    "solution": lambda s, m: verdicts.solution(s, confirmed=m.flag("confirmed")),
    "rescue": lambda s, m: verdicts.rescue(s),
    "review": lambda s, m: review.review(s, _game_id(m), confirmed=m.flag("confirmed")),
    "position": _position,
    "cancel": lambda s, m: s.cancel(),
    "record": lambda s, m: reports.record(s, _game_id(m), confirmed=m.flag("confirmed")),
    "stats": lambda s, m: reports.stats(s),
    "costs": lambda s, m: reports.more_costs(s),
    "exercise": lambda s, m: exercises.begin(s, wish_in(m)),
    "exercises": lambda s, m: exercises.list_all(
        s, m.optional("game", str), search=not m.flag("again")
    ),
    "end_exercise": lambda s, m: exercises.end(s),
    "games": lambda s, m: reports.games(
        s, m.optional("page", int) or 0, only_unfinished=m.flag("only_unfinished")
    ),
    "remove": lambda s, m: removal.remove(
        s, m.required("game_id", int), confirmed=m.flag("confirmed")
    ),
    "link": lambda s, m: friends.open_link(s, m.required("text", str)),
    "share": lambda s, m: sharing.share(s, _game_id(m), confirmed=_agrees(s, m)),
    "challenge": lambda s, m: sharing.challenge(s, _game_id(m), m.optional("name", str)),
    "compare": lambda s, m: comparing.compare(
        s, _game_id(m), m.optional("rival", str), confirmed=_agrees(s, m)
    ),
    "replay": lambda s, m: comparing.replay(
        s, _game_id(m), m.required("key", str), m.required("after", int)
    ),
    "friends": lambda s, m: friends.list_all(s, m.optional("page", int) or 0),
    "take_up": lambda s, m: friends.take_up(s, m.required("challenge", int)),
    "forget": lambda s, m: friends.forget(
        s, m.required("name", str), confirmed=m.flag("confirmed")
    ),
    "backup": lambda s, m: backup.back_up(s, m.optional("piece", int)),
    "damaged_files": lambda s, m: backup.list_damaged_files(s),
    "damaged_file": lambda s, m: backup.hand_out_damaged_file(
        s, m.required("name", str), m.required("piece", int)
    ),
    "presence": lambda s, m: preferences.set_present(s, m.required("present", bool)),
    "set": lambda s, m: preferences.change_setting(
        s, m.required("name", str), m.required("value", str)
    ),
}
IN_THE_ROOM: dict[str, Callable[[Room, Session, Message], Awaitable[None] | None]] = {
    "abort": lambda room, s, m: room.abort(s, confirmed=_agrees(s, m)),
    "ranking": lambda room, s, m: room.ranking(s, ranking_shapes.wish_in(m)),
    "race": lambda room, s, m: room.races.open(
        s, m.optional("game", str), m.optional("level", int), confirmed=m.flag("confirmed")
    ),
    "join": lambda room, s, m: room.races.join(
        s, m.required("name", str), confirmed=m.flag("confirmed")
    ),
    "go": lambda room, s, m: room.races.go(s),
    "withdraw": lambda room, s, m: room.races.withdraw(s, confirmed=m.flag("confirmed")),
    "rematch": lambda room, s, m: room.races.rematch(s, confirmed=m.flag("confirmed")),
    "tables": lambda room, s, m: room.tables(s),
    "table": lambda room, s, m: room.sit(s, m.optional("number", int)),
    "leave": lambda room, s, m: room.stand_up(s),
    "say": lambda room, s, m: room.say(s, m.required("text", str)),
    "tell": lambda room, s, m: room.tell(s, m.required("to", str), m.required("text", str)),
}
