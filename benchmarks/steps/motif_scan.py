"""All of JASPAR's vertebrate motifs over both strands of 500 simulated promoters of 2,500 bases."""

import numpy as np

from benchmarks.contest import Contest, Timed, timed
from benchmarks.data import real_data
from neuro_assets.ingest.motifs import read_jaspar
from neuro_assets.methods.motif_scan import log_odds, motif_targets, threshold

Targets = dict[str, list[str]]


def contest() -> Contest:
    motifs = read_jaspar(real_data() / "reference/jaspar/JASPAR2024_CORE_vertebrates.jaspar")
    rng = np.random.default_rng(0)
    tail = "A" * 10  # MOODS misses a six-base motif that ends on a sequence's last base
    promoters = {f"G{number}": "".join(rng.choice(list("ACGT"), 2490)) + tail for number in range(500)}

    def with_moods() -> Timed:
        """It is given our matrices and thresholds, and is not timed for them."""
        import MOODS.scan

        scores = [log_odds(counts) for counts in motifs.values()]
        matrices = [strand.T.astype(float).tolist() for score in scores for strand in (score, score[::-1, ::-1])]
        limits = np.repeat([threshold(score) - 0.5 for score in scores], 2).tolist()

        def scan() -> Targets:
            scanner, targets = MOODS.scan.Scanner(7), Targets({name: [] for name in motifs})
            scanner.set_motifs(matrices, [0.25] * 4, limits)
            for gene, sequence in promoters.items():
                hits = scanner.scan(sequence)
                for name, forward, reverse in zip(motifs, hits[::2], hits[1::2], strict=True):
                    targets[name] += [gene] * bool(forward or reverse)
            return targets

        return timed(scan)

    def agreement(ours: Targets, theirs: Targets) -> tuple[bool, str]:
        differing = sum(ours[name] != theirs[name] for name in motifs)
        return differing == 0, f"{differing} of {len(motifs)} motifs have other targets"

    return Contest(lambda: motif_targets(promoters, motifs), {"MOODS": with_moods}, agreement, target=2)
