"""The bodies of the report assets: from the state of their inputs to pages."""

from collections.abc import Sequence

from neuro_assets.catalog import modalities
from neuro_assets.catalog.cohort import CohortSpec
from neuro_assets.discovery import module_names
from neuro_assets.orchestration.code_version import library_versions
from neuro_assets.orchestration.declare import RAW, title_of
from neuro_assets.orchestration.inputs import Inputs
from neuro_assets.reports.pages import Findings, Step, cohort_page, site_pages
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.manifests import Node
from neuro_assets.warehouse.tables.core import CLAIMS, COHORTS, METRICS, RAW_FILES


def _step(inputs: Inputs, node: Node) -> Step:
    spec, status = inputs.graph.specs[node.asset], inputs.survey[node]
    return Step(
        *node,
        group=inputs.graph.group(node),
        title=title_of(spec),
        state=status.state,
        reason=inputs.survey.explain(node),
        folder=inputs.layout.results(*node),
        code_version=status.manifest.fingerprint.get("code", ""),
        content=status.manifest.content,
        simulated=status.state == "fresh" and status.manifest.simulated,
    )


def findings_of(inputs: Inputs) -> Findings:
    tables = {table.name: inputs.table(table) for table in (COHORTS, CLAIMS, METRICS, RAW_FILES)}
    return Findings([_step(inputs, node) for node in inputs.declared], versions=library_versions(), **tables)


def cohort_result(inputs: Inputs, analyses: Sequence[tuple[str, str, list[str]]]) -> Result:
    unlock: dict[str, list[str]] = {}
    if inputs.has(RAW):
        spec = inputs.spec(CohortSpec)
        for study, title, capabilities in analyses:
            missing = [capability for capability in capabilities if capability not in spec.capabilities]
            if study in spec.studies and missing and not set(missing) & set(module_names(modalities)):
                unlock.setdefault(" and ".join(missing), []).append(title)
    page = inputs.layout.cohort_page(inputs.name).relative_to(inputs.layout.reports).as_posix()
    return Result(pages={page: cohort_page(inputs.name, findings_of(inputs), unlock)})


def site_result(inputs: Inputs) -> Result:
    linked = [node.cohort or "" for node in inputs.fresh if node.asset == "cohort_report"]
    return Result(pages=site_pages(findings_of(inputs), linked))
