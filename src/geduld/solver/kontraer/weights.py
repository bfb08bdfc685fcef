"""What the coach values in a position. `scripts/fit_kontraer.py` fits the numbers by self-play."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Points for each occurrence. `judgement.py` says exactly what is counted."""

    step: int
    draw: int
    draw_with_empty_pile: int
    turn_depth: int
    turn_last: int
    turn_playable: int
    first_empty: int
    second_empty: int
    further_empty: int
    empty_when_many_hidden: int
    card_up: int
    ace_up: int
    six_up: int
    one_parent_up: int
    both_parents_up: int
    stock_card: int
    stock_ace: int
    stock_rank: int
    stock_playable: int
    stock_in_reach: int
    cover: int
    cover_depth: int
    covered_ace: int
    ace_cover: int
    ace_cover_depth: int
    covered_wanted: int
    one_parent_taken: int
    both_parents_taken: int
    both_parents_taken_depth: int
    movable: int
    open_rank: int
    open_ace: int
    open_stranded: int
    free_wanted: int
    awaited: int


FITTED = Weights(
    step=-4,
    draw=-40,
    draw_with_empty_pile=0,
    turn_depth=10,
    turn_last=0,
    turn_playable=2,
    first_empty=120,
    second_empty=80,
    further_empty=40,
    empty_when_many_hidden=0,
    card_up=20,
    ace_up=20,
    six_up=0,
    one_parent_up=-5,
    both_parents_up=-20,
    stock_card=-20,
    stock_ace=-10,
    stock_rank=0,
    stock_playable=5,
    stock_in_reach=0,
    cover=-5,
    cover_depth=0,
    covered_ace=-60,
    ace_cover=-30,
    ace_cover_depth=-5,
    covered_wanted=-10,
    one_parent_taken=-5,
    both_parents_taken=-20,
    both_parents_taken_depth=-5,
    movable=20,
    open_rank=0,
    open_ace=0,
    open_stranded=-10,
    free_wanted=10,
    awaited=2,
)
