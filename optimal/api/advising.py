"""`feedback` and `advise`. A lookup starts here, so whatever only a search needs is imported late."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.coach.advice import Advice, advise_at, aim_with_tree
from optimal.coach.greedy import greedy_strategy
from optimal.coach.opening import read_aim
from optimal.coach.position import Rows, locate, require_count
from optimal.coach.search import ADVICE_SECONDS
from optimal.game.aim import Objective, Opening
from optimal.game.alphabet import Letters
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.symbols import can_be_symbol
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.coach.alternatives import Alternatives
    from optimal.coach.branches import Explanation


@dataclass(frozen=True)
class DetailedAdvice(Advice):
    """Advice, with the ranking and the branches if they were asked for."""

    alternatives: Alternatives | None = None
    explanation: Explanation | None = None

    def to_dict(self) -> dict[str, Any]:
        unasked = {key for key in ("alternatives", "explanation") if getattr(self, key) is None}
        return {key: value for key, value in super().to_dict().items() if key not in unasked}


def feedback(guess: str, answer: str, *, letters: Letters = "nfc") -> str:
    """The colours that a guess gets: B is grey, Y yellow and G green. `letters` says what a tile is."""
    both = guess + answer
    if both.isascii() and both.isalpha() and len(both) == 2 * len(answer):  # Bots call this in their inner loops.
        return score(guess.lower(), answer.lower())
    game = Game([answer], letters=letters, symbols="".join(filter(can_be_symbol, both)))
    return score(game.require_word(guess), game.answers[0])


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
) -> DetailedAdvice:
    """The guess to make after these rows: from `tree` or a shipped tree, by a greedy `strategy`, or by search.

    The words of `opener` are advised in turn for as long as the rows keep to them. The `objective` "wins" asks for
    the most wins, which is also what is advised where no win can be guaranteed.
    `top` ranks that many guesses as `alternatives`, and `explain` adds the branches of the guess as `explanation`.
    The advice, the ranking and the branches each get the `time_limit`, which is 5 seconds unless given.
    """
    check_call(game, options)
    greedy = greedy_strategy(strategy, all_guesses, with_tree=tree is not None)
    aim = aim_with_tree(game, read_aim(game, opener, objective), tree)
    if top:
        require_count(top)
    position, using = locate(game, history, aim=aim), resources(options)
    with open_budget(game, options, ADVICE_SECONDS) as budget:
        advice = advise_at(position, budget, tree=tree, strategy=greedy, **using)
    ranked = branches = None
    if top and advice.guess:
        from optimal.coach.alternatives import alternatives, overruled

        # The advice has already shown whether every guess can lose.
        by = aim._replace(objective="wins") if advice.status == "infeasible" and not position.fixed else aim
        with open_budget(game, options, ADVICE_SECONDS) as budget:
            ranked = alternatives(game, position.history, top, first=advice.guess, aim=by, budget=budget, **using)
        if greedy is None and advice.source != "tree":
            with open_budget(game, options, ADVICE_SECONDS) as budget:
                advice = overruled(position, advice, ranked, budget, **using)
    if explain and advice.guess:
        from optimal.coach.branches import explain as branches_of

        with open_budget(game, options, ADVICE_SECONDS) as budget:
            branches = branches_of(
                game, position.history, advice.guess, tree=tree, strategy=greedy, aim=aim, budget=budget, **using
            )
    return DetailedAdvice(**vars(advice), alternatives=ranked, explanation=branches)
