"""The routes behind the board and the review: each is one call to the coach."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse

from optimal.api import ADVICE_SECONDS, Advice, Alternatives, Explanation, Hint
from optimal.api.advising import advise, alternatives, check_guess, explain, hint, look_up
from optimal.api.looking_up import OPENER_SECONDS, OpenerLookup, has_opener_table, openers
from optimal.api.reviewing import REVIEW_SECONDS, Review, review
from optimal.game.game import Game
from optimal.game.paste import PartRow, parse_paste
from optimal.game.rules import Mode
from optimal.web.library import Library
from optimal.web.schemas import (
    AlternativesQuery,
    ExplainQuery,
    GameQuery,
    HintQuery,
    NextQuery,
    OpenerQuery,
    ReviewQuery,
    RowsQuery,
)
from optimal.web.service import Service, Shared

router = APIRouter(prefix="/api")


@dataclass(frozen=True)
class Pasted:
    rows: tuple[PartRow, ...]
    """Each guess and its colours. Either may be null."""
    mode: Mode | None
    answer: str | None
    whole: bool
    """The rows come from a link, and so are a game from its start."""
    notices: tuple[str, ...]


def _look_up(library: Library, query: NextQuery) -> tuple[Game, dict[str, Any], Advice | None]:
    """The game, the arguments that say how to play it, and the advice if that takes no search."""
    game, is_greedy = library.game(query.choice), query.strategy != "optimal"
    solved = library.solved(query.choice)
    # A search beats an unproven solve once the game is under way.
    is_usable = solved and (solved.status == "optimal" or not query.history) and solved.find(query.history)
    tree = library.given_tree(query.choice) or (solved if is_usable else None)
    how = {**query.aim, "tree": None if is_greedy else tree}
    found = look_up(game, query.history, **how)
    how |= {"strategy": query.strategy, "all_guesses": query.all_guesses and is_greedy}
    return game, how, None if is_greedy and found and found.guess else found


def _advice(query: NextQuery, request: Request, service: Service) -> Advice:
    game, how, advice = _look_up(service.library, query)
    ask = partial(advise, game, query.history, **how)
    return advice or service.search(request, ask, query.time_limit or ADVICE_SECONDS)


@router.post("/next", response_model=Advice, summary="The guess to play next")
def next_guess(query: NextQuery, request: Request, service: Shared) -> JSONResponse:
    """A position in a tree is answered at once. Any other waits its turn for a search."""
    return JSONResponse(_advice(query, request, service).to_dict())


@router.post("/hint", response_model=Hint, summary="Help that stops short of the word")
def give_hint(query: HintQuery, request: Request, service: Shared) -> JSONResponse:
    advice = _advice(query, request, service) if query.level > 1 else None
    return JSONResponse(hint(service.library.game(query.choice), query.history, query.level, advice=advice).to_dict())


@router.post("/explain", response_model=Explanation, summary="The branches of a guess")
def explain_guess(query: ExplainQuery, request: Request, service: Shared) -> JSONResponse:
    """Each colouring that the guess can get, with its answers, its chance and its follow-up."""
    game, how, advice = _look_up(service.library, query)
    guess = check_guess(game, query.history, query.guess)
    ask = partial(explain, game, query.history, guess, **how)
    is_stored = advice and advice.guess == guess
    found = ask() if is_stored else service.search(request, ask, query.time_limit or ADVICE_SECONDS)
    return JSONResponse(found.to_dict())


@router.post("/alternatives", response_model=Alternatives, summary="The best guesses, ranked")
def rank_guesses(query: AlternativesQuery, request: Request, service: Shared) -> JSONResponse:
    """Stored openers come without their worst cases, which take a search each, unless `time_limit` is given."""
    game = service.library.game(query.choice)
    ask = partial(alternatives, game, query.history, query.count, first=query.first, **query.aim)
    usual = 0 if not query.history and has_opener_table(game) else ADVICE_SECONDS
    return JSONResponse(service.search(request, ask, query.time_limit or usual).to_dict())


@router.post("/review", response_model=Review, summary="Each move's loss and luck")
def review_game(query: ReviewQuery, request: Request, service: Shared) -> JSONResponse:
    """Give the game as `history` or as pasted `text`. A share grid marked * turns normal mode into hard.

    A review is the same for either objective: it counts wins wherever none is guaranteed.
    """
    game = service.library.game(query.choice)
    ask = partial(review, game, [*query.history, f"{query.text}\n"], answer=query.answer, opener=query.choice.opener)
    return JSONResponse(service.search(request, ask, query.time_limit or REVIEW_SECONDS).to_dict())


@router.post("/paste", summary="Read any pasted text")
def read_paste(query: RowsQuery, service: Shared) -> Pasted:
    """Typed rows, a share or a link to the board, as the game writes them. Legality is not checked."""
    paste = parse_paste(query.text, service.library.game(query.choice))
    return Pasted(paste.rows, paste.mode, paste.answer, paste.whole, paste.notices)


@router.post("/opening", summary="Check a fixed opening", response_model_exclude_unset=True)
def check_opening(query: GameQuery, service: Shared) -> GameQuery:
    """The same game, with its `opener` as the game spells it."""
    return GameQuery.of(service.library.spelled(query.choice))


@router.get("/opener-table", response_model=OpenerLookup, summary="An opener's place among all")
def look_up_opener(query: Annotated[OpenerQuery, Query()], request: Request, service: Shared) -> JSONResponse:
    """Without `word`, it gives the best. A game that is not among the catalog's `opener_tables` takes a search."""
    game = service.library.game(query.choice)
    ask = partial(openers, game, query.word, top=query.top)
    is_stored = not query.word or has_opener_table(game)
    return JSONResponse((ask() if is_stored else service.search(request, ask, OPENER_SECONDS)).to_dict())
