"""A small workspace that trains NEDI and scores two cohorts, for tests of the platform itself."""

import hashlib
from pathlib import Path

from neuro_assets.simulate.lung_truth import simulate
from neuro_assets.warehouse.manifests import DERIVED

LABELS = {"lines": {"SCLC": 8, "NSCLC": 10}, "first": {"SCLC": 5, "LUAD": 9}, "second": {"LUAD": 6}}
SPEC = """\
studies: [lung]
simulated: true
expression: {{file: {name}.tsv, scale: log2}}
clinical:
  - file: {name}_samples.tsv
    columns: {{label: label}}
"""


def add_cohort(workspace, name, labels=None, seed=""):
    data, folder = simulate(name + seed, labels or LABELS[name], "P"), workspace / "catalog" / "cohorts"
    folder.mkdir(parents=True, exist_ok=True)
    data.log2.iloc[::6].round(3).to_csv(folder / f"{name}.tsv", sep="\t")
    data.samples[["label"]].to_csv(folder / f"{name}_samples.tsv", sep="\t")
    (folder / f"{name}.yaml").write_text(SPEC.format(name=name))


def create(workspace):
    """Write the catalog inside the workspace, so that the whole can be copied or moved."""
    for name in LABELS:
        add_cohort(workspace, name)
    (workspace / "catalog" / "studies").mkdir()
    (workspace / "catalog" / "studies" / "lung.yaml").write_text("training: {cohort: lines}\n")
    (workspace / "workspace.json").write_text('{"format": 1, "catalog": "./catalog"}')
    return workspace


def outputs(workspace):
    """The checksum of every derived file."""
    paths = [path for folder in DERIVED for path in Path(workspace, folder).rglob("*") if path.is_file()]
    return {path.relative_to(workspace).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}
