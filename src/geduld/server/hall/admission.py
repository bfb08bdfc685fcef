"""Who may come into a shared server: connections, guests, accounts, and the end of a sign-in."""

import asyncio
import ipaddress
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from geduld.engine.errors import Refusal
from geduld.play.session import Session
from geduld.server.accounts import changes, names, passwords
from geduld.server.hall.lobby import Lobby
from geduld.server.limits import Allowance, Allowances, charge
from geduld.server.trust import Trust, parsed_address
from geduld.store import StoreError
from geduld.store.players import PlayerRow

log = logging.getLogger("geduld")
Answer = TypeVar("Answer")


def counted_address(address: str) -> str:
    """What the limits per address count: an IPv4 address, or an IPv6 network of one household."""
    parsed = parsed_address(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed or "unknown")


class Admission:
    """Both ports share one of these, so that nobody can dodge a limit by changing the client."""

    def __init__(self, lobby: Lobby, trust: Trust | None = None) -> None:
        self.lobby = lobby
        self.trust = trust or Trust()
        self._store = lobby.store
        self._open: Counter[str] = Counter()
        self._hashing = ThreadPoolExecutor(1, "argon2")  # one hash takes 64 MB
        self._tries_at_name = Allowances(most=5, per_second=1 / 30)
        self._tries_from_address = Allowances(most=20, per_second=1 / 10)
        self._tries_from_anywhere = Allowances(most=30, per_second=1 / 10)
        self._new_passwords = Allowances(most=30, per_second=1 / 120)
        self._new_guests = Allowances(most=100, per_second=1)
        self._uploads = Allowances(most=10, per_second=1 / 6)
        with suppress(StoreError), self._store.database.transaction():  # or else at the next name
            self._store.players.fill_in_likenesses(names.likeness)

    @contextmanager
    def connection(self, address: str) -> Iterator[None]:
        """Count a connection while it is open, or refuse it."""
        limits = self.lobby.limits
        if self._open[address] >= limits.connections_per_address:
            raise Refusal("too_many_connections", limit=limits.connections_per_address)
        if self._open.total() >= limits.connections:
            raise Refusal("server_full", limit=limits.connections)
        self._open[address] += 1
        try:
            yield
        finally:
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]

    def guest(self, address: str, word: str) -> PlayerRow:
        """A new guest, whose name is `word` and a number."""
        if not self.lobby.limits.guests:
            raise Refusal("no_guests")
        charge(self._new_guests[address])
        return self._store.players.add_guest(word)

    def by_login(self, token: str) -> PlayerRow | None:
        """The player whom a browser's token lets in now, if any."""
        row = self._store.logins.player(token)
        return row if row and (row.kind != "guest" or self.lobby.limits.guests) else None

    def charge_upload(self, address: str) -> None:
        """Count an imported record, which can take a second to replay."""
        charge(self._uploads[address])

    def check_new(self, name: str) -> str:
        """`name` in its stored form, if someone may register it now."""
        if not self.lobby.limits.registration:
            raise Refusal("registration_closed")
        return changes.free_name(self._store, name)

    async def register(
        self, name: str, password: str, address: str, guest: PlayerRow | None = None
    ) -> PlayerRow:
        """A new account. If a `guest` makes it, it takes over that guest's games and seats."""
        name = self.check_new(name)
        row = changes.add(self._store, name, await self._hashed(password, address), guest)
        log.info("account %s registered from %s", row.name, address)
        self.lobby.update_player(row)
        for session in self.lobby.sessions_of(row.id):
            session.notify("account_made", name=row.name)
        return row

    async def sign_in(self, name: str, password: str, address: str) -> PlayerRow:
        """The account, if the password is right."""
        row = self._store.players.named(name.strip())
        row = await self._verified(row, password, address, "wrong_password")
        log.info("%s signed in from %s", row.name, address)
        return row

    async def change_password(
        self, row: PlayerRow, old: str, new: str, address: str, asker: str | Session
    ) -> None:
        """Sign the player out everywhere but at `asker`, a browser's token or a telnet session."""
        passwords.check_password(new)
        await self._verified(row, old, address, "wrong_old_password")
        changed = row._replace(password=(hashed := await self._hashed(new, address)))
        if self._store.players.get(row.id) != row:  # the operator or another tab was quicker
            raise Refusal("account_changed")
        changes.set_password(self._store, row.id, hashed, asker if isinstance(asker, str) else "")
        log.info("%s changed their password from %s", row.name, address)
        self.lobby.update_player(changed)
        for session in self.lobby.sessions_of(row.id):
            if asker not in (session, self.lobby.links[session].login):
                self.lobby.dismiss(session, "password_changed")

    def sign_out(self, token: str) -> None:
        """End every sign-in of the browser that has this token, and close its tabs."""
        for player in self._store.logins.remove_browser(token):
            self._close_tabs_without_login(player, "signed_out")

    def replace_logins(self, row: PlayerRow) -> str:
        """A new token, which from now on is the player's only one."""
        with self._store.database.transaction():
            self._store.logins.remove_all(row.id)
            token = self._store.logins.add(row.id)
        self._close_tabs_without_login(row.id, "sign_in_ended")
        return token

    def dismiss_lapsed(self) -> Iterator[None]:
        """Show out, one step each, those whose account has changed or whose sign-in has ended."""
        for session in list(self.lobby.links):
            row = self._store.players.get(session.player.id)
            if row is None or row.banned or row.password != session.player.row.password:
                self.lobby.dismiss(session, "dismissed")
            elif self._has_lost_its_login(session):
                self.lobby.dismiss(session, "sign_in_ended")
            yield

    def tidy(self) -> Iterator[None]:
        """Forget, in short steps, what no longer limits anyone and what has expired."""
        for allowances in (
            *(self._tries_at_name, self._tries_from_address, self._tries_from_anywhere),
            *(self._new_passwords, self._new_guests, self._uploads),
        ):
            allowances.tidy()
            yield
        yield from self._store.logins.remove_expired()
        in_use = self.lobby.players_in_use()
        for guest in self._store.players.absent_guests():
            if guest not in in_use and self._store.players.is_absent_guest(guest):
                self._store.logins.remove_all(guest)  # so that the guest cannot return halfway
                yield from self._store.players.remove(guest)
            yield

    def close(self) -> None:
        """Drop the hashing that is still waiting."""
        self._hashing.shutdown(cancel_futures=True)

    def _close_tabs_without_login(self, player: int, code: str) -> None:
        for session in self.lobby.sessions_of(player):
            if self._has_lost_its_login(session):
                self.lobby.dismiss(session, code)

    def _has_lost_its_login(self, session: Session) -> bool:
        link = self.lobby.links.get(session)
        return bool(link and link.login and not self.by_login(link.login))

    async def _verified(
        self, row: PlayerRow | None, password: str, address: str, code: str
    ) -> PlayerRow:
        """The account if the password is right, or else a refusal. Only failures are limited."""
        limits: list[Allowance] = [self._tries_from_address[address]]
        if row:
            limits += [self._tries_at_name[row.id, address], self._tries_from_anywhere[row.id]]
        charge(*limits)  # before the wait, or parallel attempts would all get through
        known = row.password if row else None
        right = await self._off_loop(passwords.matches, known, password) if known else False
        now = self._store.players.get(row.id) if row else None  # it may have changed meanwhile
        if not (now and right and now.password == known):
            # A name that has no account may be a password typed in the wrong place.
            log.warning("failed sign-in for %s from %s", row.name if row else "(nobody)", address)
            raise Refusal(code)
        for limit in limits:
            limit.spend(-1)
        if now.banned:
            raise Refusal("banned")
        return now

    async def _hashed(self, password: str, address: str) -> str:
        passwords.check_password(password)
        charge(self._new_passwords[address])
        return await self._off_loop(passwords.hashed, password)

    async def _off_loop(self, work: Callable[..., Answer], *arguments: str) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._hashing, work, *arguments)
