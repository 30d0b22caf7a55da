"""The paper's gene selection on the whole training cohort: the network, the NEDI module, the screen and the lasso."""

from contextlib import suppress

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.associations import ORDERED, typed
from neuro_assets.evaluation.intervals import correlation
from neuro_assets.evaluation.papers.lung_prognosis import MODULE_FOLLOWS_NEDI
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.methods.wgcna import Network
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import heatmap, lines
from neuro_assets.reports.plots.dendrogram import dendrogram
from neuro_assets.studies.lung.risk_recipes import lasso_on_module, search_modules
from neuro_assets.studies.lung.risk_training import Training
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.lung_prognosis import MODULE_GENES, MODULE_TRAITS

TRAITS = ("nedi", "age", *ORDERED)


def modules(training: Training) -> Result:
    search, settings = search_modules(training), training.settings
    network, screen = search.network, search.screen
    traits = _traits(training.patients, network)
    eigengene = network.eigengenes[:, search.module - 1]
    link = correlation(eigengene, training.patients["nedi"])
    genes = pd.DataFrame({"module": network.modules}, search.genes.rename("gene"))
    genes = genes.join(
        screen.drop(columns=["log_hr", "se"]).assign(fdr=benjamini_hochberg(screen["p_value"].to_numpy()))
    )
    fit = network.scale_free["r_squared"].get(network.power, np.nan)
    text = [
        f"The {len(genes):,} most variable genes of {training.cohort.name} form {network.modules.max()} modules at a "
        f"soft threshold of {network.power} (scale-free fit {fit:.2f}). Module {search.module}, with {len(screen):,} "
        f"genes, goes most with NEDI: the correlation is {link}."
    ]
    if len(published := genes["module"][genes.index.isin(settings.published_genes) & (genes["module"] > 0)]):
        home, count = next(iter(published.sort_values().value_counts(sort=False).nlargest(1).items()))
        text[0] += f" Module {home} holds {count} of the paper's {len(settings.published_genes)} genes."
    items: list[Figure | Listing] = [*_network_figures(network, traits)]
    try:
        passed, path = lasso_on_module(training, search)
        kept = passed[path.coefficients != 0]
        shared = kept.intersection(settings.published_genes)
        text.append(
            f"In module {search.module}, {len(passed):,} genes pass the Cox screen at p < {settings.screen_p:g} "
            f"({(genes['fdr'] < 0.05).sum():,} at a false discovery rate of 5%), and the lasso keeps {len(kept)}. "
            f"Of the paper's genes, it keeps {', '.join(shared) or 'none'}."
        )
        curve = pd.DataFrame({"log_penalty": np.log(path.penalties), "deviance": path.deviance})
        curve["genes"] = (path.path != 0).sum(axis=1)
        caption = "The lasso's penalty is the one with the lowest cross-validated deviance."
        axes = {"x_label": "Log penalty", "y_label": "Deviance per event"}
        items.append(Figure("lasso_path", caption, curve, lines, {"x": "log_penalty", "y": "deviance"} | axes))
    except Unsuited as reason:
        kept = pd.Index([])
        text.append(str(reason))
    genes = genes.assign(selected=genes.index.isin(kept)).reset_index()
    listed = genes[genes["module"] == search.module].drop(columns="module").sort_values("p_value", kind="stable")
    items.append(Listing("module_screen", "The module's genes against survival, per log2 unit.", listed, 8))
    section = Section(
        "Co-expression modules",
        text,
        items,
        methods=(
            f"An unsigned weighted co-expression network of the {len(genes):,} genes with the highest median absolute "
            f"deviation was built at power {network.power}, and cut into modules of at least "
            f"{settings.min_module_size} genes by hybrid dynamic tree cut, merging those whose eigengenes correlate "
            "above 0.75. Genes of the module most correlated with NEDI were screened by univariate Cox regression and "
            "passed to a cross-validated lasso."
        ),
        departures=[
            "The paper takes the highest positive correlation with NEDI; here it is the largest of either sign."
        ],
        order=60,
    )
    size = correlation(np.copysign(1, link.value) * eigengene, training.patients["nedi"])
    note = f"The best of {network.modules.max()} modules ({link.value:+.2f}), from the same expression as NEDI."
    claim = training.judge(MODULE_FOLLOWS_NEDI, size, training.patients.index, note)
    tables = {MODULE_GENES: genes, MODULE_TRAITS: traits}
    named = {table: rows.assign(cohort=training.cohort.name) for table, rows in tables.items()}
    return Result({**named, CLAIMS: [claim]}, [section])


def _traits(patients: pd.DataFrame, network: Network) -> pd.DataFrame:
    """Ordered variables count as their rank among the levels."""
    rows = []
    for trait in TRAITS:
        if trait not in patients or (values := typed(patients[trait].astype(object))) is None:
            continue
        if not pd.api.types.is_numeric_dtype(values):
            values = values.rank(method="dense")
        for module, eigengene in enumerate(network.eigengenes.T, start=1):
            with suppress(Unsuited):
                r, size = correlation(eigengene, values), (network.modules == module).sum()
                rows.append((module, trait, size, r.value, r.ci_low, r.ci_high, r.p_value, r.n))
    table = pd.DataFrame(rows, columns=["module", "trait", "genes", "correlation", "ci_low", "ci_high", "p_value", "n"])
    return table.assign(fdr=benjamini_hochberg(table["p_value"].to_numpy()))


def _network_figures(network: Network, traits: pd.DataFrame) -> list[Figure]:
    names = {"r_squared": "Scale-free fit", "mean_connectivity": "Mean connectivity"}
    fits = network.scale_free.rename(columns=names).reset_index().melt("power", list(names.values()))
    tree = pd.DataFrame(network.tree, columns=["left", "right", "height", "size"]).reindex(range(len(network.modules)))
    wide = traits.pivot(index=["module", "genes"], columns="trait", values="correlation")[traits["trait"].unique()]
    wide.index = pd.Index([f"Module {module} ({genes:,} genes)" for module, genes in wide.index], name="module")
    return [
        figure(
            "module_traits",
            "Each module's eigengene against NEDI and the clinical variables.",
            heatmap,
            wide.rename(columns={"nedi": "NEDI", "t": "T", "n": "N"}).reset_index(),
            label="Correlation",
            limit=1.0,
            annotate=".2f",
        ),
        figure(
            "soft_threshold",
            f"The network at each power; {network.power} was used.",
            lines,
            fits,
            x="power",
            y="value",
            x_label="Power",
            y_label="",
            panel="variable",
        ),
        figure("gene_tree", "The gene tree and its modules.", dendrogram, tree.assign(module=network.modules)),
    ]
