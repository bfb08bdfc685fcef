"""One telnet connection, from its first prompt to its end."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

import geduld
from geduld.console.commands import YES
from geduld.console.dialogue import Device, Dialogue
from geduld.engine.errors import Refusal
from geduld.engine.spelling import fold
from geduld.play.events import Event
from geduld.play.room import AccountForm, Room
from geduld.play.session import Listener, Session
from geduld.server.hall.admission import counted_address
from geduld.server.hall.lobby import Link, Lobby
from geduld.server.hall.room import SharedRoom
from geduld.server.telnet.account import edit_account
from geduld.server.telnet.login import Login
from geduld.server.telnet.prompts import Prompter
from geduld.server.telnet.protocol import Telnet
from geduld.server.throttle import Throttle

log = logging.getLogger("geduld")

LOGIN_SECONDS = 120
LEAVING_SECONDS = 30
"""How long a guest who has typed `ende` has for deciding to keep the games."""


def status(lobby: Lobby, started: float) -> dict[str, str]:
    """What the crawlers of MUD lists are told through MSSP."""
    return {
        "NAME": "Geduld",
        "PLAYERS": str(len({session.player.id for session in lobby.links})),
        "UPTIME": str(int(started)),
        "CODEBASE": f"Geduld {geduld.__version__}",
        "ANSI": "1",
        "UTF-8": "1",
    }


class _TelnetDialogue(Dialogue):
    """Notes the commands that need questions of their own, which `_converse` then asks."""

    def __init__(self, enter: Callable[[Listener], Session], room: Room, device: Device) -> None:
        self.wants_account_form = self.wants_to_leave = False
        super().__init__(enter, room, device)

    def hang_up(self) -> None:
        self.wants_to_leave = True

    def say_goodbye(self) -> None:
        super().hang_up()

    def _hear(self, event: Event) -> None:
        self.wants_account_form |= isinstance(event, AccountForm)
        super()._hear(event)


async def visit(room: SharedRoom, language: str, telnet: Telnet) -> None:
    """Serve a connection. `language` is for those who have not chosen one."""
    prompter, address = Prompter(telnet), counted_address(telnet.address)
    device = Device(
        prompter.write,
        language,
        utf8=lambda: telnet.utf8,
        colour=lambda: telnet.colour,
        interactive=True,
        rows=lambda: telnet.rows,
        columns=lambda: telnet.columns,
    )
    if url := room.admission.trust.public_url:
        device.address = url.rstrip("/") + "/"
    login = Login(room.admission, prompter, device, address)
    try:
        with suppress(EOFError), room.admission.connection(address):
            await _converse(room, prompter, device, login, address)
    except Refusal as refusal:
        prompter.write([login.words.refusal(refusal)])
    except Exception:
        log.exception("a telnet connection from %s failed", address)
    finally:
        prompter.hang_up()


async def _converse(
    room: SharedRoom, prompter: Prompter, device: Device, login: Login, address: str
) -> None:
    try:
        async with asyncio.timeout(LOGIN_SECONDS):
            row = await login.run()
    except TimeoutError:
        raise Refusal("login_too_slow") from None
    device.forbids_colour = prompter.telnet.is_dumb
    link = Link(address, prompter.hang_up, in_the_clear=login.in_the_clear)
    enter = partial(room.lobby.enter, row, link)
    with closing(_TelnetDialogue(enter, room, device)) as dialogue:
        session = dialogue.session
        may_register = room.lobby.limits.registration and not link.in_the_clear
        throttle = Throttle(session.tell, prompter.telnet.disk)
        greeting = "login.hello_guest" if row.kind == "guest" else "login.hello"
        dialogue.say([dialogue.words(greeting, name=row.name)])
        if row.kind == "guest" and may_register:
            dialogue.say([dialogue.words("login.account_later")])
        await room.lobby.seat(session)
        while not dialogue.wants_to_leave:
            line = await prompter.ask(dialogue.prompt)
            await throttle.wait()
            if prompter.telnet.is_over:
                return
            await dialogue.submit(line)
            if dialogue.wants_to_leave and await _guest_stays(dialogue, prompter, may_register):
                dialogue.wants_to_leave, dialogue.wants_account_form = False, may_register
            if dialogue.wants_account_form:
                dialogue.wants_account_form = False
                await edit_account(room.admission, prompter, session, dialogue.words, address)
        dialogue.say_goodbye()


async def _guest_stays(dialogue: Dialogue, prompter: Prompter, may_register: bool) -> bool:
    """Ask a guest who is about to lose games. A script on a bare socket is not asked."""
    session, words = dialogue.session, dialogue.words
    is_guest = session.player.row.kind == "guest"
    if not (is_guest and prompter.telnet.is_terminal):
        return False
    if not session.store.games.has_any(session.player.id):
        return False
    dialogue.say([words("login.lose_games" if may_register else "login.lose_games_or_stay")])
    with suppress(TimeoutError):
        async with asyncio.timeout(LEAVING_SECONDS):
            return fold(await prompter.ask(words("prompt.question"))).strip(" .!") in YES
    return False
