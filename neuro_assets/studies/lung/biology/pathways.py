"""Differential expression, hallmark enrichment and malignant programmes against the index."""

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung_biology import Signatures
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate, resampling_weights
from neuro_assets.evaluation.papers.lung_biology import HALLMARKS, PROGRAMMES
from neuro_assets.ingest.gene_sets import GeneSets
from neuro_assets.methods.gsea import enrichment_scores, preranked_gsea, running_scores
from neuro_assets.methods.signal_to_noise import signal_to_noise
from neuro_assets.reports.content import Listing, figure
from neuro_assets.reports.plots.basic import scatter
from neuro_assets.reports.plots.enrichment import enrichment
from neuro_assets.studies.lung.biology.findings import Findings, coverage_notes, with_r
from neuro_assets.studies.lung.biology.halves import NEDI_LABEL, Halves
from neuro_assets.studies.lung.biology.references import References, plain_name
from neuro_assets.studies.lung.biology.signature_scores import by_sample
from neuro_assets.studies.lung.missing_values import completed
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.biology import INDEX_ENRICHMENT, INDEX_GENES

TITLES = {"cell_cycle": "Cell cycle", "angiogenesis": "Angiogenesis", "emt": "EMT", "stemness": "Stemness"}
METHODS = (
    "Tumours were split at the median NEDI and compared gene by gene with limma's moderated t. The hallmarks were "
    "tested on that ranking by GSEA with 5,000 random sets, and each score was correlated with the continuous NEDI."
)
DEPARTURES = (
    "GSEA's p-values treat genes as independent, so a hallmark's verdict rests on resampling the patients.",
    "The cell-cycle and angiogenesis sets are Gene Ontology terms; the paper took them from two other articles.",
)
_SHOWN_SETS = 8
_RESAMPLES = 400


def analyse(halves: Halves, scores: pd.DataFrame, references: References, settings: Signatures) -> Result:
    found, wide = Findings(halves), by_sample(scores)
    _differential_genes(found)
    with found.part("some hallmarks", HALLMARKS.values()):
        sets = references.gene_sets("hallmarks")
        _judge_hallmarks(found, sets, _hallmarks(found, sets))
    found.correlate("hallmark", wide.filter(regex="^hallmark_"))

    titles = {name: TITLES.get(name, name) for name in [*settings.programmes, "stemness"]}
    rows = found.correlate("programme", wide.filter(items=titles))
    found.judge_each(PROGRAMMES, rows, coverage_notes(scores))
    if len(rows):
        points = halves.long(wide[rows.index].rename(columns=with_r(rows, titles)))
        caption = "Programme scores (ssGSEA) and stemness (mRNAsi) against NEDI, with Pearson's r (paper's Fig. 4d-g)."
        labels = {"x_label": NEDI_LABEL, "y_label": "Score"}
        found.items.append(
            figure(
                "programmes",
                caption,
                scatter,
                points,
                x="nedi",
                y="value",
                panel="feature",
                columns=4,
                trend=True,
                **labels,
            )
        )
    return found.result("Pathways", METHODS, DEPARTURES, order=40)


def _differential_genes(found: Findings) -> None:
    test, genes = found.halves.differential, found.halves.expression.index
    columns = {name: getattr(test, name) for name in ("log_fold_change", "mean", "t", "p_value", "fdr")}
    table = pd.DataFrame({"gene": genes, **columns})
    found.add(INDEX_GENES, table)
    changed = table.loc[table["fdr"] < 0.05, "t"]
    found.text.append(
        f"Among {found.halves}, {(changed > 0).sum():,} of {len(table):,} genes are higher in the NEDI-high half and "
        f"{(changed < 0).sum():,} lower (FDR 5%). NEDI is computed from these genes, so the list describes the index "
        "and is no evidence for it."
    )
    strongest = table.iloc[np.argsort(-table["t"].abs().to_numpy(), kind="stable")[:300]]
    found.items.append(
        Listing("differential_genes", "The genes that differ most; the index_genes table has all.", strongest, 5)
    )


def _hallmarks(found: Findings, sets: GeneSets) -> pd.DataFrame:
    t = found.halves.t
    table = preranked_gsea(t, sets).dropna(subset="nes").sort_values("nes", ascending=False, kind="stable")
    if table.empty:
        raise Unsuited("No hallmark has 15 measured genes.")
    found.add(INDEX_ENRICHMENT, table)
    table = table.set_axis(table["gene_set"].map(plain_name))
    enriched = table[table["fdr"] < 0.05]
    up, down = enriched.index[enriched["nes"] > 0], enriched.index[enriched["nes"] < 0][::-1]
    found.text.append(
        f"In the NEDI-high half, GSEA finds {_named(up, 'raised')} and {_named(down, 'lowered')}. "
        "That is at FDR 5%, which is lenient here, as GSEA treats genes as independent."
    )

    position = np.arange(len(table))
    claimed = table.index.isin(HALLMARKS)
    shown = table[claimed | (np.minimum(position, position[::-1]) < _SHOWN_SETS)]
    walks = [running_scores(t, sets[row["gene_set"]]).assign(name=name) for name, row in table[claimed].iterrows()]
    data = pd.concat([shown[["nes", "fdr"]].rename_axis("name").reset_index(), *walks], ignore_index=True)
    caption = (
        "The most enriched hallmarks at each end, pale if the FDR is above 5%, and the running scores of those that "
        "the paper names (paper's Fig. 4a). Positive is higher in the NEDI-high half."
    )
    found.items.append(figure("hallmarks", caption, enrichment, data.assign(name=data["name"].str.upper())))
    return table


def _judge_hallmarks(found: Findings, sets: GeneSets, table: pd.DataFrame) -> None:
    """GSEA's own p-value treats genes as independent, so the interval comes from resampling the patients.

    Resampling adds noise, which pulls a strong score towards zero, so the interval is stretched to hold the score.
    """
    expression, high = completed(found.halves.expression), found.halves.high.to_numpy()
    claimed = table[table.index.isin(HALLMARKS)]
    members = [np.flatnonzero(expression.index.isin(sets[name])) for name in claimed["gene_set"]]
    if members and all(map(len, members)):
        weights = resampling_weights(expression.columns, _RESAMPLES)
        scores = enrichment_scores(signal_to_noise(expression.to_numpy(), weights * high, weights * ~high), members)
        for (name, row), score in zip(claimed.iterrows(), scores.T, strict=True):
            low, top = np.quantile(score[1:], [0.025, 0.975])
            note = f"On the moderated t, NES is {row['nes']:.2f} and FDR {row['fdr']:.2g} ({row['n_genes']} genes)."
            found.judge(HALLMARKS[name], Estimate(score[0], min(low, score[0]), max(top, score[0]), len(high)), note)
    if absent := [name for name in HALLMARKS if name not in claimed.index]:
        raise Unsuited(f"Fewer than 15 genes were measured in {', '.join(absent).upper()}.")


def _named(sets: pd.Index, change: str) -> str:
    leaders = f" ({'led by ' * (len(sets) > 3)}{', '.join(sets[:3]).upper()})" if len(sets) else ""
    return f"{len(sets) or 'no'} hallmark{'s' * (len(sets) != 1)} {change}{leaders}"
