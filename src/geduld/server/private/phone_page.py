"""The page for a phone that is not let in. It is whole in itself, as nothing else is served."""

import base64
import hashlib
import re
from html import escape

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from geduld.engine.errors import Refusal
from geduld.texts.words import LANGUAGES, words_in

_STYLE = """
body { display: grid; place-items: center; min-height: 100dvh; margin: 0; background: #124a33;
  font: 1.05em / 1.45 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 26em; margin: 1em; padding: 1.2em 1.4em; border-radius: 1em;
  background: #fbf7ec; color: #26251f }
h1 { margin: 0; font: 600 1.6em / 1.2 "Iowan Old Style", Palatino, Georgia, serif }
ol { padding-left: 1.3em }
p:last-child { margin-bottom: 0; color: #5d584a }
"""
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}';"
    " img-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}


def closed_door(connection: HTTPConnection, refusal: Refusal) -> HTMLResponse:
    """Why the phone cannot play and what to do, in the first of its languages that Geduld has."""
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", connection.headers.get("accept-language", ""))
    words = words_in(next((tag for tag in wanted if tag in LANGUAGES), "en"))
    steps = "".join(f"<li>{escape(words(f'phone.door.{step}'))}</li>" for step in ("open", "scan"))
    page = f"""<!doctype html>
<html lang="{words.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="#124a33">
<title>Geduld</title>
<link rel="icon" href="data:,">
<style>{_STYLE}</style>
<main>
<h1>Geduld</h1>
<p>{escape(words.refusal(refusal))}</p>
<ol>{steps}</ol>
<p>{escape(words("phone.door.stays"))}</p>
</main>
</html>
"""
    return HTMLResponse(page, 429 if refusal.code == "too_many_attempts" else 403, _HEADERS)
