"""What exercises ask of the solver. As in `questions.py`, asking is cheap."""

from dataclasses import dataclass

from geduld.engine.game import Game
from geduld.engine.seen import Seen
from geduld.solver.questions import Asker, Question
from geduld.solver.results import Plan
from geduld.solver.tasks import OwnTask, Passage


@dataclass(frozen=True)
class OwnTasks(Question[tuple[OwnTask, ...]]):
    """Tasks for up to `most` of the mistakes that begin at `starts`: the first with a short way."""

    record: str
    starts: tuple[int, ...]
    most: int

    def answer(self, asker: Asker) -> tuple[OwnTask, ...]:
        from geduld.solver.review.short_ways import own_task

        game, found = Game.read(self.record), list[OwnTask]()
        for start in self.starts:
            if len(found) < self.most and not asker.cancelled():
                found += filter(None, [own_task(game, start)])
        return tuple(found)


@dataclass(frozen=True)
class GetsPast(Question[Passage]):
    """Whether `moves` get past the losing move `wrong`, in a position with all cards seen."""

    seen: Seen
    wrong: Plan
    moves: Plan

    def answer(self, asker: Asker) -> Passage:
        from geduld.solver.review.short_ways import passage

        return passage(self.seen, self.wrong[0], self.moves)
