"""Property tests draw the same examples on every run, a busy machine cannot fail them, and no test meets the
user's own state folder."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_real_state(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPTIMAL_STATE_DIR", str(tmp_path_factory.mktemp("state")))
        patch.delenv("OPTIMAL_WORDS", raising=False)
        patch.delenv("OPTIMAL_MODE", raising=False)
        yield


@pytest.fixture
def state_folder(tmp_path, monkeypatch):
    """An empty state folder, for a test that writes to one."""
    monkeypatch.setenv("OPTIMAL_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"
