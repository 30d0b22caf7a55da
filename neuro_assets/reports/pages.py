"""The pages of the report: one for each cohort, one for each study, and the index."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from neuro_assets.reports.blocks import sections_in, table_block
from neuro_assets.reports.templating import render

STUDIES = {
    "lung": ("Lung", "A neuroendocrine differentiation index (NEDI) for lung cancer, and what goes with it."),
    "prostate": ("Prostate", "Network-guided markers and a score for neuroendocrine prostate cancer."),
    "mirna": ("miRNA", "The site of origin of a neuroendocrine tumour, from its miRNAs."),
    "radiomics": ("Radiomics", "Tumour grade from the texture of a CT scan."),
}
BASELINES = {
    "markers": "canonical markers",
    "canonical": "canonical markers",
    "nedi": "NEDI alone",
    "stage": "stage alone",
    "ridge": "ridge regression",
    "size": "size alone",
}
"""The variants that the index shows beside a model."""
VERDICTS = ("supported", "contradicted", "inconclusive", "untested")


@dataclass(frozen=True)
class Step:
    """An asset partition as a page tells of it."""

    asset: str
    cohort: str | None
    group: str
    title: str
    state: str
    reason: str
    folder: Path
    code_version: str
    content: str
    simulated: bool

    @property
    def fresh(self) -> bool:
        return self.state == "fresh"


@dataclass(frozen=True)
class Findings:
    """What the fresh inputs of a page hold."""

    steps: Sequence[Step]
    cohorts: pd.DataFrame
    claims: pd.DataFrame
    metrics: pd.DataFrame
    raw_files: pd.DataFrame
    versions: Mapping[str, str]


def _shared(
    findings: Findings, shown: Sequence[Step], claims: pd.DataFrame, metrics: pd.DataFrame
) -> dict[str, object]:
    """What cohort and study pages both have."""
    fresh = [step for step in shown if step.fresh]
    left_out: dict[tuple[str, str], list[str]] = {}
    for step in (step for step in shown if not step.fresh or step.reason):
        left_out.setdefault(("empty" if step.fresh else step.state, step.reason), []).append(step.title)
    built = [(step.asset, step.code_version, step.content[:16]) for step in fresh]
    metrics = metrics.drop(columns="study").dropna(axis="columns", how="all")
    return {
        "sections": sections_in(step.folder for step in fresh),
        "left_out": left_out,
        "claims": _by_claim(claims),
        "claims_table": table_block("claims", "", claims, 0),
        "verdicts": _verdicts(claims, findings.cohorts),
        "metrics": table_block("metrics", "Every model and baseline, with 95% intervals by patient.", metrics),
        "built": table_block(
            "assets", "The assets behind this page.", pd.DataFrame(built, columns=["asset", "code", "content"])
        ),
        "simulated": any(step.simulated for step in fresh),
    }


def _by_claim(claims: pd.DataFrame) -> dict[str, list[object]]:
    """Each claim's rows, under `tested` if any has a verdict and else under `untested`. Empty if there are none."""
    groups: dict[str, list[object]] = {"tested": [], "untested": []}
    for _, rows in claims.groupby(["study", "claim"], sort=False):
        groups["untested" if (rows["verdict"] == "untested").all() else "tested"].append(rows.to_dict("records"))
    return groups if len(claims) else {}


def _headlines(metrics: pd.DataFrame) -> list[dict[str, object]]:
    """Each model's cross-validated figure, with its plain baseline's beside it."""
    rows = metrics[(metrics["split"] == "cv") & metrics["metric"].isin(["auc", "auprc", "c_index", "accuracy"])]
    keys = ["model", "cohort", "metric"]
    plain = rows.assign(baseline=rows["variant"].map(BASELINES)).dropna(subset="baseline").drop_duplicates(keys)
    plain = plain[[*keys, "baseline", "value"]].rename(columns={"value": "baseline_value"})
    return rows[rows["variant"] == "default"].drop_duplicates("model").merge(plain, "left", keys).to_dict("records")


def _verdicts(claims: pd.DataFrame, cohorts: pd.DataFrame) -> dict[str, int]:
    """How many tests gave each verdict. Of cohorts that share patients, only the largest test of a claim counts."""
    declared = zip(cohorts["cohort"], cohorts["overlaps"].fillna("").str.split(","), strict=True)
    overlapping = {frozenset((name, other)) for name, others in declared for other in others if other}
    counts = Counter({"untested": int((claims["verdict"] == "untested").sum())})
    tested = claims[claims["verdict"] != "untested"].sort_values("n", ascending=False, kind="stable")
    for _, rows in tested.groupby(["study", "claim"]):
        counted: list[str] = []
        for cohort, verdict in zip(rows["cohort"], rows["verdict"], strict=True):
            if not any(frozenset((cohort, other)) in overlapping for other in counted):
                counted.append(cohort)
                counts[verdict] += 1
    return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}


def _files(findings: Findings) -> object:
    files = findings.raw_files[["name", "file", "bytes", "sha256", "address", "licence"]]
    return table_block("raw_files", "The input files.", files.dropna(axis="columns", how="all"))


def cohort_page(name: str, findings: Findings, unlock: Mapping[str, Sequence[str]]) -> str:
    """`unlock` gives the analyses that each missing kind of data would allow."""
    facts = findings.cohorts.fillna("").to_dict("records")
    values = _shared(findings, findings.steps, findings.claims, findings.metrics)
    facts_or_none = facts[0] if facts else None
    return render("cohort.html", name=name, facts=facts_or_none, unlock=unlock, files=_files(findings), **values)


def _cohort_rows(findings: Findings) -> list[dict[str, object]]:
    """Each cohort's facts, and the first thing that went wrong with it."""
    facts = findings.cohorts.fillna("").set_index("cohort").to_dict("index")
    faults: dict[str, Step | None] = {}
    for step in findings.steps:
        if step.cohort:
            faults[step.cohort] = faults.get(step.cohort) or (None if step.fresh else step)
    return [{"name": name, "facts": facts.get(name), "fault": faults[name]} for name in sorted(faults)]


def site_pages(findings: Findings, linked: Sequence[str]) -> dict[str, str]:
    """The index and the study pages, by file name. `linked` lists the cohorts that have a page."""
    cohorts = [row | {"linked": row["name"] in linked} for row in _cohort_rows(findings)]
    pages, studies = {}, []
    for study, (title, summary) in STUDIES.items():
        steps = [step for step in findings.steps if step.group == study]
        if not steps:
            continue
        claims, metrics = (frame[frame["study"] == study] for frame in (findings.claims, findings.metrics))
        values = _shared(findings, [step for step in steps if not step.cohort], claims, metrics)
        members = {step.cohort for step in steps}
        members |= set(findings.cohorts.loc[findings.cohorts["studies"].str.contains(study, na=False), "cohort"])
        own = [row for row in cohorts if row["name"] in members]
        pages[f"{study}.html"] = render("study.html", title=title, summary=summary, cohorts=own, **values)
        card = {"page": f"{study}.html", "title": title, "summary": summary, "verdicts": values["verdicts"]}
        card["built"] = any(step.fresh for step in steps)
        studies.append(card | {"headline": _headlines(metrics), "simulated": values["simulated"]})
    pages["index.html"] = render(
        "index.html",
        studies=studies,
        cohorts=cohorts,
        faults=[step for step in findings.steps if not step.cohort and step.state in ("failed", "waiting")],
        files=_files(findings),
        versions=findings.versions,
        simulated=any(step.simulated for step in findings.steps),
    )
    return pages
