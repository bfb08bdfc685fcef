"""The changes to an account that players and the operator both make."""

from geduld.engine.errors import Refusal
from geduld.server.accounts import names
from geduld.store import Store
from geduld.store.players import PlayerRow


def free_name(store: Store, name: str) -> str:
    """`name` in its stored form, if it is allowed and could not pass for another player's."""
    name = names.checked(name)
    if store.players.named(name):
        raise Refusal("name_taken", name=name)
    store.players.fill_in_likenesses(names.likeness)
    if other := store.players.with_likeness(names.likeness(name)):
        raise Refusal("name_too_similar", name=name, other=other.name)
    return name


def add(store: Store, name: str, password_hash: str, guest: PlayerRow | None = None) -> PlayerRow:
    """Store a new account, or turn a `guest` into one."""
    with store.database.transaction():
        name = free_name(store, name)  # someone else may have taken it during the hashing
        if guest:
            row = store.players.make_account(guest.id, name, password_hash)
        else:
            row = store.players.add("account", name, password_hash)
    if row is None:
        raise Refusal("account_changed")
    return row


def set_password(store: Store, player: int, password_hash: str, keeping: str = "") -> None:
    """Replace a password, and sign out every browser but the one with the token `keeping`."""
    with store.database.transaction():
        store.players.set_password(player, password_hash)
        store.logins.remove_all(player, but=keeping)


def set_banned(store: Store, player: int, banned: bool) -> None:
    """Lock a player out or let them in again. Lifting a ban does not sign anyone back in."""
    with store.database.transaction():
        store.players.set_banned(player, banned)
        if banned:
            store.logins.remove_all(player)
