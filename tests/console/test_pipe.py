"""A Ctrl-C that Python alone would miss still ends the wait for a pipe."""

import _thread
import os
import signal
import sys
import threading
import weakref

import pytest

from geduld.console.pipe import lines_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it cannot wait for a pipe")


def interrupt_a_finalizer():
    weakref.finalize(set(), signal.raise_signal, signal.SIGINT)


def interrupt_without_waking():
    """As when the signal comes just before a system call: it is noted, and the call blocks."""
    threading.Timer(0.05, _thread.interrupt_main).start()


@pytest.mark.parametrize("interrupt", [interrupt_a_finalizer, interrupt_without_waking])
def test_an_interrupt_is_not_missed(interrupt):
    hook, (near, far) = sys.unraisablehook, os.pipe()
    with os.fdopen(near, "rb") as stream, os.fdopen(far, "wb", buffering=0) as writer:
        writer.write(b"d\n")
        lines = lines_of(stream)
        assert next(lines) == "d"
        (rescue := threading.Timer(10, writer.close)).start()
        interrupt()
        with pytest.raises(KeyboardInterrupt):
            next(lines, None)
        rescue.cancel()
        assert not writer.closed
    assert sys.unraisablehook is hook
