"""Which of the page's files a browser can fetch side by side, before any script asks for them."""

import os
import re
from pathlib import Path

_IMPORT = re.compile(r'^(?:import|export|\}) [^"\n]*"(\.[^"]+)";', re.MULTILINE)


def preloads(page: Path, prefix: str, transport: str) -> list[str]:
    """A tag for each module that the first screen needs. `prefix` is the address of `page`."""
    found = [page / "main.js", page / f"transport/{transport}.js"]
    for module in found:
        for path in _IMPORT.findall(module.read_text("utf-8")):
            if (imported := Path(os.path.normpath(module.parent / path))) not in found:
                found.append(imported)
    names = (module.relative_to(page).as_posix() for module in found)
    return [f'<link rel="modulepreload" href="{prefix}{name}">' for name in names]
