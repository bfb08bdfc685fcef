"""Telnet's options, on top of telnetlib3's bare server in bytes mode.

The library's full server is not used, because it drops idle players, waits seconds for a silent
client and offers to echo. Its stream writer agrees to nearly every option that a client asks
for, so all but a few are switched off here.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from telnetlib3.server_base import BaseServer
from telnetlib3.telopt import (
    BINARY,
    CHARSET,
    CMD_EOR,
    DO,
    ECHO,
    EOR,
    GA,
    IAC,
    MSSP,
    NAWS,
    SGA,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from geduld.server.limits import MAX_UNREAD, Allowance
from geduld.server.trust import is_loopback
from geduld.store.syncing import Disk

NEGOTIATION_SECONDS = 0.25
FAREWELL_SECONDS = 5
"""How long the last lines may wait for a client that does not read them."""
USUAL_ROWS, USUAL_COLUMNS = 24, 80

_OPTIONS = frozenset(bytes([code]) for code in range(256))
_SUBNEGOTIATED = (CHARSET, NAWS, TTYPE)
_MAX_TERMINAL_TYPES = 4
_MTTS_ANSI, _MTTS_UTF8 = 1, 4
_WINDOWS = "ANSI"
"""The terminal type that the telnet of Windows names first."""


class Telnet(BaseServer):  # type: ignore[misc]
    """One connection, and what its client has said about itself. `status` answers MSSP."""

    def __init__(
        self,
        visit: Callable[["Telnet"], Awaitable[None]],
        status: Callable[[], dict[str, str]],
        disk: Disk,
    ) -> None:
        super().__init__(
            shell=lambda _reader, _writer: visit(self),
            encoding=False,
            line_mode=True,
            connect_maxwait=NEGOTIATION_SECONDS,
        )
        self.utf8 = False
        self.colour = False
        self.rows, self.columns = USUAL_ROWS, USUAL_COLUMNS
        self.address = ""
        self.code_page = "cp1252"
        """The encoding of input that is no UTF-8."""
        self.disk = disk
        self._has_begun = self._has_hung_up = False
        self._status = status
        self._sent_status = False
        self._offered_echo = False
        self._terminal_types: list[str] = []
        self._asked_for_charset = False
        # The library reads negotiation byte by byte, so a flood of it would hold everyone up.
        self._negotiation_bytes = Allowance(most=16_000, per_second=500)

    @property
    def is_terminal(self) -> bool:
        """Whether the client has named a terminal type, as a script on a bare socket does not."""
        return bool(self._terminal_types)

    @property
    def is_over(self) -> bool:
        """Whether either side has ended the connection."""
        return self._has_hung_up or self.transport.is_closing()

    @property
    def is_hidden(self) -> bool:
        """Whether the connection is encrypted or stays on this computer."""
        return self.transport.get_extra_info("ssl_object") is not None or is_loopback(self.address)

    @property
    def needs_echo(self) -> bool:
        """Whether the client relies on the server to show what is typed."""
        return self._offered_echo and bool(self.writer.local_option.enabled(ECHO))

    @property
    def is_dumb(self) -> bool:
        """Whether the client has said that it understands no escape sequences."""
        return self._terminal_types == ["DUMB"]

    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        self.transport = transport
        self.address = (transport.get_extra_info("peername") or [""])[0]
        writer = self.writer
        writer.slc_simulated = False
        writer.always_wont = set(_OPTIONS - {BINARY, CHARSET, EOR, MSSP, TM})
        writer.always_dont = set(_OPTIONS - {BINARY, CHARSET, NAWS, TTYPE})
        # The library would follow a subnegotiation that was never agreed, such as compression.
        follow = writer.handle_subnegotiation
        writer.handle_subnegotiation = lambda data: data[0] in _SUBNEGOTIATED and follow(data)
        writer.set_ext_callback(NAWS, self._on_size)
        writer.set_ext_callback(TTYPE, self._on_terminal_type)
        writer.set_ext_callback(CHARSET, self._on_charset)
        writer.set_ext_send_callback(CHARSET, self._choose_charset)
        writer.set_ext_offer_callback(CHARSET, self._offer_charsets)

    def begin_negotiation(self) -> None:
        if not (self._has_begun or self.transport.is_closing()):
            self._has_begun = True
            for option in TTYPE, NAWS:
                self.writer.iac(DO, option)
            for option in CHARSET, EOR, MSSP:
                self.writer.iac(WILL, option)
            super().begin_negotiation()

    def data_received(self, data: bytes) -> None:
        self.begin_negotiation()  # under uvloop, a client's first bytes can overtake that call
        for start in range(0, len(data), 2048):
            if self.transport.is_closing():
                return
            before = self.writer.byte_count
            super().data_received(data[start : start + 2048])
            self._negotiation_bytes.spend(self.writer.byte_count - before)
            if self._negotiation_bytes.left < 0:
                self.transport.abort()
        self._ask_for_charset()
        self._send_status()
        self._drop_if_not_reading()

    def check_negotiation(self, final: bool = False) -> Any:
        self._ask_for_charset()
        return super().check_negotiation(final)

    def eof_received(self) -> bool:
        """A script that has sent its last line still gets the replies, except over TLS."""
        self.reader.feed_eof()
        return self.transport.get_extra_info("ssl_object") is None

    def send(self, text: str, *, is_prompt: bool = False) -> None:
        """Write in one piece, once the disk has all that is stored. A prompt gets its end mark."""
        if not self.is_over:
            agreed = self.writer.local_option.enabled
            mark = IAC + CMD_EOR if agreed(EOR) else b"" if agreed(SGA) else IAC + GA
            # UTF-8 never holds the byte IAC, so there is nothing to escape.
            data = text.encode("utf-8", "replace") + mark * is_prompt
            self.disk.after_sync(partial(self._write, data))

    def hang_up(self) -> None:
        """Close after what has been sent."""
        self._has_hung_up = True
        self.disk.after_sync(self._close)

    def hide_input(self, hidden: bool) -> None:
        """Switch the client's own echo off or on again. It goes off when the server offers one."""
        if self.transport.is_closing() or self.needs_echo:
            return
        self._offered_echo = False
        (self.writer.always_wont.discard if hidden else self.writer.always_wont.add)(ECHO)
        self.writer.pending_option[WILL + ECHO] = False  # a silent client never answers
        self.writer.iac(WILL if hidden else WONT, ECHO)

    def _write(self, data: bytes) -> None:
        self._drop_if_not_reading()  # checked first, because one long reply is no backlog
        if not self.transport.is_closing():
            self.transport.write(data)

    def _close(self) -> None:
        if not self.transport.is_closing():
            self.transport.close()
            asyncio.get_running_loop().call_later(FAREWELL_SECONDS, self.transport.abort)

    def _drop_if_not_reading(self) -> None:
        if not self.transport.is_closing() and self.transport.get_write_buffer_size() > MAX_UNREAD:
            self.transport.abort()

    def _on_size(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows or USUAL_ROWS, columns or USUAL_COLUMNS

    def _on_terminal_type(self, name: str) -> None:
        """MUD clients answer the third request with `MTTS` and a number of feature bits."""
        name = name.upper()
        kind, _, bits = name.partition(" ")
        if kind == "MTTS" and bits.isdecimal() and len(bits) < 10:
            self.colour = bool(int(bits) & _MTTS_ANSI)
            self.utf8 |= bool(int(bits) & _MTTS_UTF8)
        elif name == _WINDOWS and not self._terminal_types:
            self._terminal_types.append(name)
            self._suit_windows()
        elif name not in self._terminal_types and len(self._terminal_types) < _MAX_TERMINAL_TYPES:
            self.colour |= name not in ("DUMB", "UNKNOWN", "")
            self._terminal_types.append(name)
            self.writer.request_ttype()

    def _suit_windows(self) -> None:
        """Windows' telnet locks up if it is asked for further terminal types, so it is not asked.

        It also stops showing what is typed once a server negotiates, and it sends the code page
        of its console. Any other client of this type understands the offer to echo as well.
        """
        self.colour, self.code_page, self._offered_echo = True, "cp850", True
        for option in ECHO, SGA:
            self.writer.always_wont.discard(option)
            self.writer.iac(WILL, option)

    def _send_status(self) -> None:
        agreed = self.writer.local_option.enabled(MSSP) and not self.transport.is_closing()
        if agreed and not self._sent_status:
            self._sent_status = True
            self.writer.send_mssp(self._status())

    def _ask_for_charset(self) -> None:
        agreed = self.writer.local_option.enabled(CHARSET) and not self.transport.is_closing()
        if agreed and not self._asked_for_charset:
            self.writer.request_charset()

    def _offer_charsets(self) -> list[str]:
        self._asked_for_charset = True
        return ["UTF-8", "US-ASCII"]

    def _on_charset(self, name: str) -> None:
        self.utf8 = name.upper().replace("-", "") == "UTF8"

    def _choose_charset(self, offers: list[str]) -> str | None:
        chosen = next((name for name in offers if name.upper() in ("UTF-8", "UTF8")), None)
        self.utf8 |= chosen is not None
        return chosen
