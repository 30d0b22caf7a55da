"""What `add` makes of a miRNA count table."""

from pathlib import Path

from neuro_assets.ingest.adding.draft import DataOptions, Draft
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.mirna_counts import count_mirnas, mirna_counts


def draft_mirna(path: Path, options: DataOptions) -> Draft:
    table = mirna_counts(read_matrix(path, sheet=options.sheet, count_known=count_mirnas), path.name, options.scale)
    known = int((table.features["accession"] != "").sum())
    notes = [f"{path.name}: {len(table.counts):,} miRNAs as `{table.scale}`, of which miRBase has {known:,}."]
    if len(table.calibrators):
        notes.append(f"{len(table.calibrators)} calibrator rows: set `calibrator_fmol` in the spec for miRNA content.")
    if len(table.cistrons):
        notes.append(f"{len(table.cistrons):,} rows are cistron counts.")
    if table.dropped:
        notes.append(f"Left out: {some(item for item, _ in table.dropped)}.")
    counts = {"file": path, "sheet": options.sheet, "scale": options.scale}
    return Draft(
        {"modality": "mirna", "studies": ["mirna"], "counts": {key: value for key, value in counts.items() if value}},
        list(table.counts.columns),
        table.labels if table.labels.shape[1] else None,
        notes,
        headings={"lane": "lane(id)?"},
    )
