"""`optimal serve`, as a command."""

import signal
import subprocess
import sys

import httpx
import pytest
from click.testing import CliRunner

from optimal import Game, solve
from optimal.cli.main import main
from tests.web.serving import SMALL


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    result = CliRunner().invoke(main, ["serve"])
    assert result.exit_code == 2
    assert "'web' extra" in result.stderr


def test_a_port_in_use_gets_one_line(server):
    result = CliRunner().invoke(main, ["serve", "--port", str(server.listener.getsockname()[1])])
    assert result.exit_code == 2
    assert result.stderr.count("\n") == 1
    assert "--port" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_it_serves_a_tree_on_loopback_until_ctrl_c(tmp_path, state_folder):
    solve(Game(SMALL), "bills").tree.save(tmp_path / "mine.parquet")
    # A shell starts its background jobs with Ctrl-C ignored, and children inherit that.
    code = "import signal, optimal.cli.main as m; signal.signal(signal.SIGINT, signal.default_int_handler); m.main()"
    command = [sys.executable, "-c", code, "serve", "--port", "0", "--tree", tmp_path / "mine.parquet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(word for word in process.stdout.readline().split() if word.startswith("http"))
            catalog = httpx.get(f"{url}api/catalog", timeout=60, trust_env=False).json()
        finally:
            process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert url.startswith("http://127.0.0.1:")
    assert (catalog["lists"][-1]["label"], catalog["trees"][0]) == ("mine.parquet", catalog["start"])
    assert (process.returncode, errors) == (130, "Interrupted.\n")
