"""What `geduld --phone` offers to a phone: an address, a secret, and their QR code."""

import asyncio
import io
import ipaddress
import os
import secrets
import socket
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.server.private import phone_key
from geduld.store import StoreError
from geduld.texts.words import Words

if TYPE_CHECKING:
    from segno import QRCode

_ELSEWHERE = "192.0.2.1", 9
"""An address that is reserved for documentation, so the default route leads to it."""


class Invitation:
    """`address` is the table's URL in the network.

    The link's `secret` lasts until the program ends, and the `key` behind the phones' passes lasts
    longer. When the phones are shut out, `withdrawn` is set, and all three are replaced.
    """

    def __init__(self, address: str) -> None:
        self.address = address
        self._issue()

    @property
    def is_stale(self) -> bool:
        """Whether another process has removed or replaced the stored key."""
        return phone_key.stored_key() != self._stored

    def renew(self, words: Words) -> None:
        """Shut out the phones that the stored key does not know, and print the new code."""
        self.withdrawn.set()
        self._issue()
        with suppress(OSError):  # nobody reads the terminal any more
            print(words("phone.forgotten"))
            self.show(words)

    def _issue(self) -> None:
        self.secret, self.withdrawn = secrets.token_urlsafe(24), asyncio.Event()
        try:
            self.key = phone_key.lasting_key()
            self._stored: bytes | None = self.key
        except StoreError:  # phones then stay in only until the program ends
            self.key, self._stored = secrets.token_bytes(), None

    @property
    def link(self) -> str:
        """What the QR code says."""
        return f"{self.address}?key={self.secret}"

    def svg(self) -> bytes:
        """The QR code as a picture."""
        picture = io.BytesIO()
        self._code().save(picture, kind="svg", light="#fff", omitsize=True)
        return picture.getvalue()

    def show(self, words: Words) -> None:
        """Print the QR code and its link."""
        drawing = io.StringIO()
        has_blocks = "?" not in "▀▄█".encode(sys.stdout.encoding, "replace").decode("latin-1")
        self._code().terminal(drawing, border=2, compact=has_blocks)
        lines = drawing.getvalue().splitlines()
        if has_blocks and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
            # The blocks are the light parts, so a light terminal would show a negative.
            lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
        print(words("phone.scan"), *lines, self.link, words("phone.secret"), sep="\n", flush=True)

    def _code(self) -> "QRCode":
        import segno  # a start without --phone should not wait for it

        return segno.make_qr(self.link)


def own_address(given: str | None) -> str:
    """This computer's address in its network: the `given` one, or that of the default route."""
    if given is None:
        # Connecting a UDP socket only looks the route up. Nothing is sent.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            try:
                probe.connect(_ELSEWHERE)
            except OSError:
                raise Refusal("no_network") from None
            given = str(probe.getsockname()[0])
    try:
        address = ipaddress.ip_address(given)
    except ValueError:
        address = None
    if address is None or address.is_unspecified:
        raise Refusal("bad_phone_address", word=excerpt(given))
    return str(address)
