"""Tab completion in the user's shell: showing and installing its script.

Click writes the scripts and answers their questions.
"""

import os
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from geduld.cli.language import chosen_words
from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt

_VARIABLE = "_GEDULD_COMPLETE"
_SHELLS = ("bash", "zsh", "fish", "powershell")
_PLACES = {
    "bash": (".bash_completions/geduld.sh", ".bashrc", "source '{script}'"),
    "zsh": (".zfunc/_geduld", ".zshrc", "fpath+=~/.zfunc; autoload -Uz compinit; compinit"),
    "fish": (".config/fish/completions/geduld.fish", None, ""),
}
"""For each shell: where the script goes, and which start-up file needs which line to load it."""


def show(root: click.Command) -> None:
    """Print the script for the shell that started this process."""
    print(_script(root, _running_shell()))


def install(root: click.Command) -> None:
    """Save the script where the shell that started this process will load it."""
    if (shell := _running_shell()) in _PLACES:
        place, start_up, line = _PLACES[shell]
        path = Path.home() / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_script(root, shell) + "\n", "utf-8")
        if start_up:
            _append_once(Path.home() / start_up, line.format(script=path))
    else:
        path = _powershell_profile(shell)
        _append_once(path, _script(root, shell))
    print(chosen_words()("usage.completion_installed", path=str(path)))


def _running_shell() -> str:
    import shellingham

    try:
        name = str(shellingham.detect_shell()[0])
    except shellingham.ShellDetectionFailure:
        name = Path(os.environ.get("SHELL", "?")).name
    return name


def _script(root: click.Command, shell: str) -> str:
    if (kind := get_completion_class("powershell" if shell == "pwsh" else shell)) is None:
        raise Refusal("unknown_shell", word=excerpt(shell), shells=list(_SHELLS))
    return kind(root, {}, "geduld", _VARIABLE).source()


def _powershell_profile(shell: str) -> Path:
    import subprocess

    if shell not in ("powershell", "pwsh"):
        raise Refusal("unknown_shell", word=excerpt(shell), shells=list(_SHELLS))
    question = "[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); $PROFILE"
    answer = subprocess.check_output([shell, "-NoProfile", "-Command", question], encoding="utf-8")
    return Path(answer.strip())


def _append_once(path: Path, text: str) -> None:
    """The file is never decoded, so the user's own lines stay exactly as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        file.seek(0)
        if (data := os.fsencode(text)) not in file.read():
            file.write(b"\n" + data + b"\n")
