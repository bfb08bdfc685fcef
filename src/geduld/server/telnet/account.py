"""The questions that make an account or change a password. Passwords are never shown."""

from geduld.engine.errors import Refusal
from geduld.play.session import Session
from geduld.server.accounts import passwords
from geduld.server.hall.admission import Admission
from geduld.server.telnet.prompts import Prompter
from geduld.texts.words import Words


async def ask_for_new_password(prompter: Prompter, words: Words, prompt: str) -> str | None:
    """A password that was typed twice, or None after an empty line. `prompt` is a text's key."""
    if not (password := await prompter.ask(words(prompt), secret=True)):
        return None
    passwords.check_password(password)
    if await prompter.ask(words("login.repeat"), secret=True) != password:
        raise Refusal("passwords_differ")
    return password


async def edit_account(
    admission: Admission, prompter: Prompter, session: Session, words: Words, address: str
) -> None:
    """Let a guest make an account, or let anyone else change their password."""
    edit = _make_account if session.player.row.kind == "guest" else _change_password
    try:
        if not await edit(admission, prompter, session, words, address):
            prompter.write([words("login.unchanged")])
    except Refusal as refusal:
        prompter.write([words.refusal(refusal)])


async def _make_account(
    admission: Admission, prompter: Prompter, session: Session, words: Words, address: str
) -> bool:
    prompter.write([words("login.keep_games")])
    if not (name := (await prompter.ask(words("login.name"))).strip()):
        return False
    name = admission.check_new(name)
    if password := await ask_for_new_password(prompter, words, "login.password"):
        await admission.register(name, password, address, session.player.row)
    return bool(password)


async def _change_password(
    admission: Admission, prompter: Prompter, session: Session, words: Words, address: str
) -> bool:
    prompter.write([words("login.change_password")])
    if not (old := await prompter.ask(words("login.old_password"), secret=True)):
        return False
    if new := await ask_for_new_password(prompter, words, "login.new_password"):
        await admission.change_password(session.player.row, old, new, address, session)
        prompter.write([words("login.password_changed")])
    return bool(new)
