"""The route that solves a game, and tells of its progress."""

import asyncio
import shutil
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from optimal.api import Budget, Progress
from optimal.api.solving import solve
from optimal.background.jobs import Job
from optimal.base.errors import OptimalError
from optimal.game.game import Game
from optimal.web.library import GameKey
from optimal.web.schemas import GameQuery, SolveEvent
from optimal.web.service import Service, Shared

router = APIRouter(prefix="/api")

_TICK_SECONDS = 0.2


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
    budget.report(Progress("Building the pattern table", 0, 0))
    checkpoint = service.library.folder(choice) / "checkpoint"
    result = solve(
        game,
        choice.opener,
        objective=choice.objective,
        _usual=True,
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
