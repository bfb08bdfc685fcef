"""The command line: it reads arguments, and each command imports what it needs when it runs."""

import gc
import io
import os
import sys

from geduld.cli import admin, analysis, backup, build_app, compare, playing, serve, survey
from geduld.cli.language import choose_language, chosen_words
from geduld.console import stdio
from geduld.engine.errors import Refusal

BAD_INPUT = 2

root = playing.browser
for command in (
    *(playing.play, analysis.show, analysis.solve, analysis.hint, analysis.review),
    compare.compare,
    *(backup.backup, backup.restore, build_app.app, survey.survey, serve.serve, admin.admin),
):
    root.add_command(command)


def main() -> None:
    """Run a command. Whatever the user did wrong ends in a sentence, not in a traceback."""
    gc.set_threshold(50_000)  # the usual 700 spends a tenth of the start on the libraries' objects
    _prepare_streams()
    choose_language(sys.argv[1:])
    try:
        root.main(prog_name="geduld")
    except Refusal as refusal:
        stdio.say(chosen_words().refusal(refusal).splitlines(), sys.stderr)
        sys.exit(BAD_INPUT)
    except OSError as error:  # a full disk behind `>`, or a terminal that has gone
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print(chosen_words()("refused.system", cause=error), file=sys.stderr)
        sys.exit(BAD_INPUT)


def _prepare_streams() -> None:
    """Replace closed streams with empty ones, and let no character make writing fail."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # leaves the old console in the mode in which it understands colour codes
