"""Runs inside Pyodide, because only that version of Python can make its own bytecode.

Compiling on the device would make every start take five times as long.
"""

import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNUSED = (
    *("__phello__", "_pydatetime", "_pyrepl", "argparse", "bdb", "configparser", "doctest"),
    *("email", "ftplib", "http", "imaplib", "mailbox", "multiprocessing", "optparse", "pdb"),
    *("pickletools", "plistlib", "poplib", "pstats", "pydoc", "smtplib", "tarfile"),
    *("trace", "unittest", "wsgiref", "xml", "xmlrpc"),
)
"""Large parts of the standard library that neither Geduld nor Pyodide needs."""
_NEVER_STALE = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def standard_library(folder: Path) -> None:
    """Write `python_stdlib.zip`, with bytecode in place of the sources."""
    source = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    with zipfile.ZipFile(folder / "python_stdlib.zip", "w") as target:
        for name in sorted(source.namelist()):
            if name.split("/")[0].removesuffix(".py") in UNUSED:
                continue
            content = source.read(name)
            if name.endswith(".py"):
                optimise = 0 if "pyodide" in name else 2  # Pyodide reads its own docstrings
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimise)
                name, content = name + "c", _NEVER_STALE + marshal.dumps(code)
            target.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def site_packages(folder: Path) -> None:
    """Replace the sources by bytecode. Tracebacks still name each file and line."""
    for source in list(folder.rglob("*.py")):
        code = compile(source.read_bytes(), source, "exec", dont_inherit=True, optimize=2)
        source.with_suffix(".pyc").write_bytes(_NEVER_STALE + marshal.dumps(code))
        source.unlink()
