"""One cohort's abundance, rankings, grade marker, miRNA content and qPCR, with their report sections and claims."""

from contextlib import suppress

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import correlation
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import boxes, scatter
from neuro_assets.studies.mirna.claims import Judge, cohort_claims
from neuro_assets.studies.mirna.discovery import abundance, ranking
from neuro_assets.studies.mirna.profiles import Profiles, cistron_profiles, short, usable_sites
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.mirna import MIRNA_ABUNDANCE, MIRNA_QPCR_AGREEMENT, MIRNA_RANKINGS

LEVELS = {"mirna": "miRNAs", "cistron": "cistrons"}


def markers_result(
    cohort: Cohort, profiles: Profiles, cistron_totals: pd.DataFrame, qpcr: pd.DataFrame, settings: Settings
) -> Result:
    sites = usable_sites(profiles, cohort, settings)
    cistrons = cistron_profiles(sites.samples, cistron_totals)
    levels = {"mirna": sites} | ({"cistron": cistrons} if len(cistron_totals) else {})
    abundant = pd.concat([abundance(each, settings).assign(level=level) for level, each in levels.items()])

    parts, skipped = [], {}
    for name, comparison in (settings.hierarchy | settings.comparisons).items():
        for level, each in levels.items():
            try:
                parts.append(ranking(each, comparison, settings).assign(comparison=name, level=level))
            except Unsuited as reason:
                skipped[name] = f"Comparison {name} ({comparison.title}) was not ranked: it {reason}."
    rankings = pd.concat(parts) if parts else pd.DataFrame(columns=MIRNA_RANKINGS.column_names)

    measured = qpcr.pivot(index="sample", columns="gene", values="minus_delta_ct").reindex(sites.samples.index)
    agreement, qpcr_sections = _qpcr(sites, measured, settings)
    return Result(
        {
            MIRNA_ABUNDANCE: abundant,
            MIRNA_RANKINGS: rankings,
            MIRNA_QPCR_AGREEMENT: agreement,
            CLAIMS: cohort_claims(Judge(cohort, settings), sites, cistrons, measured),
        },
        [
            _abundance_section(sites, abundant, set(cistron_totals["origin"]), settings),
            _ranking_section(sites, rankings, list(skipped.values()), settings),
            *_grade_sections(levels, rankings, settings),
            *qpcr_sections,
        ],
    )


def _abundance_section(sites: Profiles, abundant: pd.DataFrame, origins: set[str], settings: Settings) -> Section:
    top = abundant.iloc[0]
    text = [
        f"{short(top.feature)} is the most abundant miRNA, with a median of {top.median_percent:.1f}% of the reads in "
        f"the {top.sample_set} set."
    ]
    if not origins:
        text.append("There are no cistron counts: the cohort supplies none, and miRBase's coordinates are not here.")
    wide = abundant.set_index(["level", "rank", "sample_set"])
    wide = (wide["feature"].map(short) + wide["median_percent"].map(" ({:.1f}%)".format).to_numpy()).unstack()
    wide = wide.rename(LEVELS, level="level").loc[[LEVELS[level] for level in abundant["level"].unique()]]
    caption = f"The top {settings.top_abundant:.1%} of the table's rows, by median share of a sample's reads."
    items: list[Figure | Listing] = [Listing("abundance", caption, wide.reset_index(), rows=24)]
    if (content := sites.variable("content")).notna().any():
        text.append(f"Total miRNA content averages {content.mean():.1f} fmol per microgram of RNA.")
        data = sites.samples[["label", "content"]].reset_index()
        caption = "Total miRNA content, from the calibrator reads."
        items.append(figure("content", caption, boxes, data, group="label", value="content", label="fmol / µg RNA"))
    derived = (
        f"Cistrons join miRBase hairpins within {settings.cistron_gap:,} bases on one strand, and groups that share a "
        "mature miRNA. The paper's own definitions were not used."
    )
    return Section("Abundance", text, items, departures=[derived] * ("coordinates" in origins), order=30)


def _ranking_section(sites: Profiles, rankings: pd.DataFrame, skipped: list[str], settings: Settings) -> Section:
    text: list[str] = []
    items: list[Figure | Listing] = []
    if len(mirnas := rankings[rankings["level"] == "mirna"]):
        text.append(f"{mirnas['rank'].max()} miRNAs pass the expression filter in the discovery set.")
        best = mirnas[mirnas["rank"] == 1]
        caption = "The best miRNA of each comparison, in the discovery and validation sets together."
        data = pd.concat([_by_group(sites, row.comparison, row.feature, settings) for row in best.itertuples()])
        items.append(
            figure(
                "best", caption, boxes, data, group="group", value="value", label="log2 share", panel="panel", columns=4
            )
        )
    for level, rows in rankings[rankings["top"].astype(bool)].groupby("level", sort=False):
        names = rows["feature"].map(short) + np.where(rows["detectable"], "", " (low)")
        table = (
            names.groupby([rows["comparison"], rows["groups"]], sort=False)
            .agg(", ".join)
            .reset_index(name="best_first")
        )
        caption = (
            f"The top {settings.top_ranked:.0%} of {LEVELS[str(level)]}. Low means below the overall median in both "
            "groups. The table `mirna_rankings` has every score and p-value."
        )
        items.append(Listing(f"top_{level}", caption, table))
    return Section(
        "Markers of each comparison",
        text + skipped,
        items,
        methods="Features were ranked by the mean of five scores (mutual information, ROC area, Wilcoxon statistic, "
        f"ReliefF and random-forest importance) over {settings.folds} folds of the discovery set.",
        departures=[
            "A miRNA passes the filter if it is expressed in any tumour type. Requiring every type, as the paper's "
            "wording has it, removes three of its seven markers."
        ],
        order=35,
    )


def _by_group(profiles: Profiles, name: str, feature: str, settings: Settings) -> pd.DataFrame:
    comparison = (settings.hierarchy | settings.comparisons)[name]
    covered, first = profiles.sides(comparison)
    rows = covered.samples[["sample_set"]].assign(
        group=np.where(first, *comparison.groups),
        value=covered.values([feature], settings.floor)[feature],
        panel=f"{name}: {short(feature)}",
    )
    return rows.iloc[np.argsort(~first, kind="stable")].reset_index(names="sample")


def _grade_sections(levels: dict[str, Profiles], rankings: pd.DataFrame, settings: Settings) -> list[Section]:
    sections = []
    for name, comparison in settings.comparisons.items():
        best = rankings[(rankings["comparison"] == name) & (rankings["rank"] == 1)]
        if comparison.variable != "grade" or best.empty:
            continue
        text = [
            f"The best of the {LEVELS[row.level]} is {short(row.feature)}: p = {row.p_value:.2g} in the discovery set "
            f"(FDR {row.fdr:.2g}), and "
            + ("untested" if pd.isna(row.validation_p_value) else f"p = {row.validation_p_value:.2g}")
            + " in the validation set."
            for row in best.itertuples()
        ]
        data = pd.concat([_by_group(levels[row.level], name, row.feature, settings) for row in best.itertuples()])
        data["panel"] = data["panel"].str.removeprefix(f"{name}: ") + "\n" + data["sample_set"]
        data = data.sort_values("sample_set", kind="stable")
        caption = "The best markers of grade, in each set."
        plot = figure(
            f"grade_{name}",
            caption,
            boxes,
            data,
            group="group",
            value="value",
            label="log2 share",
            panel="panel",
            columns=4,
        )
        sections.append(Section(comparison.title.capitalize(), [" ".join(text)], [plot], order=45))
    return sections


def _qpcr(sites: Profiles, measured: pd.DataFrame, settings: Settings) -> tuple[pd.DataFrame, list[Section]]:
    genes = [gene for gene in measured if gene in sites.shares]
    sequenced, estimates = sites.values(genes, settings.floor), {}
    for gene in genes:
        with suppress(Unsuited):
            estimates[gene] = correlation(measured[gene], sequenced[gene], ranks=True)
    if not estimates:
        return pd.DataFrame(), []
    shown = list(estimates)[:9]
    data = pd.concat(
        sites.samples[["label"]]
        .assign(mirna=short(gene), sequencing=sequenced[gene], qpcr=measured[gene])
        .reset_index()
        for gene in shown
    )
    plot = figure(
        "qpcr",
        "Each tumour by both methods.",
        scatter,
        data,
        x="sequencing",
        y="qpcr",
        x_label="Sequencing (log2 share)",
        y_label="qPCR (reference Ct less miRNA Ct)",
        hue="label",
        panel="mirna" if len(shown) > 1 else None,
    )
    text = " ".join(f"For {short(gene)}, Spearman's correlation is {estimates[gene]}." for gene in shown)
    rows = pd.DataFrame(estimates.values()).assign(gene=list(estimates)).rename(columns={"value": "spearman"})
    return rows, [Section("qPCR against sequencing", text, [plot], order=48)]
