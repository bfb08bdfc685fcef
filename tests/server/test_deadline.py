"""The time that a telnet client has for negotiating and for signing in."""

import asyncio
from contextlib import closing
from functools import partial
from unittest.mock import AsyncMock, Mock

from geduld.server.telnet import visit
from geduld.server.telnet.protocol import Telnet
from geduld.store.syncing import Disk
from tests.clients import DO, DONT, ECHO, TTYPE


def test_only_a_client_that_has_not_signed_in_is_shown_out(club, monkeypatch):
    def skip(seconds):
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(loop, "time", lambda now=loop.time: now() + seconds)

    async def call():
        serve = partial(Telnet, partial(visit.visit, club.room, "en"), dict, Disk())
        async with await asyncio.get_running_loop().create_server(serve, "127.0.0.1", 0) as server:
            address = server.sockets[0].getsockname()
            hears_guest, guest = await asyncio.open_connection(*address)
            guest.write(b"gast\r\n")
            await hears_guest.readuntil(b"Hello")
            hears_dawdler, dawdler = await asyncio.open_connection(*address)
            with closing(guest), closing(dawdler):
                await hears_dawdler.readuntil(b"Name")
                skip(visit.LOGIN_SECONDS)
                assert b"Signing in took too long." in await hears_dawdler.read()
                guest.write(b"start\r\nende\r\n")
                assert b"You are at table 1" in await hears_guest.read()

    club.runner.run(call())


def test_a_client_that_speaks_at_once_is_still_asked_and_waited_for():
    async def call():
        transport = Mock(**{"is_closing.return_value": False, "get_write_buffer_size": int})
        transport.get_extra_info.return_value = "127.0.0.1", 1
        telnet = Telnet(serve := AsyncMock(), dict, Disk())
        telnet.connect_maxwait = 600
        telnet.connection_made(transport)
        telnet.data_received(DONT + ECHO)
        for _ in range(5):
            await asyncio.sleep(0)
        sent = b"".join(each.args[0] for each in transport.write.call_args_list)
        return sent.count(DO + TTYPE), serve.called

    assert asyncio.run(call()) == (1, False)
