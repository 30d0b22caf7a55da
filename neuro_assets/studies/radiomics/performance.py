"""From predictions to metrics, comparisons, threshold tables and calibration. Repeats are averaged, never pooled."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate, Z, proportion
from neuro_assets.evaluation.metrics import metric_row
from neuro_assets.evaluation.roc import delong_comparison, delong_interval
from neuro_assets.evaluation.two_classes import brier, call_rates
from neuro_assets.methods.binary_calibration import calibration_slope
from neuro_assets.methods.decision_curve import net_benefit
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.models.radiomic_signature import THRESHOLD

THRESHOLDS = np.arange(1, 20) / 20
TESTS = ("cv", "holdout")
PATIENTS_PER_GROUP = 14


@dataclass(frozen=True)
class Scores:
    """One variant's probabilities in one kind of split, as samples by repeats, with each sample's class."""

    table: pd.DataFrame
    positive: pd.Series

    @cached_property
    def truth(self) -> np.ndarray:
        return self.positive[self.table.index].to_numpy()

    @cached_property
    def repeats(self) -> np.ndarray:
        return self.table.to_numpy().T

    @cached_property
    def auc(self) -> Estimate:
        return delong_interval(self.truth, self.repeats)

    def brier(self) -> Estimate:
        return brier(self.truth, self.repeats, self.table.index.to_numpy())

    def slope(self) -> Estimate:
        slopes = [calibration_slope(self.truth, row) for row in self.repeats]
        value, error = np.mean([(slope.value, slope.standard_error) for slope in slopes], axis=0)
        return Estimate(value, value - Z * error, value + Z * error, len(self.truth))

    def rates(self, threshold: float) -> dict[str, Estimate]:
        return call_rates(self.truth, self.repeats >= threshold, self.table.index.to_numpy())

    def against(self, other: "Scores") -> Estimate:
        """The difference in AUC, on the patients that both have."""
        shared = self.table.index.intersection(other.table.index)
        return delong_comparison(self.positive[shared], self.table.loc[shared].T, other.table.loc[shared].T)


AllScores = dict[tuple[str, str], Scores]
"""By variant and split."""


def collect_scores(predictions: pd.DataFrame, positive: pd.Series) -> AllScores:
    """Leaves out a split whose tested patients include fewer than two of a class."""
    scores = {
        key: Scores(rows.pivot(index="sample", columns="repeat", values="probability"), positive)
        for key, rows in predictions.groupby(["variant", "split"], sort=False)
    }
    return {key: found for key, found in scores.items() if min(found.truth.sum(), (~found.truth).sum()) >= 2}


def metric_rows(scores: AllScores, calibrated: list[str]) -> list[dict[str, object]]:
    """Each variant's AUC, rates and Brier score, and the calibration slope of the `calibrated` ones."""
    rows = []
    for (variant, split), found in scores.items():
        estimates = {"auc": found.auc, **found.rates(THRESHOLD), "brier": found.brier()}
        if variant in calibrated:
            with suppress(Unsuited):
                estimates["calibration_slope"] = found.slope()
        rows += [metric_row(metric, value, variant=variant, split=split) for metric, value in estimates.items()]
    return rows


def comparisons(scores: AllScores, pairs: list[tuple[str, str]]) -> pd.DataFrame:
    """DeLong's test of each pair, with the FDR among the pairs of one kind of split."""
    rows = []
    for split in TESTS:
        for variant, other in pairs:
            if (variant, split) in scores and (other, split) in scores:
                with suppress(Unsuited):
                    difference = scores[variant, split].against(scores[other, split])
                    rows.append({"split": split, "variant": variant, "other": other, **asdict(difference)})
    table = pd.DataFrame(rows, columns=["split", "variant", "other", "value", "ci_low", "ci_high", "n", "p_value"])
    fdr = table.groupby("split")["p_value"].transform(lambda p: benjamini_hochberg(p.to_numpy(float)))
    return table.rename(columns={"value": "difference"}).assign(fdr=fdr)


def threshold_table(scores: Scores) -> pd.DataFrame:
    """Accuracy, sensitivity, specificity and net benefit at each threshold."""
    rows = []
    for threshold in THRESHOLDS:
        row = {"threshold": threshold, "n": len(scores.truth)}
        for name, rate in scores.rates(threshold).items():
            row |= {name: rate.value, f"{name}_low": rate.ci_low, f"{name}_high": rate.ci_high}
        rows.append(row)
    benefit = np.mean([net_benefit(scores.truth, row, THRESHOLDS) for row in scores.repeats], axis=0)
    return pd.DataFrame(rows).assign(net_benefit=benefit, net_benefit_all=net_benefit(scores.truth, 1, THRESHOLDS))


def calibration_table(scores: Scores) -> pd.DataFrame:
    """Three to ten groups of equal size, from the lowest probabilities to the highest."""
    order = scores.repeats.argsort(axis=1, kind="stable")
    predicted, observed = np.take_along_axis(scores.repeats, order, axis=1), scores.truth[order]
    n = len(scores.truth)
    rows = []
    for group, members in enumerate(np.array_split(np.arange(n), np.clip(n // PATIENTS_PER_GROUP, 3, 10)), start=1):
        share = proportion(observed[:, members].mean(), len(members))
        rows.append((group, predicted[:, members].mean(), share.value, share.ci_low, share.ci_high, share.n))
    return pd.DataFrame(rows, columns=["group", "predicted", "observed", "ci_low", "ci_high", "n"])
