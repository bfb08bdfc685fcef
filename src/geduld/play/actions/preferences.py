"""Actions that change no game: settings, and whether the player is looking."""

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant
from geduld.play.events import SettingChanged
from geduld.play.player import house_rules_key
from geduld.play.session import Session
from geduld.play.settings import LIVE_SIGNS, SETTINGS


def change_setting(session: Session, name: str, value: str) -> None:
    """Change one of the player's settings, in all of their sessions."""
    if value not in SETTINGS.get(name, ()):
        raise Refusal("unknown_setting", word=excerpt(f"{name} {value}"))
    store(session, name, value)
    if name == "live" and session.table and session.plays:
        session.table.restart_live_sign()


def switch_live_sign(session: Session, part: str, *, on: bool) -> None:
    """Show or hide the live sign's `verdict` or its `chance`, and leave the other as it is."""
    parts = set(LIVE_SIGNS[session.player.setting("live")]) - {part} | ({part} if on else set())
    change_setting(session, "live", next(v for v in LIVE_SIGNS if set(LIVE_SIGNS[v]) == parts))


def set_house_rules(session: Session, name: str, rules: str) -> Variant:
    """Have a game's next deals played with these changes to its own rules, and no others."""
    variant = Variant.of(session.patience(name).key, rules=rules)
    store(session, house_rules_key(variant.key), variant.rules)
    session.house_rules.pop(variant.key, None)
    return variant


def set_present(session: Session, present: bool) -> None:
    """A browser tab was hidden or shown, and the clock follows."""
    session.present = present
    if (table := session.table) and session.plays:
        table.update_clock()
        table.show()


def store(session: Session, name: str, value: str | None) -> None:
    """Store a setting unchecked, or remove it, and tell all of the player's sessions."""
    if value is None:
        session.store.players.unset(session.player.id, name)
        session.player.settings.pop(name, None)
    else:
        session.store.players.set(session.player.id, name, value)
        session.player.settings[name] = value
    for each in session.host.sessions_of(session.player.id):
        each.tell(SettingChanged(name))
