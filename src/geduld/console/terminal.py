"""A person at a terminal: the prompt, with history and tab completion."""

import asyncio
import re
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from geduld.console import stdio
from geduld.console.completion import completions
from geduld.console.dialogue import Device, Dialogue
from geduld.console.request import MAX_LINE
from geduld.console.suspending import catch_ctrl_z, suspend
from geduld.play.session import Session
from geduld.store.folder import data_folder


class _Completer(Completer):
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for line in completions(typed, self._dialogue):
            yield Completion(line, -len(typed), display=line.partition(" ")[2] or line)


class _History(FileHistory):
    """A history that cannot be kept is no reason to stop playing."""

    def load_history_strings(self) -> Iterable[str]:
        try:
            return super().load_history_strings()
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        if len(string) <= MAX_LINE:
            with suppress(OSError, UnicodeError):
                super().store_string(string)


async def converse(dialogue: Dialogue, device: Device) -> None:
    """Read lines until the player leaves.

    Ctrl-C stops a search, or else clears the line, or else leaves like Ctrl-D.
    """
    output = create_output()
    if sys.platform != "win32":  # only menus need to ask the terminal where its cursor is
        output.enable_cpr = False  # type: ignore[attr-defined]
    prompt: PromptSession[str] = PromptSession(
        history=_History(data_folder() / "history"),
        completer=_Completer(dialogue),
        complete_style=CompleteStyle.READLINE_LIKE,
        key_bindings=_keys(dialogue.session),
        output=output,
    )

    def write(lines: list[str]) -> None:
        if prompt.app.is_running:
            run_in_terminal(lambda: stdio.write(lines))
        else:
            stdio.write(lines)

    device.write = write
    catch_ctrl_z(dialogue.session)
    loop = asyncio.get_running_loop()
    signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(_interrupt, dialogue, prompt))
    while not dialogue.over:
        try:
            await dialogue.submit(await prompt.prompt_async(dialogue.prompt, handle_sigint=False))
        except EOFError:
            dialogue.hang_up()
        except KeyboardInterrupt:
            if not dialogue.stop_search() and not prompt.default_buffer.text:
                dialogue.hang_up()


def _keys(session: Session) -> KeyBindings:
    keys = KeyBindings()

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        """Each line break acts like Enter. The text after it waits for the next prompt."""
        line, *more = re.split(r"\r\n?|\n", event.data, maxsplit=1)
        event.current_buffer.insert_text(line.replace("\t", " "))
        for rest in more:
            presses = [KeyPress(Keys.Enter, "\r"), KeyPress(Keys.BracketedPaste, rest)]
            event.app.key_processor.feed_multiple(presses, first=True)

    keys.add("c-z")(lambda _: run_in_terminal(lambda: suspend(session)))
    return keys


def _interrupt(dialogue: Dialogue, prompt: PromptSession[str]) -> None:
    if not dialogue.stop_search() and prompt.app.is_running and not prompt.app.is_done:
        prompt.app.exit(exception=EOFError)
