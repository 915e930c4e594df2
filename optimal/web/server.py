"""Listen on a port, warm the solver up in the background, and stop cleanly."""

import os
import socket
import sys
import threading
from contextlib import suppress

import pyarrow  # noqa: F401 (it crashes if it is first imported on a thread that has ended since)
import uvicorn

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.web.app import create_app
from optimal.web.service import Service

# A look-up gives up the GIL at every read, write and change of thread, and then waits this long for any search
# that is running Python. The default, 5 ms, adds up to more than the look-up itself.
_SWITCH_SECONDS = 0.0005


class Server(uvicorn.Server):
    """Takes its port when it is made, so that a failure is one clear message. Port 0 is any free one."""

    def __init__(self, service: Service, host: str, port: int) -> None:
        config = uvicorn.Config(
            create_app(service, host), log_level="warning", ws="none", lifespan="off", timeout_graceful_shutdown=2
        )
        super().__init__(config)
        self.service = service
        self.listener = _listen(host, port)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{shown}]' if ':' in shown else shown}:{self.listener.getsockname()[1]}/"

    def serve_forever(self) -> None:
        """Serve until Ctrl-C, or until `should_exit` is set."""
        interval = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        threading.Thread(target=self.service.warm_up, daemon=True).start()
        try:
            self.run([self.listener])
        finally:
            sys.setswitchinterval(interval)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.service.stop()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number).lower() if number > 0 else "no such address"
        raise InputError(f"Cannot listen on {quote(host)}, port {port}: {reason}. Change --port or --host.") from None
    with suppress(OSError):  # Connections inherit this. Without it, each body waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
