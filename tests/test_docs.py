"""The docs' examples run as written, and print what their comments say. Their links lead somewhere."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from optimal import load

ROOT = Path(__file__).parents[1]
# The tests do not install this library, so its example is not run.
ELSEWHERE = "polars.read_parquet"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize(
    "page",
    [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if blocks(page, "python")],
    ids=lambda page: page.name,
)
def test_the_python_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    load("original").save("tree.parquet")
    names = {}
    for code in blocks(page, "python"):
        if ELSEWHERE not in code:
            exec(compile(code, page.name, "exec"), names)
            printed = capsys.readouterr().out.splitlines()
            assert set(re.findall(r"^print\(.*\)  # (.*)", code, re.M)) <= set(printed)


@pytest.mark.skipif(shutil.which("node") is None, reason="node is not on PATH")
def test_the_javascript_examples(tmp_path):
    def run(code):
        (tmp_path / "example.mjs").write_text(code, encoding="utf-8")
        done = subprocess.run(["node", "example.mjs"], cwd=tmp_path, capture_output=True, text=True, check=True)
        return done.stdout.splitlines()

    def comment(code):
        return code.rpartition("// ")[2].strip()

    solver, tree = blocks(ROOT / "docs" / "scripting.md", "js")
    (tmp_path / "wordle.mjs").write_text(load("original").export("js"), encoding="utf-8")
    (tmp_path / "tree.json").write_text(load("original").export("json"), encoding="utf-8")
    assert run(solver) == [comment(solver)]
    assert run(f'{tree}console.log(nextGuess(["22220", "00000"]));') == [comment(tree), "undefined"]


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_every_link_has_a_target(page):
    def exists(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not (anchor and target.exists()):
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
        return anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not exists(link)] == []


def test_the_contributor_s_page_names_files_that_exist():
    files = [path.as_posix() for folder in ("optimal", "scripts", "tests") for path in (ROOT / folder).rglob("*.*")]
    page = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w/]+\.(?:pyi?|js))`", page)
    assert len(named) > 50
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
    rows = re.findall(r"(?m)^\| `([\w/]+/)` \|(.*)", page.partition("Some rules are written again")[0])
    placed = [folder + name for folder, text in rows for name in re.findall(r"`([\w/]+\.(?:py|js))`", text)]
    assert len(placed) > 50
    assert [name for name in placed if not (ROOT / "optimal" / name).is_file()] == []
