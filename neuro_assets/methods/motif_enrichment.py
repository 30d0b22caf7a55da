"""Motif enrichment: which count matrices match more promoters of a gene list than GC-matched other promoters.

A promoter is a motif's target if either strand has a site whose log-odds score a random site reaches with probability
at most `SITE_P`; a motif too short for that needs its best possible site. Targets are then tested as gene sets.
"""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from neuro_assets.errors import Unsuited
from neuro_assets.methods.over_representation import over_representation

SITE_P = 1e-5
STEPS_PER_BIT = 20
"""Scores are whole numbers of these steps, so their distribution is exact and their sums do not round."""

_ONE_HOT = np.zeros((256, 4), np.float32)
_ONE_HOT[list(b"ACGTacgt"), [0, 1, 2, 3] * 2] = 1


def motif_enrichment(
    genes: Iterable[str],
    promoters: Mapping[str, str],
    motifs: Mapping[str, np.ndarray],
    controls_per_gene: int = 5,
    seed: int = 0,
) -> pd.DataFrame:
    """The table of `over_representation`, one row per motif. `promoters` holds the list's genes and the background."""
    chosen = sorted(promoters.keys() & set(genes))
    if not chosen or len(chosen) == len(promoters):
        raise Unsuited("Motif enrichment needs promoters both for the listed genes and for other measured genes.")
    compared = chosen + gc_matched(chosen, promoters, controls_per_gene, seed)
    targets = motif_targets({gene: promoters[gene] for gene in compared}, motifs)
    return over_representation(chosen, compared, targets, min_size=0)


def gc_matched(chosen: list[str], promoters: Mapping[str, str], per_gene: int, seed: int) -> list[str]:
    """Other genes, in equal numbers from each quintile of the chosen promoters' GC content, as far as there are any.

    Without this every GC-rich motif is enriched in any list of genes with CpG islands.
    """
    gc = pd.Series({gene: _gc_share(promoters[gene]) for gene in sorted(promoters)})
    bins = pd.Series(np.digitize(gc, np.quantile(gc[chosen], [0, 0.2, 0.4, 0.6, 0.8])), gc.index)
    others = bins.drop(chosen).sample(frac=1, random_state=seed)
    wanted, offered = bins[chosen].value_counts(), others.value_counts()
    ratio = np.clip((offered.reindex(wanted.index, fill_value=0) / wanted).min(), 1, per_gene)
    return list(others.index[others.groupby(others).cumcount() < others.map(wanted * ratio)])


def motif_targets(promoters: Mapping[str, str], motifs: Mapping[str, np.ndarray]) -> dict[str, list[str]]:
    """Each motif's target genes. A motif is its counts of A, C, G and T (rows) by position. No site includes an N."""
    scores = {name: log_odds(counts) for name, counts in motifs.items()}
    by_width: dict[int, list[str]] = {}
    for name, score in scores.items():
        by_width.setdefault(len(score), []).append(name)
    scanners = [(width, names, *_scanner([scores[name] for name in names])) for width, names in by_width.items()]
    targets: dict[str, list[str]] = {name: [] for name in motifs}
    for gene, sequence in promoters.items():
        bases = _ONE_HOT[np.frombuffer(sequence.encode(), np.uint8)].ravel()
        for width, names, both_strands, thresholds in scanners:
            if len(sequence) >= width:
                sites = np.ascontiguousarray(sliding_window_view(bases, 4 * width)[::4])
                best = (both_strands @ sites.T).max(axis=1).reshape(2, -1).max(axis=0)
                for index in np.flatnonzero(best >= thresholds):
                    targets[names[index]].append(gene)
    return targets


def _gc_share(sequence: str) -> float:
    counts = _ONE_HOT[np.frombuffer(sequence.encode(), np.uint8)].sum(axis=0)
    return float(counts[1:3].sum() / max(counts.sum(), 1))


def log_odds(counts: np.ndarray) -> np.ndarray:
    """Positions by bases, with one pseudocount per position, shifted so that the worst base scores 0."""
    bits = np.log2(counts.T + 0.25)
    return np.rint(STEPS_PER_BIT * (bits - bits.min(axis=1, keepdims=True))).astype(int)


def threshold(score: np.ndarray) -> int:
    """The lowest total that a site of uniformly random bases reaches with probability at most `SITE_P`."""
    chance = np.ones(1)
    for position in score:
        chance = np.convolve(chance, np.bincount(position) / 4)
    return min(int((np.cumsum(chance[::-1]) > SITE_P).sum()), len(chance) - 1)


def _scanner(scores: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Motifs of one width as rows, then their reverse complements, and their thresholds.

    Every base earns a bonus above any score, so a site with an unknown base cannot reach the threshold.
    """
    stacked = np.array(scores)
    bonus = stacked.max(axis=2).sum(axis=1).max() + 1
    rows = np.concatenate([stacked, stacked[:, ::-1, ::-1]]).reshape(2 * len(scores), -1) + bonus
    return rows.astype(np.float32), np.array([threshold(score) + bonus * len(score) for score in scores])
