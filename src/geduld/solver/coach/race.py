"""Finds the best of a few close candidates, by rollouts in which all meet the same cards."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from operator import sub
from typing import Generic, NamedTuple, TypeVar

DEVIATIONS = 1.6
"""A candidate that is this many standard errors behind is unlikely to be the best."""

Candidate = TypeVar("Candidate")
Batch = TypeVar("Batch")


class Terms(NamedTuple):
    """How a race is run."""

    trust: float
    """A candidate's chance before the race has the weight of this many rollouts."""
    rounds: int
    most_work: float = math.inf
    """No further round starts once the rollouts have taken so much work."""
    price: float = 0.0
    """The chance of winning that a unit of work is worth. It ends a race between equals."""


class Heat(NamedTuple):
    """One race between the ways that are left. Its work is counted in nodes."""

    ways: int
    """So many of the best take part."""
    margin: float
    """A way stays out if its log odds are this far behind the best one's."""
    depth: int
    """How often new cards show in a rollout."""
    glance: int
    """The nodes that are searched each time."""
    samples: int
    """For each way in each round."""
    terms: Terms
    doubt: float = 0.01
    """The race is not run if the best chance is this near to a win."""


def winner_of(
    ranked: dict[Candidate, float],
    heats: Iterable[Heat],
    raced: Callable[[dict[Candidate, float], Heat], dict[Candidate, float]],
) -> Candidate:
    """The best of some candidates that are given with their chances, the best first."""
    for heat in heats:
        best = max(ranked.values())
        least = best / (best + (1 - best) * math.exp(heat.margin))
        close = [pair for pair in ranked.items() if pair[1] >= least][: heat.ways]
        if len(close) > 1 and best < 1 - heat.doubt:
            ranked = raced(dict(close), heat)
    return next(iter(ranked))


@dataclass
class _Runner(Generic[Candidate]):
    """A candidate and what its rollouts have shown."""

    candidate: Candidate
    prior: float
    chances: list[float] = field(default_factory=list)
    work: int = 0

    def estimate(self, trust: float) -> float:
        return (trust * self.prior + math.fsum(self.chances)) / (trust + len(self.chances))


def race(
    priors: dict[Candidate, float],
    batches: Iterator[Batch],
    run: Callable[[Candidate, Batch], tuple[list[float], int]],
    terms: Terms,
) -> dict[Candidate, float]:
    """The candidates with their chances, the best first. They are tried round by round.

    `run` tries one on a batch of samples. It returns their chances and the work that they took. One
    that drops out keeps its distance to the leader, since later samples may be luckier or not.
    """
    runners, spent = [_Runner(*pair) for pair in priors.items()], 0
    behind: dict[Candidate, float] = {}
    for _ in range(terms.rounds):
        if len(runners) == 1 or spent >= terms.most_work:
            break
        batch = next(batches)
        for runner in runners:
            chances, work = run(runner.candidate, batch)
            runner.chances += chances
            runner.work += work
            spent += work
        leader, *rest = sorted(runners, key=lambda runner: -runner.estimate(terms.trust))
        for runner in runners:
            behind[runner.candidate] = leader.estimate(terms.trust) - runner.estimate(terms.trust)
        runners = [leader, *(runner for runner in rest if _may_overtake(runner, leader, terms))]
    best = runners[0].estimate(terms.trust) if behind else 0.0
    ranked = sorted(behind, key=lambda each: (each != runners[0].candidate, behind[each]))
    return {each: best - behind[each] for each in ranked} or priors


def _may_overtake(runner: _Runner[Candidate], leader: _Runner[Candidate], terms: Terms) -> bool:
    """Whether as many rollouts again would be worth their price."""
    count, chance = len(runner.chances), leader.estimate(terms.trust)
    leads = list(map(sub, leader.chances, runner.chances))
    mean = math.fsum(leads) / count
    scatter = math.fsum((lead - mean) ** 2 for lead in leads)
    error = math.sqrt(scatter / count / (count + terms.trust))
    return DEVIATIONS * error - (chance - runner.estimate(terms.trust)) > terms.price * runner.work
