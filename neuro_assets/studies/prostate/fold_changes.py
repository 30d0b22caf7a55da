"""Whether the top markers change in another cohort as they do in training."""

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.prostate import Study, Validation
from neuro_assets.evaluation.intervals import proportion
from neuro_assets.evaluation.papers.prostate import CHANGES_AGREE
from neuro_assets.reports.content import Figure, Section, figure
from neuro_assets.reports.plots.basic import heatmap
from neuro_assets.studies.prostate.discovery import compare_groups
from neuro_assets.studies.prostate.judging import Row, judge, top_changes
from neuro_assets.studies.prostate.training import labelled
from neuro_assets.warehouse.cohort import Cohort

OVERLAP = "The cohort shares patients with one that the markers were chosen on."
MIN_GROUP = 2


def check_fold_changes(
    cohort: Cohort, markers: pd.DataFrame, study: Study, settings: Validation, barred: str
) -> tuple[pd.DataFrame, list[Row], list[Section]]:
    """Each AR and NE subtype against the reference subtype or, in a cohort without them, positives against the rest."""
    expected = top_changes(markers, study)
    expected = expected[expected.index.isin(cohort.expression.index)]
    groups, positive, reference = _groups(cohort, study, settings)
    sizes = cohort.samples["patient"].groupby(groups).nunique()
    usable = sizes.index[sizes >= MIN_GROUP]
    if expected.empty or positive not in usable or reference not in usable:
        return pd.DataFrame(), [], []
    tables = {}
    for group in [positive, *usable.drop([positive, reference])]:
        members = groups[groups.isin([group, reference])]
        patients = cohort.samples["patient"][members.index].to_numpy()
        table = compare_groups(cohort.expression[members.index], (members == group).to_numpy(), patients)
        tables[f"{group} vs {reference}"] = table.reindex(expected.index)
    observed = pd.DataFrame({contrast: table["log2_fold_change"] for contrast, table in tables.items()})
    agrees = (np.sign(observed.iloc[:, 0]) == np.sign(expected))[observed.iloc[:, 0].notna()]
    claim = judge(
        CHANGES_AGREE, [cohort], proportion(agrees.mean(), len(agrees)), study, "The interval is over genes.", barred
    )
    text = (
        f"{agrees.sum()} of the {len(agrees)} top markers measured here change in the same direction as in training, "
        f"in {positive} against {reference}."
    )
    section = Section(
        "The markers' fold changes", text, [changes_figure("nepc_fold_changes", expected, observed)], order=16
    )
    return pd.concat(tables, names=["contrast", "gene"]).reset_index(), [claim], [section]


def changes_figure(name: str, expected: pd.Series, observed: pd.DataFrame) -> Figure:
    """`observed` is genes by contrasts. Genes run along the figure, from the most up-regulated in training."""
    expected = expected.sort_values(ascending=False, kind="stable")
    table = pd.concat([expected.rename("training"), observed.reindex(expected.index)], axis=1).T
    caption = "Log2 fold changes of the top markers, under those in training."
    return figure(name, caption, heatmap, table.rename_axis("contrast").reset_index(), label="log2 fold change")


def _groups(cohort: Cohort, study: Study, settings: Validation) -> tuple[pd.Series, str, str]:
    """Each sample's group, the group expected to resemble the positive class, and the one to compare with."""
    if settings.subtype in cohort.samples:
        subtypes = cohort.samples[settings.subtype].dropna().str.replace(r"[\s/_]", "", regex=True)
        if {settings.positive_subtype, settings.reference_subtype} <= set(subtypes):
            return subtypes, settings.positive_subtype, settings.reference_subtype
    return (
        labelled(cohort, study.positive)["positive"].map({True: study.positive, False: "other"}),
        study.positive,
        "other",
    )
