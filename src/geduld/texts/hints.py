"""The coach's hints, explanations and plans in sentences."""

from collections.abc import Sequence
from itertools import groupby

from geduld.engine.changes import Change
from geduld.engine.patience import Patience
from geduld.play.events import Advised, Explained, Planned
from geduld.solver.results import Aim, Reason
from geduld.texts import comparisons, narration
from geduld.texts.words import Words

_WITHOUT_PLACE = ("goal.cards_up", "goal.win", "goal.back", "goal.build")


def hint(event: Advised, patience: Patience, words: Words) -> str:
    """The aim and where to look, or the move with its reason."""
    if event.reason is None:
        assert event.aim
        aim = narration.aim(event.aim, words)
        if _says_where(event.aim):
            return aim
        place = "pile" if event.pile else "big_pile"
        return f"{aim} {words(f'hint.look_at_{place}', pile=event.pile)}"
    why = narration.reason(event.reason, words)
    if event.change is None:
        return why
    move = narration.move_phrase(event.change, patience, words)
    if event.draws > 1:
        move = words("plan.draws", count=event.draws)
    return words.sentence("hint.move", what=move, why=why)


def explanation(event: Explained, words: Words) -> list[str]:
    """The answer to `warum`, a line for each thought."""
    lines = [narration.aim(event.aim, words)] if event.aim else []
    lines += [narration.reason(remark, words) for remark in event.remarks]
    return lines + (comparisons.why_not(*event.tempting, words) if event.tempting else [])


def summary(event: Planned, words: Words) -> str:
    """How long a plan is, and what it achieves."""
    count = sum(len(changes) for _, changes in event.stages)
    if event.achieved is None:
        return words("plan.only_length", count=count)
    return f"{narration.reason(event.achieved, words)} {words('plan.length', count=count)}"


def heading(aim: Aim, words: Words) -> str:
    """What a stage of a plan is for."""
    if aim.stage < aim.distance:
        return words("plan.prepares", goal=narration.phrase(aim.goal, words))
    return narration.reason(aim.goal, words)


def short_moves(changes: Sequence[Change], patience: Patience, words: Words) -> list[str]:
    """A stage's moves in few words. Draws in a row are told as one."""
    told = []
    for is_draw, group in groupby(changes, lambda change: change.move.kind == "draw"):
        if is_draw:
            key = "plan.draw" if patience.big_pile else "plan.deal"
            told.append(words(key, count=len(list(group))))
        else:
            told += [_short_move(change, words) for change in group]
    return told


def _short_move(change: Change, words: Words) -> str:
    move = change.move
    key = "from_foundation" if move.kind == "back" else "from_pile" if move.source else "from_big"
    what = words(f"plan.{key}", card=change.cards[0], pile=move.source)
    return words("plan.up" if move.kind == "up" else "plan.onto", what=what, pile=move.target)


def _says_where(aim: Aim) -> bool:
    """Whether the aim leaves no doubt about where the next move starts."""
    goal = aim.goal.details.get("goal", aim.goal)
    assert isinstance(goal, Reason)
    return aim.distance == 1 and goal.code not in _WITHOUT_PLACE
