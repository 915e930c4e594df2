"""Nothing is lost when a write fails, and text stays text."""

from contextlib import nullcontext
from pathlib import Path

import pytest

from optimal import InputError
from optimal.base.files import atomic_write, printable
from optimal.base.reading import decode, read_text


def write(path, error=None):
    with atomic_write(path) as file:
        file.write(b"new")
        if error:
            raise error


def test_a_write_makes_folders_and_follows_links(tmp_path):
    target, link = tmp_path / "a" / "b", tmp_path / "link"
    link.symlink_to(target)
    write(link)
    assert link.is_symlink()
    assert read_text(target) == "new"


@pytest.mark.parametrize(
    ("error", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), InputError)]
)
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, error, seen):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(seen):
        write(path, error)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(InputError, match=r"Cannot write .*is a directory"):
        write(tmp_path)


def test_decode_unifies_line_ends_and_drops_marks():
    assert decode("\ufeffa\r\n\ufeffb\rc".encode(), "f") == "a\nb\nc"
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode(b"\x01\x02\x81", "f")


def test_printable():
    assert printable("señal \x1b[31m\u202e\n") == r"señal \x1b[31m\u202e\n"


@pytest.mark.parametrize("refusals", [1, 100])
def test_a_rename_that_is_refused_for_a_moment_is_tried_again(tmp_path, monkeypatch, refusals):
    real, left = Path.replace, iter(range(refusals))

    def replace(source, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(source, target)

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    ending = nullcontext() if refusals == 1 else pytest.raises(InputError, match="access is denied")
    with ending, atomic_write(tmp_path / "file") as file:
        file.write(b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new" if refusals == 1 else b"old"]
