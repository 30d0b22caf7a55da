"""The package works away from the checkout, installed from a wheel or from git."""

import os
import subprocess
import sys

import pytest

from neuro_assets.simulate.lung_truth import cohort
from neuro_assets_tests.small_workspace import create, outputs
from neuro_assets_tests.support import ROOT

pytestmark = pytest.mark.slow


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_runs_and_scores(small, tmp_path, origin):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if origin == "wheel":
        call(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT)
    elif not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    source = next(tmp_path.glob("*.whl")) if origin == "wheel" else f"git+{ROOT.as_uri()}"
    call(*pip, "install", "--no-deps", "--no-build-isolation", "--target", tmp_path / "site", source)
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    program = [sys.executable, tmp_path / "site" / "bin" / "neuro-assets"]

    assert str(tmp_path) in call(sys.executable, "-c", "import neuro_assets; print(neuro_assets.__file__)", **away)
    call(*program, "run", "--data", create(tmp_path / "other"), "--workers", 1, **away)
    assert outputs(tmp_path / "other").keys() == outputs(small).keys()
    cohort("sim_histology").log2.to_csv(tmp_path / "mine.csv")
    scores = call(*program, "score", "mine.csv", "--model", tmp_path / "other" / "models" / "nedi.json", **away)
    assert len(scores.splitlines()) == 99
    for shipped in ("models/nedi.json", "models/nedi.md", "models/gep_site.json", "gene_names.parquet"):
        assert (tmp_path / "site" / "neuro_assets" / "shipped" / shipped).is_file()
