"""A table's events in sentences. The terminal prints them, and the browser speaks them."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from geduld.engine.variant import Variant
from geduld.play.events import GameState, ListedGame, Notice, State, Subject
from geduld.play.player import Player
from geduld.play.scoring import Stake
from geduld.texts import exercises, feats, house_rules, narration
from geduld.texts.words import Words


class Figures(NamedTuple):
    """Whether a player wants to see the clock and the EP at stake while a game runs."""

    clock: bool
    points: bool

    @classmethod
    def of(cls, player: Player) -> "Figures":
        """What the player's settings say."""
        return cls(player.setting("show_clock") == "on", player.setting("show_points") == "on")


def variant(played: Variant, words: Words) -> str:
    """`Konträr, Stufe 3`, and the house rules if there are any."""
    title, level = played.patience.title, played.level
    name = words("status.with_level", title=title, level=level) if level else words.fit(title)
    rules = house_rules.in_force(played, words)
    return words("status.with_rules", name=name, rules=rules) if rules else name


def deal_name(played: Variant, deal: int | None, daily: str | None, words: Words) -> str:
    """The variant, and the deal's day or else its number."""
    name = variant(played, words)
    if daily:
        return f"{name}, {words('status.daily', day=date.fromisoformat(daily))}"
    return f"{name}, {words('status.deal', deal=deal)}" if deal else name


def heading(game: GameState | Subject, words: Words) -> str:
    """Which game and which deal this is."""
    parts = [deal_name(game.variant, game.deal, game.daily, words)]
    if isinstance(game, GameState) and game.difficulty:
        parts.append(words(f"value.{game.difficulty}"))
    if isinstance(game, Subject) and game.was_entered:
        parts.append(words("status.entered"))
    if game.played_by:
        parts.append(words("status.played_by", name=game.played_by))
    return ", ".join(parts)


def subject(game: Subject, words: Words) -> str:
    """Which game a review is about, and whether that is the running one."""
    key = "status.running_game" if game.running else "status.past_game"
    return words("status.aside_game" if game.aside else key, heading=heading(game, words))


def listing_note(game: ListedGame, words: Words) -> str:
    """Why a listed game counts as it does."""
    counting = "foreign" if game.played_by else game.counting or "open"
    return words(f"counting.{counting}", stake=stake(game.stake, words), name=game.played_by)


@lru_cache(maxsize=1024)
def stake(at_stake: Stake, words: Words) -> str:
    """`15 EP (halbiert)`."""
    note = f" ({words(f'stake.{at_stake.note}')})" if at_stake.note else ""
    return words("status.points", points=at_stake.points) + note


def standing(game: GameState, words: Words, figures: Figures) -> str:
    """Level and moves, and the time and EP unless the player has hidden them."""
    if game.exercise:
        title = exercises.title(game.exercise, words)
        return words("exercise.standing", game=variant(game.variant, words), title=title)
    parts = [words("status.moves", count=game.move_count)]
    parts += [narration.clock(game.seconds)] * (figures.clock and not game.came_won)
    parts += [stake(game.stake, words)] * (figures.points and not game.came_won)
    return f"{heading(game, words)}: {', '.join(parts)}"


def what_changed(state: State, words: Words, figures: Figures) -> list[str]:
    """What led to this state."""
    if state.game is None or state.cause == "sync":
        return []
    if state.cause in ("start", "resume"):
        is_new = state.cause == "start" and not (state.game.exercise or state.game.came_won)
        key = "told.start" if is_new else "told.resume"
        told = words(key, standing=standing(state.game, words, figures))
        return [told, *([] if state.game.feat else rivalry(state.game, words))]
    if not state.changes and (exercise := state.game.exercise):
        key = "exercise.back_to" if state.cause == "undo" else "exercise.on_to"
        return [words(key, count=exercise.moves)]
    if not state.changes:
        key = "told.back_to" if state.cause == "undo" else "told.on_to"
        return [words(key, count=state.game.move_count)]
    if state.cause != "undo":
        return narration.told(state.changes, state.patience, words)
    return [
        words("told.undone", what=narration.move_phrase(state.changes[0], state.patience, words))
    ]


def outcome(state: State, words: Words, *, own: bool) -> list[str]:
    """That the game is won or stuck, if it is."""
    game = state.game
    if game is None or game.status == "playing" or game.exercise:
        return []
    if game.status == "stuck":
        return [words("told.stuck")]
    time, key = narration.clock(game.seconds), "told.won" if own else "told.won_by"
    if game.came_won:
        figures = [words("status.moves", count=game.move_count), *[time] * bool(game.seconds)]
        key = "told.came_won_by" if game.played_by else "told.came_won"
        return [words(key, name=game.played_by, figures=figures)]
    facts = {"count": game.move_count, "time": time, "name": state.player}
    return [words(key, **facts, stake=stake(game.stake, words)), *rivalry(game, words)]


def rivalry(game: GameState, words: Words) -> list[str]:
    """What there is to beat in a challenge, and after the win whether it was beaten."""
    if game.feat:
        return feats.standings(game.feat, game.rivals, words)
    return [] if game.status == "won" else feats.to_beat(game.rivals, words)


def notice(event: Notice, words: Words) -> str:
    """A notice."""
    details = {name: _in_words(value, words) for name, value in event.details.items()}
    if "rank" in details:
        details["title"] = words(f"rank.{details['rank']}")
    first = words(f"notice.{event.code}", **details)
    return " ".join([first, *(notice(part, words) for part in event.more)])


def _in_words(value: object, words: Words) -> object:
    if isinstance(value, list):
        return [notice(item, words) if isinstance(item, Notice) else item for item in value]
    return value
