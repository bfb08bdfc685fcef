"""A game together with its stored row: every change goes to both."""

import math
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from geduld.engine import autoplay
from geduld.engine.changes import Change
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.records import MAX_MOVES
from geduld.play import rivals, scoring
from geduld.play.events import GameState
from geduld.play.exercises import attempt
from geduld.play.services import Services
from geduld.store.games import GameRow, Revealed

LONGEST_THOUGHT = 300.0
"""Seconds after which a player who does nothing counts as away, and the clock waits."""
MOST_SHOWN_MOVES = 150
"""A change of more moves than this is shown as a jump, not move by move."""


class SavedGame:
    """A player's game. Methods that change it belong inside `Table.changing`."""

    def __init__(self, services: Services, row: GameRow, game: Game) -> None:
        self._store, self._clock = services.store, services.clock
        self.row = row
        self.game = game
        self.hinted: int | None = None
        """The revision on which the last hint was given."""
        self.judgement: attempt.Judgement | None = None
        """In an exercise, the solver's last word on the player's moves."""
        self.rivals = rivals.rivals_of(self._store, row)
        self._finishable: tuple[Position, bool] | None = None
        self._ticking_since: float | None = None

    @classmethod
    async def load(cls, services: Services, row: GameRow) -> "SavedGame":
        """Replay a stored game. It is up to date when this returns, however long that took."""
        store = services.store
        while True:
            *_, game = await services.slicer.collect(store.steps.replaying(row))
            replayed, row = row, store.games.get(row.id) or row
            if row.revision == replayed.revision:
                return cls(services, row, game)

    @property
    def open(self) -> bool:
        """Whether the game is neither won nor given up."""
        return self.row.outcome is None

    @property
    def ticking(self) -> bool:
        """Whether playing time is being counted."""
        return self._ticking_since is not None or self._runs_on

    @property
    def seconds(self) -> float:
        """The playing time so far."""
        if self._runs_on:
            return max(self.row.seconds, self._clock.now() - self.row.began)
        return self.row.seconds + self._thought()

    @property
    def can_compare(self) -> bool:
        """Whether there are other people's games to set it beside, once it is over."""
        return bool(self.rivals) or (self.row.is_attempt and not self.row.daily)

    def meet_rivals(self) -> None:
        """Take in the challenges that have come or gone."""
        self.rivals = rivals.rivals_of(self._store, self.row)

    def state(self, *, show_number: bool) -> GameState:
        """The game as the people at the table see it."""
        game, row, is_won = self.game, self.row, self.row.outcome == "won"
        return GameState(
            id=row.id,
            view=game.view(),
            deal=row.deal if show_number else None,
            daily=row.daily,
            difficulty=row.difficulty,
            status=game.status,
            under_way=self.open and row.revision > 0 and not row.exercise,
            move_count=game.move_count,
            seconds=self.seconds,
            ticking=self.ticking,
            clock_runs_for=None if self._runs_on else LONGEST_THOUGHT - self._thought(),
            stake=scoring.stake(row),
            can_undo=self.open and game.history.steps > row.given_moves,
            can_redo=self.open and game.history.undone > 0,
            last=self.changes_since(max(game.history.last_step_start, row.given_moves)),
            can_finish=self._can_finish(),
            exercise=attempt.state(row, game, self.judgement),
            played_by=row.played_by,
            came_won=row.outcome == "uncounted",
            rivals=self.rivals,
            feat=rivals.Feat.of_game(self._store, row) if self.rivals and is_won else None,
            can_compare=self.can_compare,
            real=row.is_real,
            has_unknown=bool(game.unknown),
        )

    def changes_since(self, moves: int) -> tuple[Change, ...]:
        """The moves since that many had been made, unless they are too many to show."""
        now = self.game.move_count
        return self.game.changes_since(moves) if now - moves <= MOST_SHOWN_MOVES else ()

    def refresh(self) -> None:
        """Take in what another process has stored."""
        dropped = self.row._replace(outcome="untouched") if self.row.exercise else self.row
        known, row = self.row, self._store.games.get(self.row.id) or dropped
        if (row.revision, row.touched) != (known.revision, known.touched):
            self.game = self._store.steps.replay(row)
        self.row = row
        self.meet_rivals()
        if row.seconds != known.seconds and self._ticking_since is not None:
            self._ticking_since = self._clock.monotonic()  # the other has counted that time

    @contextmanager
    def restored_on_failure(self) -> Iterator[None]:
        """Go back to the present state if the block fails, as the store's transaction does."""
        restore = self.way_back()
        try:
            yield
        except BaseException:
            restore()
            raise

    def way_back(self) -> Callable[[], None]:
        """A function that restores the present state."""
        before = self.row, self.game.copy(), self._ticking_since

        def restore() -> None:
            self.row, self.game, self._ticking_since = before

        return restore

    def start_clock(self) -> None:
        """Count playing time from now on."""
        if self.open and self._ticking_since is None:
            self._ticking_since = self._clock.monotonic()

    def stop_clock(self) -> None:
        """Stop counting, and store the time."""
        try:
            if self._ticking_since is not None:
                self._write()
        finally:
            self._ticking_since = None

    def shelve(self) -> None:
        """Note when the game came onto the table or left it, if it is worth coming back to."""
        if self.open and not self.row.exercise:
            begun = self.row.revision or self.row.moves or self.row.was_brought
            self._write(shelved=self._clock.now() if begun else 0.0)

    def play(self, moves: Iterable[Move], *, auto_play: bool) -> None:
        """Make moves as one step, with what auto-play adds to them."""
        game, step = self.game, list(moves)
        attempt.check(self.row, game, tuple(step))
        auto_play = auto_play and not (attempt.guide_of(self.row) or self.row.is_real)
        if auto_play and step[-1].kind != "back":  # it would put the card straight up again
            position = game.position
            for move in step:
                position = game.rules.apply(position, move)
            step += autoplay.auto_play(game.rules, position)
        start, undone = game.move_count, game.history.line(game.move_count, MAX_MOVES)
        made, number = game.play_all(step), game.history.steps - 1
        if undone:
            self._part_from_other_versions(start, undone)
        if self.row.own_moves is not None:
            self.disown_moves(start)
        self._revise(shuffled=self.row.shuffled or any(move.kind == "shuffle" for move in made))
        (written,) = game.history.written_steps(number)
        if undone:
            self._store.steps.write(self.row.id, number, [written])
        else:
            self._store.steps.append(self.row.id, number, written)

    def name_cards(self, game: Game) -> None:
        """Go on with a copy of the game in which more cards are known, or others."""
        self.game = game
        self._write(cards=game.cards_in_one_line)

    def go_to_step(self, steps: int) -> None:
        """Undo or redo until that many steps are in force."""
        reveals = self.game.history.reveals
        self.game.history.go_to_step(max(steps, self.row.given_moves))
        self._revise_after_undo(reveals)

    def take_over(self, game: Game, first: int, steps: Sequence[str]) -> None:
        """Go on with a copy of the game whose steps from `first` on are the given ones."""
        before = self.game.history
        reveals = before.reveals
        self.name_cards(game)
        self._part_from_other_versions(0, before.line(0, MAX_MOVES))
        self._revise_after_undo(reveals)
        self._store.steps.write(self.row.id, first, steps)

    def give_up(self) -> None:
        """End the game. It is lost if the player has done anything in it."""
        holds_work = self.row.moves or self.row.was_brought
        unplayed = "uncounted" if holds_work else "untouched"
        played = self.row.revision and not self.row.exercise
        self._revise(outcome="lost" if played else unplayed)

    def mark_solved(self) -> None:
        """Remember that the player has solved this exercise, unless its solution was shown."""
        if self.row.exercise and not self.row.revealed:
            self._store.exercises.mark_solved(self.row.player, [self.row.exercise])

    def mark_helped(self) -> None:
        """Halve the EP."""
        self._write(helped=True)

    def reveal(self, how: Revealed) -> None:
        """Take the EP, or the place in the day's ranking, away."""
        self._write(revealed=how)

    def disown_moves(self, start: int) -> None:
        """Note that the moves from this index on are made with the solution in sight."""
        if self.row.own_moves is None or start < self.row.own_moves:
            self._write(own_moves=start)

    @property
    def _runs_on(self) -> bool:
        """In a contest, the time runs from the first sight on, whatever the player does."""
        return self.open and self.row.is_attempt

    def _has_missed_its_day(self) -> bool:
        """A day's ranking closes at midnight, when its deal's number becomes known."""
        row = self.row
        is_ranked = row.reward == "ranking" and scoring.is_rewarded(row)
        return is_ranked and str(row.daily) < self._clock.today().isoformat()

    def _thought(self) -> float:
        """The playing time that is not stored yet."""
        if self._ticking_since is None:
            return 0.0
        return min(self._clock.monotonic() - self._ticking_since, LONGEST_THOUGHT)

    def _can_finish(self) -> bool:
        position = self.game.position
        if self._finishable is None or self._finishable[0] is not position:
            self._finishable = position, bool(autoplay.finish(self.game.rules, position))
        return self._finishable[1]

    def _part_from_other_versions(self, start: int, moves: tuple[Move, ...]) -> None:
        """Become a game of its own, if these moves from `start` on are gone from one of several
        versions. It could now go another version's way, and a restore would take it for that."""
        is_changed = self.game.history.line(start, start + len(moves)) != moves
        if is_changed and len(self._store.games.versions(self.row)) > 1:
            self._write(uid=secrets.token_hex(16), early=False)

    def _revise_after_undo(self, reveals_before: int) -> None:
        """Undo is free unless it takes back a move that showed a new card."""
        self._revise(helped=self.row.helped or self.game.history.reveals < reveals_before)

    def _revise(self, **columns: Any) -> None:
        if self.game.position.won:
            points = scoring.stake(self.row._replace(**columns)).points
            columns |= {"outcome": "won", "points": points}
            self.mark_solved()
            if not self.row.exercise:
                self._store.games.reveal_copies(self.row)
                # That game may end later, and this win would then pass for the deal's first.
                if not points and self._store.games.has_open_solution(self.row):
                    columns |= {"revealed": "solution", "own_moves": self.row.own_moves or 0}
        self._write(
            steps=self.game.history.steps,
            moves=self.game.move_count,
            revision=self.row.revision + 1,
            # A merge keeps the later state, and this one may come from a clock that is ahead.
            touched=max(self._clock.now(), math.nextafter(self.row.touched, math.inf)),
            **columns,
        )

    def _write(self, **columns: Any) -> None:
        row = self.row._replace(seconds=self.seconds, **columns)
        if self._has_missed_its_day():
            row = row._replace(reward=None)
        self._store.games.update(self.row, row)
        ticks = self._ticking_since is not None and row.outcome is None
        self.row, self._ticking_since = row, self._clock.monotonic() if ticks else None
