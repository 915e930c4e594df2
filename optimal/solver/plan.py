"""What a search found. Totals are in units, from the position on, the next guess included."""

from dataclasses import dataclass, field
from typing import Literal

from optimal.game.nodes import Node

SearchStatus = Literal["optimal", "infeasible", "bounded"]


@dataclass(frozen=True)
class Plan:
    """When bounded: the best tree found, if any was, and a total that no tree can beat.

    For the most wins, the tree plays on past the depth limit, and `status` and `lower_bound` are about `missed`.
    """

    status: SearchStatus
    root: Node | None
    total: int | None
    lower_bound: int | None
    missed: int = 0

    @property
    def guess(self) -> str | None:
        return None if self.root is None else self.root.guess


INFEASIBLE = Plan("infeasible", None, None, None)


@dataclass(frozen=True)
class DepthBracket:
    """No tree is shallower than `lower`, and `root` is `upper` deep. With none, `upper` is too deep."""

    lower: int
    upper: int
    root: Node | None


@dataclass(frozen=True)
class Leaders:
    """Guesses with their exact totals, best first. Unless `complete`, others may belong among them."""

    guesses: list[tuple[str, int]]
    complete: bool
    missed: dict[str, int] = field(default_factory=dict)
    """For the most wins: the units that each guess misses, where it misses any. The fewest come first."""
