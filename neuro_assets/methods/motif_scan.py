"""Which promoters hold a site for each count matrix.

A promoter is a motif's target if either strand has a site whose log-odds score a random site reaches with probability
at most `SITE_P`; a motif too short for that needs its best possible site.

So few words can start such a site that it is quicker to list them than to score every position. Positions are sorted
once by the word that starts there; each motif then looks up its own words, and scores only those positions in full.
"""

from collections.abc import Mapping, Sequence

import numpy as np

SITE_P = 1e-5
STEPS_PER_BIT = 20
"""Scores are whole numbers of these steps, so their distribution is exact and their sums do not round."""
WORD = 10
PROMOTERS_AT_ONCE = 1000

_UNKNOWN = 4
_CODES = np.full(256, _UNKNOWN, np.uint8)
_CODES[list(b"ACGTacgt")] = [0, 1, 2, 3] * 2


def motif_targets(promoters: Mapping[str, str], motifs: Mapping[str, np.ndarray]) -> dict[str, list[str]]:
    """Each motif's target genes. A motif is its counts of A, C, G and T (rows) by position. No site includes an N."""
    searches = {name: _Search(log_odds(counts)) for name, counts in motifs.items()}
    widest = max((counts.shape[1] for counts in motifs.values()), default=0)
    targets: dict[str, list[str]] = {name: [] for name in motifs}
    genes = list(promoters)
    for first in range(0, len(genes), PROMOTERS_AT_ONCE):
        some = genes[first : first + PROMOTERS_AT_ONCE]
        index = _Index([promoters[gene] for gene in some], max(widest, WORD))
        for name, search in searches.items():
            targets[name] += [some[number] for number in index.owners(search.sites(index))]
    return targets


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


class _Index:
    """Sequences end to end, then their reverse complement, with each position filed under the word it starts."""

    def __init__(self, sequences: Sequence[str], margin: int) -> None:
        text = "N" * margin + "N".join(sequences) + "N" * margin
        forward = _CODES[np.frombuffer(text.encode("ascii", "replace"), np.uint8)]
        self.bases = np.concatenate([forward, np.where(forward == _UNKNOWN, forward, 3 - forward)[::-1]])
        self._ends = margin + np.cumsum([len(sequence) + 1 for sequence in sequences])
        known = self.bases & 3
        words = np.zeros(len(known) - WORD + 1, np.uint32)
        for offset in range(WORD):
            words <<= 2
            words |= known[offset : offset + len(words)]
        starts = np.flatnonzero(self.bases != _UNKNOWN)
        words = words[starts]
        self.positions = np.sort(words.astype(np.int64) << 32 | starts).astype(np.int32)
        self.first = np.concatenate([[0], np.bincount(words, minlength=4**WORD).cumsum()])

    def owners(self, positions: np.ndarray) -> np.ndarray:
        """The sequences in which these positions lie, on either strand."""
        return np.unique(np.searchsorted(self._ends, np.minimum(positions, len(self.bases) - 1 - positions), "right"))


class _Search:
    """A motif as what each base loses against the best one, and the words of its most telling part within budget."""

    def __init__(self, score: np.ndarray) -> None:
        best = score.max(axis=1, keepdims=True)
        self._budget = int(best.sum()) - threshold(score)
        self._loss = np.column_stack([best - score, np.full(len(score), self._budget + 1)]).astype(np.int32)
        telling, self._width = self._loss[:, :_UNKNOWN].sum(axis=1), min(WORD, len(score))
        self._offset = int(np.convolve(telling, np.ones(self._width), "valid").argmax())
        self._order = np.argsort(-telling, kind="stable")
        self._words, self._lost = np.zeros(1, np.int32), np.zeros(1, np.int32)
        for losses in self._loss[self._offset : self._offset + self._width, :_UNKNOWN]:
            lost = (self._lost[:, None] + losses).ravel()
            kept = np.flatnonzero(lost <= self._budget).astype(np.int32)
            self._words, self._lost = self._words[kept >> 2] << 2 | kept & 3, lost[kept]

    def sites(self, index: _Index) -> np.ndarray:
        shift = 2 * (WORD - self._width)
        first = index.first[self._words << shift]
        counts = index.first[(self._words + 1) << shift] - first
        starts = index.positions[np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())]
        starts, lost = starts - self._offset, np.repeat(self._lost, counts)
        window = range(self._offset, self._offset + self._width)
        for position in (position for position in self._order if position not in window):
            lost += self._loss[position].take(index.bases[position:].take(starts))
            kept = np.flatnonzero(lost <= self._budget)
            starts, lost = starts.take(kept), lost.take(kept)
        return starts[(index.bases[starts[:, None] + window] != _UNKNOWN).all(axis=1)]  # the index files N as A
