"""The tools. Their docstrings and parameter descriptions are what the client's model reads."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable
from functools import wraps
from math import inf
from typing import Annotated, Any, Literal, TypeVar

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from optimal import __version__
from optimal.api import ADVICE_SECONDS, looking_up
from optimal.api.advising import advise
from optimal.api.looking_up import OPENER_SECONDS, has_opener_table
from optimal.api.reviewing import REVIEW_SECONDS, review
from optimal.background.process import ask
from optimal.background.tips import best_guess, tips
from optimal.base.errors import InputError, OptimalError
from optimal.base.limits import MAX_DEPTH
from optimal.game.aim import Objective
from optimal.game.cached import current_game
from optimal.game.paste import Rows
from optimal.game.rules import Mode
from optimal.mcp.replies import GameState, Kind, advice_json, game_state, tips_json
from optimal.mcp.strict import StrictServer
from optimal.puzzle.answers import Language
from optimal.puzzle.session import Session

T = TypeVar("T")

INSTRUCTIONS = """\
An exact Wordle solver, and a Wordle game in English and Portuguese.
Colours are strings of G (green: right place), Y (yellow: elsewhere in the word) and B (grey).
For a game played somewhere else, use next_guess and review. look_up_openers ranks any first guess.
To play here, call start_game, then submit_guess until status is won or lost; get_tips helps.
The boards and the daily statistics are the user's own, and a finished daily puzzle cannot be replayed."""

ListName = Annotated[
    Literal["original", "nyt-2022", "extended", "all", "termo", "daily"],
    Field(description="daily is today's real game, and knows past answers. original is 2021's. termo is Portuguese."),
]
ModeName = Annotated[Mode, Field(description="hard: reuse every green and yellow. strict: fit every clue.")]
Depth = Annotated[int, Field(ge=1, le=MAX_DEPTH, description="Most guesses allowed, the winning one included.")]
TimeLimit = Annotated[float, Field(gt=0, le=60, description="Seconds for each search. It then gives its best so far.")]
Item = Annotated[str, Field(max_length=500)]
OpenerText = Annotated[Item | None, Field(description='A fixed opening, played in turn, as in "parse,clint".')]


async def next_guess(
    history: Annotated[
        tuple[Item, ...], Field(max_length=MAX_DEPTH, description='The rows so far, as in ["salet:BYBBB"].')
    ] = (),
    words: ListName = "daily",
    mode: ModeName = "normal",
    max_depth: Depth = 6,
    opener: OpenerText = None,
    objective: Annotated[Objective, Field(description="wins: the best chance to win within max_depth.")] = "total",
    top: Annotated[int, Field(ge=0, le=50, description="Also rank this many of the best guesses.")] = 0,
    explain: Annotated[bool, Field(description="Also give what follows each colouring of the guess.")] = False,
    time_limit: TimeLimit = ADVICE_SECONDS,
) -> dict[str, Any]:
    """The Wordle guess with the fewest expected guesses after a history, and the answers that still fit.

    `word_list` says which game this is for, and `proven` whether the search was exhaustive. `likelihoods` has the
    chance of each candidate, unless they are equal. Words in `also_fit` are not listed answers but fit the colours
    too, so while there are any, no answer is certain.
    """
    game = await asyncio.to_thread(current_game, words, mode, max_depth)
    if not (top or explain or opener is not None or objective != "total"):
        return advice_json(await best_guess(game, history, time_limit))
    asked = {"opener": opener, "objective": objective, "top": top, "explain": explain, "time_limit": time_limit}
    return advice_json(await ask(advise, game, history, seconds=inf, **asked))


async def look_up_openers(
    openers: Annotated[
        tuple[Item, ...], Field(max_length=50, description="First guesses. Leave out for the ten best.")
    ] = (),
    words: ListName = "original",
    mode: ModeName = "normal",
) -> dict[str, Any]:
    """How good a Wordle opener is: its exact total with best play, and its rank among all `count` openers.

    `total` is null if no strategy from that opener wins every game within six guesses. Where no ranking is shipped,
    the openers are searched, and `rank` is null.
    """
    game = await asyncio.to_thread(current_game, words, mode, 6)
    if has_opener_table(game):
        found = await asyncio.to_thread(looking_up.openers, game, openers)
    else:
        found = await ask(looking_up.openers, game, openers, seconds=OPENER_SECONDS)
    return {key: value for key, value in found.to_dict().items() if key != "spread"}


class Tools:
    """The tools that use the saved game, which is not opened until one needs it."""

    def __init__(self, open_session: Callable[[], Session]) -> None:
        self._open_session = open_session
        self._session: Session | None = None
        self._lock = threading.Lock()

    async def review(
        self,
        guesses: Annotated[
            tuple[Item, ...],
            Field(max_length=MAX_DEPTH, description="Words, or WORD:COLOURS rows. Leave out for the game played here."),
        ] = (),
        answer: Annotated[Item | None, Field(description="With bare words and no grid, the last by default.")] = None,
        share: Annotated[str | None, Field(max_length=10_000, description="A pasted share grid.")] = None,
        words: ListName = "daily",
        mode: ModeName = "normal",
        max_depth: Depth = 6,
        opener: OpenerText = None,
        time_limit: TimeLimit = REVIEW_SECONDS,
    ) -> dict[str, Any]:
        """Score each move of a finished or unfinished Wordle game against optimal play.

        `loss` is what a guess cost against the best one, and `luck` what its colours added (negative is
        lucky). Both are in expected guesses, and they add up to `score` less `par`. `skill` is 100 for no loss and 0
        for a wasted turn. `playthrough` is best play on this answer, and `share` is a text with no spoilers.
        """
        rows: Rows
        if guesses or answer or share:
            game, rows = await asyncio.to_thread(current_game, words, mode, max_depth), guesses
        else:
            board = await self._with_session(Session.refresh)
            game, rows = board.game, board.rows
        return (await ask(review, game, rows, answer=answer, share=share, opener=opener, seconds=time_limit)).to_dict()

    async def start_game(
        self,
        kind: Annotated[Kind, Field(description="Only daily puzzles count in the statistics.")] = "daily",
        language: Annotated[Language | None, Field(description="Default: the one in use.")] = None,
        hard: Annotated[bool | None, Field(description="Hard mode. Default: as it was last set.")] = None,
        restart: Annotated[
            bool, Field(description="Drop the guesses of an unfinished board. Practice also gets a new word.")
        ] = False,
    ) -> GameState:
        """Open today's puzzle or a practice game: six guesses at a five-letter word.

        An unfinished board is resumed. A finished practice board is replaced by a new word.
        """

        def start(session: Session) -> None:
            if language is not None:
                session.switch_language(language)
            if kind == "daily":
                session.open_daily()
                if restart and session.board.guesses:
                    session.restart()
            elif restart:
                session.open_practice(new=True)
            else:
                session.start_practice()
            if hard is not None:
                session.set_hard(hard)

        return await self._state_after(start)

    async def get_state(self) -> GameState:
        """The board in play and the daily statistics. The answer is null until the game ends."""
        return await self._state_after(Session.refresh)

    async def submit_guess(
        self, guess: Annotated[Item, Field(description="A five-letter word. Accents are optional.")]
    ) -> GameState:
        """Play a guess on the board. A guess that is refused costs no turn."""
        return await self._state_after(lambda session: session.submit(guess))

    async def switch_language(self, language: Language) -> GameState:
        """Change to the English (en) or Portuguese (pt) board. The other is kept as it is."""
        return await self._state_after(lambda session: session.switch_language(language))

    async def get_tips(
        self,
        top: Annotated[int, Field(ge=1, le=50, description="How many guesses to rank.")] = 5,
        time_limit: TimeLimit = ADVICE_SECONDS,
    ) -> dict[str, Any]:
        """Tips for the board in play, worked out from its colours alone.

        They hold the answers and bits left, the path so far, the best guess with its branches, and the
        ranked alternatives.
        """
        board = await self._with_session(Session.refresh)
        if board.over:
            raise InputError("This game is over. Call review to see how it went, or start_game for another.")
        return tips_json([found async for found in tips(board.game, board.rows, top, time_limit)][-1])

    async def _with_session(self, use: Callable[[Session], T]) -> T:
        def locked() -> T:
            with self._lock:
                self._session = self._session or self._open_session()
                return use(self._session)

        return await asyncio.to_thread(locked)

    async def _state_after(self, move: Callable[[Session], object]) -> GameState:
        def state(session: Session) -> GameState:
            move(session)
            return game_state(session)

        return await self._with_session(state)


def create_server(open_session: Callable[[], Session]) -> MCPServer[None]:
    server = StrictServer("optimal", instructions=INSTRUCTIONS, version=__version__, log_level=None)
    tools = Tools(open_session)

    def add(tool: Callable[..., Awaitable[object]], title: str, *, writes: bool = False, drops: bool = False) -> None:
        @wraps(tool)
        async def call(**arguments: Any) -> object:
            try:
                return await tool(**arguments)
            except OptimalError as error:  # The SDK hides the text of any other exception from the client.
                raise ToolError(str(error)) from None

        hints = ToolAnnotations(read_only_hint=not writes, destructive_hint=drops, open_world_hint=False)
        server.add_tool(call, title=title, description=inspect.getdoc(tool), annotations=hints)

    add(next_guess, "Best next guess")
    add(look_up_openers, "Look up openers")
    add(tools.review, "Review a game")
    add(tools.start_game, "Start or resume a game", writes=True, drops=True)
    add(tools.get_state, "Show the board")
    add(tools.submit_guess, "Play a guess", writes=True)
    add(tools.switch_language, "Switch language", writes=True)
    add(tools.get_tips, "Get tips")
    return server
