"""Who may use the server: only the browser that was given the launch address."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_REFUSAL = "This address is private. Start `gridwright app` and open the address that it gives."
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Middleware around every path. It checks Host, Origin, and the token or its cookie.

    The Host check stops DNS rebinding. The Origin check stops other pages on this computer, to
    which a browser would send the cookie, because cookies ignore the port.
    """

    def __init__(self, app: ASGIApp, *, token: str, port: int) -> None:
        self._app = app
        self._token = token
        self._cookie = f"gridwright-{port}"
        self._hosts = {f"{HOST}:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        has_token = self._is_the_token(request.query_params.get("token"))
        has_cookie = self._is_the_token(request.cookies.get(self._cookie))
        if not (self._is_same_origin(request) and (has_token or has_cookie)):
            await PlainTextResponse(_REFUSAL, 403, _HEADERS)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if has_token:
                    cookie = f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _is_the_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self._token.encode())

    def _is_same_origin(self, request: HTTPConnection) -> bool:
        host = request.headers.get("host")
        return host in self._hosts and request.headers.get("origin") in (None, f"http://{host}")
