"""Trials, their judgements and the warning as messages to the page."""

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.play.forks import WAYS, Fork, Way
from geduld.play.trials import Cautioned, Tried, Weighed
from geduld.protocol import shapes
from geduld.protocol.messages import Message
from geduld.protocol.shapes import Json
from geduld.solver.results import Plan
from geduld.texts import narration, trials
from geduld.texts.words import Words


def way_in(message: Message) -> Way:
    """The way that a message asks for, by default the coach's."""
    word = message.optional("way", str) or "better"
    for way in WAYS:
        if word == way:
            return way
    raise Refusal("bad_message", cause=f"way: {excerpt(word)}")


def trial(event: Tried, words: Words) -> Json:
    """A table in a trial. Cards can be moved only at the end of the player's own way."""
    sight, is_own = event.sight, event.sight.way == "played"
    has_ended = is_own and sight.fork.reveals("played")
    told = _own_way(event, words) if is_own else trials.step(sight, words)
    return {
        "type": "trial",
        "moves": _notation(event.moves),
        "way": sight.way,
        "after": sight.done,
        "board": shapes.board(sight.view),
        "legal": shapes.legal(sight.view) if is_own and not has_ended else [],
        "ended": has_ended,
        "next": sight.following and shapes.move(sight.following.move),
        "marked": sight.marked,
        "heading": "" if is_own else trials.heading(sight, words),
        "text": " ".join(told),
    }


def comparison(event: Weighed, words: Words) -> Json:
    """A mistake's price stands in its title, so that the sentences begin with the reason."""
    found, told = event.trial.comparison, trials.answer(event, words)
    why = found.explanation if found.mistake else None
    fall = trials.fall(found.chance, found.cost, words)
    return {
        "type": "comparison",
        "moves": _notation(event.trial.moves),
        "mistake": found.mistake,
        "title": trials.theme(why, words) if why else words("trial.no_mistake"),
        "note": words("trial.fall", fall=fall) if why else "",
        "sentences": told[1:] if why else told,
        **ways(event.trial.fork),
    }


def warning(event: Cautioned, words: Words) -> Json:
    """What a refusal that is a warning has beside its question."""
    return {"moves": _notation(event.trial.moves), "sentences": trials.caution(event, words)}


def ways(fork: Fork) -> Json:
    """The first and the last position of the coach's way and of the guess, if they exist."""
    reaches = {way: fork.reach(way) for way in WAYS[1:]}
    return {way: [reach[0], reach[-1]] if reach else None for way, reach in reaches.items()}


def _own_way(event: Tried, words: Words) -> list[str]:
    """The last move, for a screen reader, and whether the trial ends with it."""
    sight = event.sight
    told = [
        words.sentence("told.move", what=narration.move_phrase(change, sight.view.patience, words))
        for change in sight.fork.changes("played")[-1:]
    ]
    return told + [words("trial.ends")] * sight.fork.reveals("played")


def _notation(moves: Plan) -> list[str]:
    return [str(move) for move in moves]
