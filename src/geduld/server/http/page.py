"""Serves the page's files.

They are few and small, so they are read on the loop. Starlette's own class hands each file to
threads several times, which makes the first screen wait.
"""

import hashlib
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from geduld.protocol.page_files import preloads

FOLDER = Path(__file__).parents[2] / "page"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


async def index(request: Request) -> HTMLResponse:
    return HTMLResponse(_index())


async def static(request: Request) -> Response:
    if (file := _files().get(request.path_params["name"])) is None:
        raise HTTPException(404)
    content = file.read_bytes()
    tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={"ETag": tag})
    return Response(content, media_type=_TYPES[file.suffix], headers={"ETag": tag})


@cache
def _index() -> str:
    tags = "".join(preloads(FOLDER, "static/", "server"))
    return (FOLDER / "index.html").read_text("utf-8").replace("</head>", f"{tags}</head>")


@cache
def _files() -> dict[str, Path]:
    files = (file for file in FOLDER.rglob("*") if file.suffix in _TYPES)
    return {file.relative_to(FOLDER).as_posix(): file for file in files}
