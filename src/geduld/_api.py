"""The solver and the coach as the package exports them. Each is loaded by its first call."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from geduld.engine import deals
from geduld.engine.errors import Refusal, require
from geduld.engine.game import Game, patience_named
from geduld.engine.moves import Move
from geduld.engine.observation import Observation
from geduld.engine.trying import tried
from geduld.engine.variant import Variant
from geduld.solver.results import Difficulty, Review, Solution, checked_difficulty
from geduld.solver.themes import Theme

if TYPE_CHECKING:
    from geduld.texts.words import Words

_A_GAME = "a Game, from Game.deal or Game.loads"
_SEEN = f"{_A_GAME}, or an Observation"


@dataclass(frozen=True)
class Hint:
    """The coach's plan, and the reason for its first move or for having none.

    `aim` says what the first move leads to. It is None if there is no move.
    """

    moves: tuple[Move, ...]
    reason: str
    aim: str | None = None


@dataclass(frozen=True)
class Judgement:
    """Some moves against the coach's plan `better`, with the members of a `Decision`.

    `reason` says in sentences what they cost and why. `theme` is None if they cost nothing.
    """

    chance: float
    cost: float
    mistake: bool
    better: tuple[Move, ...]
    theme: Theme | None
    reason: str


def solve(game: Game, seconds: float | None = None, *, positions: int | None = None) -> Solution:
    """Decide, knowing all cards, whether the game can be won from its present position.

    The search stops after `seconds`, or after a number of `positions`, which gives the same
    answer on every machine; with neither, after ten seconds. `lost` is always proved, and a
    `winnable` line has been replayed.

    >>> solve(Game.deal("kontraer", 28)).verdict
    'lost'
    """
    from geduld.solver.verdict import solving

    if isinstance(game, Observation) and game.unseen:
        raise Refusal("verdict_on_unknown_cards")
    require(game, Game, _A_GAME)
    return solving.solve(game, 10.0 if seconds is positions is None else seconds, positions)


def hint(game: Game | Observation, lang: str | None = None) -> Hint:
    """The coach's advice, from the cards that the player has seen.

    The plan ends with the next move that shows a new card, or with the win. It is empty if the
    coach sees no way on. `lang` is `de` or `en`, and by default follows the locale.
    """
    from geduld.solver.explain.advice import advise
    from geduld.texts import narration

    require(game, Game | Observation, _SEEN)
    reader, advice = _reader(game, lang), advise(game.seen())
    aim = narration.aim(advice.aims[0], reader) if advice.moves else None
    return Hint(advice.moves, narration.reason(advice.reasons[0], reader), aim)


def judge(
    game: Game | Observation, moves: str | Move | Iterable[Move | str], lang: str | None = None
) -> Judgement:
    """What these moves would cost against the coach's way, and why. The game is unchanged.

    Only the cards that the player has seen are used, so the moves count up to the first that shows
    a new card. Raises IllegalMove, which names the move's number.
    """
    from geduld.solver.review.comparison import compare
    from geduld.texts import comparisons

    require(game, Game | Observation, _SEEN)
    require(moves, Move | Iterable, 'moves such as "1-6 d"')
    reader, seen = _reader(game, lang), game.seen()
    counted, were_more = tried(seen, [moves] if isinstance(moves, Move) else moves)
    found = compare(seen, counted)
    theme = found.explanation.theme if found.explanation else None
    reason = " ".join(comparisons.told(found, reader) + [reader("comparison.cut")] * were_more)
    return Judgement(found.chance, found.cost, found.mistake, found.better, theme, reason)


def coach(seen: Observation) -> tuple[Move, ...]:
    """The coach as a policy: the moves of its hint, or none if it sees no way on."""
    from geduld.solver.coach.plans import plan

    require(seen, Observation, "an Observation, from Game.observe")
    return plan(seen.seen())


def chance(game: Game | Observation) -> float:
    """How often the coach wins from here, from 0 to 1, by the cards that have been seen alone.

    Equal observations get the same chance.
    """
    from geduld.solver.coach import chance as estimating

    require(game, Game | Observation, _SEEN)
    return estimating.chance(game.seen())


def review(game: Game, seconds: float = 4.0) -> Review:
    """Judge each decision, and find the move that lost the game.

    `seconds` limits the search for that move. The decisions are the same on every machine.
    """
    from geduld.solver.review import turning_point as reviewing

    require(game, Game, _A_GAME)
    return reviewing.review(game, seconds)


def difficulty(game: Game) -> Difficulty:
    """How hard the game's deal is, against others under the same rules: `easy`, `medium` or `hard`.

    The rating is the same on every computer, whatever has been played. A deal that cannot be won
    is `hard`.
    """
    from geduld.solver.verdict import difficulty as rating

    require(game, Game, _A_GAME)
    return rating.difficulty(game)


def winnable_deal(
    game: str, level: int | None = 3, rules: str = "", *, difficulty: str | None = None
) -> Game:
    """A random deal that is proved winnable, under these house rules and of that difficulty."""
    from geduld.solver.verdict.winnable_deals import random_winnable

    variant = Game.deal(game, 1, level, rules).rules.variant
    wanted = None if difficulty is None else checked_difficulty(difficulty)
    return Game.of(variant, random_winnable(variant, deals.LAST_SHORT_DEAL, wanted=wanted))


def daily_deal(game: str, day: date | None = None) -> Game:
    """The deal of the day: proved winnable, and the same in every release. By default today's."""
    from geduld.solver.verdict.daily_deals import deal_of_the_day

    require(day, date | None, "a datetime.date")
    key = patience_named(game).key
    return Game.of(Variant.of(key), deal_of_the_day(key, day or date.today()))


def _reader(game: Game | Observation, lang: str | None) -> "Words":
    from geduld.texts import words
    from geduld.texts.languages import checked_language

    language = checked_language(lang or words.system_language())
    return words.words_in(language, topic=game.rules.patience)
