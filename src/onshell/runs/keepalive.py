"""TCP keep-alive. Routers forget a connection that is silent for minutes, as it is while a model thinks."""

import socket
from contextlib import suppress
from typing import Any

_SECONDS = 60
# Linux's and Windows's name for the silence before a probe, macOS's, and the time between probes.
_TIMERS = ("TCP_KEEPIDLE", "TCP_KEEPALIVE", "TCP_KEEPINTVL")


def keep_alive(request: Any) -> None:
    """A request hook. A transport with socket options would do too, but turns off the proxy variables."""
    request.extensions["trace"] = _on_event


def _on_event(name: str, details: dict[str, Any]) -> None:
    if not name.endswith("connect_tcp.complete"):
        return
    connection = details["return_value"].get_extra_info("socket")
    with suppress(OSError):  # some systems refuse an option that they name
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for timer in _TIMERS:
            if hasattr(socket, timer):
                connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, timer), _SECONDS)
