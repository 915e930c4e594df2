"""The application: its routes, its page, and the JSON form of every error."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from optimal import __version__
from optimal.background.jobs import NeverBeganError, QueueFullError
from optimal.base.errors import NoFitError, OptimalError, RowError
from optimal.base.files import printable
from optimal.web import coaching, explorer, lists, past, solving
from optimal.web.guard import Guard, RefusalError, problem
from optimal.web.schemas import Problem
from optimal.web.service import Service

STATIC = Path(__file__).with_name("static")


def create_app(service: Service, host: str = "127.0.0.1") -> FastAPI:
    """The board for a server that listens on `host`. Searches wait until `service.warm_up` has run."""
    app = FastAPI(
        title="optimal",
        version=__version__,
        summary="Exact Wordle advice, reviews and strategy trees.",
        docs_url=None,  # These two pages load their scripts from the network.
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "A request that is bad, too large or one too many"}},
    )
    app.state.service = service
    app.add_middleware(Guard, host=host)
    for kind in OptimalError, RefusalError, RequestValidationError, HTTPException, MemoryError:
        app.add_exception_handler(kind, _explain)
    for module in coaching, explorer, lists, past, solving:
        app.include_router(module.router)
    # Browsers refuse a module under any other type, and some Windows registries give one.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    return app


async def _explain(request: Request, error: Exception) -> JSONResponse:
    match error:
        case NoFitError():
            return problem(422, str(error), error.row, suspects=error.suspects)
        case RowError():
            return problem(422, str(error), error.row)
        case QueueFullError() | NeverBeganError():
            return problem(429 if isinstance(error, QueueFullError) else 503, str(error))
        case RefusalError():
            return problem(error.status, str(error))
        case HTTPException():
            return problem(error.status_code, f"{error.detail}. /openapi.json describes the API.")
        case RequestValidationError():
            first = error.errors()[0]
            # Past the key and an index, the location only names the types that were tried.
            where = ".".join(map(str, first["loc"][1:3])) if first["type"] != "json_invalid" else ""
            cause = f"{where[:80] or 'The body, which must be JSON sent as application/json'}: {first['msg']}"
            return problem(422, f"{printable(cause)}. /openapi.json describes the API.")
        case MemoryError():
            return problem(413, "The server ran out of memory. Use shorter lists.")
    return problem(422, str(error))
