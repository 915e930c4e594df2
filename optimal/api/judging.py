"""`review`, `evaluate` and `compare`: one game, a player's every game, and the greedy strategies, beside best play."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.coach.bots import Bot, play_every_answer
from optimal.coach.compare import COMPARE_SECONDS, Comparison, compare_strategies
from optimal.coach.evaluation import Evaluation, evaluate_games
from optimal.coach.greedy import STRATEGIES, Greedy
from optimal.coach.opening import read_aim, with_aim
from optimal.coach.position import require_count
from optimal.coach.review import REVIEW_SECONDS, Review, review_rows
from optimal.coach.transcript import read_game
from optimal.game.aim import Opening
from optimal.game.game import Game
from optimal.game.paste import Rows
from optimal.game.rules import Mode
from optimal.tree.strategy import Tree


def review(
    game: Game,
    played: Rows,
    *,
    answer: str | None = None,
    share: str | None = None,
    mode: Mode | None = None,
    opener: Opening | None = None,
    **options: Unpack[SearchOptions],
) -> Review:
    """Score each move of a finished or unfinished game. The `time_limit` is 10 seconds unless given.

    `played` is the guesses, with or without their colours, or a pasted text. Missing colours come from the `share`
    grid, or else from the `answer`, which is the last guess if nothing else gives it. A grid marked * turns normal
    mode into hard, unless `mode` is given. The words of `opener` are taken as given, and par is that of playing them.
    On `daily` the game is taken for today's, unless `as_of` or the number in its share names another day.
    """
    check_call(game, options)
    aim = read_aim(game, opener)
    game, rows, answer, notices = read_game(game, played, answer, share, mode)
    with open_budget(game, options, REVIEW_SECONDS) as budget:
        found = review_rows(game, rows, budget, answer=answer, aim=aim, **resources(options))
    return replace(found, notices=(*notices, *found.notices))


def evaluate(
    game: Game, player: Bot | Tree, *, top: int = 10, deterministic: bool = False, **options: Unpack[SearchOptions]
) -> Evaluation:
    """Play every answer with a tree, or with a function from the rows so far to a word, and find its `top` mistakes.

    Each game is played from its start to its end. With `deterministic`, the player is asked once about each
    position instead. An illegal guess, an endless game or an exception in the player raises PlayerError.
    The `time_limit`, 60 seconds unless given, is for the searches that follow the games.
    """
    check_call(game, options)
    if top:
        require_count(top)
    if isinstance(player, Tree):
        player, deterministic = player.next, True
    with open_budget(game, options) as budget:
        games = play_every_answer(game, player, budget, remember=deterministic)
    with open_budget(game, options, COMPARE_SECONDS) as budget:
        return evaluate_games(game, games, top, budget, **resources(options))


def compare(
    game: Game,
    strategies: Iterable[str] = STRATEGIES,
    *,
    opener: Opening | None = None,
    all_guesses: bool = False,
    **options: Unpack[SearchOptions],
) -> Comparison:
    """Play every answer with each greedy strategy, beside the optimum. Without `opener`, each picks its own.

    The `time_limit` is 60 seconds unless given.
    """
    check_call(game, options)
    names = [strategies] if isinstance(strategies, str) else dict.fromkeys(strategies)
    greedy = [Greedy(name, all_guesses) for name in names]
    game, aim = with_aim(game, opener)
    with open_budget(game, options, COMPARE_SECONDS) as budget:
        return compare_strategies(game, greedy, aim=aim, budget=budget, **resources(options))
