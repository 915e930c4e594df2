"""Where the trees, tables and certificates that come with the package are."""

from pathlib import Path


def artifact_path(name: str) -> Path:
    """Where this artifact is, if it is shipped: inside the package from a wheel, else in the checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_artifacts"
    return (installed if installed.is_dir() else package.parent / "artifacts") / name
