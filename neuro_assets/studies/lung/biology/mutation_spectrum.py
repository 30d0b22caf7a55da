"""How many variants each tumour has, and of what kinds, against the index."""

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import bootstrap, correlation, mean_difference
from neuro_assets.evaluation.papers import lung_mutations as paper
from neuro_assets.ingest.mutations import PROTEIN_CHANGING, SUBSTITUTIONS, TRANSITIONS
from neuro_assets.reports.content import figure
from neuro_assets.reports.plots.basic import boxes, scatter
from neuro_assets.reports.plots.enrichment import grouped_bars
from neuro_assets.studies.lung.biology.findings import Findings
from neuro_assets.studies.lung.biology.halves import NEDI_LABEL, Halves, estimate_in


def describe(found: Findings, variants: pd.DataFrame, tmb: pd.Series) -> None:
    halves, changing = found.halves, variants[variants["protein_changing"]]
    counts = {
        "variant_class": _counts(halves, changing, "variant_class", PROTEIN_CHANGING[::-1]),
        "variant_type": _counts(halves, changing, "variant_type", ("SNP", "MNP", "INS", "DEL")),
        "substitution": _counts(halves, variants, "substitution", SUBSTITUTIONS),
    }
    with found.part(
        "mutation burden", [paper.BURDEN, paper.MORE_VARIANTS, paper.MOSTLY_MISSENSE, paper.SAME_COMPOSITION]
    ):
        _burden(found, tmb)
        _classes(found, counts["variant_class"])

    counts = {family: table for family, table in counts.items() if table.any(axis=None)}
    for family, table in counts.items():
        found.correlate(family, table, ranks=True)
    means = pd.concat(
        halves.long(table).groupby(["feature", "half"], sort=False, as_index=False)["value"].mean().assign(panel=family)
        for family, table in counts.items()
    ).rename(columns={"feature": "name"})
    means = means.assign(**{column: means[column].str.replace("_", " ") for column in ("name", "panel")})
    shares = means.assign(
        value=100 * means["value"] / means.groupby(["panel", "half"])["value"].transform("sum").to_numpy()
    )
    caption = "Protein-changing variants by class and type, and all substitutions (paper's Fig. 3b, S3a and S3c)."
    found.items += [
        figure("variant_counts", caption, grouped_bars, means, label="Mean per tumour"),
        figure(
            "variant_shares", "The same as shares (paper's Fig. S3d-g).", grouped_bars, shares, label="% of variants"
        ),
    ]
    with found.part("the substitution spectrum", [paper.MORE_SNVS, paper.C_TO_A, paper.TRANSVERSIONS]):
        if "substitution" not in counts:
            raise Unsuited("The mutation file gives no alleles.")
        _substitutions(found, counts["substitution"])


def _counts(halves: Halves, variants: pd.DataFrame, column: str, kinds: tuple[str, ...]) -> pd.DataFrame:
    counts = variants.groupby(["sample", column]).size().unstack(fill_value=0)
    return counts.reindex(index=halves.nedi.index, columns=list(kinds), fill_value=0)


def _judge_more(found: Findings, claim: paper.Claim, counts: pd.DataFrame) -> None:
    logged, high = np.log2(1 + counts.sum(axis=1)), found.halves.high
    found.judge(claim, mean_difference(logged[high], logged[~high]))


def _burden(found: Findings, tmb: pd.Series) -> None:
    halves = found.halves
    estimate, robust = correlation(halves.nedi, tmb), correlation(halves.nedi, tmb, ranks=True)
    found.correlate("burden", tmb.to_frame("tmb"))
    found.judge(paper.BURDEN, estimate, f"Spearman r is {robust.value:.2f}.")
    found.text.append(
        f"Among {halves} that were sequenced, Pearson's correlation of NEDI with mutation burden is {estimate}. The "
        f"median burden is {tmb[~halves.high].median():.1f} per Mb in the low half and "
        f"{tmb[halves.high].median():.1f} in the high."
    )
    caption, points = (
        "Protein-changing variants per megabase against NEDI (paper's Fig. 3a).",
        halves.long(tmb.to_frame("tmb")),
    )
    found.items.append(
        figure(
            "burden",
            caption,
            scatter,
            points,
            x="nedi",
            y="value",
            x_label=NEDI_LABEL,
            y_label="Variants per Mb",
            trend=True,
        )
    )


def _classes(found: Findings, counts: pd.DataFrame) -> None:
    values, high = counts.to_numpy(float), found.halves.high.to_numpy()
    missense = counts.columns.get_loc("missense")
    _judge_more(found, paper.MORE_VARIANTS, counts)
    found.judge(paper.MOSTLY_MISSENSE, bootstrap(lambda weights: _shares(weights, values)[:, missense], counts.index))

    def distance(weights: np.ndarray) -> np.ndarray:
        return np.abs(_shares(weights * high, values) - _shares(weights * ~high, values)).sum(axis=1) / 2

    found.judge(paper.SAME_COMPOSITION, bootstrap(distance, counts.index))


def _substitutions(found: Findings, counts: pd.DataFrame) -> None:
    values, c_to_a = counts.to_numpy(float), counts.columns == "C>A"

    def lead(weights: np.ndarray) -> np.ndarray:
        shares = _shares(weights, values)
        return shares[:, c_to_a].max(axis=1) - shares[:, ~c_to_a].max(axis=1)

    _judge_more(found, paper.MORE_SNVS, counts)
    found.judge(paper.C_TO_A, bootstrap(lead, counts.index))
    transitions = counts[list(TRANSITIONS)].sum(axis=1)
    percent = 100 * transitions / counts.sum(axis=1)
    percents = pd.DataFrame({"transitions": percent, "transversions": 100 - percent})
    rows = found.correlate("substitution_percent", percents, ranks=True)
    if rows.empty:
        raise Unsuited("Too few tumours have substitutions.")
    found.judge(paper.TRANSVERSIONS, estimate_in(rows.loc["transversions"]))
    totals = pd.DataFrame({"ti": transitions, "tv": counts.sum(axis=1) - transitions}).groupby(found.halves.high).sum()
    low, high = totals["ti"] / totals["tv"]
    caption = f"Ti/Tv is {low:.2f} in the low half and {high:.2f} in the high (paper's Fig. S3b)."
    points = found.halves.long(percents)
    found.items.append(
        figure("ti_tv", caption, boxes, points, group="half", value="value", label="% of SNVs", panel="feature")
    )


def _shares(weights: np.ndarray, counts: np.ndarray) -> np.ndarray:
    totals = weights @ counts
    return totals / totals.sum(axis=1, keepdims=True)
