"""Internal. The command line: arguments only. Each command imports what it needs when it runs."""

import gc
import io
import os
import sys

import typer

from geduld.cli import admin, games, questions, serve, survey
from geduld.cli.options import chosen_words
from geduld.engine.errors import Refusal

BAD_INPUT, INTERRUPTED = 2, 130

app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
app.callback(invoke_without_command=True)(games.browser)
for command in (games.play, questions.show, questions.solve, questions.hint, questions.review):
    app.command()(command)
app.command()(survey.survey)
app.command()(serve.serve)
app.add_typer(admin.app, name="admin")


def main() -> None:
    """Run a command. Whatever the user did wrong ends in a sentence, not in a traceback."""
    gc.set_threshold(50_000)  # the usual 700 spends a tenth of the start on the libraries' objects
    _prepare_streams()
    try:
        app(prog_name="geduld")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Refusal as refusal:
        print(chosen_words().refusal(refusal), file=sys.stderr)
        sys.exit(BAD_INPUT)
    except OSError as error:  # a full disk behind `>`, or a terminal that has gone
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print(chosen_words()("refused.system", cause=error), file=sys.stderr)
        sys.exit(BAD_INPUT)


def _prepare_streams() -> None:
    """Closed streams become empty ones, and no character can make writing fail."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # leaves the old console in the mode in which it understands colour codes
