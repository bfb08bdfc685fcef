"""The typed commands and their spellings. Their help is under `command` in the catalogues."""

import difflib
from typing import Literal, NamedTuple

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt, fold, lengths

Group = Literal["play", "games", "coach", "friends", "settings", "server"]


class Command(NamedTuple):
    """Spellings are separated by spaces, the usual one first. `abbr[uch]` may be cut short."""

    name: str
    group: Group
    de: str
    en: str

    def spellings(self, language: str) -> list[str]:
        """Each spelling in a language, written out."""
        return [lengths(p)[0] for p in (self.de if language == "de" else self.en).split()]

    def word(self, language: str) -> str:
        """The usual spelling in a language."""
        return self.spellings(language)[0]


COMMANDS = (
    Command("start", "play", "start", "start"),
    Command("play", "play", "spiele lege", "play move"),
    Command("up", "play", "rausl[ege] rauslegen ablegen ablage", "up"),
    Command("draw", "play", "aufdeck[en] geben abheben talon", "draw deal d"),
    Command("shuffle", "play", "mischen", "shuffle"),
    Command("undo", "play", "zurueck", "undo"),
    Command("redo", "play", "vor", "redo"),
    Command("show", "play", "stand", "show"),
    Command("new", "games", "neustart", "new"),
    Command("abort", "games", "abbr[uch]", "abort"),
    Command("again", "games", "nochmal", "again"),
    Command("game", "games", "spiel", "game"),
    Command("houserules", "games", "hausregeln", "houserules"),
    Command("number", "games", "blatt", "number"),
    Command("layout", "games", "auslegen", "layout"),
    Command("correct", "games", "korrigiere korrigieren", "correct"),
    Command("daily", "games", "tagesblatt", "daily"),
    Command("calendar", "games", "kalender", "calendar"),
    Command("resume", "games", "weiter", "resume"),
    Command("games", "games", "partien", "games"),
    Command("remove", "games", "entferne entfernen", "remove"),
    Command("stats", "games", "statistik", "stats"),
    Command("record", "games", "protokoll", "record"),
    Command("hint", "coach", "tipp", "hint"),
    Command("why", "coach", "warum wieso", "why"),
    Command("plan", "coach", "plan", "plan"),
    Command("moves", "coach", "zuege", "moves"),
    Command("where", "coach", "wo", "where"),
    Command("winnable", "coach", "loesbar", "winnable"),
    Command("chance", "coach", "chance gewinnchance", "chance"),
    Command("warning", "coach", "warnung", "warning"),
    Command("rescue", "coach", "rettung", "rescue"),
    Command("solution", "coach", "loesung", "solution"),
    Command("review", "coach", "analyse", "review"),
    Command("better", "coach", "besser", "better"),
    Command("position", "coach", "stellung", "position"),
    Command("exercise", "coach", "uebung ueben", "exercise"),
    Command("weaknesses", "coach", "schwaechen", "weaknesses"),
    Command("share", "friends", "ergebnis teilen", "share"),
    Command("challenge", "friends", "fordere herausfordern", "challenge"),
    Command("compare", "friends", "vergleich vergleiche", "compare"),
    Command("friends", "friends", "freunde", "friends"),
    Command("rules", "settings", "regeln", "rules"),
    Command("help", "settings", "kommandos hilfe ?", "help commands"),
    Command("mode", "settings", "modus", "mode"),
    Command("language", "settings", "sprache", "language"),
    Command("charset", "settings", "zeichen", "charset"),
    Command("colour", "settings", "farbe", "colour color"),
    Command("autoplay", "settings", "auto[matik]", "autoplay"),
    Command("difficulty", "settings", "schwierigkeit", "difficulty"),
    Command("guarantee", "settings", "garantie", "guarantee"),
    Command("clock", "settings", "uhr", "clock"),
    Command("points", "settings", "punkte ep", "points"),
    Command("quit", "settings", "ende", "quit exit"),
    Command("tables", "server", "tische", "tables"),
    Command("table", "server", "tisch", "table"),
    Command("leave", "server", "aufstehen", "leave"),
    Command("race", "server", "wettlauf", "race"),
    Command("join", "server", "mitmachen", "join"),
    Command("go", "server", "los", "go"),
    Command("withdraw", "server", "aussteigen", "withdraw"),
    Command("rematch", "server", "revanche", "rematch"),
    Command("who", "server", "wer", "who"),
    Command("say", "server", "sage sag", "say"),
    Command("tell", "server", "teile", "tell"),
    Command("look", "server", "schau[e]", "look l"),
    Command("password", "server", "passwort konto", "password account"),
    Command("ranking", "server", "rangliste", "ranking"),
)
BY_NAME = {command.name: command for command in COMMANDS}

_SWITCH = {"an": "on", "ein": "on", "on": "on", "aus": "off", "off": "off"}
VALUES: dict[str, dict[str, str]] = {
    "mode": {"kurz": "short", "lang": "long", "linear": "linear", "short": "short", "long": "long"},
    "language": {"de": "de", "en": "en", "auto": "auto", "deutsch": "de", "german": "de"}
    | {"englisch": "en", "english": "en"},
    "charset": {"ascii": "ascii", "utf8": "utf8", "auto": "auto", "utf-8": "utf8"},
    "colour": _SWITCH | {"auto": "auto"},
    "autoplay": _SWITCH,
    "difficulty": {"leicht": "easy", "mittel": "medium", "schwer": "hard", "beliebig": "any"}
    | {"easy": "easy", "medium": "medium", "hard": "hard", "any": "any"}
    | {"loesbar": "winnable", "winnable": "winnable"},
    "guarantee": _SWITCH,
    "winnable": _SWITCH,
    "chance": _SWITCH,
    "warning": _SWITCH,
    "clock": _SWITCH,
    "points": _SWITCH,
}
"""For each command that changes a setting: the words that it takes, and what they mean."""
SETTING_NAMES = {
    "clock": "show_clock",
    "points": "show_points",
}
"""The settings that are not named like their command."""

SAYINGS = {
    **dict.fromkeys(("8 karten aus talon geben", "karten geben", "8 karten geben"), "geben"),
    "vom grossen stapel abheben": "aufdecken",
    "karten mischen": "mischen",
}
"""Phrases from the games' original instructions, and the command that each stands for."""

YES = ("ja", "j", "yes", "y")
NO = ("nein", "n", "no")

BY_WORD = {
    word: command
    for command in COMMANDS
    for pattern in f"{command.de} {command.en}".split()
    for word in lengths(pattern)
}


def find(word: str, language: str = "de", *, shared: bool = False) -> Command:
    """The command that a typed word names.

    The refusal for a typo offers the nearest one that works here, in `language` if possible.
    """
    if command := BY_WORD.get(folded := fold(word)):
        return command
    usable = [command for command in COMMANDS if shared or command.group != "server"]
    for tongue, cutoff in (language, 0.6), ("en" if language == "de" else "de", 0.75):
        whole = [spelling for command in usable for spelling in command.spellings(tongue)]
        near = [known for known in whole if len(folded) > 1 and known.startswith(folded)]
        if near := near or difflib.get_close_matches(folded[:30], whole, n=1, cutoff=cutoff):
            raise Refusal("mistyped_command", word=excerpt(word), near=near[0])
    raise Refusal("unknown_command", word=excerpt(word))
