"""The ways of learning a risk score from genes. Each sees only the patients that it is given."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.methods.cox import fit_cox
from neuro_assets.methods.cox_screen import cox_screen
from neuro_assets.methods.penalised_cox import CoxPath, lasso_cox, ridge_cox
from neuro_assets.methods.wgcna import Network, wgcna
from neuro_assets.studies.lung.risk_training import Training

LASSO_STEPS = 40


@dataclass(frozen=True)
class Signature:
    """Weights by gene, and the training patients' scores on which a nomogram is then fitted."""

    weights: pd.Series
    scores: np.ndarray


@dataclass(frozen=True)
class ModuleSearch:
    """The paper's first steps: the network, the module that goes most with NEDI, and its genes' hazard ratios."""

    genes: pd.Index
    network: Network
    module: int
    screen: pd.DataFrame


def ridge_signature(training: Training) -> Signature:
    """Our default: ridge Cox on every variable gene.

    Its scores are cross-fitted. Scores from a model that had seen the patient's outcome would look better than they
    are, and the nomogram would trust them too much against stage.
    """
    genes = training.variable_genes
    fit = ridge_cox(training.values(genes).to_numpy(), training.outcome, training.inner_folds)
    return Signature(pd.Series(fit.coefficients, genes), fit.held_out)


def search_modules(training: Training) -> ModuleSearch:
    """The network is unsigned, so a module has genes of both directions, and the size of its correlation decides."""
    settings = training.settings
    values = training.values(training.network_genes)
    network = wgcna(values.to_numpy(), settings.power, min_module_size=settings.min_module_size)
    if not network.modules.any():
        raise Unsuited("The co-expression network has no module.")
    nedi = training.patients["nedi"].to_numpy()
    module = int(abs((nedi - nedi.mean()) @ network.eigengenes).argmax()) + 1
    screen = cox_screen(values.loc[:, network.modules == module], training.outcome)
    return ModuleSearch(values.columns, network, module, screen)


def lasso_on_module(training: Training, search: ModuleSearch) -> tuple[pd.Index, CoxPath]:
    """The module's genes that pass the screen, and the lasso path over them."""
    genes = search.screen.index[search.screen["p_value"] < training.settings.screen_p]
    if genes.empty:
        raise Unsuited(f"No gene of module {search.module} passes the screen at p < {training.settings.screen_p:g}.")
    return genes, lasso_cox(training.values(genes).to_numpy(), training.outcome, training.inner_folds, LASSO_STEPS)


def paper_signature(training: Training) -> Signature:
    """The paper's recipe: the NEDI module, a screen, then the lasso."""
    genes, path = lasso_on_module(training, search_modules(training))
    weights = pd.Series(path.coefficients, genes)
    if not weights.any():
        raise Unsuited("The cross-validated lasso keeps no gene.")
    return _apparent(training, weights[weights != 0])


def published_signature(training: Training) -> Signature:
    """The paper's genes. Their weights were not to hand, so they are fitted by plain Cox regression."""
    wanted = training.settings.published_genes
    genes = training.expression.index.intersection(wanted)
    if 2 * len(genes) <= len(wanted):
        raise Unsuited(f"Only {len(genes)} of the paper's {len(wanted)} genes were measured.")
    return _apparent(training, fit_cox(training.values(genes), training.outcome).coefficients)


RECIPES = {"default": ridge_signature, "paper": paper_signature, "published_genes": published_signature}


def _apparent(training: Training, weights: pd.Series) -> Signature:
    scores = training.values(weights.index).to_numpy() @ weights.to_numpy()
    return Signature(weights, scores - scores.mean())
