"""Imports run one way."""

import ast
import subprocess
import sys

import pytest

from neuro_assets.orchestration.project import load_project
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.support import ROOT, environment

PACKAGE = ROOT / "neuro_assets"
LEVELS = [
    {"methods", "errors", "discovery", "spreadsheet"},
    {"catalog", "warehouse", "ingest"},
    {"evaluation", "models"},
    {"studies", "reports", "scoring", "simulate"},
    {"orchestration", "definitions"},
    {"cli", "shipped", "__main__", "__init__"},
]
LEVEL = {name: level for level, names in enumerate(LEVELS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import, which code versions do not follow"
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


IMPORTS = [
    (path.relative_to(PACKAGE).with_suffix("").parts, name) for path in PACKAGE.rglob("*.py") for name in imports(path)
]
OWN = [(source, target[1:]) for source, target in IMPORTS if target[0] == "neuro_assets"]


def test_no_layer_imports_one_above_it():
    assert [(source, target) for source, target in OWN if LEVEL[target[0]] > LEVEL[source[0]]] == []


def test_no_study_imports_another():
    between = [(source, target) for source, target in OWN if source[0] == target[0] == "studies" and len(target) > 3]
    assert between
    assert [(source, target) for source, target in between if source[1] != target[1]] == []


def test_reports_know_no_study():
    assert [(source, target) for source, target in OWN if (source[0], target[0]) == ("reports", "studies")] == []


def test_only_orchestration_imports_dagster():
    assert {source[0] for source, target in IMPORTS if target[0] == "dagster"} == {"orchestration", "definitions"}


def test_methods_do_no_input_or_output():
    banned = {"pathlib", "os", "io", "pyarrow", "duckdb", "httpx", "matplotlib", "subprocess"}
    assert [(source, target) for source, target in IMPORTS if source[0] == "methods" and target[0] in banned] == []


@pytest.mark.parametrize("catalog", ["demo", "public"])
def test_loading_the_definitions_imports_no_science(tmp_path, catalog):
    (tmp_path / "workspace.json").write_text(f'{{"format": 1, "catalog": "{catalog}"}}')
    code = (
        "import sys, dagster; from neuro_assets.definitions import defs; dagster.Definitions.validate_loadable(defs);"
        "print(sorted({'numpy', 'pandas', 'matplotlib', 'sklearn'} & set(sys.modules)))"
    )
    variables = environment(NEURO_ASSETS_DATA=tmp_path)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=variables, check=False)
    assert (done.stdout.strip(), done.returncode) == ("[]", 0), done.stderr


def test_no_asset_uses_a_value_that_its_fingerprint_cannot_see(tmp_path):
    assets = load_project(Layout(tmp_path).create("demo")).definitions.assets
    assert len(assets) > 20
    assert [asset.key for asset in assets if asset.op.compute_fn.decorated_fn.__closure__] == []
