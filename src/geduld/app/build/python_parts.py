"""The app's Python: the runtime with its standard library, and Geduld with its kernels."""

import gzip
import json
import shutil
import tempfile
from pathlib import Path

from geduld.app.build.stages import PACKAGE, files_in, stage
from geduld.app.build.toolchain import TOOLS, Toolchain

LIBRARIES = "charset_normalizer", "markdown_it", "mdurl"
NOT_IN_THE_BROWSER = (
    *("cli", "page", "server", "solver/compiler", "survey", "workers"),
    *("app/build", "app/licences", "app/workers"),
)
BYTECODE = Path(__file__).with_name("bytecode.py")
_RECIPE = Path(__file__), BYTECODE, TOOLS


def runtime(tools: Toolchain) -> Path:
    """The folder of Pyodide's files. Modules end in `.js`, which every host knows how to serve."""

    def make(folder: Path) -> None:
        shutil.copy(tools.pyodide / "pyodide.mjs", folder / "pyodide.js")
        shutil.copy(tools.pyodide / "pyodide.asm.mjs", folder / "pyodide.asm.js")
        shutil.copy(tools.pyodide / "pyodide.asm.wasm", folder)
        lock = json.loads((tools.pyodide / "pyodide-lock.json").read_bytes())
        (folder / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}))
        tools.script("run-python.js", BYTECODE, "standard_library", folder)

    return stage("runtime", _RECIPE, make)


def bundle(tools: Toolchain) -> bytes:
    """Geduld and its libraries, compressed: a line of JSON with paths and sizes, then the files."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for file in files_in(PACKAGE):
            path = file.relative_to(PACKAGE)
            if not any(path.is_relative_to(folder) for folder in NOT_IN_THE_BROWSER):
                (root / "geduld" / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, root / "geduld" / path)
        for library in LIBRARIES:
            caches = shutil.ignore_patterns("__pycache__")
            shutil.copytree(tools.folder / library, root / library, ignore=caches)
        tools.script("run-python.js", BYTECODE, "site_packages", root)
        paths = sorted(path for path in root.rglob("*") if path.is_file())
        files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    index = json.dumps([[path, len(content)] for path, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)
