"""Every reason and every aim is checked against what the plan really does."""

import random
from functools import cache
from itertools import accumulate

import pytest

import geduld
from geduld import Card, Game, Move
from geduld.engine.games import rules_for
from geduld.solver.explain.reasons import explain
from geduld.solver.results import Advice
from geduld.solver.verdict.solving import solve
from geduld.texts import narration
from geduld.texts.words import LANGUAGES, catalogue, words_in
from tests.lookalikes import wander
from tests.solver.claims import IN_THE_BIG_PILE, REASONS, Moment, aim_holds
from tests.solver.lines import decisions, is_worded, lies_there, parts, variants
from tests.support import board

OF_COMPARISONS = (
    "fault",
    "span",
    "consequence",
    "example",
    "remedy",
    "remedy_draw",
    "why_not",
    "draw",
)


def games(variant, seed):
    """The coach's play or a winning line, and a random walk."""
    good = Game.of(variant, seed)
    while seed == 1 and good.move_count < 90 and (plan := geduld.coach(good.observe())):
        good.play_all(plan)
    if seed > 1:
        good.play_all(solve(good, positions=10_000).moves)
    return good, wander(Game.of(variant, seed), random.Random(seed), 60)


def plans():
    """The rules, the player's position, the true one and the moves of many plans."""
    for variant, seed in variants(3):
        for played in games(variant, seed):
            for game, moves in decisions(played):
                yield game.rules, game.observe().position, game.position, moves
    rare = board((8, 6, 8, 8), "KD", "JD", "QD", "KH", "KC", "KS", "", "")
    for move in "0-6", "5-f":
        yield rules_for("kontraer"), rare, rare, [Move.parse(move)]
    rare = board((8, 6, 8, 8), "KD KS", "JD", "QD", "KH", "KC", "", "", "")
    yield rules_for("kontraer"), rare, rare, [Move.parse("0-f")]


@cache
def hints():
    """Each move of those plans: the advice from there, the player's position and the true ones."""
    found = []
    for rules, start, true, moves in plans():
        seen = accumulate(moves, rules.apply, initial=start)
        plan = Moment(rules, moves, [*accumulate(moves, rules.apply, initial=true)])
        advice = explain(rules, start, moves)
        found += [
            (Advice(moves[n:], advice.reasons[n:], advice.aims[n:]), next(seen), plan.at(n))
            for n in range(len(moves))
        ]
    return found


def test_reasons_are_true_and_all_of_them_occur():
    given = set()
    for advice, _, moment in hints():
        reason = advice.reasons[0]
        assert REASONS[reason.code](moment, **reason.details), (reason, moment)
        given.add(reason.code)
    assert given == set(REASONS)


def test_goals_are_reached_when_they_are_said_to_be_and_purposes_after_them():
    given = set()
    for advice, _, moment in hints():
        aim = advice.aims[0]
        assert aim_holds(moment, aim.goal, aim.distance), (aim, moment)
        given.update(part.code for part in parts(aim.goal))
    keys = (key.split(".") for key in catalogue("en") if key.startswith("reason."))
    assert given >= {f"{key[1]}.{key[2]}" for key in keys if key[1] in ("goal", "purpose")}


def test_a_card_is_face_up_where_it_is_said_to_be_or_is_called_hidden():
    for advice, seen, moment in hints():
        for part in (*parts(advice.reasons[0]), *parts(advice.aims[0].goal)):
            cards = {fact for fact in part.details.values() if isinstance(fact, Card)}
            if part.code.startswith("place."):
                assert lies_there(part, moment.rules, seen), (part, moment)
            elif part.code in IN_THE_BIG_PILE:
                assert cards <= {*seen.stock.down, *seen.stock.up}, (part, moment)
            else:
                assert cards <= {card for pile in seen.piles for card in pile.up}, (part, moment)


def test_the_rest_of_a_plan_is_explained_as_if_it_were_new_and_falls_into_stages():
    for advice, seen, moment in hints()[::25]:
        assert explain(moment.rules, seen, advice.moves) == advice
        stages = [moves for _, moves in advice.stages()]
        assert all(stages)
        assert [n for moves in stages for n in moves] == list(range(len(advice.moves)))


def test_both_languages_have_sentences_and_none_repeats_its_move():
    for advice, _, moment in hints()[::5]:
        assert is_worded(advice.reasons[0], moment.rules)
        for language in LANGUAGES:
            words = words_in(language, topic=moment.rules.patience)
            assert narration.aim(advice.aims[0], words).endswith(".")
            ends = moment.taken[:1] + moment.free(moment.move.target, 0)
            if moment.move.kind == "build" and len(ends) == 2 and not moment.rules.patience.twins:
                text = narration.reason(advice.reasons[0], words)
                assert not all(words.card(card) in text for card in ends), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_has_exactly_these_reasons(language):
    keys = [key.split(".")[1:] for key in catalogue(language) if key.startswith("reason.")]
    parts_of_others = ("aim", "when", "goal", "purpose", "list", "place")
    others = (*parts_of_others, "plan", "gain", "blocked", *OF_COMPARISONS)
    codes = {".".join(key[: 1 + (key[0] == "for")]) for key in keys if key[0] not in others}
    assert codes == {*REASONS, "won", "no_way_on", "no_way_beyond", "shuffle"}


def test_a_column_is_emptied_so_that_a_card_gets_free():
    rules, talon = rules_for("koenigsbergerin"), "2H 2H 2D 2D 4C 4C 3D 3D |"
    position = board((1,) * 8, talon, "10H", "9S 8H", "5C KH", "KS", "KS", "KC", "KC", "KD")
    advice = explain(rules, position, [*map(Move.parse, ("2-1x2", "3-2", "d"))])
    words = words_in("en", topic=rules.patience)
    assert narration.aim(advice.aims[0], words) == (
        "Aim: empty column 2, so that the 5 of clubs (column 3) later gets free."
    )
    assert [narration.reason(reason, words) for reason in advice.reasons[:2]] == [
        "This empties column 2, and the king of hearts (column 3) can then go there.",
        "The highest card fits on no other, and would otherwise go on blocking the 5 of clubs.",
    ]
