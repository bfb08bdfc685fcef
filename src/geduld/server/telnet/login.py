"""The first prompts over telnet, at which someone signs in, registers or enters as a guest."""

from geduld.console.commands import BY_WORD, VALUES
from geduld.console.dialogue import Device
from geduld.engine.errors import Refusal
from geduld.engine.spelling import fold
from geduld.server.hall.admission import Admission
from geduld.server.telnet.account import ask_for_new_password
from geduld.server.telnet.prompts import Prompter
from geduld.server.throttle import Throttle
from geduld.store.players import PlayerRow
from geduld.texts import sentences
from geduld.texts.words import LANGUAGES, Words, words_in


class Login:
    """Asks for a name until a player is admitted."""

    def __init__(
        self, admission: Admission, prompter: Prompter, device: Device, address: str
    ) -> None:
        self._admission = admission
        self._prompter = prompter
        self._device = device
        self._address = address
        self.in_the_clear = not (prompter.telnet.is_hidden or admission.trust.whole_network)
        """Whether others could read a password, so that only guests can come in."""

    @property
    def words(self) -> Words:
        """The words of someone who has no settings yet."""
        return words_in(self._device.language, not self._device.utf8())

    async def run(self) -> PlayerRow:
        """The player. Raises EOFError if the client leaves."""
        throttle = Throttle(
            lambda notice: self._prompter.write([sentences.notice(notice, self.words)]),
            self._prompter.telnet.disk,
        )
        if self.in_the_clear and not self._admission.lobby.limits.guests:
            raise self._admission.trust.no_password()
        self._prompter.write(self._welcome())
        while True:
            line = await self._prompter.ask(self.words("login.name"))
            await throttle.wait()
            try:
                if row := await self._attempt(line.strip()):
                    return row
            except Refusal as refusal:
                self._prompter.write([self.words.refusal(refusal)])

    async def _attempt(self, line: str) -> PlayerRow | None:
        account = None if self.in_the_clear else self._admission.lobby.store.players.named(line)
        if account and account.kind == "account":  # whatever today's rules say of its name
            password = await self._prompter.ask(self.words("login.password"), secret=True)
            return await self._admission.sign_in(line, password, self._address)
        word, _, rest = fold(line).partition(" ")
        command = BY_WORD[word].name if word in BY_WORD else None
        if command == "quit":
            raise EOFError
        if word in ("gast", "guest") and not rest:
            return self._admission.guest(self._address, self.words("login.guest"))
        if command == "language" and VALUES["language"].get(rest) in LANGUAGES:
            self._device.language, self._device.insists = VALUES["language"][rest], True
            self._prompter.write(self._welcome())
        elif line and self.in_the_clear:
            self._prompter.write(self._only_guests())
        elif command in ("help", "start"):
            self._prompter.write([self._help()])
        elif line:
            return await self._register(self._admission.check_new(line))
        return None

    async def _register(self, name: str) -> PlayerRow | None:
        self._prompter.write([self.words("login.new", name=name)])
        password = await ask_for_new_password(self._prompter, self.words, "login.password")
        return await self._admission.register(name, password, self._address) if password else None

    def _welcome(self) -> list[str]:
        if self.in_the_clear:
            return [self.words("login.welcome_briefly"), *self._only_guests()]
        guests = self._admission.lobby.limits.guests
        return [self.words("login.welcome" if guests else "login.welcome_briefly")]

    def _only_guests(self) -> list[str]:
        why = self.words.refusal(self._admission.trust.no_password())
        return [why, self.words("login.only_guests")]

    def _help(self) -> str:
        limits = self._admission.lobby.limits
        offers = {"login.help_guests": limits.guests, "login.help_new": limits.registration}
        keys = ["login.help", *(key for key, offered in offers.items() if offered)]
        return " ".join(map(self.words, keys))
