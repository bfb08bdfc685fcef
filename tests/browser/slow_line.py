"""A connection to the server that a test can stall."""

from playwright.sync_api import WebSocketRoute


class SlowLine:
    """Holds the page's messages back between `stall` and `release`."""

    def __init__(self) -> None:
        self.held_back: list[str] = []
        self._stalled = False

    def attach(self, page_side: WebSocketRoute) -> None:
        """Stand between a new socket and the server."""
        self._server = page_side.connect_to_server()
        page_side.on_message(self._pass_on)

    def stall(self) -> None:
        """Hold messages back from now on."""
        self._stalled = True

    def release(self) -> None:
        """Send what was held back, and all that follows."""
        self._stalled = False
        while self.held_back:
            self._server.send(self.held_back.pop(0))

    def _pass_on(self, text: str | bytes) -> None:
        if self._stalled:
            self.held_back.append(str(text))
        else:
            self._server.send(text)
