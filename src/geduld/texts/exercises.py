"""Sentences about exercises and about the cost per game, the same in every front end."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from geduld.engine.catalogue import CATALOGUE
from geduld.engine.changes import Change
from geduld.engine.patience import Patience
from geduld.play.costs import Trend, Weakness
from geduld.play.events import Costs, ExerciseList
from geduld.play.exercises.attempt import ExerciseState
from geduld.play.exercises.choice import Group
from geduld.solver.results import Comparison
from geduld.solver.tasks import MOST_MOVES
from geduld.texts import comparisons, hints, narration
from geduld.texts.words import Size, Words


def title(exercise: ExerciseState, words: Words) -> str:
    """Which kind of exercise this is, or a drill's theme and number."""
    if exercise.place is None:
        return words(f"exercise.title.{exercise.kind}")
    name, (number, count) = words(f"theme.{exercise.theme}.name"), exercise.place
    return words("exercise.title.numbered", name=name, number=number, count=count)


def told(exercise: ExerciseState, patience: Patience, words: Words) -> list[str]:
    """What is to be done or how the attempt went, and then the reasons: a paragraph each."""
    kind, result, judgement = exercise.kind, exercise.result, exercise.judgement
    compared = judgement.comparison if judgement else None
    if step := exercise.guidance:
        lesson = words(f"guide.{patience.name}.{step.name}")
        return [words("exercise.step", number=step.number, steps=step.steps, text=lesson)]
    if kind == "guide":
        return [words(f"guide.{patience.name}.won")]
    if result == "open":
        return _task(exercise, words)
    if result == "shown":
        return [words("exercise.shown"), *_solution(exercise, patience, words)]
    if judgement and result == "unjudged":
        return [words("exercise.unjudged", why=judgement.obstacle)]
    if result == "solved":
        return [words(f"exercise.solved.{exercise.aim}"), *_avoided(exercise, patience, words)]
    if compared and exercise.aim == "new_card":
        return [words("exercise.costly", count=points(compared.cost)), *_why(compared, words)]
    return [words(f"exercise.{result}"), *_why(compared, words)]


def next_move(exercise: ExerciseState, patience: Patience, words: Words) -> str | None:
    """The move that a guided game asks for."""
    change = exercise.guidance and exercise.guidance.change
    return change and words("exercise.now", what=narration.move_phrase(change, patience, words))


def big_pile(exercise: ExerciseState, words: Words, size: Size = "tiny") -> list[str]:
    """The big pile's cards that were seen before the exercise began, and may be hidden now."""
    lists = {"turned": exercise.turned * (len(exercise.turned) > 1), "to_turn": exercise.to_turn}
    gap = " " if size == "tiny" else ", "
    return [
        words(f"exercise.{key}", cards=gap.join(words.card(card, size) for card in cards))
        for key, cards in lists.items()
        if cards and exercise.result == "open"
    ]


def trend(found: Trend, words: Words) -> str:
    """How much a patience's latest games cost, against those before them."""
    facts = {"title": CATALOGUE[found.game].title, "recent": points(found.recent)}
    if found.earlier is None:
        return words("costs.first", count=len(found.costs), **facts)
    figures = words("costs.compared", count=found.compared, earlier=points(found.earlier), **facts)
    return f"{figures} {words(f'costs.{found.direction}')}"


def notes(costs: Costs, words: Words) -> list[str]:
    """How many games' costs are still missing, and how many exercises were solved."""
    counts = {"waiting": costs.waiting, "solved": costs.solved}
    return [words(f"costs.{key}", count=count) for key, count in counts.items() if count]


def points(cost: float) -> int:
    """A cost in percentage points of win chance."""
    return round(100 * cost)


def weaknesses(costs: Costs, words: Words) -> Iterator[tuple[str, list[Weakness], Words]]:
    """For each patience a heading, its costliest themes, and the words for it."""
    for game, group in groupby(costs.weaknesses, lambda each: each.game):
        found, patience = list(group), CATALOGUE[game]
        heading = words("weakness.heading", title=patience.title, count=found[0].games)
        yield heading, found, words.about(patience)


def weakness(found: Weakness, words: Words) -> tuple[str, str, str]:
    """A theme's name, what it has cost, and its rule."""
    figures = words("weakness.figures", count=found.mistakes, points=points(found.cost))
    return words(f"theme.{found.theme}.name"), figures, words(f"theme.{found.theme}.rule")


def group_title(group: Group, words: Words) -> str:
    """What the exercises of a group have in common."""
    kind = words(f"exercise.title.{group.kind}")
    if group.theme is None:
        return kind
    name = words(f"theme.{group.theme}.name")
    return name if group.kind == "drill" else words("exercise.title.own", name=name)


def list_notes(event: ExerciseList, words: Words) -> list[str]:
    """Why a list of exercises may lack decisions."""
    if event.waiting:
        return [words("exercise.list.waiting", count=event.waiting)]
    has_some = any(group.kind == "decision" for group in event.groups)
    return [] if has_some else [words("exercise.list.no_decisions")]


def _task(exercise: ExerciseState, words: Words) -> list[str]:
    if exercise.kind == "drill":
        rule = words("comparison.rule", rule=words(f"theme.{exercise.theme}.rule"))
        return [words("exercise.drill", count=MOST_MOVES), rule]
    if exercise.earlier_cost is None:
        return [words("exercise.endgame")]
    if exercise.aim == "get_past":
        return [words("exercise.losing_move")]
    aim = words(f"exercise.aim.{exercise.aim}")
    return [f"{words('exercise.decision', count=points(exercise.earlier_cost))} {aim}"]


def _why(compared: Comparison | None, words: Words) -> list[str]:
    why = compared.explanation if compared else None
    return comparisons.explained(why, words) if why else []


def _avoided(exercise: ExerciseState, patience: Patience, words: Words) -> list[str]:
    """The wrong way and its fault. The player has found the remedy, and has read the rule."""
    compared = exercise.judgement.comparison if exercise.judgement else None
    if not (compared and (why := compared.explanation)):
        return []
    moves = hints.short_moves(exercise.wrong, patience, words)
    moves[MOST_MOVES:] = ["…"] * (len(moves) > MOST_MOVES)
    key = "lost" if exercise.aim == "get_past" else exercise.kind
    lead = words(f"exercise.avoided.{key}", moves=moves, count=points(compared.cost))
    reasons = [narration.reason(each, words) for each in (why.fault, why.consequence) if each]
    return [" ".join([lead, *reasons])]  # they say "you", and must not pass for the good way


def _solution(exercise: ExerciseState, patience: Patience, words: Words) -> list[str]:
    """A way to the win is told only until nothing is built any more."""
    moves: Sequence[Change] = exercise.solution
    if not moves:
        return []
    if exercise.aim != "win":
        return [words("exercise.solution", moves=hints.short_moves(moves, patience, words))]
    builds = [n for n, each in enumerate(moves, 1) if each.move.kind in ("build", "back")]
    first = hints.short_moves(moves[: max(builds, default=1)], patience, words)
    return [words("exercise.solution_to_win", moves=first)]
