"""A miRNA cohort's files, read and matched to its samples."""

from dataclasses import dataclass

import pandas as pd

from neuro_assets.catalog.modalities.mirna import Cohort, Qpcr, Table
from neuro_assets.errors import InputError
from neuro_assets.ingest.clinical import Annotation, annotate, exclusion_frame
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.ct_table import read_ct_table
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.mirna_counts import complete, count_mirnas, mirna_counts
from neuro_assets.ingest.mirna_names import resolve
from neuro_assets.ingest.sample_ids import match_ids


@dataclass(frozen=True)
class MirnaCohort(Annotation):
    counts: pd.DataFrame
    """miRNAs by samples."""
    scale: str
    features: pd.DataFrame
    """gene, accession, names_in_file, star."""
    libraries: pd.DataFrame
    """sample, reads, calibrator_reads, content."""
    cistrons: pd.DataFrame
    """The supplied cistrons by samples; it may have no rows."""
    qpcr: pd.DataFrame
    """sample, gene, minus_delta_ct."""


def harmonize_mirna(spec: Cohort) -> MirnaCohort:
    path = spec.counts.file.location
    matrix = read_matrix(path, sheet=spec.counts.sheet, count_known=count_mirnas)
    table = mirna_counts(matrix, path.name, spec.counts.scale)
    totals = table.counts.astype(float).sum()
    if not totals.any():
        raise InputError(f"{path.name} has no miRNA reads.")
    found = annotate(list(totals.index[totals > 0]), spec.clinical, table.labels)
    samples = found.samples["sample"].tolist()

    def companion(block: Table | None, own_rows: pd.DataFrame) -> pd.DataFrame:
        return _read_companion(block, samples) if block else _counts(own_rows[samples], path.name)

    calibrators = companion(spec.calibrators, table.calibrators)
    if spec.calibrator_fmol and (calibrators.empty or table.scale != "counts"):
        raise InputError("`calibrator_fmol` needs raw counts, with calibrator rows or a `calibrators` table.")
    libraries = pd.DataFrame({"reads": totals[samples], "calibrator_reads": calibrators.sum(min_count=1)}, dtype=float)
    if table.scale != "counts":
        libraries[:] = float("nan")
    spiked = libraries["calibrator_reads"].where(libraries["calibrator_reads"] > 0)
    libraries["content"] = libraries["reads"] / spiked * (spec.calibrator_fmol or float("nan"))

    empty = [(sample, "sample dropped: it has no miRNA reads") for sample in totals.index[totals == 0]]
    known = int((table.features["accession"] != "").sum())
    return MirnaCohort(
        samples=found.samples,
        clinical=found.clinical,
        outcomes=found.outcomes,
        exclusions=exclusion_frame([*empty, *found.exclusions.itertuples(index=False, name=None), *table.dropped]),
        notes=[f"{path.name}: miRBase has {known:,} of its {len(table.counts):,} miRNA names.", *found.notes],
        counts=table.counts[samples],
        scale=table.scale,
        features=table.features.reset_index(),
        libraries=libraries.reset_index(names="sample"),
        cistrons=companion(spec.cistrons, table.cistrons),
        qpcr=_read_qpcr(spec.qpcr, samples)
        if spec.qpcr
        else pd.DataFrame(columns=["sample", "gene", "minus_delta_ct"]),
    )


def _counts(table: pd.DataFrame, file: str) -> pd.DataFrame:
    if (complete(table, file) < 0).any(axis=None):
        raise InputError(f"{file} has negative values. Supply read counts.")
    return table.groupby(level=0).sum()


def _read_companion(block: Table, samples: list[str]) -> pd.DataFrame:
    """A table of cistron or calibrator counts, under the ids of the miRNA table."""
    path = block.file.location
    table = read_matrix(path, sheet=block.sheet, count_known=lambda ids: -len(match_ids(samples, ids))).frame()
    matches = match_ids(samples, table.columns)
    if lacking := [sample for sample in samples if sample not in matches]:
        raise InputError(f"{path.name} needs a column for every sample, but lacks {some(lacking)}.")
    return _counts(table[[matches[sample] for sample in samples]].set_axis(samples, axis="columns"), path.name)


def _read_qpcr(block: Qpcr, samples: list[str]) -> pd.DataFrame:
    """Each miRNA's mean Ct, subtracted from the reference's. Undetermined wells are left out."""
    path, reference = block.file.location, resolve(block.reference.upper()).name
    wells = read_ct_table(path, block.sheet)
    ct = wells.groupby(["sample", wells["gene"].map(lambda name: resolve(name).name)])["ct"].mean().unstack()
    if reference not in ct:
        raise InputError(f"{path.name} has no Ct for the reference {block.reference!r}. It has {some(ct.columns)}.")
    matches = match_ids(samples, ct.index)
    if not matches:
        raise InputError(f"{path.name} has none of the sequenced samples: its ids are {some(ct.index)}.")
    ct = ct.loc[list(matches.values())].set_axis(pd.Index(matches, name="sample"))
    normalised = ct.drop(columns=reference).rsub(ct[reference], axis=0)
    return normalised.melt(value_name="minus_delta_ct", ignore_index=False).dropna().reset_index()
