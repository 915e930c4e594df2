"""Make the files in artifacts/ again, each with the command that the manifest records.

python scripts/regenerate.py                              everything: hours, most of them for openers/ and sweeps/
python scripts/regenerate.py termo-normal-d6              just these
python scripts/regenerate.py --check original-normal-d6   make them elsewhere, and compare

A table of every opener, or the checkpoint of a sweep, is long work. So for one of those at a time:

python scripts/regenerate.py openers/original-hard-d6 --checkpoint run   resume from there, and keep the progress
python scripts/regenerate.py openers/original-hard-d6 --from all.csv     pack what `rank --all -o` wrote
"""

import csv
import gzip
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import click
import pyarrow.parquet as pq

from optimal.audit.certificate import read_certificate
from optimal.base.errors import InputError
from optimal.base.files import write_bytes
from optimal.formats.opener_tables import pack
from optimal.game.daily.past import Past
from optimal.game.game import Game
from optimal.tree.shipped import shipped_tree

ARTIFACTS = Path(__file__).resolve().parent.parent / "artifacts"
MANIFEST = ARTIFACTS / "manifest.json"
_GUESSES = "optimal/game/lists/original-guesses.txt"

# Each file, and the command that writes it to the path that follows. Each tree that the coach looks up comes
# from a search of every opener, and says so in its metadata.
COMMANDS = {
    "original-normal-d6.parquet": "solve --best-opener -o",
    "original-hard-d6.parquet": "solve --best-opener --mode hard -o",
    "original-hard-d5.parquet": "solve --best-opener --mode hard --max-depth 5 -o",
    "nyt-2022-normal-d6.parquet": "solve --best-opener --words nyt-2022 -o",
    "nyt-2022-hard-d6.parquet": "solve --best-opener --words nyt-2022 --mode hard -o",
    "extended-normal-d6.parquet": "solve --best-opener --words extended -o",
    "extended-hard-d6.parquet": "solve --best-opener --words extended --mode hard -o",
    "termo-normal-d6.parquet": "solve --best-opener --words termo -o",
    "termo-hard-d6.parquet": "solve --best-opener --words termo --mode hard -o",
    "daily-normal-d6.parquet": "solve --best-opener --words daily -o",
    "daily-hard-d6.parquet": "solve --best-opener --words daily --mode hard -o",
    "depth/all-normal-d6.parquet": "depth --words all -o",
    "depth/all-hard-d7.parquet": "depth --words all --mode hard -o",
    "wins/original-normal-d3.parquet": "solve --best-opener --objective wins --max-depth 3 -o",
    "wins/original-normal-d4.parquet": "solve --best-opener --objective wins --max-depth 4 -o",
    "openers/original-normal-d6.json.gz": "rank --all -o",
    "openers/original-hard-d6.json.gz": "rank --all --mode hard -o",
    "openers/nyt-2022-normal-d6.json.gz": "rank --all --words nyt-2022 -o",
    "openers/daily-normal-d6.json.gz": "rank --all --words daily -o",
    "certificates/original-normal-d6-salet.parquet": "solve --opener salet --certificate",
    "certificates/original-hard-d6-salet.parquet": "solve --opener salet --mode hard --certificate",
    "certificates/original-hard-d5-palet.parquet": "solve --opener palet --mode hard --max-depth 5 --certificate",
    "certificates/daily-normal-d6-sater.parquet": "solve --words daily --opener sater --certificate",
    "certificates/daily-hard-d6-tarse.parquet": "solve --words daily --opener tarse --mode hard --certificate",
    "certificates/large/original-normal-d6.parquet": "solve --best-opener --certificate",
    "certificates/large/original-normal-d4.parquet": "depth --certificate",
    "certificates/large/original-hard-d6.parquet": "solve --best-opener --mode hard --certificate",
    "certificates/large/daily-normal-d6.parquet": "solve --best-opener --words daily --certificate",
    "certificates/large/all-normal-d5.parquet": "depth --words all --certificate",
    "certificates/large/original-guesses-d6-tarns.parquet": f"solve --answers {_GUESSES} --opener tarns --certificate",
    "certificates/large/all-normal-d6-parte.parquet": "solve --words all --opener parte --certificate",
    "sweeps/original-guesses-d6/tarns.parquet": f"solve --answers {_GUESSES} --opener tarns -o",
    "sweeps/original-guesses-d6/checkpoint.json": f"rank --answers {_GUESSES} --top 1 --checkpoint",
    "sweeps/all-d6/parte.parquet": "solve --words all --opener parte -o",
    "sweeps/all-d6/checkpoint.json": "rank --words all --top 1 --checkpoint",
}
SWEEPS = [file for file in COMMANDS if file.endswith("/checkpoint.json")]
# These are packed from the table that their command writes.
TABLES = {
    "openers/original-normal-d6.json.gz": Game.named("original"),
    "openers/original-hard-d6.json.gz": Game.named("original", "hard"),
    "openers/nyt-2022-normal-d6.json.gz": Game.named("nyt-2022"),
    "openers/daily-normal-d6.json.gz": Game.following(Past()),
}
NAMES = {file.partition(".")[0]: file for file in COMMANDS}
_RECORDED = ("status", "opener", "total", "misses", "max_depth", "min_depth")


def run(file: str, made: Path, *options: str) -> dict[str, Any]:
    """Have the file's command write `made`, in that file's folder. Returns its report."""
    words = [str(ARTIFACTS.parent / word) if word == _GUESSES else word for word in COMMANDS[file].split()]
    command = [sys.executable, "-m", "optimal", *words, made.name, *options, "--json"]
    # Without the defaults and the past answers of whoever runs this.
    environment = {name: value for name, value in os.environ.items() if name not in ("OPTIMAL_WORDS", "OPTIMAL_MODE")}
    environment["OPTIMAL_STATE_DIR"] = str(made.parent)
    process = subprocess.run(command, cwd=made.parent, env=environment, stdout=subprocess.PIPE, check=False)
    if process.returncode != 0:
        raise click.ClickException(f"The command for {file} failed.")
    report: dict[str, Any] = json.loads(process.stdout)
    return report


def make(file: str, folder: Path) -> tuple[Path, dict[str, Any]]:
    """Make the file in `folder`. Returns it, and its entry for the manifest."""
    report = run(file, made := folder / f"made{Path(file).suffix}")
    entry = {"command": f"optimal {COMMANDS[file]} artifacts/{file}"}
    return made, entry | {key: report[key] for key in _RECORDED if report.get(key) is not None}


def make_sweep(file: str, checkpoint: Path) -> tuple[Path, dict[str, Any]]:
    """The same for the checkpoint of a search of every opener, which goes on from whatever that folder holds."""
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    report = run(file, checkpoint)
    entry = {"command": f"optimal {COMMANDS[file]} DIR", "status": report["status"]}
    return checkpoint / "checkpoint.json", entry | {key: report[key] for key in ("open", "lower_bound", "upper_bound")}


def make_table(file: str, folder: Path, checkpoint: Path | None, source: Path | None) -> tuple[Path, dict[str, Any]]:
    """The same for a table of every opener, which is searched for unless `source` has it."""
    game, made = TABLES[file], folder / "made.json.gz"
    if source is None:
        run(file, source := folder / "all.csv", *["--checkpoint", str(checkpoint)] * (checkpoint is not None))
    totals = read_ranking(source)
    try:
        made.write_bytes(pack(game, totals))
    except InputError as error:
        raise click.ClickException(str(error)) from None
    # A CSV file does not name its game, but that of another mode or list would differ from this.
    tree = shipped_tree(game)
    assert tree is not None
    if (total := totals[tree.opener]) != tree.total:
        raise click.ClickException(f"The table gives {tree.opener} {total}, not {tree.total}. It is another game's.")
    entry = {"command": f"optimal {COMMANDS[file]} all.csv", "packed_by": "scripts/regenerate.py", "status": "optimal"}
    no_tree = sum(total is None for total in totals.values())
    return made, entry | {"opener": tree.opener, "total": tree.total, "openers": len(totals), "no_tree": no_tree}


def read_ranking(path: Path) -> dict[str, int | None]:
    """Each opener's total in a table that `rank -o` wrote. None if it has no tree."""
    if path.suffix.lower() == ".parquet":
        rows = pq.read_table(path).to_pylist()
    else:
        rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    if not rows or list(rows[0]) != ["opener", "total"]:
        raise click.ClickException(f"{path} is not a finished, exact ranking by totals. Make it with `rank --all -o`.")
    return {row["opener"]: int(row["total"]) if row["total"] else None for row in rows}


def content(path: Path, file: str) -> object:
    """What a file says. Its bytes also depend on the version of PyArrow or zlib, and a search's on the threads."""
    if file.startswith("certificates/"):
        proof = read_certificate(path)
        return proof.game, proof.claim
    if file in TABLES:
        return gzip.decompress(path.read_bytes())
    if file in SWEEPS:
        return json.loads(path.read_bytes())["findings"]["total@6"]
    if path.suffix != ".parquet":
        return path.read_bytes()
    with pq.ParquetFile(path) as table:
        return table.metadata.metadata, table.read().to_pydict()


def install(made: Path, file: str, entry: dict[str, Any]) -> None:
    write_bytes(ARTIFACTS / file, made.read_bytes())
    entry = entry | {"sha256": hashlib.sha256(made.read_bytes()).hexdigest()}
    entries = (json.loads(MANIFEST.read_bytes())["files"] if MANIFEST.exists() else {}) | {file: entry}
    manifest = {"format_version": 1, "files": {name: entries[name] for name in COMMANDS if name in entries}}
    write_bytes(MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())


@click.command(help=(__doc__ or "").replace("\n\npython", "\n\n\b\npython"))
@click.argument("names", nargs=-1, type=click.Choice(list(NAMES)), metavar="[NAME]...")
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a shipped file differs.")
@click.option("--checkpoint", type=click.Path(resolve_path=True, path_type=Path), metavar="DIR", help="For one file.")
@click.option(
    "--from", "source", type=click.Path(exists=True, dir_okay=False, path_type=Path), metavar="TABLE", help="One table."
)
def main(names: tuple[str, ...], check: bool, checkpoint: Path | None, source: Path | None) -> None:
    long = [*TABLES] if source else [*TABLES, *SWEEPS]
    if (checkpoint and source) or ((checkpoint or source) and not (len(names) == 1 and NAMES[names[0]] in long)):
        raise click.UsageError("Give --checkpoint with the name of one table or sweep, or --from with that of a table.")
    for file in (NAMES[name] for name in names or NAMES):
        with tempfile.TemporaryDirectory() as folder:
            here = Path(folder)
            if file in SWEEPS:
                made, entry = make_sweep(file, checkpoint or here / "run")
            else:
                made, entry = make_table(file, here, checkpoint, source) if file in TABLES else make(file, here)
            if not check:
                install(made, file, entry)
            elif content(made, file) != content(ARTIFACTS / file, file):
                raise click.ClickException(f"{file} is not what its command makes. Regenerate it.")
        click.echo(f"{file}: {'the same' if check else 'written'}")


if __name__ == "__main__":
    main()
