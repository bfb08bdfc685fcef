"""Checks the pinned versions against the wheels for other computers, or pins them anew.

python -m scripts.pins           print what installs where without a compiler; fail on a gap
python -m scripts.pins --update  first rewrite requirements/*.txt from pyproject.toml

A version stays as it is pinned while pyproject.toml allows it. Remove its line to get a newer one.
"""

import argparse
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from scripts.environment import ROOT

UV_PIP = (sys.executable, "-m", "uv", "--quiet", "pip")
FOLDER = ROOT / "requirements"
PYTHONS = ("3.11", "3.14")
EVERYTHING = {"play", "server", "pip"}

PROMISED = {
    "x86_64-manylinux_2_28": EVERYTHING,
    "aarch64-manylinux_2_28": EVERYTHING,
    "x86_64-pc-windows-msvc": EVERYTHING,
    "aarch64-apple-darwin": EVERYTHING,
    "x86_64-apple-darwin": EVERYTHING,
    "aarch64-pc-windows-msvc": EVERYTHING,
    "i686-pc-windows-msvc": EVERYTHING,
    "x86_64-unknown-linux-musl": EVERYTHING,
    "aarch64-unknown-linux-musl": EVERYTHING,
    "riscv64-unknown-linux": {"play", "pip"},
}
"""What must install on each platform: files in requirements/, and `pip install .` as `pip`."""


def update() -> None:
    """Pin everything together in check.txt, and take the other files' versions from there."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    extras, groups = project["project"]["optional-dependencies"], project["dependency-groups"]
    optional = {Requirement(line).name for line in extras["server"]}
    needed = [r for r in project["project"]["dependencies"] if Requirement(r).name not in optional]
    linker = groups.pop("linker")  # large, and of no use to the checks
    lists = {
        "play": needed + groups["build"],
        "server": extras["server"],
        "kernels": needed + groups["build"] + groups["kernels"] + linker,
    }
    everything = [line for lines in (needed, *extras.values(), *groups.values()) for line in lines]
    _compile("check", everything)
    for name, lines in lists.items():
        _compile(name, lines, "--constraint", str(FOLDER / "check.txt"))


def _compile(name: str, lines: list[str], *options: str) -> None:
    portable = ("--universal", "--python-version", PYTHONS[0], "--no-header", "--no-annotate")
    command = (*UV_PIP, "compile", "-", *portable, *options, "-o", str(FOLDER / f"{name}.txt"))
    subprocess.run(command, input="\n".join(lines), text=True, check=True)


def has_wheels(source: Path, platform: str, python: str) -> bool:
    """Whether these requirements install there without building anything."""
    target = ("--python-platform", platform, "--python-version", python, "--only-binary", ":all:")
    with tempfile.TemporaryDirectory() as empty:
        command = (*UV_PIP, "install", "--dry-run", "--target", empty, *target, "-r", str(source))
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode and "No solution found" not in done.stderr:
        sys.exit(done.stderr)
    return done.returncode == 0


def main() -> None:
    """Print one line for each platform and Python."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    if parser.parse_args().update:
        update()
    sources = {name: FOLDER / f"{name}.txt" for name in ("play", "server")}
    sources["pip"] = ROOT / "pyproject.toml"
    gaps = False
    for platform, promised in PROMISED.items():
        for python in PYTHONS:
            found = [name for name, file in sources.items() if has_wheels(file, platform, python)]
            missing = sorted(promised - set(found))
            gaps |= bool(missing)
            note = f"  MISSING: {' '.join(missing)}" if missing else ""
            print(f"{platform:28}{python:6}{' '.join(found)}{note}", flush=True)
    sys.exit("Some promised wheels are missing." if gaps else 0)


if __name__ == "__main__":
    main()
