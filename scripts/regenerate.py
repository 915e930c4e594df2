"""Make the files in artifacts/ again, each with the command that the manifest records.

python scripts/regenerate.py                              everything: about half an hour on two cores
python scripts/regenerate.py termo-normal-d6              just these
python scripts/regenerate.py --check original-normal-d6   make them elsewhere, and compare
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import click
import pyarrow.parquet as pq

from optimal.audit.certificate import read_certificate
from optimal.game.files import atomic_write

ARTIFACTS = Path(__file__).resolve().parent.parent / "artifacts"
MANIFEST = ARTIFACTS / "manifest.json"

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
    "wins/original-normal-d3.parquet": "solve --best-opener --objective wins --max-depth 3 -o",
    "wins/original-normal-d4.parquet": "solve --best-opener --objective wins --max-depth 4 -o",
    "rankings/original-normal-d6.csv": "rank --top 105 -o",
    "rankings/original-hard-d6.csv": "rank --top 101 --mode hard -o",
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
}
NAMES = {file.rpartition(".")[0]: file for file in COMMANDS}
_RECORDED = ("status", "opener", "total", "misses", "max_depth", "min_depth")


def make(file: str, folder: Path) -> tuple[Path, dict[str, Any]]:
    """Run the file's command in `folder`. Returns what it wrote, and its entry for the manifest."""
    made = folder / f"made{Path(file).suffix}"
    command = [sys.executable, "-m", "optimal", *COMMANDS[file].split(), made.name, "--json"]
    environment = os.environ | {"OPTIMAL_STATE_DIR": str(folder)}  # Without the past answers of whoever runs this.
    process = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=False)
    if process.returncode != 0:
        raise click.ClickException(f"The command for {file} failed.")
    report = json.loads(process.stdout)
    entry = {"command": f"optimal {COMMANDS[file]} artifacts/{file}"}
    entry |= {key: report[key] for key in _RECORDED if report.get(key) is not None}
    return made, entry | {"sha256": hashlib.sha256(made.read_bytes()).hexdigest()}


def content(path: Path, file: str) -> object:
    """What a file says. A Parquet file's bytes also depend on the version of PyArrow, and a proof on the threads."""
    if file.startswith("certificates/"):
        proof = read_certificate(path)
        return proof.game, proof.claim
    if path.suffix != ".parquet":
        return path.read_bytes()
    with pq.ParquetFile(path) as table:
        return table.metadata.metadata, table.read().to_pydict()


def install(made: Path, file: str, entry: dict[str, Any]) -> None:
    (ARTIFACTS / file).parent.mkdir(parents=True, exist_ok=True)
    with made.open("rb") as source, atomic_write(ARTIFACTS / file) as target:
        shutil.copyfileobj(source, target)
    entries = (json.loads(MANIFEST.read_bytes())["files"] if MANIFEST.exists() else {}) | {file: entry}
    manifest = {"format_version": 1, "files": {name: entries[name] for name in COMMANDS if name in entries}}
    with atomic_write(MANIFEST) as target:
        target.write(f"{json.dumps(manifest, indent=2)}\n".encode())


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(NAMES)), metavar="[NAME]...")
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a shipped file differs.")
def main(names: tuple[str, ...], check: bool) -> None:
    for file in (NAMES[name] for name in names or NAMES):
        with tempfile.TemporaryDirectory() as folder:
            made, entry = make(file, Path(folder))
            if not check:
                install(made, file, entry)
            elif content(made, file) != content(ARTIFACTS / file, file):
                raise click.ClickException(f"{file} is not what its command makes. Regenerate it.")
        click.echo(f"{file}: {'the same' if check else 'written'}")


if __name__ == "__main__":
    main()
