import os

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # tests import Piper themselves


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or writes the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FITREEL_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
