"""The routes behind the board and the review: each is one call to the coach."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from optimal.api import (
    ADVICE_SECONDS,
    REVIEW_SECONDS,
    Advice,
    Alternatives,
    Explanation,
    Record,
    Review,
    Tree,
    alternatives,
    check_guess,
    explain,
    locate,
    lookup,
    parse_row,
    stored_ranking,
    stored_tree,
    tree_node,
)
from optimal.api.advising import advise
from optimal.api.judging import review
from optimal.api.looking_up import OpenerLookup, openers
from optimal.base.errors import BadRowError
from optimal.game.game import Game
from optimal.game.paste import PartRow, parse_paste
from optimal.game.rules import Mode
from optimal.web.library import Library
from optimal.web.schemas import (
    AlternativesQuery,
    ExplainQuery,
    GameQuery,
    NextQuery,
    OpenerQuery,
    ReviewQuery,
    RowsQuery,
)
from optimal.web.service import Shared

router = APIRouter(prefix="/api")


@dataclass(frozen=True)
class Opener(Record):
    rank: int
    """Equal totals share a rank."""
    opener: str
    total: int | float
    average: float


@dataclass(frozen=True)
class Openers(Record):
    openers: tuple[Opener, ...]
    spellings: dict[str, str]


@dataclass(frozen=True)
class Pasted:
    rows: tuple[PartRow, ...]
    """Each guess and its colours. Either may be null."""
    mode: Mode | None
    answer: str | None
    whole: bool
    """The rows come from a link, and so are a game from its start."""
    notices: tuple[str, ...]


def _tree(library: Library, query: NextQuery) -> Tree | None:
    """The tree to follow instead of the shipped one. A search beats an unproven solve once the game is under way."""
    solved = library.solved(query.choice)
    if solved and solved.game == library.game(query.choice) and (solved.status == "optimal" or not query.history):
        position = locate(solved.game, query.history)
        if tree_node(position, solved):
            return library.given_tree(query.choice) or solved
    return library.given_tree(query.choice)


@router.post("/next", response_model=Advice, summary="The guess to play next")
async def next_guess(query: NextQuery, request: Request, service: Shared) -> JSONResponse:
    """A position in a tree is answered at once. Any other waits its turn for a search."""
    library, greedy = service.library, query.greedy

    def look() -> tuple[Game, Tree | None, Advice | None]:
        game, tree = library.game(query.choice), _tree(library, query)
        found = lookup(game, query.history, tree=tree, aim=library.aim(query.choice))
        return game, tree, found if greedy is None or (found and found.guess is None) else None

    game, tree, advice = await run_in_threadpool(look)
    if advice is None:
        ask = partial(advise, game, query.history, strategy=query.strategy, **service.resources)
        ask = partial(ask, opener=query.choice.opener, objective=query.objective)
        ask = partial(ask, all_guesses=query.all_guesses) if greedy else partial(ask, tree=tree)
        advice = await service.search(request, lambda budget: ask(budget=budget), query.time_limit or ADVICE_SECONDS)
    return JSONResponse(advice.to_dict())


@router.post("/explain", response_model=Explanation, summary="The branches of a guess")
async def explain_guess(query: ExplainQuery, request: Request, service: Shared) -> JSONResponse:
    """Each colouring that the guess can get, with its answers, its chance and its follow-up."""
    library, greedy = service.library, query.greedy

    def look() -> tuple[partial[Explanation], bool]:
        game, aim = library.game(query.choice), library.aim(query.choice)
        position = locate(game, query.history, aim=aim)
        guess = parse_row(game, (query.guess, "G" * game.length), len(position.history))[0]
        check_guess(position.game, position.history, guess)
        tree = _tree(library, query) or stored_tree(position)
        node = None if greedy else tree_node(position, tree)
        ask = partial(explain, game, query.history, guess, tree=tree, strategy=greedy, aim=aim, **service.resources)
        return ask, node is not None and node.guess == guess

    ask, stored = await run_in_threadpool(look)
    if stored:
        found = await run_in_threadpool(ask)
    else:
        found = await service.search(request, lambda budget: ask(budget=budget), query.time_limit or ADVICE_SECONDS)
    return JSONResponse(found.to_dict())


@router.post("/alternatives", response_model=Alternatives, summary="The best guesses, ranked")
async def rank_guesses(query: AlternativesQuery, request: Request, service: Shared) -> JSONResponse:
    """Stored openers come without their worst cases, which take a search each, unless `time_limit` is given."""
    game = await run_in_threadpool(service.library.game, query.choice)
    aim = await run_in_threadpool(service.library.aim, query.choice)
    ask = partial(alternatives, game, query.history, query.count, first=query.first, aim=aim, **service.resources)
    seconds = query.time_limit or (0 if not query.history and stored_ranking(game) else ADVICE_SECONDS)
    found = await service.search(request, lambda budget: ask(budget=budget), seconds)
    return JSONResponse(found.to_dict())


@router.post("/review", response_model=Review, summary="Each move's loss and luck")
async def review_game(query: ReviewQuery, request: Request, service: Shared) -> JSONResponse:
    """Give the game as `history` or as pasted `text`. A share grid marked * turns normal mode into hard.

    A review is the same for either objective: it counts wins wherever none is guaranteed.
    """
    game = await run_in_threadpool(service.library.game, query.choice)
    ask = partial(
        review,
        game,
        [*query.history, f"{query.text}\n"],
        answer=query.answer,
        opener=query.choice.opener,
        **service.resources,
    )
    found = await service.search(request, lambda budget: ask(budget=budget), query.time_limit or REVIEW_SECONDS)
    return JSONResponse(found.to_dict())


@router.post("/rows", summary="Read pasted rows")
def read_rows(query: RowsQuery, service: Shared) -> list[tuple[str, str | None]]:
    """The rows of /api/paste alone, each of which must have its guess."""
    rows = read_paste(query, service).rows
    for index, (guess, colours) in enumerate(rows):
        if guess is None:
            raise BadRowError(index, f"the colours {colours} have no guess. Put each guess beside its colours.")
    return [(guess, colours) for guess, colours in rows if guess]


@router.post("/paste", summary="Read any pasted text")
def read_paste(query: RowsQuery, service: Shared) -> Pasted:
    """Typed rows, a share or a link to the board, as the game writes them. Legality is not checked."""
    paste = parse_paste(query.text, service.library.game(query.choice))
    return Pasted(paste.rows, paste.mode, paste.answer, paste.whole, paste.notices)


@router.get("/openers", response_model=Openers, summary="The stored table of best openers")
def best_openers(query: Annotated[GameQuery, Query()], service: Shared) -> JSONResponse:
    """Empty unless a ranking is shipped for exactly this game. /api/alternatives searches for one."""
    game = service.library.game(query.choice)
    totals = stored_ranking(game)
    ladder, start = list(totals.values()), locate(game)
    rows = tuple(
        Opener(ladder.index(total) + 1, word, game.amount(total), total / start.mass) for word, total in totals.items()
    )
    return JSONResponse(Openers(rows, start.spellings(totals)).to_dict())


@router.get("/opener-table", response_model=OpenerLookup, summary="An opener's place among all")
def look_up_opener(query: Annotated[OpenerQuery, Query()], service: Shared) -> JSONResponse:
    """For the games that /api/catalog lists as `opener_tables`. Without `word`, it gives the best."""
    return JSONResponse(openers(service.library.game(query.choice), query.word).to_dict())
