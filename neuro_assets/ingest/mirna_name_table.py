"""Rebuild the shipped table of miRNA names.

    python -m neuro_assets.ingest.mirna_name_table HISTORY.tsv hsa.gff3

The history lists every name that miRBase gave a human accession: `accession`, `name`, `kind` (`mature` or `precursor`)
and `releases`, separated by semicolons.
"""

import gzip
import re
import sys
from pathlib import Path

import pandas as pd

from neuro_assets.ingest.mirbase import read_loci
from neuro_assets.ingest.mirna_names import TABLE, name_key


def name_table(history: pd.DataFrame, loci: pd.DataFrame) -> pd.DataFrame:
    """Each accession with its latest name and the keys that lead to it. A reused name keeps its latest meaning."""
    mature = history[history.kind == "mature"]
    mature = mature.assign(last=[max(map(float, releases.split(";"))) for releases in mature.releases])
    mature = mature.sort_values(["last", "accession"])
    meanings = dict(zip(mature.name.map(name_key), mature.accession, strict=True))
    names = mature.groupby("accession").name.last()

    # A name without an arm means the guide strand. That gives a meaning to the hairpin's own name, and to its star.
    written = dict(meanings)
    for hairpin, arms in loci.groupby("hairpin").mature.agg(set).items():
        key = name_key(str(hairpin))
        stems = [key, re.sub(r"(?<=\d)-\d+$|(?<=\d[a-z])-\d+$", "", key)]
        guides = [written[stem] for stem in stems if written.get(stem) in arms] or (
            list(arms) if len(arms) == 1 else []
        )
        if guides:
            meanings.setdefault(key, guides[0])
            for passenger in sorted(arms - {guides[0]}):
                for stem in stems:
                    meanings.setdefault(f"{stem}*", passenger)

    keys = pd.Series(meanings).sort_index()
    joined = keys.index.to_series().groupby(keys).agg(" ".join)
    return pd.DataFrame({"name": names, "keys": joined}).dropna().rename_axis("accession")


if __name__ == "__main__":
    table = name_table(pd.read_csv(sys.argv[1], sep="\t", dtype=str), read_loci(Path(sys.argv[2])))
    TABLE.write_bytes(gzip.compress(table.to_csv(sep="\t", lineterminator="\n").encode(), mtime=0))
