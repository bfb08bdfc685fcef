"""The server's side of TLS, with a certificate that may be renewed while it runs."""

import logging
import ssl
from contextlib import suppress
from pathlib import Path

from geduld.engine.errors import Refusal

log = logging.getLogger("geduld")


class Certificate:
    """`context` gives each new connection what the files hold at that moment."""

    def __init__(self, chain: Path, key: Path | None) -> None:
        self._chain, self._key = chain, key
        self._seen = self._stamps()
        try:
            self.context = self._current = self._loaded(passphrase=None)
        except OSError as error:
            raise Refusal("bad_certificate", path=str(chain), cause=str(error)) from None
        self.context.sni_callback = self._at_handshake  # it is also called without a name

    def _at_handshake(self, connection: ssl.SSLObject | ssl.SSLSocket, *_: object) -> None:
        if (stamps := self._stamps()) != self._seen:
            self._seen = stamps
            try:  # nobody is at the terminal now, so OpenSSL must not ask for a passphrase
                self._current = self._loaded(passphrase="")
                log.info("loaded the renewed certificate %s", self._chain)
            except OSError as error:  # a renewal may have written only one of the files so far
                log.warning("keeping the old certificate: cannot load %s: %s", self._chain, error)
        connection.context = self._current

    def _loaded(self, passphrase: str | None) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._chain, self._key, passphrase)
        return context

    def _stamps(self) -> list[tuple[int, ...]]:
        """Differs after a file has been written, replaced, linked anew or made readable."""
        stamps: list[tuple[int, ...]] = []
        for path in filter(None, (self._chain, self._key)):
            with suppress(OSError):
                facts = path.stat()
                stamps.append((facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns))
        return stamps
