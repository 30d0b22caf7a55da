"""Which genes and oncogenic pathways are mutated more often in one half, with and without allowing for burden."""

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.papers import lung_mutations as paper
from neuro_assets.ingest.gene_sets import GeneSets
from neuro_assets.ingest.text_table import name_key
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.methods.fisher import fisher_tests
from neuro_assets.methods.mantel_haenszel import mantel_haenszel
from neuro_assets.methods.over_representation import over_representation
from neuro_assets.reports.content import Listing, figure
from neuro_assets.reports.plots.enrichment import grouped_bars
from neuro_assets.studies.lung.biology.findings import Findings
from neuro_assets.studies.lung.biology.halves import HALF_NAMES, beyond_chance
from neuro_assets.warehouse.tables.mutations import MUTATION_TESTS

_SHUFFLES = 400
_SHOWN = [
    "name",
    "mutated_low",
    "mutated_high",
    "odds_ratio",
    "p_value",
    "fdr",
    "odds_ratio_given_tmb",
    "fdr_given_tmb",
]


def compare_halves(mutated: pd.DataFrame, high: pd.Series, tmb: pd.Series) -> pd.DataFrame:
    """Rows of `mutation_tests`, best first. Burden is held fixed in up to ten strata of at least ten tumours."""
    matrix, in_high = mutated.to_numpy(), high.to_numpy()
    total, both = matrix.sum(axis=1), matrix[:, in_high].sum(axis=1)
    plain = fisher_tests(both, total, in_high.sum(), len(high))
    strata = (tmb.rank(method="min").to_numpy() - 1) * min(10, len(tmb) // 10) // len(tmb)
    given = mantel_haenszel(matrix, in_high, strata)
    return pd.DataFrame(
        {
            "name": mutated.index,
            "mutated_low": total - both,
            "n_low": (~in_high).sum(),
            "mutated_high": both,
            "n_high": in_high.sum(),
            **{name: getattr(plain, name) for name in ("odds_ratio", "ci_low", "ci_high", "p_value")},
            "fdr": benjamini_hochberg(plain.p_value),
            "odds_ratio_given_tmb": np.where(np.isfinite(given.odds_ratio), given.odds_ratio, np.nan),
            "p_given_tmb": given.p_value,
            "fdr_given_tmb": benjamini_hochberg(given.p_value),
        }
    ).sort_values(["p_value", "name"], ignore_index=True)


def differential_genes(found: Findings, mutated: pd.DataFrame, tmb: pd.Series, min_mutated: int) -> pd.DataFrame:
    tested, high = mutated[mutated.sum(axis=1) >= min_mutated], found.halves.high
    if tested.empty:
        raise Unsuited(f"No gene is mutated in {min_mutated} tumours.")
    table = compare_halves(tested, high, tmb)
    found.add(MUTATION_TESTS, table.assign(level="gene"))
    nominal, corrected, adjusted = (table[["p_value", "fdr", "fdr_given_tmb"]] < 0.05).sum()
    null = _nominal_by_chance(tested.to_numpy(np.float32), high.to_numpy())
    summary = (
        f"{nominal} of {len(table):,} genes are mutated more often in one half at p < 0.05, where chance gives "
        f"{np.median(null):.0f}. At FDR 5% that leaves {corrected}, or {adjusted} once burden is allowed for."
    )
    found.judge(paper.DIFFERENTIAL_GENES, beyond_chance(nominal, null, len(high)), summary)
    found.text.append(summary)
    caption = (
        "Genes by Fisher's test, and within strata of burden (paper's Table S4); the mutation_tests table has all."
    )
    found.items.append(Listing("differential_mutations", caption, table[_SHOWN].head(1000), 8))
    return table


def _nominal_by_chance(mutated: np.ndarray, high: np.ndarray) -> np.ndarray:
    """How many genes reach p < 0.05 in each shuffle of the halves. Each distinct table is tested once."""
    shuffled = np.random.default_rng(0).permuted(np.tile(high, (_SHUFFLES, 1)), axis=1)
    base = len(high) + 1
    tables = mutated.sum(axis=1).astype(np.int64) * base + (shuffled.astype(np.float32) @ mutated.T).astype(np.int64)
    position, distinct = pd.factorize(tables.ravel())
    p_value = fisher_tests(distinct % base, distinct // base, high.sum(), len(high)).p_value
    return (p_value < 0.05)[position].reshape(tables.shape).sum(axis=1)


def oncogenic_pathways(
    found: Findings, mutated: pd.DataFrame, tmb: pd.Series, genes: pd.DataFrame, pathways: GeneSets
) -> None:
    """A tumour counts for a pathway if any of its genes is mutated. `genes` is the result of `differential_genes`."""
    altered = pd.DataFrame({name: mutated[mutated.index.isin(members)].any() for name, members in pathways.items()}).T
    differential = genes["p_value"] < 0.05
    enriched = over_representation(genes.loc[differential, "name"], genes["name"], pathways, min_size=0)
    enriched = enriched.set_index("gene_set")[["size", "overlap", "fdr"]]
    table = compare_halves(altered, found.halves.high, tmb).join(
        enriched.set_axis(["n_genes", "n_differential", "enrichment_fdr"], axis="columns"), on="name"
    )
    found.add(MUTATION_TESTS, table.assign(level="pathway"))
    shares = pd.concat(
        table[["name"]].assign(half=name, value=100 * table[f"mutated_{half}"] / table[f"n_{half}"])
        for half, name in zip(("low", "high"), HALF_NAMES, strict=True)
    )
    caption = "Tumours with a mutation in each oncogenic pathway, by ascending p-value (paper's Fig. 3d)."
    found.items += [
        figure("oncogenic_pathways", caption, grouped_bars, shares, label="% of tumours"),
        Listing(
            "oncogenic_pathway_tests",
            "Each pathway's tumours by Fisher's test. The last column asks if it is rich in differential genes.",
            table[[*_SHOWN[:-2], "fdr_given_tmb", "enrichment_fdr"]],
            5,
        ),
    ]

    seven = [name for name in pathways if name_key(name) in map(name_key, paper.SEVEN_PATHWAYS)]
    member = genes["name"].isin({gene for name in seven for gene in pathways[name]})
    if not (member.any() and differential.any()):
        raise Unsuited("No gene is differential, or none of the paper's pathways has a tested gene.")
    test = fisher_tests([(member & differential).sum()], member.sum(), differential.sum(), len(genes))
    found.judge(
        paper.PATHWAYS_ENRICHED,
        Estimate(test.odds_ratio[0], test.ci_low[0], test.ci_high[0], len(tmb), test.p_value[0]),
        f"The gene is the unit. Singly, {(enriched.loc[seven, 'fdr'] < 0.05).sum()} of {len(seven)} pass FDR 5%.",
    )
