"""The section of a cohort's page that says what was kept, what was dropped, and whether any sample stands out."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import linalg

from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import scatter

VARIABLE_GENES = 1000
MAX_COLOURS = 8


def quality_section(
    samples: pd.DataFrame,
    outcomes: pd.DataFrame,
    exclusions: pd.DataFrame,
    notes: Sequence[str],
    values: pd.DataFrame | None = None,
) -> Section:
    """`values` is features x samples on a log scale, in the order of `samples`."""
    summary = f"{len(samples):,} samples from {samples['patient'].nunique():,} patients"
    summary += (
        "."
        if values is None
        else f", with {len(values):,} features; {values.isna().to_numpy().mean():.1%} of values are missing."
    )
    for endpoint, rows in outcomes.groupby("endpoint") if len(outcomes) else ():
        summary += f" {str(endpoint).upper()}: {int(rows['event'].sum())} events in {len(rows)} patients."
    items: list[Figure | Listing] = []
    labels = samples["label"].fillna("no label") if "label" in samples else pd.Series("no label", samples.index)
    if values is not None and min(values.shape) >= 3:
        items.append(_overview(values, labels.to_numpy()))
    kept = samples.assign(label=labels).groupby(["kind", "label"]).size().reset_index(name="samples")
    items.append(Listing("samples_kept", "Samples kept.", kept, 20))
    if len(exclusions):
        dropped = exclusions.groupby("reason")["item"].agg(items="size", examples=lambda items: ", ".join(items[:3]))
        dropped = dropped.sort_values("items", ascending=False, kind="stable").reset_index()
        items.append(Listing("exclusions", "What was dropped; the `exclusions` table lists each item.", dropped))
    if notes:
        items.append(Listing("harmonization", "The rules that were applied.", pd.DataFrame({"step": notes}), 30))
    return Section("Data and quality", summary, items, order=90)


def _overview(values: pd.DataFrame, labels: np.ndarray) -> Figure:
    """The first two principal components, where a batch or a stray sample shows."""
    matrix = values.to_numpy()
    spread = np.concatenate([np.nanstd(matrix[start : start + 2000], axis=1) for start in range(0, len(matrix), 2000)])
    top = matrix[np.argsort(-np.nan_to_num(spread), kind="stable")[:VARIABLE_GENES]].astype(np.float64)
    top = np.nan_to_num(top - np.nanmean(top, axis=1, keepdims=True))
    gram = top @ top.T if len(top) < top.shape[1] else top.T @ top
    variances, vectors = linalg.eigh(gram, subset_by_index=[len(gram) - 2, len(gram) - 1])
    second, first = (top.T @ vectors if len(top) < top.shape[1] else vectors * np.sqrt(np.abs(variances))).T
    shares = variances / max(np.trace(gram), 1e-300)
    common = pd.Series(labels).value_counts(sort=True).index[: MAX_COLOURS - (len(set(labels)) > MAX_COLOURS)]
    label = np.where(np.isin(labels, common), labels, "other")
    return figure(
        "principal_components",
        f"Principal components of the {len(top):,} most variable features.",
        scatter,
        pd.DataFrame({"sample": values.columns, "label": label, "pc1": first, "pc2": second}),
        x="pc1",
        y="pc2",
        x_label=f"PC1 ({shares[1]:.0%})",
        y_label=f"PC2 ({shares[0]:.0%})",
        hue="label" if len(set(label)) > 1 else None,
    )
