"""An expression cohort's files as one matrix of current gene symbols on a log scale, with its samples described."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from neuro_assets.catalog.clinical import ClinicalTable, Column
from neuro_assets.catalog.modalities.expression import Cohort, Expression
from neuro_assets.errors import InputError
from neuro_assets.ingest.cbioportal import read_case_list
from neuro_assets.ingest.clinical import Annotation, annotate, exclusion_frame
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.expression_file import read_values
from neuro_assets.ingest.feature_matrix import Dropped, check_size
from neuro_assets.ingest.gene_matrix import to_genes
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.id_map import read_id_map
from neuro_assets.ingest.sample_ids import match_ids
from neuro_assets.ingest.scale import UNLOGGED, to_log2

FIRST_BATCH = "initial"

_BATCH_COLUMN = "appended batch"
_JOINED_BY = {"sum": "their sum", "max": "the highest in each sample", "mean": "their mean"}
_LOGGED_AS = {"counts": "Counts became log2(counts per million + 1).", "linear": "Values became log2(value + 1)."}


@dataclass(frozen=True)
class Harmonized(Annotation):
    """A cohort, ready for analysis."""

    expression: pd.DataFrame
    """Genes (sorted) by samples (as in `samples`), float32, NaN where missing."""
    scale: str
    """Of these values: `log2`, or the declared `zscore`, `centred` or `ratio`."""


@dataclass(frozen=True)
class _Part:
    """One file of a cohort, under our sample ids."""

    values: pd.DataFrame
    annotation: pd.DataFrame
    dropped: Dropped
    notes: list[str]


def harmonize(spec: Cohort, genes: GeneNames) -> Harmonized:
    """Read the cohort's matrix, its appended batches and its clinical tables."""
    block = spec.expression
    id_map = read_gene_map(block)
    files = [
        (FIRST_BATCH, block.file, block.sheet),
        *((batch.name, batch.file, batch.sheet) for batch in block.batches),
    ]
    parts = [_read_part(block, name, file.location, sheet, genes, id_map) for name, file, sheet in files]
    own = pd.concat([part.annotation for part in parts])
    if (repeated := own.index[own.index.duplicated()]).size:
        raise InputError(f"The cohort has repeated sample ids: {some(repeated)}. Give each sample its own id.")

    unselected = _unselected(block, list(own.index))
    tables = list(spec.clinical)
    if block.batches:
        tables.append(ClinicalTable(columns={"batch": Column(column=(_BATCH_COLUMN,))}))
    found = annotate([sample for sample in own.index if sample not in unselected], tables, own)

    check_size(max(len(part.values) for part in parts) * len(own), "The cohort")
    values = pd.concat([part.values for part in parts], axis="columns", sort=True) if block.batches else parts[0].values
    if len(found.samples) < len(own):
        values = values[found.samples["sample"]]
    dropped = [*unselected.items(), *found.exclusions.itertuples(index=False, name=None)]
    return Harmonized(
        samples=found.samples,
        clinical=found.clinical,
        outcomes=found.outcomes,
        exclusions=exclusion_frame(dropped + [pair for part in parts for pair in part.dropped]),
        notes=list(dict.fromkeys(note for part in parts for note in part.notes)) + found.notes,
        expression=values,
        scale="log2" if block.scale in UNLOGGED else block.scale,
    )


def read_gene_map(block: Expression) -> dict[str, str] | None:
    """From the matrix's row ids to human genes: through the platform, then the orthologues, where there are any."""
    maps = [
        read_id_map(table.file.location, table.id, table.gene) for table in (block.platform, block.orthologues) if table
    ]
    if len(maps) == 2:
        return {probe: maps[1].get(gene, "") for probe, gene in maps[0].items()}
    return maps[0] if maps else None


def _read_part(
    block: Expression, batch: str, path: Path, sheet: str | None, genes: GeneNames, id_map: dict[str, str] | None
) -> _Part:
    matrix = read_values(path, block.format, genes, id_map, sheet, block.profile)
    try:
        resolved = to_genes(matrix, genes, block.scale, id_map)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    notes = [f"{path.name}: {len(matrix.values):,} rows gave {len(resolved.values):,} genes."]
    if resolved.joined:
        notes.append(f"{path.name}: {resolved.joined:,} genes had several rows, and take {_JOINED_BY[resolved.rule]}.")
    if block.scale in UNLOGGED:
        notes.append(_LOGGED_AS[block.scale])
        if negative := int((resolved.values.to_numpy() < 0).sum()):
            notes.append(f"{path.name}: {negative:,} negative values were set to zero first.")
    samples = pd.Index([block.rename.get(sample, sample) for sample in matrix.samples], name="sample")
    values = to_log2(resolved.values, block.scale)
    values.columns = samples
    annotation = matrix.sample_notes.reindex(range(len(samples))).set_axis(samples).assign(**{_BATCH_COLUMN: batch})
    return _Part(values, annotation, resolved.dropped, notes)


def _unselected(block: Expression, samples: list[str]) -> dict[str, str]:
    """The samples that the spec's `samples`, `keep` and `drop` leave out, with the reason."""
    if unknown := [sample for sample in (*block.drop, *block.rename.values()) if sample not in samples]:
        raise InputError(f"`drop` or `rename` names {some(unknown)}, but the matrix has {some(samples)}.")
    reasons = dict.fromkeys(block.drop, "sample dropped: the spec lists it under `drop`")
    if block.keep:
        reason = "sample dropped: its id does not match `keep`"
        reasons |= {sample: reason for sample in samples if not re.search(block.keep, sample)}
    if block.samples:
        listed = match_ids(samples, read_case_list(block.samples.location))
        reason = f"sample dropped: not in {block.samples.location.name}"
        reasons |= {sample: reason for sample in samples if sample not in listed}
    if len(reasons) == len(samples):
        raise InputError(f"The spec's `samples`, `keep` and `drop` leave no sample. The matrix has {some(samples)}.")
    return reasons
