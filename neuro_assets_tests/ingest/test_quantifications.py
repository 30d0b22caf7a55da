import numpy as np
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_matrix import to_genes
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.matrix import read_matrix

GENES = [f"KRT{number}" for number in (*range(1, 6), *range(7, 11), *range(12, 21))]
COUNTS = {"a": np.arange(18) + 10, "b": np.arange(18) * 7}
STAR_TALLIES = "".join(f"N_{name}\t999\t999\t999\n" for name in ("unmapped", "multimapping", "noFeature", "ambiguous"))
SALMON = "Name\tLength\tEffectiveLength\tTPM\tNumReads\n"
GDC = (
    "# gene-model: GENCODE v36\ngene_id\tgene_name\tunstranded\tstranded_second\ttpm_unstranded\nN_unmapped\t\t9\t9\t\n"
)
FEATURECOUNTS = '# Program:featureCounts; Command:"featureCounts" "-a"\nGeneid\tChr\tStart\tEnd\tStrand\tLength\t'

# The file's name, its header, a gene's line, its footer and the scale.
TOOLS = {
    "salmon": ("{}/quant.genes.sf", SALMON, "{0}\t900\t700\t{1}\t5\n", "", "linear"),
    "kallisto": ("{}/out/abundance.tsv", "target_id\tlength\test_counts\ttpm\n", "{0}\t9\t5\t{1}\n", "", "linear"),
    "rsem": ("{}.genes.results", "gene_id\texpected_count\tTPM\tFPKM\n", "{0}\t5\t{1}\t3\n", "", "linear"),
    "gdc": ("{}.rna_seq.augmented_star_gene_counts.tsv", GDC, "{0}\tx\t5\t5\t{1}\n", "", "linear"),
    "star unstranded": ("{}_ReadsPerGene.out.tab", STAR_TALLIES, "{0}\t{1}\t5\t6\n", "", "counts"),
    "star reverse": ("{}/ReadsPerGene.out.tab", STAR_TALLIES, "{0}\t500\t1\t{1}\n", "", "counts"),
    "htseq": ("{}.htseq.counts", "", "{0}\t{1}\n", "__no_feature\t99\n__ambiguous\t9\n", "counts"),
    "htseq by any name": ("{}.txt", "", "{0}\t{1}\n", "", "counts"),
    "featurecounts": ("{}.counts.txt", FEATURECOUNTS + "x.bam\n", "{0}\t1;1\t5;9\t7;12\t+;+\t6\t{1}\n", "", "counts"),
}


def write_folder(folder, name, header, line, footer=""):
    (folder / "README.txt").write_text("Counts from our run.\n")
    (folder / "a.counts.txt.summary").write_text("Status\tx.bam\nAssigned\t9\n")
    for sample, counts in COUNTS.items():
        path = folder / name.format(sample)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(header + "".join(map(line.format, GENES, counts)) + footer)
    return path


@pytest.mark.parametrize("tool", TOOLS)
def test_a_folder_gives_a_column_per_file(tmp_path, tool):
    *layout, scale = TOOLS[tool]
    last = write_folder(tmp_path, *layout)
    matrix = read_matrix(tmp_path)
    assert (matrix.samples, matrix.ids, matrix.scale) == (["a", "b"], GENES, scale)
    np.testing.assert_array_equal(matrix.values.T, list(COUNTS.values()))
    np.testing.assert_array_equal(read_matrix(last).values[:, 0], COUNTS["b"])


def test_featurecounts_samples_lose_their_paths(tmp_path):
    path = tmp_path / "counts.txt"
    path.write_text(FEATURECOUNTS + "/x/a.sorted.bam\t/x/b_Aligned.sortedByCoord.out.bam\nSYP\tX\t5\t7\t+\t3\t1\t2\n")
    assert read_matrix(path).frame().to_dict("list") == {"a": [1], "b": [2]}


def test_transcripts_are_summed_to_genes(tmp_path):
    transcripts = [f"ENST{number:011}" for number in range(36)]
    (tmp_path / "a").mkdir()
    lines = (f"{name}.2\t9\t9\t{number}\t1\n" for number, name in enumerate(transcripts))
    (tmp_path / "a/quant.sf").write_text(SALMON + "".join(lines))
    names = GeneNames(shipped_table())
    with pytest.raises(InputError, match="These are transcripts"):
        to_genes(read_matrix(tmp_path), names, "linear")
    (tmp_path / "tx2gene.csv").write_text("".join(map("{},{}\n".format, transcripts, GENES * 2)))
    values = to_genes(read_matrix(tmp_path), names, "linear").values
    assert values.loc[GENES, "a"].tolist() == [number + number + 18 for number in range(18)]


def test_rows_in_another_order_are_aligned_and_a_short_file_is_refused(tmp_path):
    last = write_folder(tmp_path, *TOOLS["htseq by any name"][:-1])
    lines = last.read_text().splitlines(keepends=True)
    last.write_text("".join(reversed(lines)))
    np.testing.assert_array_equal(read_matrix(tmp_path).values[:, 1], COUNTS["b"])
    for kept in (17, 3):
        last.write_text("".join(lines[:kept]))
        with pytest.raises(InputError, match="list different ids"):
            read_matrix(tmp_path)


def test_a_gdc_sample_sheet_names_the_samples(tmp_path):
    write_folder(tmp_path, *TOOLS["htseq"][:-1])
    (tmp_path / "sheet.tsv").write_text("File Name\tSample ID\nb.htseq.counts.gz\tT-2\na.htseq.counts.gz\tT-1\n")
    assert read_matrix(tmp_path).samples == ["T-1", "T-2"]


def test_a_folder_of_something_else_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no output of salmon"):
        read_matrix(tmp_path)
