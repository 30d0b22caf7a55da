"""Read miRBase's genome coordinates (`hsa.gff3`)."""

from pathlib import Path

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.user_file import open_text


def read_loci(path: Path) -> pd.DataFrame:
    """A row per mature miRNA and hairpin: `mature` (an accession), `hairpin` (a name) and the hairpin's place."""
    with open_text(path) as stream:
        text = stream.read()
    hairpins, matures = {}, []
    try:
        for fields in (line.split() for line in text.splitlines() if not line.startswith("#")):
            if len(fields) == 9:
                tags = dict(tag.split("=", 1) for tag in fields[8].split(";") if tag)
                if fields[2] == "miRNA_primary_transcript":
                    hairpins[tags["ID"]] = (tags["Name"], fields[0], fields[6], int(fields[3]), int(fields[4]))
                elif fields[2] == "miRNA":
                    matures.append((tags["Alias"], tags["Derives_from"]))
        rows = [(mature, *hairpins[hairpin]) for mature, hairpin in matures]
    except (KeyError, ValueError) as error:
        raise InputError(f"{path.name} is not a complete miRBase GFF3 file ({error}). Download it again.") from error
    if not rows:
        raise InputError(f"{path.name} holds no miRNA coordinates. It should be miRBase's hsa.gff3.")
    return pd.DataFrame(rows, columns=["mature", "hairpin", "chromosome", "strand", "start", "end"]).drop_duplicates()
