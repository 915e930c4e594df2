"""Exit code 1 is only ever a verdict."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import pytest

from optimal import InputError, NoAnswerError
from optimal.cli import words
from optimal.solver.tasks.proving import FalseBoundError
from tests.solver.jobs import run

posix = pytest.mark.skipif(os.name != "posix", reason="needs a shell and signals")


@pytest.fixture
def raising(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def raising(error, code):
        def fail(**_):
            raise error

        monkeypatch.setattr(words.command, "callback", fail)
        return run("words", code=code).stderr

    return raising


def caused(error, cause):
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    "error", [KeyError("x"), RuntimeError("two\nlines\x1b"), EOFError(), SystemExit(1), FalseBoundError()], ids=repr
)
def test_a_fault_is_one_line_that_says_where_its_traceback_is(raising, error):
    (line,) = raising(error, 70).splitlines()
    assert line.startswith(f"Internal error ({type(error).__name__}")
    assert "in fail" in Path(re.search("traceback is in (.*)", line)[1]).read_text()


def test_a_traceback_that_cannot_be_saved_is_shown(raising, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert "in fail" in raising(KeyError("x"), 70)


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (NoAnswerError("No word fits."), 1, "No word fits.\n"),
        (click.ClickException("No."), 2, "Error: No.\n"),
        (BrokenPipeError(), 141, ""),
        (caused(InputError("Cannot write."), BrokenPipeError()), 141, ""),
        (ExceptionGroup("", [ExceptionGroup("", [BrokenPipeError()])]), 141, ""),
        (caused(ImportError(), KeyboardInterrupt()), 130, "Interrupted.\n"),
    ],
    ids=repr,
)
def test_other_endings(raising, error, code, message):
    assert raising(error, code) == message


def test_a_second_ctrl_c(raising, monkeypatch):
    monkeypatch.setattr("optimal.cli.exits.warn", lambda _: signal.default_int_handler(signal.SIGINT, None))
    assert "Abort" not in raising(KeyboardInterrupt(), 130)


@posix
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("words 2>&-", 0),
        ("words >&- <&-", 0),
        ("words --answers - <&-", 2),
        ("slove 2>&-", 2),
        ("words >&0", 141),
        ("--help >&0", 141),
        ("slove 2>&0", 2),
        ("words --answers absent 2>&0", 2),
    ],
)
def test_closed_streams(line, code):
    reader, nobody_reads = os.pipe()  # It is handed over as stream 0.
    os.close(reader)
    with os.fdopen(nobody_reads) as pipe:
        command = ["sh", "-c", f'"$0" -m optimal {line}', sys.executable]
        done = subprocess.run(command, stdin=pipe, capture_output=True, text=True)
    assert done.returncode == code
    assert done.stderr == "" or (code == 2 and len(done.stderr.splitlines()) == 1)


def with_command(name, body):
    """Start the real command line, with `body` in place of a command's work."""
    code = (
        "import hashlib, signal, threading, time\n"
        "signal.signal(2, signal.default_int_handler)\n"
        f"from optimal.cli import main, {name} as module\n"
        f"def work(**_): {body}\n"
        "module.command.callback = work\n"
        "witness = type('Witness', (), {'__del__': lambda _: print('finalising')})()\n"
        "main.main()"
    )
    return subprocess.Popen([sys.executable, "-c", code, name], stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@posix
@pytest.mark.parametrize("name", ["verify", "review"])
def test_ctrl_c_is_heard_inside_a_long_native_call(name):
    later = "threading.Timer(0.3, lambda: print(flush=True)).start()"
    with with_command(name, f"{later}; hashlib.pbkdf2_hmac('sha256', b'', b'', 10**9)") as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[1].strip() == b"Interrupted."
            assert process.returncode == 130
        finally:
            process.kill()


def test_python_is_not_finalised_under_a_thread_that_may_be_compiling():
    body = "threading.Thread(target=time.sleep, args=[60], daemon=True).start(); print('up'); raise KeyboardInterrupt"
    with with_command("serve", body) as process:
        assert [text.strip() for text in process.communicate(timeout=30)] == [b"up", b"Interrupted."]
    assert process.returncode == 130
