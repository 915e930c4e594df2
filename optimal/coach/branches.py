"""Why a guess is good: the colours it can get, and what follows each."""

from dataclasses import dataclass

from optimal.coach.greedy import Greedy
from optimal.coach.position import Position
from optimal.coach.record import Record
from optimal.coach.search import Planner, tree_node
from optimal.game.feedback import is_win, split
from optimal.game.nodes import Node, missed, tally
from optimal.solver.run.budget import Budget
from optimal.tree.strategy import Tree


@dataclass(frozen=True)
class Branch(Record):
    colours: str
    count: int
    probability: float
    follow_up: str | None
    """The next guess. None for the win, and where no strategy was found."""
    expected: float | None
    """The guesses expected after these colours."""
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Explanation(Record):
    guess: str
    status: str
    """Of the follow-ups: optimal, bounded, unproven, or infeasible if the guess cannot guarantee a win, so that
    they play for the most wins."""
    branches: tuple[Branch, ...]
    """Likeliest first."""
    spellings: dict[str, str]


def explain_at(planner: Planner, guess: str, budget: Budget, tree: Tree | None, strategy: Greedy | None) -> Explanation:
    """The branches of a legal guess, followed up by the strategy, by the tree, or else by best play."""
    position = planner.position
    node = tree_node(position, tree)
    status: str
    if strategy is not None:
        node, status = planner.player(strategy).play(guess, budget), "unproven"
    elif tree is not None and node is not None and node.guess == guess:
        status = tree.status
        if tree.objective != position.aim.objective == "total" and missed(node, position.answers, position.turns_left):
            status = "infeasible"
    else:
        plan = planner.after(guess, budget, position.aim.objective)
        status = plan.status
        node = (planner.after(guess, budget, "wins") if status == "infeasible" else plan).root
    branches = [
        _branch(position, colours, group, node.children.get(colours) if node else None)
        for colours, group in split(guess, position.answers).items()
    ]
    branches.sort(key=lambda branch: (-branch.probability, branch.colours))
    words = [guess, *position.answers, *(branch.follow_up for branch in branches if branch.follow_up)]
    return Explanation(guess, status, tuple(branches), position.spellings(words))


def _branch(position: Position, colours: str, group: list[str], child: Node | None) -> Branch:
    mass, answers = position.weigh(group), position.likeliest_first(group)
    follow_up, expected = None, None
    if is_win(colours):
        expected = 0.0
    elif child is not None:
        follow_up, expected = child.guess, tally(child, group, position.game.units).total / mass
    elif len(group) == 1 and position.turns_left > 1:
        follow_up, expected = group[0], 1.0
    return Branch(colours, len(group), mass / position.mass, follow_up, expected, answers)
