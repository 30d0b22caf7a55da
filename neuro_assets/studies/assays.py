"""A cohort's mutation and protein files, joined to its samples."""

import pandas as pd

from neuro_assets.catalog.modalities.expression import Cohort as ExpressionSpec
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.cbioportal import read_case_list
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.mutations import PROTEIN_CHANGING, read_mutations
from neuro_assets.ingest.protein import read_protein
from neuro_assets.ingest.sample_ids import match_ids, parse_barcode
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.biology import PROTEIN
from neuro_assets.warehouse.tables.core import EXCLUSIONS, SCORES
from neuro_assets.warehouse.tables.mutations import MUTATIONS


def join_mutations(cohort: Cohort, spec: ExpressionSpec, names: GeneNames) -> Result:
    """The variants, and a `tmb` score for each sample that was sequenced, 0 included, and for no other."""
    if spec.mutations is None:
        raise Unsuited("The spec names no mutation file.")
    path, listed = spec.mutations.file.location, spec.mutations.sequenced
    calls = read_mutations(path, names)
    sequenced = list(calls.sequenced)
    if listed:
        ids = read_case_list(listed.location)
        spelled = match_ids(ids, sequenced)
        sequenced += [sample for sample in ids if sample not in spelled]
    samples, unmatched = _joined(cohort, spec, sequenced, path.name)
    variants = samples.merge(calls.variants.rename(columns={"sample": "theirs"})).drop(columns="theirs")
    variants = variants.assign(
        variant=variants.groupby("sample").cumcount() + 1,
        protein_changing=variants["variant_class"].isin(PROTEIN_CHANGING),
    )
    counts = samples["sample"].map(variants.groupby("sample")["protein_changing"].sum()).fillna(0)
    burden = samples[["sample"]].assign(score="tmb", value=counts / spec.mutations.megabases)
    return Result(
        {MUTATIONS: variants, SCORES: burden, EXCLUSIONS: _exclusions("mutations", calls.dropped + unmatched)}
    )


def join_protein(cohort: Cohort, spec: ExpressionSpec) -> Result:
    if spec.protein is None:
        raise Unsuited("The spec names no protein file.")
    levels = read_protein(spec.protein.file.location)
    samples, unmatched = _joined(cohort, spec, list(levels.columns), spec.protein.file.location.name)
    levels = levels[samples["theirs"]].set_axis(samples["sample"], axis="columns").rename_axis("protein")
    rows = levels.melt(ignore_index=False).dropna().reset_index()
    return Result({PROTEIN: rows, EXCLUSIONS: _exclusions("protein", unmatched)})


def _joined(
    cohort: Cohort, spec: ExpressionSpec, offered: list[str], file: str
) -> tuple[pd.DataFrame, list[tuple[str, str]]]:
    """Our `sample` and `theirs`, and the file's samples that are not ours.

    A file that names patients describes the one tumour that stands for each, never a normal or a second tumour.
    """
    renamed = {spec.expression.rename.get(sample, sample): sample for sample in offered}
    by_patient = match_ids(cohort.samples["patient"].unique(), renamed)
    patient_ids = {
        theirs for theirs in by_patient.values() if not (code := parse_barcode(theirs)) or not code.sample_type
    }
    first = {
        sample: by_patient[patient]
        for sample, patient in cohort.tumours["patient"].items()
        if by_patient.get(patient) in patient_ids
    }
    own = match_ids(cohort.samples.index, renamed)
    matched = first | {
        sample: theirs
        for sample, theirs in own.items()
        if theirs not in patient_ids or sample == cohort.samples.at[sample, "patient"]
    }
    if not matched:
        raise InputError(
            f"No sample of {file}, such as {offered[0]!r}, is one of the cohort's, such as "
            f"{cohort.samples.index[0]!r}. Use the same ids in both files."
        )
    pairs = pd.DataFrame(
        sorted((ours, renamed[theirs]) for ours, theirs in matched.items()), columns=["sample", "theirs"]
    )
    return pairs, [(sample, "not among the cohort's samples") for sample in sorted(set(offered) - set(pairs["theirs"]))]


def _exclusions(assay: str, dropped: list[tuple[str, str]]) -> list[dict[str, object]]:
    return [{"item": item, "reason": f"{assay}: {reason}"} for item, reason in dropped]
