"""Tab completion for typed commands."""

from geduld.console import commands, exercises
from geduld.console.commands import COMMANDS, VALUES
from geduld.console.house_rules import settings
from geduld.console.request import Reader
from geduld.engine.catalogue import find_patience
from geduld.engine.errors import Refusal
from geduld.engine.spelling import fold
from geduld.play import patiences
from geduld.play.actions.daily import FIRST_DAY
from geduld.play.session import Session
from geduld.play.settings import SETTINGS
from geduld.texts.words import Words, to_ascii


def completions(line: str, reader: Reader) -> list[str]:
    """Whole lines that begin like `line`: commands, their values, and the cards that can move."""
    session, words = reader.session, reader.words
    names = [
        command.word(words.language)
        for command in COMMANDS
        if command.group != "server" or reader.room.shared
    ]
    word, space, rest = line.lstrip().partition(" ")
    if not space:
        others = [c.word(language) for language in ("de", "en") for c in COMMANDS]
        return _beginning_with(word, names) or _beginning_with(word, others)
    try:
        name = commands.find(word).name
    except Refusal:
        return []
    games, here = patiences.typed_names(session.own_patiences), find_patience(session.game_name)
    options = {"help": names, "game": games, "race": games, **VALUES}.get(name)
    if name == "exercise":
        options = exercises.options(words)
    if name in ("start", "new", "difficulty"):
        options = [words(f"value.{value}") for value in SETTINGS["difficulty"]]
    if name == "why":
        lead, draw = words("trial.typed.not"), words("typed.draw")
        moves = [f"{lead} {move}" for move in (draw, *_cards("play", session, words))]
        options = moves if " " in rest else [lead, words("trial.typed.example")]
    if name == "where":
        options = [to_ascii(words.card(card)).lower() for card in here.pack]
    if name == "ranking":
        options = [words("typed.yesterday"), words("typed.week")]
    if name == "houserules":
        options = [*settings(here, words), words("typed.off")]
    options = options or _dates(name, session, words) or _cards(name, session, words)
    endings = _beginning_with(rest, list(options))
    cards = list(dict.fromkeys(ending.partition(",")[0] for ending in endings))
    return [f"{word} {ending}" for ending in (cards if len(cards) > 1 else endings)]


def _beginning_with(start: str, options: list[str]) -> list[str]:
    wanted = fold(start).lstrip()
    return sorted({option for option in options if option.startswith(wanted)})


def _dates(command: str, session: Session, words: Words) -> list[str]:
    """Yesterday's word for `tagesblatt`, and the names of the months on offer for `kalender`."""
    if command != "calendar":
        return [words("typed.yesterday")] if command == "daily" else []
    today = session.services.clock.today()
    last = today.month if today.year == FIRST_DAY.year else 12
    return [fold(words(f"date.month.{month}")) for month in range(1, last + 1)]


def _cards(command: str, session: Session, words: Words) -> list[str]:
    saved = session.table.running if session.table and session.plays else None
    if command not in ("play", "up") or not saved:
        return []
    view, options = saved.game.view(), ["rest"] if command == "up" else []
    for move in view.legal:
        for card in view.carried(move)[:1]:
            name = to_ascii(words.card(card)).lower()
            if command == "play":
                target = words("typed.foundation") if move.kind == "up" else move.target
                options.append(f"{name}, {target}")
            elif move.kind == "up":
                options.append(name)
    return options
