"""Compounds whose expression signature mimics or reverses that of a high index, grouped by mechanism of action."""

from contextlib import suppress

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung_biology import CompoundSettings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import mean_difference
from neuro_assets.evaluation.papers.lung_biology import TUBULIN
from neuro_assets.ingest.compounds import (
    CompoundSignatures,
    read_mechanisms,
    read_signature_library,
    read_signature_pair,
)
from neuro_assets.ingest.signature_tables import current_sets
from neuro_assets.methods.connectivity import connectivity
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.methods.membership import membership
from neuro_assets.reports.content import Listing
from neuro_assets.studies.lung.biology.findings import Findings
from neuro_assets.studies.lung.biology.halves import Halves
from neuro_assets.studies.lung.biology.references import References
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.drugs import COMPOUND_CONNECTIVITY, MECHANISM_CONNECTIVITY

METHODS = (
    "The genes most raised and most lowered in the NEDI-high half were compared with each compound's up and down gene "
    "lists by a signed cosine, averaged over its experiments and standardised against random queries."
)
DEPARTURES = (
    "Scores from gene lists only approximate the Connectivity Map's. They are not its tau, and its cut of 70 has no "
    "counterpart.",
    "The paper does not say which way its query ran. Here each compound is said to mimic or to reverse a high NEDI.",
)
_MIN_COMPOUNDS = 3


def analyse(halves: Halves, references: References, settings: CompoundSettings) -> Result:
    found, signatures = Findings(halves), _signatures(references)
    up, down = (current_sets(sets, references.names).values() for sets in (signatures.up, signatures.down))
    t = halves.t
    raised, lowered = membership(up, t.index), membership(down, t.index)
    named = np.unique(np.concatenate([raised.indices, lowered.indices]))
    table = connectivity(t.to_numpy()[named], (raised - lowered)[:, named], signatures.compounds, settings.query_genes)
    table = _with_effect(table).sort_values(["z", "compound"], ignore_index=True).assign(mechanisms=None)
    reversers = table.loc[table["effect"] == "reverses", "compound"]
    found.text.append(
        f"The signature of a high NEDI is reversed by {len(reversers)} of {len(table):,} compounds and mimicked by "
        f"{(table['effect'] == 'mimics').sum()} (FDR 5% against random genes, which is lenient)."
        + (f" The strongest to reverse it: {', '.join(reversers.head(3))}." if len(reversers) else "")
    )
    with found.part("grouping by mechanism", [TUBULIN]):
        pairs = read_mechanisms(references.path("compound_mechanisms", "file")).merge(table, on="compound")
        table["mechanisms"] = table["compound"].map(pairs.groupby("compound")["mechanism"].agg("|".join))
        _mechanisms(found, pairs)
        _judge_tubulin(found, pairs)
    found.add(COMPOUND_CONNECTIVITY, table)
    listed = table.iloc[np.argsort(-table["z"].abs().to_numpy(), kind="stable")[:300]].drop(columns="p_value")
    listed = listed.assign(mechanisms=listed["mechanisms"].str.replace("|", "; "))
    found.items.append(
        Listing("compounds", "The most connected compounds; the compound_connectivity table has all.", listed, 6)
    )
    return found.result("Compound connectivity", METHODS, DEPARTURES, order=57)


def _signatures(references: References) -> CompoundSignatures:
    name = "compound_signatures"
    if "file" in references.spec(name).files:
        return read_signature_library(references.path(name, "file"))
    return read_signature_pair(references.path(name, "up"), references.path(name, "down"))


def _with_effect(table: pd.DataFrame) -> pd.DataFrame:
    effect = np.select([table["fdr"] >= 0.05, table["score"] > 0], ["neither", "mimics"], "reverses")
    return table.assign(effect=pd.Series(effect, table.index).where(table["fdr"].notna()))


def _mechanisms(found: Findings, pairs: pd.DataFrame) -> None:
    if pairs.empty:
        raise Unsuited("No compound has a known mechanism.")
    flagged = pairs.assign(n_compounds=1, n_mimic=pairs["effect"] == "mimics", n_reverse=pairs["effect"] == "reverses")
    groups = flagged.groupby("mechanism")
    table = groups.agg({"n_compounds": "sum", "n_mimic": "sum", "n_reverse": "sum", "score": "mean"})
    tests = {}
    for mechanism, scores in groups["score"]:
        if len(scores) >= _MIN_COMPOUNDS:
            with suppress(Unsuited):
                mean = mean_difference(scores)
                tests[mechanism] = mean.ci_low, mean.ci_high, mean.p_value
    table = table.join(pd.DataFrame(tests.values(), list(tests), ["ci_low", "ci_high", "p_value"], dtype=float))
    table = _with_effect(table.assign(fdr=benjamini_hochberg(table["p_value"])))
    table = table.sort_values("p_value", kind="stable").rename_axis("mechanism").reset_index()
    found.add(MECHANISM_CONNECTIVITY, table)
    listed = table.dropna(subset="fdr").drop(columns="p_value")
    found.items.append(
        Listing(
            "mechanisms",
            "Mechanisms with three compounds or more. A mean score below 0 reverses a high NEDI.",
            listed,
            6,
        )
    )


def _judge_tubulin(found: Findings, pairs: pd.DataFrame) -> None:
    inhibitors = pairs[pairs["mechanism"].str.contains("(?:tubulin|microtubule).*inhibitor", case=False)]
    inhibitors = inhibitors.drop_duplicates("compound")
    if len(inhibitors) < _MIN_COMPOUNDS:
        raise Unsuited(f"Fewer than {_MIN_COMPOUNDS} of the compounds are tubulin inhibitors.")
    effects = inhibitors["effect"]
    found.judge(
        TUBULIN,
        mean_difference(inhibitors["score"]),
        f"Gene lists stand in for the Connectivity Map, and n counts compounds: {(effects == 'reverses').sum()} "
        f"reverse and {(effects == 'mimics').sum()} mimic.",
    )
