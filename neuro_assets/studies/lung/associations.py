"""NEDI against histology, paired normals, the neuroendocrine markers and every clinical variable of a cohort."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.associations import ORDERED, TREND, Association, associations, typed
from neuro_assets.evaluation.intervals import mean_difference
from neuro_assets.evaluation.papers import lung_prognosis as paper
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.lung.association_figures import PAIRED, association_figures, words
from neuro_assets.studies.lung.claim_scope import Judge, in_scope
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.lung_prognosis import NEDI_ASSOCIATIONS

NOT_CLINICAL = ("patient", "kind", "label")
TKI_LEVELS = ("resistant", "sensitive")
MIN_PATIENTS = 6

Found = dict[str, list[Association]]


def nedi_associations(judge: Judge, nedi: pd.Series, markers: Sequence[str], top_subtype: str) -> Result:
    """Histology is tested on all the cancers. The rest are within the paper's histology, which would confound them."""
    cohort, scope = judge.cohort, judge.scope
    samples = cohort.samples[cohort.samples.index.isin(nedi.index)]
    cancers = samples[samples.index.isin(cohort.tumours.index)] if len(cohort.tumours) else _lines(samples)
    patients = in_scope(cancers, scope, MIN_PATIENTS)
    if not (spread := nedi[patients.index].std()) > 0:
        raise Unsuited("Too few cancer samples have a NEDI to compare it with anything.")
    per_sd = nedi / spread
    genes = [gene for gene in markers if gene in cohort.expression.index]
    expression = cohort.expression.loc[genes, patients.index].T.astype(float)
    columns = {name: typed(patients[name]) for name in patients if name not in (*NOT_CLINICAL, *genes)}
    clinical = pd.DataFrame({name: values for name, values in columns.items() if values is not None}, patients.index)

    found: Found = {}
    if len(patients) >= MIN_PATIENTS:
        found |= {name: associations(per_sd[patients.index], values) for name, values in clinical.items()}
        found |= {gene: associations(per_sd[patients.index], expression[gene]) for gene in genes}
    if (labels := typed(cancers["label"])) is not None:
        found["histology"] = associations(per_sd[cancers.index], labels)
    pairs = _pairs(samples, patients, nedi)
    with suppress(Unsuited):
        change = mean_difference((pairs["tumour"] - pairs["normal"]) / spread)
        found[PAIRED] = [Association("tumour vs normal", "difference", change)]
    found |= _tki(samples, per_sd)

    table = _table(found)
    least_fdr = table.groupby("variable")["fdr"].min().sort_values(kind="stable")
    tested = [frame.filter(least_fdr.index) for frame in (clinical, expression)]
    items = association_figures(nedi.rename("nedi"), tested[0], tested[1], pairs if PAIRED in found else pairs[:0])
    within = f"{' or '.join(scope.histology)} " if len(patients) < len(cancers) else ""
    who = "tumours, one per patient" if len(cohort.tumours) else "cell lines"
    text = [f"Among {len(patients):,} {within}{who}, {_summary(table)}"]
    if within and "histology" in found:
        text.append(f"Histology itself is tested on all {len(cancers):,}.")
    elif not within and patients["label"].nunique() > 1:
        text.append("The histologies are pooled here, and differences between them may explain these links.")
    caption = "Each association, strongest evidence first. Differences are in standard deviations of NEDI."
    section = Section(
        "What NEDI goes with",
        text,
        [*items, Listing("nedi_associations", caption, table.sort_values("p_value", kind="stable"), 8)],
        methods=(
            "NEDI was compared between groups by Welch's test or analysis of variance, with paired normal tissue by "
            "the paired t-test, and with numeric and ordered variables by Pearson's and Spearman's correlation. False "
            "discovery rates are within each cohort."
        ),
        order=15,
    )
    claims = [*_claims(found, patients.index, judge), *_subtype_claim(per_sd, clinical, top_subtype, judge)]
    return Result(
        {NEDI_ASSOCIATIONS: table, CLAIMS: [row for row in claims if row["verdict"] != "untested"]}, [section]
    )


def _lines(samples: pd.DataFrame) -> pd.DataFrame:
    """In a cohort with no tumour, one sample of each cell line; only the labelled ones if there are any."""
    lines = samples[samples["kind"] == "cell_line"].drop_duplicates("patient")
    return lines.dropna(subset="label") if lines["label"].notna().any() else lines


def _pairs(samples: pd.DataFrame, patients: pd.DataFrame, nedi: pd.Series) -> pd.DataFrame:
    normal = samples[samples["kind"] == "normal"]
    sides = {"tumour": patients, "normal": normal}
    return pd.DataFrame(
        {side: nedi[rows.index].groupby(rows["patient"]).mean() for side, rows in sides.items()}
    ).dropna()


def _tki(samples: pd.DataFrame, score: pd.Series) -> Found:
    """Resistant against sensitive. One patient or line can give a sample to each side, so all samples are looked at."""
    for name in samples.columns[samples.columns.str.startswith("tki")]:
        sides = [samples[samples[name].fillna("").str.casefold() == level] for level in TKI_LEVELS]
        with suppress(Unsuited):
            difference = mean_difference(*(score[rows.index].groupby(rows["patient"]).mean() for rows in sides))
            return {name: [Association(" vs ".join(TKI_LEVELS), "difference", difference)]}
    return {}


def _table(found: Found) -> pd.DataFrame:
    rows = [
        (variable, contrast, measure, effect.value, effect.ci_low, effect.ci_high, effect.n, effect.p_value)
        for variable, each in found.items()
        for contrast, measure, effect in each
    ]
    if not rows:
        raise Unsuited(f"No variable or marker can be compared with NEDI; most need {MIN_PATIENTS} patients or more.")
    columns = ["variable", "contrast", "measure", "estimate", "ci_low", "ci_high", "n", "p_value"]
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(fdr=benjamini_hochberg(table["p_value"].to_numpy()))


def _summary(table: pd.DataFrame) -> str:
    """A variable with a trend is judged on that, and any other on its strongest contrast."""
    best = table.assign(other=table["contrast"] != TREND).sort_values(["other", "fdr"], kind="stable")
    best = best.drop_duplicates("variable").sort_values("fdr", kind="stable").set_index("variable")
    linked, trend = best["fdr"] < 0.05, ~best["other"]
    kinds = {
        "rises with": linked & trend & (best["estimate"] > 0),
        "falls with": linked & trend & (best["estimate"] < 0),
        "differs by": linked & ~trend,
    }
    links = [f"{verb} {', '.join(map(words, best.index[rows]))}" for verb, rows in kinds.items() if rows.any()]
    others = ", ".join(map(words, best.index[~linked]))
    if not links:
        return f"no link with NEDI shows at FDR 5%. Tested: {others}."
    return f"NEDI {'; '.join(links)} (FDR 5%)." + (f" No link shows with {others}." if others else "")


def _claims(found: Found, patients: pd.Index, judge: Judge) -> Iterator[dict[str, object]]:
    for variable, each in found.items():
        for contrast, measure, estimate in each:
            if variable in paper.MARKERS_RISE:
                yield judge(paper.MARKERS_RISE[variable], estimate, patients, also=("LUSC",))
            elif variable in paper.UNRELATED and paper.UNRELATED[variable].measure.startswith(measure):
                if len(each) == 1 or variable in ORDERED:
                    yield judge(
                        paper.UNRELATED[variable], estimate, patients, f"{contrast.capitalize()}." * (contrast != TREND)
                    )
            elif variable == PAIRED:
                yield judge(paper.NORMALS_SIMILAR, estimate, patients, "Tumour less normal.")
            elif variable.startswith("tki") and contrast == " vs ".join(TKI_LEVELS):
                yield judge(paper.RESISTANT_HIGHER, estimate, patients, also=("NSCLC",))
            elif variable == "smoking" and contrast == "current vs rest":
                yield judge(paper.SMOKERS_HIGHER, estimate, patients)


def _subtype_claim(score: pd.Series, clinical: pd.DataFrame, top: str, judge: Judge) -> Iterator[dict[str, object]]:
    """A subtype is highest only if it beats the best of the others."""
    for _, subtypes in clinical.select_dtypes(exclude="number").items():
        if (subtypes == top).any():
            scores = score[subtypes.index]
            rival = scores.groupby(subtypes).mean().drop(top).idxmax()
            with suppress(Unsuited):
                lead = mean_difference(scores[subtypes == top], scores[subtypes == rival])
                yield judge(paper.SUBTYPE_HIGHEST, lead, clinical.index, f"The best of the others is {rival}.")
            return
