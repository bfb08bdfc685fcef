"""Turns a table's events into the lines of a text screen."""

from functools import singledispatchmethod

from geduld.console import (
    calendar_page,
    displays,
    exercises,
    friend_pages,
    listings,
    ranking_page,
    review_page,
    talk,
    trying,
)
from geduld.console.choosing import command_for
from geduld.console.displays import Screen
from geduld.console.plans import plan_lines
from geduld.console.races import RacePrinter, invitation, open_races
from geduld.console.wrapping import flow
from geduld.play import events, friends, room
from geduld.play.exercises.attempt import ExerciseState
from geduld.play.races import OpenRace, RaceNews
from geduld.play.rankings import Ranking
from geduld.play.scoring import Stake
from geduld.play.session import Session
from geduld.play.trials import Cautioned, Tried, Weighed
from geduld.texts import chances, hints, rankings, sentences, trials


class Printer:
    """Prints for one session. It remembers what it has said, so as not to repeat itself."""

    def __init__(self, session: Session, *, shared: bool, address: str) -> None:
        self._address = address
        self._shared = shared
        self._session = session
        self._table: int | None = None
        self._stake: tuple[int, Stake] | None = None
        self._verdict: str | None = None
        self._reviewing: events.Subject | None = None
        self._exercise: ExerciseState | None = None
        self._coached: set[str] = set()
        self._knows_why = False
        self._race = RacePrinter(session)

    @property
    def _figures(self) -> sentences.Figures:
        return sentences.Figures.of(self._session.player)

    @singledispatchmethod
    def lines(self, event: object, screen: Screen) -> list[str]:
        """The lines for an event; none for one that only matters to a browser."""
        return []

    def table(self, state: events.State, screen: Screen) -> list[str]:
        """The whole table, as `stand` shows it."""
        if state.game is None:
            return self._without_game(state, screen)
        standing = sentences.standing(state.game, screen.words, self._figures)
        lines = [standing, *displays.draw(state.game.view, screen), *self._outcome(state, screen)]
        return lines + self._race.under_table(state, screen, always=True)

    @lines.register
    def _state(self, state: events.State, screen: Screen) -> list[str]:
        words, game = screen.words, state.game
        lines = self._arrival(state, screen)
        if game is None:
            quiet = state.cause == "sync" or state.table is None
            gone = state.given_up if state.cause == "clear" else None
            if gone and not self._race.follows(gone.id):
                lines.append(_after_result(gone.can_compare, screen))
            return lines if quiet else lines + self._without_game(state, screen)
        before, self._stake = self._stake, (game.id, game.stake)
        lines += sentences.what_changed(state, words, self._figures)
        lowered = before and before[0] == game.id and before[1].points != game.stake.points
        if lowered and self._figures.points and self._session.plays and game.status != "won":
            lines.append(words("told.stake_now", stake=sentences.stake(game.stake, words)))
        told, self._exercise = self._exercise, game.exercise
        if state.cause == "sync":
            is_news = told and game.exercise and told.result != game.exercise.result
            return lines + self._outcome(state, screen, told) if is_news else lines
        fresh = state.cause in ("start", "resume")
        if screen.mode != "linear" or fresh or not state.changes:
            lines += displays.draw(game.view, screen)
        if fresh:
            self._verdict = None
            lines += self._first_steps(state, game, screen)
        lines += self._race.under_table(state, screen)
        return lines + self._outcome(state, screen, None if fresh else told)

    @lines.register
    def _notice(self, event: events.Notice, screen: Screen) -> list[str]:
        return [sentences.notice(event, screen.words)]

    @lines.register
    def _said(self, event: room.Said, screen: Screen) -> list[str]:
        key = "told.said" if event.to is None else "told.said_to"
        key = "told.said_to_you" if event.to == self._session.player.name else key
        text = screen.words(key, name=event.name, to=event.to, text=event.text)
        return list(talk.wrapped(text, min(screen.width, screen.columns - 1)))

    @lines.register
    def _hint(self, event: events.Advised, screen: Screen) -> list[str]:
        words, table = screen.words, self._session.table
        if table is None:
            return []
        lines = [hints.hint(event, table.patience, words)]
        if event.step == 1:
            lines[0] += " " + words("hint.ask_again")
        elif event.blocked:
            lines[0] += " " + words("hint.ask_why")
        elif event.change:
            card = next(iter(event.change.cards), None)
            command = command_for(event.change.move, card, words, name_pile=table.patience.twins)
            lines.append(words("hint.type", command=screen.paint(command, "typed")))
            lines += [] if self._knows_why else [words("hint.more")]
            self._knows_why = True
        return lines

    @lines.register
    def _explained(self, event: events.Explained, screen: Screen) -> list[str]:
        return hints.explanation(event, screen.words)

    @lines.register
    def _planned(self, event: events.Planned, screen: Screen) -> list[str]:
        table = self._session.table
        return plan_lines(event, table.patience, screen) if table else []

    @lines.register
    def _judged(self, event: events.Judged, screen: Screen) -> list[str]:
        unchanged, self._verdict = event.verdict == self._verdict, event.verdict
        if event.live and unchanged:
            return []
        text = screen.words(f"verdict.{event.verdict}")
        return [f"{text} {screen.words('verdict.rescue')}" if event.verdict == "lost" else text]

    @lines.register
    def _solved(self, event: events.Solved, screen: Screen) -> list[str]:
        words, count = screen.words, len(event.notation)
        is_told = screen.mode == "linear" or (self._exercise and self._exercise.solution)
        moves = [] if is_told else flow(event.notation, screen.width)
        return [words("solution.found", count=count), *moves, words("solution.how")]

    @lines.register
    def _estimated(self, event: events.Estimated, screen: Screen) -> list[str]:
        return [chances.sentence(event.chance, screen.words, briefly=event.live)]

    @lines.register
    def _reviewed(self, event: events.Reviewed, screen: Screen) -> list[str]:
        subject, commentary = event.subject, event.commentary
        has_begun = self._reviewing == subject and (
            commentary.complete or commentary.review.decisions
        )
        self._reviewing = None if commentary.complete else subject
        lines = [] if has_begun else review_page.opening(event, screen)
        if commentary.complete:
            lines += review_page.result(event, screen, elsewhere=not self._is_on_the_table(subject))
        return lines

    @lines.register
    def _past(self, event: events.PastPosition, screen: Screen) -> list[str]:
        return review_page.position(
            event, screen, elsewhere=not self._is_on_the_table(event.subject)
        )

    @lines.register
    def _compared(self, event: events.Compared, screen: Screen) -> list[str]:
        return review_page.two_ways(event, screen)

    @lines.register
    def _weighed(self, event: Weighed, screen: Screen) -> list[str]:
        return trying.answer(event, screen)

    @lines.register
    def _tried(self, event: Tried, screen: Screen) -> list[str]:
        return trying.guess(event.sight, screen)

    @lines.register
    def _cautioned(self, event: Cautioned, screen: Screen) -> list[str]:
        return trials.caution(event, screen.words)

    @lines.register
    def _record(self, event: events.Exported, screen: Screen) -> list[str]:
        return event.text.splitlines()

    @lines.register
    def _stats(self, event: events.Stats, screen: Screen) -> list[str]:
        return listings.stats(event, screen) + exercises.costs(event.costs, screen)

    @lines.register
    def _weaknesses(self, event: events.Weaknesses, screen: Screen) -> list[str]:
        return exercises.weaknesses(event.costs, screen)

    @lines.register
    def _exercises(self, event: events.ExerciseList, screen: Screen) -> list[str]:
        return exercises.listing(event, screen, self._session.game_name)

    @lines.register
    def _games(self, event: events.GameList, screen: Screen) -> list[str]:
        return listings.games(event, screen, self._figures)

    @lines.register
    def _calendar(self, event: events.Calendar, screen: Screen) -> list[str]:
        return calendar_page.lines(event, screen)

    @lines.register
    def _result(self, event: friends.Shared, screen: Screen) -> list[str]:
        return friend_pages.result(event, screen, self._address)

    @lines.register
    def _challenge(self, event: friends.ChallengeMade, screen: Screen) -> list[str]:
        return friend_pages.challenge(event, screen, self._address)

    @lines.register
    def _friends(self, event: friends.FriendList, screen: Screen) -> list[str]:
        return friend_pages.friend_list(event, screen)

    @lines.register
    def _side_by_side(self, event: friends.SideBySide, screen: Screen) -> list[str]:
        return friend_pages.comparison(event, screen)

    @lines.register
    def _replayed(self, event: friends.Replayed, screen: Screen) -> list[str]:
        return friend_pages.table(event, screen)

    @lines.register
    def _tables(self, event: room.Tables, screen: Screen) -> list[str]:
        return listings.tables(event, screen) + open_races(event.races, screen)

    @lines.register
    def _race_news(self, event: RaceNews, screen: Screen) -> list[str]:
        return self._race.news(event, screen)

    @lines.register
    def _invited(self, event: OpenRace, screen: Screen) -> list[str]:
        return invitation(event, screen)

    @lines.register
    def _ranking(self, event: Ranking, screen: Screen) -> list[str]:
        return ranking_page.lines(event, screen)

    def _is_on_the_table(self, subject: events.Subject) -> bool:
        table = self._session.table
        return bool(table and table.saved and table.saved.row.id == subject.id)

    def _arrival(self, state: events.State, screen: Screen) -> list[str]:
        moved, self._table = state.table != self._table, state.table
        lines = []
        if moved and self._shared:
            key = "told.lobby" if state.table is None else "told.sat_down"
            lines.append(screen.words(key, table=state.table))
        if state.game and state.cause in ("start", "resume") and not self._session.plays:
            lines.append(screen.words("told.watching", name=state.player))
        return lines

    def _without_game(self, state: events.State, screen: Screen) -> list[str]:
        if state.veil:
            return rankings.veil(state, screen.words)
        key = "told.invitation_levels" if state.patience.levels else "told.invitation"
        return [screen.words(key, title=state.patience.title)]

    def _first_steps(
        self, state: events.State, game: events.GameState, screen: Screen
    ) -> list[str]:
        """Tell the player what to type, once per visit for each patience."""
        if state.patience.key in self._coached or not self._session.plays or game.status == "won":
            return []
        if game.exercise and game.exercise.kind == "guide":
            return []
        self._coached.add(state.patience.key)
        return [screen.words("told.first_steps", draw=screen.words("typed.draw"))]

    def _outcome(
        self, state: events.State, screen: Screen, told: ExerciseState | None = None
    ) -> list[str]:
        """How the game stands. Of an exercise, what was `told` already is not repeated."""
        game = state.game
        if game and game.status == "playing" and not (game.exercise or game.can_finish):
            return []
        own = self._session.plays
        if game and game.exercise:
            return exercises.lines(game, screen, told) if own else []
        lines = [
            screen.paint(t, "heading") for t in sentences.outcome(state, screen.words, own=own)
        ]
        if game and own and game.status == "stuck" and game.racing:
            lines.append(screen.words("race.typed.ways_out"))
        elif game and own and game.status == "stuck" and game.has_unknown:
            lines.append(screen.words("told.ways_out_real"))
        elif game and own and game.status == "stuck":
            shuffles = game.variant.shuffles and any(game.view.piles[0])
            lines.append(screen.words("told.ways_out_shuffle" if shuffles else "told.ways_out"))
        elif game and own and game.status == "won" and not self._race.follows(game.id):
            is_own = not (game.came_won or game.played_by)
            more = [_after_result(game.can_compare, screen)] if is_own else []
            lines.append(" ".join([screen.words("told.after_win"), *more]))
        elif game and own and game.can_finish:
            lines.append(screen.words("told.can_finish"))
        return lines


def _after_result(can_compare: bool, screen: Screen) -> str:
    return screen.words("told.can_compare" if can_compare else "told.after_result")
