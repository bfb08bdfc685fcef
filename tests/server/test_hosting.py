"""uvicorn as we set it up."""

import asyncio
import json
import socket

import pytest
from starlette.responses import Response

from geduld.engine.cards import Card
from geduld.server.http import hosting
from geduld.server.speedups import json_text


def test_a_request_that_never_ends_its_headers_is_dropped(monkeypatch):
    monkeypatch.setattr(hosting, "HEADER_SECONDS", 0.2)

    async def dawdle(listener, sent):
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(sent)
        received = await reader.read()
        writer.close()
        return received

    async def visit():
        stop, server = asyncio.Event(), hosting.WebServer(Response("ok"))
        listener = hosting.listen("127.0.0.1", 0, "--port")
        serving = asyncio.create_task(server.serve_until(stop, listener))
        assert await dawdle(listener, b"GET / HTTP/1.1\r\nHo") == b""
        assert (await dawdle(listener, b"GET / HTTP/1.1\r\nHost: a\r\n\r\nGE")).endswith(b"ok")
        stop.set()
        await serving

    asyncio.run(visit())


def test_a_failed_accept_is_retried_for_as_long_as_the_port_is_open(monkeypatch):
    monkeypatch.setattr(hosting, "ACCEPT_PAUSE_SECONDS", 0)
    failures = [ConnectionResetError(), OSError(64, "The network name is no longer available")]

    async def accept(listener):
        if failures:
            raise failures.pop()
        return listener.accept()

    listener = hosting.listen("127.0.0.1", 0, "--port")
    with listener, socket.create_connection(listener.getsockname()) as client:
        connection, address = asyncio.run(hosting.accept_despite_failures(accept, listener))
        connection.close()
        assert (address, failures) == (client.getsockname(), [])
    with pytest.raises(OSError, match="Bad file descriptor"):
        asyncio.run(hosting.accept_despite_failures(accept, listener))


@pytest.mark.parametrize("value", ["Käthe", "\ud800", Card(1, 2), {3: None}, 2**70, (0.5, True)])
def test_a_message_means_the_same_whichever_library_writes_it(value):
    assert json.loads(json_text({"a": value}).encode()) == json.loads(json.dumps({"a": value}))
