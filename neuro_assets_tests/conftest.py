import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")

SHARED = Path(os.environ.get("NEURO_ASSETS_REAL_DATA") or Path(__file__).parents[2] / "shared" / "data").resolve()
os.environ["NEURO_ASSETS_REAL_DATA"] = str(SHARED)


@pytest.fixture(scope="session")
def real_data():
    """The folder of real cohorts, which is not part of the repository."""
    if not SHARED.is_dir():
        pytest.skip("needs the real cohorts: set NEURO_ASSETS_REAL_DATA")
    return SHARED
