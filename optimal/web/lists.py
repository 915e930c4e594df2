"""The routes for word lists: what there is, and adding, downloading and removing one's own."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from optimal.api import STRATEGIES, ListFile, Reading, game_from_lists, opener_tables
from optimal.base.errors import InputError
from optimal.base.files import printable
from optimal.base.tables.names import Role
from optimal.game import bundled
from optimal.game.alphabet import Letters
from optimal.game.summary import list_info, list_label
from optimal.web.guard import MAX_LIST_BODY
from optimal.web.library import GameKey, Library, Words, shipped
from optimal.web.past import PastInfo, past_info
from optimal.web.schemas import GameQuery, ListQuery
from optimal.web.service import Shared, outcome

router = APIRouter(prefix="/api")

MAX_WORDS = 100_000
MAX_PAIRS = 250_000_000
"""Answers times guesses: the cells of the pattern table. The largest bundled pair has 221 million."""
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
    openings: list[GameQuery] = Field(description="Those trees again, with their first word as a fixed opening.")
    solved: list[GameQuery] = Field(description="The trees that were solved here, and so can be removed.")
    unfinished: list[GameQuery] = Field(description="The trees that a longer solve may improve on.")
    removed_lists: dict[str, str] = Field(description="The label of each list that can be restored, by its id.")
    removed_trees: list[GameQuery]
    opener_tables: list[GameQuery] = Field(description="The games that have a table of every opener.")
    strategies: list[str]
    time_limit: float
    max_list_bytes: int


class ServerStatus(BaseModel):
    ready: bool = Field(description="False while the kernels load or compile. Searches wait until then.")
    searches: int = Field(description="Running or waiting.")


_list_info = lru_cache(maxsize=64)(list_info)


def _describe(library: Library, name: str) -> ListInfo:
    label, game = library.listed(name)
    label = list_label(game) if name in bundled.NAMES else label
    return ListInfo(id=name, label=label, past=past_info(game.past) if game.past else None, **_list_info(game))


def _queries(choices: Iterable[GameKey]) -> list[GameQuery]:
    return [GameQuery.of(choice) for choice in dict.fromkeys(choices)]


@router.get("/catalog", summary="The lists and trees that this server has", response_model_exclude_unset=True)
def catalog(service: Shared) -> Catalog:
    library, tables = service.library, shipped(opener_tables.PATTERN)
    stored, solved = library.stored(), library.kept()
    openers = {tree.choice: tree.opener for tree in solved} | {
        choice: bundled.opener(*choice[:3])
        for choice in stored
        if choice.words in bundled.NAMES and choice.objective == "total"
    }
    return Catalog(
        start=GameQuery.of(library.first),
        lists=[_describe(library, name) for name in library.ids()],
        trees=_queries([*stored, *(tree.choice for tree in solved)]),
        openings=_queries(choice._replace(opener=word) for choice, word in openers.items() if not choice.opener),
        solved=_queries(tree.choice for tree in solved),
        unfinished=_queries(tree.choice for tree in solved if tree.status == "bounded"),
        removed_lists={name: words.label for name, words in library.added(removed=True).items()},
        removed_trees=_queries(tree.choice for tree in library.kept(removed=True)),
        opener_tables=_queries(tables),
        strategies=["optimal", *STRATEGIES],
        time_limit=service.time_limit,
        max_list_bytes=MAX_LIST_BODY,
    )


@router.get("/status", summary="Whether the solver is ready, and how busy")
async def status(service: Shared) -> ServerStatus:
    return ServerStatus(ready=service.ready.is_set(), searches=len(service.searches) + len(service.solves))


@router.post("/lists", summary="Add a list of answers", openapi_extra={"requestBody": _FILE_BODY})
def add_list(query: Annotated[ListQuery, Query()], request: Request, service: Shared) -> Added:
    """The body is the file itself: text, CSV, JSON, source code, a spreadsheet or Parquet."""
    data = from_thread.run(request.body)
    job = service.uploads.submit(lambda _: _read(service.library, data, query), service.time_limit)
    return outcome(job, request)


@router.delete("/lists/{name}", status_code=204, summary="Remove a list that was added")
def remove_list(name: str, service: Shared) -> None:
    service.library.remove(name)


@router.post("/lists/{name}/restore", status_code=204, summary="Undo the removal of a list")
def restore_list(name: str, service: Shared) -> None:
    service.library.restore(name)


@router.get("/lists/{name}", summary="Download a list")
def download_list(name: str, service: Shared) -> dict[str, list[str] | dict[str, int | float]]:
    """Its `answers`, with their weights if they have any, and its other `guesses`."""
    game = service.library.words(name).game
    weights = {game.display(word): weight for word, weight in (game.weights or {}).items()}
    others = [game.display(word) for word in game.guesses if word not in game.units]
    return {"answers": weights or list(map(game.display, game.answers))} | ({"guesses": others} if others else {})


def _read(library: Library, data: bytes, query: ListQuery) -> Added:
    label = printable(query.name)
    other = None if query.guesses is None else library.words(query.guesses).game
    files: dict[Role, ListFile] = {"answers": ListFile(label, data)}
    if query.guesses_column is not None:
        files["guesses"] = files["answers"]
    notices: list[str] = []
    game = game_from_lists(other, files, Reading.of(query), notices.append)
    answers, words = len(game.answers), len(game.guesses)
    if words > MAX_WORDS or answers * words > MAX_PAIRS:
        raise InputError(
            f"{label} makes a game of {answers:,} answers and {words:,} guesses, but the board takes {MAX_WORDS:,} "
            f"guesses and {MAX_PAIRS:,} pairs of the two. Use a shorter list, or `optimal solve --answers FILE`."
        )
    return Added(**_describe(library, library.add(Words(label, game))).model_dump(), notices=notices)
