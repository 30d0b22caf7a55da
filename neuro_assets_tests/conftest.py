import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from neuro_assets_tests.support import REAL_CATALOG, cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
signal.signal(signal.SIGINT, signal.default_int_handler)  # so that servers can be stopped when we run in the background

SHARED = Path(os.environ.get("NEURO_ASSETS_REAL_DATA") or Path(__file__).parents[2] / "shared" / "data").resolve()
os.environ["NEURO_ASSETS_REAL_DATA"] = str(SHARED)
for variable in ("NEURO_ASSETS_DATA", "DAGSTER_HOME"):  # never touch a developer's own workspace
    os.environ.pop(variable, None)


@pytest.fixture(scope="session")
def real_data():
    """The folder of real cohorts, which is not part of the repository."""
    if not SHARED.is_dir():
        pytest.skip("needs the real cohorts: set NEURO_ASSETS_REAL_DATA")
    return SHARED


def _workspace(tmp_path_factory, name, *command):
    """Built once for all test processes. NEURO_ASSETS_TEST_DEMO or _REAL can name one that is built already."""
    if built := os.environ.get(f"NEURO_ASSETS_TEST_{name.upper()}"):
        return Path(built).resolve()
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with FileLock(f"{folder}.lock"):
        if not (folder / "reports" / "index.html").exists():
            cli(*command, "--data", folder)
    return folder


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's workspace. Tests only read it."""
    return _workspace(tmp_path_factory, "demo", "demo")


@pytest.fixture(scope="session")
def real(tmp_path_factory, real_data):
    """The real catalog's workspace, for tests marked `slow`. Tests only read it."""
    return _workspace(tmp_path_factory, "real", "run", "--catalog", REAL_CATALOG, "--offline")


@pytest.fixture
def browser_page():
    """A page in headless Chromium."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs Chromium on the PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=quiet)
        context = browser.new_context(viewport={"width": 1500, "height": 1000})
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
        yield context.new_page()
        browser.close()


@pytest.fixture(scope="session")
def _built_small(tmp_path_factory):
    from neuro_assets.orchestration.refresh import refresh
    from neuro_assets.warehouse.layout import Layout
    from neuro_assets_tests import small_workspace

    workspace = small_workspace.create(tmp_path_factory.mktemp("small"))
    assert refresh(Layout.at(workspace), workers=1).faults() == {}
    return workspace


@pytest.fixture
def small(_built_small, tmp_path):
    """A test's own copy of a small, built workspace, with the cohorts `lines`, `first` and `second`."""
    return Path(shutil.copytree(_built_small, tmp_path / "workspace"))
