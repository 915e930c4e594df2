"""Where the trees, tables and certificates that come with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_FOLDER = _PACKAGE / "_artifacts" if (_PACKAGE / "_artifacts").is_dir() else _PACKAGE.parent / "artifacts"


def artifact_path(name: str) -> Path:
    """Where this artifact is, if it is shipped: inside the package from a wheel, else in the checkout."""
    return _FOLDER / name
