"""Advice on one position. A lookup starts here, so whatever only a search needs is imported late."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack, overload

from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.base.errors import InputError, NoAnswerError
from optimal.coach.advice import Advice, advise_at, aim_with_tree, look_up_at, overruled
from optimal.coach.alternatives import Alternatives, rank_guesses
from optimal.coach.branches import Explanation, explain_at
from optimal.coach.greedy import greedy_strategy
from optimal.coach.hints import HINTS, Hint, hint_at
from optimal.coach.opening import read_aim
from optimal.coach.position import Position, legal_guess, locate, require_count
from optimal.coach.search import ADVICE_SECONDS, Planner
from optimal.game.aim import Objective, Opening
from optimal.game.alphabet import Letters
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.paste import Rows
from optimal.game.symbols import can_be_symbol
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.api.boards import BoardsAdvice, TypedRows


def feedback(guess: str, answer: str, *, letters: Letters = "nfc") -> str:
    """The colours that a guess gets: B is grey, Y yellow and G green. `letters` says what a tile is."""
    both = guess + answer
    if both.isascii() and both.isalpha() and len(both) == 2 * len(answer):  # Bots call this in their inner loops.
        return score(guess.lower(), answer.lower())
    game = Game([answer], letters=letters, symbols="".join(filter(can_be_symbol, both)))
    return score(game.require_word(guess), game.answers[0])


@overload
def advise(
    game: Game,
    history: Rows = (),
    *,
    opener: Opening | None = None,
    objective: Objective = "total",
    top: int | None = None,
    explain: bool = False,
    tree: Tree | None = None,
    strategy: str = "optimal",
    all_guesses: bool = False,
    **options: Unpack[SearchOptions],
) -> Advice: ...
@overload
def advise(game: Game, history: TypedRows = (), *, boards: int, **options: Unpack[SearchOptions]) -> BoardsAdvice: ...
def advise(
    game: Game,
    history: Any = (),
    *,
    boards: int = 1,
    opener: Opening | None = None,
    objective: Objective = "total",
    top: int | None = None,
    explain: bool = False,
    tree: Tree | None = None,
    strategy: str = "optimal",
    all_guesses: bool = False,
    **options: Unpack[SearchOptions],
) -> Advice | BoardsAdvice:
    """The guess to make after these rows: from `tree` or a shipped tree, by a greedy `strategy`, or by search.

    The words of `opener` are advised in turn for as long as the rows keep to them. The `objective` "wins" asks for
    the most wins, which is also what is advised where no win can be guaranteed.
    `top` ranks that many guesses as `alternatives`, and `explain` adds the branches of the guess as `explanation`.
    The advice, the ranking and the branches each get the `time_limit`, which is 5 seconds unless given.
    `boards` from 2 to 16 plays that many at once, and gives a `BoardsAdvice`.
    """
    check_call(game, options)
    if boards != 1:
        from optimal.api.boards import advise_on_boards, refuse_one_board_options

        choosing = {"tree": tree, "strategy": strategy, "all_guesses": all_guesses}
        refuse_one_board_options(opener=opener, objective=objective, top=top, explain=explain, **choosing)
        return advise_on_boards(game, history, boards, options)
    greedy = greedy_strategy(strategy, all_guesses, with_tree=tree is not None)
    if top:
        require_count(top)
    planner = Planner(_position(game, history, opener, objective, tree), **resources(options))
    with open_budget(game, options, ADVICE_SECONDS) as budget:
        advice = advise_at(planner, budget, tree, greedy)
    if top and advice.guess:
        # The advice has already shown whether every guess can lose.
        by = "wins" if advice.status == "infeasible" and not planner.position.fixed else advice.objective
        with open_budget(game, options, ADVICE_SECONDS) as budget:
            ranked = rank_guesses(planner, top, advice.guess, by, budget)
        if greedy is None and advice.source != "tree":
            with open_budget(game, options, ADVICE_SECONDS) as budget:
                advice = overruled(planner, advice, ranked, budget)
        advice = replace(advice, alternatives=ranked)
    if explain and advice.guess:
        with open_budget(game, options, ADVICE_SECONDS) as budget:
            advice = replace(advice, explanation=explain_at(planner, advice.guess, budget, tree, greedy))
    return advice


def look_up(
    game: Game,
    history: Rows = (),
    *,
    opener: Opening | None = None,
    objective: Objective = "total",
    tree: Tree | None = None,
) -> Advice | None:
    """As `advise`, where that takes no search: in a tree, or once the game is over. Otherwise None."""
    return look_up_at(_position(game, history, opener, objective, tree), tree)


def alternatives(
    game: Game,
    history: Rows = (),
    count: int = 10,
    *,
    first: str | None = None,
    opener: Opening | None = None,
    objective: Objective = "total",
    **options: Unpack[SearchOptions],
) -> Alternatives:
    """The `count` best guesses, as `advise` ranks them. Among ties `first` leads, so pass the advised guess there."""
    check_call(game, options)
    require_count(count)
    planner = Planner(_position(game, history, opener, objective), **resources(options))
    with open_budget(game, options, ADVICE_SECONDS) as budget:
        return rank_guesses(planner, count, first, objective, budget)


def explain(
    game: Game,
    history: Rows,
    guess: str,
    *,
    opener: Opening | None = None,
    objective: Objective = "total",
    tree: Tree | None = None,
    strategy: str = "optimal",
    all_guesses: bool = False,
    **options: Unpack[SearchOptions],
) -> Explanation:
    """Each colouring that any legal guess can get, and what `advise` would play after it."""
    check_call(game, options)
    greedy = greedy_strategy(strategy, all_guesses, with_tree=tree is not None)
    planner = Planner(_position(game, history, opener, objective, tree), **resources(options))
    guess = legal_guess(planner.position, guess)
    with open_budget(game, options, ADVICE_SECONDS) as budget:
        return explain_at(planner, guess, budget, tree, greedy)


def hint(
    game: Game, history: Rows = (), level: int = 1, *, advice: Advice | None = None, **options: Unpack[SearchOptions]
) -> Hint:
    """Help that stops short of the word: 1 the answers left, 2 a letter to try, 3 the best guess's letters, sorted.

    The guess is that of `advice`, if that is given for these rows.
    """
    check_call(game, options)
    if level not in range(1, HINTS + 1):
        raise InputError(f"There is no hint {level!r}. Ask for one from 1 to {HINTS}.")
    position = locate(game, history)
    if position.over:
        raise NoAnswerError("The game is over, so there is nothing to hint at.")
    if level > 1 and advice is None:
        advice = advise(game, position.history, **options)
    return hint_at(position, advice.guess if advice else None, level)


def check_guess(game: Game, history: Rows, guess: str) -> str:
    """The guess as the game spells it. Raises BadRowError if it is no word, or may not come after these rows."""
    return legal_guess(locate(game, history), guess)


def _position(
    game: Game, history: Rows, opener: Opening | None, objective: Objective, tree: Tree | None = None
) -> Position:
    return locate(game, history, aim=aim_with_tree(game, read_aim(game, opener, objective), tree))
