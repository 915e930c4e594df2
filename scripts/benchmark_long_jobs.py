"""Time samples of the longest jobs beside release bbe0208, on one thread. Run it while nothing else is running.

python scripts/benchmark_long_jobs.py FOLDER           that release is checked out there; about 20 minutes
python scripts/benchmark_long_jobs.py FOLDER totals    just this job
"""

import random
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir

import click
from benchmark import Command, header, ours, row, run, save

from optimal import Game
from optimal.engine.questions import NO_TREE
from optimal.tree.shipped import artifact_path

# That release has no `rank --openers`, so this does what its sweep would for each opener. It prints the totals.
_THEIR_SWEEP = """
import sys
from optimal import Game
from optimal.solver.run.budget import Budget
from optimal.solver.crew import Crew

answers, guesses, openers = (open(name).read().split() for name in sys.argv[1:4])
crew, cutoff = Crew(Game(answers, guesses), threads=1, long_job=True), int(sys.argv[4])
crew.prepare_sweep(Budget())
numbers = sorted(crew.engine.guess_number[word] for word in openers)
print(sorted(total for number in numbers if (total := crew.searcher().guess_cost(crew.start, number, cutoff)) < cutoff))
"""


def sample(older: Command, label: str, game: Game, count: int, below: int = NO_TREE) -> None:
    files = [save("answers", game.answers), save("guesses", game.guesses)]
    files.append(save("openers", random.Random(0).sample(game.guesses, count)))
    options = "rank --answers answers --guesses guesses --openers openers --threads 1"
    options += f" --below {below}" if below < NO_TREE else ""
    own, other = run(ours(options)), run([*older, sys.executable, "-c", _THEIR_SWEEP, *files, str(below)])
    if str([entry["total"] for entry in own.report["openers"]]) != other.output.strip():
        raise click.ClickException(f"{label}: the two releases differ.")
    row(f"{label}, {count} random openers", own.cpu, other.cpu, f"{other.cpu / own.cpu:.2f}x")


def both(older: Command, label: str, arguments: str, key: str) -> None:
    own, other = run(ours(arguments)), run([*older, *ours(arguments)])
    if own.report[key] != other.report[key]:
        raise click.ClickException(f"{label}: the two releases differ.")
    row(label, own.cpu, other.cpu, f"{other.cpu / own.cpu:.2f}x")


def totals(older: Command) -> None:
    sample(older, "Exact totals on `nyt-2022`", Game.named("nyt-2022"), 100)


def all_words(older: Command) -> None:
    sample(older, "The 12,972 as answers, below 52897", Game(Game.named("original").guesses), 24, 52897)


def checker(older: Command) -> None:
    path = artifact_path("certificates/large/original-normal-d6.parquet")
    both(older, "Checking that no opener beats 7920", f"verify --certificate {path} --threads 1", "valid")


def original(older: Command) -> None:
    both(older, "The best opener on `original`", "solve --best-opener --threads 1", "total")


def extended(older: Command) -> None:
    both(older, "The best opener on `extended`", "solve --best-opener --words extended --threads 1", "total")


JOBS: dict[str, Callable[[Command], None]] = {
    job.__name__: job for job in (totals, all_words, checker, original, extended)
}


@click.command(help=__doc__)
@click.argument("baseline", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
def main(baseline: str, jobs: tuple[str, ...]) -> None:
    older = ["env", f"PYTHONPATH={baseline}"]
    small = artifact_path("certificates/original-normal-d6-salet.parquet")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for release in [], older:  # Compiles the kernels, if they are not cached.
            run([*release, *ours("rank --mode hard --max-depth 3")])
            run([*release, *ours(f"verify --certificate {small}")])
        header("Job", "CPU seconds", "At bbe0208", "Times less")
        for name in jobs or JOBS:
            JOBS[name](older)


if __name__ == "__main__":
    main()
