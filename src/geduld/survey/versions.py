"""The code that a survey runs, and the checks that all its results come from that code."""

import platform
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from geduld.engine.errors import Refusal
from geduld.survey.builds import require_build, running_build
from geduld.survey.own_modules import OwnModules, modules_of
from geduld.survey.players import find_policy, names_a_policy


def new_run() -> str:
    """A token that tells one survey from all others."""
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Version:
    """The code in the process that starts a survey."""

    build: str
    modules: dict[str, str] = field(default_factory=dict)
    """The digests of the policy's module and of the user's modules that it imports at once."""
    run: str = ""
    """Tells a worker this survey from earlier ones. Only the survey of a policy has it."""

    @classmethod
    def here(cls, player: str, run: str) -> "Version":
        """Import the policy, if the player is one, and note what that ran. Raises Refusal."""
        if not names_a_policy(player):
            return cls(running_build())
        own = modules_of(run, player)
        own.packages.add(_package(player))
        with own.in_use():
            find_policy(player)
        return cls(running_build(), dict(own.loaded), run)

    @contextmanager
    def required(self, player: str) -> Iterator[Mapping[str, str]]:
        """Run a worker's block with this code, or refuse. Yields the modules that have run.

        Other code is also reported in place of an error in the block, which it may have caused.
        """
        require_build(self.build)
        try:
            if not self.run:
                yield {}
                return
            own = modules_of(self.run, player)
            own.packages.update(map(_package, [player, *self.modules]))
            try:
                with own.in_use():
                    find_policy(player)
                    self._compare(own)
                    yield own.loaded
            finally:
                self._compare(own)
        finally:
            require_build(self.build)

    def _compare(self, own: OwnModules) -> None:
        for name, found in own.loaded.copy().items():
            if self.modules.get(name, found) != found:
                raise Refusal("other_policy", module=name, host=platform.node())


class PolicyModules:
    """The one version of each module that a policy's results in a file may come from.

    A module that a policy imports only while it plays becomes known through the results.
    """

    def __init__(self, version: Version, player: str) -> None:
        self._run, self._player, self._digests = version.run, player, dict(version.modules)

    def differing(self, found: Mapping[str, str]) -> str | None:
        """The name of a module that has another version here or in an earlier result."""
        for name, digest in found.items():
            if name not in self._digests:
                self._digests[name] = modules_of(self._run, self._player).digest_of(name) or digest
            if self._digests[name] != digest:
                return name
        return None


def _package(name: str) -> str:
    return name.partition(":")[0].partition(".")[0]
