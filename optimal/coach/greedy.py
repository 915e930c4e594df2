"""The greedy baselines: strategies that look one guess ahead and ignore the depth limit."""

from dataclasses import dataclass

from optimal.base.errors import InputError

STRATEGIES = ("frequency", "entropy", "minimax", "expected-size")


@dataclass(frozen=True)
class Greedy:
    """A greedy strategy. It guesses among the remaining answers, or with `all_guesses` any legal word.

    | Name | Takes the guess with |
    |---|---|
    | `frequency` | the letters that are commonest in their positions |
    | `entropy` | the most bits of information |
    | `minimax` | the smallest largest group |
    | `expected-size` | the smallest expected group |

    Answers count by their weights. Ties go to a guess that can win, then the likelier, then alphabetically.
    """

    name: str
    all_guesses: bool = False

    def __post_init__(self) -> None:
        if self.name not in STRATEGIES:
            raise InputError(f"There is no strategy {self.name!r}. Choose from {', '.join(STRATEGIES)}.")


def greedy_strategy(name: str, all_guesses: bool, *, with_tree: bool = False) -> Greedy | None:
    """The strategy of this name, or None for "optimal"."""
    if name != "optimal" and with_tree:
        raise InputError("--tree and --strategy each choose the guess. Give only one of them.")
    if name != "optimal":
        return Greedy(name, all_guesses)
    if all_guesses:
        raise InputError("--all-guesses is for a greedy strategy. Add --strategy, or leave it out.")
    return None
