"""Reads the TOML file that defines a patience, however an editor has saved it."""

import re
import tomllib
from pathlib import Path, PureWindowsPath

from geduld.engine import definitions
from geduld.engine.decoding import decode
from geduld.engine.errors import Refusal
from geduld.engine.patience import Patience
from geduld.engine.spelling import excerpt

MAX_BYTES = 10_000
MOST_BRACKETS = 50
"""The TOML reader calls itself for each bracket that is open."""
_SUFFIX = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)
_ENTRY = re.compile(r"([A-Za-z][A-Za-z_ -]{0,30}?) *[=:] *(.*)")
_QUOTED = re.compile(r"[„“”‚‘’«»](.*?)[“”‘’«»]( *#.*)?")
_NEEDLESSLY_QUOTED = re.compile(r"""["']([0-9]+|true|false)["']""", re.IGNORECASE)
_OWN_KEY = re.compile(r"^\s*(piles|stock)\s*[=:]", re.IGNORECASE | re.MULTILINE)
_RECORD_KEY = re.compile(r"^\W*(game|spiel)\s*[=:]", re.IGNORECASE | re.MULTILINE)


def is_file_name(name: str) -> bool:
    """Whether a game's name is that of such a file."""
    return bool(_SUFFIX.search(name))


def is_definition(data: bytes, filename: str = "") -> bool:
    """Whether a file is meant as a definition, sound or not."""
    if is_file_name(filename):
        return True
    text = decode(data) if len(data) <= MAX_BYTES else None
    lines = "\n".join(filter(str.strip, (text or "").splitlines()))
    return bool(_OWN_KEY.search(lines)) and not _RECORD_KEY.search(lines)


def load(path: str) -> Patience:
    """The patience that the file at `path` defines."""
    try:
        with Path(path).open("rb") as file:
            return read(file.read(MAX_BYTES + 1), path)
    except OSError as error:
        raise Refusal("unreadable_file", path=excerpt(path, 200), cause=error.strerror) from None


def read(data: bytes, filename: str = "") -> Patience:
    """The patience that a file defines. Without a file's name, its default name is its title."""
    if len(data) > MAX_BYTES or data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        raise Refusal("definition.too_large", limit=MAX_BYTES, brackets=MOST_BRACKETS)
    if (text := decode(data)) is None:
        raise Refusal("definition.not_text")
    lines = text.splitlines()
    try:
        facts = tomllib.loads(_as_toml(lines))
    except ValueError as error:
        place = re.search(r"line (\d+)", str(error))
        line = int(place[1]) if place else len(lines)
        code = "definition.line_twice" if "overwrite" in str(error) else "definition.not_toml"
        raise Refusal(code, number=line, word=excerpt(lines[line - 1].strip())) from None
    stem = PureWindowsPath(_SUFFIX.sub(".toml", filename)).stem
    is_named_by_file = definitions.name_from(stem) or (stem and "title" not in facts)
    return definitions.checked(({"name": stem} if is_named_by_file else {}) | facts)


def _as_toml(lines: list[str]) -> str:
    """Each line stays in its place, so that a complaint can name it. A title is blanked."""
    tidy, has_begun = [], False
    for raw in lines:
        line = "" if raw.startswith("```") else " ".join(raw.split())
        entry = _ENTRY.fullmatch(line)
        key = re.sub("[ -]", "_", entry[1].lower()) if entry else ""
        has_begun = has_begun or key in definitions.KEYS or bool(entry and "=" in line)
        tidy.append("" if not has_begun else f"{key} = {_value(key, entry[2])}" if entry else line)
    return "\n".join(tidy)


def _value(key: str, text: str) -> str:
    if key not in ("name", "title"):
        text = _NEEDLESSLY_QUOTED.sub(r"\1", text)
    if quoted := _QUOTED.fullmatch(text):
        return '"' + quoted[1].replace('"', '\\"') + '"'
    return text if text.startswith(("'", '"')) else text.lower().replace(";", ",")
