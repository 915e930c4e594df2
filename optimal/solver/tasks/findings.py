"""What a job knows so far."""

from optimal.engine.objective import NO_TREE
from optimal.solver.tasks.claims import PieceStore, ProofPiece
from optimal.solver.tasks.task import Candidates, Finding, Outcome, Pairings, Question, Subtree, Task

NOTHING = Finding()


class Findings:
    """Bounds, trees and claims, by key. Each is true by itself, so any snapshot of them is a sound start."""

    def __init__(self) -> None:
        self.bounds: dict[str, Finding] = {}
        self.trees: dict[str, Subtree] = {}
        self.spent: dict[str, int] = {}  # The work that went into tasks which did not finish.
        self.claims = PieceStore()

    def get(self, asked: Question | Task) -> Finding:
        return self.bounds.get(asked.key, NOTHING)

    def note(self, asked: Question | Task, finding: Finding) -> None:
        key = asked.key
        if finding > self.bounds.get(key, NOTHING):
            self.bounds[key] = finding

    def has_no_tree(self, question: Question) -> bool:
        return self.get(question).bound == NO_TREE

    def tree(self, question: Question) -> Subtree | None:
        return self.trees.get(question.key)

    def tree_cost(self, question: Question) -> int:
        """A cost that is known to be reached, or NO_TREE."""
        finding, tree = self.get(question), self.tree(question)
        return finding.bound if finding.exact else NO_TREE if tree is None else tree.cost

    def keep(self, question: Question, tree: Subtree) -> None:
        """Keep the tree, unless a better one is known."""
        known = self.tree(question)
        if known is None or (tree.cost, not tree.final) < (known.cost, not known.final):
            self.trees[question.key] = tree

    def record(self, task: Task, outcome: Outcome) -> None:
        self.note(task.question, outcome.finding)
        if isinstance(outcome.made, Subtree):
            self.keep(task.question, outcome.made)
        elif isinstance(outcome.made, ProofPiece):
            self.claims.add(outcome.made)
        elif isinstance(outcome.made, Candidates) and task.wants == "bounds":
            key = task.question.key
            for word, bound in outcome.made.bounds.items():
                self.bounds[f"{key} {word}"] = max(Finding(bound), self.bounds.get(f"{key} {word}", NOTHING))
        elif isinstance(outcome.made, Pairings):
            for second, cost in outcome.made.costs.items():
                self.note(task.question._replace(opening=(second,)), Finding(cost, True))
            self.note(task, Finding(outcome.made.others))
        if not outcome.finished:
            self.spent[task.key] = self.spent.get(task.key, 0) + outcome.work
        elif task.width or task.wants == "proof":
            self.note(task, Finding(task.cutoff))

    def forget_below(self, question: Question) -> None:
        """Drop what served only to answer this question."""
        below = question.key + (" " if question.guess is None else ":")
        for shelf in self.bounds, self.trees, self.spent:
            for key in [key for key in shelf if key.startswith(below)]:
                del shelf[key]

    def save_if_due(self) -> None:
        """Called often while a job runs."""
