"""Reads what a request brings, and turns a refusal into an answer."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse

from geduld.engine.errors import Refusal
from geduld.server.hall.admission import counted_address
from geduld.store import StoreError
from geduld.store.failures import explaining
from geduld.texts.words import LANGUAGES, words_in

UPLOAD_SECONDS, LARGE_UPLOAD_SECONDS = 60, 1800

_STATUS = {
    **dict.fromkeys(("wrong_password", "sign_in_first"), 401),
    **dict.fromkeys(("banned", "registration_closed", "no_guests", "wrong_old_password"), 403),
    **dict.fromkeys(("password_in_the_clear", "password_only_at"), 403),
    "unknown_language": 404,
    **dict.fromkeys(("record_too_large", "backup_too_large", "message_too_large"), 413),
    "too_many_attempts": 429,
}


async def body_of(request: Request, limit: int) -> bytes:
    """The request's body, cut off just past the limit for its reader to refuse."""
    return b"".join([chunk async for chunk in _chunks(request, limit, UPLOAD_SECONDS)])


@asynccontextmanager
async def body_on_disk(request: Request, limit: int) -> AsyncIterator[IO[bytes]]:
    """Like `body_of`, for a large file."""
    with explaining(Path(tempfile.gettempdir())), tempfile.TemporaryFile() as file:
        async for chunk in _chunks(request, limit, LARGE_UPLOAD_SECONDS):
            file.write(chunk)
        file.seek(0)
        yield file


async def _chunks(request: Request, limit: int, seconds: float) -> AsyncIterator[bytes]:
    deadline, chunks = asyncio.get_running_loop().time() + seconds, request.stream()
    while limit >= 0:
        try:
            async with asyncio.timeout_at(deadline):
                chunk = await anext(chunks)
        except StopAsyncIteration:
            return
        except (ClientDisconnect, TimeoutError):
            raise Refusal("upload_broke_off") from None
        yield chunk
        limit -= len(chunk)


def language_of(connection: HTTPConnection) -> str:
    """The language that the page asks for."""
    wanted = connection.query_params.get("lang", "")[:2].lower()
    return wanted if wanted in LANGUAGES else "en"


def address_of(connection: HTTPConnection) -> str:
    """The client's address, as the limits count it."""
    return counted_address(connection.client.host if connection.client else "")


async def refused(request: Request, refusal: Exception) -> JSONResponse:
    """The answer to a request that has raised a Refusal."""
    assert isinstance(refusal, Refusal)
    status = 503 if isinstance(refusal, StoreError) else _STATUS.get(refusal.code, 400)
    text = words_in(language_of(request), page=True).refusal(refusal)
    return JSONResponse({"code": refusal.code, "text": text}, status)
