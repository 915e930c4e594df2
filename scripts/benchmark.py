"""Time whole processes side by side, and print the tables of docs/performance.md. Run it while nothing else runs.

python scripts/benchmark.py [SECTION]... [--peer PATH] [--baseline PYTHON]

PATH is alex1770/wordle, built. PYTHON has another release installed. Without them, their columns are left empty.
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
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click
from make_games import ordinary_games

import optimal
from optimal import Game
from optimal.base.artifacts import artifact_path
from optimal.game.feedback import split

Command = list[str]


class Rivals(NamedTuple):
    peer: str | None
    baseline: str | None


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: int
    output: str

    @property
    def report(self) -> Any:
        return json.loads(self.output)

    @property
    def result(self) -> str:
        (found, *_) = self.report.get("openers", [self.report]) or [{"status": "infeasible"}]
        if found.get("status") == "infeasible":
            return "none"
        figure = f"misses {found['misses']}" if found.get("misses") else found["total"]
        return f"{found['opener']} {figure}"


def run(command: Command, **environment: str) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        text = output.read()
        if process.returncode != 0 and not (process.returncode == 1 and text):
            raise click.ClickException(f"{' '.join(command)} failed:\n{errors.read()}")
    peak = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return Run(wall, usage.ru_utime + usage.ru_stime, peak, text)


def in_turn(commands: Sequence[Command], rounds: int) -> list[Run]:
    """Run the commands one after another, `rounds` times over, and give each one's medians."""
    results = zip(*([run(command) for command in commands] for _ in range(rounds)), strict=True)
    return [
        Run(median(r.wall for r in runs), median(r.cpu for r in runs), max(r.megabytes for r in runs), runs[0].output)
        for runs in results
    ]


def ours(arguments: str, python: str = sys.executable) -> Command:
    return [python, "-m", "optimal", *arguments.split(), "--json"]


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


def start(rivals: Rivals) -> None:
    header("Command", "Seconds", "MB", "In times `import pyarrow.parquet`", "The baseline's")
    for arguments in "solve", "next audio:BYBBB", "next salet:BYBBB", "review audio shrub crane --words original":
        older = [ours(arguments, rivals.baseline)] if rivals.baseline else []
        imported, own, *other = in_turn([[sys.executable, "-c", "import pyarrow.parquet"], ours(arguments), *older], 15)
        ratios = [f"{result.wall / imported.wall:.2f}" for result in (own, *other)]
        row(f"`{arguments}`", own.wall, own.megabytes, *ratios)


def compiling(rivals: Rivals) -> None:
    header("Command", "Seconds", "The baseline's", "Ratio")
    pythons = filter(None, [sys.executable, rivals.baseline])
    own, *other = (run(ours("solve", python), OPTIMAL_CACHE_DIR=tempfile.mkdtemp(dir=".")).wall for python in pythons)
    row("The first `solve`", own, *other, *(own / seconds for seconds in other))


def peer(rivals: Rivals) -> None:
    if rivals.peer is None:
        return
    header("Job", "Total", "Seconds", "The peer's", "Times faster")
    for label, words, arguments, flags, rounds in [
        ("`solve`", "original", "", "-w salet", 9),
        ("`solve --opener crane`", "original", "--opener crane", "-w crane", 3),
        ("TARSE on `extended`, one thread", "extended", "--opener tarse --threads 1", "-w tarse", 1),
    ]:
        commands = ours(f"solve --words {words} {arguments}"), theirs(rivals.peer, words, f"{flags} -p tree")
        own, other = in_turn(commands, rounds)
        if f"score = {own.report['total']}\n" not in other.output:
            raise click.ClickException(f"The peer's total for {label} is not {own.report['total']}.")
        row(label, own.report["total"], own.wall, other.wall, f"{other.wall / own.wall:.1f}")
    (own,) = in_turn([ours("solve --best-opener")], 3)
    every = 100 * run(theirs(rivals.peer, "original", f"-t guesses,0,100 -s -b {own.report['total'] + 1}")).cpu
    row("`solve --best-opener`, CPU time", own.report["total"], own.cpu, f"{every:,.0f}", f"{every / own.cpu:,.0f}")


_ADVISING = """
import statistics, timeit, optimal
game, rows = optimal.Game.named("original"), ["audio:BYBBB", "strep:BBYGB"]
assert optimal.advise(game, rows).proven
times = timeit.repeat(lambda: optimal.advise(game, rows), number=1, repeat=31)
print(optimal.advise(game, rows).remaining, statistics.median(times))
"""
_REVIEWING = """
import json, time, optimal
game, games = optimal.Game.named("original"), [json.loads(line) for line in open("games.jsonl")][:101]
for number, played in enumerate(games):
    optimal.review(game, played["guesses"], answer=played["answer"])
    started = started if number else time.perf_counter()
print(100 / (time.perf_counter() - started))
"""


def library(rivals: Rivals) -> None:
    header("Job", "Now", "MB", "The baseline", "Times faster")
    pythons = list(filter(None, [sys.executable, rivals.baseline]))
    (left, own), *other = (map(float, run([python, "-c", _ADVISING]).output.split()) for python in pythons)
    versus = [cell for _, seconds in other for cell in (f"{1000 * seconds:.1f} ms", f"{seconds / own:.0f}")]
    row(f"`advise`, {left:.0f} answers left", f"{1000 * own:.2f} ms", "", *versus)
    loops: list[float] = []
    for count in 10_000, 100_000:
        save("games.jsonl", map(json.dumps, ordinary_games(Game.named(), count)))
        loops = loops or [float(run([python, "-c", _REVIEWING]).output) for python in pythons[1:]]
        bulk = run(ours("review --games games.jsonl --words original -o moves.parquet")[:-1])
        versus = [cell for loop in loops for cell in (f"{loop:.1f} a second", f"{count / bulk.wall / loop:.0f}")]
        row(f"`review --games`, {count:,} games", f"{count / bulk.wall:,.0f} a second", bulk.megabytes, *versus)


def searches(rivals: Rivals) -> None:
    rng, extended = random.Random(0), Game.named("extended")
    save("weights.csv", ["word,weight", *(f"{word},{rng.randint(1, 10)}" for word in extended.answers)])
    save("100.txt", rng.sample(extended.guesses, 100))
    save("500.txt", rng.sample(Game.named().guesses, 500))
    save("20.txt", rng.sample(extended.guesses, 20))
    save("2309.txt", Game.named("nyt-2022").answers)
    header("Command", "Result", "Seconds", "CPU seconds", "MB", "The baseline's CPU seconds", "Ratio")
    for arguments, rounds in [
        ("solve --words extended --opener tarse --mode hard", 3),
        ("solve --best-opener", 3),
        ("solve --best-opener --mode hard", 1),
        ("solve --best-opener --max-depth 4", 1),
        ("solve --best-opener --objective wins --max-depth 3", 1),
        ("rank --top 1 --objective wins --max-depth 4 --openers 500.txt", 1),
        ("solve --best-opener --words extended", 1),
        ("solve --best-opener --words extended --answers weights.csv", 1),
        ("rank --all --words nyt-2022 --openers 100.txt", 1),
        ("rank --opening-length 2 --words original --answers 2309.txt", 1),
        ("solve --words all --opener lants --max-depth 8", 1),
        ("rank --words all --below 61038 --openers 20.txt", 1),
    ]:
        pythons = filter(None, [sys.executable, rivals.baseline])
        own, *other = in_turn([ours(arguments, python) for python in pythons], rounds)
        versus = [cell for older in other for cell in (older.cpu, own.cpu / older.cpu)]
        row(f"`{arguments}`", own.result, own.wall, own.cpu, own.megabytes, *versus)


def certificates(rivals: Rivals) -> None:
    header("Certificate", "MB on disk", "Seconds to check", "MB", "The baseline's seconds")
    for name in "original-normal-d6-salet", "large/original-normal-d6", "large/original-normal-d4":
        path = artifact_path(f"certificates/{name}.parquet")
        pythons = filter(None, [sys.executable, rivals.baseline])
        own, *other = in_turn([[*ours("verify", python), "--certificate", str(path)] for python in pythons], 1)
        if not own.report["valid"]:
            raise click.ClickException(f"{name} does not hold.")
        row(f"`{name}`", path.stat().st_size / 1e6, own.wall, own.megabytes, *(older.wall for older in other))


_WARM_UP = "fuzzy:BGBBG"
_IN_NODE = """
import { advise } from "./engine.mjs";
const [mode, ...rows] = process.argv.slice(2);
const times = [];
for (const row of rows) {
  const started = performance.now();
  const { proven } = await advise([row], { mode, time_limit: 2 });
  times.push(proven ? (performance.now() - started) / 1000 : null);
}
console.log(JSON.stringify(times));
"""
_IN_PYTHON = """
import sys, time, optimal
game, times = optimal.Game.named(sys.argv[1], mode=sys.argv[2]), []
for row in sys.argv[3:]:
    started = time.perf_counter()
    optimal.advise(game, [row], threads=1)
    times.append(time.perf_counter() - started)
print(times)
"""


def webassembly(rivals: Rivals) -> None:
    """Every position of three answers or more after five common openers. Each has 2 seconds."""
    header("After a common opener", "Positions", "Median", "Slowest", "Ten slowest, in times native", "Unproven")
    save("ask.mjs", [_IN_NODE])
    for words, mode in product(("daily", "original"), ("normal", "hard")):
        run(ours(f"export {words} --format js -o engine.mjs")[:-1])
        answers, openers = Game.named(words).answers, ("adieu", "audio", "stare", "crane", "house")
        rows = [f"{word}:{key}" for word in openers for key, group in split(word, answers).items() if len(group) > 2]
        times = run(["node", "ask.mjs", mode, _WARM_UP, *rows]).report[1:]
        proven = sorted((seconds, asked) for seconds, asked in zip(times, rows, strict=True) if seconds is not None)
        seconds, slowest = zip(*proven[-10:], strict=True)
        native = run([sys.executable, "-c", _IN_PYTHON, words, mode, _WARM_UP, *slowest]).report[1:]
        unproven = ", ".join(f"`{asked}`" for took, asked in zip(times, rows, strict=True) if took is None)
        figures = proven[len(proven) // 2][0], seconds[-1], sum(seconds) / sum(native)
        row(f"`{words}`, {mode}", len(rows), *figures, unproven)


SECTIONS: dict[str, Callable[[Rivals], None]] = {
    section.__name__: section for section in (start, compiling, peer, library, webassembly, searches, certificates)
}
_EVERY_KERNEL = (
    "solve --best-opener --mode hard --time-limit 3",
    "solve --answers few.txt --certificate proof.parquet",
    "verify --certificate proof.parquet",
    "solve --answers few.txt --objective wins --max-depth 2",
    "rank --answers few.txt --opening-length 2",
)


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--peer", type=click.Path(exists=True, dir_okay=False), metavar="PATH")
@click.option("--baseline", type=click.Path(exists=True, dir_okay=False), metavar="PYTHON")
def main(sections: tuple[str, ...], peer: str | None, baseline: str | None) -> None:
    rivals = Rivals(*(path and str(Path(path).absolute()) for path in (peer, baseline)))
    compileall.compile_dir(Path(optimal.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["OPTIMAL_STATE_DIR"] = folder
        save("few.txt", Game.named().answers[:40])
        for python in filter(None, [sys.executable, rivals.baseline]):
            for arguments in _EVERY_KERNEL:
                run(ours(arguments, python))
        for name in sections or SECTIONS:
            SECTIONS[name](rivals)


if __name__ == "__main__":
    main()
