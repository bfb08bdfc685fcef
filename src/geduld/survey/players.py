"""Finds the policy that `MODULE:FUNCTION` names, and says what went wrong if it fails."""

import ctypes
import importlib
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from geduld.engine.errors import IllegalMove, Refusal
from geduld.engine.game import Game
from geduld.engine.policies import Ending, Policy, follow
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant

_PACKAGE = str(Path(__file__).parents[1])


class _OutOfTime(BaseException):
    """Not an Exception, so that a policy does not catch it by accident."""


def names_a_policy(player: str) -> bool:
    """Whether the word has the form `MODULE:FUNCTION`."""
    return re.fullmatch(r"\w+(\.\w+)*:\w+", player) is not None


def describe(variant: Variant) -> str:
    """A variant in a refusal: its title, and the rest as it is typed."""
    level = f"level={variant.level}" if variant.level else ""
    return " ".join(filter(None, [excerpt(variant.patience.title), level, variant.rules]))


def find_policy(player: str) -> Policy:
    """Import the policy. The working folder is searched first. Raises Refusal."""
    module, _, function = player.partition(":")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        policy: Policy | None = getattr(importlib.import_module(module), function, None)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise Refusal("no_policy_module", module=module, path=folder) from None
        raise Refusal("broken_policy_module", module=module, why=_described(error)) from None
    if not callable(policy):
        raise Refusal("no_policy_function", module=module, function=function)
    return policy


def let_play(player: str, game: Game, seconds: float) -> Ending:
    """Play a deal with the policy of that name, within a time. Raises Refusal."""
    policy = find_policy(player)
    try:
        with _time_limit(seconds):
            return follow(game, policy)
    except (Exception, SystemExit, _OutOfTime) as error:
        place = {"player": player, "deal": game.number, "move": game.move_count + 1}
        place["game"] = describe(game.variant)
        if isinstance(error, _OutOfTime):
            raise Refusal("policy_too_slow", seconds=f"{seconds:g}", **place) from None
        if isinstance(error, IllegalMove) and _origin(error) is None:
            raise Refusal("policy_illegal_move", reason=error, **place) from None
        raise Refusal("policy_failed", why=_described(error), **place) from None


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Interrupt this thread's Python code. A signal would not reach the threads of Dask."""
    thread, error = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_OutOfTime)
    alarm = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, (thread, error))
    if seconds < threading.TIMEOUT_MAX:
        alarm.start()
    try:
        yield
    finally:
        alarm.cancel()
        if alarm.is_alive():
            alarm.join()


def _described(error: BaseException) -> str:
    text = excerpt(f"{type(error).__name__}: {error}".removesuffix(": "), 300)
    return f"{text} ({origin})" if (origin := _origin(error)) else text


def _origin(error: BaseException) -> str | None:
    """The file and line at which the error left code that is not Geduld's."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith((_PACKAGE, "<frozen", importlib.__file__)):
            return f"{Path(frame.filename).name}:{frame.lineno}"
    return None
