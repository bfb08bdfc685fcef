"""Reads what a request brings, and turns a refusal into an answer."""

import asyncio

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse

from geduld.engine.errors import Refusal
from geduld.server.hall.admission import counted_address
from geduld.store import StoreError
from geduld.texts.words import LANGUAGES, words_in

UPLOAD_SECONDS = 60

_STATUS = {
    **dict.fromkeys(("wrong_password", "sign_in_first"), 401),
    **dict.fromkeys(("banned", "registration_closed", "no_guests", "wrong_old_password"), 403),
    "unknown_language": 404,
    **dict.fromkeys(("record_too_large", "backup_too_large", "message_too_large"), 413),
    "too_many_attempts": 429,
}


async def body_of(request: Request, limit: int) -> bytes:
    """The request's body, cut off just past the limit for its reader to refuse."""
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    break
    except (ClientDisconnect, TimeoutError):
        raise Refusal("upload_broke_off") from None
    return bytes(body)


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
