"""Finding a tree. However its tasks are split, it is the one that the engine's `build_tree` gives in one piece."""

from __future__ import annotations

from collections.abc import Sequence

from optimal.engine.objective import DEPTH, MISSES, NO_TREE, TOTAL
from optimal.game.nodes import Node, tally
from optimal.solver.execute.runner import Runner
from optimal.solver.run.budget import Budget
from optimal.solver.tasks import costs
from optimal.solver.tasks.costs import Sweep, add_up, attempt, find_cost, list_candidates
from optimal.solver.tasks.policy import Policy, Steps, ask, together
from optimal.solver.tasks.task import Question, Subtree, Task

_FEWEST_TO_BOUND = 40  # Fewer guesses are tried sooner than every guess is listed.


def is_built(runner: Runner, question: Question) -> bool:
    """Whether it has its final tree, or is known to have none."""
    tree = runner.findings.tree(question)
    return (tree is not None and tree.final) or runner.findings.has_no_tree(question)


def build(runner: Runner, question: Question, *, smallest_first: bool = False) -> Policy:
    """Find the final tree, or that there is none."""
    if is_built(runner, question):
        return
    if question.guess is not None:
        yield from _build_groups(runner, question, smallest_first or question.objective == DEPTH)
    elif question.objective == MISSES:
        yield from _build_with_misses(runner, question)
    else:
        cutoff = 1 if question.objective == DEPTH else min(NO_TREE, runner.findings.tree_cost(question) + 1)
        if not (yield from attempt(runner, Task(question, cutoff, "tree"))):
            yield from _build_by_sweep(runner, question)


def build_at_once(runner: Runner, question: Question, budget: Budget) -> bool:
    """Most trees are built sooner than threads are started. Try that, on this thread, and say whether it is done."""
    if question.objective != TOTAL or question.opening or runner.cluster or is_built(runner, question):
        return False
    patience = costs.SPLIT_WORK // (4 if runner.workspace.threads <= 2 else 16)  # The other threads idle meanwhile.
    task = Task(question, NO_TREE, "tree", budget.share(1 / 4).work_left(patience))
    outcome = runner.do(task)
    # Where a guess has no tree, callers need to know which of its groups has none.
    if done := outcome.finished and (question.guess is None or outcome.made is not None):
        runner.findings.record(task, outcome)
    return done


def _build_by_sweep(runner: Runner, question: Question) -> Policy:
    findings = runner.findings
    sweep = Sweep(runner, question, min(NO_TREE, findings.tree_cost(question) + 1))
    yield from sweep.run()
    if sweep.leaders:
        chosen = question.with_guess((yield from preferred(sweep)))
        yield from build(runner, chosen)
        findings.keep(question, findings.trees[chosen.key])
    if question.history:  # What is known of the first guesses may serve a ranking.
        findings.forget_below(question)


def _build_with_misses(runner: Runner, question: Question) -> Policy:
    """Where nothing is missed, or everything, only the guesses are left to count."""
    findings = runner.findings
    yield from find_cost(runner, question, NO_TREE)
    loss = findings.get(question).bound
    if loss and question.turns:
        yield from _build_by_sweep(runner, question)
        return
    counted = runner.workspace.overtime(question) if loss else question._replace(objective=TOTAL)
    yield from build(runner, counted)
    if not (tree := findings.tree(counted)):  # Not even overtime is enough, so any tree will do.
        yield from ask(Task(question, NO_TREE, "tree", width=1))
    findings.keep(question, Subtree((tree or findings.trees[question.key]).root, loss, True))


def _build_groups(runner: Runner, question: Question, smallest_first: bool) -> Policy:
    groups, failed = runner.workspace.groups(question), False

    def one(group: Question) -> Policy:
        nonlocal failed
        yield from build(runner, group)
        failed |= runner.findings.has_no_tree(group)

    try:
        if add_up(runner, question, groups).bound < NO_TREE:
            yield from together(map(one, groups[:: -1 if smallest_first else 1]), lambda: failed)
    finally:
        gather(runner, question, groups)


def gather(runner: Runner, question: Question, groups: Sequence[Question]) -> None:
    """Note what its groups' bounds and trees add up to for a guess."""
    assert question.guess is not None
    add_up(runner, question, groups)
    trees = {group.history[-1][1]: tree for group in groups if (tree := runner.findings.tree(group))}
    if len(trees) == len(groups):
        root = Node(runner.workspace.word(question.guess), {colours: tree.root for colours, tree in trees.items()})
        cost = runner.workspace.price(question) + sum(tree.cost for tree in trees.values())
        runner.findings.keep(question, Subtree(root, cost, all(tree.final for tree in trees.values())))


def preferred(sweep: Sweep) -> Steps[str]:
    """Of the guesses that tie for best: the first, by the rule for ties, of those with the smallest worst case;
    or, if they tie in misses, with the fewest guesses."""
    runner, question, cost = sweep.runner, sweep.question, sweep.leaders[0][1]
    words = runner.workspace.in_tie_order(question, [word for word, _ in sweep.leaders])
    if len(words) > 1 and question.objective == MISSES:
        return (yield from fewest_guesses(runner, question, words))[0][0]
    if len(words) > 1 and question.objective == TOTAL:
        average = -(-cost // runner.workspace.price(question))
        for turns in range(average, question.turns):
            for word in words:
                shallower = question._replace(limit=len(question.history) + turns, guess=word)
                yield from find_cost(runner, shallower, cost + 1)
                if runner.findings.get(shallower) == (cost, True):
                    return word
    return words[0]


def fewest_guesses(runner: Runner, question: Question, words: list[str], keep: int = 1) -> Steps[list[tuple[str, int]]]:
    """Of guesses that miss equally, the `keep` whose trees have the least totals, with those. Earlier words win ties.
    A fixed pair is written as "parse,clint".

    A tree that plays on for its misses is one of those with no depth limit, so their least total is a bound.
    """
    workspace, findings = runner.workspace, runner.findings
    free = workspace.overtime(question)._replace(opening=())
    bounds = (yield from list_candidates(free)).bounds if len(words) >= _FEWEST_TO_BOUND else {}
    best: list[tuple[int, int, str]] = []

    def playing(position: Question, word: str) -> Question:
        first, *fixed = word.split(",")
        return position._replace(guess=first, opening=tuple(fixed) or position.opening)

    for bound, place, word in sorted((bounds.get(word, 0), place, word) for place, word in enumerate(words)):
        if len(best) == keep:
            cutoff = best[-1][0] + (place < best[-1][1])
            if bound < cutoff:
                yield from find_cost(runner, playing(free, word), cutoff)
            if bound >= cutoff or cutoff <= findings.get(playing(free, word)).bound:
                continue
        yield from build(runner, chosen := playing(question, word))
        total = tally(findings.trees[chosen.key].root, workspace.answers_of(question), workspace.game.units).total
        best = sorted([*best, (total, place, word)])[:keep]
    return [(word, total) for total, _, word in best]
