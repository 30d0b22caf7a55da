from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.studies.mirna.assembly import assemble
from neuro_assets.studies.mirna.gate import fit_gate
from neuro_assets.studies.mirna.hierarchy import fit_hierarchies
from neuro_assets.studies.mirna.profiles import learnable
from neuro_assets.studies.mirna.quality import quality_result
from neuro_assets.studies.mirna.site_model import site_result
from neuro_assets.studies.mirna.type_model import type_result
from neuro_assets.studies.mirna.validation import SiteValidation, outer_folds
from neuro_assets.warehouse.tables.core import METRICS
from neuro_assets.warehouse.tables.mirna import MIRNA_QUALITY


@pytest.fixture(scope="module")
def panel_model(simulated, settings):
    cohort, profiles = simulated
    tumours = learnable(profiles, settings)
    nodes = fit_hierarchies(tumours.of(settings.sites), settings).variants["panel"].nodes
    return assemble("m", "panel", cohort, tumours, fit_gate(tumours, settings, settings.sites), nodes, settings)


def test_the_panel_starts_with_the_planted_markers(panel_model):
    first = [next(iter(node.weights)) for node in panel_model.nodes]
    assert first == ["hsa-miR-615-3p", "hsa-miR-125b-5p", "hsa-miR-429"]
    assert sum(len(node.weights) for node in panel_model.nodes) <= 10


def test_a_call_depends_on_neither_the_other_samples_nor_the_depth(panel_model, simulated):
    counts = simulated[0].expression
    together = panel_model.classify(counts)
    for sample in ("INET 1", "RNET 2", "MCC 1"):
        alone = panel_model.classify(counts[[sample]].iloc[::-1] * 4)
        pd.testing.assert_frame_equal(alone, together.loc[[sample]])


def test_shallow_and_scrambled_samples_are_indeterminate(panel_model, simulated):
    counts = simulated[0].expression
    scrambled = np.random.default_rng(0).permuted(counts.filter(like="AppNET").to_numpy(), axis=0)
    assert set(panel_model.classify(pd.DataFrame(scrambled, counts.index))["predicted"]) == {"indeterminate"}
    shallow = panel_model.classify(counts[["INET 1"]] / 1000).iloc[0]
    assert (shallow["predicted"], shallow["note"]) == ("indeterminate", "fewer than 10,000 miRNA reads")


def test_an_absent_mirna_is_not_zero(panel_model, simulated):
    counts = simulated[0].expression.filter(like="PanNET").drop(columns="PanNET 5")
    spare = [name for name in panel_model.mean_profile if name not in panel_model.required]
    calls = panel_model.classify(counts.drop(spare[:5]))
    assert calls["coverage"].iloc[0] == 1 - 5 / len(panel_model.mean_profile)
    assert (calls["predicted"] == "PanNET").mean() > 0.85
    for lacking, message in ((["hsa-miR-615-3p"], "needs"), (["hsa-miR-375-3p"], "needs"), (spare[:60], "Too few")):
        with pytest.raises(Unsuited, match=message):
            panel_model.classify(counts.drop(lacking))


def test_shuffled_labels_give_chance(simulated, settings):
    sites = learnable(simulated[1], settings).of(settings.sites)
    shuffled = replace(sites, samples=sites.samples.assign(label=np.random.default_rng(0).permutation(sites.labels)))
    calls = SiteValidation(shuffled, settings).predict(outer_folds(shuffled, settings))
    for variant in ("default", "panel", "regularised"):
        assert (calls[variant] == calls["label"]).mean() < 0.5
        assert calls[f"{variant} probability"].mean() < 0.55


def test_a_foreign_type_is_tested_without_its_own_samples(simulated, settings, panel_model):
    tumours = learnable(simulated[1], settings)
    foreign = tumours.of(["MCC"])
    without = tumours[tumours.labels != "MCC"]
    found = [SiteValidation(each, settings).foreign(foreign, panel_model.nodes) for each in (tumours, without)]
    pd.testing.assert_frame_equal(*found)
    assert found[0]["turned_away"].all()


def test_two_sites_without_lanes_or_other_types_need_only_settings(simulated, settings):
    cohort, profiles = simulated
    own = Settings(
        training="sim",
        hierarchy={"X": {"groups": {"a": "INET", "b": "RNET"}}},
        folds=3,
        validation_folds=3,
        repeats=1,
        random_panels=20,
    )
    small = profiles.of(own.sites)
    small = replace(small, samples=small.samples.drop(columns="lane"))
    for analysis in (site_result, type_result):
        metrics = pd.DataFrame(analysis(cohort, small, own).tables[METRICS]).set_index(["variant", "metric"])["value"]
        assert metrics["default", "accuracy"] > 0.9
        assert metrics["default", "kept"] > 0.85


def test_a_site_with_too_few_patients_is_named(simulated, settings):
    cohort, profiles = simulated
    with pytest.raises(Unsuited, match="lacks RNET"):
        site_result(cohort, profiles[profiles.labels != "RNET"], settings)


def test_one_unlabelled_sample_passes_quality_control(simulated, settings):
    one = simulated[1][np.array([0])]
    result = quality_result(replace(one, samples=one.samples.assign(label=None)), settings)
    assert result.tables[MIRNA_QUALITY]["outlier"].tolist() == [False]


@pytest.mark.parametrize(
    ("hierarchy", "message"),
    [
        ({"A": {"groups": {"x": ["a", "b"], "y": "c"}}}, "add a node that divides a, b"),
        ({"A": {"groups": {"x": "a", "y": "b"}}, "B": {"groups": {"x": "a", "y": "c"}}}, "node B must divide"),
        ({"A": {"groups": {"x": "a", "y": "a"}}}, "listed twice"),
    ],
)
def test_a_hierarchy_must_be_a_whole_tree(hierarchy, message):
    with pytest.raises(ValidationError, match=message):
        Settings(training="t", hierarchy=hierarchy)
