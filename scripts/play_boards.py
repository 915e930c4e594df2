"""Play seeded games on several boards, and print the figures of docs/boards.md.

The answers of N boards are drawn game after game by `random.Random(N).choices(sorted(answers), k=N)`. A move's search
ends by its count of work alone, so the games are the same on a busy machine.

    python scripts/play_boards.py 2 4 8 --games 1000 --time-limit 0.25
"""

import json
import math
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean, stdev
from typing import TextIO

import click

from optimal import Game, feedback
from optimal.api.boards import WON, BoardsAdvice, BoardsRow
from optimal.boards.advice import advise_boards
from optimal.solver.run.budget import WORK_A_SECOND, Budget

ENDGAME = 4  # The first turn that counts towards the share of proven positions.


class Player:
    """Follows the advice, and keeps count of how sure and how quick it was."""

    def __init__(self, game: Game, boards: int, seconds: float) -> None:
        self.game, self.boards, self.effort = game, boards, int(seconds * WORK_A_SECOND)
        self.advise = lru_cache(maxsize=None)(self._advise)
        self.asked: Counter[int] = Counter()
        self.proven: Counter[int] = Counter()
        self.seconds: list[float] = []

    def _advise(self, rows: tuple[BoardsRow, ...]) -> BoardsAdvice:
        start = time.process_time()
        advice = advise_boards(self.game, rows, self.boards, Budget(), self.effort)
        self.seconds.append(time.process_time() - start)
        return advice

    def play(self, answers: Sequence[str]) -> list[str]:
        """The guesses, until the game is won or lost."""
        rows: tuple[BoardsRow, ...] = ()
        guesses: list[str] = []
        while not set(answers) <= set(guesses) and (guess := (advice := self.advise(rows)).guess):
            self.asked[advice.turn] += 1
            self.proven[advice.turn] += advice.proven and advice.status != "bounded"
            rows += (BoardsRow(guess, tuple(WON if word in guesses else feedback(guess, word) for word in answers)),)
            guesses.append(guess)
        return guesses


def seeded_answers(game: Game, boards: int, count: int) -> Iterator[list[str]]:
    draw, answers = random.Random(boards), sorted(game.answers)
    return (draw.choices(answers, k=boards) for _ in range(count))


def with_error(values: Sequence[int]) -> str:
    return f"{fmean(values):.3f} ± {stdev(values) / math.sqrt(len(values)):.3f}"


@click.command(help=__doc__)
@click.argument("counts", metavar="BOARDS...", nargs=-1, required=True, type=click.IntRange(2))
@click.option("--games", default=1000, type=click.IntRange(2), show_default=True)
@click.option("--time-limit", default=0.25, show_default=True, help="Each move gets the work of this many seconds.")
@click.option("--words", default="original", show_default=True)
@click.option("--save", type=click.File("x"), help='Write each game as a line of JSON, with "answers" and "guesses".')
@click.option("--against", type=click.File(), multiple=True, help="Such a file from another solver, to compare with.")
def main(
    counts: Sequence[int], games: int, time_limit: float, words: str, save: TextIO | None, against: Sequence[TextIO]
) -> None:
    game = Game.named(words)
    rivals = {
        file.name: {tuple(line["answers"]): len(line["guesses"]) for line in map(json.loads, file)} for file in against
    }
    for boards in counts:
        player = Player(game, boards, time_limit)
        played = [(answers, player.play(answers)) for answers in seeded_answers(game, boards, games)]
        lengths, late = [len(guesses) for _, guesses in played], [turn for turn in player.asked if turn >= ENDGAME]
        lost = sum(not set(answers) <= set(guesses) for answers, guesses in played)
        proven, asked = (sum(tally[turn] for turn in late) for tally in (player.proven, player.asked))
        print(f"{boards} boards, from {played[0][1][0]}: mean {with_error(lengths)}, most {max(lengths)}, lost {lost}")
        print(f"  proven from guess {ENDGAME} on: {proven:,} of {asked:,}")
        print("  by guess:", *(f"{turn}: {player.proven[turn] / count:.1%}" for turn, count in player.asked.items()))
        moves = player.seconds[1:]  # The first also builds the table, and may compile the kernels.
        print(f"  CPU seconds a move: mean {fmean(moves):.3f}, most {max(moves):.2f}", flush=True)
        for name, theirs in rivals.items():
            if pairs := [(theirs[key], len(own)) for answers, own in played if (key := tuple(answers)) in theirs]:
                more = with_error([their - own for their, own in pairs])
                print(f"  {name}: mean {with_error([their for their, _ in pairs])} on {len(pairs)} games, {more} more")
        if save:
            save.writelines(json.dumps({"answers": answers, "guesses": own}) + "\n" for answers, own in played)


if __name__ == "__main__":
    main()
