"""Which exercises there are, and which comes next."""

from collections.abc import Iterator
from typing import NamedTuple

from geduld.engine.catalogue import CATALOGUE
from geduld.play import costs
from geduld.play.exercises import shipped, tasks
from geduld.play.exercises.attempt import Kind, kind_of
from geduld.play.exercises.shipped import Puzzle
from geduld.solver.tasks import OwnTask, Task
from geduld.solver.themes import Theme, themes_of
from geduld.store import Store
from geduld.store.games import GameRow


class Mistake(NamedTuple):
    """A task from one of the player's games."""

    game: GameRow
    own: OwnTask


class Offer(NamedTuple):
    """An exercise. `number` counts from 1 within its kind, and a drill's within its theme."""

    name: str
    number: int
    source: Puzzle | Mistake | None
    """None for the guided game."""

    @property
    def kind(self) -> Kind:
        """Which kind of exercise it is."""
        return kind_of(self.name)

    @property
    def task(self) -> Task | None:
        """A guided game has none."""
        source = self.source
        return source.own.task if isinstance(source, Mistake) else source and source.task

    @property
    def theme(self) -> Theme | None:
        """What a drill or a decision is about."""
        return self.task.theme if self.task else None


class Wish(NamedTuple):
    """What a player asks for. Whatever is None is left to Geduld."""

    game: str | None = None
    kind: Kind | None = None
    theme: Theme | None = None
    number: int | None = None

    def fits(self, offer: Offer) -> bool:
        """Whether the exercise is of this kind and theme."""
        return self.kind in (None, offer.kind) and self.theme in (None, offer.theme)


class Group(NamedTuple):
    """The exercises of one kind and theme: their numbers, and those of the solved ones."""

    kind: Kind
    theme: Theme | None
    numbers: list[int]
    solved: list[int]


def offers(store: Store, player: int, game: str) -> Iterator[Offer]:
    """The guided game, the latest games' decisions, the drills by theme, and the endgames."""
    if guide := shipped.guide(game):
        yield Offer(guide.name, 1, None)
    rows = store.games.with_mistakes(player, game, costs.RECENT_GAMES)
    mistakes = (Mistake(row, own) for row in rows for own in tasks.of_game(row))
    for number, each in enumerate(mistakes, 1):
        yield Offer(f"decision:{each.game.uid}:{each.own.decision}", number, each)
    series = [shipped.drills(game, theme) for theme in themes_of(CATALOGUE[game])]
    for puzzles in *series, shipped.endgames(game):
        yield from (Offer(each.name, number, each) for number, each in enumerate(puzzles, 1))


def groups(store: Store, player: int, game: str) -> list[Group]:
    """All of a patience's exercises by kind and theme."""
    found: dict[tuple[Kind, Theme | None], Group] = {}
    for offer in offers(store, player, game):
        key = offer.kind, offer.theme
        group = found.setdefault(key, Group(*key, [], []))
        group.numbers.append(offer.number)
        if store.exercises.acquaintance(player, offer.name).solved:
            group.solved.append(offer.number)
    return list(found.values())


def next_offer(
    store: Store, player: int, game: str, wish: Wish, current: str | None
) -> Offer | None:
    """The first exercise that fits the wish and is neither solved nor passed over.

    The series of the `current` one comes first, if that is a drill or an endgame. Drills on the
    player's costliest themes come before the others. Later the unsolved exercises come round again,
    and last the solved ones. The current one comes only if there is no other.
    """
    every = list(offers(store, player, game))
    fitting = [each for each in every if wish.fits(each)]
    if wish.kind is None and store.games.has_won(player, game):
        fitting = [each for each in fitting if each.kind != "guide"]
    series = [
        (each.kind, each.theme)
        for each in every
        if each.name == current and each.kind in ("drill", "endgame")
    ]
    weak = {each.theme: each.cost for each in costs.weaknesses_in(store, player, game)}

    def turn(offer: Offer) -> tuple[object, ...]:
        solved, passed = store.exercises.acquaintance(player, offer.name)
        is_other = (offer.kind, offer.theme) not in series
        cost = weak.get(offer.theme, 0.0) if offer.theme and offer.kind == "drill" else 0.0
        is_shipped = offer.kind in ("drill", "endgame")
        return offer.name == current, solved, passed, is_other, is_shipped, -cost

    return min(fitting, key=turn, default=None)
