"""Unfiled inventions are secret: only our own page and local programs get an answer."""

import logging
import re
import traceback

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 32 << 20  # bytes; the longest query fits even with every character escaped

# Any port, so that an SSH tunnel works. A name that an outsider's DNS points here does not.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types plots"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def refusal(status: int, error: str, **details: object) -> JSONResponse:
    return JSONResponse({"error": error, **details}, status)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        try:
            await (_refused(Headers(scope=scope)) or self.app)(scope, receive, send_guarded)
        except Exception as error:
            # The message is left out, since it may quote the query.
            frames = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger(__name__).error("%s%s", frames, type(error).__name__)
            failure = refusal(500, "The workbench failed. Its terminal shows where.")
            await failure(scope, receive, send_guarded)


def _refused(headers: Headers) -> JSONResponse | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return refusal(403, "The workbench answers only at 127.0.0.1 or localhost.")
    # "same-site" is refused too: that is a page on another port of this machine.
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if foreign or headers.get("origin") not in (None, f"http://{host}"):
        return refusal(403, "Another site may not use the workbench. Type its address yourself.")
    if "transfer-encoding" in headers:
        return refusal(411, "Send the request with a Content-Length.")
    if int(headers.get("content-length", 0)) > LARGEST_REQUEST:
        return refusal(413, f"The request is over {LARGEST_REQUEST >> 20} MB. Send less.")
    return None
