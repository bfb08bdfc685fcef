"""Finds the command in a typed line, runs its handler, and asks back where that has a cost."""

import re
from functools import partial

from geduld.console import commands, phrases
from geduld.console.commands import NO, YES
from geduld.console.friends import LinkLines
from geduld.console.handlers import HANDLERS, make
from geduld.console.real_table import CardLines
from geduld.console.request import MAX_LINE, Handler, Reader, Request
from geduld.engine.challenges import OPENING
from geduld.engine.errors import Refusal
from geduld.engine.moves import Move
from geduld.engine.spelling import excerpt, fold
from geduld.play.actions.warning import Warned
from geduld.play.card_questions import NeedsCards
from geduld.play.session import NeedsConfirmation
from geduld.texts import trials

_NOTATION = re.compile(r"f?[0-9]+-[0-9fx]+")
READING_SECONDS = 0.3
"""A line that comes sooner than this after a warning was typed before the warning was seen."""
MOST_HELD = 1000


class Interpreter:
    """One person's typed commands, for every front end."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._question: tuple[str, str] | None = None  # the line, and the revision it was typed on
        self._warned_at: float | None = None
        self._held: list[str] = []  # lines that were typed ahead of the warning's answer
        self._links = LinkLines(reader.session)
        self._cards = CardLines(reader)

    @property
    def asking(self) -> bool:
        """Whether the next line may be the answer to a question."""
        return self._question is not None

    async def run(self, line: str) -> None:
        """Do what the line says, or say in one line why not.

        Lines that were typed ahead of a warning wait for its answer, and follow a yes in order.
        """
        self._reader.session.touch()
        if self._is_typed_ahead(line):
            if line.strip() and not self._held:
                self._reader.say([self._reader.words("reply.held")])
            self._held += [line] if line.strip() else []
            self._warned_at = self._now()
            return
        try:
            await self._take(line)
            while self._held and not self._question:
                await self._take(self._held.pop(0))
        finally:
            if not self._question:
                self._drop_held()

    def _now(self) -> float:
        return self._reader.session.services.clock.monotonic()

    def _revision(self) -> str:
        """The position of the player's running game, which may lie on another table."""
        session = self._reader.session
        if table := session.host.table_of(session.player):
            table.catch_up()
        return table.revision if table else ""

    def _is_typed_ahead(self, line: str) -> bool:
        if self._warned_at is None or _answer_in(line) in YES + NO or len(self._held) >= MOST_HELD:
            return False
        return self._now() - self._warned_at < READING_SECONDS

    def _drop_held(self) -> None:
        reader, dropped, self._held = self._reader, self._held, []
        if dropped:
            lines = excerpt("; ".join(dropped), 200)
            reader.say([reader.words("reply.not_run", count=len(dropped), lines=lines)])

    async def _take(self, line: str) -> None:
        reader, answer = self._reader, _answer_in(line)
        question, self._question = self._question, None
        was_warning, self._warned_at = self._warned_at is not None, None
        try:
            if len(line) > MAX_LINE:
                raise Refusal("line_too_long", limit=MAX_LINE)
            if question and answer in YES:
                if question[1] != self._revision():
                    raise Refusal("stale")
                line = question[0]
                await self._execute(line, confirmed=True)
            elif question and (answer in NO or not line.strip()):
                reader.say([reader.words("reply.declined")])
                self._drop_held()
            elif self._cards.is_cancelled_by(line):
                return
            elif answer in YES + NO:
                raise Refusal("nothing_asked")
            else:
                if question and was_warning:
                    self._held.insert(0, question[0])
                    self._drop_held()
                await self._execute(line, confirmed=not reader.asks)
        except NeedsConfirmation as cost:
            self._question = line, self._revision()
            if isinstance(cost, Warned):
                self._warned_at = self._now()
                reader.say(trials.caution(cost.caution, reader.words))
            reader.say([reader.words.refusal(cost)], asking=True)
        except Refusal as refusal:
            reader.say([reader.words.refusal(refusal)])
            if question:
                self._drop_held()

    async def _execute(self, line: str, *, confirmed: bool) -> None:
        reader, text = self._reader, line.strip().lstrip("\ufeff")
        if not text or (text.startswith("#") and not text.startswith(OPENING)):
            return
        if await self._cards.take(text):
            return
        if text.startswith("'"):
            text = f"say {text[1:]}"
        if _NOTATION.fullmatch(folded := fold(text)):
            request = Request(reader, commands.BY_NAME["play"], text, confirmed)
            await self._handle(request, partial(make, move=Move.parse(folded)))
            return
        meant = commands.SAYINGS.get(" ".join(folded.split()), text)
        word, rest = [*meant.split(None, 1), ""][:2]
        try:
            language, shared = reader.words.language, reader.room.shared
            command = commands.find(word.rstrip(",:.!"), language, shared=shared)
        except Refusal:
            if await self._links.take(text):
                return
            if not (text[0].isdigit() or phrases.moves(phrases.words_of(text))):
                raise
            command, rest = commands.BY_NAME["play"], text
        self._links.drop()
        await self._handle(Request(reader, command, rest, confirmed), HANDLERS[command.name])

    async def _handle(self, request: Request, handler: Handler) -> None:
        try:
            if waiting := handler(request):
                await waiting
        except NeedsCards as question:
            self._cards.ask(question, request, handler)


def _answer_in(line: str) -> str:
    return fold(line[:10]).strip(" .!")
