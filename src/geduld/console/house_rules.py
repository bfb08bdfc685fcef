"""`hausregeln`: shows and changes the rules of the table's game for the next deals."""

from geduld.console.request import Request
from geduld.engine.house_rules import GERMAN, VALUES
from geduld.engine.patience import Patience
from geduld.engine.variant import Variant
from geduld.play.actions import preferences
from geduld.texts.house_rules import cautions
from geduld.texts.words import Words


def house_rules(request: Request) -> None:
    """Change the rules that are named and keep the others. `aus` brings the game's own back."""
    session, words = request.session, request.reader.words
    variant = session.next_variant(session.game_name)
    if request.rest:
        off = request.rest in ("aus", "off")
        rules = "" if off else variant.changed(request.rest).rules
        variant = preferences.set_house_rules(session, variant.key, rules)
    lines = [words("house.heading", title=variant.patience.title)]
    lines += [_line(variant, rule, words) for rule in variant.house.values]
    lines += [words("house.looser")] * variant.is_looser + cautions(variant, words)
    running = session.table.running if session.table and session.plays else None
    if running and running.row.house_rules != variant.rules:
        lines.append(words("house.next_deal"))
    if not request.rest:
        lines.append(words("house.how", example=settings(variant.patience, words)[-1]))
    request.reader.say(lines)


def settings(patience: Patience, words: Words) -> list[str]:
    """Every `RULE=VALUE` that changes one of the game's own rules, in the reader's language."""
    return [
        f"{_spelt(rule, words)}={_spelt(value, words)}"
        for rule, own in patience.own_rules.values.items()
        for value in VALUES[rule]
        if value != own
    ]


def _line(variant: Variant, rule: str, words: Words) -> str:
    value = variant.house.values[rule]
    is_own = value == variant.patience.own_rules.values[rule]
    return words(
        "house.own" if is_own else "house.changed",
        setting=f"{_spelt(rule, words)}={_spelt(value, words)}",
        meaning=words(f"house.{rule}.{value}"),
        others=[_spelt(other, words) for other in VALUES[rule] if other != value],
    )


def _spelt(word: str, words: Words) -> str:
    return GERMAN.get(word, word) if words.language == "de" else word
