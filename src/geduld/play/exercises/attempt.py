"""How an attempt at an exercise stands, and which moves it allows."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple, cast

from geduld.engine import changes
from geduld.engine.changes import Change
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Cards
from geduld.play.exercises import shipped, tasks
from geduld.play.exercises.shipped import Guide, Line
from geduld.solver.results import Comparison
from geduld.solver.tasks import Task
from geduld.solver.themes import Theme
from geduld.store.games import GameRow

Kind = Literal["guide", "decision", "drill", "endgame"]
Aim = Literal["new_card", "get_past", "win"]
"""An exercise ends with the next new card, once a losing move is avoided, or with the win."""
Result = Literal["open", "judging", "solved", "failed", "shown", "unjudged"]


class Judgement(NamedTuple):
    """The solver's word on the moves `line`. It holds for every way that begins with them."""

    line: Line
    result: Result
    comparison: Comparison | None = None
    """Of these moves if they failed, and of the task's wrong way if they solved it."""
    obstacle: Refusal | None = None
    """Why the way stayed unjudged."""


class Guidance(NamedTuple):
    """A guided game's present step, counted from 1. The last one has no single move."""

    name: str
    number: int
    steps: int
    change: Change | None


@dataclass(frozen=True)
class ExerciseState:
    """An exercise as the people at the table may know it."""

    kind: Kind
    result: Result
    moves: int
    """How many moves were made in it."""
    aim: Aim
    theme: Theme | None
    place: tuple[int, int] | None
    """A drill's number, and how many there are on its theme."""
    guidance: Guidance | None
    earlier_cost: float | None
    """What the player's decision gave away in the real game."""
    judgement: Judgement | None
    wrong: tuple[Change, ...]
    """Once it is solved: the way that the player has avoided."""
    solution: tuple[Change, ...]
    """Once it has been shown."""
    turned: Cards
    """The big pile's face-up cards, from the top."""
    to_turn: Cards
    """Its face-down cards in turning order, if they have been seen."""


def kind_of(name: str) -> Kind:
    """The kind of the exercise with this name."""
    return cast(Kind, name.partition(":")[0])


def guide_of(row: GameRow) -> Guide | None:
    """The guided game that this is, if it is one."""
    return shipped.guide(row.game) if kind_of(row.exercise or "") == "guide" else None


def way(row: GameRow, game: Game) -> Line:
    """The player's moves in an exercise."""
    return game.history.line(row.given_moves, game.move_count)


def is_decided(row: GameRow, game: Game) -> bool:
    """Whether a decision or a drill has reached the new card that ends it."""
    is_short = kind_of(row.exercise or "") in ("decision", "drill")
    return is_short and game.history.last_reveal > row.given_moves


def refuse_if_decided(row: GameRow, game: Game) -> None:
    """Once the new card has ended an exercise, there is no move to make or to ask about."""
    if is_decided(row, game):
        raise Refusal("decision_is_made")


def all_in_sight(game: Game, played: int) -> bool:
    """Whether every card had been seen after that many moves."""
    stock, *piles = game.history.position_after(played).piles
    hidden_stock = stock.down and game.history.stock_is_new(played)
    return not (hidden_stock or any(pile.down for pile in piles))


def applying(judgement: Judgement | None, line: Line) -> Judgement | None:
    """The judgement, if it holds for these moves."""
    return judgement if judgement and line[: len(judgement.line)] == judgement.line else None


def state(row: GameRow, game: Game, judgement: Judgement | None) -> ExerciseState | None:
    """How the exercise stands, or None for a game that is none."""
    if row.exercise is None:
        return None
    line, guide, task = way(row, game), guide_of(row), tasks.of_exercise(row) or Task(())
    judgement = applying(judgement, line)
    result, is_open = _result(row, game, judgement), guide or all_in_sight(game, row.given_moves)
    down, up = game.position.stock if game.rules.patience.big_pile and not guide else ((), ())
    return ExerciseState(
        kind=kind_of(row.exercise),
        result=result,
        moves=len(line),
        aim="new_card" if not is_open else "get_past" if task.wrong else "win",
        theme=task.theme,
        place=_place(row, task.theme),
        guidance=_guidance(guide, game, len(line)) if guide and not game.position.won else None,
        earlier_cost=row.cost,
        judgement=judgement,
        wrong=_foreseen(row, game, task.wrong) if result == "solved" else (),
        solution=_foreseen(row, game, task.solution) if result == "shown" else (),
        turned=up[::-1],
        to_turn=() if game.history.stock_is_new(game.move_count) else down[::-1],
    )


def check(row: GameRow, game: Game, moves: Line) -> None:
    """Refuse legal moves that an exercise has no place for. Illegal ones raise IllegalMove."""
    if row.exercise is None:
        return
    rules, position = game.rules, game.position
    reached = rules.apply(position, moves[0])
    if moves[0].kind == "shuffle":
        raise Refusal("no_shuffle_in_exercise")
    refuse_if_decided(row, game)
    if guide := guide_of(row):
        wanted = guide.moves[game.move_count - row.given_moves :][:1]
        # Only the piles are compared, so a card may go to either of its two foundations.
        if wanted and (len(moves) > 1 or reached.piles != rules.apply(position, *wanted).piles):
            raise Refusal("follow_the_guide")
        if not wanted and moves[0].kind not in ("up", "draw"):
            raise Refusal("finish_the_guide")


def _result(row: GameRow, game: Game, judgement: Judgement | None) -> Result:
    if row.revealed == "solution":
        return "shown"
    if game.position.won:
        return "solved"
    if judgement:
        return judgement.result
    if is_decided(row, game):
        return "judging"
    return "failed" if game.status == "stuck" else "open"


def _place(row: GameRow, theme: Theme | None) -> tuple[int, int] | None:
    names = [drill.name for drill in shipped.drills(row.game, theme)] if theme else []
    return (names.index(row.exercise) + 1, len(names)) if row.exercise in names else None


def _foreseen(row: GameRow, game: Game, moves: Line) -> tuple[Change, ...]:
    """Moves from the exercise's first position, without the card that the last one shows."""
    rules, start = game.rules, game.history.position_after(row.given_moves)
    positions = accumulate(moves, rules.apply, initial=start)
    return tuple(changes.foreseen(rules, *pair) for pair in zip(positions, moves, strict=False))


def _guidance(guide: Guide, game: Game, made: int) -> Guidance:
    steps = len(guide.steps) + 1
    ahead: list[tuple[int, str, Move]] = [
        (number, step.name, move)
        for number, step in enumerate(guide.steps, 1)
        for move in step.moves
    ]
    if made >= len(ahead):
        return Guidance("finish", steps, steps, None)
    number, name, move = ahead[made]
    return Guidance(name, number, steps, changes.foreseen(game.rules, game.position, move))
