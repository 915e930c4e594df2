"""`optimal pairdle`: make, play and solve boards whose tiles are letter pairs."""

import secrets
import textwrap
from collections.abc import Iterable
from typing import Any

import click

from optimal.api import percent
from optimal.base.errors import InputError, notice
from optimal.base.files import counted
from optimal.cli.options import combined, json_option, one_of, search_options
from optimal.cli.output import coloured, guesses, histogram, indented, report, say
from optimal.cli.prompts import LEAVING, complain, typed_lines
from optimal.game.feedback import score
from optimal.game.nodes import figures_text
from optimal.pairdle.board import TURNS, PairBoard, pairs
from optimal.pairdle.deal import LEVELS, Deal, deal
from optimal.pairdle.rows import parse_rows, spell, split_arguments
from optimal.pairdle.solving import NamedRow, Solution, solve_board

_LEVEL_NAMES = {**{name: name for name in LEVELS}, **{str(length): name for name, length in LEVELS.items()}}
_BACKGROUNDS = {"blue": "blue", "red": "red", "grey": "bright_black"}
_FRESH_SEEDS = 10**9

_any_arrangement = click.option(
    "--any-arrangement", is_flag=True, help="Allow any arrangement of the tiles as a guess, not only words."
)
_board_options = combined(
    click.option(
        "--level",
        type=one_of(list(_LEVEL_NAMES)),
        default="easy",
        show_default=True,
        callback=lambda _context, _parameter, name: _LEVEL_NAMES[name],
        help="The length of the words: easy is 6 letters, medium 8 and hard 10.",
    ),
    click.option(
        "--seed",
        type=int,
        metavar="N",
        default=lambda: secrets.randbelow(_FRESH_SEEDS),
        help="The same seed and level give the same board. Default: a random one.",
    ),
)


@click.group("pairdle")
def command() -> None:
    """Make and solve puzzles whose tiles are letter pairs.

    Four words are cut into pairs, and one of them is the answer. Each pair of a guess comes back blue (the right
    box), red (another box) or grey, and there are six guesses.
    """


@command.command("solve")
@click.argument("arguments", metavar="TILE... [GUESS:COLOURS]...", nargs=-1, required=True)
@_any_arrangement
@click.option("--whole-words", is_flag=True, help="Use the rule that the tiles are four whole words.")
@search_options
@json_option
def solve(arguments: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Find every word that the tiles spell, and prove the best strategy.

    Give all 12, 16 or 20 tiles, then any rows played so far. Write the colours as blue, red and grey, or as 2, 1
    and 0. Letters keep their Wordle meaning: G is the right box, Y another box, and B is grey, not blue.

    \b
      optimal pairdle solve ba na na ca st le wi nd ow si ng er
      optimal pairdle solve ba na na ca st le wi nd ow si ng er banger:grey,grey,blue
    """
    tiles, rows = split_arguments(arguments)
    board = PairBoard(tiles)
    history = parse_rows(board, rows)
    solution = solve_board(board, history, **options)
    for number, (guess, _) in enumerate(history, 1):
        if guess not in board.words and not options["any_arrangement"]:
            notice(f"Row {number}: {guess.upper()} is not in the dictionary; it was taken as typed.")
    text = _paragraphs(solution, options["any_arrangement"], options["whole_words"])
    report(as_json, solution.to_dict(), *text, is_no=solution.status in ("infeasible", "lost"))


@command.command("new")
@_board_options
@click.option("--reveal", is_flag=True, help="Also show the answer and the four source words.")
@json_option
def new(level: str, seed: int, reveal: bool, as_json: bool) -> None:
    """Make a board from common words, and rate it by the guesses that best play needs."""
    dealt = deal(LEVELS[level], seed)
    best = solve_board(dealt.board)
    rating = {key: best.to_dict()[key] for key in ("status", "answers", "total", "average", "max_depth")}
    data = {"tiles": dealt.board.tiles, "level": level, "seed": seed} | rating
    rating_text = (
        f"Rating: {best.average:.4f} guesses with optimal play, over the {len(best.words)} words that the tiles spell."
    )
    if reveal:
        data |= {"answer": dealt.answer, "sources": dealt.sources}
        ending = f"Answer: {dealt.answer.upper()}, from {', '.join(dealt.sources)}."
    else:
        ending = f"Play it: optimal pairdle play --level {level} --seed {seed}"
    report(as_json, data, _board_text(dealt.board, level, seed), f"{rating_text}\n{ending}")


@command.command("play")
@_board_options
@_any_arrangement
def play(level: str, seed: int, any_arrangement: bool) -> None:
    """Play a new board, a guess a line, then see how best play would have gone."""
    dealt = deal(LEVELS[level], seed)
    say(_board_text(dealt.board, level, seed), "Blue is the right box, and red another box. `quit` leaves.")
    board, played = dealt.board, list[str]()
    for line in typed_lines(lambda: f"Guess {len(played) + 1} of {TURNS}: "):
        if line.lower() in LEAVING:
            return
        try:
            guess = board.require_guess(line)
        except InputError as error:  # A slip costs no turn.
            complain(error)
            continue
        if not (any_arrangement or guess in board.words):
            complain(f"{guess.upper()} is not in the dictionary. Guess a word, or play with --any-arrangement.")
            continue
        played.append(guess)
        click.echo(f"  {_row(NamedRow(guess, spell(score(board.encode(guess), board.encode(dealt.answer)))))}")
        if guess == dealt.answer or len(played) == TURNS:
            outcome = f"Solved in {len(played)}" if guess == dealt.answer else "Out of guesses"
            click.echo(f"\n{outcome}: {dealt.answer.upper()}. The board came from {', '.join(dealt.sources)}.")
            click.echo(_par_text(dealt, any_arrangement))
            return


def _par_text(dealt: Deal, any_arrangement: bool) -> str:
    lines = []
    for whole_words, who in (False, "Optimal play"), (True, "Knowing that the tiles are four whole words, it"):
        best = solve_board(dealt.board, any_arrangement=any_arrangement, whole_words=whole_words)
        rows = next(line.rows for line in best.tree or () if line.answer == dealt.answer)
        path = [*(row.guess for row in rows), dealt.answer]
        lines.append(
            f"{who} takes {len(path)} ({', '.join(path)}): {best.average:.4f} on average and {best.max_depth} at most, "
            f"over the {len(best.candidates)} words that can {'be one of them' if whole_words else 'be spelt'}."
        )
    return "\n".join(textwrap.fill(line, 78) for line in lines)


def _board_text(board: PairBoard, level: str, seed: int) -> str:
    grid = textwrap.wrap("  ".join(board.tiles).upper(), 4 * 4)
    title = f"Pairdle, {level}, seed {seed}: find a word of {board.boxes} pairs."
    return "\n".join([title, "", *(f"  {line}" for line in grid)])


def _row(step: NamedRow) -> str:
    """Coloured tiles on a terminal, and always the colours by name."""
    colours = step.colours.split(",")
    if not coloured():
        return f"{' '.join(pairs(step.guess)).upper()}  {step.colours}"
    styled = (
        click.style(f" {tile} ", "bright_white", _BACKGROUNDS[colour], bold=True)
        for tile, colour in zip(pairs(step.guess.upper()), colours, strict=True)
    )
    return f"{' '.join(styled)}  {step.colours}"


def _listed(heading: str, words: Iterable[str]) -> str:
    return indented(f"{heading}: {', '.join(words)}", "")


def _paragraphs(solution: Solution, any_arrangement: bool, whole_words: bool) -> Iterable[str]:
    yield _listed(f"The tiles spell {counted(len(solution.words), 'word')}", solution.words or ["none"])
    yield "\n".join(f"  {_row(step)}" for step in solution.history)
    if solution.status == "solved":
        yield f"Solved in {len(solution.history)}: {solution.candidates[0].upper()}."
        return
    if solution.history or whole_words:
        yield _listed(f"{counted(len(solution.candidates), 'word')} left", solution.candidates)
    yield _verdict(solution, "any arrangement of the tiles" if any_arrangement else "words")
    if solution.tree and solution.distribution and len(solution.candidates) > 1:
        yield f"Answers by number of guesses\n{histogram(solution.distribution)}"
        paths = ([*(f"{row.guess}:{row.colours}" for row in line.rows), line.answer] for line in solution.tree)
        yield "\n".join(["The way to each answer", *(f"  {'  '.join(path)}" for path in paths)])


def _verdict(solution: Solution, allowed: str) -> str:
    if solution.status == "lost":
        return "Out of guesses."
    unfinished = f"No strategy has a total below {solution.lower_bound}. Raise --time-limit to go further."
    if solution.guess is None:
        return f"Bounded: the time ran out before any tree was found.\n{unfinished}"
    guess = " ".join(pairs(solution.guess)).upper()
    if solution.win_chance is not None:
        left = guesses(TURNS - len(solution.history))
        verdict = "wins most often" if solution.proven else "the most wins found in the time"
        return f"{guess}: {verdict}, {percent(solution.win_chance)} of the time.\nNo win is certain with {left} left."
    figures = figures_text(solution.total, solution.average, solution.max_depth)
    headline = f"{guess}: {figures}{' from here' * bool(solution.history)}"
    if solution.status == "bounded":
        return f"{headline}\nBounded: the time ran out, and this is the best tree found.\n{unfinished}"
    return f"{headline}\nProven optimal: no strategy that guesses {allowed} has a lower total."
