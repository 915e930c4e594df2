"""What each technique is worth: the CPU time of a job with that technique off, in times the time with all on.

python scripts/ablation.py                             each on its own job, as in docs/search.md: about two minutes
python scripts/ablation.py sieve -j best -j weights    one technique on two jobs
python scripts/ablation.py sieve -j all                on every job
"""

import gc
import math
import multiprocessing
import os
import random
import resource
import signal
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from optimal import Game, rank, solve
from optimal.engine.tuning import TECHNIQUES

Job = Callable[..., Any]
SHOWN_BY = {
    "opener": ["ties"],
    "best": ["sieve"],
    "hard": ["caps", "deepening", "scouts", "supersets"],
    "hard-totals": ["compaction", "families", "killers", "members", "memo", "traps"],
    "strict-totals": ["feasibility"],
    "hard-weights": ["rough"],
    "tiers": ["heavy"],
    "wins": ["dominance", "subsets"],
    "large": ["shares"],
}
AT_ONCE = 6  # Techniques that are measured against one run with all on.
CAP = 2  # A run is given up once it has taken this many times as long as with every technique on.


def sweep(game: Game, count: int, *best: str, **options: Any) -> Job:
    """Rank a seeded sample of the openers. The `best` bring the cutoff down, as they would in a whole sweep."""
    return partial(rank, game, openers=[*best, *random.Random(0).sample(game.guesses, count)], **options)


def make_jobs() -> dict[str, Job]:
    original, extended, rng = Game.named("original"), Game.named("extended"), random.Random(0)
    hard, every = original.replace(mode="hard"), Game(original.guesses)
    four = original.replace(max_depth=4)
    neighbours = [word for word in four.guesses if set(word) <= set("alnoprt")]  # They share work, as in a whole sweep.
    weighted = original.replace(weights={word: rng.randint(1, 10) for word in original.answers})
    tiers = original.replace(weights={word: rng.choice([1, 1, 1, 1, 14]) for word in original.answers})
    return {
        "opener": partial(solve, extended, "raise"),
        "best": partial(solve, original),
        "hard": sweep(hard, 1500, below=8123),
        "hard-totals": sweep(hard, 12),
        "strict-totals": sweep(original.replace(mode="strict"), 12),
        "depth-4": sweep(four, 600),
        "weights": sweep(weighted, 1200, "salet", top=1),
        "hard-weights": sweep(weighted.replace(mode="hard"), 400, "salet", top=1),
        "tiers": sweep(tiers, 1200, "salet", top=1),
        "wins": partial(rank, four, 1, openers=["tenor", *neighbours], objective="wins"),
        "large": sweep(every, 3, below=52763),
        "totals": sweep(Game.named("nyt-2022"), 12),
    }


def side_by_side(job: Job, settings: Sequence[str], cap: float = 0) -> list[float]:
    """The job's CPU time under each setting of the switches, or infinity past the cap.

    The runs take turns on one core, in copies of this process, so whatever else slows the machine slows them alike.
    """
    context = multiprocessing.get_context("fork")
    times = context.Array("d", [math.inf] * len(settings))

    def run(index: int) -> None:
        os.environ["OPTIMAL_SWITCHES"] = settings[index]
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
        signal.setitimer(signal.ITIMER_VIRTUAL, cap)
        job(threads=1)
        times[index] = resource.getrusage(resource.RUSAGE_SELF).ru_utime

    children = [context.Process(target=run, args=(index,)) for index in range(len(settings))]
    for child in children:
        child.start()
    for child, setting in zip(children, settings, strict=True):
        child.join()
        if child.exitcode not in (0, -signal.SIGVTALRM):
            raise click.ClickException(f"A job failed with OPTIMAL_SWITCHES={setting}.")
    return times[:]


def measure(name: str, job: Job, techniques: Sequence[str]) -> None:
    (usual,) = side_by_side(job, [""])
    for first in range(0, len(techniques), AT_ONCE):
        some = techniques[first : first + AT_ONCE]
        all_on, *others = side_by_side(job, ["", *(f"{technique}=off" for technique in some)], CAP * usual)
        for technique, time in zip(some, others, strict=True):
            ratio = f"{time / all_on:.2f}" if time < math.inf else f"over {CAP * usual / all_on:.1f}"
            print(f"| `{technique}` | {name} | {all_on:.1f} | {ratio} |", flush=True)


@click.command(help=__doc__)
@click.argument("techniques", nargs=-1, type=click.Choice(list(TECHNIQUES)))
@click.option("--job", "-j", "names", multiple=True, help="This job, or all. Repeat it for several.")
def main(techniques: tuple[str, ...], names: tuple[str, ...]) -> None:
    solve(Game(Game.named("original").answers[:900], mode="hard"), threads=1)  # Loads the kernels, for every copy.
    jobs, techniques = make_jobs(), techniques or TECHNIQUES
    if unknown := set(names) - {*jobs, "all"}:
        raise click.BadParameter(f"There is no job {min(unknown)}. Choose all, or from {', '.join(jobs)}.")
    gc.freeze()
    print("| Off | Job | Seconds with all on | Times that |\n|---|---|--:|--:|")
    for name, job in jobs.items():
        shown = techniques if {name, "all"} & set(names) else () if names else SHOWN_BY.get(name, ())
        if chosen := [technique for technique in shown if technique in techniques]:
            measure(name, job, chosen)


if __name__ == "__main__":
    main()
