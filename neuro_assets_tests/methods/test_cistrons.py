import pandas as pd

from neuro_assets.ingest.mirbase import read_loci
from neuro_assets.ingest.mirna_names import resolve
from neuro_assets.methods.cistrons import cistrons


def test_neighbours_on_a_strand_and_copies_of_a_mirna_are_joined():
    loci = pd.DataFrame(
        [
            ("a", "hsa-mir-20", "chr1", "+", 100, 180),
            ("b", "hsa-mir-3-1", "chr1", "+", 281, 360),
            ("b", "hsa-mir-3-2", "chr2", "-", 100, 180),
            ("c", "hsa-let-7", "chr2", "-", 200, 280),
            ("other strand", "hsa-mir-4", "chr1", "-", 200, 280),
            ("too far", "hsa-mir-5", "chr1", "+", 462, 540),
        ],
        columns=["mature", "hairpin", "chromosome", "strand", "start", "end"],
    )
    joined = dict.fromkeys("abc", "cluster-mir-3-1(4)")
    assert dict(cistrons(loci, 100)) == joined | {"other strand": "cluster-mir-4(1)", "too far": "cluster-mir-5(1)"}


def test_mirbase_gives_the_cistrons_that_the_paper_describes(real_data):
    found = cistrons(read_loci(real_data / "mirna/mirbase/hsa.gff3"), 50_000)
    expected = {
        "miR-375": "cluster-mir-375(1)",
        "miR-145": "cluster-mir-143(2)",
        "miR-19a": "cluster-mir-17(12)",
        "miR-615": "cluster-mir-196a-1(3)",
    }
    assert {name: found[resolve(name).accession] for name in expected} == expected
    assert found[resolve("let-7a").accession] == found[resolve("miR-125b").accession]
