"""What each sentence of a review claims, checked with the solver. See `claims.py`."""

from random import Random

import geduld
from geduld.engine.cards import UNSEEN
from geduld.engine.position import Pile
from geduld.solver.coach.chance import glance, glance_plan
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.results import turning_moves
from geduld.texts import reviews
from geduld.texts.words import LANGUAGES, words_in
from tests.solver.explanation_claims import distinct, false_parts, readings

POSITIONS = 400_000
OPPOSITE = {"winnable": "lost", "lost": "winnable"}


def verdict(game, played, moves=()):
    there = game.beginning(played)
    there.play_all(moves)
    return geduld.solve(there, positions=POSITIONS).verdict


def sentences(game, commentary, language):
    """All that the review says."""
    found, patience = commentary.review, game.rules.patience
    words = words_in(language, topic=patience)
    lines = reviews.course(commentary, words) + reviews.balance(commentary, words)
    for lesson in commentary.mistakes:
        lines += [reviews.fall(lesson, words), *reviews.lesson_told(lesson, words)]
    lines += reviews.turning_point(found, *turning_moves(game, found), patience, words)
    lines += reviews.blocked(commentary, words) + reviews.way_on(commentary, patience, words)
    return lines + reviews.habit(commentary, words)


def false_claims(game, commentary):
    """Everything in a complete review that is untrue, or that goes against another part of it."""
    for language in LANGUAGES:
        yield from (line for line in sentences(game, commentary, language) if line[-1] not in ".:")
    for lesson in commentary.mistakes:
        why = lesson.explanation
        yield from false_parts(game.beginning(lesson.start), why)
        if why.played[: why.own] != game.moves[lesson.start : lesson.end]:
            yield f"the moves from {lesson.start} on are not the player's"
        if why.theme != lesson.decision.theme:
            yield f"two themes for move {lesson.start}"
        if lesson.verdict and verdict(game, lesson.start, why.better) == OPPOSITE.get(
            lesson.verdict
        ):
            yield f"the plan from move {lesson.start} on is not {lesson.verdict}"
    yield from false_proofs(game, commentary)
    yield from false_blame(game, commentary)


def false_proofs(game, commentary):
    found = commentary.review
    last, first = found.last_winnable, found.first_lost
    claims = [("winnable", last, ())] * (last is not None) + [("lost", first, ())] * (
        first is not None
    )
    claims += [("winnable", last, [found.better])] if found.better else []
    claims += [("lost", commentary.blocked.after, ())] if commentary.blocked else []
    if way_on := commentary.way_on:
        claims += [("winnable", game.move_count, [way_on.change.move])]
    elif 0 < game.move_count == last and not game.position.won:
        yield "a game that was given up while winnable shows no way on"
    for said, played, moves in claims:
        if verdict(game, played, moves) == OPPOSITE[said]:
            yield f"after {played} moves and {moves} the game is not {said}"


def false_blame(game, commentary):
    found, text = commentary.review, " ".join(sentences(game, commentary, "en"))
    is_blamed = "That was a mistake" in text or "The mistake was" in text
    if is_blamed != (found.cause == "mistake") or (is_blamed and "mostly the cards" in text):
        yield "the blame goes against the cause or the balance"
    if "was bad luck" in text and "mostly the play" in text:
        yield "bad luck goes against the balance"
    if found.cause is None or found.cause == "deal":
        return
    decision = next(each for each in found.decisions if each.start < found.first_lost <= each.end)
    plans = [(decision.start, decision.better)]
    if found.blamed is not None:
        hint = geduld.coach(game.beginning(found.blamed).observe())
        plans += [(found.blamed, hint)]
        if not decision.mistake or hint[0] == game.moves[found.blamed]:
            yield "the move that is blamed is the coach's own, or no mistake"
        ends = {verdict(game, *plan) for plan in plans}
        if (ends == {"winnable"}) if found.cause == "bad_luck" else ("lost" in ends):
            yield f"the coach's plans end {ends}, and the cause is {found.cause}"
    elif decision.mistake:
        losing = found.last_winnable
        if geduld.judge(game.beginning(losing), game.moves[losing]).mistake:
            yield "a mistake is called bad luck"


def fresh_counts(game, why, samples, seed):
    """How often a consequence follows the player's way and the coach's, in real sample games."""
    seen, rng, counts = game.observe(), Random(seed), [0, 0]
    for _ in range(samples):
        start = distinct(seen.sample(rng).position)
        for side, moves in enumerate((why.played, why.better)):
            counts[side] += goes_wrong(game, start, moves, why)
    return counts


def goes_wrong(game, start, moves, why):
    rules, said, position = game.rules, why.consequence, start
    is_stock_seen, way_on = None not in game.observe().piles[0].down, True
    for _ in range(said.details["when"].details["count"] if "when" in said.details else 1):
        for move in moves:
            position = rules.apply(position, move)
            is_stock_seen |= rules.patience.big_pile and not position.stock.down
        known = knowledge(rules, position, is_stock_seen)
        moves = glance_plan(known) if known.unseen else ()
        if not moves:
            way_on = not known.unseen and glance(known) == 1
            break
    for move in moves[:-1]:
        position = rules.apply(position, move)
    if said.code in ("consequence.stuck", "consequence.no_win"):
        return not way_on
    if said.code == "consequence.unturned":
        pile = said.details["pile"]
        return len(position.piles[pile].down) == len(start.piles[pile].down)
    (facts, *_) = readings({"card": said.details["card"]}, start)
    under = (up[: len(up) - rules.run_length(up)] for _, up in position.piles[1:])
    return any(other is facts["card"] for cards in under for other in cards)


def knowledge(rules, position, is_stock_seen):
    hidden = [number for number in range(len(position.piles)) if number or not is_stock_seen]
    unseen = sorted(card for number in hidden for card in position.piles[number].down)
    for number in hidden:
        down, up = position.piles[number]
        position = position.with_pile(number, Pile((UNSEEN,) * len(down), up))
    return Knowledge(rules, position, tuple(unseen), ())
