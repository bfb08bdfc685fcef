"""The module, its memory and the calls into it."""

import shutil
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from geduld import Game, hint, solve
from geduld.solver.coach import chance
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.compiler import digest
from geduld.solver.kernels.board.heap import push
from geduld.solver.runtime import machine
from geduld.solver.runtime.arrays import Array, Record, field, int8, int32, int64, uint8, uint16
from scripts.fit_coach.compiling import as_numpy


def test_the_module_was_made_from_the_present_sources():
    assert digest.DIGEST.read_text() == digest.of_sources(), "run python3 -m scripts.build_kernels"


@pytest.mark.parametrize("file", ["kernels/kontraer/moves.py", "runtime/kernels.wasm"])
def test_a_change_to_a_kernel_or_to_the_module_is_noticed(tmp_path, file):
    copy = shutil.copytree(digest.SOLVER, tmp_path / "solver")
    assert digest.of_sources(copy) == digest.of_sources()
    (copy / file).write_bytes((copy / file).read_bytes() + b" ")
    assert digest.of_sources(copy) != digest.of_sources()


class Sample(Record):
    cards: Array = field(uint8, 3)
    score: int = field(int32)
    deals: int = field(int8)
    key: int = field()
    last: int = field(uint16)


def test_records_are_laid_out_as_numpy_aligns_them():
    kinds = [("cards", "u1", 3), ("score", "i4"), ("deals", "i1"), ("key", "i8"), ("last", "u2")]
    ours, theirs = Array.zeros(Sample, 3), np.zeros(3, np.dtype(kinds, align=True))
    for index, record in enumerate(ours):
        record.cards, record.score, record.key = [index, 255, 7], -index, 1 << 40
        theirs[index] = [index, 255, 7], -index, 0, 1 << 40, 0
    assert ours.bytes == theirs.tobytes()
    assert (ours[2].cards.tolist(), ours[1:][1].score) == ([2, 255, 7], -2)


@pytest.mark.parametrize("index", [2, -1, np.s_[:0], np.s_[1:9], np.s_[1, :2], np.s_[4:]], ids=str)
def test_indices_select_what_numpy_selects(index):
    table = Array.of_rows(int64, np.arange(12).reshape(4, 3).tolist())
    assert table[index].tolist() == as_numpy(table)[index].ravel().tolist()
    assert table[index].shape == as_numpy(table)[index].shape
    assert table[1:].column(2) == [5, 8, 11]


def test_a_copy_has_memory_of_its_own_and_a_view_keeps_its_array_alive():
    original = Array.of(int32, [1, 2, 3])
    view, twin = original[1:], original.copy()
    original[2] = 9
    del original, twin
    later = Array.of(int32, [7, 7, 7])
    assert (view.tolist(), later.tolist()) == ([2, 9], [7, 7, 7])


def test_what_a_kernel_could_misread_is_refused():
    with pytest.raises(IndexError):
        Array.zeros(int64, 4)[::2]
    with pytest.raises(IndexError):
        Array.zeros(Sample, 1)[0].cards = [1, 2, 3, 4]
    with ThreadPoolExecutor(1) as other_thread:
        foreign = other_thread.submit(Array.zeros, int64, 4).result()
    for heap in Array.zeros(int32, 4), Array.zeros(int64, 2, 2), [0, 0], foreign:
        with pytest.raises(TypeError):
            push(heap, 1)


def test_threads_get_the_answers_that_one_gets_alone():
    def answer(number):
        game = Game.deal(("gypsy", "kontraer", "koenigsbergerin")[number % 3], number)
        return solve(game, positions=5000).moves, chance.appraisal(Knowledge.of(game.seen()))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answer, range(1, 25))) == list(map(answer, range(1, 25)))


def test_threads_that_load_the_module_together_keep_their_machines():
    program = """
import threading
from concurrent.futures import ThreadPoolExecutor
from geduld.solver.runtime import machine, native
together = threading.Barrier(3)
def keeps(_):
    together.wait()
    first = machine.current()
    together.wait()
    return machine.current() is first
print(list(ThreadPoolExecutor(3).map(keeps, range(3))))
"""
    assert subprocess.check_output([sys.executable, "-c", program]) == b"[True, True, True]\n"


def test_searches_reuse_their_memory_and_a_large_one_gives_it_back():
    hint(Game.deal("kontraer", 1))
    first, top = machine.current(), Array.empty(int64, 1).block.address
    for number in range(2, 6):
        hint(Game.deal("kontraer", number))
    assert Array.empty(int64, 1).block.address == top
    before = psutil.Process().memory_info().rss
    Array.zeros(uint8, 100_000_000)
    gone = weakref.ref(first)
    del first
    assert solve(Game.deal("kontraer", 1)).verdict == "winnable"
    assert hint(Game.deal("kontraer", 6)).moves
    assert gone() is None
    assert psutil.Process().memory_info().rss < before + 50_000_000


def test_a_library_that_cannot_be_loaded_is_refused_like_a_missing_one():
    program = """
import ctypes, geduld
def broken(name): raise OSError("cannot be opened")
ctypes.cdll.LoadLibrary = broken
try:
    geduld.solve(geduld.Game.deal("kontraer", 1))
except ValueError as refusal:
    print(refusal.code)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "no_solver\n"
