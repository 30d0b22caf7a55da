"""The public catalog, built from a mirror on loopback. No test here contacts a publisher."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pytest

from neuro_assets.catalog.hosts import HOSTS
from neuro_assets.catalog.load import load_catalog
from neuro_assets.catalog.sources import sources_in
from neuro_assets.simulate.lung_truth import simulate
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.loopback import LFS_POINTER, VERIFICATION_PAGE, Mirror, tarball
from neuro_assets_tests.public_mirror import geo, portals, references
from neuro_assets_tests.support import ROOT, cli, query

REFUSED = {
    "GPL15048": (VERIFICATION_PAGE, "raw[gse72094]", "it is a web page"),
    "immune.gmt": (LFS_POINTER, "reference_immune_sets", "Git LFS pointer"),
    "sclc_ucologne_2015": (tarball({"../../outside": b"1"}), "raw[sclc_ucologne_2015]", "would leave"),
}
PASSING = {"GSE31210_series": [403, 404], "TCGA-LUAD.star_tpm": ["drop", 503, "drop"], "protein.info": [429]}
QUICKER = {
    "lung": "shipped_while_waiting: false\n",
    "prostate": "repeats: 1\nfolds: 4\nsizes: [10, 40]\nresamples: 10\nnull_draws: 19\nrandom_sets: 5\ntrees: 20\n"
    "umap: false\n",
}


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return load_catalog(Layout.at(tmp_path_factory.mktemp("public")))


def test_every_spec_is_valid_and_says_where_its_data_are_from(catalog):
    assert catalog.faults == {}
    for spec in [*catalog.cohorts.values(), *catalog.references.values()]:
        assert spec.title and spec.source and spec.licence and not spec.simulated
        assert all(source.is_pinned for source in sources_in(spec) if source.host == "github")


def test_the_docs_list_every_entry_and_host(catalog):
    page = (ROOT / "docs" / "public-data.md").read_text()
    assert [name for name in [*catalog.cohorts, *catalog.references, *HOSTS] if f"`{name}`" not in page] == []
    assert {source.host for source in sources_in([catalog.cohorts, catalog.references])} - {""} == set(HOSTS)


def test_settings_name_only_cohorts_that_the_catalog_has(catalog):
    def named(value, key=""):
        if isinstance(value, dict):
            return {name for field, item in value.items() for name in named(item, field)}
        if isinstance(value, list | tuple):
            return {name for item in value for name in named(item, key)}
        return {value} if re.search("cohort|training|shared_with|submap_reference|^cell_lines", key) else set()

    names = named({name: settings.model_dump() for name, settings in catalog.studies.items()})
    assert {"ccle", "prad_su2c_2019"} <= {name for name in names if isinstance(name, str)} <= set(catalog.cohorts)


@dataclass
class Built:
    workspace: Path
    mirror: Mirror
    first: str = ""
    """What `status` printed after the run that met the faults."""
    early_cohorts: frozenset[str] = frozenset()

    def key(self, part):
        (key,) = (key for key in self.mirror.files if part in key)
        return key

    def run(self, *options, check=True):
        arguments = ("run", "--data", self.workspace, "--workers", 1, *options)
        return cli(*arguments, check=check, NEURO_ASSETS_MIRROR=self.mirror.url, NO_PROXY="127.0.0.1")


@pytest.fixture(scope="module")
def built(catalog, tmp_path_factory):
    """A run that meets every fault; then each file is placed where its message says, and a second run completes."""
    workspace = tmp_path_factory.mktemp("workspace")
    (workspace / "studies").mkdir()
    for study, settings in QUICKER.items():
        (workspace / "studies" / f"{study}.yaml").write_text(settings)
    with Mirror() as mirror:
        mirror.files = geo.files() | portals.files()
        mirror.files |= references.files(tmp_path_factory.mktemp("scratch"), catalog.references["ipres"].files)
        built = Built(workspace, mirror)
        mirror.faults |= {built.key(part): [content] * 9 for part, (content, _, _) in REFUSED.items()}
        mirror.faults |= {built.key(part): list(faults) for part, faults in PASSING.items()}
        first = built.run(check=False)
        assert first.returncode == 1 and "Traceback" not in first.stderr, first.stderr
        built.first = cli("status", "--data", workspace).stdout
        assert not re.findall("^(?:failed|stale).*", built.first, re.MULTILINE)
        built.early_cohorts = frozenset(query(workspace, "FROM cohorts")["cohort"])

        for address, place in re.findall(r"save https://(\S+) as (\S+)", built.first):
            Path(place).write_bytes(mirror.files[address])
        (matrix,) = re.findall(r"(\S+) does not exist\. Place", built.first)
        Path(matrix).parent.mkdir(exist_ok=True)
        Path(matrix).write_bytes(portals.west_coast()[1])
        built.run()
        yield built


@pytest.mark.slow
def test_each_fault_is_refused_with_its_cause_and_all_else_is_built(built, catalog):
    lines = dict(re.findall(r"^waiting +(\S+): (.*)", built.first, re.MULTILINE))
    for _, node, cause in REFUSED.values():
        assert cause in lines[node]
    # The simulated bytes cannot have the real files' checksums.
    assert "not the expected 2a71dc94" in lines["raw[ccle]"]
    assert "not the expected e99a1063" in lines["raw[nen_imtiaz2023]"]
    lacking = {"gse72094", "sclc_ucologne_2015", "ccle", "nen_imtiaz2023", "wcdt_2023"}
    assert built.early_cohorts == catalog.cohorts.keys() - lacking
    assert not list(built.workspace.rglob("outside"))
    assert any(headers["Range"] for key, headers in built.mirror.requests if key == built.key("TCGA-LUAD.star_tpm"))


@pytest.mark.slow
def test_every_published_file_is_used_and_recorded_under_its_public_address(built):
    assert {key for key, _ in built.mirror.requests} == set(built.mirror.files)
    addresses = query(built.workspace, "SELECT DISTINCT address FROM raw_files WHERE address NOT NULL")["address"]
    assert set(addresses) == {f"https://{key}" for key in built.mirror.files}


LABELS = {
    "ccle": {"SCLC": 20, "NSCLC": 35, "": 15},
    "tcga_luad": {"LUAD": 110, "normal": 6},
    "gse31210": {"LUAD": 16},
    "gse50081": {"LUAD": 15},
    "gse42127": {"LUAD": 14},
    "gse91061": {"melanoma": 22},
    "gse1037": {"SCLC": 4, "LCNEC": 3, "carcinoid": 3, "LUAD": 5, "normal": 2},
    "gse159857": {"LUAD": 3, "LUSC": 3, "normal": 3},
    "gse32967": {"NEPC": 14, "adenocarcinoma": 8},
    "nepc_wcm_2016": {"NEPC": 15, "adenocarcinoma": 34},
    "prad_su2c_2019": {"NEPC": 12, "adenocarcinoma": 46, "": 2},
    "wcdt_2023": {"NEPC": 8, "adenocarcinoma": 16},
}


@pytest.mark.slow
def test_samples_are_filtered_and_labelled_as_planted(built):
    samples = query(built.workspace, "FROM samples").fillna({"label": ""}).set_index("cohort")
    assert {name: samples.loc[name, "label"].value_counts().to_dict() for name in LABELS} == LABELS
    assert samples.loc["wcdt_2023", "patient"].nunique() == 12
    responders = query(
        built.workspace, "SELECT cohort FROM clinical WHERE variable = 'response' AND value = 'responder'"
    )
    assert responders["cohort"].value_counts().to_dict() == {"gse91061": 9, "gse135222": 8, "gse126044": 5}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("series", "labels", "unknown"),
    [
        ("GSE31210", {"LUAD": 16, "normal": 2}, "P004"),
        ("GSE50081", {"LUAD": 15, "LUSC": 3}, ""),
        ("GSE72094", {"LUAD": 70}, "P001"),
        ("GSE13213", {"LUAD": 14}, ""),
        ("GSE42127", {"LUAD": 14, "LUSC": 3}, ""),
    ],
)
def test_survival_comes_out_in_the_planted_days(built, series, labels, unknown):
    planted = simulate(series, labels, "P").samples.query("label == 'LUAD' and patient != @unknown")
    found = query(
        built.workspace, f"FROM outcomes WHERE cohort = '{series.lower()}' AND endpoint = 'os' ORDER BY patient"
    )
    assert found["days"].tolist() == pytest.approx(planted["days"].tolist())
    assert found["event"].tolist() == planted["event"].tolist()


@pytest.mark.slow
def test_the_models_are_trained_and_every_reference_is_read(built):
    models = {path.stem for path in (built.workspace / "models").iterdir()}
    assert {"nedi", "nedi_risk", "nedi_nomogram", "nepc", "gep_site", "nen_type"} <= models
    nedi = query(built.workspace, "FROM scores WHERE score = 'nedi'").groupby("cohort")["value"].median()
    assert nedi["sclc_ucologne_2015"] > nedi["tcga_luad"] + 0.3
    assert not {"gse13213", "lusc_cptac_2021"} & set(nedi.index)
    lines = cli("status", "--all", "--data", built.workspace).stdout.splitlines()
    status = pd.DataFrame([line.split("\t") for line in lines], columns=["state", "asset", "cohort", "reason"])
    assert set(status["state"]) == {"fresh"}
    assert not status["reason"].str.contains("reference").any()
    assert status.query("cohort == 'tcga_luad' and reason != ''")[["asset", "reason"]].values.tolist() == []


@pytest.mark.slow
def test_a_refresh_keeps_the_last_good_copy_and_rebuilds_only_on_a_change(built):
    key = built.key("GSE118131_series")
    built.mirror.faults[key] = [VERIFICATION_PAGE]
    kept = built.run("--cohort", "gse118131").stderr
    assert "Keeping the last copy of GSE118131_series_matrix.txt.gz" in kept
    assert "Nothing was recomputed" in kept

    built.mirror.files[key] = geo.packed(gzip.decompress(built.mirror.files[key]).decode().replace("LC1", "LC2"))
    asked = len(built.mirror.requests)
    assert "Nothing was recomputed" in built.run("--offline").stderr
    assert len(built.mirror.requests) == asked
    built.run("--cohort", "gse118131")
    changed = query(built.workspace, "FROM clinical WHERE cohort = 'gse118131' AND variable = 'subtype'")
    assert set(changed["value"]) == {"LC2"}
