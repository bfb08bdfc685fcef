"""The intervals of differences."""

from itertools import product
from math import comb

import pytest

from geduld.survey.counts import VerdictCounts, Z
from geduld.survey.differences import newcombe, paired, tango, unpaired


def test_published_intervals():
    """These are the values that the R package contingencytables gives for two of its examples."""
    assert tango(6, 16, 161) == pytest.approx((-0.1240, -0.0054), abs=5e-5)  # Cavo et al. 2012
    assert newcombe(7, 1, 34) == pytest.approx((0.0189, 0.3404), abs=5e-5)  # Perondi et al. 2004


@pytest.mark.parametrize("pairs", [1, 30, 10**9])
def test_agreement_and_total_disagreement_leave_room_for_doubt(pairs):
    doubt = Z**2 / (pairs + Z**2)
    assert tango(0, 0, pairs) == pytest.approx((-doubt, doubt))
    assert tango(pairs, 0, pairs) == pytest.approx((1 - 2 * doubt, 1))
    assert tango(0, pairs, pairs) == pytest.approx((-1, 2 * doubt - 1))


@pytest.mark.parametrize(("up", "down"), [(0.02, 0.01), (0.1, 0.1), (0.1, 0.3), (0.5, 0.05)])
def test_the_paired_interval_covers_the_truth_as_often_as_it_says(up, down):
    pairs, covered = 50, 0
    for better, worse in product(range(pairs + 1), repeat=2):
        if (same := pairs - better - worse) >= 0:
            low, high = tango(better, worse, pairs)
            ways = comb(pairs, better) * comb(pairs - better, worse)
            chance = ways * up**better * down**worse * (1 - up - down) ** same
            covered += chance * (low <= up - down <= high)
    assert 0.94 < covered < (0.97 if up + down > 0.1 else 1)


def test_the_paired_interval_just_holds_every_outcome_of_the_unknown_deals():
    won, lost, unknown = "winnable", "lost", "unknown"
    known = {(won, won): 40, (won, lost): 5, (lost, won): 2, (lost, lost): 9}
    undecided = [(unknown, won), (unknown, won), (unknown, lost), (won, unknown), (lost, unknown)]
    undecided.append((unknown, unknown))

    def with_deals(deals):
        return paired({pair: known.get(pair, 0) + deals.count(pair) for pair in [*known, *deals]})

    choices = [product(*([won, lost] if v == unknown else [v] for v in p)) for p in undecided]
    truths = [with_deals(deals) for deals in product(*choices)]
    found = with_deals(undecided)
    assert (found.low, found.high) == (min(t.low for t in truths), max(t.high for t in truths))
    assert (found.estimate, found.better, found.worse) == ((46 - 44) / 62, 5, 2)


def test_the_unpaired_interval_counts_unknown_deals_both_ways():
    found = unpaired(VerdictCounts(7, 24, 3), VerdictCounts(1, 31, 2))
    assert found == (6 / 34, newcombe(7, 3, 34)[0], newcombe(10, 1, 34)[1], None, None)
