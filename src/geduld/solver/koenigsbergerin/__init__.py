"""The compiled solver and the coach's planner for Königsbergerin."""

from geduld.engine.games import rules_for
from geduld.solver.koenigsbergerin.planning import plan
from geduld.solver.koenigsbergerin.solving import search
from geduld.solver.limits import Limits

__all__ = ["plan", "search", "warm_up"]


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    rules = rules_for("koenigsbergerin")
    # The solver uses every kernel on its way to a win, and the sorted pack is an easy one.
    search(rules, rules.lay_out(tuple(sorted(rules.pack))), Limits())
