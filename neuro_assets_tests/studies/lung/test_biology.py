"""The analyses called directly, on the awkward cohorts that users have."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from neuro_assets.catalog.load import load_catalog
from neuro_assets.catalog.settings import lung_biology as settings
from neuro_assets.catalog.settings.lung import Scope
from neuro_assets.errors import Unsuited
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.reports.content import Figure
from neuro_assets.reports.drawing import draw
from neuro_assets.simulate import lung_assays, lung_references
from neuro_assets.simulate.lung_truth import cohort as simulated
from neuro_assets.simulate.lung_truth import genes
from neuro_assets.studies.assays import join_mutations
from neuro_assets.studies.lung.biology import compounds, drugs, immunity, immunotherapy, mutations, pathways
from neuro_assets.studies.lung.biology.halves import split
from neuro_assets.studies.lung.biology.overview import overview
from neuro_assets.studies.lung.biology.references import References
from neuro_assets.studies.lung.biology.signature_scores import score_signatures
from neuro_assets.studies.lung.claim_scope import Judge
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.parquet import read_parts
from neuro_assets.warehouse.tables.core import CLAIMS, SCORES
from neuro_assets.warehouse.tables.drugs import DRUG_ASSOCIATIONS, DRUG_RESPONSES
from neuro_assets.warehouse.tables.mutations import MUTATIONS

NAMES = GeneNames(shipped_table())


def cohort(name, size=None, **variables):
    """The cohort, and its planted neuroendocrine factor to stand for the index."""
    data = simulated(name)
    samples = data.samples.assign(kind="tumour", **variables).iloc[:size]
    outcomes = samples[["patient", "days", "event"]].assign(endpoint="pfs")
    expression = data.log2[samples.index].astype("float32")
    return Cohort(name, samples, outcomes, lambda: expression), data.factors["neuroendocrine"][samples.index]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    layout = Layout.at(tmp_path_factory.mktemp("biology"))
    (layout.root / "workspace.json").write_text('{"format": 1, "catalog": "demo"}')
    lung_assays.write(layout.raw / "simulated/lung_assays")
    lung_references.write(layout.raw / "simulated/lung_references")
    return load_catalog(layout)


def references(catalog, without=()):
    def spec(name):
        if name in without:
            raise Unsuited(f"Needs {name}.")
        return catalog.references[name]

    return References(spec, lambda name, role: spec(name).files[role].location, NAMES)


def halved(tumours, nedi):
    return split(Judge(tumours, Scope()), nedi, 20)


def scores_of(tumours, found):
    return score_signatures(tumours, found, settings.Signatures()).tables[SCORES]


def claims_of(result):
    return result.tables[CLAIMS].set_index("claim")


def test_correlates_agree_with_scipy_and_skip_a_constant():
    tumours, nedi = cohort("sim_luad", 40)
    halves, features = halved(tumours, nedi), tumours.expression.iloc[:2].T.assign(flat=1.0)
    features.iloc[:5, 0] = np.nan
    rows, values = halves.correlate(features, ranks=True), features.iloc[5:, 0]
    high = nedi[values.index] > nedi.median()
    expected = [*stats.spearmanr(nedi[values.index], values), stats.mannwhitneyu(values[high], values[~high]).pvalue]
    assert rows.iloc[0][["correlation", "p_value", "p_low_high"]].tolist() == pytest.approx(expected)
    assert "flat" not in rows.index


def test_a_score_does_not_depend_on_the_other_samples(catalog):
    few, many = (scores_of(cohort("sim_luad", n)[0], references(catalog)) for n in (1, 30))
    both = few.merge(many, on=["sample", "score"]).query("not score.str.endswith('_in_cohort')")
    assert {"stemness", "estimate_total", "ipres", "immunophenoscore", "low_tumour_content"} <= set(both["score"])
    np.testing.assert_allclose(both["value_x"], both["value_y"], rtol=1e-6)


def test_centred_data_get_only_scores_within_the_cohort(catalog):
    scores = scores_of(replace(cohort("sim_luad", 30)[0], scale="centred"), references(catalog))
    assert scores["score"].str.endswith("_in_cohort").all()
    assert not scores["score"].str.contains("immunophenoscore|low_tumour").any()


def test_an_absent_reference_skips_only_its_own_claims(catalog):
    (tumours, nedi), found = cohort("sim_luad", 80), references(catalog, without=["hallmarks"])
    result = pathways.analyse(halved(tumours, nedi), scores_of(tumours, found), found, settings.Signatures())
    assert claims_of(result).loc["e2f_targets_rises", ["verdict", "reason"]].tolist() == [
        "untested",
        "Needs hallmarks.",
    ]
    assert claims_of(result).loc["stemness_rises", "verdict"] == "supported"


def test_another_histology_is_analysed_but_tests_no_claim(catalog):
    tumours, nedi = cohort("sim_luad", 40, label="LUSC")
    result = compounds.analyse(halved(tumours, nedi), references(catalog), settings.CompoundSettings())
    assert result.sections and CLAIMS not in result.tables


def test_a_declared_stand_in_tests_no_claim_whatever_its_labels():
    tumours, nedi = cohort("sim_luad", 40)
    assert halved(tumours, nedi).tests_claims
    assert not halved(replace(tumours, disease="colorectal cancer"), nedi).tests_claims


def test_a_verdict_names_the_patients_that_another_cohort_shares(catalog):
    tumours, nedi = cohort("sim_luad", 40)
    halves = halved(replace(tumours, overlaps=("other",)), nedi)
    result = compounds.analyse(halves, references(catalog), settings.CompoundSettings())
    assert claims_of(result)["reason"].iloc[0].endswith("Shares patients with other.")


@pytest.mark.parametrize(
    ("variables", "verdict"),
    [
        ({"treatment": "Nivolumab"}, "supported"),
        ({"treatment": "anti-PD-1", "label": "melanoma"}, "untested"),
        ({"treatment": None}, "untested"),
    ],
)
def test_only_lung_cancer_on_checkpoint_blockade_gets_a_response_verdict(catalog, variables, verdict):
    responds = simulated("sim_immunotherapy").factors["neuroendocrine"] < 0
    tumours, nedi = cohort("sim_immunotherapy", response=np.where(responds, "responder", "non-responder"), **variables)
    profile = {"genes": genes().index, "weights": genes()["loading"], "mean_profile": genes()["baseline"]}
    model = RankIndex.model_construct(name="nedi", **{field: tuple(values) for field, values in profile.items()})
    scores = scores_of(tumours, references(catalog))
    result = immunotherapy.analyse(Judge(tumours, Scope()), nedi, scores, model, settings.ImmunotherapySettings())
    assert claims_of(result).loc["low_responds_to_immunotherapy", ["estimate", "verdict"]].tolist() == [1, verdict]


def test_a_drug_that_cannot_be_modelled_gets_no_verdict(catalog):
    (lines, _), (tumours, nedi) = cohort("sim_cell_lines"), cohort("sim_luad", 60)
    responses = drugs.screen_responses(lines, catalog.references["drug_screens"]).tables[DRUG_RESPONSES]
    responses["drug"] = responses["drug"].replace({"Paclitaxel": "other", "SIM-inert-1": "Paclitaxel"})
    unmeasured = pd.DataFrame(columns=DRUG_ASSOCIATIONS.column_names)
    result = drugs.predicted(halved(tumours, nedi), lines, responses, unmeasured, settings.DrugSettings())
    assert claims_of(result)["verdict"].tolist() == ["supported", "untested"]


@pytest.mark.parametrize(
    ("n_genes", "n_variants", "gaps"),
    [(2400, 400, 0.03), pytest.param(700, 30, 0, marks=pytest.mark.slow), (60, 2, 0)],
)
def test_thin_data_give_results_that_draw_or_a_reason(catalog, tmp_path, n_genes, n_variants, gaps):
    (tumours, nedi), found, (lines, _) = cohort("sim_luad", 21), references(catalog), cohort("sim_cell_lines")
    values = tumours.expression.iloc[:: 2400 // n_genes]
    tumours.expression = values.mask(np.random.default_rng(0).random(values.shape) < gaps)
    called = join_mutations(tumours, catalog.cohorts["sim_luad"], NAMES).tables
    variants = called[MUTATIONS].query("protein_changing").sample(n_variants, random_state=0)
    variants = variants.assign(substitution=None, variant_type=None) if n_variants < 10 else variants
    halves, scores = halved(tumours, nedi), called[SCORES].assign(coverage=1.0)
    with suppress(Unsuited):
        scores = scores_of(tumours, found)
    responses = drugs.screen_responses(lines, catalog.references["drug_screens"]).tables[DRUG_RESPONSES]
    tmb, unmeasured = called[SCORES].set_index("sample")["value"], pd.DataFrame(columns=DRUG_ASSOCIATIONS.column_names)
    results = []
    for analyse in (
        lambda: mutations.analyse(halves, variants, tmb, found, settings.MutationSettings()),
        lambda: pathways.analyse(halves, scores, found, settings.Signatures()),
        lambda: immunity.analyse(halves, scores, pd.DataFrame(), [], settings.ImmunitySettings(submap_reference="no")),
        lambda: compounds.analyse(halves, found, settings.CompoundSettings()),
        lambda: drugs.predicted(halves, lines, responses, unmeasured, settings.DrugSettings()),
    ):
        with suppress(Unsuited):
            results.append(analyse())
    assert len(results) >= (5 if n_genes == 2400 else 2)
    for item in [item for result in results for item in result.sections[0].items if isinstance(item, Figure)]:
        draw(tmp_path / "figure.svg", item.plot, item.data, item.options, simulated=True)


def test_an_overview_of_nothing_gives_its_reason():
    with pytest.raises(Unsuited, match="No cohort"):
        overview(lambda table: read_parts(table, []))
