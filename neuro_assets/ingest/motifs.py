"""JASPAR count matrices, and promoter sequences in FASTA."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.grid import read_rows
from neuro_assets.ingest.user_file import open_text

MAX_PROMOTER_BASES = 20_000

_UCSC_HEADER = re.compile(r"(?P<transcript>[NX][MR]_\d+)(?:\.\d+)?_up_\d+_(?P<contig>\S+)_\d+_[fr]\b")


def read_jaspar(path: Path) -> dict[str, np.ndarray]:
    """Counts of A, C, G and T (rows) by position, under names such as `REST MA0138.3`."""
    motifs = {}
    for header, lines in _records(path, "JASPAR"):
        lettered = all(line[0].isalpha() for line in lines)
        rows = [re.sub(r"^[ACGTacgt]|[\[\]|:]", " ", line).split() for line in (sorted(lines) if lettered else lines)]
        try:
            counts = np.array(rows, dtype=float)
        except ValueError:
            counts = np.zeros(0)
        if len(counts) != 4 or not counts.size or not (np.isfinite(counts) & (counts >= 0)).all():
            raise InputError(f"{path.name}: motif {header!r} needs four equal rows of counts, for A, C, G and T.")
        if counts.sum(axis=0).max() < 2:
            raise InputError(f"{path.name}: motif {header!r} holds frequencies. Give JASPAR's matrices of counts.")
        words = header.split()
        motifs[" ".join(words[1:] + words[:1])] = counts
    return motifs


def read_promoters(path: Path, names: GeneNames, transcripts: Path | None = None) -> dict[str, str]:
    """One sequence per gene: its first, so that genes with many transcripts get no more chances to match.

    A header starts with a gene's name, or is UCSC's, whose RefSeq accession is looked up in the refGene table
    `transcripts`. Records on alternative contigs are passed over.
    """
    gene_of = {row[1].split(".")[0]: row[12] for row in read_rows(transcripts) if len(row) > 12} if transcripts else {}
    promoters: dict[str, str] = {}
    for header, lines in _records(path, "FASTA"):
        name = re.split(r"[\s(]|::", header)[0]
        if ucsc := _UCSC_HEADER.match(header):
            name = "" if "_" in ucsc["contig"] else gene_of.get(ucsc["transcript"], "")
        sequence = "".join(lines)
        if len(sequence) > MAX_PROMOTER_BASES or not re.fullmatch(r"[ACGTNRYKMSWBDHV]*", sequence, re.I):
            raise InputError(f"{path.name}: {header!r} is not a DNA sequence of at most {MAX_PROMOTER_BASES:,} bases.")
        if sequence and (gene := names.match(name)[0]):
            promoters.setdefault(gene, sequence)
    if not promoters:
        raise InputError(
            f"{path.name} names no known gene. Start each header with a gene symbol or, for UCSC's upstream files, "
            "give the refGene table as `transcripts`."
        )
    return promoters


def _records(path: Path, kind: str) -> Iterator[tuple[str, list[str]]]:
    """Each `>` header with the lines under it."""
    header: str | None = None
    lines: list[str] = []
    with open_text(path) as stream:
        for line in map(str.strip, stream):
            if line.startswith(">"):
                if header is not None:
                    yield header, lines
                header, lines = line[1:].strip(), []
            elif line and not line.startswith(("#", ";")):
                lines.append(line)
    if header is None:
        raise InputError(f"{path.name} is not a {kind} file: no line starts with '>'.")
    yield header, lines
