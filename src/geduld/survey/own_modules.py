"""Imports a user's own modules anew for each survey, and notes which source text ran.

A Dask worker outlives its surveys, so its `sys.modules` may hold any earlier version of a module.
Cached bytecode is no safer: Python overlooks an edit that keeps a file's size and second. So each
survey has its own modules, compiled from their sources, which stand in `sys.modules` only while it
uses them. Libraries are shared, because many cannot be imported twice.
"""

import importlib
import importlib.util
import os
import sys
import sysconfig
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from geduld.survey.digests import digest, is_after

_NEVER_OWN = frozenset({"geduld", "__main__", "__mp_main__"})


class OwnModules:
    """A policy's modules in one survey and process. It is on `sys.meta_path` while in use."""

    def __init__(self) -> None:
        self.packages: set[str] = set()
        """The top-level names that are the user's own even where they are installed."""
        self.loaded: dict[str, str] = {}
        """The digest of each module that has run, by its name."""
        self._modules: dict[str, ModuleType] = {}
        self._begun = time.time()
        importlib.invalidate_caches()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Let imports find these modules. Several threads of one policy may be inside at once."""
        _stage.enter(self)
        try:
            yield
        finally:
            _stage.leave()

    def digest_of(self, name: str) -> str | None:
        """What importing this module gives, if it can be found here and is the user's own.

        A module that was edited since the survey began matches no digest.
        """
        with self.in_use(), suppress(Exception):  # looking for it runs the packages above it
            if (spec := importlib.util.find_spec(name)) and isinstance(spec.loader, _Source):
                edited = is_after(Path(spec.loader.path).stat().st_mtime, self._begun)
                return "edited" if edited else digest(spec.loader.text)
        return None

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """What the other finders find, with a loader that notes the source of an own module."""
        for finder in sys.meta_path:
            find = None if finder is self else getattr(finder, "find_spec", None)
            spec: ModuleSpec | None = find(name, path, target) if find else None
            if spec is None:
                continue
            if spec.origin and self._owns(name, spec) and hasattr(spec.loader, "get_data"):
                text = spec.loader.get_data(spec.origin)  # type: ignore[union-attr]
                spec.loader = _Source(name, spec.origin, text, self.loaded)
            return spec
        return None

    def swap(self) -> None:
        """Exchange the own modules in `sys.modules` for the ones that are kept here."""
        names = [name for name, module in sys.modules.copy().items() if self._holds(name, module)]
        taken = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(self._modules)
        self._modules = taken

    def _holds(self, name: str, module: object) -> bool:
        try:  # a plain lookup would wake a module that is loaded lazily
            spec = object.__getattribute__(module, "__spec__")
        except AttributeError:
            return False
        return isinstance(spec, ModuleSpec) and self._owns(name, spec)

    def _owns(self, name: str, spec: ModuleSpec) -> bool:
        if (package := name.partition(".")[0]) in _NEVER_OWN:
            return False
        if spec.origin is None:  # a package without an `__init__.py` is as own as its folders
            places: list[str] = []
            with suppress(KeyError):  # the package above it is not imported
                places = list(spec.submodule_search_locations or ())
        else:
            places = [spec.origin] if spec.origin.endswith(".py") else []
        return any(package in self.packages or not _is_library(place) for place in places)


def modules_of(run: str, player: str) -> OwnModules:
    """A policy's modules in the survey with this token. No two policies share theirs."""
    policies = _policies_of(run)
    return policies.get(player) or policies.setdefault(player, OwnModules())


@lru_cache(maxsize=4)
def _policies_of(run: str) -> dict[str, OwnModules]:
    """Only the modules of the latest surveys are kept."""
    return {}


class _Source(SourceFileLoader):
    """Runs exactly the text whose digest it notes."""

    def __init__(self, name: str, path: str, text: bytes, loaded: dict[str, str]) -> None:
        super().__init__(name, path)
        self.text, self._loaded = text, loaded

    def get_code(self, fullname: str) -> CodeType:
        self._loaded[fullname] = digest(self.text)
        return self.source_to_code(self.text, self.path)


class _Stage:
    """Lets one policy at a time have its modules in `sys.modules`."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._users: list[OwnModules] = []

    def enter(self, modules: OwnModules) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._users or modules in self._users)
            if not self._users:
                modules.swap()
                sys.meta_path.insert(0, modules)
            self._users.append(modules)

    def leave(self) -> None:
        with self._changed:
            modules = self._users.pop()
            if not self._users:
                sys.meta_path.remove(modules)
                modules.swap()
                self._changed.notify_all()


_stage = _Stage()


@cache
def _is_library(place: str) -> bool:
    """Whether this file or folder comes with Python, or was put there by an installer."""
    path = Path(place)
    return path.is_relative_to(sysconfig.get_path("stdlib")) or any(map(_installed, path.parents))


@cache
def _installed(folder: Path) -> bool:
    if folder.name in ("site-packages", "dist-packages"):
        return True
    # `pip install --target` fills a folder of any name, which is then put on the path.
    on_path = os.fspath(folder) in sys.path and folder != Path.cwd()
    return on_path and any(folder.glob("*.dist-info"))
