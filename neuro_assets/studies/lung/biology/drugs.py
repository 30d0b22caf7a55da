"""Drug response against the index: measured in cell lines, and predicted in tumours from models of those lines."""

from contextlib import suppress

import numpy as np
import pandas as pd

from neuro_assets.catalog.cohort import ReferenceSpec
from neuro_assets.catalog.settings.lung_biology import DrugSettings
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.evaluation.intervals import correlation
from neuro_assets.evaluation.papers.lung_biology import DRUGS
from neuro_assets.ingest.drug_screens import match_lines, read_drug_screen
from neuro_assets.methods.drug_ridge import predict_drugs
from neuro_assets.reports.content import Listing, figure
from neuro_assets.reports.plots.basic import boxes, scatter
from neuro_assets.studies.lung.biology.findings import Findings
from neuro_assets.studies.lung.biology.halves import NEDI_LABEL, Halves, estimate_in
from neuro_assets.studies.lung.claim_scope import Judge
from neuro_assets.studies.lung.missing_values import completed
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.drugs import DRUG_ASSOCIATIONS, DRUG_PREDICTIONS, DRUG_RESPONSES

KEY = ["screen", "drug"]
ACCURACY = ["n_lines", "accuracy", "accuracy_ci_low", "accuracy_ci_high"]
CIRCULAR = "NEDI and a predicted IC50 come from the same genes, so their correlation is partly circular."
METHODS = (
    "Log IC50 was predicted by ridge regression on cell-line expression after ComBat, following pRRophetic, with each "
    "drug's accuracy from cross-validation in the lines. NEDI was correlated with it, and with the measured log IC50."
)
DEPARTURES = (
    "All drugs are fitted in one pass: genes are merged and scaled on all lines, not on each drug's own.",
    "A drug whose model fails cross-validation gets no verdict. The measured response stands beside each prediction.",
)


def screen_responses(lines: Cohort, screens: ReferenceSpec) -> Result:
    """The reference's screens, one a file, on the lines that the cohort has."""
    screened = pd.concat(read_drug_screen(source.location, role) for role, source in screens.files.items())
    samples = match_lines(screened, lines.samples.reindex(columns=["cosmic_id"])["cosmic_id"])
    if not samples:
        raise InputError(
            f"No screened line, such as {screened['line'].iloc[0]!r}, is a sample of {lines.name}, such as "
            f"{lines.samples.index[0]!r}. Map a `cosmic_id` column in its spec."
        )
    rows = screened.assign(sample=screened["line"].map(samples), target=screened["target"].replace("", None))
    rows = rows.groupby([*KEY, "sample"], as_index=False).agg({"log_ic50": "mean", "target": "first"})
    return Result({DRUG_RESPONSES: rows.assign(cohort=lines.name)})


def measured(judge: Judge, nedi: pd.Series, responses: pd.DataFrame, settings: DrugSettings) -> Result:
    """The test that is not circular, on the judge's cohort of cell lines."""
    lines = judge.cohort
    chosen = lines.samples[lines.samples["label"].isin(settings.measured_in) & lines.samples.index.isin(nedi.index)]
    labels = sorted(chosen["label"].unique()) or settings.measured_in
    found = Findings(Halves(judge, nedi[chosen.index], f"{' or '.join(labels)} cell lines"))
    wide = _by_line(responses)
    table = _associations(found.halves, wide.T)
    if table.empty:
        raise Unsuited(f"No drug was screened on enough of the {found.halves}.")
    found.add(DRUG_ASSOCIATIONS, table.reset_index().assign(basis="measured", cohort=lines.name))
    found.text.append(f"In {found.halves}, {_tally(table)}")
    keys = _main_screens(wide)
    for drug, claim in DRUGS.items():
        if keys.get(drug) in table.index:
            note = f"Measured IC50 in cell lines ({keys[drug][0]}), not tumours."
            found.judge(claim, estimate_in(table.loc[keys[drug]]), note)
    if len(points := _shown(found.halves, wide.T, table, keys, settings)):
        caption = "Measured response against NEDI, with Spearman's r. Lower is more sensitive."
        found.items.append(
            figure(
                "measured_ic50",
                caption,
                scatter,
                points,
                x="nedi",
                y="value",
                x_label=NEDI_LABEL,
                y_label="Measured log IC50",
                panel="feature",
                trend=True,
            )
        )
    listed = table.reset_index()[[*KEY, "n", "correlation", "ci_low", "ci_high", "fdr", "high_index_is"]]
    found.items.append(Listing("measured_drugs", "Every drug, by ascending p-value.", listed, 6))
    return found.result("Measured drug response in cell lines", "", (), order=55)


def predicted(
    halves: Halves, lines: Cohort, responses: pd.DataFrame, in_lines: pd.DataFrame, settings: DrugSettings
) -> Result:
    """`in_lines` is the rows of `drug_associations` that `measured` wrote."""
    found, wide = Findings(halves), _by_line(responses)
    training, tumours = completed(lines.expression[wide.columns]).align(completed(halves.expression), "inner", 0)
    fitted = predict_drugs(training.to_numpy(), wide.to_numpy(), tumours.to_numpy(), settings.folds)
    predictions = pd.DataFrame(fitted.predicted, wide.index, tumours.columns.rename("sample"))
    rows = predictions.melt(value_name="log_ic50_in_cohort", ignore_index=False).dropna()
    found.add(DRUG_PREDICTIONS, rows.reset_index())

    table = _associations(halves, predictions.T).join(_accuracy(wide, fitted.held_out))
    if table.empty:
        raise Unsuited("No drug was screened on enough lines to be modelled.")
    trusted = table["accuracy_ci_low"] > settings.min_accuracy
    table["high_index_is"] = table["high_index_is"].where(trusted)
    found.add(DRUG_ASSOCIATIONS, table.reset_index().assign(basis="predicted"))
    in_lines = in_lines.set_index(KEY)[["correlation", "ci_low", "ci_high"]]
    described = ["{:.2f} ({:.2f} to {:.2f})".format(*row) for row in in_lines.to_numpy()]
    table = table.join(pd.Series(described, in_lines.index, object, "measured_in_lines"))
    found.text += [
        f"Each drug's IC50 was predicted from {fitted.n_genes:,} genes by a model trained on cell lines. The models "
        f"have a median cross-validated r of {table['accuracy'].median():.2f}, and {(~trusted).sum()} of {len(table)} "
        "are too inaccurate for a verdict. "
        f"In {halves}, {_tally(table[trusted])}",
        f"{CIRCULAR} Read it beside the measured correlation in cell lines.",
    ]
    keys = _main_screens(wide)
    _judge(found, table, keys, trusted)
    if len(points := _shown(halves, predictions.T, table[trusted], keys, settings)):
        caption = (
            "Predicted response in each half, with Spearman's r against NEDI (paper's Fig. 6). Lower is more sensitive."
        )
        found.items.append(
            figure(
                "predicted_ic50",
                caption,
                boxes,
                points,
                group="half",
                value="value",
                label="Predicted log IC50",
                panel="feature",
            )
        )
    first = table.index.isin([keys[drug] for drug in map(str.casefold, settings.shown) if drug in keys])
    listed = pd.concat([table[first], table[~first]]).reset_index()
    listed = listed[[*KEY, "accuracy", "correlation", "fdr", "high_index_is", "measured_in_lines"]]
    caption = (
        "The named drugs, then the others by ascending p-value. Accuracy is the model's cross-validated r. The "
        "correlation is of NEDI with predicted log IC50, and the last column is the same for measured log IC50."
    )
    found.items.append(Listing("predicted_drugs", caption, listed, 8))
    return found.result("Predicted drug response", METHODS, DEPARTURES, order=55)


def _by_line(responses: pd.DataFrame) -> pd.DataFrame:
    if responses.empty:
        raise Unsuited("Needs the reference `drug_screens` and the screened lines' expression.")
    return responses.pivot(index=KEY, columns="sample", values="log_ic50")


def _main_screens(wide: pd.DataFrame) -> dict[str, tuple[str, str]]:
    """For each drug's name in lower case, its key in the screen that tried it on the most lines."""
    return {drug.casefold(): (screen, drug) for screen, drug in wide.count(axis=1).sort_values(kind="stable").index}


def _associations(halves: Halves, log_ic50: pd.DataFrame) -> pd.DataFrame:
    table = halves.correlate(log_ic50, ranks=True).sort_values("p_value", kind="stable")
    direction = np.where(table["correlation"] < 0, "more sensitive", "less sensitive")
    return table.assign(high_index_is=np.where(table["fdr"] < 0.05, direction, "not clearly different"))


def _accuracy(wide: pd.DataFrame, held_out: np.ndarray) -> pd.DataFrame:
    rows = np.full((len(wide), len(ACCURACY)), np.nan)
    for row, observed, predictions in zip(rows, wide.to_numpy(), held_out, strict=True):
        with suppress(Unsuited):
            r = correlation(observed, predictions)
            row[:] = r.n, r.value, r.ci_low, r.ci_high
    return pd.DataFrame(rows, wide.index, ACCURACY)


def _tally(table: pd.DataFrame) -> str:
    more, less = ((table["high_index_is"] == f"{side} sensitive").sum() for side in ("more", "less"))
    return f"a high NEDI goes with more sensitivity to {more} of {len(table)} drugs, and less to {less} (FDR 5%)."


def _judge(found: Findings, table: pd.DataFrame, keys: dict[str, tuple[str, str]], trusted: pd.Series) -> None:
    for drug, claim in DRUGS.items():
        if keys.get(drug) not in table.index:
            found.withhold(claim, f"The screens give no model of {drug}.")
            continue
        row = table.loc[keys[drug]]
        accuracy = f"The model ({keys[drug][0]}) has a cross-validated r of {row['accuracy']:.2f}"
        if not trusted[keys[drug]]:
            found.withhold(claim, f"{accuracy}, too low for a verdict.", estimate_in(row))
            continue
        beside = f"Measured in cell lines, r is {r}." if pd.notna(r := row["measured_in_lines"]) else ""
        found.judge(claim, estimate_in(row), f"{accuracy}. {CIRCULAR} {beside}".strip())


def _shown(
    halves: Halves,
    log_ic50: pd.DataFrame,
    table: pd.DataFrame,
    keys: dict[str, tuple[str, str]],
    settings: DrugSettings,
) -> pd.DataFrame:
    chosen = [keys[drug] for drug in map(str.casefold, settings.shown) if keys.get(drug) in table.index]
    titled = {f"{key[1]} ({key[0]})\nr = {table.at[key, 'correlation']:.2f}": log_ic50[key] for key in chosen}
    return halves.long(pd.DataFrame(titled))
