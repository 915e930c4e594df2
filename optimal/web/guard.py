"""What every request must pass before it is read, and the headers that every response gets."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from optimal.base.files import quote

MAX_BODY = 64 * 2**10
MAX_LIST_BODY = 2 * 2**20

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class RefusalError(Exception):
    """A request that is turned away with this HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def problem(status: int, message: str, row: int | None = None, **more: object) -> JSONResponse:
    """The one form that errors take."""
    headers = {"Retry-After": "1"} if status == 429 else None
    return JSONResponse({"error": message, "row": row, **more}, status, headers)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


class Guard:
    """Middleware for a server that listens on `host`."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app, self.host = app, host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._check_sender(Headers(scope=scope))
            unread = [await _read_body(receive, MAX_LIST_BODY if scope["path"] == "/api/lists" else MAX_BODY)]
        except RefusalError as refusal:
            return await problem(refusal.status, str(refusal))(scope, receive, send_with_headers)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, replay, send_with_headers)

    def _check_sender(self, headers: Headers) -> None:
        host = headers.get("host", "")
        if not self._is_own(host):
            raise RefusalError(400, f"The Host header is {quote(host)}. Use the address that `optimal serve` printed.")
        if (origin := headers.get("origin")) is not None and origin.partition("://")[2] != host:
            raise RefusalError(403, f"The request comes from another site, {quote(origin)}. Use this server's page.")

    def _is_own(self, header: str) -> bool:
        """Another site can point its own name at this machine, but it cannot take an address as its name."""
        with suppress(ValueError):
            name = urlsplit(f"//{header}").hostname or ""
            if name == self.host or is_loopback(name):
                return True
            ip_address(name)
            return not is_loopback(self.host)
        return False


async def _read_body(receive: Receive, limit: int) -> Message:
    """The whole body as one message. It is counted as it comes, whatever length was declared."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise RefusalError(413, f"The request is larger than the limit of {limit >> 10:,} KB. Send less.")
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    raise RefusalError(400, "The request was cut short. Send it again.")
