"""Name every sample of a cohort with the saved models, and compare with its diagnoses where it has them."""

from collections.abc import Sequence

import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.metrics import rate
from neuro_assets.ingest.columns import some
from neuro_assets.models.mirna_classifier import INDETERMINATE, MirnaClassifier
from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.mirna.calls import Ledger
from neuro_assets.studies.overlap import with_found_overlaps
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import METRICS, PREDICTIONS


def naming_result(cohort: Cohort, models: Sequence[MirnaClassifier], others: Sequence[Cohort]) -> Result:
    """`others` are the training cohorts that the workspace has, since either side may declare an overlap."""
    cohort, ledgers, text = with_found_overlaps(cohort, others), [], []
    table = cohort.samples[["label"]].rename(columns={"label": "diagnosis"}).dropna(axis="columns", how="all")
    for model in models:
        try:
            calls = model.classify(cohort.expression, raw=cohort.scale == "counts")
        except Unsuited as reason:
            text.append(str(reason))
            continue
        seen = not cohort.external_to(*others) or not {cohort.name, *cohort.overlaps}.isdisjoint(model.trained_on)
        ledgers.append(Ledger(model.name, cohort.name))
        text.append(_record(ledgers[-1], cohort, model, calls, "apparent" if seen else "external"))
        table[model.name], table[f"{model.name} probability"] = calls["predicted"], calls["probability"]
    if not ledgers:
        raise Unsuited(" ".join(text) or "There is no miRNA model.")
    listing = Listing("calls", "Each sample's calls.", table.reset_index(names="sample"))
    tables = {
        PREDICTIONS: pd.concat([rows for ledger in ledgers for rows in ledger.predictions]),
        METRICS: [row for ledger in ledgers for row in ledger.metrics],
    }
    return Result(tables, [Section("Site and type of each tumour", text, [listing], order=5)])


def _record(ledger: Ledger, cohort: Cohort, model: MirnaClassifier, calls: pd.DataFrame, split: str) -> str:
    """Enter the calls and their metrics, and say what came out. Here an indeterminate call counts as wrong."""
    rows = cohort.samples[["label", "patient"]].assign(
        **{"default": calls["predicted"], "default probability": calls["probability"]},
        turned_away=calls["predicted"] == INDETERMINATE,
    )
    ledger.keep(rows.reset_index(names="sample"), "default", "default", split)
    text = f"{model.name} names {(~rows['turned_away']).sum()} of {len(rows)} samples."
    known = rows["label"].isin(model.gate.accepted)
    if known.any():
        ledger.judge_gate(rows[known], "default", split)
        text += f" It is right for {(rows['default'] == rows['label']).sum()} of the {known.sum()} of a type it knows."
    elif len(labels := rows["label"].dropna()):
        text += f" There is no accuracy: the labels are {some(labels)}, and it knows {', '.join(model.gate.accepted)}."
    if len(foreign := rows[~known & rows["label"].notna()]) and known.any():
        ledger.measure("foreign_turned_away", rate(foreign["turned_away"], foreign["patient"]), "default", split)
        text += f" It turns away {foreign['turned_away'].sum()} of the {len(foreign)} with another label."
    return text + " It was trained on patients of this cohort, so this is not validation." * (split == "apparent")
