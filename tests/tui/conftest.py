from tests.puzzle.playing import home  # noqa: F401
