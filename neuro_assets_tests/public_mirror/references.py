"""The references, and the miRNA cohort. The demo's files serve wherever they already have the publisher's layout."""

import gzip
import html

import pandas as pd

from neuro_assets.ingest.gene_sets import read_gene_sets
from neuro_assets.simulate import lung_references, lung_truth, mirna, prostate, prostate_truth
from neuro_assets.simulate.formats import delimited
from neuro_assets_tests.public_mirror.layouts import GITHUB, packed

MSIGDB = "data.broadinstitute.org/gsea-msigdb/msigdb/release"
ESTIMATE = f"{GITHUB}/KaiAragaki/tidyestimate/ab68ceb3a297d32cf9b443dfb9b3f7df4638497e/inst/extdata"
IPRES = f"{GITHUB}/bhklab/SignatureSets/ed57eb0555/data-raw/IO/IPRES_Hugo"
STRING = "stringdb-downloads.org/download"
UCSC = "hgdownload.soe.ucsc.edu/goldenPath/hg38"


def gmt(sets, description="", end="\n"):
    return "".join("\t".join([name, description, *genes]) + end for name, genes in sets.items()).encode()


def hgnc():
    ids = lung_truth.genes().reindex(prostate_truth.genes().index.union(["KRAS", "TP53", "RB1", "TTN"]))
    table = {
        "hgnc_id": [f"HGNC:{number}" for number in range(len(ids))],
        "symbol": ids.index,
        "name": "a gene",
        "locus_group": "protein-coding gene",
        "locus_type": "gene with protein product",
        "status": "Approved",
        "alias_symbol": [f'"ALIAS{number}|OTHER{number}"' for number in range(len(ids))],
        "prev_symbol": "",
        "entrez_id": ids["entrez"],
        "ensembl_gene_id": ids["ensembl"],
    }
    address = "storage.googleapis.com/public-download-files/hgnc/archive/archive/quarterly/tsv"
    return {
        f"{address}/hgnc_complete_set_2025-07-01.txt": pd.DataFrame(table)
        .to_csv(sep="\t", index=False, quoting=3)
        .encode()
    }


def lung(folder, ipres_names):
    lung_references.write(folder)
    stemness = "BioinformaticsFMRP/PanCanStem_Web/acab0dd5cae049099a1683e8f92d0c3b05f470ad/Stemsig/SC-pcbc-stemsig.tsv"
    common = lung_truth.genes()["entrez"].rename_axis("GeneSymbol").reset_index(name="EntrezID").iloc[:, ::-1]
    library = "maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=LINCS_L1000_Chem_Pert_Consensus_Sigs"
    hub = b"!Source\tThe Drug Repurposing Hub, Broad Institute\t\n!File_date\t3/24/2020\t\n"
    files = {
        f"{MSIGDB}/6.2/h.all.v6.2.symbols.gmt": (folder / "hallmarks.gmt").read_bytes(),
        f"{MSIGDB}/2024.1.Hs/c5.go.bp.v2024.1.Hs.symbols.gmt": (folder / "go_processes.gmt").read_bytes(),
        f"{GITHUB}/LuZDPUMC/LUAD-paper-code/81ded07f98/immune.gmt": gmt(
            read_gene_sets(folder / "immune.gmt"), "NA", "\r\n"
        ),
        f"{ESTIMATE}/SI_geneset.gmt": gmt(read_gene_sets(folder / "estimate.gmt"), "estimate", "\r\n"),
        f"{ESTIMATE}/common_genes.txt": delimited(common, index=False).encode(),
        f"{GITHUB}/{stemness}": b"TSPAN6\t6.9e-05\n" + (folder / "stemness.tsv").read_bytes().partition(b"\n")[2],
        f"{GITHUB}/icbi-lab/Immunophenogram/ac95e6f573/IPS_genes.txt": (folder / "IPS_genes.txt").read_bytes(),
        f"{GITHUB}/PoisonAlien/maftools/c8ff3283f7/inst/extdata/oncogenic_sig_patwhays.tsv": (
            folder / "pathways.tsv"
        ).read_bytes(),
        library: gmt(read_gene_sets(folder / "compounds.gmt"), end="\t\n"),
        "s3.amazonaws.com/data.clue.io/repurposing/downloads/repurposing_drugs_20200324.txt": hub
        + (folder / "mechanisms.txt").read_bytes(),
    }
    for number, name in enumerate(ipres_names):
        genes = lung_truth.genes().loc[lung_truth.programme("stroma")[number : number + 15]]
        table = {"signature_name": "IPRES_Hugo", "sub_signature_name": name, "gene_id": genes["ensembl"] + ".7"}
        table |= {"gene_type": "protein_coding", "gene_name": genes.index, "weight": "NA", "entrez_id": genes["entrez"]}
        files[f"{IPRES}/{name}.csv"] = pd.DataFrame(table).to_csv(index=False, quoting=1).encode()
    return files


def prostate_references(folder):
    prostate.write(folder)
    pathways = read_gene_sets(folder / "pathways.gmt")
    files = {
        f"{MSIGDB}/2024.1.Hs/c2.cp.{collection}.v2024.1.Hs.symbols.gmt": gmt(
            {prefix + name: genes for name, genes in pathways.items()}
        )
        for collection, prefix in (("kegg_legacy", "KEGG_"), ("reactome", "REACTOME_"))
    }
    promoters, transcripts = "", ""
    for number, record in enumerate(gzip.decompress((folder / "promoters.fa.gz").read_bytes()).decode().split(">")[1:]):
        gene, sequence = record.split()
        promoters += (
            f">NM_{number:06}_up_2000_chr1_{number + 1}_f chr1:{number + 1}-{number + 2000}\n{sequence.lower()}\n"
        )
        transcripts += f"585\tNM_{number:06}\tchr1\t+\t1\t9\t1\t9\t1\t1,\t9,\t0\t{gene}\tcmpl\tcmpl\t0,\n"
    motifs = (folder / "motifs.jaspar").read_bytes().replace(b">SIM", b">MA00")
    return files | {
        f"{STRING}/protein.physical.links.v12.0/9606.protein.physical.links.v12.0.txt.gz": (
            folder / "protein.links.txt.gz"
        ).read_bytes(),
        f"{STRING}/protein.info.v12.0/9606.protein.info.v12.0.txt.gz": (folder / "protein.info.txt.gz").read_bytes(),
        f"{UCSC}/bigZips/upstream2000.fa.gz": packed(promoters),
        f"{UCSC}/database/refGene.txt.gz": packed(transcripts),
        "jaspar.elixir.no/download/data/2024/CORE/JASPAR2024_CORE_vertebrates_non-redundant_pfms_jaspar.txt": motifs,
        f"{GITHUB}/Famingzhao/NEPAL/2fcead965a/data/NE_cells_markers.gmt": gmt(
            read_gene_sets(folder / "marker_sets.gmt"), "PMID1"
        ),
    }


def small_rna(folder):
    """The count table has four rows of labels, and miRBase wraps its text in HTML."""
    mirna.write(folder)
    sample, lane, label, *counts = (folder / "counts.csv").read_text().splitlines(keepends=True)
    epithelial = "Epithelial_status" + ",Epithelial" * sample.count(",") + "\n"
    table = "".join([sample, lane, epithelial, label, *(row for row in counts if row.startswith("hsa-"))])
    repository = "Renwick-Tyryshkin-Lab/RNA-ML-Sample-Hierarchical-Classification"
    wrapped = "<p>" + html.escape((folder / "hsa.gff3").read_text()).replace("\n", "<br>") + "</p>"
    return {
        f"{GITHUB}/{repository}/a13fc5e36be5d429531eebd7f7f0818f1b130ada/Supplementary_Table1.csv": table.encode(),
        "www.mirbase.org/download/hsa.gff3": wrapped.encode(),
    }


def files(scratch, ipres_names):
    (scratch / "mirna").mkdir()
    return (
        hgnc()
        | lung(scratch / "lung", ipres_names)
        | prostate_references(scratch / "prostate")
        | small_rna(scratch / "mirna")
    )
