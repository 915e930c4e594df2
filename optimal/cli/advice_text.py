"""The coach's advice as text, for `next` and `play`. It uses no rich, so that a lookup stays quick."""

import textwrap

from optimal.api import Advice, Alternatives, Explanation, percent
from optimal.base.files import amount, counted
from optimal.cli.output import Cell, indented, table, tiles
from optimal.game.game import Game
from optimal.game.nodes import some_words

WORDS_SHOWN = 6


def advice_text(game: Game, advice: Advice, *, with_list: bool = True) -> str:
    if advice.status == "solved":
        return f"Solved in {advice.turn}: {game.capitals(advice.candidates[0])}."
    if advice.guess is None:
        return "\n".join(["Out of guesses.", facts_text(_words_left(game, advice))])
    facts = _words_left(game, advice) + _outlook(game, advice)
    # The proof is about the candidates, so it must not sound like a promise about the other words.
    scope = "" if advice.turn == 1 or not advice.also_fit else " for the listed answers"
    scope = " for the model" if advice.past_summary else scope
    scope = " for the wider list" if advice.widened else scope
    verdict = advice.verdict + scope * (advice.proven and not advice.fixed)
    about = [("Word list", advice.word_list), *([("", advice.past_summary)] if advice.past_summary else [])]
    return f"{game.capitals(advice.guess)}  ({verdict})\n{facts_text(facts + about * with_list)}"


def facts_text(facts: list[tuple[str, str]]) -> str:
    return table([(f"  {label}", text) for label, text in facts], "<<")


def _words_left(game: Game, advice: Advice) -> list[tuple[str, str]]:
    facts = [("Answers left", f"{advice.remaining:,} ({advice.bits:.2f} bits)")]
    if len(set(advice.likelihoods)) > 1:
        likeliest = zip(advice.candidates[:4], advice.likelihoods, strict=False)
        shown = [f"{game.display(word)} {percent(chance)}" for word, chance in likeliest]
        more = advice.remaining - len(shown)
        facts.append(("Likeliest", ", ".join(shown) + f" and {more:,} more" * bool(more)))
    elif advice.turn > 1 or advice.remaining <= WORDS_SHOWN:
        facts.append(("Candidates", some_words(game, advice.candidates, WORDS_SHOWN)))
    if advice.also_fit and (advice.turn > 1 or advice.guess is None):
        facts.append(("Also fit", f"{some_words(game, advice.also_fit, 4)} (valid, not listed)"))
    return facts


def _outlook(game: Game, advice: Advice) -> list[tuple[str, str]]:
    facts = []
    if advice.expected is not None:
        figures = f"total {amount(advice.total)}, worst case {advice.worst}"
        facts.append(("Expected", f"{advice.expected:.4f} guesses from here ({figures})"))
    if advice.status == "bounded" and advice.lower_bound is not None:
        facts.append(("Bound", f"no total is below {amount(advice.lower_bound)}"))
    hedge = ", if the answer is listed" if advice.also_fit and advice.turn > 1 else ""
    if advice.finish:
        turns = [f"{guesses}: {percent(p)}" for guesses, p in enumerate(advice.finish, 1) if p]
        facts.append(("Guesses to win", "  ".join(turns) + hedge * (len(turns) == 1)))
    if advice.win_chance is not None and advice.win_chance < 1:
        facts.append(("Win chance", percent(advice.win_chance) + hedge))
    if advice.missed:
        facts.append(("Missed", some_words(game, advice.missed, WORDS_SHOWN)))
    return facts


def alternatives_text(game: Game, ranking: Alternatives) -> str:
    losing = any(row.misses for row in ranking.guesses)
    rows: list[tuple[Cell, ...]] = []
    for row in ranking.guesses:
        place = None if row.rank is None else f"{'=' * row.tied}{row.rank}"
        figures = row.expected and f"{row.expected:.4f}", row.total, row.worst, f"{row.bits:.2f}"
        chance, groups = (percent(row.win_chance or 0), row.misses), (f"{row.average_group:.1f}", row.largest_group)
        middle = (*chance, *figures) if losing else (*figures, *groups)
        rows.append((place, game.capitals(row.guess), *middle, "yes" if row.can_win else "no"))
    names = "Expected", "Total", "Worst", "Bits"
    headings = ("Win chance", "Misses", *names) if losing else (*names, "Avg group", "Largest")
    more = f"\n{ranking.more_tied:,} more tied with the last." if ranking.more_tied and not losing else ""
    return table([("Rank", "Guess", *headings, "Can win"), *rows], "><>>>>>><") + more


def candidates_text(game: Game, advice: Advice) -> str:
    """Every word that fits: the answers, with their chances if those differ, and then the unlisted words."""
    uneven = len(set(advice.likelihoods)) > 1
    chances = zip(advice.candidates, advice.likelihoods, strict=True)
    lists = {
        "Answers left": [game.display(word) + f"={percent(chance)}" * uneven for word, chance in chances],
        "Valid, not listed": [game.display(word) for word in advice.also_fit if advice.turn > 1],
    }
    return "\n".join(
        indented(f"{label} ({len(words):,}): {' '.join(words)}", "") for label, words in lists.items() if words
    )


def reason_text(game: Game, explanation: Explanation, advice: Advice) -> str:
    """What the guess does, and how that stands against the advice."""
    word, branches = game.capitals(explanation.guess), explanation.branches
    now = sum(branch.probability for branch in branches if branch.expected == 0)
    alone = sum(branch.probability for branch in branches if branch.count == 1) - now
    facts = [f"{word} wins now {percent(now)} of the time." if now else f"{word} cannot win now."]
    if advice.remaining > 1:
        facts.append(
            f"It splits the {advice.remaining:,} answers into {counted(len(branches), 'group')}, the "
            f"largest of {max(branch.count for branch in branches):,}, and leaves just one "
            f"{percent(alone)} of the time."
        )
    if all(branch.expected is not None for branch in branches):
        expected = 1 + sum(branch.probability * (branch.expected or 0) for branch in branches)
        facts.append(f"That comes to {expected:.4f} guesses from here.")
    if explanation.guess != advice.guess and advice.guess and advice.expected is not None:
        facts.append(f"{game.capitals(advice.guess)} takes {advice.expected:.4f}.")
    elif explanation.guess == advice.guess and advice.proven:
        facts.append("No guess wins more often." if advice.missed else "No guess takes fewer.")
    return textwrap.fill(" ".join(facts), 78)


def explanation_text(game: Game, explanation: Explanation, limit: int | None = None) -> str:
    shown = explanation.branches[:limit]
    more = len(explanation.branches) - len(shown)
    rows: list[tuple[Cell, ...]] = [("Colours", "Count", "Chance", "Then", "Expected", "Answers")]
    for branch in shown:
        colours, answers = tiles(game.capitals(explanation.guess), branch.colours), some_words(game, branch.answers, 2)
        then = game.capitals(branch.follow_up) if branch.follow_up else "won" if branch.expected == 0 else "-"
        expected = f"{branch.expected:.3f}" if branch.expected else ""
        rows.append((colours, branch.count, percent(branch.probability), then, expected, answers))
    caveat = {
        "bounded": "\nThe time ran out, so the follow-ups are the best so far.",
        "infeasible": "\nThis guess cannot guarantee a win, so the follow-ups play for the most wins.",
    }.get(explanation.status, "")
    return table(rows, "<>><><") + f"\nand {more} more: `why all` shows them." * bool(more) + caveat
