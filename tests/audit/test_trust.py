"""What docs/certificates.md says must be trusted is what the code uses."""

import ast
import re
import sys
from pathlib import Path

from optimal import audit

FILES = [path for path in Path(audit.__file__).parent.glob("*.py") if path.stem != "__init__"]
SOURCES = [path.read_text(encoding="utf-8") for path in FILES]
PAGE = (Path(__file__).parents[2] / "docs" / "certificates.md").read_text(encoding="utf-8")
SECTION = PAGE.partition("## What you have to trust")[2].partition("\n## ")[0]
NODES = [node for source in SOURCES for node in ast.walk(ast.parse(source))]
IMPORTS = {(node.module, alias.name) for node in NODES if isinstance(node, ast.ImportFrom) for alias in node.names}
IMPORTS |= {(alias.name, "") for node in NODES if isinstance(node, ast.Import) for alias in node.names}


def test_the_page_names_every_file():
    assert sorted(re.findall(r"^\| `(\w+\.py)` ", SECTION, re.MULTILINE)) == sorted(path.name for path in FILES)


def test_the_page_names_all_that_is_taken_from_outside():
    rows = re.findall(r"^\| `([\w/]+/\w+)\.py` \| (.*?) \|", SECTION, re.MULTILINE)
    named = {
        (f"optimal.{file.replace('/', '.')}", name.strip("`")) for file, names in rows for name in names.split(", ")
    }
    assert {pair for pair in IMPORTS if re.match(r"optimal(?!\.audit\.)", pair[0])} == named
    libraries = {module.partition(".")[0] for module, _ in IMPORTS} - sys.stdlib_module_names
    assert libraries == {"optimal", "numpy", "pyarrow"}


def test_the_code_cites_every_rule_and_no_other():
    citations = re.findall(r"\b[Rr]ules? ((?:\d+(?:, | and )?)+)", "".join(SOURCES))
    cited = {number for citation in citations for number in re.findall(r"\d+", citation)}
    assert cited == set(re.findall(r"^\*\*(\d+)\. ", PAGE, re.MULTILINE))
