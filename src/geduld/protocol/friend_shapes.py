"""Results, challenges, friends and comparisons as messages to the page."""

from geduld.play.events import GameState
from geduld.play.friends import ChallengeMade, Entry, FriendList, Replayed, Shared, SideBySide
from geduld.protocol import review_shapes, shapes
from geduld.protocol.shapes import Json
from geduld.texts import feats, sentences, sharing, side_by_side
from geduld.texts.friends import duel_told
from geduld.texts.words import Words


def rivals(game: GameState, words: Words) -> Json | None:
    """Who has sent a challenge to this deal, and what there is to beat or how that has ended."""
    if not game.rivals:
        return None
    names = dict.fromkeys(feats.name(each.name, words) for each in game.rivals)
    return {"names": [*names], "text": " ".join(sentences.rivalry(game, words))}


def result(event: Shared, words: Words) -> Json:
    """The page puts its own address before `link`."""
    return {
        "type": "result",
        "game_id": event.subject.id,
        "complete": event.complete,
        "lines": sharing.result(event, words),
        "legend": sharing.legend(event, words),
        "link": event.link and str(event.link),
        "name": event.name,
        "obstacle": event.obstacle and words.refusal(event.obstacle),
    }


def challenge(event: ChallengeMade, words: Words) -> Json:
    """The page puts its own address before `link`."""
    text = sharing.invitation(event, words)
    return {"type": "challenge", "game_id": event.subject.id, "text": text, "link": event.code}


def friend_list(event: FriendList, words: Words) -> Json:
    """The scores, and a page of the deals."""
    scores = [{**score._asdict(), "label": feats.name(score.name, words)} for score in event.scores]
    duels = [
        {"id": duel.challenge, "title": title, "text": text, "open": duel.own is None}
        for duel in event.duels
        for title, text in [duel_told(duel, words)]
    ]
    facts = {"page": event.page, "more": event.more}
    return {"type": "friends", "scores": scores, "duels": duels, **facts}


def comparison(event: SideBySide, words: Words) -> Json:
    """One stage of a comparison."""
    words = words.about(event.subject.variant.patience)
    return {
        "type": "side_by_side",
        "game_id": event.subject.id,
        "stage": event.stage,
        "complete": event.complete,
        "title": sentences.heading(event.subject, words),
        "verdict": side_by_side.verdict(event, words),
        "notes": side_by_side.notes(event, words),
        "length": side_by_side.longest(event.entries),
        "games": [_entry(entry, event, words) for entry in event.entries],
    }


def replay(event: Replayed, words: Words) -> Json:
    """A compared game's table, with a caption."""
    words = words.about(event.view.patience)
    return {
        "type": "replay",
        **review_shapes.subject(event.subject, words),
        "key": event.entry.key,
        "after": event.after,
        "moves": event.entry.feat.moves,
        "board": shapes.board(event.view),
        "next": event.following and shapes.move(event.following.move),
        "heading": side_by_side.place(event, words),
        "text": side_by_side.next_move(event, words),
    }


def _entry(entry: Entry, event: SideBySide, words: Words) -> Json:
    own, patience = event.entries[0], event.subject.variant.patience
    has_parting = event.has_partings and entry is not own
    return {
        "key": entry.key,
        "name": side_by_side.name(entry, words),
        "outcome": side_by_side.outcome(entry, words),
        "moves": entry.feat.moves,
        "seconds": entry.feat.seconds,
        "aid": feats.aid(entry.feat, words),
        "cost": side_by_side.cost(entry),
        "luck": side_by_side.luck(entry),
        "curve": entry.course.curve if entry.course else [],
        "parts_after": entry.parting and entry.parting.after,
        "parting": side_by_side.parting(own, entry, patience, words) if has_parting else [],
    }
