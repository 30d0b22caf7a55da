"""Somatic mutations from a MAF, or from a Xena table with its Sequence Ontology effects."""

import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.named_columns import read_columns
from neuro_assets.ingest.text_table import is_missing, name_key
from neuro_assets.ingest.user_file import file_kind, open_text

_REQUIRED = {
    "sample": ("Tumor_Sample_Barcode", "sample", "Sample_ID"),
    "gene": ("Hugo_Symbol", "gene"),
    "effect": ("Variant_Classification", "effect", "Consequence"),
}
_OPTIONAL = {
    "chromosome": ("Chromosome", "chrom", "chr"),
    "position": ("Start_Position", "start"),
    "reference": ("Reference_Allele", "ref", "reference"),
    "allele": ("Tumor_Seq_Allele2", "alt"),
    "other_allele": ("Tumor_Seq_Allele1",),
    "protein_change": ("HGVSp_Short", "Protein_Change", "Amino_Acid_Change"),
    "status": ("Mutation_Status",),
}

_PROTEIN_CHANGING = {
    "splice_site": "splicesite|spliceacceptor|splicedonor(variant)?$",
    "nonsense": "nonsense|stopgain",
    "frameshift": "frameshift",
    "stop_lost": "nonstop|stoplos",
    "start_lost": "translationstartsite|startlos|startcodon|initiatorcodon",
    "in_frame": "(disruptive|conservative)?inframe|nonframeshift|proteinaltering",
    "missense": "missense|nonsynonymous",
}
_CLASSES = _PROTEIN_CHANGING | {
    "silent": "silent|synonymous|(stop|start)retained",
    "non_coding": r"[35](prime)?(utr|flank)|intron|igr|intergenic|(linc|maturemi)?rna|splice|noncoding|(up|down)stream"
    "|regulatory|nmdtranscript|denovostart|targetedregion",
}
"""The start of each class's spellings, without case or punctuation, from the most severe down."""

PROTEIN_CHANGING = tuple(_PROTEIN_CHANGING)
SUBSTITUTIONS = ("C>A", "C>G", "C>T", "T>A", "T>C", "T>G")
TRANSITIONS = ("C>T", "T>C")
_FROM_PYRIMIDINE = {change: change for change in SUBSTITUTIONS} | {
    change.translate(str.maketrans("ACGT", "TGCA")): change for change in SUBSTITUTIONS
}


@dataclass(frozen=True)
class MutationCalls:
    variants: pd.DataFrame
    """`sample`, `gene`, `chromosome`, `position`, `variant_class`, `variant_type`, `substitution`, `protein_change`."""
    sequenced: list[str]
    """The samples with a row, and those of a `#sequenced_samples:` comment."""
    dropped: list[tuple[str, str]]


def read_mutations(path: Path, names: GeneNames) -> MutationCalls:
    """The somatic variants, each once, under current gene symbols. The columns tell the two formats apart."""
    table = read_columns(path, _REQUIRED, _OPTIONAL)
    table = table[(table[list(_REQUIRED)] != "").any(axis="columns")].copy()
    if (table["sample"] == "").any():
        raise InputError(f"{path.name} has {(table['sample'] == '').sum()} variants with no sample. Fill in each row.")
    sequenced = sorted({*table["sample"], *_listed_samples(path)})
    table["variant_class"] = table["effect"].map({effect: _class_of(effect) for effect in table["effect"].unique()})
    unknown = table.loc[table["variant_class"] == "unknown", "effect"].value_counts().sort_index()
    if unknown.sum() > len(table) / 2:
        raise InputError(
            f"{path.name}: most effects are unknown, such as {unknown.idxmax()!r}. "
            "Use MAF classes (Missense_Mutation) or Sequence Ontology terms (missense_variant)."
        )
    dropped = [(f"effect {name!r}", f"unknown: {n} variants count in no burden") for name, n in unknown.items()]
    germline = table["status"].str.casefold() == "germline"
    if germline.any():
        dropped.append(("germline variants", f"{germline.sum()} are not somatic"))

    table = table[~germline]
    spelled = pd.Series(table["gene"].unique(), dtype=object)
    spelled = spelled[~is_missing(spelled)]
    table = table.assign(
        gene=table["gene"].map({old: new or old for old, new in zip(spelled, names.resolve(spelled), strict=True)}),
        chromosome=table["chromosome"].mask(is_missing(table["chromosome"]), "").str.removesuffix(".0"),
        position=_positions(table["position"]),
        **_alleles(table),
    )
    repeated = table.duplicated(["sample", "gene", "chromosome", "position", "allele"]) & table["position"].notna()
    if repeated.any():
        dropped.append(("repeated variants", f"{repeated.sum()} rows repeat another"))
    columns = ["sample", "gene", "chromosome", "position", "variant_class", "variant_type", "substitution"]
    variants = table.loc[~repeated, [*columns, "protein_change"]].reset_index(drop=True)
    return MutationCalls(variants.mask(variants == ""), sequenced, dropped)


def _class_of(effect: str) -> str:
    terms = [name_key(term) for term in re.split("[;,&]", effect)]
    found = (name for name, pattern in _CLASSES.items() if any(re.match(pattern, term) for term in terms))
    return next(found, "unknown")


def _positions(cells: pd.Series) -> pd.Series:
    """A position is a whole number, so a mark before three digits can only separate thousands."""
    values = pd.to_numeric(cells, errors="coerce")
    grouped = cells[values % 1 != 0].str.replace(r"[\s,.'](?=\d{3}(?!\d))", "", regex=True)
    values = values.where(values % 1 == 0, pd.to_numeric(grouped, errors="coerce"))
    return values.where(values % 1 == 0).astype("Int64")


def _alleles(table: pd.DataFrame) -> dict[str, pd.Series]:
    """Some MAFs put the tumour's own allele first, and repeat the reference in the second column."""
    reference, second, first = (
        table[column].map({text: re.sub("^[^ACGT].*", "", text.upper()) for text in table[column].unique()})
        for column in ("reference", "allele", "other_allele")
    )
    allele = second.mask((second == reference) & (table["other_allele"] != ""), first)
    before, after = reference.str.len(), allele.str.len()
    kinds = {"": reference == allele, "INS": after > before, "DEL": after < before, "SNP": after == 1}
    return {
        "allele": allele,
        "variant_type": pd.Series(np.select(list(kinds.values()), list(kinds), "MNP"), index=table.index),
        "substitution": (reference + ">" + allele).map(_FROM_PYRIMIDINE),
    }


def _listed_samples(path: Path) -> list[str]:
    if file_kind(path) != "text":
        return []
    with open_text(path) as stream:
        comments = [line.partition(":") for line in takewhile(lambda line: line.startswith("#"), stream)]
    return [sample for key, _, listed in comments if name_key(key) == "sequencedsamples" for sample in listed.split()]
