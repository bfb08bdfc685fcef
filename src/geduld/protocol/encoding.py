"""A table's events as messages to the page."""

from base64 import b64encode
from functools import singledispatch
from operator import attrgetter

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.changes import Change
from geduld.play import events, friends, races, room
from geduld.play.rankings import Ranking
from geduld.play.session import Session
from geduld.play.settings import SETTINGS
from geduld.play.trials import Tried, Weighed
from geduld.protocol import (
    exercises,
    friend_shapes,
    race_shapes,
    ranking_shapes,
    review_shapes,
    shapes,
    trial_shapes,
)
from geduld.protocol.shapes import Json
from geduld.texts import chances, hints, narration, sentences, trials
from geduld.texts.words import Words

_AS_THEY_ARE = (
    *("id", "daily", "difficulty", "status", "under_way", "move_count"),
    *("seconds", "ticking", "clock_runs_for", "can_undo", "can_redo", "can_finish"),
    *("played_by", "came_won", "can_compare", "racing", "real", "has_unknown"),
)
_values_of = attrgetter(*_AS_THEY_ARE)


@singledispatch
def encode(event: object, session: Session, words: Words) -> Json:
    """The message for an event, in a session's words."""
    raise TypeError(f"no message for {type(event).__name__}")


@encode.register
def _state(state: events.State, session: Session, words: Words) -> Json:
    told = sentences.what_changed(state, words, sentences.Figures.of(session.player))
    if state.cause != "sync":
        told += sentences.outcome(state, words, own=session.plays)
    return {
        "type": "state",
        "table": state.table,
        "name": state.patience.key,
        "player": state.player,
        "mine": session.plays,
        "present": state.present,
        "revision": state.revision,
        "cause": state.cause,
        "moves": [shapes.move(change.move) for change in state.changes],
        "text": " ".join(told),
        "veil": state.veil,
        "given_up": state.given_up and state.given_up._asdict(),
        "behind_veil": ranking_shapes.behind_veil(state, words),
        "game": state.game and _game(state.game, words),
    }


def _game(game: events.GameState, words: Words) -> Json:
    return {
        **shapes.board(game.view),
        **shapes.variant(game.variant),
        "shuffles": game.variant.shuffles,
        **dict(zip(_AS_THEY_ARE, _values_of(game), strict=True)),
        "deal": game.deal and str(game.deal),
        "points": game.stake.points,
        "points_text": sentences.stake(game.stake, words),
        "legal": shapes.legal(game.view),
        "exercise": game.exercise
        and exercises.exercise(game.exercise, game.variant.patience, words),
        "rivals": friend_shapes.rivals(game, words),
        "last": [shapes.move(change.move) for change in game.last],
    }


@encode.register
def _settings(event: events.SettingChanged, session: Session, words: Words) -> Json:
    values = {name: session.player.setting(name) for name in SETTINGS}
    own = [patience.key for patience in session.own_patiences]
    return {
        "type": "settings",
        "language": words.language,
        "values": values,
        "house_rules": {name: session.player.house_rules(name) for name in (*CATALOGUE, *own)},
        "patiences": [{"game": key} for key in own],
    }


@encode.register
def _notice(event: events.Notice, session: Session, words: Words) -> Json:
    return {"type": "notice", "code": event.code, "text": sentences.notice(event, words)}


@encode.register
def _hint(event: events.Advised, session: Session, words: Words) -> Json:
    assert session.table
    return {
        "type": "hint",
        "step": event.step,
        "pile": event.pile,
        "move": _move(event.change),
        "code": event.reason and event.reason.code,
        "aim": event.aim and narration.aim(event.aim, words),
        "blocked": event.blocked,
        "draws": event.draws,
        "text": hints.hint(event, session.table.patience, words),
    }


@encode.register
def _why(event: events.Explained, session: Session, words: Words) -> Json:
    lines = hints.explanation(event, words)
    tempting = event.tempting and str(event.tempting[0].move)
    return {"type": "why", "has_plan": event.aim is not None, "tempting": tempting, "lines": lines}


@encode.register
def _plan(event: events.Planned, session: Session, words: Words) -> Json:
    assert session.table
    patience = session.table.patience

    def step(change: Change) -> Json:
        what = narration.move_phrase(change, patience, words)
        return {"move": _move(change), "text": words.sentence("told.move", what=what)}

    stages = [
        {"aim": hints.heading(aim, words), "moves": [*map(step, changes)]}
        for aim, changes in event.stages
    ]
    return {"type": "plan", "text": hints.summary(event, words), "stages": stages}


@encode.register
def _verdict(event: events.Judged, session: Session, words: Words) -> Json:
    return {"type": "verdict", **vars(event), "text": words(f"verdict.{event.verdict}")}


@encode.register
def _chance(event: events.Estimated, session: Session, words: Words) -> Json:
    figure = None if event.chance is None else chances.figure(event.chance, words)
    text = chances.sentence(event.chance, words, briefly=event.live)
    return {"type": "chance", **vars(event), "figure": figure, "text": text}


@encode.register
def _solution(event: events.Solved, session: Session, words: Words) -> Json:
    length = len(event.notation)
    text = words("solution.found", count=length)
    return {"type": "solution", "start": event.start, "length": length, "text": text}


@encode.register
def _progress(event: events.Progress, session: Session, words: Words) -> Json:
    return {"type": "progress", "share": event.share}


@encode.register
def _review(event: events.Reviewed, session: Session, words: Words) -> Json:
    return review_shapes.review(event, words)


@encode.register
def _position(event: events.PastPosition, session: Session, words: Words) -> Json:
    return review_shapes.position(event, words)


@encode.register
def _comparison(event: events.Compared, session: Session, words: Words) -> Json:
    return {"type": "lines", "lines": trials.two_ways(event, words), "asking": False}


@encode.register
def _trial(event: Tried, session: Session, words: Words) -> Json:
    return trial_shapes.trial(event, words)


@encode.register
def _weighed(event: Weighed, session: Session, words: Words) -> Json:
    return trial_shapes.comparison(event, words)


@encode.register
def _record(event: events.Exported, session: Session, words: Words) -> Json:
    return {"type": "record", **vars(event)}


@encode.register
def _backup(event: events.BackedUp, session: Session, words: Words) -> Json:
    complaint = event.complaint and sentences.notice(event.complaint, words)
    return {"type": "backup", **vars(event), "complaint": complaint}


@encode.register
def _damaged_files(event: events.DamagedFiles, session: Session, words: Words) -> Json:
    return {"type": "damaged_files", **vars(event)}


@encode.register
def _damaged_file(event: events.DamagedFile, session: Session, words: Words) -> Json:
    return {"type": "damaged_file", "base64": b64encode(event.content).decode(), "more": event.more}


@encode.register
def _stats(event: events.Stats, session: Session, words: Words) -> Json:
    return {
        "type": "stats",
        "points": event.points,
        "title": words(f"rank.{event.rank}"),
        "next_title": event.next_points and words(f"rank.{event.rank + 1}"),
        "next_points": event.next_points,
        "daily_streak": event.daily_streak,
        "rows": [_with_variant(vars(tally)) for tally in event.tallies],
        "recent": [_with_variant(result._asdict()) for result in event.recent],
        "uncounted": event.uncounted,
        "costs": exercises.costs(event.costs, words),
    }


@encode.register
def _costs(event: events.Costs, session: Session, words: Words) -> Json:
    return {"type": "costs", **exercises.costs(event, words)}


@encode.register
def _weaknesses(event: events.Weaknesses, session: Session, words: Words) -> Json:
    return {"type": "lines", "lines": exercises.weakness_lines(event.costs, words), "asking": False}


@encode.register
def _exercises(event: events.ExerciseList, session: Session, words: Words) -> Json:
    return {"type": "exercises", **exercises.listing(event, words)}


@encode.register
def _games(event: events.GameList, session: Session, words: Words) -> Json:
    facts = {name: value for name, value in vars(event).items() if name != "rows"}
    return {"type": "games", "games": [_listed_deal(row, words) for row in event.rows], **facts}


def _listed_deal(row: events.ListedDeal, words: Words) -> Json:
    return {
        **_listed(row.game, words),
        **shapes.variant(row.variant),
        "deal": row.deal and str(row.deal),
        "daily": row.daily,
        "last_played": row.when,
        "attempts": row.attempts,
        "others": [_listed(game, words) for game in row.others],
    }


def _listed(game: events.ListedGame, words: Words) -> Json:
    facts = {k: value for k, value in game._asdict().items() if k not in ("counting", "stake")}
    return {**facts, "note": sentences.listing_note(game, words)}


@encode.register
def _calendar(event: events.Calendar, session: Session, words: Words) -> Json:
    days = {name: getattr(event, name).isoformat() for name in ("first", "today", "last")}
    return {"type": "calendar", **vars(event), **days, "month": event.month.isoformat()[:7]}


@encode.register
def _result(event: friends.Shared, session: Session, words: Words) -> Json:
    return friend_shapes.result(event, words)


@encode.register
def _challenge(event: friends.ChallengeMade, session: Session, words: Words) -> Json:
    return friend_shapes.challenge(event, words)


@encode.register
def _friends(event: friends.FriendList, session: Session, words: Words) -> Json:
    return friend_shapes.friend_list(event, words)


@encode.register
def _side_by_side(event: friends.SideBySide, session: Session, words: Words) -> Json:
    return friend_shapes.comparison(event, words)


@encode.register
def _replayed(event: friends.Replayed, session: Session, words: Words) -> Json:
    return friend_shapes.replay(event, words)


@encode.register
def _tables(event: room.Tables, session: Session, words: Words) -> Json:
    tables = [table._asdict() for table in event.tables]
    can_resume = session.store.games.count_open(session.player.id, 1) > 0
    lists = {"tables": tables, "races": [race_shapes.offer(race, words) for race in event.races]}
    return {"type": "tables", **lists, "lobby": event.lobby, "can_resume": can_resume}


@encode.register
def _race(event: races.RaceNews, session: Session, words: Words) -> Json:
    return race_shapes.news(event, session, words)


@encode.register
def _invitation(event: races.OpenRace, session: Session, words: Words) -> Json:
    return race_shapes.invitation(event, words)


@encode.register
def _ranking(event: Ranking, session: Session, words: Words) -> Json:
    return ranking_shapes.ranking(event, words)


@encode.register
def _said(event: room.Said, session: Session, words: Words) -> Json:
    return {"type": "said", **vars(event)}


@encode.register
def _account_form(event: room.AccountForm, session: Session, words: Words) -> Json:
    return {"type": "account"}


def _move(change: Change | None) -> Json | None:
    return None if change is None else shapes.move(change.move)


def _with_variant(facts: Json) -> Json:
    return {
        **{k: v for k, v in facts.items() if k != "variant"},
        **shapes.variant(facts["variant"]),
    }
