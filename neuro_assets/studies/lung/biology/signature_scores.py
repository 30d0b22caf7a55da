"""Pathway, stemness and immune scores of every sample. None of them needs the index."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import filterfalse

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung_biology import Signatures
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.gene_sets import GeneSets, read_gene_sets
from neuro_assets.ingest.signature_tables import (
    current_sets,
    current_symbols,
    read_gene_list,
    read_immune_factors,
    read_weights,
)
from neuro_assets.methods.estimate import estimate
from neuro_assets.methods.immunophenoscore import immunophenoscore
from neuro_assets.methods.spearman import spearman
from neuro_assets.methods.ssgsea import ssgsea
from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.lung.biology.references import References, plain_name
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import CANCER, Cohort
from neuro_assets.warehouse.tables.core import SCORES

IN_COHORT = "_in_cohort"
_IPRES_SET = "ipres/"
_MICRO_RNA = re.compile(r"MIR(\d|LET)")


class _Scorer:
    """Gathers rows of `scores` under the coverage rules, and the reason for each score that is left out."""

    def __init__(self, cohort: Cohort, references: References, settings: Signatures) -> None:
        self.cohort, self.references, self.settings = cohort, references, settings
        self.expression, self.measured = cohort.expression, np.ascontiguousarray(cohort.expression.notna())
        self.rows: list[pd.DataFrame] = []
        self.left_out: dict[str, str] = {}

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        try:
            yield
        except Unsuited as reason:
            self.left_out[name] = str(reason)

    def coverage(self, genes: Collection[str]) -> np.ndarray:
        rows = self.expression.index.get_indexer(pd.Index(list(genes)))
        return self.measured[rows[rows >= 0]].sum(axis=0) / len(genes)

    def absolute(self, coverage: np.ndarray) -> bool:
        """Whether the values mean the same in another cohort on this platform."""
        return not self.cohort.centred and bool(np.median(coverage) >= self.settings.min_coverage)

    def keep(self, name: str, values: pd.Series, coverage: np.ndarray) -> None:
        least = self.settings.min_coverage if self.absolute(coverage) else self.settings.min_coverage_in_cohort
        score = name if self.absolute(coverage) or name.endswith(IN_COHORT) else name + IN_COHORT
        rows = pd.DataFrame({"sample": values.index, "score": score, "value": values.to_numpy(float)})
        rows = rows.assign(coverage=coverage)[np.isfinite(rows["value"]) & (coverage >= least)]
        if rows.empty:
            self.left_out[name] = f"Too few of its genes were measured ({coverage.max():.0%})."
        else:
            self.rows.append(rows)

    def enrichment(self) -> None:
        """Every gene set in one pass over the samples' ranks. IPRES is the mean of its sets."""
        names = self.references.names
        sets: GeneSets = {"t_cell_inflamed": tuple(current_symbols(list(self.settings.t_cell_inflamed), names))}
        collections: dict[str, Callable[[], GeneSets]] = {
            "hallmarks": lambda: self._prefixed("hallmark_", self.references.gene_sets("hallmarks")),
            "immune sets": lambda: self._prefixed("immune_", self.references.gene_sets("immune_sets")),
            "programmes": self._programmes,
            "ipres": lambda: self._prefixed(_IPRES_SET, self._ipres()),
        }
        for name, read in collections.items():
            with self.attempt(name):
                sets |= read()
        scores = ssgsea(self.expression, sets)
        ipres = [name for name in sets if name.startswith(_IPRES_SET)]
        for name in scores.columns.drop(ipres):
            self.keep(name, scores[name], self.coverage(sets[name]))
        if ipres:
            self.keep("ipres", scores[ipres].mean(axis=1), self.coverage({g for name in ipres for g in sets[name]}))

    @staticmethod
    def _prefixed(prefix: str, sets: GeneSets) -> GeneSets:
        named = {prefix + plain_name(name): genes for name, genes in sets.items()}
        if len(named) < len(sets):
            raise InputError(f"Two `{prefix}` gene sets differ only in case or punctuation. Rename one.")
        return named

    def _programmes(self) -> GeneSets:
        """Gene Ontology lists microRNAs too, which an mRNA matrix cannot be expected to have."""
        path = self.references.path("go_processes", "file")
        processes = {plain_name(name): genes for name, genes in read_gene_sets(path).items()}
        wanted = {score: processes.get(plain_name(name), ()) for score, name in self.settings.programmes.items()}
        for score in [score for score, genes in wanted.items() if not genes]:
            self.left_out[score] = f"{path.name} has no set {self.settings.programmes[score]!r}."
        messengers = {score: tuple(filterfalse(_MICRO_RNA.match, genes)) for score, genes in wanted.items()}
        return current_sets({score: genes for score, genes in messengers.items() if genes}, self.references.names)

    def _ipres(self) -> GeneSets:
        """One GMT file, or a table of genes for each set."""
        files = self.references.spec("ipres").files
        if "file" in files:
            return self.references.gene_sets("ipres")
        return {role: read_gene_list(source.location, self.references.names) for role, source in files.items()}

    def stemness(self) -> None:
        """mRNAsi (Malta 2018): the Spearman correlation with its weights, which was published as a min-max."""
        weights = read_weights(self.references.path("stemness_weights", "file"), self.references.names)
        shared, coverage = weights.index.intersection(self.expression.index), self.coverage(weights.index)
        if len(shared) < 2:
            raise Unsuited("None of its genes were measured.")
        correlation = spearman(self.expression.loc[shared].to_numpy().T, weights[shared].to_numpy()[None])[:, 0]
        values = pd.Series(correlation, self.expression.columns)
        if self.absolute(coverage):
            self.keep("stemness", values, coverage)
        if values.nunique() > 1:
            self.keep("stemness" + IN_COHORT, (values - values.min()) / (values.max() - values.min()), coverage)

    def estimate(self) -> None:
        sets = {name.casefold(): genes for name, genes in self.references.gene_sets("estimate", "gene_sets").items()}
        found = [next((sets[name] for name in sets if kind in name), ()) for kind in ("strom", "immun")]
        if not all(found):
            raise InputError(f"ESTIMATE needs a stromal and an immune set, but its file has {', '.join(sets)}.")
        common = read_gene_list(self.references.path("estimate", "common_genes"), self.references.names)
        coverage = np.minimum(self.coverage(common), self.coverage(found[0] + found[1]))
        scores = estimate(self.expression, found[0], found[1], common)
        for name in ("stromal", "immune", "total"):
            self.keep(f"estimate_{name}", scores[name], coverage)
        cancer = self.cohort.samples["kind"].isin(CANCER)
        if self.absolute(coverage) and cancer.any():
            purity = scores["purity"].where(cancer)
            self.keep("low_tumour_content", (purity < self.settings.low_purity).where(purity.notna()), coverage)
            if self.cohort.unit == "array":
                self.keep("estimate_purity", purity, coverage)

    def immunophenoscore(self) -> None:
        factors = read_immune_factors(self.references.path("immunophenoscore", "file"), self.references.names)
        coverage = self.coverage(factors["gene"])
        if not self.absolute(coverage):
            raise Unsuited(f"It needs uncentred values and {self.settings.min_coverage:.0%} of its genes.")
        self.keep("immunophenoscore", immunophenoscore(self.expression, factors)["score"], coverage)


def score_signatures(cohort: Cohort, references: References, settings: Signatures) -> Result:
    scorer = _Scorer(cohort, references, settings)
    for method in (scorer.enrichment, scorer.stemness, scorer.estimate, scorer.immunophenoscore):
        with scorer.attempt(method.__name__):
            method()
    if not scorer.rows:
        raise Unsuited(f"No signature can be scored. {' '.join(dict.fromkeys(scorer.left_out.values()))}")
    rows = pd.concat(scorer.rows, ignore_index=True)
    text = [f"{rows['score'].nunique()} pathway, stemness and immune scores are in the scores table."]
    if (coverage := rows["coverage"].median()) < settings.min_coverage:
        text[0] += f" The typical one rests on only {coverage:.0%} of its genes, so read what follows with care."
    if len(flags := rows.loc[rows["score"] == "low_tumour_content", "value"]):
        text.append(
            f"Low tumour content is flagged in {flags.sum():.0f} of {len(flags)} tumours (an ESTIMATE purity below "
            f"{settings.low_purity:.0%}). It dilutes any tumour score. The formula was fitted on Affymetrix arrays."
        )
    reasons = pd.DataFrame(scorer.left_out.items(), columns=["score", "reason"])
    methods = (
        "Gene sets were scored by ssGSEA without rescaling across samples, stemness by Spearman correlation with the "
        "mRNAsi weights, and the microenvironment by ESTIMATE and the immunophenoscore."
    )
    items = [Listing("signatures_left_out", "Scores that were left out.", reasons, 4)] if len(reasons) else []
    return Result({SCORES: rows}, [Section("Signature scores", text, items, methods, order=39)])


def by_sample(scores: pd.DataFrame) -> pd.DataFrame:
    """Rows of `scores` as samples by score, for use within one cohort, where `_in_cohort` makes no difference."""
    wide = scores.pivot(index="sample", columns="score", values="value").rename_axis(columns=None)
    wide.columns = wide.columns.str.removesuffix(IN_COHORT)
    return wide.loc[:, ~wide.columns.duplicated(keep="last")]
