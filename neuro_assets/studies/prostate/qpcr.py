"""Relative expression from a Ct table, and whether it bears out the markers."""

import numpy as np
import pandas as pd

from neuro_assets.catalog.modalities.qpcr import Cohort as Spec
from neuro_assets.catalog.settings.prostate import Study
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.evaluation.intervals import proportion
from neuro_assets.evaluation.papers.prostate import QPCR_AGREES
from neuro_assets.ingest.clinical import annotate
from neuro_assets.ingest.ct_table import read_ct_table
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.methods.delta_delta_ct import delta_delta_ct
from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.harmonized import cohort_result
from neuro_assets.studies.prostate.fold_changes import changes_figure
from neuro_assets.studies.prostate.judging import judge
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.prostate import QPCR


def relative_expression(spec: Spec, names: GeneNames) -> Result:
    assay = spec.qpcr
    wells = read_ct_table(assay.file.location, assay.sheet)
    spelled = {group.casefold(): group for group in wells["group"]}
    if unknown := [group for group in (assay.control, *assay.positive) if group.casefold() not in spelled]:
        raise InputError(f"The Ct table has no group {unknown[0]!r}. Its groups are: {', '.join(spelled.values())}.")
    control = spelled[assay.control.casefold()]

    def symbol(gene: str) -> str:
        return names.match(gene)[0] or gene.upper()

    wells["gene"] = wells["gene"].map(symbol)
    table = delta_delta_ct(wells, [symbol(gene) for gene in assay.reference_genes], control)
    roles = {spelled[group.casefold()]: "positive" for group in assay.positive} | {control: "control"}
    table["role"] = table["group"].map(roles)
    samples = wells[["group", "sample"]].drop_duplicates()
    ids = samples["group"] + " " + samples["sample"] if samples["sample"].duplicated().any() else samples["sample"]
    lost = int(table["undetermined"].sum())
    shown = ["group", "gene", "n_samples", "fold_change", "log2_fold_change", "ci_low", "ci_high", "p_value"]
    section = Section(
        "Relative expression",
        f"Fold changes are relative to {control}, after normalising to {', '.join(assay.reference_genes)}. An interval "
        "needs two samples in each group; wells of one sample count once."
        + f" {lost} wells without a Ct are left out, which understates a fall to the limit of detection."
        * bool(lost),
        [
            Listing(
                "qpcr",
                "Delta-delta-Ct. The interval is that of the log2 fold change.",
                table.loc[table["role"] != "control", shown + ["undetermined"] * bool(lost)],
                20,
            )
        ],
        methods=f"qPCR values were normalised to {', '.join(assay.reference_genes)} and {control} by delta-delta-Ct.",
        order=1,
    )
    annotation = annotate(list(ids), spec.clinical)
    annotation.samples["label"] = annotation.samples["sample"].map(dict(zip(ids, samples["group"], strict=True)))
    return cohort_result(spec, annotation, tables={QPCR: table}, sections=[section])


def check_markers(cohort: Cohort, table: pd.DataFrame, markers: pd.DataFrame, study: Study) -> Result:
    """A gene agrees if its mean change over the positive groups has the sign that it has in training."""
    observed = table[table["role"] == "positive"].pivot(index="gene", columns="group", values="log2_fold_change")
    candidates = markers[markers["rank"] <= study.candidates].set_index("gene")["log2_fold_change"].dropna()
    expected = candidates[candidates.index.isin(observed.dropna(how="all").index)]
    if expected.empty:
        raise Unsuited("No candidate marker was measured in a group that the spec lists under `positive`.")
    agrees = np.sign(observed.mean(axis=1)[expected.index]) == np.sign(expected)
    claim = judge(QPCR_AGREES, [cohort], proportion(agrees.mean(), len(agrees)), study, "The interval is over genes.")
    text = f"{agrees.sum()} of {len(agrees)} candidate markers change in the same direction as in training."
    section = Section("The markers by qPCR", text, [changes_figure("nepc_qpcr", expected, observed)], order=15)
    return Result({CLAIMS: [claim]}, [section])
