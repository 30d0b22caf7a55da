"""Preprocessing: outliers, the discovery and validation sets, their balance, and lane effects."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.evaluation.splits import holdout
from neuro_assets.methods.batch_variance import batch_variance
from neuro_assets.methods.profile_outliers import profile_agreement
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import scatter
from neuro_assets.studies.mirna.profiles import Profiles
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import EXCLUSIONS
from neuro_assets.warehouse.tables.mirna import MIRNA_BALANCE, MIRNA_LANE_EFFECTS, MIRNA_QUALITY

SETS = ("discovery", "validation")
GROUPS = {"sites": "the sites' tumours", "others": "the other samples"}
MIN_FOR_OUTLIERS = 10


def quality_result(profiles: Profiles, settings: Settings) -> Result:
    table = assess(profiles, settings)
    samples = profiles.samples.drop(columns=table.columns, errors="ignore").join(table)
    kept = replace(profiles, samples=samples)[~table["outlier"]]
    sets, lanes = balance(kept[kept.samples["sample_set"].notna()]), lane_effects(kept, settings)
    reason = "outlier, left out of learning: low mean Spearman correlation with the other samples"
    return Result(
        {
            MIRNA_QUALITY: table.reset_index(names="sample"),
            MIRNA_BALANCE: sets,
            MIRNA_LANE_EFFECTS: lanes,
            EXCLUSIONS: [{"item": sample, "reason": reason} for sample in table.index[table["outlier"]]],
        },
        [_section(samples, sets, lanes, settings)],
    )


def assess(profiles: Profiles, settings: Settings) -> pd.DataFrame:
    """By sample: `tumour_group`, `mean_correlation`, `fence`, `outlier` and `sample_set`.

    Tumours of the hierarchy's sites are compared with each other, as in the paper, and so are all the others.
    """
    at_site = np.isin(profiles.labels, settings.sites)
    table = pd.DataFrame({"tumour_group": np.where(at_site, "sites", "others")}, profiles.samples.index)
    table = table.assign(mean_correlation=np.nan, fence=np.nan, sample_set=None)
    for rows in (at_site, ~at_site):
        if rows.sum() >= MIN_FOR_OUTLIERS:
            agreement = profile_agreement(profiles[rows].shares.to_numpy(), settings.outlier_factor)
            table.loc[rows, "mean_correlation"], table.loc[rows, "fence"] = agreement.mean_correlation, agreement.fence
    table["outlier"] = table["mean_correlation"] < table["fence"]
    sites = profiles[at_site & ~table["outlier"]]
    split = holdout(sites.labels, sites.patients, test_share=settings.validation_share, seed=settings.seed)
    for name, positions in zip(SETS, (split.train, split.test), strict=True):
        table.loc[sites.samples.index[positions], "sample_set"] = name
    return table


def balance(sites: Profiles) -> pd.DataFrame:
    """Each set's make-up: counts with a chi-square test, and the median age with a rank-sum test."""
    sets, rows = sites.samples["sample_set"], []
    for variable in ("label", "sex", "grade", "lane"):
        counts = pd.crosstab(sites.variable(variable), sets).reindex(columns=SETS, fill_value=0)
        testable = len(counts) > 1 and counts.sum().all()
        p_value = stats.chi2_contingency(counts, correction=False).pvalue if testable else np.nan
        rows += [(variable, level, *values, p_value) for level, values in counts.iterrows()]
    age = pd.to_numeric(sites.variable("age"), errors="coerce")
    ages = [age[sets == name].dropna() for name in SETS]
    if all(map(len, ages)):
        rows.append(("age", "median", *(values.median() for values in ages), stats.ranksums(*ages).pvalue))
    return pd.DataFrame(rows, columns=["variable", "level", *SETS, "p_value"])


def lane_effects(kept: Profiles, settings: Settings) -> pd.DataFrame:
    """For each tumour group sequenced on several lanes: how far lanes go with types, and with expression."""
    rows = []
    for group in GROUPS:
        part = kept[(kept.samples["tumour_group"] == group) & kept.variable("lane").notna()]
        lanes = part.variable("lane").to_numpy(dtype=str)
        if len(set(lanes)) < 2 or (features := part.expressed(settings)).empty:
            continue
        effect = batch_variance(part.values(features, settings.floor).to_numpy(), lanes, part.labels, settings.seed)
        layout = pd.crosstab(lanes, part.labels)
        confounding = stats.contingency.association(layout) if layout.shape[1] > 1 else np.nan
        rows.append((group, len(layout), confounding, effect.explained, effect.by_chance, effect.p_value, len(part)))
    return pd.DataFrame(rows, columns=["tumour_group", "lanes", "cramers_v", "explained", "by_chance", "p_value", "n"])


def _section(samples: pd.DataFrame, sets: pd.DataFrame, lanes: pd.DataFrame, settings: Settings) -> Section:
    outliers, sizes = samples.index[samples["outlier"]], samples["sample_set"].value_counts()
    text = [
        f"{len(outliers)} of {len(samples)} samples are outliers{': ' * len(outliers[:1])}{', '.join(outliers[:20])}."
    ]
    if samples["fence"].isna().any():
        text[0] += f" A group of fewer than {MIN_FOR_OUTLIERS} samples is not checked."
    text += [
        f"Among {GROUPS[row.tumour_group]}, lanes explain {row.explained:.0%} of the variation within a type, "
        f"against {row.by_chance:.0%} by chance (p = {row.p_value:.2g})."
        for row in lanes.itertuples()
    ]
    items: list[Figure | Listing] = []
    if len(points := samples.dropna(subset=["reads", "mean_correlation"]).sort_values("outlier", kind="stable")):
        points = points.assign(
            log10_reads=np.log10(points["reads"]),
            status=points["outlier"].map({False: "Kept", True: "Outlier"}),
            group=points["tumour_group"].map(GROUPS).str.capitalize(),
        )
        items.append(
            figure(
                "outliers",
                "Each sample's agreement with the rest of its group, against its depth.",
                scatter,
                points[["log10_reads", "mean_correlation", "status", "group"]].reset_index(names="sample"),
                x="log10_reads",
                y="mean_correlation",
                x_label="miRNA reads (log10)",
                y_label="Mean Spearman correlation",
                hue="status",
                panel="group",
            )
        )
    if len(sets):
        counts = " and ".join(f"{sizes.get(name, 0)} {name}" for name in SETS)
        items.append(Listing("balance", f"The sites' tumours, split into {counts} samples.", sets, rows=16))
    return Section(
        "Outliers, lanes and the split",
        text,
        items,
        methods=f"Samples whose mean Spearman correlation with the others lay more than {settings.outlier_factor:g} "
        "interquartile ranges below the first quartile were left out of learning.",
        order=85,
    )
