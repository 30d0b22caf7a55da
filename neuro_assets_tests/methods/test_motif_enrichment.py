import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.methods.motif_enrichment import motif_enrichment
from neuro_assets.methods.motif_scan import motif_targets

SITE = "TTCAGCACCATGGACAG"


def counts(site):
    return np.array([[40.0 * (base == letter) for letter in site] for base in "ACGT"])


def reverse_complement(site):
    return site[::-1].translate(str.maketrans("ACGT", "TGCA"))


def promoter(rng, gc=0.5):
    return "".join(rng.choice(list("ACGT"), 300, p=[(1 - gc) / 2, gc / 2, gc / 2, (1 - gc) / 2]))


@given(st.text("ACGT", min_size=3, max_size=8), st.text("ACGTacgtN", max_size=200))
def test_a_short_motif_is_a_search_of_both_strands(site, sequence):
    found = site in sequence.upper() or reverse_complement(site) in sequence.upper()
    assert bool(motif_targets({"G": sequence}, {"m": counts(site)})["m"]) == found


def test_a_long_motif_allows_the_mismatches_that_the_binomial_allows():
    # Of 17 bases, P(at most 3 mismatches) = 1.1e-6 and P(at most 4) = 1.2e-5.
    promoters = {"three": "GGG" + SITE[3:], "four": "GGGG" + SITE[4:], "unknown": "N" + SITE[1:]}
    assert motif_targets(promoters, {"m": counts(SITE)}) == {"m": ["three"]}


def test_a_planted_motif_is_found_and_gc_content_is_not():
    rng = np.random.default_rng(0)
    promoters = {f"G{i}": promoter(rng, 0.75 if i < 300 else 0.35) for i in range(900)}
    for i in range(15):
        promoters[f"G{i}"] += reverse_complement(SITE) if i % 2 else SITE
    table = motif_enrichment(list(promoters)[:60], promoters, {"gc": counts("GGGCGG"), "planted": counts(SITE)})
    assert list(table["gene_set"]) == ["planted", "gc"]
    assert table["fdr"][0] < 1e-5 and table["p_value"][1] > 0.05
