"""A comparison with the coach's way in sentences, the same wherever it is asked for."""

from geduld.engine.changes import Change
from geduld.solver.results import Comparison, Explanation, Reason
from geduld.solver.review.commentary import in_steps
from geduld.texts import chances
from geduld.texts.narration import reason
from geduld.texts.words import Words


def told(comparison: Comparison, words: Words) -> list[str]:
    """What the moves cost, and why. Only a mistake gets a rule of thumb."""
    lines = explained(comparison.explanation, words) if comparison.explanation else []
    return [price(comparison, words), *(lines if comparison.mistake else lines[:-1])]


def price(comparison: Comparison, words: Words) -> str:
    """What the moves do to the win chance."""
    if not comparison.cost:
        return words("comparison.no_cost" if comparison.chance else "comparison.no_chance")
    if not comparison.mistake and comparison.cost == 1:
        return words("comparison.doubtful")
    if not comparison.mistake:
        points = in_steps(comparison.cost)
        return words("comparison.unclear" if points else "comparison.small", points=points)
    before, after = (comparison.chance - cost for cost in (0, comparison.cost))
    figures = {"before": chances.about(before, words), "after": chances.about(after, words)}
    return words("comparison.mistake", **figures)


def explained(why: Explanation, words: Words) -> list[str]:
    """What goes wrong, what follows from it, the coach's way, and last the rule of thumb."""
    return [*_harm(why, words), reason(why.remedy, words), _rule(why, words)]


def why_not(move: Change, comparison: Comparison, words: Words) -> list[str]:
    """The same for a move that the coach passes over, where its own way has been told already."""
    question = reason(Reason("why_not", {"move": move}), words)
    lines = [f"{question} {price(comparison, words)}"]
    why = comparison.explanation
    return [*lines, *_harm(why, words), _rule(why, words)] if why else lines


def _harm(why: Explanation, words: Words) -> list[str]:
    fault = reason(why.fault, words)
    if len(why.played) > why.own:
        fault = f"{fault} {words('comparison.played_on')}"
    return [fault, reason(why.consequence, words)] if why.consequence else [fault]


def _rule(why: Explanation, words: Words) -> str:
    return words("comparison.rule", rule=words(f"theme.{why.theme}.rule"))
