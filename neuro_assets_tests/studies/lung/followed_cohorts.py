"""Small simulated adenocarcinoma cohorts with follow-up, built without a workspace."""

from dataclasses import replace
from functools import cache

from neuro_assets.simulate.lung_truth import genes, simulate
from neuro_assets.warehouse.cohort import Cohort


@cache
def followed(name, patients, normals=0):
    """A cohort with a quarter of the genes, and its planted neuroendocrine factor, which stands in for NEDI."""
    data = simulate(name, {"LUAD": patients, "normal": normals}, name)
    kept = genes().index[::4].union(genes().index[genes()["loading"] == 1])
    normal = data.samples["label"] == "normal"
    samples = data.samples.drop(columns=["days", "event"]).astype(str).assign(kind="tumour")
    samples = samples.assign(stage=samples["stage"].str.rstrip("AB"), smoking=samples["smoking"].str.lower())
    samples.loc[normal, "kind"] = "normal"
    outcomes = data.samples.loc[~normal, ["patient", "days", "event"]].assign(endpoint="os")
    cohort = Cohort(name, samples, outcomes, lambda: data.log2.loc[kept].astype("float32"), unit="tpm")
    return cohort, data.factors["neuroendocrine"]


def with_expression(cohort, expression):
    return replace(cohort, load_expression=lambda: expression)
