"""The cookie that keeps a browser signed in to a shared server."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from geduld.server.http.transit import transit_of
from geduld.store.logins import LOGIN_SECONDS


class Cookies:
    """A token that was given out in the clear lies in a cookie of another name.

    So the server knows that others may have read it. Besides, a browser would not let a page
    without TLS replace a cookie that is `Secure`.
    """

    def __init__(self, server_id: str) -> None:
        # Browsers do not keep cookies apart by port, so servers on one host need different names.
        self._safe, self._clear = f"geduld-{server_id}", f"geduld-{server_id}-clear"

    def token(self, connection: HTTPConnection) -> str | None:
        """The token in the cookie that belongs to this kind of connection."""
        return connection.cookies.get(self._names(connection)[0])

    def stray_token(self, connection: HTTPConnection) -> str | None:
        """The token in the other cookie. Either now or before, it has travelled in the clear."""
        return connection.cookies.get(self._names(connection)[1])

    def set(self, connection: HTTPConnection, response: Response, token: str) -> None:
        """Have the browser keep a token."""
        name, secure = self._names(connection)[0], transit_of(connection) == "encrypted"
        response.set_cookie(name, token, LOGIN_SECONDS, secure=secure, httponly=True)

    def drop(self, connection: HTTPConnection, response: Response) -> None:
        """Have the browser forget its token."""
        response.delete_cookie(self._names(connection)[0])

    def drop_stray(self, connection: HTTPConnection, response: Response) -> None:
        """Have the browser forget the other cookie."""
        response.delete_cookie(self._names(connection)[1])

    def _names(self, connection: HTTPConnection) -> tuple[str, str]:
        is_clear = transit_of(connection) == "clear"
        return (self._clear, self._safe) if is_clear else (self._safe, self._clear)
