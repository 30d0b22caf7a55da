"""The report layer, which follows from whatever other assets the catalog gives."""

from collections.abc import Sequence

import dagster as dg

from neuro_assets.catalog.load import Catalog, Selection
from neuro_assets.catalog.spec import Spec
from neuro_assets.orchestration.declare import cohorts_of, declare, name_of, optional, title_of
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.core import CLAIMS

REPORTS = "reports"


class Analyses(Spec):
    """The analyses that run by cohort: each one's study, title, and the capabilities that a cohort needs for it."""

    by_cohort: list[tuple[str, str, list[str]]]


class Studies(Spec):
    names: list[str]


def report_assets(catalog: Catalog, others: Sequence[dg.AssetSpec]) -> list[dg.AssetsDefinition]:
    by_cohort = [spec for spec in others if cohorts_of(spec) is not None]
    analyses = Analyses(
        by_cohort=[(spec.group_name or "", title_of(spec), spec.metadata["capabilities"]) for spec in by_cohort]
    )

    @dg.asset(
        **declare(
            "untested_claims",
            REPORTS,
            deps=[optional(name_of(spec)) for spec in others if CLAIMS.name in spec.metadata["tables"]],
            tables=[CLAIMS],
            settings=[Studies(names=catalog.study_names())],
        )
    )
    def untested_claims(context: Context, workspace: Workspace) -> Events:
        """Untested claims.

        A row in `claims` for each published result that no cohort in the workspace could test.
        """
        from neuro_assets.studies.untested import untested

        yield from workspace.build(
            context,
            lambda get: untested(
                get.table(CLAIMS),
                get.settings(Studies).names,
                {get.graph.group(node) for node in set(get.declared) - set(get.fresh)},
            ),
        )

    @dg.asset(
        **declare(
            "cohort_report",
            REPORTS,
            cohorts=Selection(tuple(catalog.names("cohorts"))),
            deps=[optional(name_of(spec)) for spec in by_cohort],
            settings=[analyses],
        )
    )
    def cohort_report(context: Context, workspace: Workspace) -> Events:
        """A cohort's page.

        Its quality checks, every analysis that its data allow, why any other was not done, and what more data would
        unlock. One HTML file that opens offline.
        """
        from neuro_assets.orchestration.reporting import cohort_result

        yield from workspace.build(context, lambda get: cohort_result(get, get.settings(Analyses).by_cohort))

    everything = [*map(name_of, others), "untested_claims", "cohort_report"]

    @dg.asset(**declare("report", REPORTS, deps=[optional(name) for name in everything]))
    def report(context: Context, workspace: Workspace) -> Events:
        """The report's index and study pages.

        Models, metrics, the verdict on each published claim, and provenance.
        """
        from neuro_assets.orchestration.reporting import site_result

        yield from workspace.build(context, site_result)

    return [untested_claims, cohort_report, report]
