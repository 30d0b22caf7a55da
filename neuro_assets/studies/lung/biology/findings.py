"""Gathering one analysis's tables, claims and report section, so that a part that cannot run ends nothing else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.reports.content import Figure, Listing, Section
from neuro_assets.studies.lung.biology.halves import Halves, estimate_in
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.biology import INDEX_CORRELATES
from neuro_assets.warehouse.tables.core import CLAIMS

_NO_VALUES = "The cohort has no such score; the section Signature scores on its page says why."


class Findings:
    def __init__(self, halves: Halves) -> None:
        self.halves = halves
        self.text: list[str] = []
        self.items: list[Figure | Listing] = []
        self._tables: dict[Table, list[pd.DataFrame]] = defaultdict(list)
        self._claims: dict[Claim, dict[str, object]] = {}
        self._skipped: list[str] = []

    def add(self, table: Table, rows: pd.DataFrame) -> None:
        if len(rows):
            self._tables[table].append(rows)

    def judge(self, claim: Claim, estimate: Estimate, note: str = "") -> None:
        self._claims[claim] = self.halves.judge.tested(claim, estimate, note)

    def withhold(self, claim: Claim, reason: str, estimate: Estimate | None = None) -> None:
        self._claims[claim] = claim.untested(self.halves.cohort.name, reason, estimate)

    @contextmanager
    def part(self, title: str, claims: Iterable[Claim] = ()) -> Iterator[None]:
        """If the data do not suit the block, say so on the page and in those of its claims that are still open."""
        try:
            yield
        except Unsuited as reason:
            self._skipped.append(f"Not done: {title}. {reason}")
            for claim in claims:
                if claim not in self._claims:
                    self.withhold(claim, str(reason))

    def correlate(self, family: str, features: pd.DataFrame, *, ranks: bool = False) -> pd.DataFrame:
        """Add the features to `index_correlates`, and give their rows by feature."""
        rows = self.halves.correlate(features, ranks=ranks).rename_axis("feature")
        self.add(INDEX_CORRELATES, rows.reset_index().assign(family=family, method="spearman" if ranks else "pearson"))
        return rows

    def judge_each(self, claims: Mapping[str, Claim], rows: pd.DataFrame, notes: Mapping[str, str]) -> None:
        """Judge each feature's claim on its row from `correlate`."""
        for feature, claim in claims.items():
            if feature in rows.index:
                self.judge(claim, estimate_in(rows.loc[feature]), notes.get(feature, ""))
            else:
                self.withhold(claim, _NO_VALUES)

    def result(self, title: str, methods: str, departures: Sequence[str], order: int) -> Result:
        if not self.text:
            raise Unsuited(" ".join(self._skipped))
        tables = {table: pd.concat(parts, ignore_index=True) for table, parts in self._tables.items()}
        if self.halves.tests_claims:
            tables[CLAIMS] = pd.DataFrame(self._claims.values())
        return Result(tables, [Section(title, [*self.text, *self._skipped], self.items, methods, departures, order)])


def coverage_notes(scores: pd.DataFrame) -> dict[str, str]:
    """For each score that rests on under nine tenths of its genes, a sentence that says so."""
    coverage = scores.groupby("score")["coverage"].median().rename(lambda name: name.removesuffix("_in_cohort"))
    return {str(name): f"{share:.0%} of its genes were measured." for name, share in coverage.items() if share < 0.9}


def with_r(rows: pd.DataFrame, titles: Mapping[str, str]) -> dict[str, str]:
    """Panel titles that carry the correlation, for the features in `titles` that have one."""
    return {
        name: f"{title}\nr = {rows.at[name, 'correlation']:.2f}" for name, title in titles.items() if name in rows.index
    }
