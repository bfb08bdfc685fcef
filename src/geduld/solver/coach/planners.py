"""What the general coach and the two specialists offer, and which of them plays a variant."""

import importlib
from functools import cache
from typing import Protocol, cast

from geduld.engine.variant import Variant
from geduld.solver.coach.families import specialist_for
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.results import Plan


class Planner(Protocol):
    """One of the modules `general`, `koenigsbergerin` and `kontraer`."""

    def plan(self, known: Knowledge) -> Plan:
        """The coach's moves up to the next new card; none if it sees no way on."""

    def quick_plan(self, known: Knowledge, nodes: int) -> Plan:
        """Like `plan`, from a search of that size and without rollouts."""

    def appraise(self, known: Knowledge, nodes: int) -> float:
        """The log odds that the weights give such a plan; minus infinity if there is none."""


@cache
def planner_for(variant: Variant) -> Planner:
    """The variant's specialist, or else the general coach. Only that one is loaded."""
    name = specialist_for(variant) or "general"
    return cast(Planner, importlib.import_module(f"{__package__}.{name}"))
