"""The sections of a radiomics cohort's page that say how well its models do."""

from contextlib import suppress

import pandas as pd

from neuro_assets.catalog.settings.radiomics import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import curve_points
from neuro_assets.models.radiomic_signature import RadiomicSignature
from neuro_assets.reports.content import Listing, Section, figure
from neuro_assets.reports.estimates import with_interval
from neuro_assets.reports.formatting import p_text
from neuro_assets.reports.plots.basic import lines
from neuro_assets.reports.plots.calibration import calibration
from neuro_assets.reports.plots.decision import decision_curves
from neuro_assets.studies.radiomics.patients import Patients
from neuro_assets.studies.radiomics.performance import AllScores
from neuro_assets.studies.radiomics.validation import BASELINES, SOFTMAX

SPLITS = {"cv": "nested", "holdout": "hold-out", "apparent": "apparent"}
RATES = ("accuracy", "sensitivity", "specificity")
DEPARTURES = (
    "The paper's Methods and its eight features are not available. The recipe is refitted, with our own settings.",
    "The paper has one hold-out. Nested cross-validation, the volume features and the baselines are added.",
    "Intervals are DeLong's, by patient, and so far wider than the paper's.",
    "The saved model's phase is set beforehand. The paper picked it on the validation patients.",
)


def variant_names(variants: pd.DataFrame, patients: Patients) -> dict[str, str]:
    """How each variant is called on the page. The phase and extent are named only if there are several."""
    names = {"size": "Size alone", "clinical": "Clinical variables alone", SOFTMAX: "The paper's softmax"}
    varying = [part for part in ("phase", "extent") if variants[part].nunique() > 1]
    for row in variants[~variants["variant"].isin(names)].to_dict("records"):
        added = len(patients.groups[row["inputs"]])
        where = f" ({', '.join(row[part] for part in varying)})" if varying else ""
        names[row["variant"]] = f"Signature{f' + {added} clinical' if added else ''}{where}"
    return names


def _short(estimate: Estimate) -> str:
    return with_interval(estimate.value, estimate.ci_low, estimate.ci_high)


def _joined(rows: pd.DataFrame, value: str, low: str = "ci_low", high: str = "ci_high") -> list[str]:
    return [with_interval(*cells) for cells in rows[[value, low, high]].itertuples(index=False)]


def discrimination_section(
    model: RadiomicSignature,
    patients: Patients,
    scores: AllScores,
    comparisons: pd.DataFrame,
    names: dict[str, str],
    settings: Settings,
) -> Section:
    outcome, nested = model.outcome, scores["default", "cv"]
    inputs = [f"a signature of {len(model.features)}", *(term.coding.title for term in model.clinical.values())]
    inputs[0] += " features" if len(model.features) > 1 else " feature"
    text = (
        f"For {outcome.positive.name} ({nested.truth.sum()} patients) against {outcome.negative.name} "
        f"({(~nested.truth).sum()}), {model.name} has a nested AUC of {nested.auc}"
        f"{', which chance could give' * (nested.auc.ci_low <= 0.5)}. Its inputs: {', '.join(inputs)}."
    )
    if ("size", "cv") in scores:
        gain = nested.against(scores["size", "cv"])
        test = "" if pd.isna(gain.p_value) else f", {p_text(gain.p_value)}"
        text += f" Size alone reaches {scores['size', 'cv'].auc.value:.3g}; the difference is {_short(gain)}{test}."
    leading = [*(patients.variant(patients.chosen, group) for group in patients.groups), *BASELINES]
    leading += [patients.variant(name, "signature") for name in patients.features]
    leading = [variant for variant in dict.fromkeys(leading) if (variant, "cv") in scores]
    variants = leading + [name for name, split in scores if split == "cv" and name not in (*leading, SOFTMAX)]
    areas = [
        {"model": names[variant] + ", saved" * (variant == "default")}
        | {title: _short(scores[variant, split].auc) for split, title in SPLITS.items() if (variant, split) in scores}
        | {"patients": len(scores[variant, "cv"].truth)}
        for variant in variants
    ]
    tests = comparisons.assign(
        model=comparisons["variant"].map(names),
        against=comparisons["other"].map(names),
        split=comparisons["split"].map(SPLITS),
        difference=_joined(comparisons, "difference"),
    )[["model", "against", "split", "difference", "p_value", "fdr"]]
    caption = "ROC curves in the first repeat of the nested cross-validation, with the AUC over all repeats."
    return Section(
        f"Prediction: {outcome.title}",
        [text, " ".join(patients.notes)],
        [
            figure(
                "radiomics_roc",
                caption,
                lines,
                _curves(patients, scores),
                hue="model",
                panel="phase",
                diagonal=True,
                x="false_positive_rate",
                y="sensitivity",
                x_label="1 - specificity",
                y_label="Sensitivity",
            ),
            Listing(
                "radiomics_auc",
                "AUCs with DeLong's 95% intervals. Apparent ones are on the training data.",
                pd.DataFrame(areas),
                len(leading),
            ),
            Listing("auc_comparisons", "Differences in AUC, by DeLong's test.", tests, 5),
        ],
        methods=_methods(settings),
        departures=DEPARTURES,
        order=10,
    )


def _curves(patients: Patients, scores: AllScores) -> pd.DataFrame:
    """A panel for each phase, at the saved model's extent, each with the size baseline."""
    parts = []
    for name in sorted(patients.features, key=lambda name: name != patients.chosen):
        titles = {
            patients.variant(name, group): f"+ {len(variables)} clinical" if variables else "Signature"
            for group, variables in patients.groups.items()
        }
        for variant, title in (titles | {"size": "Size alone"}).items():
            if name.extent == patients.chosen.extent and (found := scores.get((variant, "cv"))):
                curve = curve_points(found.truth, found.repeats[0]).drop(columns="precision")
                parts.append(curve.assign(phase=name.phase, model=f"{title}: {found.auc.value:.2f}"))
    return pd.concat(parts)


def _methods(settings: Settings) -> str:
    recipe, validation = settings.recipe, settings.validation
    return (
        f"Up to {recipe.max_candidates} features with a Mann-Whitney p below {recipe.p_value:g} entered a lasso "
        f"logistic regression (one-standard-error rule, {recipe.inner_folds} folds), and those kept a linear support "
        f"vector machine (C = {recipe.cost:g}), calibrated by Platt's method on inner folds. All steps were repeated "
        f"inside {validation.repeats} x {validation.folds}-fold cross-validation and for a "
        f"{validation.holdout_share:.0%} hold-out. AUCs were compared by DeLong's test."
    )


def decision_section(
    model: RadiomicSignature, scores: AllScores, thresholds: pd.DataFrame, groups: pd.DataFrame, names: dict[str, str]
) -> Section:
    ours, theirs = scores["default", "cv"], scores[SOFTMAX, "cv"]
    text = f"The Brier score is {ours.brier().value:.3f}; the paper's softmax has {theirs.brier().value:.3f}."
    with suppress(Unsuited):
        text += f" The calibration slopes, ideally 1, are {_short(ours.slope())} and {_short(theirs.slope())}."
    kinds = {"default": "Calibrated", SOFTMAX: names[SOFTMAX]}
    curves = groups[(groups["split"] == "cv") & groups["variant"].isin(kinds)]
    nested = thresholds[(thresholds["split"] == "cv") & (thresholds["variant"] != SOFTMAX)]
    benefits = nested.assign(model=nested["variant"].map(names))[
        ["model", "threshold", "net_benefit", "net_benefit_all"]
    ]
    saved = nested[nested["variant"] == "default"].iloc[1::2]
    rates = {rate: _joined(saved, rate, f"{rate}_low", f"{rate}_high") for rate in RATES}
    return Section(
        "Probabilities and decisions",
        text,
        [
            figure(
                "radiomics_calibration",
                "Calibration in nested cross-validation, in groups of equal size, with 95% intervals.",
                calibration,
                curves.assign(variant=curves["variant"].map(kinds)),
                label=f"share of {model.outcome.positive.name}",
                hue="variant",
            ),
            figure("decision_curves", "Decision curves in nested cross-validation.", decision_curves, benefits),
            Listing("thresholds", f"{model.name} at each threshold.", saved[["threshold"]].assign(**rates)),
        ],
        methods="Probabilities were assessed by Brier score, calibration slope and decision curves.",
        departures=["The paper's softmax of the margin is not fitted to outcomes. Ours is, inside each fold."],
        order=30,
    )


def clinical_section(model: RadiomicSignature, rows: pd.DataFrame) -> Section:
    if rows.empty:
        return Section("Clinical characteristics", "The spec maps no clinical variables.", order=40)
    everyone = rows[rows["patients"] == "all"]
    differing = everyone.loc[everyone["fdr"] < 0.05, "variable"]
    classes = {"negative": model.outcome.negative.name, "positive": model.outcome.positive.name}
    table = rows.assign(auc=_joined(rows, "auc"))[["patients", "variable", *classes, "auc", "p_value", "fdr"]]
    return Section(
        "Clinical characteristics",
        f"At an FDR of 5%, the classes differ in {len(differing)} of {len(everyone)} variables.",
        [
            Listing(
                "clinical_table",
                "Medians with quartiles, or counts. The download also has each side of the hold-out.",
                table.rename(columns=classes),
                len(everyone),
            )
        ],
        methods="Classes were compared by the Mann-Whitney test for numbers and Fisher's exact test for levels.",
        order=40,
    )
