"""Play every answer with someone's own player, and hold it to the rules."""

from collections.abc import Callable

from optimal.base.errors import InputError
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.nodes import MAX_TREE_DEPTH, Node, spell
from optimal.game.rules import Row, violation
from optimal.solver.run.budget import Budget, Progress

Bot = Callable[[list[Row]], str]
"""From the rows so far, as (guess, colours), to the next guess."""
Games = dict[str, tuple[Row, ...]]
"""Each answer's rows, the winning one included."""


class PlayerError(InputError):
    """Someone's own player broke a rule, raised an exception or never won. `history` is the game up to then."""

    def __init__(self, problem: str, history: tuple[Row, ...], answer: str) -> None:
        super().__init__(problem, history, answer)
        self.problem = problem
        self.history = list(history)
        self.answer = answer

    def __str__(self) -> str:
        rows = spell(self.history[:8]) + " ..." * (len(self.history) > 8)
        where = f"After {rows}" if rows else "At the start"
        return f"{where}, with the answer {self.answer}, the player {self.problem.rstrip('.')}."


def play_every_answer(game: Game, bot: Bot, budget: Budget, *, remember: bool = False) -> Games:
    """Games go on past the depth limit. With `remember`, the bot is asked only once about each history."""
    if not callable(bot):
        raise TypeError(f"a player is a function from a history to a word, or a Tree, not {type(bot).__name__}")
    games: Games = {}
    said: dict[tuple[Row, ...], str] = {}
    for answer in game.answers:
        rows: tuple[Row, ...] = ()
        while not rows or rows[-1][0] != answer:
            if len(rows) == MAX_TREE_DEPTH:
                raise PlayerError(f"had not won after {MAX_TREE_DEPTH} guesses", rows, answer)
            guess = said.get(rows) or _ask(game, bot, rows, answer)
            if remember:
                said[rows] = guess
            rows = (*rows, (guess, score(guess, answer)))
        games[answer] = rows
        budget.report(Progress("Games", len(games), len(game.answers)))
    return games


def _ask(game: Game, bot: Bot, rows: tuple[Row, ...], answer: str) -> str:
    try:
        reply = bot(list(rows))
    except Exception as error:
        raise PlayerError(f"raised {type(error).__name__}: {error}", rows, answer) from error
    try:
        guess = game.require_guess(reply)
    except InputError as error:
        raise PlayerError(f"made an illegal guess: {error}", rows, answer) from None
    if broken := violation(guess, rows, game.mode):
        raise PlayerError(f"made an illegal guess: {game.capitals(guess)}, where {broken}", rows, answer)
    return guess


def merge(games: Games) -> Node | None:
    """The tree of these games, or None if two of them go different ways from one history."""
    start = Node("")
    for rows in games.values():
        node, last = start, ""
        for guess, colours in rows:
            node, last = node.children.setdefault(last, Node(guess)), colours
            if node.guess != guess:
                return None
    return start.children[""]
