"""Turns a review's mistakes into something to learn from."""

from bisect import bisect_left
from collections.abc import Iterable

from geduld.engine.game import Game
from geduld.engine.moves import DRAW
from geduld.solver.coach.chance import chance
from geduld.solver.coach.plans import plan
from geduld.solver.explain import achievements
from geduld.solver.explain.blocking import blocking
from geduld.solver.results import Decision, Reason, Review
from geduld.solver.review.commentary import Blocked, Commentary, Lesson, curve_of

_COMMON = {"gain.joins": 0.25, "gain.up": 0.3, "gain.frees": 0.5}
"""Nearly every good plan has these gains, so they say less about the player than the others."""


def commentary_on(game: Game, found: Review) -> Commentary:
    """All stages of a review at once, for a game whose hidden cards may be named."""
    mistakes = lessons(game, found.decisions)
    why = None if found.first_lost is None else blocked(game, found.first_lost, is_over=True)
    return Commentary(found, curve_of(found.decisions, mistakes), mistakes, why, complete=True)


def lessons(game: Game, decisions: Iterable[Decision]) -> tuple[Lesson, ...]:
    """A lesson for each of the game's decisions that was a mistake. No hidden card is used."""
    return tuple(_lesson(game, each) for each in decisions if each.mistake and each.better)


def blocked(game: Game, first_lost: int, *, is_over: bool) -> Blocked | None:
    """The cards that block each other in the first lost position, or else in the last.

    Until the game is over, only the cards that had been seen are used.
    """
    for after in sorted({first_lost, game.move_count}):
        there = game.beginning(after)
        if found := blocking(game.rules, there.position if is_over else there.seen().position):
            return Blocked(after, found.reason, found.places)
    return None


def _lesson(game: Game, decision: Decision) -> Lesson:
    start, end, better = decision.start, decision.end, decision.better
    if not game.beginning(start).seen().unseen:
        end = _first_without_chance(game, decision)
        if later := plan(game.beginning(end - 1).seen()):
            start, better = end - 1, later
    while end - start > 1 < len(better) and game.moves[start] == better[0]:
        start, better = start + 1, better[1:]
    there, played = game.beginning(start), game.moves[start : decision.end]
    achieved = achievements.achievement(game.rules, there.seen().position, better, played)
    told = achieved.details.get("gains")
    listed = [each for each in told if isinstance(each, Reason)] if isinstance(told, tuple) else []
    if ranked := sorted(listed, key=_weight, reverse=True):
        achieved = Reason(achieved.code, {"gains": tuple(ranked)})
    rules = [(rule, _weight(gain)) for gain in ranked if (rule := _rule(gain))]
    if game.moves[decision.start : end] == (DRAW,) and not game.rules.patience.big_pile:
        rules.insert(0, (Reason("lesson.too_soon"), 1.0))
    there.play_all(better)
    lasts = _before_new_card(game.beginning(decision.end)), _before_new_card(there)
    return Lesson(decision, start, end, better, *lasts, achieved, tuple(rules))


def _weight(gain: Reason) -> float:
    return _COMMON.get(gain.code.removesuffix("_more").removesuffix("_next"), 1.0)


def _rule(gain: Reason) -> Reason | None:
    """A gain's rule of thumb. One about freeing a card keeps that card."""
    rule, place = (
        achievements.lesson(Reason("plan.better", {"gains": (gain,)})),
        gain.details.get("card"),
    )
    if rule and gain.code.startswith("gain.frees") and isinstance(place, Reason):
        return Reason(rule.code, {"card": place.details["card"]})
    return rule


def _first_without_chance(game: Game, decision: Decision) -> int:
    """With all cards seen, the rest of the game is one decision, but a single move loses it."""

    def is_gone(played: int) -> bool:
        return not chance(game.beginning(played).seen())

    return bisect_left(range(decision.end), True, decision.start + 1, key=is_gone)


def _before_new_card(game: Game) -> int:
    """The game's length, without its last move if that showed a new card."""
    return game.move_count - (game.history.last_reveal == game.move_count)
