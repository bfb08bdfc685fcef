"""Actions that put a patience of one's own into the list of games, or take it out."""

from geduld.engine.errors import Refusal
from geduld.engine.patience import Patience
from geduld.play import patiences
from geduld.play.actions import preferences
from geduld.play.session import NeedsConfirmation, Session


def take_in(session: Session, patience: Patience) -> None:
    """List a patience in place of an earlier one of its name. Stored games keep their own."""
    if session.patience(patience.key) in session.own_patiences or not patience.is_own:
        return
    check_room(session, patience)
    is_edited = patiences.setting_for(patience) in session.player.settings
    preferences.store(session, patiences.setting_for(patience), patience.key)
    session.notify("patience_edited" if is_edited else "patience_added", game=patience.title)


def check_room(session: Session, patience: Patience) -> None:
    """Refuse a patience that a full list has no place for."""
    names = [each.name for each in session.own_patiences]
    if patience.is_own and patience.name not in names and len(names) >= patiences.MOST:
        raise Refusal("too_many_patiences", limit=patiences.MOST)


def meet(session: Session, patience: Patience) -> None:
    """List the patience of a record or a link, unless its name is taken or the list is full."""
    if not patience.is_own or session.services.policy.patiences is not None:
        return
    listed = session.player.settings.get(setting := patiences.setting_for(patience))
    if listed not in (None, patience.key):
        session.notify("patience_differs", game=patience.title)
    elif listed is None and len(session.own_patiences) < patiences.MOST:
        preferences.store(session, setting, patience.key)


def forget(session: Session, name: str, *, confirmed: bool = False) -> None:
    """Take a patience off the list. Its games stay."""
    patience = session.patience(name)
    if session.player.settings.get(setting := patiences.setting_for(patience)) != patience.key:
        raise Refusal("not_own_patience", game=patience.title)
    if not confirmed:
        raise NeedsConfirmation("confirm_forget_patience", game=patience.title)
    preferences.store(session, setting, None)
    session.notify("patience_forgotten", game=patience.title)
