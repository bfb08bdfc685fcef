"""The built app under a path on a plain file server."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

import pytest

from geduld.app.build import site

on_both_hosts = pytest.mark.parametrize("host", ["server", "app"])

PATH = "games/geduld/"
STORED = "async () => void (await navigator.serviceWorker.ready)"
FORGET_GAMES = """async () => {
    for (const {name} of await indexedDB.databases())
        await new Promise((done) => { indexedDB.deleteDatabase(name).onsuccess = done; });
    localStorage.clear();
}"""
IMAGE_STORED = """async () => {
    for (;;) {
        const cache = await caches.open(`image of ${location.pathname}`);
        const [key] = await cache.keys();
        if (key) return [cache, key];
        await new Promise((done) => setTimeout(done, 50));
    }
}"""


def host_of(tab):
    return next(worker for worker in tab.page.workers if worker.url.endswith("host.js"))


def fill_storage(tab):
    """Make every save of this tab fail as on a full device, until `make_room`."""
    host_of(tab).evaluate("""() => {
        self.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")


def make_room(tab):
    host_of(tab).evaluate("void (IDBObjectStore.prototype.put = self.put)")


class _Handler(SimpleHTTPRequestHandler):
    """As plain as a host can be: it does not even know the type of WebAssembly."""

    extensions_map: ClassVar = {".wasm": "application/octet-stream"}

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A closed tab leaves broken pipes behind."""


class Site:
    """A context manager with the app's `url`. `stop()` and `start()` keep the port."""

    def __init__(self, root: Path):
        self._root, self._port, self._server = root, 0, None
        self.folder = root / PATH
        site.build(self.folder)

    def start(self):
        self._server = _Server(("127.0.0.1", self._port), partial(_Handler, directory=self._root))
        self._port = self._server.server_port
        self.origin = f"http://127.0.0.1:{self._port}"
        self.url = f"{self.origin}/{PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def publish_update(self, old: str, new: str) -> Path:
        """Replace the app by a version with one other English text, and return its folder."""
        (before,) = self.folder.glob("geduld-*")
        after = Path(shutil.move(before, self.folder / "geduld-000000000002"))
        for file, *change in (
            (after / "texts/en.json", old, new),
            (self.folder / "index.html", before.name, after.name),
            (self.folder / "manifest.json", before.name, after.name),
        ):
            file.write_text(file.read_text("utf-8").replace(*change), "utf-8")
        site.seal(self.folder)
        return after
