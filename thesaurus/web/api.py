"""Each library method becomes `POST /api/NAME`, with its arguments as a JSON object.

Reads are POSTs too, so that no query or term ever stands in a URL.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Annotated, Any, get_type_hints

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from starlette.exceptions import HTTPException

from thesaurus import Thesaurus
from thesaurus.errors import DatabaseError, NotFoundError, ThesaurusError
from thesaurus.graph.naming import AmbiguousError
from thesaurus.library.searching import LONGEST_QUERY
from thesaurus.records import Document
from thesaurus.search.boolean import BooleanQuery
from thesaurus.web import views
from thesaurus.web.desks import Desk, Kind
from thesaurus.web.guard import refusal

# Nothing here takes a path: the API reaches no file but the database.
METHODS: dict[Kind, list[Callable[..., object]]] = {
    "lookup": [
        *(Thesaurus.show, Thesaurus.suggest, Thesaurus.trail, Thesaurus.document, Thesaurus.log),
    ],
    "survey": [
        *(Thesaurus.hierarchy, Thesaurus.stats, Thesaurus.clusters, Thesaurus.analogy),
        views.examples,
    ],
    "review": [Thesaurus.queue],
    "search": [Thesaurus.search, Thesaurus.expand, views.sheet],
    "coverage": [views.coverage, Thesaurus.places],
    "edit": [
        *(Thesaurus.accept, Thesaurus.reject, Thesaurus.accept_all, Thesaurus.reject_all),
        *(Thesaurus.add_concept, Thesaurus.rename, Thesaurus.merge, Thesaurus.deprecate),
        *(Thesaurus.add_term, Thesaurus.remove_term, Thesaurus.add_edge, Thesaurus.remove_edge),
        *(Thesaurus.place, views.not_a_term, Thesaurus.undo),
    ],
}

_Count = Annotated[int, Field(ge=1, le=1 << 31)]
_Names = Annotated[list[str], Field(max_length=1000)]
# What a request may give for the library's open-ended arguments: by name, or else by type.
_BOUNDED: dict[object, object] = {
    "text": Annotated[str, Field(max_length=LONGEST_QUERY)],
    "offset": Annotated[int, Field(ge=0, le=1 << 31)],
    int: _Count,
    int | None: _Count | None,
    Iterable[str]: _Names,
    Collection[str]: _Names,
    Sequence[str | Document]: _Names,
}
_DEFERRED = {"BooleanQuery": BooleanQuery}  # the library imports it only for type checking
_CHECKS = ConfigDict(extra="forbid", str_max_length=10_000, allow_inf_nan=False)


class Refusal(BaseModel):
    """Nothing was changed. `error` is one line that names the cause and the fix."""

    error: str
    suggestions: list[str] = []  # with 404: the nearest known names
    choices: dict[str, str] = {}  # with 409: the name of each concept of `term`, by its id
    term: str = ""


_REFUSALS = {
    400: "The library refused it",
    403: "It came from another site or for another host",
    404: "There is no such term, concept or document",
    409: "A term has several concepts",
    411: "It has no Content-Length",
    413: "It is too large",
    422: "The arguments do not fit this description",
    503: "The database is busy, read-only or damaged",
}


def add_api(app: FastAPI, desks: dict[Kind, Desk]) -> None:
    for kind, methods in METHODS.items():
        for method in methods:
            _add_route(app, method, kind, desks[kind])
    for error in (ThesaurusError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _explain)


def _add_route(app: FastAPI, method: Callable[..., object], kind: Kind, desk: Desk) -> None:
    name, hints = method.__name__, get_type_hints(method, localns=_DEFERRED)
    fields: dict[str, Any] = {
        p.name: (
            _BOUNDED.get(p.name) or _BOUNDED.get(hints[p.name], hints[p.name]),
            ... if p.default is p.empty else p.default,
        )
        for p in list(inspect.signature(method).parameters.values())[1:]
    }
    model = create_model(f"{name}_arguments", __config__=_CHECKS, **fields)

    async def call(arguments: model) -> object:  # type: ignore[valid-type]
        return await desk.run(lambda thesaurus: method(thesaurus, **dict(arguments)))

    app.post(
        f"/api/{name}",
        name=name,
        operation_id=name,
        description=inspect.getdoc(method),
        tags=[kind],
        response_model=hints["return"],
        responses={s: {"model": Refusal, "description": why} for s, why in _REFUSALS.items()},
    )(call)


async def _explain(_: Request, error: Exception) -> JSONResponse:
    match error:
        case RequestValidationError():
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            return refusal(422, f"{place}: {problem['msg']}. See /openapi.json.")
        case HTTPException():
            return JSONResponse({"error": f"{error.detail}."}, error.status_code, error.headers)
        case NotFoundError():
            return refusal(404, str(error), suggestions=error.suggestions)
        case AmbiguousError():
            return refusal(409, str(error), term=error.term, choices=error.choices)
    return refusal(503 if isinstance(error, DatabaseError) else 400, str(error))
