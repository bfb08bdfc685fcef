"""The files that the build writes itself: the app's page, its manifest and the licences."""

import json
from importlib.metadata import distribution, distributions
from pathlib import Path, PurePath

from geduld.app.build.python_parts import LIBRARIES
from geduld.app.build.stages import PACKAGE, files_in
from geduld.app.build.toolchain import Toolchain
from geduld.protocol.page_files import preloads
from geduld.texts.words import LANGUAGES, catalogue

ICON_SIZES = 180, 192, 512
FELT = "#124a33"


def index(own: Path, python: Path) -> str:
    """The server's page, with the app's transport, and started only in a browser that is fit."""
    downloads = [own / "geduld.bin", python / "pyodide.asm.wasm", python / "python_stdlib.zip"]
    size = sum(file.stat().st_size for file in downloads)
    facts = f'data-transport="worker" data-python="{python.name}/" data-python-bytes="{size}"'
    unfit = {language: catalogue(language)["web.app.unfit"] for language in LANGUAGES}
    start = Path(__file__).with_name("start.js").read_text("utf-8")
    head = [
        '<link rel="stylesheet" href="static/styles/app.css">',
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{own.name}/icon-180.png">',
        *preloads(own / "page", "static/", "worker"),
        f'<script>\n{start}start("static/main.js", {json.dumps(unfit)});\n</script>',
    ]
    page = (PACKAGE / "page/index.html").read_text("utf-8")
    page = _replaced(page, 'data-transport="server"', facts)
    guard = (own / "page/load-guard.js").read_text("utf-8")
    page = _replaced(page, '<script src="static/load-guard.js">', f"<script>\n{guard}")
    script = '<script type="module" src="static/main.js"></script>'
    return _replaced(page, script, "\n    ".join(head)).replace('"static/', f'"{own.name}/page/')


def manifest(own: Path) -> dict[str, object]:
    """What a phone needs to put the app on its home screen."""
    icons = [
        {
            "src": f"{own.name}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    return {
        "name": "Geduld",
        "description": "Königsbergerin · Konträr",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "categories": ["games"],
        "icons": icons,
    }


def licences(tools: Toolchain) -> str:
    """The licence of everything that the app contains, each under a heading."""
    overview, *others = files_in(PACKAGE / "app/licences")
    bundled = distributions(path=[str(tools.folder)])
    packages = [distribution("geduld")]
    packages += [found for found in bundled if found.name.replace("-", "_").startswith(LIBRARIES)]
    texts = {
        package.name: [Path(file.locate()) for file in package.files or () if _is_licence(file)]
        for package in sorted(packages, key=lambda package: package.name)
    }
    texts |= {file.stem: [file] for file in others}
    sections = [
        f"{'=' * 32}\n{title}\n{'=' * 32}\n\n{file.read_text('utf-8')}"
        for title, files in texts.items()
        for file in files
    ]
    return "\n\n".join([overview.read_text("utf-8"), *sections])


def _is_licence(file: PurePath) -> bool:
    return file.parts[0].endswith(".dist-info") and file.name.split(".")[0] == "LICENSE"


def _replaced(page: str, old: str, new: str) -> str:
    if old not in page:
        raise LookupError(f"page/index.html no longer has {old}")
    return page.replace(old, new)
