"""Time whole processes side by side, and print Markdown tables. Run it while nothing else is running.

python scripts/benchmark.py --peer PATH           everything; the peer alone takes about eight minutes
python scripts/benchmark.py openers lookups       just those sections, without the peer's columns
python scripts/benchmark.py --baseline FOLDER     beside another release, checked out there
"""

import compileall
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import chdir
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click

import optimal
from optimal import Game
from optimal.base.artifacts import artifact_path

Command = list[str]


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str

    @property
    def report(self) -> Any:
        return json.loads(self.output)


def run(command: Command, **environment: str) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        text = output.read()
        if process.returncode not in (0, 1) or not (text or command[1] == "-c"):
            raise click.ClickException(f"{' '.join(command)} failed:\n{errors.read()}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(wall, usage.ru_utime + usage.ru_stime, peak, text)


def in_turn(commands: Sequence[Command], rounds: int) -> list[Run]:
    """Run the commands one after another, `rounds` times over, and give each one's medians."""
    results = zip(*([run(command) for command in commands] for _ in range(rounds)), strict=True)
    return [
        Run(median(r.wall for r in runs), median(r.cpu for r in runs), max(r.megabytes for r in runs), runs[0].output)
        for runs in results
    ]


def ours(arguments: str, *more: str) -> Command:
    return [sys.executable, "-m", "optimal", *arguments.split(), *more, "--json"]


def save(name: str, lines: Iterable[str]) -> str:
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return name


def theirs(peer: str, words: str, arguments: str) -> Command:
    game = Game.named(words)
    return [peer, "-a", save("guesses", game.guesses), "-h", save("answers", game.answers), *arguments.split()]


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|")


def openers(peer: str | None) -> None:
    header("One opener, tree written", "Total", "Seconds", "MB", "Peer's seconds", "Ratio")
    for label, words, arguments, peer_arguments, rounds in [
        ("SALET", "original", "--opener salet", "-w salet", 9),
        ("CRANE", "original", "--opener crane", "-w crane", 5),
        ("`extended`, TARSE, one thread", "extended", "--opener tarse --threads 1", "-w tarse", 1),
        ("The same in hard mode", "extended", "--opener tarse --threads 1 --mode hard", "-w tarse -H", 1),
    ]:
        commands = [ours(f"solve --words {words} {arguments}")]
        if peer is None:
            (own,), versus = in_turn(commands, rounds), ("", "")
        else:
            own, other = in_turn([*commands, theirs(peer, words, f"{peer_arguments} -p tree")], rounds)
            if f"score = {own.report['total']}\n" not in other.output:
                raise click.ClickException(f"The peer's total for {label} is not {own.report['total']}.")
            versus = f"{other.wall:.2f}", f"{other.wall / own.wall:.1f}x"
        row(label, own.report["total"], own.wall, round(own.megabytes), *versus)


def on_both(words: str, rounds: int) -> tuple[Run, str]:
    """Start a table of the best opener on two threads and on one. Returns the first, and how they compare."""
    header(f"The best opener on `{words}`", "Seconds", "CPU seconds", "MB")
    two, one = in_turn([ours(f"solve --best-opener --words {words} --threads {count}") for count in (2, 1)], rounds)
    for label, result in ("Two threads", two), ("One thread", one):
        row(label, result.wall, result.cpu, round(result.megabytes))
    return two, f"Two threads are {one.wall / two.wall:.2f}x as fast as one."


def best(peer: str | None) -> None:
    two, summary = on_both("original", 5)
    if peer is not None:
        sample = run(theirs(peer, "original", f"-t guesses,0,100 -s -b {two.report['total'] + 1}"))
        row("The peer, every 100th opener", sample.wall, sample.cpu, round(sample.megabytes))
        summary += f" The peer needs {100 * sample.cpu / two.cpu:,.0f}x the CPU time of two threads."
    print(f"\n{summary}")


def cores(peer: str | None) -> None:
    print(f"\n{on_both('extended', 5)[1]}")


def sweeps(peer: str | None) -> None:
    header("Two threads", "Result", "Seconds", "MB")
    for arguments in (
        "solve --best-opener --mode hard",
        "solve --best-opener --max-depth 4",
        "solve --words all --opener lants --max-depth 8 --time-limit 55",
    ):
        result = run(ours(f"{arguments} --threads 2"))
        found = result.report
        outcome = {
            "optimal": f"{found['opener']} {found['total']}",
            "bounded": f"{found['lower_bound']} to {found['total']}",
            "infeasible": "no tree",
        }[found["status"]]
        row(f"`{arguments}`", outcome, result.wall, round(result.megabytes))


def sharing(peer: str | None) -> None:
    header("`next --words all --max-depth 8 lants:BBBBB`", "Seconds of search", "Seconds in all")
    program = (
        "import sys, time, optimal; game = optimal.Game.named('all', max_depth=8);"
        "optimal.advise(game, ['lants:GGBBB']); started = time.perf_counter();"
        "assert optimal.advise(game, ['lants:BBBBB'], threads=int(sys.argv[1]), time_limit=100).proven;"
        "print(time.perf_counter() - started)"
    )
    rounds = [[run([sys.executable, "-c", program, threads]) for threads in "12"] for _ in range(5)]
    one, two = (median(float(result.output) for result in runs) for runs in zip(*rounds, strict=True))
    row("One thread", one, median(results[0].wall for results in rounds))
    row("Two threads", two, median(results[1].wall for results in rounds))
    print(f"\nTwo threads search {one / two:.2f}x as fast as one.")

    header("LANTS on `all` at depth 8, in runs of 3 seconds", "Lower bound", "Best tree")
    for number in range(1, 31):
        found = run(ours("solve --words all --opener lants --max-depth 8 --time-limit 3 --checkpoint short")).report
        row(f"Run {number}", found["lower_bound"], found["total"])
        if found["status"] == "optimal":
            break


def questions(peer: str | None) -> None:
    header("Two threads", "Result", "Seconds", "MB")
    answers = save("2309", Game.named("nyt-2022").answers)
    pairs = run(ours(f"rank --opening-length 2 --words original --answers {answers} --threads 2"))
    first = pairs.report["openers"][0]
    row("The ten best pairs, 2,309 answers", f"{first['opener']} {first['total']}", pairs.wall, round(pairs.megabytes))
    for depth in 3, 4:
        result = run(ours(f"solve --best-opener --objective wins --max-depth {depth} --threads 2"))
        outcome = f"{result.report['opener']} misses {result.report['misses']}"
        row(f"The most wins within {depth}, every opener", outcome, result.wall, round(result.megabytes))


def beside(baseline: str) -> None:
    header("Command", "Seconds", "The baseline's", "Ratio")
    older = ["env", f"PYTHONPATH={baseline}"]
    run([*older, *ours("solve --best-opener --time-limit 2")])
    for arguments, rounds in [
        ("solve", 9),
        ("solve --opener crane", 5),
        ("solve --words extended --opener tarse --threads 1", 5),
        ("solve --words extended --opener tarse --threads 1 --mode hard", 5),
        ("next salet:BYBBB", 21),
        ("next audio:YBBBB", 5),
        ("next stare:BBBBB", 5),
        ("next audio:YBBBB --mode hard", 5),
        ("review audio shrub crane --answer crane", 5),
        ("solve --best-opener --threads 2", 3),
        ("solve --best-opener --threads 1", 1),
        ("solve --best-opener --mode hard", 1),
        ("solve --best-opener --max-depth 4", 1),
        ("solve --words all --opener lants --max-depth 8 --time-limit 55", 1),
    ]:
        own, other = in_turn([ours(arguments), [*older, *ours(arguments)]], rounds)
        row(f"`{arguments}`", own.wall, other.wall, f"{own.wall / other.wall:.2f}x")


def lookups(peer: str | None) -> None:
    header("Command", "Seconds", "Against", "Ratio")
    rng = random.Random(0)
    save("weighted.csv", ["word,weight", *(f"{word},{rng.randint(1, 10)}" for word in Game.named().answers)])
    weighted = ours("solve --words original --answers weighted.csv --opener salet")
    for label, command, baseline, other, rounds in [
        (
            "`next salet:BYBBB`",
            ours("next salet:BYBBB"),
            "`import pyarrow.parquet`",
            [sys.executable, "-c", "import pyarrow.parquet"],
            31,
        ),
        ("SALET, weights 1 to 10", weighted, "SALET", ours("solve"), 5),
    ]:
        own, base = in_turn([command, other], rounds)
        row(label, own.wall, baseline, f"{own.wall / base.wall:.2f}x")
    for arguments in (
        "next audio:YBBBB",
        "next house:BBBBY",
        "next adieu:BBBYB",
        "next stare:BBBBB",
        "next audio:YBBBB --mode hard",
        "review audio shrub crane --answer crane",
    ):
        row(f"`{arguments}`", in_turn([ours(arguments)], 5)[0].wall, "", "")
    row("`solve`, compiling", run(ours("solve"), OPTIMAL_CACHE_DIR=str(Path("cache").resolve())).wall, "", "")


def weights(peer: str | None) -> None:
    header("The best opener on `extended`", "Result", "CPU seconds", "Of equal weights")
    answers, rng, equal = Game.named("extended").answers, random.Random(0), 0.0
    heavy = set(rng.sample(Game.named("nyt-2022").answers, 550))
    tiers = [14 if word in heavy else 1 for word in answers]
    for label, values in {
        "Equal weights": [1] * len(answers),
        "550 answers weigh 14, the rest 1": tiers,
        "Those, each times 0.8 to 1.2": [round(1000 * tier * rng.uniform(0.8, 1.2)) for tier in tiers],
        "Weights 1 to 10": [rng.randint(1, 10) for _ in answers],
    }.items():
        save("weighted.csv", ["word,weight", *map("{},{}".format, answers, values)])
        result = run(ours("solve --best-opener --threads 2 --words extended --answers weighted.csv"))
        equal = equal or result.cpu
        row(label, f"{result.report['opener']} {result.report['total']}", result.cpu, f"{result.cpu / equal:.2f}x")


def certificates(peer: str | None) -> None:
    header("Certificate", "MB on disk", "Seconds to check", "MB")
    for name in "original-normal-d6-salet", "large/original-normal-d6", "large/original-normal-d4":
        path = artifact_path(f"certificates/{name}.parquet")
        result = run(ours("verify --certificate", str(path)))
        if not result.report["valid"]:
            raise click.ClickException(f"{name} does not hold.")
        row(f"`{name}`", path.stat().st_size / 1e6, result.wall, round(result.megabytes))


def growth(peer: str | None) -> None:
    header("Answers", "TARSE: seconds", "MB", "Best opener: seconds", "MB")
    answers = list(Game.named("extended").answers)
    random.Random(0).shuffle(answers)
    for count in 300, 600, 1200, 2315, len(answers):
        game = f"solve --threads 2 --words extended --answers {save('sample', answers[:count])}"
        one, every = run(ours(f"{game} --opener tarse")), run(ours(f"{game} --best-opener"))
        row(f"{count:,}", one.wall, round(one.megabytes), every.wall, round(every.megabytes))


SECTIONS: dict[str, Callable[[str | None], None]] = {
    section.__name__: section
    for section in (openers, best, cores, sweeps, sharing, questions, lookups, weights, certificates, growth)
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--peer", type=click.Path(exists=True, dir_okay=False, resolve_path=True), help="alex1770/wordle, built.")
@click.option("--baseline", type=click.Path(exists=True, file_okay=False, resolve_path=True), help="Another checkout.")
def main(sections: tuple[str, ...], peer: str | None, baseline: str | None) -> None:
    compileall.compile_dir(Path(optimal.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        run(ours("solve --best-opener --time-limit 2"))  # Compiles the kernels, if they are not cached.
        if baseline is not None:
            beside(baseline)
        for name in sections or (() if baseline else SECTIONS):
            SECTIONS[name](peer)


if __name__ == "__main__":
    main()
