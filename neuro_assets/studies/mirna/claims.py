"""Put the paper's claims about abundance, markers and qPCR to a cohort."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate, bootstrap, correlation, mean_difference
from neuro_assets.evaluation.metrics import auc
from neuro_assets.evaluation.papers import mirna as paper
from neuro_assets.ingest.mirna_names import resolve
from neuro_assets.studies.mirna.profiles import Profiles
from neuro_assets.warehouse.cohort import Cohort

MARKERS = (
    (paper.MIR615, "A", "miR-615"),
    (paper.MIR92B, "A", "miR-92b"),
    (paper.MIR125B, "B", "miR-125b"),
    (paper.MIR192, "B", "miR-192"),
    (paper.MIR149, "B", "miR-149"),
    (paper.MIR429, "C", "miR-429"),
    (paper.MIR487B, "C", "miR-487b"),
    (paper.MIR328, "H", "miR-328"),
)
CISTRON_MARKERS = (
    (paper.CLUSTER_196A, "A", "mir-196a"),
    (paper.CLUSTER_134, "D", "mir-134"),
    (paper.CLUSTER_328, "H", "mir-328"),
)


@dataclass(frozen=True)
class Judge:
    """Turns estimates on one cohort into rows of `claims`."""

    cohort: Cohort
    settings: Settings

    @property
    def reproduction(self) -> bool:
        own = self.settings.paper.cohorts if self.settings.paper else ()
        return not {self.cohort.name, *self.cohort.overlaps}.isdisjoint(own)

    def row(self, claim: Claim, estimate: Callable[[], Estimate], note: str = "") -> dict[str, object]:
        if not self.settings.paper:
            return claim.untested(self.cohort.name, "The settings have no `paper` block.")
        return claim.attempted(self.cohort.name, estimate, reproduction=self.reproduction, note=note)


def cohort_claims(judge: Judge, sites: Profiles, cistrons: Profiles, qpcr: pd.DataFrame) -> list[dict[str, object]]:
    """`qpcr` is samples by miRNAs. Both sets are pooled, with one tumour a patient."""
    settings, mir615 = judge.settings, resolve("miR-615").name

    def marker(claim: Claim, comparison: str, values: Callable[[], pd.Series], note: str = "") -> dict[str, object]:
        either_way = claim.measure == paper.EITHER_WAY
        return judge.row(claim, lambda: _separation(sites, values(), comparison, settings, either_way), note)

    def measured() -> pd.Series:
        if mir615 not in qpcr:
            raise Unsuited("The cohort has no qPCR values for miR-615.")
        return qpcr[mir615].reindex(sites.samples.index)

    def mirna(name: str) -> pd.Series:
        if (gene := resolve(name).name) not in sites.shares:
            raise Unsuited(f"The cohort has no counts for {name}.")
        return sites.values([gene], settings.floor)[gene]

    def cistron(name: str) -> pd.Series:
        found = [each for each in cistrons.shares if re.search(rf"{name}(-1)? ?(\(\d+\))?$", each, re.IGNORECASE)]
        if not found:
            raise Unsuited(f"The cohort has no counts for the cistron of {name}.")
        return cistrons.values(found[:1], settings.floor)[found[0]]

    def lead(profiles: Profiles, leaders: Sequence[pd.Series]) -> Estimate:
        return _lead(profiles.values(profiles.shares.columns, settings.floor), [str(each.name) for each in leaders])

    derived = "Cistrons are not the paper's own unless the cohort supplies them."
    return [
        judge.row(paper.MOST_ABUNDANT, lambda: lead(sites, [mirna("miR-375")])),
        judge.row(paper.NEXT_ABUNDANT, lambda: lead(sites, [mirna(f"miR-{n}") for n in (375, 143, 7, 21)])),
        judge.row(paper.MOST_ABUNDANT_CISTRON, lambda: lead(cistrons, [cistron("mir-375")]), derived),
        judge.row(paper.CONTENT, lambda: _variance_by_site(sites)),
        *(marker(claim, comparison, partial(mirna, name)) for claim, comparison, name in MARKERS),
        *(marker(claim, comparison, partial(cistron, name), derived) for claim, comparison, name in CISTRON_MARKERS),
        judge.row(paper.QPCR_AGREES, lambda: correlation(measured(), mirna("miR-615"), ranks=True)),
        marker(paper.QPCR_MIDGUT, "A", measured),
    ]


def _separation(sites: Profiles, values: pd.Series, name: str, settings: Settings, either_way: bool) -> Estimate:
    """The chance that a tumour of the comparison's first group has the higher value, with the Kruskal-Wallis p."""
    comparison = (settings.hierarchy | settings.comparisons).get(name)
    if comparison is None:
        raise Unsuited(f"The settings have no comparison {name}.")
    covered, first = sites[values.notna()].sides(comparison)
    if min(first.sum(), (~first).sum()) < 2:
        raise Unsuited(f"Needs at least 2 tumours in each group of {comparison.title}.")
    x = values[covered.samples.index].to_numpy()
    estimate = auc(first, x)
    if either_way and estimate.value < 0.5:
        estimate = auc(first, -x)
    return replace(estimate, p_value=float(stats.kruskal(x[first], x[~first]).pvalue) if np.ptp(x) else np.nan)


def _lead(values: pd.DataFrame, leaders: list[str]) -> Estimate:
    """How far the least abundant of `leaders` is ahead of the most abundant other feature."""
    medians = values.median()
    return mean_difference(values[medians[leaders].idxmin()] - values[medians.drop(leaders).idxmax()])


def _variance_by_site(sites: Profiles) -> Estimate:
    """Epsilon squared on the ranks of total miRNA content."""
    measured = sites[sites.variable("content").notna()]
    content, labels = measured.variable("content"), measured.labels
    member = labels[:, None] == np.unique(labels)
    n, groups = member.shape
    if groups < 2 or n < 2 * groups or content.nunique() < 2:
        raise Unsuited("The cohort has no calibrator reads for tumours of several sites.")
    ranks = content.rank().to_numpy()

    def explained(weights: np.ndarray) -> np.ndarray:
        centred = ranks - (weights @ ranks / n)[:, None]
        between = np.nansum(((weights * centred) @ member) ** 2 / (weights @ member), axis=1)
        return 1 - (1 - between / (weights * centred**2).sum(axis=1)) * (n - 1) / (n - groups)

    p_value = stats.kruskal(*(ranks[rows] for rows in member.T)).pvalue
    return replace(bootstrap(explained, measured.patients), p_value=float(p_value))
