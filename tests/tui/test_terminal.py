"""The real command."""

import os
import select
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from optimal.cli.main import main


def test_without_a_terminal_it_says_so_and_saves_nothing(home):
    result = CliRunner().invoke(main, ["game"])
    assert result.exit_code == 2
    assert "needs an interactive terminal" in result.stderr
    assert not home.folder.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_launch_play_and_quit_in_a_terminal(home):
    ours, theirs = os.openpty()
    terminal = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "optimal", "game", "--lang", "pt", "--practice", "--hard"]
    game = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | terminal)
    shown = bytearray()

    def expect(text):
        deadline = time.monotonic() + 60
        while text.encode() not in shown:
            assert time.monotonic() < deadline, shown.decode(errors="replace")[-2000:]
            if select.select([ours], [], [], 0.1)[0]:
                shown.extend(os.read(ours, 1 << 16))

    try:
        expect("Digite uma palavra")
        os.write(ours, "\x1b[200~xxxxx\r\x1b[201~\x1b[Hações\r\t".encode())
        expect("Caminho até aqui")
        os.write(ours, b"\x11")
        expect("\x1b[?1049l")  # The screen is given back.
        assert game.wait(60) == 0
    finally:
        game.kill()
        game.wait()
        os.close(ours)
        os.close(theirs)
    assert b"Traceback" not in shown
    session = home.open()
    session.open_practice()
    assert (session.language, session.board.hard, session.board.guesses) == ("pt", True, ("acoes",))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_fault_gives_the_screen_back_and_exits_70(home, tmp_path):
    ours, theirs = os.openpty()
    code = (
        "from optimal.cli.main import main; from optimal.tui import app; app.GameApp.on_ready = lambda _: 1/0; main()"
    )
    environment = os.environ | {"TERM": "xterm", "TMPDIR": str(tmp_path)}
    game = subprocess.Popen(
        [sys.executable, "-c", code, "game"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    )
    shown, deadline = bytearray(), time.monotonic() + 60
    try:
        while (ready := select.select([ours], [], [], 0.1)[0]) or game.poll() is None or b"Internal" not in shown:
            assert time.monotonic() < deadline, shown[-2000:]
            shown.extend(os.read(ours, 1 << 16) if ready else b"")
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
    assert game.wait() == 70
    assert b"Traceback" not in shown
    assert b"Internal error (ZeroDivisionError" in shown.rpartition(b"\x1b[?1049l")[2]
