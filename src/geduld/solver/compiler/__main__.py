"""Compiles and links the module, and writes it with its digest. `scripts.build_kernels` runs it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from geduld.solver.compiler import digest
from geduld.solver.compiler.export import object_file
from geduld.solver.runtime.machine import MODULE

LINKER = sys.executable, "-m", "ziglang", "wasm-ld"
AS_A_LIBRARY = "--experimental-pic", "-shared", "--import-memory", "--strip-all"
"""Pyodide loads only shared libraries. The link fails if a kernel needs a function of libc."""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "kernels.o")).write_bytes(object_file())
        subprocess.run([*LINKER, *AS_A_LIBRARY, source, "-o", MODULE], check=True)
    digest.DIGEST.write_bytes(digest.of_sources().encode())
    print(f"Wrote {MODULE}, {MODULE.stat().st_size // 1000} kB.")
