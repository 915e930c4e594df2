import pytest

from optimal.solver.execute import engines


@pytest.fixture(autouse=True)
def _cold_engines():
    """No test meets what an earlier one left in a memo."""
    engines._warm.clear()
