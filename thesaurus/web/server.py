"""The application, and serving it on this machine alone."""

import mimetypes
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from thesaurus.errors import ThesaurusError
from thesaurus.web.api import add_api
from thesaurus.web.desks import PATIENCE, open_desks, warm_up
from thesaurus.web.guard import Guard

_STATIC = Path(__file__).with_name("static")

# Windows may have it registered as plain text, which no browser runs as a module.
mimetypes.add_type("text/javascript", ".js")


def workbench(database: Path) -> FastAPI:
    desks = open_desks(database)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        warm_up(desks)
        yield
        for desk in desks.values():
            desk.close()

    app = FastAPI(
        title="Thesaurus workbench",
        version=version("patent-thesaurus"),
        lifespan=lifespan,
        docs_url=None,  # both of these pages load scripts from the network
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    add_api(app, desks)
    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard)
    return app


def serve(database: Path, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the address; port 0 takes any free one."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise ThesaurusError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0).lower()}. "
            "Name another with --port."
        ) from error
    with listener:
        # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            workbench(database),
            http="h11",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=PATIENCE,
        )
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
