"""What RNA-seq quantifiers write: salmon, kallisto, RSEM, STAR, HTSeq and featureCounts, as a file or a folder."""

import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import numpy as np

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import is_number
from neuro_assets.ingest.delimited_matrix import read_delimited
from neuro_assets.ingest.feature_matrix import Matrix, check_size
from neuro_assets.ingest.grid import Row, head_rows, is_comment, read_rows
from neuro_assets.ingest.id_map import map_ids, read_id_map
from neuro_assets.ingest.matrix_layout import Layout, is_heading
from neuro_assets.ingest.text_table import find_column, read_table
from neuro_assets.ingest.user_file import file_kind

_TPM_COLUMN = {"NumReads": "TPM", "est_counts": "tpm", "expected_count": "TPM", "stranded_second": "tpm_unstranded"}
"""By a column that gives the format away: salmon, kallisto, RSEM, and STAR as the GDC serves it."""
_FEATURECOUNTS = ["Geneid", "Chr", "Start", "End", "Strand", "Length"]
_TALLY = re.compile(r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)")
_FILE_NAMES = [
    r"quant\.genes\.sf",
    r"(.*[._])?quant\.sf|.*\.sf",
    r".*genes\.results",
    r"(.*[._])?abundance\.tsv",
    r".*star_gene_counts\.tsv",
    r".*ReadsPerGene\.out\.tab",
    r".*(htseq|counts?)([._-]\w+)?",
    r".*\.(txt|tsv|tab|csv|out)",
]
"""A folder is read by the first of these that any of its files matches, with or without `.gz`."""
_ENDINGS = re.compile(
    r"([._-]?(htseq|(feature)?counts?|ReadsPerGene|rna_seq|augmented_star_gene|genes|results|quant|abundance)"
    r"|\.(txt|tsv|csv|tab|sf|out|gz|bam|sam|sorted|markdup)|[._]?Aligned|\.sortedByCoord)+$",
    re.I,
)


def read_quantification(path: Path, head: list[Row]) -> Matrix | None:
    """The file, if its first rows show a quantifier's layout. Tallies of unassigned reads are left out."""
    start = next((position for position, row in enumerate(head) if any(row) and not is_comment(row)), None)
    if start is None:
        return None
    first = head[start]
    if first[:6] == _FEATURECOUNTS and len(first) > 6:
        matrix = _read(path, first, start + 1, [0], list(range(6, len(first))), "counts")
        return replace(matrix, samples=_short_names([PureWindowsPath(bam).parts for bam in matrix.samples]))
    if tpm := next((tpm for sign, tpm in _TPM_COLUMN.items() if sign in first and tpm in first), None):
        ids = [position for position, name in enumerate(first) if not position or name in {"gene_id", "gene_name"}]
        matrix = _read(path, first, start + 1, ids, [first.index(tpm)], "linear")
    elif first[0] == "N_unmapped" and len(first) == 4:
        matrix = _read(path, ["id", "unstranded", "forward", "reverse"], start, [0], [1, 2, 3], "counts")
        matrix = replace(matrix, values=matrix.values[:, [_strand(matrix.values)]])
    elif _is_htseq(first) and all(len(row) == len(first) and row[-1].isdigit() for row in head[start:] if any(row)):
        names = ["id", "name"][: len(first) - 1]
        matrix = _read(path, [*names, "count"], start, list(range(len(names))), [len(names)], "counts")
    else:
        return None
    return replace(matrix, samples=_short_names([path.absolute().parts]))


def read_folder(folder: Path) -> Matrix:
    """One file per sample, at any depth. A GDC sample sheet names the samples, and a tx2gene file the genes."""
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and not _is_hidden(path, folder)]
    paths = _sample_files(files, folder)
    first = _read_sample(paths[0])
    check_size(len(first.ids) * len(paths), folder.name)
    values = np.empty((len(paths), len(first.ids)), np.float32)
    for path, target in zip(paths, values, strict=True):
        sample = first if path == paths[0] else _read_sample(path)
        if sample.ids == first.ids:
            target[:] = sample.values[:, 0]
        elif sorted(sample.ids) == sorted(first.ids):
            target[np.argsort(first.ids)] = sample.values[np.argsort(sample.ids), 0]
        else:
            raise InputError(
                f"{path.relative_to(folder)} and {paths[0].relative_to(folder)} list different ids "
                f"({len(sample.ids):,} and {len(first.ids):,}). One is cut short, or they used different annotations."
            )
    features = first.features
    if tx2gene := next((path for path in files if "tx2gene" in path.name.lower()), None):
        features = features.assign(gene=map_ids(first.ids, read_id_map(tx2gene)))
    return Matrix(values.T, features, _sample_names(paths, files, folder), scale=first.scale)


def _is_htseq(first: Row) -> bool:
    """An id, perhaps a name, and a count, with no header above them."""
    is_plain = len(first) == 2 or (len(first) == 3 and not is_number(first[1]))
    return is_plain and not is_heading(first[0])


def _read(path: Path, names: Row, first_row: int, text: list[int], values: list[int], scale: str) -> Matrix:
    layout = Layout(names, first_row, text, values, [], ".")
    return without_tallies(replace(read_delimited(path, layout=layout), scale=scale))


def without_tallies(matrix: Matrix) -> Matrix:
    """HTSeq and STAR count unassigned reads in rows that look like genes."""
    ids = matrix.ids
    ends = {*range(min(6, len(ids))), *range(max(len(ids) - 6, 0), len(ids))}
    return matrix.without_rows(sorted(row for row in ends if _TALLY.fullmatch(ids[row])))


def _strand(counts: np.ndarray) -> int:
    """STAR counts three ways. A library is stranded if one strand has four fifths of the stranded counts."""
    _, forward, reverse = np.nansum(counts, axis=0)
    return 1 if forward > 4 * reverse else 2 if reverse > 4 * forward else 0


def _is_hidden(path: Path, folder: Path) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)


def _sample_files(files: list[Path], folder: Path) -> list[Path]:
    for pattern in _FILE_NAMES:
        found = [path for path in files if re.fullmatch(rf"({pattern})(\.gz)?", path.name, re.I)]
        if pattern in _FILE_NAMES[-2:]:  # loose names, which logs and sample sheets have too
            found = [path for path in found if _looks_like_counts(path)]
        if found:
            return found
    raise InputError(
        f"{folder} holds no output of salmon, kallisto, RSEM, STAR, HTSeq or featureCounts. Give the matrix file."
    )


def _looks_like_counts(path: Path) -> bool:
    """An empty or cut file passes, so that it is refused by name and not silently left out."""
    if path.suffix == ".summary" or file_kind(path) != "text":
        return False
    rows = [row for row in head_rows(read_rows(path), 20) if any(row) and not is_comment(row)]
    pairs = sum(len(row) in (2, 3) and row[-1].isdigit() for row in rows)
    return 2 * pairs >= len(rows) or rows[0][:6] == _FEATURECOUNTS


def _read_sample(path: Path) -> Matrix:
    matrix = read_quantification(path, head_rows(read_rows(path), 3)) or without_tallies(read_delimited(path))
    if len(matrix.samples) != 1:
        raise InputError(f"{path.name} has {len(matrix.samples)} samples. Give that file itself, not its folder.")
    return matrix


def _sample_names(paths: list[Path], files: list[Path], folder: Path) -> list[str]:
    names = _short_names([(folder.absolute().name, *path.relative_to(folder).parts) for path in paths])
    for path in files:
        if path.parent == folder and path.suffix == ".tsv" and path not in paths:
            header = next(read_rows(path), [])
            file, sample = find_column(header, "File Name"), find_column(header, "Sample ID")
            if file and sample:
                sheet = read_table(path)
                listed = dict(zip(sheet[file].str.removesuffix(".gz"), sheet[sample], strict=True))
                return [listed.get(p.name.removesuffix(".gz"), name) for p, name in zip(paths, names, strict=True)]
    return names


def _short_names(paths: list[tuple[str, ...]]) -> list[str]:
    """Files' names without the tools' endings, or the nearest folders' names where only those tell them apart."""
    trimmed = [
        [name for name in (*parts[:-1], _ENDINGS.sub("", "".join(parts[-1:]))) if name] or [""] for parts in paths
    ]
    for depth in range(1, min(map(len, trimmed)) + 1):
        names = [parts[-depth] for parts in trimmed]
        if len(set(names)) == len(names):
            return names
    return [parts[-1] for parts in trimmed]
