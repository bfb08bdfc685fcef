"""A priority queue of integers in an array, largest first. Slot 0 holds its length."""

from geduld.solver.runtime.arrays import Integers
from geduld.solver.runtime.calls import entry


@entry
def push(heap: Integers, key: int) -> None:
    """Add a key. The caller sees to it that there is room."""
    heap[0] += 1
    slot = heap[0]
    while slot > 1 and heap[slot >> 1] < key:
        heap[slot] = heap[slot >> 1]
        slot >>= 1
    heap[slot] = key


@entry
def pop(heap: Integers) -> int:
    """Remove the largest key from a heap that is not empty, and return it."""
    largest: int = heap[1]
    key = heap[heap[0]]
    heap[0] -= 1
    slot = 1
    while 2 * slot <= heap[0]:
        child = 2 * slot + (heap[2 * slot + 1] > heap[2 * slot])
        if heap[child] <= key:
            break
        heap[slot] = heap[child]
        slot = child
    heap[slot] = key
    return largest
