"""The routes for word lists: what there is, adding one's own, and solving it."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from starlette.types import Receive, Scope, Send

from optimal.api import STRATEGIES, Budget, ListFile, Progress, Reading, game_from_lists, opener_tables
from optimal.background.jobs import Job
from optimal.base.errors import InputError, OptimalError
from optimal.base.files import printable
from optimal.base.tables.names import Role
from optimal.game.alphabet import Letters
from optimal.game.game import Game
from optimal.game.tiles import tiles_in
from optimal.game.words import fingerprint
from optimal.web.guard import MAX_LIST_BODY
from optimal.web.library import GameKey, Library, Words, shipped
from optimal.web.past import PastInfo, past_info
from optimal.web.schemas import GameQuery, ListQuery, SolveEvent
from optimal.web.service import Service, Shared, outcome

router = APIRouter(prefix="/api")

MAX_WORDS = 100_000
MAX_PAIRS = 250_000_000
"""Answers times guesses: the cells of the pattern table. The largest bundled pair has 221 million."""
_TICK_SECONDS = 0.2
_FILE_BODY = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}


class ListInfo(BaseModel):
    id: str
    label: str
    answers: int
    guesses: int
    length: int
    weighted: bool
    fold_accents: bool
    keep_letters: str
    symbols: str
    tile_rule: Letters = Field(description="What one tile is.")
    letters: list[tuple[str, str]] = Field(description="The alphabet: each letter and its capital.")
    past: PastInfo | None = Field(description="For the daily game, the past answers that it knows.")


class Added(ListInfo):
    notices: list[str] = Field(description="What was skipped, merged or assumed.")


class Catalog(BaseModel):
    start: GameQuery = Field(description="The game that the page opens with.")
    lists: list[ListInfo]
    trees: list[GameQuery]
    unfinished: list[GameQuery] = Field(description="The trees that a longer solve may improve on.")
    rankings: list[GameQuery]
    opener_tables: list[GameQuery] = Field(description="The games that have a table of every opener.")
    strategies: list[str]
    time_limit: float
    max_list_bytes: int


class ServerStatus(BaseModel):
    ready: bool = Field(description="False while the kernels load or compile. Searches wait until then.")
    searches: int = Field(description="Running or waiting.")


@lru_cache(maxsize=16)
def _letters(game: Game) -> list[tuple[str, str]]:
    return [(letter, game.capitals(letter)) for letter in tiles_in(game.guesses)]


def _describe(library: Library, name: str) -> ListInfo:
    label, game = library.listed(name)
    return ListInfo(
        id=name,
        label=label,
        answers=len(game.answers),
        guesses=len(game.guesses),
        length=game.length,
        weighted=game.weights is not None,
        fold_accents=game.fold_accents,
        keep_letters=game.keep_letters,
        symbols=game.symbols,
        tile_rule=game.letters,
        letters=_letters(game),
        past=past_info(game.past) if game.past else None,
    )


@router.get("/catalog", summary="The lists, trees and rankings that this server has", response_model_exclude_unset=True)
def catalog(service: Shared) -> Catalog:
    library, tables = service.library, shipped(opener_tables.PATTERN)
    return Catalog(
        start=GameQuery.of(library.first),
        lists=[_describe(library, name) for name in library.ids()],
        trees=[GameQuery.of(choice) for choice in library.trees()],
        unfinished=[GameQuery.of(choice) for choice in library.unfinished()],
        rankings=[GameQuery.of(choice) for choice in dict.fromkeys([*shipped("rankings/{}.csv"), *tables])],
        opener_tables=[GameQuery.of(choice) for choice in tables],
        strategies=["optimal", *STRATEGIES],
        time_limit=service.time_limit,
        max_list_bytes=MAX_LIST_BODY,
    )


@router.get("/status", summary="Whether the solver is ready, and how busy")
async def status(service: Shared) -> ServerStatus:
    return ServerStatus(ready=service.ready.is_set(), searches=len(service.searches) + len(service.solves))


@router.post("/lists", summary="Add a list of answers", openapi_extra={"requestBody": _FILE_BODY})
async def add_list(query: Annotated[ListQuery, Query()], request: Request, service: Shared) -> Added:
    """The body is the file itself: text, CSV, JSON, source code or Parquet. It is kept in memory only."""
    data = await request.body()
    job = service.uploads.submit(lambda _: _read(service.library, data, query), service.time_limit)
    return await outcome(job, request)


@router.delete("/lists/{name}", status_code=204, summary="Remove a list that was added")
def remove_list(name: str, service: Shared) -> None:
    service.library.remove(name)


def _read(library: Library, data: bytes, query: ListQuery) -> Added:
    label = printable(query.name)
    other = None if query.guesses is None else library.words(query.guesses).game
    files: dict[Role, ListFile] = {"answers": ListFile(label, data)}
    if query.guesses_column is not None:
        files["guesses"] = files["answers"]
    notices: list[str] = []
    game = game_from_lists(other, files, Reading(*(getattr(query, name) for name in Reading._fields)), notices.append)
    answers, words = len(game.answers), len(game.guesses)
    if words > MAX_WORDS or answers * words > MAX_PAIRS:
        raise InputError(
            f"{label} makes a game of {answers:,} answers and {words:,} guesses, but the board takes {MAX_WORDS:,} "
            f"guesses and {MAX_PAIRS:,} pairs of the two. Use a shorter list, or `optimal solve --answers FILE`."
        )
    return Added(**_describe(library, library.add(Words(label, game))).model_dump(), notices=notices)


@router.post(
    "/solve",
    summary="Solve a game, with progress",
    response_class=StreamingResponse,
    responses={200: {"model": SolveEvent, "content": {"application/x-ndjson": {}}}},
)
def solve_game(query: GameQuery, service: Shared) -> StreamingResponse:
    """One JSON object a line. Closing the connection cancels the search. The tree is kept for the other routes.

    With no `opener`, a bundled pair starts from its best known opener, and any other list searches for the best.
    A solve that was cancelled or ran out of time goes on from where it stopped.
    """
    game = service.library.game(query.choice)
    service.library.aim(query.choice)  # A bad opening is refused before the stream begins.
    latest = [SolveEvent(status="running", stage="Waiting for the solver")]

    def note(progress: Progress) -> None:
        latest[0] = SolveEvent(
            status="running",
            stage=progress.stage or latest[0].stage,
            fraction=progress.done / progress.size if progress.size else None,
            opener=progress.best and _spelt(game, progress.best),
            total=None if progress.total is None else game.amount(progress.total),
        )

    job = service.solves.submit(lambda budget: _solve(service, query.choice, game, budget), service.time_limit, note)
    return _Stream(job, latest)


class _Stream(StreamingResponse):
    """A job's latest event, several times a second, and then its result. However it ends, the job is stopped."""

    def __init__(self, job: Job[SolveEvent], latest: list[SolveEvent]) -> None:
        super().__init__(self._lines(latest), media_type="application/x-ndjson")
        self._job = job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._job.budget.cancel()

    async def _lines(self, latest: list[SolveEvent]) -> AsyncIterator[str]:
        while not self._job.future.done():
            yield latest[0].model_dump_json() + "\n"
            await asyncio.sleep(_TICK_SECONDS)
        try:
            last = self._job.future.result()
        except OptimalError as error:
            last = SolveEvent(status="error", error=str(error))
        yield last.model_dump_json() + "\n"


def _solve(service: Service, choice: GameKey, game: Game, budget: Budget) -> SolveEvent:
    from optimal.api.solving import solve

    budget.report(Progress("Building the pattern table", 0, 0))
    checkpoint = service.checkpoint(fingerprint([game.fingerprint, *map(str, choice)]))
    result = solve(
        game,
        choice.opener or game.default_opener,
        objective=choice.objective,
        _or_best=not choice.opener,
        budget=budget,
        checkpoint=checkpoint,
        **service.resources,
    )
    if result.status != "bounded":
        shutil.rmtree(checkpoint, ignore_errors=True)
    event = SolveEvent(status=result.status, lower_bound=result.lower_bound, best_opener=result.all_openers)
    if result.tree is not None and not budget.cancelled:
        service.library.add_tree(choice, result.tree)
        event.opener, event.total, event.average = _spelt(game, result.tree.start), result.total, result.average
        event.misses = result.misses
    return event


def _spelt(game: Game, opener: str) -> str:
    return ",".join(map(game.display, opener.split(",")))
